"""CSV that a spreadsheet opens with Chinese intact and no live formulas."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Number

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

BOM = "\ufeff"  # without it, Excel reads the file in the system's code page
FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")  # East Asian Excel takes the full-width signs too
LONGEST_CELL = 32_767  # Excel's limit; it spills a longer cell into the next row, where a formula could start


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """One string a row, to be written as UTF-8 with `newline=""`. Numbers stay numbers, and None is empty."""
    writer = csv.writer(_Echo())
    lines = (writer.writerow(map(_cell, row)) for row in itertools.chain([header], rows))
    yield BOM + next(lines)
    yield from lines


def csv_response(filename: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return StreamingHttpResponse(
        csv_lines(header, rows), content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def fitted(text: str) -> str:
    """All that a cell holds of it, and a word at the end if that is not all. Excel counts in UTF-16."""
    if 2 * len(text) <= LONGEST_CELL or len(units := text.encode("utf-16-le", "surrogatepass")) <= 2 * LONGEST_CELL:
        return text
    notice = "… " + _("[Cut here: a cell holds no more.]")
    return units[: 2 * (LONGEST_CELL - len(notice))].decode("utf-16-le", "ignore") + notice


def _cell(value: object) -> object:
    if value is None or (not isinstance(value, str) and isinstance(value, Number)):  # that last test is slow
        return value
    text = str(value).replace("\0", "")
    return fitted(f"'{text}" if FORMULA.match(text) else text)
