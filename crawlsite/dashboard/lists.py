"""Long lists, a page at a time or as a spreadsheet."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from frontier.spreadsheets import csv_lines


def paginate(request: HttpRequest, rows: Any, *, count: int | None = None, size: int = 50) -> Page[Any]:
    """The part of `rows` that `?page=` asks for. Give `count` where a counter knows it: counting reads every row."""
    paginator = Paginator(rows, size)
    if count is not None:
        paginator.count = count
    return paginator.get_page(request.GET.get("page"))


def csv_response(filename: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return StreamingHttpResponse(
        csv_lines(header, rows), content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition}
    )
