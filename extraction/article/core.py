"""A page's core: the box with the most running text near its headline."""

from collections import defaultdict
from operator import not_

from extraction.article.furniture import SURE_TEXT
from extraction.article.layout import Box, Layout, Line, totals
from extraction.article.purposes import COMMENTS, FOREIGN, FURNITURE

FRAGMENT_WEIGHT, TABLE_WEIGHT = 0.1, 0.5  # of lines that are no sentences, against those that are
LINES_TO_HALVE = 150  # text counts half once this many lines stand between it and the headline
DOUBT = 0.2  # the weight of text that seems to be furniture, for names can mislead
LEAST_DOUBTED = 400  # bytes, so that a footer's two sentences are not taken for the text of an empty page
LEAST_POST, LEAST_THREAD = 15, 200  # bytes; a page with next to no post over a thread is its comments

# Their text counts for the box around them.
_INNER = frozenset({"p", "li", "ul", "ol", "dl", "dd", "dt", "blockquote", "pre", "tr", "table"})


def find_core(layout: Layout, headline: Line | None, suspects: list[Box]) -> Box | None:
    """Plain text is believed first, then text in `suspects` or above the headline, and comments last."""
    doubted = layout.covered(suspects)
    top, holders = headline.number if headline else -1, _holders(layout, doubted)
    foreign = layout.covered([box for box in suspects if box.purpose is FOREIGN])
    comments = layout.covered([box for box in suspects if box.purpose is COMMENTS])
    plain: dict[Box, float] = defaultdict(float)
    doubtful: dict[Box, float] = defaultdict(float)
    thread: dict[Box, float] = defaultdict(float)
    for line in layout.lines:
        number = line.number
        if number == top or foreign[number] or not (weight := line.prose or _weight(line)):
            continue
        if number > top >= 0:
            weight /= 1 + (number - top) / LINES_TO_HALVE
        scores = thread if comments[number] else doubtful if doubted[number] or number < top else plain
        scores[holders[line.box]] += weight
    if max(plain.values(), default=0) < SURE_TEXT:
        for box, score in doubtful.items():
            if score > LEAST_DOUBTED:
                plain[box] += DOUBT * (score - LEAST_DOUBTED)
    if max(plain.values(), default=0) < LEAST_POST:
        plain.update((box, score) for box, score in thread.items() if score > LEAST_THREAD)
    return max(plain, key=plain.__getitem__, default=None)


def _weight(line: Line) -> float:
    """Of a line that is no running text."""
    if line.is_link:
        return FRAGMENT_WEIGHT * line.size if line.is_attachment else 0
    return (line.size - line.linked) * (TABLE_WEIGHT if line.cells else FRAGMENT_WEIGHT)


def _holders(layout: Layout, doubted: list[bool]) -> dict[Box, Box]:
    """For each box, the one that its text counts for. Some sites wrap each paragraph with its own buttons."""
    plain = totals(map(not_, doubted))
    holders: dict[Box, Box] = {}
    for box in layout.boxes:
        is_inner = box.end - box.start == 1 or box.tag in _INNER or plain(box) == 1
        if is_inner and box.parent and (not box.purpose or box.purpose < FURNITURE):
            holders[box] = holders[box.parent]
        else:
            holders[box] = box
    return holders
