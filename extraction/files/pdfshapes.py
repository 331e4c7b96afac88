"""What a PDF's page draws besides text: its straight lines, and its pictures."""

from collections.abc import Iterable, Iterator
from ctypes import c_float, c_int
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import PdfMatrix, raw

from extraction.files.borders import THICKEST, Bounds, Point, straight_parts
from extraction.files.paged import OUTLINED, STAMP

MOST_SEGMENTS = 5000  # of a page's larger paths; more is a map or a chart, and slow to follow
DEEPEST_FORM = 15
_UNMOVED = PdfMatrix()

Handle = Any  # one of PDFium's own; its Python classes are slow to make


class Drawn(NamedTuple):
    handle: Handle
    kind: int
    outer: PdfMatrix  # of the forms that it lies in


def drawn_objects(page: pypdfium2.PdfPage) -> list[Drawn]:
    """Its paths and pictures. They last while the page is open."""
    handles = (raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page.raw)))
    return list(_within(handles, _UNMOVED, 0))


def line_bounds(objects: list[Drawn]) -> Iterator[Bounds]:
    """A line is a thin shape, or a side of one that is stroked. Some bounds may be those of other shapes."""
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    segments = 0
    for path, kind, outer in objects:
        if kind != raw.FPDF_PAGEOBJ_PATH:
            continue
        raw.FPDFPageObj_GetBounds(path, left, bottom, right, top)
        bounds = left.value, bottom.value, right.value, top.value
        if outer is not _UNMOVED:
            bounds = outer.on_rect(*bounds)
        if min(bounds[2] - bounds[0], bounds[3] - bounds[1]) <= THICKEST:
            yield bounds
        elif (segments := segments + raw.FPDFPath_CountSegments(path)) <= MOST_SEGMENTS:
            yield from _parts(path, outer)


def pictured(page: pypdfium2.PdfPage, objects: list[Drawn]) -> float:
    """The share of the page that pictures cover. Letters that were turned into outlines are a picture too."""
    covered, shapes = 0.0, 0
    for handle, kind, outer in objects:
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            a, b, c, d, _, _ = _matrix(handle).multiply(outer).get()
            covered += abs(a * d - b * c)
        else:
            shapes += raw.FPDFPath_CountSegments(handle) > 12
    return float(max(covered / (page.get_width() * page.get_height() or 1), OUTLINED * (shapes > STAMP)))


def _within(handles: Iterable[Handle], outer: PdfMatrix, depth: int) -> Iterator[Drawn]:
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        if kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
            yield Drawn(handle, kind, outer)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < DEEPEST_FORM:
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(raw.FPDFFormObj_CountObjects(handle))]
            yield from _within(inner, _matrix(handle).multiply(outer), depth + 1)


def _parts(path: Handle, outer: PdfMatrix) -> Iterator[Bounds]:
    """One path may draw a whole table."""
    fill, stroked, x, y = c_int(), c_int(), c_float(), c_float()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    matrix = _matrix(path).multiply(outer)
    shapes: list[list[Point]] = []
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not shapes or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            shapes.append([])
        shapes[-1].append(matrix.on_point(x.value, y.value))
    return straight_parts(shapes, bool(stroked.value))


def _matrix(drawn: Handle) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(drawn, matrix)
    return PdfMatrix.from_raw(matrix)
