"""The order in which to read the lines of a scan: down each column of running text, and across anything else."""

import re
from collections.abc import Iterator
from itertools import compress, pairwise
from math import inf
from statistics import median

from extraction.files.paragraphs import INDENT, NEXT_LINE, by_place, raggedness
from extraction.files.runs import SAME_LINE, TextRun

LEAST_LINES = 3  # of a column
NARROWEST = 9  # font sizes; a newspaper's column has about 12
LEAST_WRAPPED = 0.5  # of a column's text is in lines that wrap; the rest is headings and the ends of paragraphs
LOOSE = 0.4  # font sizes by which the lines of one column may start apart
BLANK_IN_BOX = 0.3  # font sizes, at either end of a line that was found in a picture
WIDE_GAP = 1.2  # times the usual distance between lines
LEVEL_SHARE = 0.75  # of the paragraphs in a table's cells begin level with their neighbours; in columns, few do

_CLAUSE_END = re.compile("[，。、；]")

Lines = list[TextRun]


def in_reading_order(lines: Lines) -> Lines:
    lines = sorted(lines, key=lambda line: line.baseline)
    for start, end in sorted(set(_beside_gutters(lines)), key=lambda span: (span[0] - span[1], span)):
        columns = _side_by_side(lines[start:end])
        if len(columns) > 1 and all(map(_is_running_text, columns)):
            down = [run for cell in _cells(columns) for run in by_place(cell)]
            return in_reading_order(lines[:start]) + down + in_reading_order(lines[end:])
    return by_place(lines, BLANK_IN_BOX)


def _beside_gutters(lines: Lines) -> Iterator[tuple[int, int]]:
    """The stretches in which no line crosses some line's left edge, less a running head or foot that stands apart."""
    for edge in {line.left - LOOSE * line.size for line in lines if _is_wide(line)}:
        crossing = [place for place, line in enumerate(lines) if line.left < edge < line.right]
        for above, below in pairwise([-1, *crossing, len(lines)]):
            start, end = above + 1, below
            gaps = [place for place in range(start + 1, end) if not _is_close(lines[place - 1], lines[place])]
            start = max([start, *(place for place in gaps if _is_level(lines[start], lines[place - 1]))])
            end = min([end, *(place for place in gaps if _is_level(lines[place], lines[end - 1]))])
            if end - start >= 2 * LEAST_LINES:
                yield start, end


def _side_by_side(lines: Lines) -> list[Lines]:
    columns: list[Lines] = []
    reached = -inf
    for line in sorted(lines, key=lambda line: line.left):
        if line.left >= reached:
            columns.append([])
        columns[-1].append(line)
        reached = max(reached, line.right)
    return [sorted(column, key=lambda line: line.baseline) for column in columns]


def _is_running_text(column: Lines) -> bool:
    lengths = [len(line.text) for line in column]
    return len(column) >= LEAST_LINES and sum(compress(lengths, _wrapped(column))) >= LEAST_WRAPPED * sum(lengths)


def _wrapped(column: Lines) -> list[bool]:
    """For each line but the last, whether it fills the column and its sentence goes on in the next."""
    left, right = min(line.left for line in column), max(line.right for line in column)
    return [
        _is_wide(line)
        and line.right > right - raggedness(line, below) * line.size
        and line.left < left + INDENT * line.size
        and _is_close(line, below)
        and not _is_level(line, below)
        and (below.text[:1].islower() or bool(_CLAUSE_END.search(line.text + below.text)))
        for line, below in pairwise(column)
    ]


def _cells(columns: list[Lines]) -> Iterator[Lines]:
    """The whole columns, or if they are a table's, its cells row by row."""
    for top, bottom in pairwise([-inf, *_row_tops(columns), inf]):
        yield from ([line for line in column if top <= line.baseline < bottom] for column in columns)


def _row_tops(columns: list[Lines]) -> list[float]:
    """A table's cells may hold running text too. But a row ends in a gap, after which all begin level again."""
    usual = median(below.baseline - line.baseline for column in columns for line, below in pairwise(column))
    pairs = (pair for column in columns for pair in pairwise(column))
    resumed = [below for line, below in pairs if below.baseline - line.baseline > WIDE_GAP * usual]
    openings = [
        [
            below
            for (line, below), wraps in zip(pairwise(column), _wrapped(column), strict=True)
            if not wraps or below.baseline - line.baseline > WIDE_GAP * usual
        ]
        for column in columns
    ]
    level = [line for line in resumed if all(any(_is_level(line, other) for other in each) for each in openings)]
    if len(level) < max(2, LEVEL_SHARE * len(resumed)):
        return []
    return sorted(line.baseline - SAME_LINE * line.size for line in level)


def _is_wide(line: TextRun) -> bool:
    return line.right - line.left > NARROWEST * line.size


def _is_close(line: TextRun, below: TextRun) -> bool:
    return below.baseline - line.baseline < NEXT_LINE * min(line.size, below.size)


def _is_level(one: TextRun, other: TextRun) -> bool:
    return abs(one.baseline - other.baseline) < SAME_LINE * one.size
