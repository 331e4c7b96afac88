"""A forum's thread, or a question or a letter with its answers. Its replies are its text, as comments are not."""

import re

from extraction.article import phrases
from extraction.article.layout import Layout, Line
from extraction.article.purposes import COMMENTS
from extraction.article.regions import Regions
from extraction.article.statements import Statements
from extraction.article.values import PREFORMATTED

# "Forum" and "topic" alone are no signs: a news site has a conference under one, and a dossier under the other.
_ADDRESS = re.compile(
    r"//(?:bbs|forums?|discuss|discussions?|tieba)\.|/(?:viewtopic|showthread|viewthread|showtopic)\b|mod=viewthread"
    r"|/(?:bbs|forums)/|/threads?[-/][^/]*\d|/(?:t|topic|questions?|discussions?)/\d+(?:[/?]|$)",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"\W*(?:(?:只看|只顯示)?[楼樓]主|只看[该該]作者|original poster|thread starter|topic starter)\W*$", re.I
)
_ANSWER = re.compile(
    r"\W*(?:(?:[答回][复覆]|办理)(?:内容|內容|意见|单位|單位|部门|结果|情况)|(?:官方|部门)[答回]复"
    r"|official (?:answer|reply|response))(?:$|[\s:：】])",
    re.IGNORECASE,
)


def is_thread(url: str, html: str, statements: Statements, layout: Layout) -> bool:
    """By its address, by what it tells machines, or by a label of the one who began it or of an office's answer."""
    return (
        _ADDRESS.search(url) is not None
        or statements.is_thread(html)
        or any(_OPENER.match(line.text) or _ANSWER.match(line.text) for line in layout.lines)
    )


def thread_lines(regions: Regions, opening: list[Line]) -> list[Line]:
    """All its posts, or none if there is no reply. `opening` is what it would have as an article."""
    layout, core = regions.layout, regions.core
    alike = layout.covered([box for box in layout.boxes if core and core.name and box.name == core.name])
    posted = [line for line in layout.lines if regions.comments[line.number] or alike[line.number]]
    known = set(opening)
    if not (replies := [line for line in posted if line not in known and _is_said(line)]):
        return []
    is_posted = core is not None and any(box.purpose is COMMENTS for box in core.outwards())
    if opening and opening[0].number > replies[-1].number and not is_posted:
        opening = []  # every post is named a comment, and this is the small print under them
    lines = sorted([*opening, *replies], key=lambda line: line.number)
    first = {line.text: line for line in reversed(lines)}  # a reply often quotes the post before it
    return [line for line in lines if line in known or first[line.text] is line]


def _is_said(line: Line) -> bool:
    """As a post's author, date and buttons are not."""
    if _ANSWER.match(line.text):
        return True
    if phrases.is_byline_or_date(line) or phrases.is_notice(line):
        return False
    return bool(line.prose) or line.role is PREFORMATTED or (line.box.tag == "p" and not line.linked)
