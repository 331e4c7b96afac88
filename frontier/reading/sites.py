"""What a site's pages tell of one another, learned as they are read.

The lines that nearly all of them show, lists included, are its furniture and its name. And a page that is mostly the
headlines and openings of other articles is a list.
"""

import threading
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Self

import orjson
from isal import isal_zlib

from extraction.article.layout import fingerprint
from extraction.article.values import PageKind
from frontier.reading.readings import Content

LEAST_PAGES, MOST_PAGES = 8, 40  # from which a site's furniture is learned
LEAST_LISTS = 2  # among them; one alone may be a notice that was taken for a list
REPEATED_SHARE = 0.9  # of the pages show it, and of the lists; a few may have another template
OPENING = 24  # characters, by which a headline or a first paragraph is known again
LEAST_OPENINGS = 3
MOST_OPENINGS = 1000  # remembered of a site: the latest
KEPT_SECONDS = 30 * 24 * 3600  # then its furniture is learned anew, since sites are redesigned
MOST_SITES = 500


@dataclass
class Site:
    repeated: frozenset[int] = frozenset()  # fingerprints of lines
    _began: float = field(default_factory=time.time)
    _pages: set[int] = field(default_factory=set)  # fingerprints of addresses
    _counts: Counter[int] = field(default_factory=Counter)
    _lists: int = 0
    _on_lists: Counter[int] = field(default_factory=Counter)  # notices from one template share paragraphs; lists do not
    _headlines: dict[str, str] = field(default_factory=dict)  # by their articles' openings
    _lock: threading.Lock = field(default_factory=threading.Lock)
    is_changed: bool = False  # since it was packed

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        repeated, began, pages, counts, lists, on_lists, headlines = orjson.loads(isal_zlib.decompress(data))
        if time.time() - began > KEPT_SECONDS and len(pages) >= MOST_PAGES:
            return cls(frozenset(repeated), _headlines=headlines)
        counts, on_lists = Counter(dict(counts)), Counter(dict(on_lists))
        return cls(frozenset(repeated), began, set(pages), counts, lists, on_lists, headlines)

    def packed(self) -> bytes:
        with self._lock:
            self.is_changed = False
            counted = [[*self._pages], [*self._counts.items()], self._lists, [*self._on_lists.items()]]
            return isal_zlib.compress(orjson.dumps([[*self.repeated], self._began, *counted, self._headlines]))

    @property
    def knowledge(self) -> tuple[bool, int]:
        return bool(self.repeated), len(self._pages)

    @property
    def is_learning(self) -> bool:
        return len(self._pages) < MOST_PAGES

    def learn(self, url: str, content: Content) -> None:
        article, page = content.article, fingerprint(url)
        with self._lock:
            if article.kind == PageKind.ARTICLE and article.headline:
                self._headlines[content.text[:OPENING]], self.is_changed = article.headline[:OPENING], True
                if len(self._headlines) > MOST_OPENINGS:
                    del self._headlines[next(iter(self._headlines))]
            if not (content.fingerprints and self.is_learning) or article.kind == PageKind.OTHER or page in self._pages:
                return
            self.is_changed = True
            self._pages.add(page)
            self._counts.update(content.fingerprints)
            if article.kind == PageKind.LIST:
                self._lists += 1
                self._on_lists.update(content.fingerprints)
            if len(self._pages) >= LEAST_PAGES and self._lists >= LEAST_LISTS:
                self.repeated = _on_nearly_all(self._counts, len(self._pages)) & _on_nearly_all(
                    self._on_lists, self._lists
                )
            if not self.is_learning:
                self._counts, self._on_lists = Counter(), Counter()

    def with_kind(self, content: Content) -> Content:
        """As a list, if it is mostly other articles' openings, each under its headline."""
        lines, opened = content.text.split("\n"), set()
        for number, line in enumerate(lines if content.article.kind == PageKind.ARTICLE else ()):
            headline = self._headlines.get(line[:OPENING])
            if not headline or content.article.headline.startswith(headline):
                continue  # it may have been read before, and notices from one template open alike
            if any(headline in above for above in lines[max(0, number - LEAST_OPENINGS) : number]):
                opened.add(line)
        if len(opened) < LEAST_OPENINGS or 2 * sum(map(len, opened)) < len(content.text):
            return content
        return replace(content, article=replace(content.article, kind=PageKind.LIST))


def _on_nearly_all(counts: Counter[int], pages: int) -> frozenset[int]:
    return frozenset(line for line, count in counts.items() if count >= REPEATED_SHARE * pages)


class Sites:
    def __init__(self) -> None:
        self._sites: dict[str, Site] = {}

    def stored(self, host: str) -> list[bytes]:
        """What was learned of it before, packed. Nothing, unless a subclass keeps that."""
        return []

    def load(self, url: str) -> None:
        """Before a page is read, on the thread that has the database."""
        if (host := _host(url)) not in self._sites and len(self._sites) < MOST_SITES:
            known = map(Site.unpacked, self.stored(host))
            self._sites[host] = max(known, key=lambda site: site.knowledge, default=Site())

    def of(self, url: str) -> Site:
        return self._sites.get(_host(url)) or Site()

    def take_changes(self) -> dict[str, bytes]:
        return {host: site.packed() for host, site in self._sites.items() if site.is_changed}


def _host(url: str) -> str:
    """With its port."""
    return url.split("/", 3)[2]
