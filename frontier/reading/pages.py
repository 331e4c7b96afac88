"""The reader of HTML."""

import re
import threading
import time
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from extraction import DEFAULT, Kind, Link, Profile, Report, extract, forwarding
from extraction.article.outline import Outline
from extraction.files.links import (
    body_pictures,
    file_links,
    in_furniture,
)
from extraction.reasons import RefusedError
from extraction.routes import with_routes
from frontier.reading import process, reasons
from frontier.reading.readings import Content, Reading
from frontier.reading.sites import Sites
from frontier.reading.trees import Template, TreeReading, read_tree
from frontier.relevance.keywords import Keywords

BARE_TEXT, BARE_LINKS = 200, 3  # the most characters and links of a page that only says where it leads
MOST_LINKS = 20_000  # admitting so many takes a few seconds
MOST_TAGS = 150_000  # the tree of so many takes about 100 MB
# Crawls and checks ask for the same, and so share what the extractor remembers of a site's tags.
KINDS = frozenset({Kind.PAGE, Kind.FEED, Kind.OBJECT})

_extracting = threading.Lock()  # users' hooks need not be safe for threads


class Markup(NamedTuple):
    """A page as it was served."""

    body: bytes
    url: str
    content_type: str
    refresh: str = ""  # the header


class Wanted(NamedTuple):
    """What a crawl wants to know of its pages."""

    kinds: Collection[str]  # of links: pages, and perhaps feeds
    placements: bool
    most_links: int
    most_tags: int
    routes: bool = False  # whether `#/news` is a page of its own


@dataclass(frozen=True, slots=True)
class PageReader:
    """Links are read on the caller's thread, where users' hooks have Django, and the tree in the reader process."""

    profile: Profile
    wanted: Wanted
    cancelled: threading.Event
    sites: Sites = field(default_factory=Sites)

    def read(self, markup: Markup, keywords: Keywords | None, known: Content | None = None) -> Reading:
        """From any thread. If its content is `known`, only the links are read. Raises RefusedError.

        A page that does nothing but lead on is read as a redirect is: one link, and no content.
        """
        started, wanted = time.thread_time(), self.wanted
        report, files = _find_links(markup, wanted, self.profile)
        omissions = [reasons.TOO_MANY_LINKS(limit=wanted.most_links)] if report.is_partial else []
        if (html := _first_tags(report.html, wanted.most_tags)) != report.html:
            omissions.append(reasons.TOO_MANY_TAGS(limit=wanted.most_tags))
        if known:
            furniture = process.call(in_furniture, html, files, cancelled=self.cancelled) if files else frozenset()
            tree = TreeReading(known, furniture=furniture)
        else:
            tree = self._read_tree(report, html, markup.url, files, keywords)
        content = tree.content
        is_bare = len(report.links) <= BARE_LINKS and len(content.text) <= BARE_TEXT
        onward = _onward(markup, self.profile, is_bare=is_bare)
        if is_bare and (sure := [link for link in onward if link.kind == forwarding.AT_ONCE]):
            return Reading(sure[:1])
        if not known:
            site = self.sites.of(markup.url)
            site.learn(markup.url, content := site.with_kind(content))
        # What a script only may do is followed where the page would otherwise be a dead end.
        added = [replace(link, kind=Kind.PAGE) for link in onward if not (link.element and report.links)]
        article, text = tree.content.article, content.headed_text
        return Reading(
            [*report.links, *added],
            report.rejected,
            content,
            Outline(html, markup.url, text=text, article=article, placements=tree.placements),
            report.robots,
            omissions,
            time.thread_time() - started + tree.seconds,
            [*files, *body_pictures(article, content.text, report, self.profile)],
            tree.furniture,
            is_recalled=known is not None,
        )

    def _read_tree(
        self, report: Report, html: str, url: str, files: list[Link], keywords: Keywords | None
    ) -> TreeReading:
        site = self.sites.of(url)
        bare = replace(report, html=html, links=(), rejected=())  # those would take longer to send than to find
        asked = (bare, len(report.links), keywords, self.wanted.placements, url, files)
        return process.call(read_tree, *asked, Template(site.repeated, site.is_learning), cancelled=self.cancelled)


def _find_links(markup: Markup, wanted: Wanted, profile: Profile) -> tuple[Report, list[Link]]:
    """Those that are wanted, and those that are likely to lead to files."""
    body, url, content_type, _ = markup
    with _extracting:
        report = extract(body, url, content_type, kinds=KINDS, profile=profile, most_links=wanted.most_links)
        files = file_links(report, profile)
    if report.refusal:
        raise RefusedError(report.refusal)
    report = replace(report, links=[link for link in report.links if link.kind in wanted.kinds])
    return with_routes(report) if wanted.routes else report, files


def _onward(markup: Markup, profile: Profile, *, is_bare: bool) -> list[Link]:
    body, url, content_type, refresh = markup
    if not (is_bare or refresh):
        return []
    with _extracting:
        links = forwarding.by_script(body, url, content_type, profile) if is_bare and b"location" in body else []
        links += forwarding.by_header(refresh, url, profile) if refresh else []
    return [link for link in links if link.url != url.partition("#")[0]]


def read_stored(data: bytes, url: str, content_type: str, repeated: frozenset[int]) -> Content:
    """A compressed body, as `PageReader` would read it today. For the reader process."""
    wanted = Wanted([Kind.PAGE], False, MOST_LINKS, MOST_TAGS)
    report, files = _find_links(Markup(zlib.decompress(data), url, content_type), wanted, DEFAULT)
    report = replace(report, html=_first_tags(report.html, MOST_TAGS))
    return read_tree(report, 0, None, False, url, files, Template(repeated)).content


def _first_tags(html: str, most: int) -> str:
    if len(html) <= most or html.count("<") <= most:
        return html
    return html[: next(islice(re.finditer("<", html), most, None)).start()]
