"""The content of a file that is drawn page by page, and which of its pages have to be recognised."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from PIL.Image import Image

from extraction.files import limits, reasons
from extraction.files.filetext import FileText
from extraction.files.paragraphs import text_of
from extraction.files.runs import TextRun
from extraction.files.scans import Scans

DRAWN_SIDE = 1190  # pixels of a page's shorter side: A4 at 144 dpi. More costs time, and reads print no better
STAMP = 80  # characters; a page number or a caption has fewer
# What share of a page pictures must cover to make it a scan, and the most characters that it may have of its own.
SCANNED = ((1 / 2, 300), (1 / 3, STAMP), (0.05, 5))
OUTLINED = 1 / 2  # counts as the share of a page whose letters were turned into outlines
LONGEST_FURNITURE = 2000  # characters of running heads and watermarks; a page with more is not searched for pictures
GARBLED_SHARE = 0.3  # of characters that writing seldom uses
_SELDOM = re.compile(r"""[\0-\x08\x0e-\x1f!"#&'*;<=>?@\[\\\]^`{|}~\x7f-\x9f\xa1-\xb6\xb8-\xbf\ue000-\uf8ff\ufffd]""")


@dataclass(frozen=True, slots=True)
class Sheet:
    """One page of a file."""

    runs: list[TextRun]
    pictured: float  # the share of it that pictures cover
    draw: Callable[[bool], Image]  # with its text, or without


def content_of(sheets: Iterable[Sheet], count: int, title: str, scans: Scans) -> FileText:
    """`count` is the number of pages that the file has."""
    read = list(islice(sheets, limits.MOST_PAGES))
    repeats = Counter(text for sheet in read for text in {run.text for run in sheet.runs})
    furniture = {text for text, times in repeats.items() if times > max(1, len(read) / 3)}  # heads and watermarks
    pages = [_runs(sheet, furniture, scans) for sheet in read]
    fault = reasons.TOO_MANY_PAGES(limit=len(read), pages=count) if count > len(read) else None
    return FileText(text_of(pages), title, fault)


def distinct_text(runs: Iterable[TextRun]) -> str:
    """A watermark that is tiled over the page counts once."""
    return "".join(dict.fromkeys(run.text for run in runs))


def _runs(sheet: Sheet, furniture: set[str], scans: Scans) -> list[TextRun]:
    if _is_garbled(distinct_text(sheet.runs)):
        return scans.text(lambda: sheet.draw(True)) or []
    own = [run for run in sheet.runs if run.text not in furniture]
    if not any(sheet.pictured > share and len(distinct_text(own)) < most for share, most in SCANNED):
        return sheet.runs
    recognised = scans.text(lambda: sheet.draw(False))
    if recognised == []:  # the picture is a slide's background, or a photograph
        return sheet.runs
    said = "".join(run.text for run in recognised or ()).replace(" ", "")
    tiled = {text for text, times in Counter(run.text for run in own).items() if times > 2 and len(text) > 3}
    return (recognised or []) + [run for run in own if run.text not in tiled and run.text.replace(" ", "") not in said]


def _is_garbled(text: str) -> bool:
    text = re.sub(r"(.)\1{3,}", "", text)  # rules and leaders
    return len(text) > 10 and len(_SELDOM.findall(text)) > GARBLED_SHARE * len(text)
