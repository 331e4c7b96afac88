"""The entries of a page's lists of other pages."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from extraction.article.layout import Anchor, Box, Layout, Line, counts, size_of
from extraction.article.phrases import is_dateline
from extraction.article.purposes import Purpose
from extraction.article.values import HEADING

SHORTEST_ROW_HEADLINE = 18  # bytes: three English words or six Chinese characters; menus have less
HEADLINE_SHARE = 0.45  # of its line, where the rest is a date, a column's name or a counter
MOST_LINES = 8  # in an entry without a heading: a headline, a byline, a summary and some tags
LEAST_SERIES = 3  # fewer links with a date under each may be a byline and its repetition
MOST_NAME_WORDS = 3  # of an author or a tag
MOST_LINES_ABOVE = 3  # in an entry before its headline: a column's name, a date

_WHOLE_ENTRIES = frozenset({"li", "tr", "article", "p"})
_NOT_A_PAGE = re.compile(r"\s*(?:#(?!!?/.)|javascript:|mailto:|tel:|$)", re.IGNORECASE)
_PATH = re.compile(r"(?:(?:https?:)?//[^/]*)?([^#]*?)(?:\bindex\.\w+)?(?:#|$)")
_AUTHOR_OR_TAG = re.compile(
    r"(?:^|[/?])(?:authors?|by|people|profiles?|staff|users?|u|members?|tags?|labels?|categor(?:y|ies)|cat)"
    r"[/=][^/?&]+/?$|[/-]uid[-=]"
)
_NO_HEADLINE = re.compile(
    r"\W*(?:read (?:more|the (?:full|rest|whole|story|article|post))|continue(?: reading|\W*$)|learn more"
    r"|[阅閱][读讀]全文|(?:查看\w{,4}|[详詳][情细細]|details)\W*$|https?:|www\.|\S+@)",
    re.IGNORECASE,
)


@dataclass(slots=True, eq=False)
class Listed:
    """A linked headline, and the box that holds it with its date and summary, if there is one."""

    anchor: Anchor
    line: Line
    box: Box | None
    in_series: bool  # other entries are built like it

    @property
    def start(self) -> int:
        return self.box.start if self.box else self.line.number

    def lines(self, layout: Layout) -> list[Line]:
        return layout.within(self.box) if self.box else [self.line]

    @property
    def is_teaser(self) -> bool:
        """Whether its box has other lines, which are about the linked page."""
        if not self.box or self.box.height == 1:
            return False
        return self.in_series or (self.line.box.tag in ("h1", "h2", "h3") and self.box.height <= MOST_LINES)


def find_listed(layout: Layout, own_headline: Line | None, comments: list[bool]) -> list[Listed]:
    """A link in a comment is no entry: the date beside it is the comment's."""
    linked = [line for line in layout.linked_lines if line is not own_headline and not comments[line.number]]
    found = {line: anchor for line in linked if (anchor := linked_headline(line))}
    return listed_of(found, layout, own_headline) if found else []


def listed_of(found: dict[Line, Anchor], layout: Layout, own_headline: Line | None) -> list[Listed]:
    """`found` are the linked headlines, in the page's order."""
    headings = {line for line in found if is_heading(line)}
    # A card that is all one link may name its column over its headline.
    kickers = {
        above
        for above, line in pairwise(found)
        if line in headings and above not in headings and found[above].raw == found[line].raw
        if line.number - above.number <= MOST_LINES_ABOVE
    }
    found = {line: anchor for line, anchor in found.items() if line not in kickers}
    listed = _entries(layout, own_headline, found, headings)
    # An article may begin with a linked heading too. Then its box is no entry, and may hold others.
    mistaken = {each.line for each in listed if each.box and each.box.height > MOST_LINES and not each.is_teaser}
    return _entries(layout, own_headline, found, headings - mistaken) if mistaken else listed


def _entries(layout: Layout, own_headline: Line | None, found: dict[Line, Anchor], headings: set[Line]) -> list[Listed]:
    """An entry may link its page several times. A linked heading's box holds its tags, and maybe other stories."""
    repeats = {line for above, line in pairwise(found) if found[above].raw == found[line].raw}
    count_links = counts([line for line in found if line not in repeats])
    count_headings = counts([line for line in found if line in headings])

    def can_hold(box: Box, line: Line) -> bool:
        crowded = count_headings(box) > 1 if line in headings else box.height > MOST_LINES or count_links(box) > 1
        if crowded or box.tag == "details" or not box.parent or line.number - box.start > MOST_LINES_ABOVE:
            return False
        if own_headline and box.holds(own_headline):
            return False
        return box.start == line.number or not any(above.prose for above in layout.lines[box.start : line.number])

    boxes: dict[Line, Box | None] = {}
    reached, held = 0, set[str]()
    for line, link in found.items():
        if line.number >= reached:
            held.clear()
        elif _path(link.raw) in held or not _is_story(link):
            continue
        held.add(_path(link.raw))
        boxes[line] = None
        for box in line.box.outwards():
            if not can_hold(box, line):
                break
            boxes[line], reached = box, max(reached, box.end)
            if box.tag in _WHOLE_ENTRIES and not (box.tag == "p" and line in headings):
                break
    boxes |= _with_dates_below(boxes, layout)
    shapes = {line: _shape(line, box) for line, box in boxes.items()}
    alike = Counter(shapes.values())
    return [Listed(found[line], line, box, alike[shapes[line]] > 1) for line, box in boxes.items()]


