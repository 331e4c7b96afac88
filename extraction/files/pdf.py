"""PDF, through PDFium."""

import math
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import c_double, c_ulong
from dataclasses import replace
from functools import cache, partial

import pypdfium2
from PIL.Image import Image
from pypdfium2 import raw

from extraction.files import limits, reasons
from extraction.files.archives import Entry
from extraction.files.borders import Borders, Bounds
from extraction.files.filetext import FileText
from extraction.files.paged import DRAWN_SIDE, LONGEST_FURNITURE, Sheet, content_of, distinct_text
from extraction.files.paragraphs import runs_of
from extraction.files.pdfshapes import drawn_objects, line_bounds, pictured
from extraction.files.runs import TextRun
from extraction.files.scans import Scans
from extraction.reasons import RefusedError

TAIL = 4096  # bytes within which a whole file has its end mark
# PDFium writes \x02 for a hyphen that ends a line, and no line break after it.
_WORD = re.compile(r"[^\s\x02]+\x02?")
_HYPHENATED = re.compile(r"(?<=[a-z])\x02\s(?=[a-z])")


def read_pdf(body: bytes, scans: Scans) -> FileText:
    try:
        document = pypdfium2.PdfDocument(body)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise RefusedError(reasons.LOCKED() if is_locked else reasons.BROKEN()) from error
    with document:
        sheets = (_sheet(document, number) for number in range(len(document)))
        content = content_of(sheets, len(document), _title(document), scans)
    text = re.sub("\x02 ?", "-", _HYPHENATED.sub("", content.text))
    is_cut = b"%%EOF" not in body.rstrip(b"\0")[-TAIL:] and not body.rstrip().endswith(b">")  # a script's own HTML
    return replace(content, text=text, fault=reasons.PARTLY_BROKEN() if is_cut else content.fault)


def embedded_files(body: bytes) -> list[Entry]:
    """Those of the document as a whole, and those that are pinned to a page."""
    document = pypdfium2.PdfDocument(body)
    files = [document.get_attachment(number) for number in range(document.count_attachments())]
    pinned = _pinned_files(document) if b"/EmbeddedFile" in body or b"/FileAttachment" in body else ()
    found = {entry.name: entry for entry in (*pinned, *map(_entry, files))}
    return [entry for name, entry in found.items() if not name.endswith(".joboptions")]  # Distiller's own settings


def _pinned_files(document: pypdfium2.PdfDocument) -> Iterator[Entry]:
    for number in range(min(len(document), limits.MOST_PAGES)):
        with suppress(pypdfium2.PdfiumError), closing(document[number]) as page:
            for place in range(raw.FPDFPage_GetAnnotCount(page.raw)):
                annotation = raw.FPDFPage_GetAnnot(page.raw, place)
                if file := raw.FPDFAnnot_GetFileAttachment(annotation):
                    yield _entry(pypdfium2.PdfAttachment(file, document))
                raw.FPDFPage_CloseAnnot(annotation)


def _entry(file: pypdfium2.PdfAttachment) -> Entry:
    size = c_ulong()
    raw.FPDFAttachment_GetFile(file.raw, None, 0, size)
    return Entry(file.get_name(), size.value, lambda: bytes(file.get_data()))


def _title(document: pypdfium2.PdfDocument) -> str:
    try:
        return str(document.get_metadata_value("Title"))
    except UnicodeDecodeError:
        return ""


def _sheet(document: pypdfium2.PdfDocument, number: int) -> Sheet:
    draw = partial(_drawn, document, number)
    try:
        with closing(document[number]) as page:
            objects = drawn_objects(page)
            runs = runs_of(list(_words(page.get_textpage(), list(line_bounds(objects)))))
            return Sheet(runs, pictured(page, objects) if len(distinct_text(runs)) < LONGEST_FURNITURE else 0, draw)
    except pypdfium2.PdfiumError:
        return Sheet([], 1, draw)  # it will count among the pages that could not be read


def _drawn(document: pypdfium2.PdfDocument, number: int, with_text: bool) -> Image:
    """A watermark across a scan's lines would be read into them."""
    with closing(document[number]) as page:
        for text in () if with_text else page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            raw.FPDFTextObj_SetTextRenderMode(text.raw, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        width, height = page.get_size()
        scale = min(DRAWN_SIDE / min(width, height), math.sqrt(limits.MOST_PIXELS / width / height))
        picture: Image = page.render(scale=scale).to_pil().convert("RGB")
        return picture


def _words(page: pypdfium2.PdfTextPage, lines: list[Bounds]) -> Iterator[TextRun]:
    """Measured along the line of writing, so that a table that is turned on its side keeps its rows."""
    codes = (raw.FPDFText_GetUnicode(page.raw, index) for index in range(page.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()
    borders = cache(partial(_borders, lines))

    def measured(first: int, last: int) -> TextRun:
        raw.FPDFText_GetMatrix(page.raw, first, matrix)
        raw.FPDFText_GetCharOrigin(page.raw, first, x, y)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        left, bottom, right, top = page.get_charbox(last, loose=True)
        start = x.value * cos + y.value * sin
        end = max(left * cos, right * cos) + max(bottom * sin, top * sin)
        size = abs(raw.FPDFText_GetFontSize(page.raw, first)) * math.hypot(matrix.c, matrix.d)
        baseline = x.value * sin - y.value * cos
        is_square = abs(cos * sin) < 0.01  # a watermark slants
        box = borders(round(cos), round(sin)).cell((start + end) / 2, baseline - size / 3) if is_square else None
        return TextRun(text[first : last + 1], start, end, baseline, size or 1, box)

    for word in _WORD.finditer(text):
        run = measured(word.start(), word.end() - 1)
        # PDFium may put nothing between two very short lines, such as a narrow cell's.
        if run.box and len(run.text) > 1 and run.right - run.left < len(run.text) * run.size / 3:
            letters = [measured(index, index) for index in range(*word.span())]
            if abs(letters[-1].baseline - run.baseline) > run.size:
                yield from letters
                continue
        yield run


def _borders(lines: list[Bounds], cos: int, sin: int) -> Borders:
    """Measured as the words are that are written in this direction."""

    def turned(left: float, bottom: float, right: float, top: float) -> Bounds:
        start, end = sorted((left * cos + bottom * sin, right * cos + top * sin))
        upper, lower = sorted((left * sin - bottom * cos, right * sin - top * cos))
        return start, upper, end, lower

    return Borders(turned(*line) for line in lines)
