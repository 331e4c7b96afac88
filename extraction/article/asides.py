"""What stands beside a page's own content: sidebars, menus, footers, and boxes such as "Most read".

A list that is wrongly put aside goes unwatched, so only plain signs count. "Latest" is none: a home page says it too.
"""

import re
from bisect import bisect_left
from collections.abc import Container
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, takewhile

from extraction.article.days import has_year
from extraction.article.layout import Box, Layout, Line
from extraction.article.phrases import LONGEST_LABEL, turns_pages
from extraction.article.purposes import is_sidebar
from extraction.pagers import label_of

FIRST_LINES = 3  # of a box, which tell what it holds

_ROLES = frozenset({"complementary", "navigation", "contentinfo", "banner"})
_NAME = re.compile(
    r"footer|crumb|popular|trending|most (?:read|viewed)|friend|blogroll"
    r"|\b(?:foot|logo|hot|rank|ranking|paihang|yqlj)\b"
)
_RELATED = re.compile(r"related|\b(?:relate|xgxw|xgyd)\b")
_MENU = re.compile(r"\b(?:nav|navbar|(?:sub)?menu)\b")
_LABEL = re.compile(
    r"^\W*(?:(?:related|similar|popular|trending|recommended|most (?:read|popular|viewed|commented))(?: \w+){,2}"
    r"|you (?:may|might) (?:also )?(?:like|enjoy)|read (?:next|also)|recent comments|(?:quick|useful) links|blogroll"
    r"|\w{,4}(?:排行榜?|热榜|热文)|(?:相关|相關|热门|熱門|热点|熱點|推荐|推薦|延伸|随机)\w{2,4}|猜你喜欢|大家都在看"
    r"|\w{2}推[荐薦]|友情[链連][接结結]|最新评论)\W*(?:更多|more)?\W*$",
    re.IGNORECASE,
)


class _Named(Enum):
    ASIDE = auto()
    MENU = auto()
    SIDEBAR = auto()
    RELATED = auto()


def find_asides(layout: Layout, headline: Line | None) -> list[bool]:
    """For each line. Whatever its name, a box that holds the main part, the headline or a pager is none."""
    headline = headline or next((line for line in layout.lines if line.box.tag == "h1"), None)
    main = {box.start for box in layout.boxes if box.tag == "main"}
    main.update([headline.number] if headline and not headline.is_link else [])
    pagers = [line for line in layout.linked_lines if turns_pages(line)]
    main.update([line.number for line in pagers])
    named = [(box, name) for box in layout.boxes if (box.name or box.purpose) and (name := _named(box.tag, box.name))]
    sidebars = [box for box, _ in named if is_sidebar(box.tag, box.name)]
    layouts = {box for box, inner in pairwise(sidebars) if _is_layout(box, inner, layout)}

    def stands_aside(box: Box, name: _Named) -> bool:
        if name is _Named.MENU:
            return not any(has_year(line.text) for line in layout.within(box)[:FIRST_LINES])
        if name is _Named.RELATED:
            return bool(headline) or not _has_most_prose(box, layout)
        return name is _Named.ASIDE or box not in layouts

    boxes = [box for box, name in named if stands_aside(box, name)]
    boxes += [box for box in layout.boxes if box.purpose and _has_role(box)]
    short = [line for line in layout.lines if len(line.text) <= LONGEST_LABEL and line.box.tag != "li"]
    labels = {line: None for line in short if _names_an_aside(line.text)}
    boxes += filter(None, [_under(label, labels, layout) for label in labels])
    if pagers and (paged := next((box for box in pagers[-1].box.outwards() if box.tag == "main"), None)):
        boxes.append(replace(layout.root, start=paged.end))  # the page's own list has ended
    places = sorted(main)
    return layout.covered([box for box in boxes if bisect_left(places, box.start) == bisect_left(places, box.end)])


def _is_layout(box: Box, sidebar: Box, layout: Layout) -> bool:
    """An outer box may be named after its sidebar, as in `<div class="sidebar-right">`, and hold far more."""
    if box.tag == "aside" or not box.wraps(sidebar) or not layout.linked(sidebar):
        return False
    is_apart = sidebar.tag == "aside" or sidebar.start > box.start + FIRST_LINES
    return is_apart and layout.size(box) > 2 * layout.size(sidebar)


def _has_most_prose(box: Box, layout: Layout) -> bool:
    """Then nothing is there for it to be related to: the site draws its columns with its box of related stories."""
    return 2 * layout.prose(box) > layout.prose(layout.root)


@lru_cache(maxsize=8192)
def _named(tag: str, name: str) -> _Named | None:
    if tag == "footer" or _NAME.search(name):
        return _Named.ASIDE
    if is_sidebar(tag, name):
        return _Named.SIDEBAR
    if _RELATED.search(name):
        return _Named.RELATED
    return _Named.MENU if tag == "nav" or _MENU.search(name) else None


def _has_role(box: Box) -> bool:
    return box.element is not None and box.element.attr("role") in _ROLES


@lru_cache(maxsize=4096)  # a site has the same short lines on each of its pages
def _names_an_aside(text: str) -> bool:
    return _LABEL.match(text) is not None


def _under(label: Line, labels: Container[Line], layout: Layout) -> Box | None:
    """What a label heads: the list after it, or else the rest of its box as far as a label like it."""
    below = layout.lines[label.number + 1 : label.number + 1 + FIRST_LINES]
    if not (first := next((line for line in below if line.linked and not label_of(line.text)), None)):
        return None
    inner = list(takewhile(lambda box: not box.holds(label), first.box.outwards()))
    box = next(box for box in first.box.outwards() if box.holds(label))
    if box.start < label.number and box is not label.box and box is not label.box.parent:
        return None  # its own box is empty
    if inner and inner[-1].tag in ("ul", "ol", "table"):
        return replace(inner[-1], start=label.number)
    rest = (layout.lines[number] for number in range(label.number + 1, box.end))
    end = next((line.number for line in rest if line in labels or _is_like(line, label)), box.end)
    return replace(box, start=label.number, end=end)


def _is_like(line: Line, label: Line) -> bool:
    return (line.box.tag, line.box.name) == (label.box.tag, label.box.name) and (label.is_link or not line.linked)
