"""The lines of text in a picture, through RapidOCR, whose models come with its package."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import Any

import cv2
from PIL import Image
from rapidocr import RapidOCR

from extraction.files.columns import in_reading_order
from extraction.files.filetext import is_unspaced
from extraction.files.gutters import gutters
from extraction.files.paged import DRAWN_SIDE
from extraction.files.runs import TextRun

STRIP, OVERLAP = 1800, 160  # pixels; a poster is read in strips, which share more than a line's height
LEAST_SURE = 0.5  # of a line that is kept
UPRIGHT = 0.85  # how sure the lines are, on average, of a page that is the right way up; upside down it is about 0.65
SAME_SIZE = 1.3  # boxes are loose, so a line within this factor of the usual size has the usual size
MARGIN = 0.1  # of a line's height is left blank beside a part that is cut from it

SETTINGS = {
    "Global.use_cls": False,  # it turns upright lines over; whole pages are turned instead
    "Global.text_score": 0.0,
    "Global.max_side_len": 2400,
    "Global.log_level": "critical",
    "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    "EngineConfig.onnxruntime.inter_op_num_threads": 1,
}


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    sureness: float
    start: complex  # the middle of its left edge, as x + yj
    end: complex
    height: float

    @property
    def length(self) -> float:
        return abs(self.end - self.start)


def recognise(picture: Image.Image) -> list[TextRun]:
    """In the order of reading, and in units of the picture's width."""
    if (scale := DRAWN_SIDE / min(picture.size)) < 1:
        picture = picture.resize(
            (round(picture.width * scale), round(picture.height * scale)), Image.Resampling.LANCZOS
        )
    readings = [list(_lines(picture))]
    if _is_sideways(readings[0]):
        # RapidOCR turns a tall line to the left, so if it could read them, that is the way to turn the page.
        turn = 90 if _sureness(readings[0]) >= UPRIGHT else 270
        turned = list(_lines(picture.rotate(turn, expand=True)))
        if _sureness(turned) >= min(UPRIGHT, _sureness(readings[0])):  # or it is written downwards
            readings = [turned]
    elif _sureness(readings[0]) < UPRIGHT:
        readings.append(list(_lines(picture.rotate(180))))
    lines = [line for line in max(readings, key=_sureness) if line.sureness >= LEAST_SURE]
    return _runs(lines, picture.width) if lines else []


@cache
def _engine() -> RapidOCR:
    cv2.setNumThreads(0)
    return RapidOCR(params=SETTINGS)


def _lines(picture: Image.Image) -> Iterator[_Line]:
    tops = range(0, max(1, picture.height - OVERLAP), STRIP - OVERLAP)
    for top in tops:
        strip = picture.crop((0, top, picture.width, min(top + STRIP, picture.height)))
        found: Any = _engine()(strip, use_det=True)  # with no text, what it gives has no `txts`
        if not getattr(found, "txts", None):
            continue
        first, last = OVERLAP / 2 if top else 0, STRIP - OVERLAP / 2 if top != tops[-1] else STRIP
        for box, text, sureness in zip(found.boxes, found.txts, found.scores, strict=True):
            a, b, c, d = (complex(x, y + top) for x, y in box)  # clockwise, from the top left
            if first <= (a + c).imag / 2 - top < last:
                line = _Line(" ".join(text.split()), float(sureness), (a + d) / 2, (b + c) / 2, abs(d - a))
                yield from _parted(line, picture)


def _parted(line: _Line, picture: Image.Image) -> Iterator[_Line]:
    """RapidOCR takes the lines of two close columns for one. Then each part is read again."""
    if not (blanks := gutters(picture, line.start, line.end, line.height)):
        yield line
        return
    along = line.end - line.start
    down = along / line.length * 0.5j * line.height
    margin = MARGIN * line.height / line.length
    starts, ends = [0, *(end - margin for _, end in blanks)], [*(start + margin for start, _ in blanks), 1]
    for first, last in zip(starts, ends, strict=True):
        start, end = line.start + first * along, line.start + last * along
        corners = [xy for at in (start - down, start + down, end + down, end - down) for xy in (at.real, at.imag)]
        size = math.ceil(abs(end - start)), math.ceil(line.height)
        part = picture.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
        found: Any = _engine()(part, use_det=False)
        if text := " ".join("".join(getattr(found, "txts", None) or ()).split()):
            yield _Line(text, float(found.scores[0]), start, end, line.height)


def _sureness(lines: list[_Line]) -> float:
    characters = sum(len(line.text) for line in lines)
    return sum(len(line.text) * line.sureness for line in lines) / characters if characters else 1


def _is_sideways(lines: list[_Line]) -> bool:
    return sum(line.height for line in lines) > 2 * sum(line.length for line in lines)


def _runs(lines: list[_Line], width: int) -> list[TextRun]:
    """Straightened, since paper is seldom laid square."""
    slant = sum(line.end - line.start for line in lines)
    turn = abs(slant) / slant / width if slant else 1 / width
    usual = median(size for line in lines for size in [_size(line)] * len(line.text))
    runs = []
    for line in lines:
        start, end, size = line.start * turn, line.end * turn, _size(line)
        size = usual if len(line.text) < 8 or abs(math.log(size / usual)) < math.log(SAME_SIZE) else size
        runs.append(TextRun(line.text, start.real, end.real, (start + end).imag / 2, size / width))
    return in_reading_order(runs)


def _size(line: _Line) -> float:
    """By its length, which is measured far more exactly than its height."""
    return max(1, line.length / sum(1 if is_unspaced(character) else 0.45 for character in line.text))
