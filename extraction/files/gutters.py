"""Where a line that was found in a picture runs across the blank strip between two columns."""

import re

import numpy
from PIL import Image

DEPTH = 5  # in heights of the line: how far up or down a gutter goes on, which a space between words does not
LEAST_WIDTH = 0.4  # in the same heights
SPECKS = 0.01  # of a blank strip may be dirt
INK = 80  # shades of grey between it and the paper
WRITTEN = 0.4  # of the rows of pixels have ink, in a block of text and not over a heading


def gutters(picture: Image.Image, start: complex, end: complex, height: float) -> list[tuple[float, float]]:
    """Each from where to where, as shares of the line that runs from `start` to `end`."""
    middle = (start + end).imag / 2
    if end.real - start.real < DEPTH * height:
        return []
    span = DEPTH + 0.5
    for above in (0.5, DEPTH, span / 2):  # the line may be a block's first, its last, or amid a short table
        top, bottom = max(0, middle - above * height), min(picture.height, middle + (span - above) * height)
        shades = numpy.asarray(picture.crop((start.real, top, end.real, bottom)).convert("L"))
        ink = abs(shades - numpy.median(shades)) > INK
        inked = (ink.mean(axis=0) > SPECKS).tobytes()
        blanks = [
            (blank.start() / len(inked), blank.end() / len(inked))
            for blank in re.finditer(rb"(?<=\x01)\x00+(?=\x01)", inked)
            if len(blank[0]) >= LEAST_WIDTH * height
            and all(_is_written(side, height) for side in numpy.hsplit(ink, [blank.start()]))
        ]
        if blanks:
            return blanks
    return []


def _is_written(ink: numpy.ndarray, height: float) -> bool:
    return bool((ink.mean(axis=1) > SPECKS).sum() > WRITTEN * DEPTH * height)
