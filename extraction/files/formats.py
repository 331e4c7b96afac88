"""Which format a file is in, by its bytes."""

import io
import re
from enum import StrEnum

import olefile

from extraction.files import reasons
from extraction.files.archives import open_zip
from extraction.files.containers import PICTURES, Container, container_of
from extraction.reasons import RefusedError

MARKUP_HEAD = 4096  # bytes in which a text format has named itself


class FileFormat(StrEnum):
    """WPS Office's own .wps, .et and .dps are DOC, XLS and PPT inside."""

    PDF = "pdf"
    DOC = "doc"
    DOCX = "docx"
    XLS = "xls"
    XLSX = "xlsx"
    PPT = "ppt"
    PPTX = "pptx"
    OFD = "ofd"
    ODT = "odt"
    ODS = "ods"
    ODP = "odp"
    ZIP = "zip"
    RAR = "rar"
    SEVEN_ZIP = "7z"
    PNG = "png"
    JPEG = "jpg"
    GIF = "gif"
    BMP = "bmp"
    TIFF = "tif"
    WEBP = "webp"
    SVG = "svg"
    TEXT = "txt"
    # What programs write and call .doc or .xls.
    RTF = "rtf"
    OFFICE_XML = "xml"
    MHTML = "mht"
    HTML = "html"


OFFICE = (FileFormat.DOC, FileFormat.DOCX, FileFormat.XLS, FileFormat.XLSX, FileFormat.PPT, FileFormat.PPTX)
RAR_AND_7Z = (FileFormat.RAR, FileFormat.SEVEN_ZIP)
OPENDOCUMENT = {FileFormat.ODT: b"text", FileFormat.ODS: b"spreadsheet", FileFormat.ODP: b"presentation"}
_STREAMS = {
    "WordDocument": FileFormat.DOC,
    "Workbook": FileFormat.XLS,
    "Book": FileFormat.XLS,
    "PowerPoint Document": FileFormat.PPT,
}
_PARTS = {
    "word/document": FileFormat.DOCX,
    "xl/workbook.xml": FileFormat.XLSX,
    "ppt/presentation.xml": FileFormat.PPTX,
    "ofd.xml": FileFormat.OFD,
}
_MARKUP = {
    FileFormat.MHTML: re.compile(rb"\A(?=\s*[\w-]+:).*^content-type:\s*multipart/related", re.I | re.M | re.S),
    FileFormat.OFFICE_XML: re.compile(rb"<(?:\w+:)?(?:wordDocument\s+xmlns|Workbook\s+xmlns)|<pkg:package\s"),
    FileFormat.SVG: re.compile(rb"\A[^<]*(?:<[?!][^<]*)*<svg[\s>]"),
    FileFormat.HTML: re.compile(rb"<(?:!doctype html|html|head|meta|body|table|div|p)[\s>]", re.IGNORECASE),
}


def format_of(body: bytes, name: str = "") -> FileFormat:
    """Raises RefusedError if it is none of ours, or is locked, or is past a limit. Only plain text needs its `name`."""
    match container_of(body):
        case Container.PDF:
            found: FileFormat | None = FileFormat.PDF
        case Container.RTF:
            found = FileFormat.RTF
        case Container.COMPOUND:
            found = _by_streams(body)
        case Container.ZIP:
            found = _by_parts(body)
        case Container.RAR:
            found = FileFormat.RAR
        case Container.SEVEN_ZIP:
            found = FileFormat.SEVEN_ZIP
        case Container.PICTURE:
            found = next(FileFormat(each) for each, mark in PICTURES.items() if re.match(mark, body, re.DOTALL))
        case None if name.lower().endswith((".txt", ".csv", ".md")):
            found = FileFormat.TEXT
        case None:
            head = body[:MARKUP_HEAD].replace(b"\0", b"")  # UTF-16, too
            found = next((each for each, mark in _MARKUP.items() if mark.search(head)), None)
    if found is None:
        raise RefusedError(reasons.UNKNOWN_FORMAT())
    return found


def _by_streams(body: bytes) -> FileFormat | None:
    with olefile.OleFileIO(io.BytesIO(body)) as compound:
        if compound.exists("EncryptedPackage"):
            raise RefusedError(reasons.LOCKED())
        found = next((each for name, each in _STREAMS.items() if compound.exists(name)), None)
        if found is None and compound.parsing_issues:
            raise RefusedError(reasons.BROKEN())
    return found


def _by_parts(body: bytes) -> FileFormat:
    with open_zip(body) as archive:
        parts = archive.infolist()
        media_type = archive.open("mimetype").read(100) if "mimetype" in archive.namelist() else b""
    names = [part.filename.replace("\\", "/").lstrip("/").lower() for part in parts]
    found = next((each for start, each in _PARTS.items() if any(name.startswith(start) for name in names)), None)
    found = found or next((each for each, word in OPENDOCUMENT.items() if b"opendocument." + word in media_type), None)
    # An OFD lists its encrypted parts in this one; bit 0 is ZIP's own mark of a password.
    if found and ("encryptions.xml" in names or any(part.flag_bits & 1 for part in parts)):
        raise RefusedError(reasons.LOCKED())
    return found or FileFormat.ZIP
