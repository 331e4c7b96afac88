"""Telling a file by its first bytes, since names and types lie."""

import re
from enum import Enum, auto

HEAD_BYTES = 1024  # as far into a file as PDF viewers look for its header


class Container(Enum):
    PDF = auto()
    RTF = auto()
    COMPOUND = auto()  # DOC, WPS, XLS, ET and PPT; also a locked DOCX or XLSX
    ZIP = auto()  # also DOCX, XLSX, PPTX, OFD and OpenDocument
    RAR = auto()
    SEVEN_ZIP = auto()
    PICTURE = auto()


PICTURES = {  # by their usual extensions
    "png": rb"\x89PNG\r\n",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "bmp": rb"BM.{4}\0{4}",
    "tif": rb"II\*\0|MM\0\*",
    "webp": rb"RIFF.{4}WEBP",
}
_SIGNATURES = {
    Container.RTF: re.compile(rb"(?:\xef\xbb\xbf|\s)*\{\\rtf"),
    Container.COMPOUND: re.compile(rb"(?:\xef\xbb\xbf|\s)*\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
    Container.ZIP: re.compile(rb"(?:\xef\xbb\xbf|\s)*PK\x03\x04"),
    Container.RAR: re.compile(rb"(?:\xef\xbb\xbf|\s)*Rar!\x1a\x07"),
    Container.SEVEN_ZIP: re.compile(rb"(?:\xef\xbb\xbf|\s)*7z\xbc\xaf\x27\x1c"),
    Container.PICTURE: re.compile(b"|".join(PICTURES.values()), re.DOTALL),
    # Last, since an archive may hold a PDF uncompressed.
    # Download scripts print blank lines or a warning first. A page that quotes the header has no object after it.
    Container.PDF: re.compile(rb"(?:\xef\xbb\xbf|\s)*%PDF-|.*?%PDF-\d\.\d\s+(?:%[^\r\n]*\s+)*\d+ \d+ obj", re.DOTALL),
}


def container_of(head: bytes) -> Container | None:
    """What a body is packed as, if it is a file of a known sort. It needs no more than the first HEAD_BYTES."""
    return next((kind for kind, signature in _SIGNATURES.items() if signature.match(head, 0, HEAD_BYTES)), None)


def without_preamble(body: bytes) -> bytes:
    """A file without the blank lines that a download script printed before it."""
    return body.removeprefix(b"\xef\xbb\xbf").lstrip() if container_of(body) else body
