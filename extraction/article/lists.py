"""Every row of a page's lists. The long headlines are plain to see, and the rest are told by their neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import islice

from extraction import pagers
from extraction.article.days import (
    date_in_pieces,
    day_without_year,
    find_date,
    has_year,
    stamped_date,
    without_dates,
    without_outer_date,
    written_dates,
)
from extraction.article.layout import Anchor, Box, Layout, Line, size_of
from extraction.article.phrases import LONGEST_DATELINE, is_byline, is_byline_or_date
from extraction.article.pictures import is_picture
from extraction.article.regions import Regions
from extraction.article.rows import (
    MOST_LINES,
    SHORTEST_ROW_HEADLINE,
    Listed,
    find_listed,
    is_heading,
    is_no_headline,
    leads_away,
    leads_to_page,
    listed_of,
    without_column_names,
)
from extraction.article.statements import NEAREST_BOXES
from extraction.article.values import RawRow
from extraction.plaintext import one_line

LONGEST_SUMMARY = 500  # characters

_ITEMS = frozenset({"li", "tr", "article"})
_DIGITS = re.compile(r"\d+")


def find_lists(regions: Regions, url: str) -> list[Listed]:
    """The entries that lead to other pages, in the page's order."""
    layout, listed, comments = regions.layout, regions.survey.listed, regions.comments
    if _is_column_of_opinions(regions):
        comments = [False] * len(comments)
        listed = find_listed(layout, regions.headline, comments)
    found = {each.line: each.anchor for each in listed}
    linked = [line for line in layout.linked_lines if not comments[line.number]]
    more = dict(_short_headlines(linked, found, url))
    more |= _unlinked_headlines(regions, {anchor.raw for anchor in (found | more).values()})
    if more:
        found |= more
        listed = listed_of({line: found[line] for line in layout.lines if line in found}, layout, regions.headline)
    listed = without_column_names(listed)
    return [each for each in listed if each.anchor.raw != "/" and leads_away(each.anchor.raw, url)]


def have_same_lists(one: Regions, other: Regions) -> bool:
    """Whether two maps of a page agree in all that its lists and their rows are read from."""
    if (one.survey, one.headline, one.comments) != (other.survey, other.headline, other.comments):
        return False
    return _is_column_of_opinions(one) == _is_column_of_opinions(other)


def rows_of(listed: list[Listed], regions: Regions) -> tuple[RawRow, ...]:
    """One for each address. One that is also in a sidebar has its place in the page's own list."""
    rows: dict[str, RawRow] = {}
    for each in listed:
        for row in _rows_in(each, regions.layout, aside=regions.beside[each.line.number]):
            if (first := rows.get(row.raw)) is None:
                rows[row.raw] = row
                continue
            first, other = (row, rows.pop(row.raw)) if first.aside and not row.aside else (first, row)
            published, summary = first.published or other.published, first.summary or other.summary
            rows[row.raw] = replace(first, published=published, summary=summary)
    return tuple(rows.values())


def _is_column_of_opinions(regions: Regions) -> bool:
    """It has comments, and no text to comment on."""
    lines, furniture = regions.layout.lines, regions.furniture
    return any(regions.comments) and not any(line.prose and not furniture[line.number] for line in lines)


def _unlinked_headlines(regions: Regions, known: set[str]) -> dict[Line, Anchor]:
    """Of cards and table rows in which only a picture or "Read more" is a link. Several must be built alike."""
    layout = regions.layout
    mute = [each for line in layout.lines for each in line.anchors if not each.text or is_no_headline(each.text)]
    if len(mute := [each for each in mute if each.raw not in known and leads_to_page(each.raw)]) < 2:
        return {}
    cards: dict[object, Box] = {box.element: box for box in layout.boxes if box.height <= MOST_LINES}
    series: dict[object, dict[Line, Anchor]] = defaultdict(dict)
    for anchor in mute:
        for box in filter(None, map(cards.get, islice(anchor.element.ancestors, NEAREST_BOXES))):
            line = next(filter(_could_head, layout.within(box)), None)
            if line and (line.cells or not line.linked) and not regions.comments[line.number]:
                words = max(line.cells, key=size_of) if line.cells else line.text
                series[box.tag, box.name.partition(" ")[0], line.box.tag].setdefault(line, replace(anchor, text=words))
                break
    alike = (each for each in series.values() if len({anchor.raw for anchor in each.values()}) > 1)
    return {line: anchor for each in alike for line, anchor in each.items() if not is_picture(anchor.raw)}


