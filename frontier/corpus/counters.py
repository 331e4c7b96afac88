"""Tell a change to a text from the ticking of a counter inside it."""

import re

_NUMBER = r"\d[\d,.]{0,15}[km万]?"
_CHINESE = "浏览|瀏覽|阅读|閱讀|点击|點擊|访问|訪問|人气|人氣"
_ENGLISH = "(?:page ?)?views|visits|visitors|hits|reads|likes|shares"
_COUNTER = re.compile(
    "|".join(
        (
            rf"(?:{_CHINESE})(?:次数|次數|人数|人數|人次|量|数|數)?\s?[:：(（\[]\s?{_NUMBER}",  # 浏览次数：12
            rf"(?:{_CHINESE})(?:次数|次數|量|数|數)?\s?{_NUMBER}(?=\s?次|\s|$)",  # 阅读 12
            rf"{_NUMBER}\s?(?:人次?|次)(?:{_CHINESE})",  # 12 人阅读
            rf"第\s?{_NUMBER}\s?位(?:访客|訪客|访问者|訪問者)",
            rf"\b(?:{_ENGLISH}|(?:view|hit|visitor) count(?:er)?)\s?[:(]\s?{_NUMBER}",  # Views: 12
            rf"\b(?:viewed|visited|read)\s{_NUMBER}\stimes",
            rf"\bvisitor\s(?:number\s|no\.\s?|#)?{_NUMBER}",
            rf"{_NUMBER}\s(?:{_ENGLISH})(?=\s?(?:$|[|·•)]))",  # 12 views, but not in a sentence
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)


def says_the_same(old: str, new: str) -> bool:
    """Whether two main texts differ in nothing but white space and counts of their readers."""
    if old == new:
        return True
    old_lines, new_lines = old.splitlines(), new.splitlines()
    if len(old_lines) != len(new_lines):
        return old.split() == new.split()
    pairs = zip(old_lines, new_lines, strict=True)
    return all(before == after or _steady(before) == _steady(after) for before, after in pairs)


def _steady(line: str) -> list[str]:
    return _COUNTER.sub("", line).split()
