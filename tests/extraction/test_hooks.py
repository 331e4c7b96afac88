import pickle

import pytest

from extraction import DEFAULT, Link, Profile
from extraction.filters import deny_extensions, deny_hosts, deny_kinds, deny_pattern
from extraction.scripts import script_navigation
from tests.extraction.pages import paths, report

EVERYTHING = """
<link rel=canonical href=canonical><link rel="Next" href=next><link rel=preconnect href=no>
<link rel=alternate type="application/rss+xml" href=feed><link rel=alternate hreflang=zh href=zh>
<link rel="alternate stylesheet" href=style><link rel="shortcut icon" href=icon><script src=script></script>
<map><area href=area alt=Area></map><iframe src=iframe></iframe><img src=img srcset="one 1x,two,x 2x, three,">
<picture><source srcset="wide 800w"></picture><video src=video poster=poster><source src=source><track src=track>
</video><audio src=audio></audio><embed src=embed><object data=object></object><form action=form></form><img src="">
"""


def test_each_element_gives_links_of_its_kind():
    by_kind = {}
    for link in report(EVERYTHING).links:
        by_kind.setdefault(link.kind, []).append(link.raw)
    assert by_kind == {
        "canonical": ["canonical"],
        "page": ["next", "area", "iframe"],
        "feed": ["feed"],
        "alternate": ["zh"],
        "style": ["style"],
        "image": ["icon", "img", "one", "two,x", "three", "wide", "poster"],
        "script": ["script"],
        "media": ["video", "source", "track", "audio"],
        "object": ["embed", "object"],
        "form": ["form"],
    }


@pytest.mark.parametrize("kinds", [{"page"}, {"page", "feed"}, {"image"}, {"style"}, set()])
def test_asking_for_some_kinds_gives_exactly_those_links(kinds):
    html = f"<base href=/z/><a href=a>A</a>{EVERYTHING}"
    assert report(html, kinds=kinds).links == [link for link in report(html).links if link.kind in kinds]


def test_an_anchor_reports_all_that_it_says_and_survives_pickling():
    (link,) = report('<a rel="NoFollow ugc" href="b?utm_id=1#c" hreflang="zh" charset="gbk">B</a>').links
    written = ("page", "a", "href", "B", "b?utm_id=1#c", frozenset({"nofollow", "ugc"}), "zh", "gbk", 0)
    assert link == Link("http://h.test/a/b?utm_id=1", "http://h.test/a/b", *written)
    assert {pickle.loads(pickle.dumps(link))} == {link}


@pytest.mark.parametrize(
    ("rest", "text"),
    [
        ("> Two\n words </a> after", "Two words"),
        ("><b>S</b>olar &amp; <i title='>'>wind</i></a>", "Solar & wind"),
        ("><div>One</div><div>Two</div></a>", "One Two"),
        ("><img alt='A picture'></a>", "A picture"),
        ("><img alt='A picture'>Words</a>", "Words"),
        ("><script>code</script><!-- note -->Words</a>", "Words"),
        (" title='A title'></a>", "A title"),
        (">Unclosed<a href=y>Next</a>", "Unclosed"),
        (">" + "x" * 1000, "x" * 300),
    ],
)
def test_anchor_text_is_what_a_reader_sees(rest, text):
    assert report(f'<a href="x"{rest}').links[0].text == text


@pytest.mark.parametrize(
    ("content", "expected"),
    [("5;url=n", ["/a/n"]), ("0, n", ["/a/n"]), ("1.5 URL = 'n' x", ["/a/n"]), ("30", []), ("soon;url=n", [])],
)
def test_a_refresh_is_parsed_as_the_standard_says(content, expected):
    assert paths(f'<meta http-equiv="&#82;efresh" content="{content}">') == expected


def test_a_page_describes_itself_whatever_kinds_are_asked_for():
    found = report(
        '<html lang="zh-CN"><svg><title>Icon</title></svg><title> A &amp;\n B </title><title>Later</title>'
        '<meta name=Description content="About"><meta name=keywords content="solar, wind，光伏">'
        '<meta name=robots content="NONE"><meta name=robots content="noarchive, max-image-preview:none">',
        kinds=(),
    )
    assert (found.title, found.language, found.description) == ("A & B", "zh-CN", "About")
    assert found.keywords == ("solar", "wind", "光伏")
    assert found.robots == {"noindex", "nofollow", "noarchive", "max-image-preview:none"}


@pytest.mark.parametrize(
    ("rule", "code", "turned_away"),
    [
        (deny_kinds("image"), "filtered-kind", ["/i.png"]),
        (deny_extensions(".pdf"), "filtered-extension", ["/r.PDF?v=1"]),
        (deny_hosts("Ads.test"), "filtered-host", ["http://x.ads.test/"]),
        (deny_pattern(r"\?f="), "filtered-pattern", ["http://bads.test/?f=a.pdf"]),
    ],
)
def test_a_rule_filters_only_what_it_names(rule, code, turned_away):
    html = '<img src=/i.png><a href="/r.PDF?v=1"><a href="http://x.ads.test/"><a href="http://bads.test/?f=a.pdf">'
    found = report(html, profile=Profile(rules=[rule]))
    assert [(each.raw, each.reason.code, each.filtered) for each in found.rejected] == [(*turned_away, code, True)]
    assert len(found.links) == 3


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("location = '/x'", ["/x"]),
        ('if (a) { window.location.href="\\/x"; }', ["/x"]),
        ("location.href = '/x'\nnext()", ["/x"]),
        ("window.open('/x', '_blank')", ["/x"]),
        ("location = '/n/' + id", []),
        ("location = '/n/'\n  + id", []),
        ("window.open('/n/' + id)", []),
        ("location = base + '/x'", []),
        ("if (location == '/x') {}", []),
        ("var location = '/x'; shop.location = '/y';", []),
        ("// location = '/x'\n/* location = '/y'; */ say(\"location = '/z';\")", []),
    ],
)
def test_the_opt_in_hook_takes_only_whole_literals_from_scripts(code, expected):
    html = f"<script>{code}</script>"
    assert paths(html, profile=Profile(hooks=(*DEFAULT.hooks, script_navigation))) == expected
    assert paths(html) == []


def test_the_opt_in_hook_reads_onclick_but_not_templates():
    html = """<a href=/x onclick="window.open('/y')"></a><script type="text/template">location='/no'</script>"""
    assert paths(html, profile=Profile(hooks=(*DEFAULT.hooks, script_navigation))) == ["/x", "/y"]