def _could_head(line: Line) -> bool:
    is_set_apart = is_heading(line) or bool(line.cells) or not (line.prose or is_byline_or_date(line))
    return is_set_apart and line.size >= SHORTEST_ROW_HEADLINE and not is_no_headline(line.text)


def _short_headlines(linked: list[Line], found: dict[Line, Anchor], url: str) -> Iterator[tuple[Line, Anchor]]:
    """Those that stand among long ones and are built like them, or are dated, or are all a folder's numbered files."""
    lists: dict[object, list[Line]] = defaultdict(list)
    for line in linked:
        lists[_list_of(line)].append(line)
        if line not in found and line.is_link and len(line.anchors) > 1 and (inline := _inline_headline(line)):
            yield line, inline
    for lines in lists.values():
        long = [found[line] for line in lines if line in found]
        if len(long) == len(lines):
            continue
        shapes = set(map(_shape, long))
        short = {line: anchor for line in lines if line not in found and (anchor := _short_headline(line, shapes))}
        if not short:
            continue
        dated = {line: anchor for line, anchor in short.items() if _is_dated(line, anchor)}
        if len(short) > 1 and (dated or all(_is_numbered_file(anchor.raw, url) for anchor in short.values())):
            numbered = Counter(map(_shape, {anchor.raw: anchor for anchor in (dated or short).values()}.values()))
            shapes.update(shape for shape, count in numbered.items() if count > 1)
        is_among_long = 2 * len(long) >= len(lines)
        for line, anchor in short.items():
            is_item = line in dated and line.box.tag in ("li", "tr", "dt", "dd") and len(line.anchors) == 1
            if is_among_long or is_item or (shapes and _shape(anchor) in shapes):
                yield line, anchor


def _list_of(line: Line) -> object:
    """The same for lines that have the same place in the items of one list."""
    box = item = line.box
    if box.height > 1 and box.tag not in _ITEMS:  # its rows are parted by <br>
        return box
    while item.tag not in _ITEMS and item.parent and item.height <= MOST_LINES:
        item = item.parent
    if item.tag in _ITEMS and item.height <= MOST_LINES:
        holder = item.parent if item.tag != "tr" else None  # each row may have a table of its own
        return holder, box.tag, box is item or box.name, line.number - item.start
    return item, box.tag, box.name.partition(" ")[0], box.parent and box.parent.tag


def _short_headline(line: Line, shapes: set[str]) -> Anchor | None:
    """Beside its column's link, it is the one with the neighbours' kind of address. A sentence must begin with it."""
    anchor, is_sentence = line.anchors[0], line.prose and not line.cells
    if is_sentence and not has_year(line.text):
        return None
    if len(line.anchors) > 1:
        anchor = max(line.anchors, key=lambda each: (bool(shapes) and _shape(each) in shapes, len(each.text)))
    if is_sentence:
        before = line.text.partition(anchor.text or " ")[0]
        if not _is_long(anchor) or not find_date(before) or any(map(str.isalpha, without_dates(before).strip("日 "))):
            return None
    is_named = anchor.text and not (pagers.label_of(anchor.text) or is_no_headline(anchor.text))
    return anchor if is_named and leads_to_page(anchor.raw) else None


def _inline_headline(line: Line) -> Anchor | None:
    """The first of several that share a line, where a style sheet sets them apart."""
    first = next((each for each in line.anchors if _is_long(each)), None)
    return first if first and any(_is_another(each, first) for each in line.anchors) else None


def _is_numbered_file(raw: str, url: str) -> bool:
    """In the folder whose index is at `url`, and not itself the index of a column."""
    folder, name = "/" + url.split("/", 3)[-1], raw.rpartition("/")[2]
    is_inside = folder.endswith("/") and folder != "/" and (folder in raw or raw.removeprefix("./") == name)
    return is_inside and bool(_DIGITS.search(name)) and not name.startswith(("index", "list", "?"))


