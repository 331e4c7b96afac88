"""Paragraphs and table rows, from words that know only where they are drawn: those of a PDF or an OFD.

Words are taken in the order in which they are drawn, which is the order in which they were written. A table's cells are
told by its borders where it has them, and otherwise by the gaps between words: see `strips`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import inf

from extraction.files.borders import Box
from extraction.files.filetext import is_unspaced, joint
from extraction.files.runs import CELL_GAP, SAME_LINE, TextRun, is_next_cell
from extraction.files.strips import cell_starts

# Distances, in font sizes.
LATIN_SPACE = 0.15
CHINESE_SPACE = 0.4  # less is justification, or the air that Word puts round digits
NEXT_LINE = 2.8  # official documents are spaced wide
RAGGED_CHINESE, RAGGED_LATIN = 2.1, 7.0  # how far short of the margin a wrapped line may end
INDENT = 6.0  # the deepest, hanging ones included
COLUMN = 12.0  # narrower lines that stand alone are a list of names, not a paragraph
TALLEST_CELL = 25.0  # a box that is taller, and as wide as a column, is a framed column of running text
ROOM_IN_CELL = 1.8  # a cell's padding on both sides, and less than a digit more

MOST_COLUMNS = 50  # more is a drawing's labels, and slow to line up
HEADING_SIZE = 1.15  # times the size of the body text
_DASH = r"[-—–－―·\s]*"
_PAGE_NUMBER = re.compile(
    rf"{_DASH}(?:第|page)?\s*\d{{1,4}}\s*页?(?:\s*(?:/|of|[,，/]?\s*共)\s*\d+\s*页?)?{_DASH}", re.I
)
_NUMERAL = "[一二三四五六七八九十百零〇0-9]+"
_ITEM = re.compile(rf"第{_NUMERAL}[编章节条]\s|[(（]{_NUMERAL}[)）]|{_NUMERAL}(?:、|[.．](?!\d))|[•●■◆\uf000-\uf0ff]")
_LABEL = re.compile(rf"(?:{_ITEM.pattern}|第{_NUMERAL}[编章节条]|[A-Za-z][.)]|\((?:[a-z]|[ivx]+)\))")
_FIGURE = re.compile(r"[A-Z\d,.%/-]*\d[A-Z\d,.%/-]*")  # an amount, a date or a code
_MID_SENTENCE = tuple("第一二三四五六七八九十、，")
_ENDS = tuple("。！？：；")


@dataclass(slots=True)
class Cell:
    """A table's cell, or a whole paragraph."""

    pieces: list[str]
    left: float
    right: float
    box: Box | None


def runs_of(words: Sequence[TextRun], looseness: float = 0) -> list[TextRun]:
    """A page's words, put together into lines and the lines of cells. See `cell_starts` for `looseness`."""
    runs: list[TextRun] = []
    starts = cell_starts(words, looseness)
    for place, word in enumerate(words):
        if runs and place not in starts and _is_next_to(last := runs[-1], word):
            chinese = is_unspaced(last.text[-1]) or is_unspaced(word.text[0])
            is_apart = word.left - last.right > (CHINESE_SPACE if chinese else LATIN_SPACE) * word.size
            spaced = is_apart or (looseness > 0 and not chinese)  # a scan's boxes hold whole words, and may overlap
            if len(word.text) > len(last.text):
                last.baseline, last.size = word.baseline, word.size
            last.text += " " * spaced + word.text
            last.right = word.right
        else:
            runs.append(word)
    for run in runs:
        run.text = _closed_up(run.text)
    return _with_labels(runs)


def by_place(pieces: Iterable[TextRun], looseness: float = 0) -> list[TextRun]:
    """The lines of pieces whose order says nothing: from the top down, and from left to right."""
    rows: list[list[TextRun]] = []
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if rows and piece.baseline - rows[-1][0].baseline < SAME_LINE * piece.size:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return runs_of([piece for row in rows for piece in sorted(row, key=lambda piece: piece.left)], looseness)


