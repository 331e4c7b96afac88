"""Recognising a file a page at a time. What is known between two pages is kept as compressed JSON."""

import json
import zlib
from dataclasses import asdict, astuple, dataclass
from typing import Any

from extraction.article.inline import inline_address
from extraction.decoding import decode
from extraction.files import reasons
from extraction.files.filetext import FileText, Member
from extraction.files.runs import TextRun
from extraction.reasons import Reason


@dataclass(frozen=True, slots=True)
class Progress:
    pages: int
    done: int
    finished: bool
    pages_data: bytes  # the lines of each page that is done
    text_data: bytes  # the file's text so far; see `file_text`


def recognise_page(data: bytes, pages_data: bytes) -> Progress | None:
    """The next page of a compressed body, or None if the machine was too busy. For a process of its own."""
    from extraction.files.reader import read_next_scan  # its libraries are slow to load

    known = [
        Reason(**page) if isinstance(page, dict) else [TextRun(*run) for run in page]
        for page in (_unpacked(pages_data) if pages_data else ())
    ]
    text, known = read_next_scan(zlib.decompress(data), known)
    code = text.fault.code if text.fault else ""
    if code == reasons.TIMED_OUT.code:
        return None
    pages = [asdict(page) if isinstance(page, Reason) else [*map(astuple, page)] for page in known]
    done = min(len(known), text.scans)
    return Progress(text.scans, done, code != reasons.WAITING.code, _packed(pages), _packed(asdict(text)))


def inline_picture(data: bytes, key: str) -> bytes:
    """Out of a compressed page, and compressed in turn. For the same process."""
    from extraction.files.drawings import inline_bytes

    return zlib.compress(inline_bytes(inline_address(decode(zlib.decompress(data), "")[1], key)))


def file_text(text_data: bytes) -> FileText:
    fields = _unpacked(text_data)
    members = tuple(Member(**member | {"fault": _reason(member["fault"])}) for member in fields["members"])
    return FileText(**fields | {"fault": _reason(fields["fault"]), "members": members})


def _reason(fields: dict[str, Any] | None) -> Reason | None:
    return Reason(**fields) if fields else None


def _packed(value: object) -> bytes:
    return zlib.compress(json.dumps(value, ensure_ascii=False).encode())


def _unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))