def _is_dated(line: Line, anchor: Anchor) -> bool:
    """A byline, too, has a link beside a date."""
    if line.text == anchor.text:
        return False
    beside = line.text.replace(anchor.text, " ", 1)
    return bool(find_date(beside) or day_without_year(beside)) and not is_byline(line)


def _rows_in(listed: Listed, layout: Layout, *, aside: bool) -> Iterator[RawRow]:
    line, first = listed.line, listed.anchor
    if len(line.anchors) < 2 or not any(_is_another(each, first) for each in line.anchors):
        words, lines = without_outer_date(first.text), listed.lines(layout)[:MOST_LINES]
        published = _date_in(lines, words, first.raw)
        yield RawRow(first.raw, _full_headline(words, first), published, _summary(lines, line, first), aside)
        return
    anchors, end = [each for each in line.anchors if each is first or _is_another(each, first)], 0
    for anchor, following in zip(anchors, [*anchors[1:], None], strict=True):
        end = line.text.find(anchor.text, end) + len(anchor.text)
        beside = line.text[end : end + LONGEST_DATELINE].partition(following.text if following else "\n")[0]
        published = find_date(beside) or day_without_year(beside, anchor.raw)
        yield RawRow(anchor.raw, _full_headline(without_outer_date(anchor.text), anchor), published, "", aside)


def _is_long(anchor: Anchor) -> bool:
    return (
        size_of(anchor.text) >= SHORTEST_ROW_HEADLINE and leads_to_page(anchor.raw) and not is_no_headline(anchor.text)
    )


def _is_another(anchor: Anchor, first: Anchor) -> bool:
    return anchor.raw != first.raw and _is_long(first) and bool(anchor.text) and _shape(anchor) == _shape(first)


def _shape(anchor: Anchor) -> str:
    return _without_figures(anchor.raw)


@lru_cache(maxsize=4096)  # a link is compared with each of its neighbours, and a site's pages repeat their links
def _without_figures(raw: str) -> str:
    return _DIGITS.sub("0", raw)


def _full_headline(words: str, anchor: Anchor) -> str:
    """Lists cut long headlines short, and give the whole one as the link's title."""
    title = one_line(anchor.element.attr("title") or "")
    return title if title.startswith(words.rstrip(".… ")) else words


def _date_in(lines: list[Line], headline: str, raw: str) -> date | None:
    """Not one in the headline or in the summary."""
    if not (lines := [line for line in lines if line.text != headline or line.spans]):
        return None
    texts = [line.text.replace(headline, " ", 1) for line in lines]
    for line, beside in zip(lines, texts, strict=True):
        is_short = len(beside) <= LONGEST_DATELINE and not beside.endswith(("。", "…", "..."))
        if found := find_date(beside if is_short else line.text.partition(headline)[0] * (headline in line.text)):
            return found
        for span in line.spans:
            if found := stamped_date(span.stamp):
                return found
    texts += [cell for line in lines for cell in line.cells]
    if not (texts := list(filter(_DIGITS.search, texts))):
        return None
    figures = " ".join([text for text in texts if not any(map(str.isalpha, text)) and not written_dates(text)])
    return date_in_pieces(_DIGITS.findall(figures)) or next(
        filter(None, (day_without_year(text, raw) for text in texts)), None
    )


def _summary(lines: list[Line], headline: Line, link: Anchor) -> str:
    told = [line for line in lines if line is not headline and (line.prose or line.size > LONGEST_DATELINE)]
    return " ".join([_without_more(line, link) for line in told if not is_byline_or_date(line)])[:LONGEST_SUMMARY]


def _without_more(line: Line, link: Anchor) -> str:
    """A summary often ends in a second link to its article: "Read more"."""
    last = line.anchors[-1] if line.anchors else None
    if last and last.raw == link.raw and is_no_headline(last.text):
        return line.text.removesuffix(last.text).rstrip()
    return line.text
