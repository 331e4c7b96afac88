"""Words that know only where they are drawn. Distances are in font sizes."""

from dataclasses import dataclass

from extraction.files.borders import Box

SAME_LINE = 0.5  # a superscript is raised by less
CELL_GAP = 1.3  # parts two cells by itself, being more than the one wide space after 第一条
ROW_HEIGHT = 8.0  # how far above the end of a cell its neighbour may start


@dataclass(slots=True)
class TextRun:
    """Text on one baseline. Heights grow down the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    box: Box | None = None  # the borders of its cell


def is_next_cell(last: TextRun, run: TextRun) -> bool:
    return run.left > last.right and -ROW_HEIGHT < (run.baseline - last.baseline) / run.size < SAME_LINE
