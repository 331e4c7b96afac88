"""What reading a page gives. All of it can be pickled, which slots would make several times slower."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

READER = 8  # raise it when the same page would be read differently, so that stored copies are read again


class PageKind(StrEnum):
    ARTICLE = "article"
    LIST = "list"
    FILE = "file"
    OTHER = "other"  # a login, a search form, an empty shell


class TextRole(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ITEM = "item"
    ROW = "row"
    PREFORMATTED = "preformatted"


# Wanted at every node, and Python 3.11 is slow to look them up.
PARAGRAPH, HEADING, PREFORMATTED = TextRole.PARAGRAPH, TextRole.HEADING, TextRole.PREFORMATTED


class Paragraph(NamedTuple):  # a frozen dataclass takes twice as long to make, and there are many
    """One block of a text. Only a preformatted one has line breaks, and only a table's row has `cells`."""

    text: str
    role: TextRole = TextRole.PARAGRAPH
    cells: tuple[str, ...] = ()


@dataclass(frozen=True)
class RawRow:
    """An entry in a list of other pages. `raw` is its link's value, as in `Link.raw`."""

    raw: str
    headline: str
    published: date | None = None
    summary: str = ""  # the rest of a teaser
    aside: bool = False  # it stands only in a sidebar, a menu, a footer, or a box such as "Most read"


@dataclass(frozen=True)
class Pager:
    """The raw values of the links to a list's next page, and to all the other pages that it names."""

    next: str = ""
    pages: tuple[str, ...] = ()


@dataclass(frozen=True)
class DatedEntry:
    """An entry of a changelog or a notice board, which has no page of its own. `anchor` is its id in the page."""

    headline: str
    published: date
    text: str
    anchor: str = ""


@dataclass(frozen=True)
class Article:
    """A page of any kind, as its reader sees it. The paragraphs hold neither the headline nor the byline."""

    kind: PageKind
    headline: str = ""
    paragraphs: tuple[Paragraph, ...] = ()
    published: date | None = None
    published_inferred: bool = False  # the page states no date, and this one is from its address
    author: str = ""
    credit: str = ""
    document_number: str = ""
    part: int = 1
    first_part: str = ""  # the address of part 1, on the later parts
    next_part: str = ""
    rows: tuple[RawRow, ...] = ()
    pager: Pager = Pager()
    entries: tuple[DatedEntry, ...] = ()
    pictures: tuple[str, ...] = ()  # the sizeable ones in an article's body: see `inline.source_of`
    links: tuple[str, ...] = ()  # the raw values of the links in the text

    @property
    def text(self) -> str:
        return "\n".join([paragraph.text for paragraph in self.paragraphs])
