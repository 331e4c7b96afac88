"""A forum's thread, or a question or a letter with its answers. Its replies are its text, as comments are not."""

import re
from bisect import bisect_left
from collections.abc import Callable

from extraction.article import phrases
from extraction.article.layout import Box, Layout, Line
from extraction.article.purposes import COMMENTS
from extraction.article.regions import Regions
from extraction.article.statements import Statements
from extraction.article.values import PREFORMATTED

MOST_LABELS = 5  # of one answer; a list of letters has more
LINES_TO_ANSWER = 3  # from its label: the office and the date may stand between

Replies = Callable[[Regions], list[bool]]  # for each line, whether it is part of one

_THREAD_ADDRESS = re.compile(
    r"[^?]*/(?:(?:viewtopic|showthread|viewthread|showtopic)(?:\.php|\.aspx|-\d)|forum\.php\?.*\bmod=viewthread"
    r"|thread(?:-\d+)+(?:[.?]|$)|threads?/(?:[^/?]*\.)?\d+\b|forums?/(?:topic|thread)/\w)",
    re.IGNORECASE,
)
# A forum's lists have these too. "Forum" in a path is no sign: a news site has a conference under it.
_FORUM_ADDRESS = re.compile(
    r"\w+://(?:bbs|forums?|discuss|discussions?|tieba)\."
    r"|[^?]*/(?:bbs/|questions?/\d+(?:[/?]|$)|(?:t|topic|discussions?)/\d+(?:/[a-z][^/?.]*)?/?(?:\?|$))",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"\W*(?:(?:只看|只顯示)?[楼樓]主|只看[该該]作者|original poster|thread starter|topic starter)\W*$", re.I
)
_ANSWER = re.compile(
    r"\W*(?:(?:(?:[答回][复覆]|办理)(?:内容|內容|意见|单位|單位|部门|结果|情况)|(?:官方|部门)[答回]复)(?:$|[\s:：】])"
    r"|official (?:answer|reply|response)(?:$|:| (?:from|by) [^.,]*$))",
    re.IGNORECASE,
)


def find_replies(url: str, html: str, statements: Statements, regions: Regions, *, is_list: bool) -> Replies | None:
    """Which of the lines that are named as comments belong to the page's text, if any do."""
    if _THREAD_ADDRESS.match(url) or statements.is_thread(html):
        return _posts
    if not is_list and (_FORUM_ADDRESS.match(url) or any(_OPENER.match(line.text) for line in regions.layout.lines)):
        return _posts
    if not any(_answers(regions)):
        return None
    if regions.core and not _comments_around(regions.core):
        is_letter = regions.layout.prose(regions.core) and len(_labels(regions.layout)) <= MOST_LABELS
        return _answers if is_letter or not is_list else None
    return None if is_list else _posts  # the letter itself is named a comment


def thread_lines(regions: Regions, opening: list[Line], replies: Replies) -> list[Line]:
    """All its posts, or none if there is no reply. `opening` is what it would have as an article."""
    known, is_reply = set(opening), replies(regions)
    if not (said := [line for line in regions.layout.lines if is_reply[line.number] and line not in known]):
        return []
    is_posted = regions.core and _comments_around(regions.core)
    if opening and opening[0].number > said[-1].number and not is_posted:
        opening = []  # every post is named a comment, and this is the small print under them
    lines = sorted([*opening, *said], key=lambda line: line.number)
    first = {line.text: line for line in reversed(lines)}  # a reply often quotes the post before it
    return [line for line in lines if line in known or first[line.text] is line]


def _posts(regions: Regions) -> list[bool]:
    layout, core = regions.layout, regions.core
    alike = layout.covered([box for box in layout.boxes if core and core.name and box.name == core.name])
    posted = [line for line in layout.lines if regions.comments[line.number] or alike[line.number]]
    posted = [line for line in posted if not (phrases.is_byline_or_date(line) or phrases.is_notice(line))]
    said = set(filter(_is_said, posted))
    bodies = {line.box.name for line in said} - {""}  # a reply of two words is known by its box
    said.update(line for line in posted if line.box.name in bodies and line.box.height == 1 and not line.linked)
    return [is_answer or line in said for line, is_answer in zip(layout.lines, _answers(regions), strict=True)]


def _answers(regions: Regions) -> list[bool]:
    """The box of comments that a label stands in, and those named as a reply that follow a label or one another."""
    layout, labels = regions.layout, _labels(regions.layout)
    boxes = [box for label in labels if (box := _comments_around(label.box)) and not _ends_with_field(box, label)]
    numbers, reached = [label.number for label in labels], -1
    for box in layout.boxes if labels else ():
        is_labelled = bisect_left(numbers, box.start - LINES_TO_ANSWER) < bisect_left(numbers, box.end)
        if box.purpose is COMMENTS and "reply" in box.name.split() and (is_labelled or box.start == reached):
            boxes.append(box)
            reached = max(reached, box.end)
    inside = layout.covered(boxes)
    return [inside[line.number] and not (line.is_link or phrases.is_notice(line)) for line in layout.lines]


def _labels(layout: Layout) -> list[Line]:
    """Of an office's answer. Those in a form are its fields', unless the whole page is one."""
    most = layout.root.height / 2
    return [
        line
        for line in layout.lines
        if _ANSWER.match(line.text) and not line.is_link
        if not any(box.tag == "form" and box.height < most for box in line.box.outwards())
    ]


def _ends_with_field(box: Box, label: Line) -> bool:
    """For the reader's own reply."""
    return box.end == label.number + 1 and _ANSWER.fullmatch(label.text) is not None


def _comments_around(box: Box) -> Box | None:
    return next((each for each in box.outwards() if each.purpose is COMMENTS), None)


def _is_said(line: Line) -> bool:
    """As a post's author and buttons are not."""
    return bool(line.prose) or line.role is PREFORMATTED or (line.box.tag == "p" and not line.linked)
