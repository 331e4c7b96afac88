"""The tree pass: what a page says, and where on it each link stands.

The reader's patterns are slow to compile, and a crawl is given most parts. So it is imported only when it is needed.
"""

from functools import cached_property
from typing import TYPE_CHECKING

import turbohtml

from extraction.article.placement import Placements
from extraction.article.purposes import MARKED_HIDDEN
from extraction.article.values import Article

if TYPE_CHECKING:
    from extraction.article.reader import Parsed


class Outline:
    """A page as its reader sees it. Each part is worked out when it is first asked for."""

    def __init__(
        self,
        html: str,
        url: str = "",
        *,
        text: str | None = None,
        article: Article | None = None,
        placements: Placements | None = None,
    ) -> None:
        """The parts may be given, if they are known already."""
        self._html = html
        self._url = url
        self._text = text
        self._article = article
        self._placements = placements

    @property
    def article(self) -> Article:
        return self._article or self._parsed.article

    @cached_property
    def text(self) -> str:
        """The headline that the page shows, and then its text, a line to a block."""
        return self._parsed.headed_text if self._text is None else self._text

    @cached_property
    def full_text(self) -> str:
        """All the visible text, furniture included."""
        from extraction.article.flattening import flatten

        body = self._visible_body()
        return "" if body is None else "\n".join(line.text for line in flatten(body, whole=True).lines)

    @cached_property
    def link_texts(self) -> list[tuple[str, str]]:
        """The raw value and the whole text of each visible link."""
        body = self._visible_body()
        return [] if body is None else [(link.attr("href") or "", link.text) for link in body.select("a[href]")]

    @cached_property
    def placements(self) -> Placements:
        return self._placements or Placements(self._parsed.body, self._parsed.main)

    def _visible_body(self) -> turbohtml.Element | None:
        body = turbohtml.parse(self._html, positions=False).find("body")
        return None if body is None else body.remove(MARKED_HIDDEN)

    @cached_property
    def _parsed(self) -> "Parsed":
        from extraction.article.reader import parse

        return parse(self._html, self._url)


def outline(html: str, url: str = "") -> Outline:
    return Outline(html, url)