def text_of(pages: Sequence[list[TextRun]]) -> str:
    sizes: Counter[float] = Counter()
    for page in pages:
        for run in page:
            sizes[round(run.size, 1)] += len(run.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    rows: list[list[Cell]] = []
    last, margin = None, 0.0
    for page, cells in map(_by_cells, _without_furniture(pages)):
        for place, run in enumerate(page):
            in_row = last is not None and len(rows[-1]) > 1
            if last is None:
                between = "\n"
            elif place and last.box in cells and run.box in cells and last.box and run.box:
                between = _between_cells(last.box, run.box) if last.box != run.box else _within_cell(last, run, run.box)
            elif place and is_next_cell(last, run):
                between = "\t"
            elif last.box != run.box and (last.box in cells or run.box in cells):
                between = "\n"
            elif place and 0 < run.baseline - last.baseline < NEXT_LINE * max(last.size, run.size):
                in_cell = in_row or _is_first_cell(page, place)
                edge = rows[-1][-2].right if in_row else -inf
                wraps = _wraps(last, run, edge, margin, in_cell, is_heading=last.size > HEADING_SIZE * body_size)
                between = joint(last.text, run.text) if wraps else "\n"
            else:  # a new page or column, or a wide gap
                may_run_on = not place or run.baseline < last.baseline or _is_wide_spaced(last, run)
                runs_on = may_run_on and not in_row and _runs_on(last, run, margin)
                between = joint(last.text, run.text) if runs_on else "\n"
            if between == "\n":
                rows.append([])
            if between in ("\n", "\t"):
                rows[-1].append(Cell([run.text], run.left, run.right, run.box if run.box in cells else None))
            else:
                cell = rows[-1][-1]
                cell.pieces += between, run.text
                cell.left, cell.right = min(cell.left, run.left), max(cell.right, run.right)
            last, margin = run, _margin(page, place)
    tables = (list(table) for _, table in groupby(rows, lambda row: len(row) > 1 or bool(row[0].box)))
    return "\n".join(line for table in tables for line in _in_columns(table))


def _by_cells(page: list[TextRun]) -> tuple[list[TextRun], set[Box]]:
    """The page with its tables in the order of their rows, which Excel does not keep, and the boxes that are cells.

    A box that the writing comes back to is none, but a column with no lines between its rows.
    """
    visits = Counter(box for box, _ in groupby(run.box for run in page if run.box))
    unruled = {box.table for box, times in visits.items() if times > 1}
    firsts: dict[int, int] = {}
    order: list[tuple[int, float, float]] = []
    cells = set()
    for place, run in enumerate(page):
        box = run.box
        is_ruled = box and box.table not in unruled
        order.append((firsts.setdefault(box.table, place), box.top, box.left) if box and is_ruled else (place, 0, 0))
        if box and visits[box] == 1 and not _is_text_column(box, run.size):
            cells.add(box)
    return [page[place] for place in sorted(range(len(page)), key=order.__getitem__)], cells


def _is_text_column(box: Box, size: float) -> bool:
    return box.bottom - box.top > TALLEST_CELL * size and box.right - box.left > COLUMN * size


def _between_cells(last: Box, box: Box) -> str:
    is_beside = box.left >= last.right and box.top < last.bottom and last.top < box.bottom
    return "\t" if is_beside and box.table == last.table else "\n"


def _within_cell(last: TextRun, run: TextRun, box: Box) -> str:
    """A figure that is too long for its cell is broken at any digit."""
    if abs(run.baseline - last.baseline) < SAME_LINE * run.size:
        return joint(last.text, run.text) if len(run.text) == 1 else " "
    is_full = (box.right - box.left) - (last.right - last.left) < ROOM_IN_CELL * last.size
    is_broken = is_full and len(run.text) < len(last.text) and _FIGURE.fullmatch(last.text + run.text)
    return "" if is_broken else joint(last.text, run.text)


def _in_columns(table: list[list[Cell]]) -> Iterator[str]:
    """An empty cell draws nothing, so without borders a short row's cells go under those that they overlap."""
    width = max(map(len, table))
    columns = zip(*(row for row in table if len(row) == width), strict=True)
    spans = [(min(cell.left for cell in column), max(cell.right for cell in column)) for column in columns]
    for row in table:
        texts = ["".join(cell.pieces) for cell in row]
        ruled = [cell.box.column for cell in row if cell.box]
        under = [[at] for at in ruled] if len(ruled) == len(row) else []
        if not under and len(row) < width <= MOST_COLUMNS:
            under = [[at for at, (left, right) in enumerate(spans) if c.left < right and left < c.right] for c in row]
        if under and all(len(each) == 1 for each in under) and all(one < other for one, other in pairwise(under)):
            placed = {at: text for [at], text in zip(under, texts, strict=True)}
            texts = [placed.get(at, "") for at in range(max(placed) + 1)]
        yield "\t".join(texts)


def _with_labels(runs: list[TextRun]) -> list[TextRun]:
    """A number that is set apart from its item, as 第一条 often is, makes no table."""
    joined = runs[:1]
    for run in runs[1:]:
        label = joined[-1]
        widest = INDENT if label.text[0] == "第" else INDENT / 2
        is_beside = abs(run.baseline - label.baseline) < SAME_LINE * run.size and run.box == label.box
        if is_beside and 0 < run.left - label.right < widest * run.size and _LABEL.fullmatch(label.text):
            joined[-1] = replace(run, text=f"{label.text} {run.text}", left=label.left)  # a bullet has its own size
        else:
            joined.append(run)
    return joined


def _closed_up(text: str) -> str:
    """Without the gaps between Chinese characters that are set apart one by one, as on a grid or in 通 知."""
    words = text.split(" ")
    pieces = words[:1]
    for pair in pairwise(words):
        lengths = {len(word) for word in pair if is_unspaced(word[0]) or is_unspaced(word[-1])}
        pieces += "" if lengths == {1} else " ", pair[1]
    return "".join(pieces)


def _is_next_to(last: TextRun, word: TextRun) -> bool:
    size = max(last.size, word.size)
    is_level = abs(word.baseline - last.baseline) < SAME_LINE * size
    return is_level and last.box == word.box and -size < word.left - last.right < CELL_GAP * size


def _is_wide_spaced(last: TextRun, run: TextRun) -> bool:
    """A gap that would end an English paragraph is no reason to leave a Chinese word in two."""
    is_open = is_unspaced(last.text[-1]) and not last.text.endswith(_ENDS)
    return is_open and run.baseline - last.baseline < 2 * NEXT_LINE * run.size


def _margin(page: list[TextRun], place: int) -> float:
    """How far right the lines round this one reach, in its own column."""
    run = page[place]
    near = page[max(place - 3, 0) : place + 4]
    return max((other.right for other in near if abs(other.left - run.left) < 4 * run.size), default=run.right)


def _is_first_cell(page: list[TextRun], place: int) -> bool:
    """Whether a row goes on to the right of this run, and higher up: then the run is not its cell's first line."""
    run, following = page[place], page[place + 1 : place + 2]
    return any(is_next_cell(run, cell) and cell.baseline < run.baseline - run.size / 4 for cell in following)


def _wraps(last: TextRun, run: TextRun, edge: float, margin: float, in_cell: bool, is_heading: bool) -> bool:
    """Whether `run`, on the next line, goes on where `last` had no more room. The cell before ends at `edge`."""
    if run.right <= last.left or last.right <= run.left or not _is_alike(last, run):
        return not in_cell and run.left < last.left and _runs_on(last, run, margin)
    if _starts_item(last, run):
        return False
    if in_cell:
        is_paragraph = abs(run.right - last.right) < run.size and run.right - run.left > COLUMN * run.size
        is_under = run.left > last.left - INDENT * run.size and (run.left > edge or run.text[0].islower())
        return is_under or (is_paragraph and not last.text.endswith(_ENDS))
    if is_heading and (run.right < last.right or abs(run.left + run.right - last.left - last.right) < 2 * run.size):
        return not last.text.endswith(_ENDS)
    return len(last.text) == len(run.text) == 1 or _runs_on(last, run, max(margin, run.right))  # written downwards


def raggedness(last: TextRun, run: TextRun) -> float:
    return RAGGED_CHINESE if is_unspaced(last.text[-1]) and is_unspaced(run.text[0]) else RAGGED_LATIN


def _runs_on(last: TextRun, run: TextRun, margin: float) -> bool:
    ragged = raggedness(last, run)
    is_full = last.right > margin - ragged * last.size and last.right - last.left > COLUMN * last.size
    if not is_full or not _is_alike(last, run) or _starts_item(last, run) or last.text.endswith("."):
        return False
    if last.text.endswith(_ENDS):  # a new paragraph would be indented
        return run.left < last.left + run.size / 2 and run.right > margin - ragged * run.size
    return not INDENT * run.size < run.left - last.left < last.right - last.left


def _starts_item(last: TextRun, run: TextRun) -> bool:
    return _ITEM.match(run.text) is not None and not last.text.endswith(_MID_SENTENCE)


def _is_alike(last: TextRun, run: TextRun) -> bool:
    return max(last.size, run.size) < HEADING_SIZE * min(last.size, run.size)


def _without_furniture(pages: Sequence[list[TextRun]]) -> Iterator[list[TextRun]]:
    """Page numbers, and the repeats of a running head, would stand inside a word that is wrapped to the next page."""
    edges = [_edges(page) for page in pages]
    counts = Counter(text for edge in edges for text in {run.text for run in edge})
    seen: set[str] = set()
    for page, edge in zip(pages, edges, strict=True):
        repeats = {text for text in seen if counts[text] > max(2, len(pages) / 3)}
        dropped = [id(run) for run in edge if run.text in repeats or _is_page_number(run)]
        seen = repeats | {run.text for run in edge}
        yield [run for run in page if id(run) not in dropped]


def _is_page_number(run: TextRun) -> bool:
    return not run.box and _PAGE_NUMBER.fullmatch(run.text) is not None


def _edges(page: list[TextRun]) -> list[TextRun]:
    """The top and the bottom line of a page, unless they are rows of a table."""
    heights = [run.baseline for run in page]
    ends = (min(heights), max(heights)) if len(page) > 1 else ()
    lines = ([run for run in page if abs(run.baseline - end) < SAME_LINE * run.size] for end in ends)
    return [line[0] for line in lines if len(line) == 1]
