"""Where the straight lines of a PDF's page are drawn."""

from collections.abc import Iterator
from ctypes import c_float, c_int
from typing import Any

import pypdfium2
from pypdfium2 import PdfMatrix, raw

from extraction.files.borders import THICKEST, Bounds, Point, straight_parts

MOST_SEGMENTS = 5000  # of a page's larger paths; more is a map or a chart, and slow to follow
DEEPEST_FORM = 4

Handle = Any  # one of PDFium's own; its Python classes cost ten times as much to make


def line_bounds(page: pypdfium2.PdfPage) -> Iterator[Bounds]:
    """A line is a thin shape, or a side of one that is stroked. Some bounds may be those of other shapes."""
    objects = [raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page.raw))]
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    segments = 0
    for path, outer in _paths(objects, PdfMatrix(), 0):
        raw.FPDFPageObj_GetBounds(path, left, bottom, right, top)
        bounds = outer.on_rect(left.value, bottom.value, right.value, top.value)
        if min(bounds[2] - bounds[0], bounds[3] - bounds[1]) <= THICKEST:
            yield bounds
        elif (segments := segments + raw.FPDFPath_CountSegments(path)) <= MOST_SEGMENTS:
            yield from _parts(path, outer)


def _paths(objects: list[Handle], outer: PdfMatrix, depth: int) -> Iterator[tuple[Handle, PdfMatrix]]:
    for drawn in objects:
        kind = raw.FPDFPageObj_GetType(drawn)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            yield drawn, outer
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < DEEPEST_FORM:
            inner = [raw.FPDFFormObj_GetObject(drawn, index) for index in range(raw.FPDFFormObj_CountObjects(drawn))]
            yield from _paths(inner, _matrix(drawn).multiply(outer), depth + 1)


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
