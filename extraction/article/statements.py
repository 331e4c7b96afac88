"""What a page tells machines: its title, its `<meta>` elements and its JSON-LD."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from itertools import islice
from typing import Any

from turbohtml import Document, Element

from extraction.article.purposes import (
    FOREIGN,
    describe,
    is_sidebar,
)
from extraction.plaintext import one_line

LONGEST_VALUE = 500  # characters; no headline, name or date is longer
LONGEST_BODY = 200_000  # characters of an article in JSON-LD, whose tags escape the limit on those of a page
NEAREST_BOXES = 4  # around an element tell what it is about; those further out are the layout's
MOST_OBJECTS = 200  # of JSON-LD: an article's graph has a dozen

_ARTICLE_TYPE = re.compile("Article|Posting|Report|Review|Recipe")
_THREAD_TYPES = ("DiscussionForumPosting", "QAPage")


class Statements:
    def __init__(self, document: Document) -> None:
        title = next((each for each in document.iter_elements("title") if not each.closest("svg")), None)
        self.title = _plain(title.text) if title else ""
        self.language = (document.root.attr("lang") or "").lower() if document.root else ""
        self.meta: dict[str, str] = {}  # by lower-case name; of repeated ones the first counts
        for element in document.iter_elements("meta"):
            if (content := _plain(element.attr("content"))) and not _tells_of_another(element):
                for key in ("property", "name", "itemprop", "http-equiv"):
                    if name := element.attr(key):
                        self.meta.setdefault(name.strip().lower(), content)
        self.linked_data: list[str] = []
        self.scripts: list[Element] = []  # their text is long, and seldom wanted
        for script in document.iter_elements("script"):
            if "ld+json" in (script.attr("type") or ""):
                self.linked_data.append(script.text)
            else:
                self.scripts.append(script)
        objects = list(_objects(self.linked_data))
        articles = (each for each in objects if _ARTICLE_TYPE.search(str(each.get("@type"))))
        self._article: dict[str, Any] = next(articles, {})
        self.is_collection = not self._article and any("CollectionPage" in str(each.get("@type")) for each in objects)
        self._document, self._objects = document, objects

    def is_thread(self, html: str) -> bool:
        """Whether it says so in schema.org's terms. Its `html` is far quicker to search than its tree."""
        return any(
            any(name in str(each.get("@type")) for each in self._objects)
            or self._document.select_one(f'[itemtype$="/{name}"]') is not None
            for name in _THREAD_TYPES
            if name in html
        )

    def first(self, *names: str) -> str:
        """The content of the first of these `<meta>` names that the page has."""
        return next(filter(None, map(self.meta.get, names)), "")

    def article_body(self) -> str:
        """The text that the JSON-LD gives, which may be plain or have tags."""
        value = self._article.get("articleBody")
        return value.encode(errors="ignore").decode() if isinstance(value, str) and len(value) <= LONGEST_BODY else ""

    def of_article(self, key: str) -> str:
        """A property of the article that the JSON-LD describes. People and firms are given by name."""
        if not (value := self._article.get(key)):
            return ""
        values = value if isinstance(value, list) else [value]
        names = (_plain(each.get("name") if isinstance(each, dict) else each) for each in values)
        return ", ".join(filter(None, names))[:LONGEST_VALUE]


def _tells_of_another(meta: Element) -> bool:
    """Microdata may lie in a comment or in the teaser of another story."""
    if meta.attr("itemprop") is None:
        return False
    for box in islice(meta.ancestors, NEAREST_BOXES):
        if not isinstance(box, Element) or box.tag in ("body", "main"):
            break
        name, purpose = describe(box.tag, box.attr("class"), box.attr("id"))
        if purpose >= FOREIGN or is_sidebar(box.tag, name):
            return True
    return False


def _objects(sources: list[str]) -> Iterator[dict[str, Any]]:
    found: list[Any] = []
    for source in sources:
        with suppress(ValueError, RecursionError):
            found.append(json.loads(source, strict=False))
    for each in islice(found, MOST_OBJECTS):  # which grows meanwhile
        if isinstance(each, list):
            found.extend(each[:MOST_OBJECTS])
        elif isinstance(each, dict):
            yield each
            found.extend(each[key] for key in ("@graph", "mainEntity") if key in each)


def _plain(value: object) -> str:
    return one_line(unescape(value.strip()[:LONGEST_VALUE])) if isinstance(value, str) else ""
