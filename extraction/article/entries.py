"""Dated entries that have no page of their own, as in a changelog or on a notice board."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from itertools import pairwise

from extraction.article.days import (
    day_without_year,
    find_date,
    has_year,
    stamped_date,
    without_outer_date,
    written_dates,
)
from extraction.article.layout import Box, Line, counts
from extraction.article.phrases import is_dateline
from extraction.article.regions import Regions
from extraction.article.rows import LEAST_SERIES, Listed, is_heading, leads_to_page
from extraction.article.values import PREFORMATTED, DatedEntry

LEAST_SHARE = 0.5  # of a page's own text; an article with a timeline or a schedule has more besides
LONGEST_PREFACE = 1200  # bytes; a longer text is an article, and what is dated under it are replies
LONGEST_HEADLINE = 120  # characters, where an entry's opening stands in for one
LONGEST_DATE = len("[September 30, 2024]")

_PUNCTUATION = " :：-–—|·,，、"


def find_entries(regions: Regions, listed: list[Listed], *, is_signed: bool) -> tuple[DatedEntry, ...]:
    """A page that `is_signed` with a headline and a date may have a timeline or replies, which go forward in time."""
    layout, linked = regions.layout, {each.line for each in listed}
    lines = [line for line in layout.lines if not regions.comments[line.number]]
    dated = {line: day for line in lines if line not in linked and (day := _day_of(line))}
    if len(dated) < 2:
        return ()
    beside = regions.beside
    series: dict[tuple[str, str], dict[Line, date]] = defaultdict(dict)
    for line, day in dated.items():
        if not beside[line.number]:
            series[line.box.tag, line.box.name.partition(" ")[0]][line] = day
    headings = [each for each in series.values() if len(each) > 1 and all(map(is_heading, each))]
    marks = max(headings or series.values(), key=len, default={})
    days = list(marks.values())
    if len(days) < 2 or (is_signed and days != sorted(days, reverse=True)):
        return ()
    if is_signed and not headings and len(set(days)) < LEAST_SERIES:
        return ()
    own = {line for line in lines if not beside[line.number]}
    entries, size = [], 0
    for (mark, day), (start, end) in zip(marks.items(), _extents(list(marks), regions), strict=True):
        lines = [line for line in layout.lines[start:end] if line in own]
        told = [line for line in lines if line is not mark or _words(line)]
        head = next((line for line in told[:2] if is_heading(line)), told[0] if told else None)
        if head and head not in linked and not (head.is_link and leads_to_page(head.anchors[0].raw)):
            words = _words(head) if head is mark else head.text.rstrip("¶# ")
            text = [line.text for line in told if line is not head or len(words) > LONGEST_HEADLINE]
            entries.append(DatedEntry(words[:LONGEST_HEADLINE], day, "\n".join(text), _anchor(head, start, end)))
            size += sum(line.size for line in lines if not line.is_link)
    whole = sum(line.size for line in own if not line.is_link and (line.prose or not regions.furniture[line.number]))
    is_page = size >= LEAST_SHARE * whole and (bool(headings) or whole - size <= LONGEST_PREFACE)
    return tuple(entries) if len(entries) > 1 and is_page else ()


def _day_of(line: Line) -> date | None:
    """Of a dateline, or of a line that begins or ends with its date."""
    ends = line.text if len(line.text) <= LONGEST_HEADLINE else line.text[:LONGEST_DATE]
    is_written = line.role is not PREFORMATTED and has_year(ends) and written_dates(ends)
    if is_written and (is_dateline(line) or without_outer_date(ends) != ends):
        return find_date(line.text)
    if line.cells:
        return day_without_year(line.cells[0]) or day_without_year(line.cells[-1])
    if line.spans and not line.prose:
        days = (stamped_date(span.stamp) or day_without_year(span.text) for span in line.spans)
        return next(filter(None, days), None)
    return None


def _words(mark: Line) -> str:
    """What a dated line says besides, unless that is only a label or a time."""
    text = " ".join([cell for cell in mark.cells if not day_without_year(cell)]) or mark.text.rstrip("¶# ")
    words = without_outer_date(text).strip(_PUNCTUATION)
    if words == text and not is_heading(mark) and not mark.cells and mark.box.tag != "li":
        return ""
    return "" if find_date(words) and len(words) <= LONGEST_DATE else words


def _extents(marks: list[Line], regions: Regions) -> list[tuple[int, int]]:
    """Each entry's own box, if all have one. Else each runs from its date, or the heading over that, to the next."""
    lines, count = regions.layout.lines, counts(marks)
    boxes = [_widest(mark.box, count) for mark in marks]
    if all(box.height > 1 and count(box) == 1 for box in boxes):
        return [(box.start, box.end) for box in boxes]
    is_headed = not is_heading(marks[0]) and all(mark.number and is_heading(lines[mark.number - 1]) for mark in marks)
    starts = [mark.number - is_headed for mark in marks]
    return list(pairwise([*starts, next(box.end for box in marks[-1].box.outwards() if count(box) > 1)]))


def _widest(box: Box, count: Callable[[Box], int]) -> Box:
    while box.parent and count(box.parent) == 1:
        box = box.parent
    return box


def _anchor(head: Line, start: int, end: int) -> str:
    elements = [box.element for box in head.box.outwards() if start <= box.start and box.end <= end]
    elements += [head.box.element.select_one("[id], a[name]")] if elements and head.box.element is not None else []
    return next(filter(None, (each.attr("id") or each.attr("name") for each in elements if each is not None)), "")
