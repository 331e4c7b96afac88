"""Traditional Chinese into Simplified. OpenCC is slow, so it is shown only the clauses that it might change."""

import re
from collections.abc import Callable
from functools import cache, cached_property

HAN = "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af"
BELOW_HAN = bytes(range(0xE3))  # in UTF-8, no Chinese character starts with one of these
CHANGED_IN_WORDS = "沈坏藉哩覆"  # OpenCC changes these mainland characters only within words, such as 回覆
MOST_SKIPPED = 1000  # stretches in one match, for each of which `re` holds memory


class Simplifier:
    """Gives Taiwan's and Hong Kong's words as the mainland writes them: 計畫 is 计划, though 畫 alone is 画."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._parts = _next_doubtful_clause().split(text) if may_hold_han(text) else []
        self._clauses = " ".join(self._parts[2::3])

    def everywhere(self) -> str:
        """It takes the text for Traditional, and so makes 显着 of 显著."""
        return self._with(self._simple) if self._clauses.strip() else self._text

    def where_traditional(self) -> str:
        """Only the clauses that show it are changed."""
        if not self._clauses.strip() or (signs := converter("hk2s")(self._clauses)) == self._clauses:
            return self._text
        readings = zip(self._parts[2::3], signs.split(" "), self._simple, strict=True)
        return self._with([old if old == sign else new for old, sign, new in readings])

    @cached_property
    def _simple(self) -> list[str]:
        return converter("hk2s")(converter("tw2s")(self._clauses)).split(" ")

    def _with(self, clauses: list[str]) -> str:
        parts = self._parts.copy()
        parts[2::3] = clauses
        return "".join(parts)


def simplify(text: str) -> str:
    return Simplifier(text).everywhere()


def may_hold_han(text: str) -> bool:
    """False for most texts without Chinese, in a tenth of the time that a pattern needs to find none."""
    return not text.isascii() and bool(text.encode(errors="replace").translate(None, BELOW_HAN))


@cache
def converter(name: str) -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC(name).convert
    return convert


@cache
def _next_doubtful_clause() -> re.Pattern[str]:
    """Two groups: what is sure to stay as it is, and the run of Chinese that follows it, if any does."""
    mainland = "".join(map(chr, range(0x4E00, 0xA000))).encode("gb2312", "ignore").decode("gb2312")
    hong_kong, taiwan = (converter(name)(" ".join(mainland)).split() for name in ("hk2s", "tw2s"))
    readings = zip(mainland, hong_kong, taiwan, strict=True)
    settled = "".join(each for each, one, other in readings if each == one == other and each not in CHANGED_IN_WORDS)
    return re.compile(f"((?:[^{HAN}]+|[{settled}]+(?![{HAN}])){{0,{MOST_SKIPPED}}})([{HAN}]*)")
