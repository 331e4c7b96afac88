"""The manual's examples, run as they are printed."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from extraction.configured import configured_profile
from tests.extraction.pages import report

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs/extraction.md"


@pytest.fixture(autouse=True)
def fresh_profile():
    configured_profile.cache_clear()
    yield
    configured_profile.cache_clear()


def test_the_first_example_prints_what_the_manual_says():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (result.attempted, result.failed) == (4, 0)


def test_the_manuals_hook_rule_and_scheme_work_through_the_settings(settings, tmp_path, monkeypatch):
    manual = MANUAL.read_text(encoding="utf-8")
    (tmp_path / "mylinks.py").write_text(re.search("```python\n(.*?)```", manual, re.DOTALL)[1])
    monkeypatch.syspath_prepend(tmp_path)
    for name, path in re.findall(r"export (\w+)=(\S+)", manual):
        setattr(settings, name, [path])
    html = '<img data-src="/late.png"><a href="/x?print=1"><a href="magnet:?xt=1">'
    extended = report(html, profile=configured_profile())
    assert [link.url for link in extended.links] == ["http://h.test/late.png", "magnet:?xt=1"]
    assert [str(each.reason) for each in extended.rejected] == ["It is the print view of another page."]
    assert [link.url for link in report(html).links] == ["http://h.test/x?print=1"]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("CRAWLSITE_HOOKS", "nowhere.hook", "CRAWLSITE_HOOKS names 'nowhere.hook', which cannot be imported"),
        ("CRAWLSITE_HOOKS", "os.getcwd", "which is not a function decorated with @hook"),
        ("CRAWLSITE_SCHEMES", "os.sep", "which is not a Scheme"),
        ("CRAWLSITE_KEEP_APART", "ports", "CRAWLSITE_KEEP_APART: There is no equivalence 'ports'. Choose from"),
    ],
)
def test_a_bad_setting_is_named(settings, name, value, message):
    setattr(settings, name, [value])
    with pytest.raises(ImproperlyConfigured, match=message):
        configured_profile()


def test_extraction_works_without_loading_django():
    code = "import sys, extraction; extraction.extract(b'<a href=x>', 'http://h.test/'); print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "False\n"
