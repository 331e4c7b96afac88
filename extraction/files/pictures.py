"""Pictures: files of their own, or pasted into a document."""

import io
import warnings
from collections.abc import Iterable
from functools import partial

from PIL import Image, ImageOps, UnidentifiedImageError

from extraction.files import limits, reasons
from extraction.files.filetext import FileText
from extraction.files.paragraphs import text_of
from extraction.files.runs import TextRun
from extraction.files.scans import Scans
from extraction.reasons import RefusedError

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
LEAST_DRAWING = 20_000  # bytes of a pasted drawing, such as an EMF, that may hold more than a formula


def read_picture(body: bytes, scans: Scans) -> FileText:
    return FileText(text_of(_pages(body, scans)))


def text_of_pasted(pictures: Iterable[bytes], scans: Scans) -> str:
    pages = []
    for body in dict.fromkeys(pictures):
        try:
            pages += _pages(body, scans)
        except RefusedError as error:
            if len(body) >= LEAST_DRAWING or error.reason != reasons.BAD_PICTURE():
                scans.refuse(error.reason)
    return text_of(pages)


def opened(body: bytes) -> Image.Image:
    """Only its header is read. Raises RefusedError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(body), formats=FORMATS)
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (UnidentifiedImageError, OSError) as error:
        raise RefusedError(reasons.BAD_PICTURE()) from error
    return _within_limit(picture)


def on_paper(picture: Image.Image) -> Image.Image:
    """As it is seen: upright, and white where it is transparent."""
    picture = ImageOps.exif_transpose(picture)
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    paper, ink = Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
    paper.paste(ink, mask=ink)
    return paper


def _pages(body: bytes, scans: Scans) -> list[list[TextRun]]:
    """A TIFF may have many. The frames of another format are an animation."""
    picture = opened(body)
    if picture.width < limits.LEAST_WIDTH or picture.height < limits.LEAST_HEIGHT:
        scans.icons += 1
        return []
    count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    return [scans.text(partial(_frame, picture, number)) or [] for number in range(count)]


def _frame(picture: Image.Image, number: int) -> Image.Image:
    picture.seek(number)
    return on_paper(_within_limit(picture))  # each page of a TIFF has its own size


def _within_limit(picture: Image.Image) -> Image.Image:
    if picture.width * picture.height > limits.MOST_PIXELS:
        raise _too_large()
    return picture


def _too_large() -> RefusedError:
    return RefusedError(reasons.TOO_MANY_PIXELS(millions=limits.MOST_PIXELS // 10**6))
