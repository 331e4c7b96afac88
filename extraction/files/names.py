"""What an address, a link's text or a header says that a file is. Only its bytes can tell for sure."""

import re
from urllib.parse import unquote

from extraction.plaintext import one_line

LONGEST_NAME = 200
KINDS = {
    "pdf": "PDF",
    **dict.fromkeys(("doc", "docx", "docm", "rtf"), "Word"),
    **dict.fromkeys(("wps", "wpt", "et", "ett", "dps"), "WPS"),
    **dict.fromkeys(("xls", "xlsx", "xlsm", "xlsb"), "Excel"),
    **dict.fromkeys(("ppt", "pptx", "pps", "ppsx"), "PowerPoint"),
    **dict.fromkeys(("odt", "ods", "odp"), "OpenDocument"),
    "ofd": "OFD",
    "zip": "ZIP",
    "rar": "RAR",
    "7z": "7z",
    "caj": "CAJ",  # it cannot be read, but is kept, with that reason
}
PICTURE = "Picture"  # the kind of one that is part of an article; no other is downloaded
_TYPES = {"pdf": "PDF", "msword": "Word", "wordprocessing": "Word", "rtf": "Word", "wps": "WPS", "ms-works": "WPS"}
_TYPES |= {"excel": "Excel", "spreadsheetml": "Excel", "ofd": "OFD", "powerpoint": "PowerPoint"}
_TYPES |= {"presentationml": "PowerPoint", "opendocument": "OpenDocument", "/zip": "ZIP", "x-zip": "ZIP", "-rar": "RAR"}
_TYPES |= {"x-7z": "7z", **{f"image/{each}": PICTURE for each in ("png", "jpeg", "gif", "bmp", "tiff", "webp", "svg")}}
PICTURE_NAME = re.compile(r"\.(?:png|jpe?g|gif|bmp|tiff?|webp|svg)$", re.IGNORECASE)

_EXTENSION = "|".join(KINDS)
_DOTTED = re.compile(rf"\.(?i:{_EXTENSION})")  # rules out most addresses at a tenth of the cost
_IN_ADDRESS = re.compile(rf"(?<![^/=?])([^/=?]*)\.({_EXTENSION})(?=$|[?&;#])", re.IGNORECASE)
_SIZE = r"[\d.,]+\s*[kmg]i?b?"
# "申报表.docx", "申报表.docx（23 KB）" and "Annual report [PDF, 2 MB]", but not "How to merge a PDF".
_IN_TEXT = re.compile(
    rf"(?:\S\.|[(\[（【](?=\w+(?:[\s,，|-]+{_SIZE})?\s*[)\]）】]))({_EXTENSION})(?![a-z])"
    rf"(?:{_SIZE}|下载|[\W_])*$",
    re.IGNORECASE,
)
_FILLER = re.compile(
    rf"{_SIZE}|附件|附表|点击|点此|此处|这里|下载|查看|预览|打开|在线|全文|原文|文件|文档|版本?|格式|请|[一二三四五六七八九十]"
    rf"|\b(?:{_EXTENSION}|word|excel|download|attachment|click|here|view|open|read|file|full|text|the|as|version)\b"
    rf"|(?<![a-z])(?:{_EXTENSION}|word|excel)(?![a-z])|[\W\d_]",
    re.IGNORECASE,
)


def kind_in_address(url: str) -> str:
    """One of KINDS' values, or "". A download script's query counts too."""
    found = _DOTTED.search(url) and _IN_ADDRESS.search(url.split("/", 3)[-1])
    return KINDS[found[2].lower()] if found else ""


def kind_in_text(text: str) -> str:
    """Of a link's text, or a file's name."""
    found = _IN_TEXT.search(text[-LONGEST_NAME:])
    return KINDS[found[1].lower()] if found else ""


def kind_in_type(content_type: str) -> str:
    media_type = content_type.lower().partition(";")[0]
    return next((kind for word, kind in _TYPES.items() if word in media_type), "")


def is_picture_name(name: str) -> bool:
    """Of a file's name, or an address."""
    return PICTURE_NAME.search(name.partition("?")[0] if "://" in name else name) is not None


def name_in_address(url: str) -> str:
    found = _IN_ADDRESS.search(url.split("/", 3)[-1])
    return one_line(unquote(found[0] if found else url.partition("?")[0].rstrip("/").rpartition("/")[2]))


def names_something(text: str) -> bool:
    """Whether a link's text says more than "附件1" or "Download PDF"."""
    return bool(_FILLER.sub("", text[:LONGEST_NAME]))
