"""Which cell of a table a word lies in, by the lines that are drawn round it. Heights grow down the page."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

THICKEST = 3.0  # points, of a line; lines or ends that are nearer than this are one
MOST_LINES = 500  # on a page; more is a plan or a map, and slow to link up
_AT = attrgetter("at")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    table: int = 0  # the same for the cells of one table on a page
    column: int = 0


Point = tuple[float, float]
Bounds = tuple[float, float, float, float]  # the least x and y, and the greatest


def straight_parts(shapes: Iterable[list[Point]], is_stroked: bool) -> Iterator[Bounds]:
    """Each side of a stroked shape may be a line. A filled one may be a line as a whole."""
    for shape in shapes:
        for points in pairwise(shape) if is_stroked else [shape]:
            xs, ys = zip(*points, strict=True)
            yield min(xs), min(ys), max(xs), max(ys)


class _Line(NamedTuple):
    at: float
    start: float
    end: float
    is_upright: bool

    def reaches(self, place: float, slack: float = 0) -> bool:
        return self.start - slack <= place <= self.end + slack


class Borders:
    """`shapes` are the bounds of what is drawn."""

    def __init__(self, shapes: Iterable[Bounds]) -> None:
        across, down = [], []
        for left, top, right, bottom in shapes:
            if bottom - top <= THICKEST < right - left:
                across.append(_Line((top + bottom) / 2, left, right, False))
            elif right - left <= THICKEST < bottom - top:
                down.append(_Line((left + right) / 2, top, bottom, True))
        across, down = _joined(across), _joined(down)
        if len(across) + len(down) > MOST_LINES:
            across = down = []
        self._across = [line for line in across if _divides(line, down)]
        self._grids = grids = _grids(self._across, down)
        self._edges = cache(lambda table: _edges([line for line in grids if grids[line] == table]))
        self._beside = cache(lambda y: [line for line in down if line in grids and line.reaches(y)])

    def cell(self, x: float, y: float) -> Box | None:
        """None outside a table, and in a frame that has no cell beside it. A table's outer sides may be open."""
        if not (beside := self._beside(round(y))):
            return None
        place = bisect_left(self._across, y, key=_AT)
        top = next((line for line in reversed(self._across[:place]) if line.reaches(x)), None)
        bottom = next((line for line in self._across[place:] if line.reaches(x)), None)
        if top is None or bottom is None:
            return None
        table = self._grids[top]
        if not (sides := [line.at for line in beside if self._grids[line] == table]):
            return None
        sides = [top.start] * (top.start < sides[0] - THICKEST) + sides + [top.end] * (top.end > sides[-1] + THICKEST)
        place = bisect_left(sides, x)
        if len(sides) < 3 or not 0 < place < len(sides):
            return None
        left, right = sides[place - 1 : place + 1]
        return Box(left, top.at, right, bottom.at, table, bisect_right(self._edges(table), left + THICKEST) - 1)


def _edges(table: list[_Line]) -> list[float]:
    """Where its columns begin."""
    edges = sorted({line.at for line in table if line.is_upright})
    start = min(line.start for line in table if not line.is_upright)
    return [start] * (start < edges[0] - THICKEST) + edges


def _joined(pieces: list[_Line]) -> list[_Line]:
    """Programs draw each cell's sides apart. The lines come in the order of `at`."""
    level: list[list[_Line]] = []
    for piece in sorted(pieces):
        if level and piece.at - level[-1][0].at <= THICKEST:
            level[-1].append(piece)
        else:
            level.append([piece])
    lines: list[_Line] = []
    for group in level:
        at = group[0].at
        for piece in sorted(group, key=lambda piece: piece.start):
            if lines and lines[-1].at == at and piece.start <= lines[-1].end + THICKEST:
                lines[-1] = lines[-1]._replace(end=max(piece.end, lines[-1].end))
            else:
                lines.append(piece._replace(at=at))
    return lines


def _grids(across: list[_Line], down: list[_Line]) -> dict[_Line, int]:
    """A number for each line that meets another, which it shares with all that are linked to it."""
    grids: dict[_Line, int] = {}
    for number, first in enumerate(across):
        waiting = [] if first in grids else [first]
        while waiting:
            line = waiting.pop()
            for other in _met(line, across if line.is_upright else down):
                if other not in grids:
                    grids[other] = number
                    waiting.append(other)
    return grids


def _met(line: _Line, others: list[_Line]) -> list[_Line]:
    start, end = bisect_left(others, line.start - THICKEST, key=_AT), bisect_right(others, line.end + THICKEST, key=_AT)
    return [other for other in others[start:end] if other.reaches(line.at, THICKEST)]


def _divides(line: _Line, down: list[_Line]) -> bool:
    """An underline may touch the side of its cell, but it crosses none and joins no two."""
    met = _met(line, down)
    return len(met) > 1 or any(line.reaches(other.at, -THICKEST) for other in met)
