"""Which of a page's links lead to documents that a researcher would want."""

import re
from collections.abc import Iterable
from typing import TypedDict
from urllib.parse import unquote

from extraction.report import Link

KINDS = {
    "pdf": "PDF",
    **dict.fromkeys(("doc", "docx", "docm", "rtf"), "Word"),
    **dict.fromkeys(("wps", "wpt", "et", "ett", "dps"), "WPS"),
    **dict.fromkeys(("xls", "xlsx", "xlsm", "xlsb"), "Excel"),
}
MOST = 500  # on one page; more is a directory listing
LONGEST_NAME = 200
_FILE = re.compile(rf"(?<![^/=?])([^/=?]*)\.({'|'.join(KINDS)})(?=$|[?&;])", re.IGNORECASE)


class Attachment(TypedDict):
    url: str
    name: str
    kind: str


def attachments(files: Iterable[Link]) -> list[Attachment]:
    """Each once, in page order, named by the first link to it that has any text."""
    found: dict[str, Attachment] = {}
    named: set[str] = set()
    for link in files:
        if link.key in named or not (file := _FILE.search(link.url.split("/", 3)[-1])):
            continue
        name = link.text or unquote(file[0])
        found[link.key] = {
            "url": link.url,
            "name": name.replace("\0", "")[:LONGEST_NAME],
            "kind": KINDS[file[2].lower()],
        }
        if link.text:
            named.add(link.key)
    return list(found.values())[:MOST]
