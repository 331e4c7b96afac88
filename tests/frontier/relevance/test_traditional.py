import subprocess
from pathlib import Path

import opencc
import pytest

from frontier.relevance.traditional import Simplifier, converter, simplify

OPENCC = Path(opencc.__file__).parent / "clib"


def test_only_the_clauses_that_change_are_replaced():
    assert simplify("新政策 plan，這個計畫。没有回覆\n完") == "新政策 plan，这个计划。没有回复\n完"
    assert Simplifier("显著，隨著").where_traditional() == "显著，随着"


@pytest.mark.parametrize("name", ["TSPhrases", "HKVariantsRevPhrases", "TWVariantsRevPhrases"])
def test_no_word_that_opencc_would_change_is_kept_from_it(name, tmp_path):
    """If a new release of OpenCC fails this, add to CHANGED_IN_WORDS."""
    tool, packed, listed = OPENCC / "bin/opencc_dict", OPENCC / f"share/opencc/{name}.ocd2", tmp_path / "words"
    if not tool.exists():
        pytest.skip("this build of OpenCC cannot list its dictionaries")
    subprocess.run([tool, "-i", packed, "-o", listed, "-f", "ocd2", "-t", "text"], check=True)
    text = listed.read_text("utf-8")
    assert simplify(text) == converter("hk2s")(converter("tw2s")(text)) != text
