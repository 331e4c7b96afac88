"""The entries of a page's lists of other pages."""

import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import NamedTuple

from extraction.article.days import day_without_year, find_date
from extraction.article.layout import Anchor, Box, Layout, Line, counts, size_of
from extraction.article.phrases import is_byline, is_dateline
from extraction.article.purposes import Purpose
from extraction.article.values import HEADING

SHORTEST_ROW_HEADLINE = 18  # bytes: three English words or six Chinese characters; menus have less
HEADLINE_SHARE = 0.45  # of its line, where the rest is a date, a column's name or a counter
MOST_LINES = 8  # in an entry without a heading: a headline, a byline, a summary and some tags
LEAST_SERIES = 3  # fewer links with a date under each may be a byline and its repetition
MOST_LINES_ABOVE = 3  # in an entry before its headline: a column's name, a date

_WHOLE_ENTRIES = frozenset({"li", "tr", "article", "p"})
_NOT_A_PAGE = re.compile(r"\s*(?:#(?!!?/.)|javascript:|mailto:|tel:|$)", re.IGNORECASE)
_PATH = re.compile(r"(?:(?:https?:)?//[^/]*)?([^#]*?)(?:\bindex\.\w+)?(?:#|$)")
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


class _Under(NamedTuple):
    """A link under a linked heading, with the signs that it is an entry of its own."""

    tag: str
    is_dated: bool
    is_longer: bool  # than the heading
    is_inside: bool  # the heading's folder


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
    headed = {each.line: _links_under(each, found, layout) for each in listed if each.line in headings}
    columns = {line: links for line, links in headed.items() if _are_rows(links)}
    if not mistaken and not columns:
        return listed
    listed = _entries(layout, own_headline, found, headings - mistaken, columns.keys())
    return [each for each in listed if not _is_name(each.line, columns.get(each.line, []))]


def _is_name(heading: Line, rows: list[_Under]) -> bool:
    """A leading story may head a list too."""
    return heading.size < SHORTEST_ROW_HEADLINE and sum(each.is_dated or each.is_inside for each in rows) > 1


def _links_under(heading: Listed, found: dict[Line, Anchor], layout: Layout) -> list[_Under]:
    links, lines = [], heading.lines(layout)
    for line, following in zip_longest(lines, lines[1:]):
        if (link := found.get(line)) and link.raw != heading.anchor.raw and not is_byline(line):
            beside = line.text.replace(link.text, " ", 1)
            is_dated = bool(find_date(beside) or day_without_year(beside) or (following and is_dateline(following)))
            is_inside = _path(link.raw).startswith(f"{_path(heading.anchor.raw)}/")
            links.append(_Under(line.box.tag, is_dated, size_of(link.text) > heading.line.size, is_inside))
    return links


def _are_rows(links: list[_Under]) -> bool:
    """As under a column's name on a front page. The links to a teaser's author and tags show one sign at most."""
    signs: Counter[str] = Counter()
    for link in links:
        signs[link.tag] += link.is_dated + link.is_longer + link.is_inside
    return any(count > 1 for count in signs.values())


def _entries(
    layout: Layout,
    own_headline: Line | None,
    found: dict[Line, Anchor],
    headings: set[Line],
    columns: Set[Line] = frozenset(),
) -> list[Listed]:
    """An entry may link its page several times, and a linked heading outranks the links to its author and tags."""
    repeats = {line for above, line in pairwise(found) if found[above].raw == found[line].raw}
    count_links = counts([line for line in found if line not in repeats])
    count_headings = counts([line for line in found if line in headings])

    def can_hold(box: Box, line: Line) -> bool:
        outranks = line in headings and line not in columns
        crowded = count_headings(box) > 1 if outranks else box.height > MOST_LINES or count_links(box) > 1
        if crowded or box.tag == "details" or not box.parent or line.number - box.start > MOST_LINES_ABOVE:
            return False
        if own_headline and box.holds(own_headline):
            return False
        return box.start == line.number or not any(above.prose for above in layout.lines[box.start : line.number])

    boxes: dict[Line, Box | None] = {}
    reached = 0
    for line in found:
        if line.number < reached:
            continue
        boxes[line] = None
        for box in line.box.outwards():
            if not can_hold(box, line):
                break
            boxes[line], reached = box, box.end
            if box.tag in _WHOLE_ENTRIES and not (box.tag == "p" and line in headings):
                break
    boxes |= _with_dates_below(boxes, layout)
    shapes = {line: _shape(line, box) for line, box in boxes.items()}
    alike = Counter(shapes.values())
    return [Listed(found[line], line, box, alike[shapes[line]] > 1) for line, box in boxes.items()]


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
