"""RAR and 7z archives, through 7-Zip's own library. Nothing is written to disk."""

import locale
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial

import pybit7z
from pybit7z import BitArchiveItemInfo, BitArchiveReader, BitException, BitProperty, BitPropVariant

from extraction.files import limits, reasons
from extraction.files.archives import Entry, check_count, check_size, encoding_of, is_content
from extraction.files.filetext import FileText
from extraction.reasons import Reason, RefusedError

_RAR4, _RAR5 = b"Rar!\x1a\x07\0", b"Rar!\x1a\x07\1"
_RAW_BYTES = {0xEF00 + byte: 0xDC00 + byte for byte in range(0x80, 0x100)}  # 7-Zip's escapes, to Python's
_END_BLOCK = re.compile(rb"\x7b..[\x07-\x14]\0", re.DOTALL)  # its type, flags and length
_LONGEST_END = 20  # bytes
_GBK_PAIR = re.compile(rb"[\x81-\xfe].", re.DOTALL)


def read_archive(body: bytes) -> FileText:
    """It has no text of its own, but may lack files that no entry tells of."""
    archive = _open(body)
    if _is_set(archive.archive_property(BitProperty.IsVolume)):
        return FileText(fault=reasons.ONE_VOLUME())
    errors = archive.archive_property(BitProperty.ErrorFlags)
    is_damaged = (errors.is_uint32() and errors.get_uint64()) or _stops_early(archive, body)
    return FileText(fault=reasons.PARTLY_BROKEN() if is_damaged else None)


def packed_files(body: bytes) -> list[Entry]:
    archive = _open(body)
    check_count(archive.items_count())
    items = [item for item in archive.items() if not item.is_dir()]
    if not all(item.item_property(BitProperty.Size).is_uint64() for item in items):  # nothing would cap its output
        raise RefusedError(reasons.UNKNOWN_FORMAT())
    check_size(sum(item.size() for item in items))
    unpack = _Unpacker(archive, items).unpack
    name = _old_name if body.startswith(_RAR4) else str
    entries = (Entry(name(item.path()), item.size(), partial(unpack, item)) for item in items)
    return [entry for entry in entries if is_content(entry.name)]


@cache
def _library() -> pybit7z.Bit7zLibrary:
    with suppress(locale.Error):  # it decodes old names by the locale; this process reads one file and ends
        locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    return pybit7z.Bit7zLibrary(pybit7z.default_lib7zip())


def _open(body: bytes) -> BitArchiveReader:
    kind = {_RAR4: pybit7z.FormatRar, _RAR5: pybit7z.FormatRar5}.get(body[: len(_RAR4)], pybit7z.FormatSevenZip)
    try:
        return BitArchiveReader(_library(), body, kind)
    except BitException as error:
        raise RefusedError(_why(error)) from error


def _stops_early(archive: BitArchiveReader, body: bytes) -> bool:
    """7-Zip takes a damaged header of RAR 4 for the archive's end, and reports nothing."""
    end = archive.archive_property(BitProperty.PhySize).get_uint64()
    return body.startswith(_RAR4) and end < len(body) and not _END_BLOCK.search(body[:end][-_LONGEST_END:])


def _old_name(name: str) -> str:
    """Before RAR 5 it may be in its maker's encoding. 7-Zip takes the last byte of 誠 in GBK for a folder's mark."""
    written = name.translate(_RAW_BYTES).encode(errors="surrogateescape")
    if encoding_of(written) == "utf-8":
        return name
    return _GBK_PAIR.sub(lambda pair: pair[0].replace(b"/", b"\\"), written).decode("gb18030", "replace")


@dataclass
class _Unpacker:
    """A solid archive is one stream, which each file that is unpacked alone reads again from its start."""

    archive: BitArchiveReader
    items: list[BitArchiveItemInfo]
    read_again: int = 0  # bytes

    @cached_property
    def _together(self) -> dict[str, bytes]:
        if self.archive.is_solid() and len({item.path() for item in self.items}) == len(self.items):
            with suppress(BitException):  # one by one, each says its own fault
                return self.archive.extract_to()
        return {}

    def unpack(self, item: BitArchiveItemInfo) -> bytes:
        if item.is_encrypted():
            raise RefusedError(reasons.LOCKED())
        if any(_is_set(item.item_property(side)) for side in (BitProperty.SplitBefore, BitProperty.SplitAfter)):
            raise RefusedError(reasons.ONE_VOLUME())
        if item.path() in self._together:
            return self._together.pop(item.path())
        if self.archive.is_solid():
            self.read_again += sum(each.size() for each in self.items if each.index() < item.index())
            if self.read_again > limits.MOST_UNPACKED:
                raise RefusedError(reasons.TOO_FAR_IN())
        try:
            return self.archive.extract_to(item.index())
        except BitException as error:
            raise RefusedError(_why(error)) from error


def _is_set(flag: BitPropVariant) -> bool:
    return flag.is_bool() and flag.get_bool()


def _why(error: BitException) -> Reason:
    """The library tells its errors apart only in words."""
    said = str(error).lower()
    if "memory" in said:
        raise MemoryError from error
    if "password" in said:
        return reasons.LOCKED()
    return reasons.UNKNOWN_FORMAT() if "unsupported" in said else reasons.BROKEN()