def _is_story(link: Anchor) -> bool:
    """It leads to no author or tag, and has more words than a name or a numbered address."""
    if _AUTHOR_OR_TAG.search(link.raw):
        return False
    is_long = link.text.count(" ") >= MOST_NAME_WORDS or not link.text.isascii()
    is_numbered = any(map(str.isdigit, link.raw.rpartition("/")[2]))
    return (is_long and size_of(link.text) >= SHORTEST_ROW_HEADLINE) or is_numbered


def without_column_names(listed: list[Listed]) -> list[Listed]:
    """A front page's box is headed by a short link to the folder that its rows are in. "Version 2" is no name."""

    def is_name(heading: Listed, rows: list[Listed]) -> bool:
        box, words = heading.box, heading.anchor.text
        if not box or len(rows) < 2 or size_of(words) >= SHORTEST_ROW_HEADLINE or any(map(str.isdigit, words)):
            return False
        folder = f"{_path(heading.anchor.raw)}/"
        return all(box.holds(row.line) and _path(row.anchor.raw).startswith(folder) for row in rows)

    return [each for place, each in enumerate(listed, 1) if not is_name(each, listed[place : place + 2])]


def _shape(line: Line, box: Box | None) -> tuple[str, ...]:
    outer = box.parent if box else line.box
    return line.box.tag, box.tag if box else "", box.name.partition(" ")[0] if box else "", outer.tag if outer else ""


def _with_dates_below(boxes: dict[Line, Box | None], layout: Layout) -> dict[Line, Box]:
    """Boxes for the entries of a list that has none, but a date on the line after each headline."""
    if len(boxes) < LEAST_SERIES:
        return {}
    starts = {box.start if box else line.number for line, box in boxes.items()}
    made = {
        line: Box("dl", "", Purpose.NONE, line.box.parent or layout.root, line.role, line.number, line.number + 2)
        for line, box in boxes.items()
        if (not box or box.height == 1) and line.number + 1 not in starts
        if any(map(is_dateline, layout.lines[line.number + 1 : line.number + 2]))
    }
    return made if len(made) >= LEAST_SERIES else {}


def is_address(line: Line) -> bool:
    """An address that is written out was put there by the writer."""
    return bool(line.linked) and any(anchor.text.startswith(("http", "www.")) for anchor in line.anchors)


def linked_headline(line: Line) -> Anchor | None:
    anchor = line.anchors[0] if len(line.anchors) == 1 else max(line.anchors, key=lambda each: len(each.text))
    size = size_of(anchor.text)
    has_full_stop = line.text.endswith(("。", "."))
    if not (line.is_link and is_heading(line) and 2 * size > line.size):
        share = HEADLINE_SHARE / 2 if line.cells else HEADLINE_SHARE
        if size < SHORTEST_ROW_HEADLINE or size < share * line.size or (line.prose and has_full_stop):
            return None
    if has_full_stop and line.text[:-1].endswith(anchor.text) and not line.text.startswith(anchor.text):
        return None  # it ends a sentence, as in "See Tides."
    return anchor if leads_to_page(anchor.raw) and not is_no_headline(anchor.text) else None


def leads_away(raw: str, url: str) -> bool:
    """To another page than the one at `url`, which may be known under several hosts and folders."""
    target, own = _path(raw), _path(url)
    return leads_to_page(raw) and not (f"/{own}".endswith(f"/{target}") and (target or not own))


@lru_cache(maxsize=4096)  # a site's pages repeat their links
def _path(address: str) -> str:
    return found[1].strip("./") if (found := _PATH.match(address)) else address


def is_no_headline(text: str) -> bool:
    """Such as "Read more", or an address."""
    return _NO_HEADLINE.match(text) is not None


def leads_to_page(raw: str) -> bool:
    return not _NOT_A_PAGE.match(raw)


def is_heading(line: Line) -> bool:
    return line.role is HEADING or "title" in line.box.name
