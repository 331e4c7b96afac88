"""The columns of a table without borders. A narrow gap parts two cells if it goes on through the rows around it."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from extraction.files.filetext import is_unspaced
from extraction.files.runs import CELL_GAP, ROW_HEIGHT, SAME_LINE, TextRun, is_next_cell

NARROWEST = 0.65  # font sizes; a typewriter's space has 0.6
ALIKE = 0.1  # font sizes by which the spaces of one line differ
LEAST_SUPPORT = 2  # two other rows with a narrow gap there, or one with a wide one


class _Gap(NamedTuple):
    left: float
    right: float
    support: int = 0


def cell_starts(words: Sequence[TextRun], looseness: float) -> set[int]:
    """The places of those that begin a cell close to the last. `looseness` is the blank within either end of a word."""
    if len(gaps := _gaps(words, looseness)) < 2:
        return set()
    downwards = sorted(enumerate(words), key=lambda each: each[1].baseline)
    baselines = [word.baseline for _place, word in downwards]

    def support(place: int) -> int:
        own = words[place]
        level = _level(baselines, own)
        ways = (range(level.start - 1, -1, -1), range(level.stop, len(words)))
        return sum(_support(own, gaps[place], map(downwards.__getitem__, way), gaps, looseness) for way in ways)

    close = (place for place in gaps if words[place].left - words[place - 1].right < CELL_GAP * words[place].size)
    return {place for place in close if support(place) >= LEAST_SUPPORT}


def _level(baselines: Sequence[float], word: TextRun) -> range:
    """Which of the sorted `baselines` are those of its line."""
    return range(*(bisect_left(baselines, word.baseline + side * SAME_LINE * word.size) for side in (-1, 1)))


def _gaps(words: Sequence[TextRun], looseness: float) -> dict[int, _Gap]:
    """Those that could part two cells, by the place of the word after each."""
    widths = {
        place: (word.left - last.right) / word.size
        for place, (last, word) in enumerate(pairwise(words), 1)
        if word.left - last.right >= (NARROWEST - 2 * looseness) * word.size and is_next_cell(last, word)
    }
    places = [place for place in widths if not _is_justified(words, widths, place)]
    baselines = sorted(words[place].baseline for place in places)
    gaps = {}
    for place in places:
        last, word = words[place - 1], words[place]
        # These line up without any table: the items of a list, and characters set apart one by one, as in 姓 名.
        is_item = widths[place] < CELL_GAP and len(_level(baselines, word)) == 1 and any(map(str.isalpha, word.text))
        is_spaced_out = is_unspaced(last.text[0]) and len(last.text) == len(word.text) == 1
        support = 0 if is_item or is_spaced_out else LEAST_SUPPORT if widths[place] >= CELL_GAP else 1
        gaps[place] = _Gap(last.right - looseness * word.size, word.left + looseness * word.size, support)
    return gaps


def _is_justified(words: Sequence[TextRun], widths: Mapping[int, float], place: int) -> bool:
    """The spaces of a sentence are all stretched alike."""
    alike = (first for first in (place - 1, place) if abs(widths.get(first, 0) - widths.get(first + 1, 0)) < ALIKE)
    return any(sum(word.text.islower() for word in words[first - 1 : first + 2]) > 1 for first in alike)


def _support(
    own: TextRun, strip: _Gap, beyond: Iterable[tuple[int, TextRun]], gaps: Mapping[int, _Gap], looseness: float
) -> int:
    """From the rows on one side, the nearest first, until a word crosses the strip."""
    left, right, support = strip.left, strip.right, 0
    least, blank = NARROWEST * own.size, looseness * own.size
    for place, word in takewhile(lambda each: abs(each[1].baseline - own.baseline) < ROW_HEIGHT * own.size, beyond):
        if word.left + word.right < left + right:
            left = max(left, word.right - blank)
        else:
            right = min(right, word.left + blank)
        if right - left < least or support >= LEAST_SUPPORT:
            break
        if (gap := gaps.get(place)) and min(right, gap.right) - max(left, gap.left) >= least:
            support += gap.support
    return support
