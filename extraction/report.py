"""What `extract` returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from extraction.reasons import Reason


class Kind(StrEnum):
    """A link's role on its page. A hook of your own may use any other string."""

    PAGE = "page"
    FEED = "feed"
    CANONICAL = "canonical"
    ALTERNATE = "alternate"
    IMAGE = "image"
    SCRIPT = "script"
    STYLE = "style"
    MEDIA = "media"
    OBJECT = "object"
    FORM = "form"


@dataclass(slots=True, unsafe_hash=True)
class Link:
    """One occurrence of a link. `url` is what a browser would request; `key` only tells whether two are one page.

    Treat it as frozen. It is not, only because that would make it several times slower to create.
    """

    url: str
    key: str
    kind: str
    element: str
    attribute: str
    text: str = ""
    # The attribute's value as a DOM holds it; for `srcset`, a refresh or a script, the part that is the address.
    raw: str = ""
    rel: frozenset[str] = frozenset()
    hreflang: str = ""
    charset: str = ""
    # Where the element starts in `Report.html`.
    offset: int = 0


class Rejection(NamedTuple):
    """One occurrence of a link that was turned away: as unwanted if `filtered`, otherwise as malformed."""

    raw: str
    url: str | None
    kind: str
    element: str
    attribute: str
    reason: Reason
    offset: int = 0
    filtered: bool = False


@dataclass(frozen=True)  # with slots, it would be several times slower to pickle
class Report:
    """A page's links in page order, and what it says about itself. A page that was not read has only a `refusal`."""

    links: Sequence[Link] = ()
    rejected: Sequence[Rejection] = ()
    title: str = ""
    encoding: str = "utf-8"
    language: str = ""
    description: str = ""
    keywords: tuple[str, ...] = ()
    robots: frozenset[str] = frozenset()
    base: str = ""
    html: str = field(default="", repr=False)
    refusal: Reason | None = None
    is_partial: bool = False  # whether it has links beyond `most_links`

    @property
    def unique(self) -> list[Link]:
        """The first link of each kind and key."""
        first: dict[tuple[str, str], Link] = {}
        for link in self.links:
            first.setdefault((link.kind, link.key), link)
        return list(first.values())
