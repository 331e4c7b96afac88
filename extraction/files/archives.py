"""What holds for every archive, and the files that are packed in a ZIP or embedded in a document."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from extraction.files import limits, reasons
from extraction.reasons import RefusedError

LARGEST_FORMULA = 20_000  # bytes; a larger object may be a document that has formulas
_UTF8, _ENCRYPTED = 0x800, 0x1  # an entry's flags
_COMMON_HAN = re.compile(rb"(?:[\0-\x7f]|[\xb0-\xf7][\xa1-\xfe])*")  # those of GB 2312, among ASCII
_RARE_LETTER = re.compile("[\u0100-\u07ff]")  # of two bytes in UTF-8, and not Western European
_LEFT_BY_SYSTEMS = re.compile(r"(?:^|/)(?:__MACOSX/|(?:\.DS_Store|Thumbs\.db|desktop\.ini|~\$[^/]*)$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    size: int
    unpack: Callable[[], bytes]  # may raise RefusedError


def check_count(entries: int) -> None:
    if entries > limits.MOST_ENTRIES:
        raise RefusedError(reasons.TOO_MANY_ENTRIES(limit=limits.MOST_ENTRIES))


def check_size(unpacked: int) -> None:
    if unpacked > limits.MOST_UNPACKED:
        raise RefusedError(reasons.UNPACKS_TOO_LARGE(mebibytes=limits.MOST_UNPACKED // limits.MEBIBYTE))


def is_content(name: str) -> bool:
    return not name.endswith("/") and not _LEFT_BY_SYSTEMS.search(name)


def open_zip(body: bytes) -> zipfile.ZipFile:
    """Raises RefusedError if it is past a limit."""
    check_count(body.count(b"PK\x01\x02"))
    archive = zipfile.ZipFile(io.BytesIO(body))
    check_size(sum(entry.file_size for entry in archive.infolist()))
    return archive


def zipped_files(body: bytes) -> list[Entry]:
    archive = open_zip(body)
    entries = (Entry(_name(each), each.file_size, partial(_unpack, archive, each)) for each in archive.infolist())
    return [entry for entry in entries if is_content(entry.name)]


def embedded_objects(body: bytes) -> list[Entry]:
    """The files that were inserted into a DOCX, XLSX or PPTX. A formula is stored as one, but is none."""
    objects = (entry for entry in zipped_files(body) if "/embeddings/" in entry.name)
    return [replace(entry, name=entry.name.rpartition("/")[2]) for entry in objects if not _is_formula(entry)]


def _is_formula(entry: Entry) -> bool:
    with suppress(RefusedError, zipfile.BadZipFile, zlib.error):  # it will be listed with that fault
        return entry.size <= LARGEST_FORMULA and "Equation Native".encode("utf-16-le") in entry.unpack()
    return False


def _name(entry: zipfile.ZipInfo) -> str:
    """Without the flag it is in its maker's encoding: UTF-8 on a Mac, GBK on Chinese Windows."""
    if not entry.flag_bits & _UTF8:
        with suppress(UnicodeError):
            written = entry.filename.encode("cp437")
            return written.decode(encoding_of(written)).replace("\\", "/")
    return entry.filename.replace("\\", "/")


def encoding_of(name: bytes) -> str:
    """Some short names are valid as both: 通知 in GBK is a Latin accent and a Hebrew one in UTF-8."""
    try:
        as_utf8 = name.decode()
    except UnicodeError:
        return "gb18030"
    return "gb18030" if _COMMON_HAN.fullmatch(name) and _RARE_LETTER.search(as_utf8) else "utf-8"


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise RefusedError(reasons.LOCKED())
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile cannot cap the others' output
        raise RefusedError(reasons.UNKNOWN_FORMAT())
    with archive.open(entry) as packed:
        return packed.read(entry.file_size)  # no more, whatever the stream holds
