"""Links that work out their key, and an anchor's text and attributes, when first asked.

Those cost more than the URL, and often nobody asks: a crawler has met most of a page's links before.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from extraction.characters import attribute_value
from extraction.hooks import Tag
from extraction.lexer import anchor_at
from extraction.reading import Source, Written
from extraction.report import Kind, Link


@dataclass(slots=True)
class Lookups:
    """The page that links stand on, and where to look up the rest of them."""

    html: str
    tags: Mapping[Source, tuple[Tag, list[Written]]]
    keys: Mapping[str, str]


class LazyLink(Link):
    __slots__ = ("_lookups", "_written")

    def __init__(self, url: str, element: str, written: Written, offset: int, lookups: Lookups) -> None:
        self.url = url
        self.element = element
        self.kind = written.kind
        self.attribute = written.attribute
        self.offset = offset
        self._lookups = lookups
        self._written: Written | None = written

    def _read(self) -> Written:
        _, (written,) = self._lookups.tags[anchor_at(self._lookups.html, self.offset)]
        self._written = written
        return written

    key = property(lambda self: self._lookups.keys[self.url])
    raw = property(lambda self: (self._written or self._read()).raw)
    text = property(lambda self: (self._written or self._read()).text)
    rel = property(lambda self: (self._written or self._read()).rel)
    hreflang = property(lambda self: (self._written or self._read()).hreflang)
    charset = property(lambda self: (self._written or self._read()).charset)


class SkimmedLink(LazyLink):
    """An `a` of which only the `href` has been read."""

    __slots__ = ("_href",)

    kind = Kind.PAGE
    element = "a"
    attribute = "href"

    raw = property(lambda self: attribute_value(self._href))

    def __init__(self, url: str, href: str, offset: int, lookups: Lookups) -> None:
        self.url = url
        self._href = href
        self.offset = offset
        self._lookups = lookups
        self._written = None
