"""Admitting a page's links, and showing them to the strategy."""

from collections.abc import Iterable
from dataclasses import dataclass

from extraction.article.values import Article
from extraction.files.links import may_be_file
from extraction.files.names import names_something
from extraction.report import Kind, Link
from frontier.corpus.downloads import Download
from frontier.corpus.identity import digest_of
from frontier.engine import reasons
from frontier.engine.admit.admission import Admission, Ruling
from frontier.engine.admit.extensions import file_extension
from frontier.engine.admit.files import FileLinks
from frontier.engine.admit.planning import place_in_recrawl, rank_as_before
from frontier.engine.lifecycle.progress import Progress
from frontier.engine.queue.entries import Entry, Tier
from frontier.engine.queue.frontier import Frontier
from frontier.engine.queue.rejections import Refusal
from frontier.inputs.digests import digest
from frontier.models import Crawl, Stage
from frontier.reading.readings import Content, Reading
from frontier.strategies.base import Sighting, Strategy, Visit
from frontier.traps import Traps

NOFOLLOW_LINK = Refusal(Stage.NOFOLLOW, reasons.NOFOLLOW_LINK())
NOFOLLOW_PAGE = Refusal(Stage.NOFOLLOW, reasons.NOFOLLOW_PAGE())


@dataclass(frozen=True)
class Links:
    """A refusal that depends on where a link stood leaves its key unseen: another page may still bring it in."""

    crawl: Crawl
    progress: Progress
    frontier: Frontier
    strategy: Strategy
    admission: Admission
    traps: Traps
    files: FileLinks

    def look_up(self, readings: Iterable[Reading]) -> None:
        """Ask once for what `follow` would ask page by page."""
        links = (link for reading in readings for link in reading.links)
        rulings = (self.admission.ruling(link.url, link.key) for link in links if link.kind == Kind.PAGE)
        self.frontier.load(ruling.digest for ruling in rulings if ruling.refusal is None)

    def follow(self, page: Entry, download: Download, reading: Reading, content: Content) -> None:
        frontier, visit = self.frontier, Visit(page, reading.outline, content.terms, download.score, download.mark)
        self._record_faults(page, reading, download.number)
        self.files.list_for(download, reading)
        links, attached = self._admissible(reading, download), set(download.attached)
        frontier.load([ruling.digest for _, ruling in links])
        # A nofollow link stays unseen for ever, and would make every page of a trap seem to reveal something.
        unseen = {
            ruling.digest: link.url
            for link, ruling in links
            if ruling.digest not in frontier.entries and "nofollow" not in link.rel
        }
        urls = [link.url for link, _ in links]
        soft_404 = self.traps.observe(page.url, content.title, content.headed_text, list(unseen.values()), urls)
        download.withheld = download.withheld or soft_404
        page_refusal = self._page_refusal(page, download.robots, visit)

        dates = {row.raw: row.published for row in content.article.rows if row.published}
        sightings: list[Sighting] = []
        new = []
        for link, ruling in links:
            entry = frontier.entries.get(ruling.digest)
            if entry is None:
                # Whether a notice is below the threshold is not known until its attachments are read.
                is_needed = ruling.digest in attached and page_refusal and page_refusal.stage == Stage.THRESHOLD
                refusal = (None if is_needed else page_refusal) or self._link_refusal(link, page)
                if refusal and not ruling.allowed:
                    frontier.reject(ruling.digest, refusal, link.raw, link.url, download.number)
                    continue
                entry = Entry(link.url, ruling.key, ruling.host, page.depth + 1, page.url, digest=ruling.digest)
                entry.found_on, entry.waiver = download.number, link.url if refusal else page.waiver
                frontier.add(entry)
                new.append(entry)
            elif page_refusal and not ruling.allowed:
                continue
            elif entry.queued and (entry.depth > page.depth + 1 or entry.found_on is None):
                self._met_again(entry, page, download.number)
            if entry.waiver and not (page.waiver or page_refusal or self._link_refusal(link, page)):
                entry.waiver = ""
                frontier.changed(entry)
            if entry.queued and not entry.listed_on and link.raw in dates:
                entry.listed_on = dates[link.raw]
                frontier.changed(entry)
            if entry.queued and link.text and may_be_file(link.url) and not names_something(entry.text):
                entry.text = link.text.replace("\0", "")
                frontier.changed(entry)
            sightings.append((link, entry))

        download.revealed = place_in_recrawl(self.crawl, self.progress, new)
        try:
            # What the strategy made of an unchanged page, the recrawl has inherited. Its mark may be newer.
            if not (reading.is_recalled and download.mark is None and rank_as_before(self.progress, new)):
                frontier.ranked(self.strategy.follow(visit, sightings))
        finally:
            frontier.ranked(new)
        self.files.bring_forward(download)

    def visit_file(self, file: Entry, download: Download, reading: Reading, content: Content) -> None:
        """The strategy learns from a file as from a page. Traps do not: to them it would be one more dead end."""
        visit = Visit(file, reading.outline, content.terms, download.score, download.mark)
        self.frontier.ranked(self.strategy.follow(visit, []))

    def bring_parts_forward(self, article: Article) -> None:
        """Or a crawl could end with half an article. Only links that were admitted are found."""
        for url in filter(None, (article.first_part, article.next_part)):
            entry = self.frontier.find(digest_of(url))
            if entry and entry.queued and entry.tier < Tier.PART:
                entry.tier = float(Tier.PART)
                self.frontier.ranked([entry])

    def late_refusal(self, entry: Entry) -> Refusal | None:
        """By the rules that were made, and the traps that were found, since it was queued."""
        if entry.is_exempt:
            return None
        if refusal := self.admission.blocked(entry.url):
            return refusal
        trap = self.traps.late_refusal(entry.url)
        return Refusal(Stage.TRAP, trap) if trap and not self.admission.ruling(entry.url).allowed else None

    def _record_faults(self, page: Entry, reading: Reading, number: int) -> None:
        for link in reading.rejected:
            if link.kind == Kind.PAGE:
                refusal = Refusal(Stage.FILTERED if link.filtered else Stage.MALFORMED, link.reason)
                identity = digest_of(link.url) if link.url else digest(link.raw)
                self.frontier.reject(identity, refusal, link.raw, link.url or "", number)
        for omission in reading.omissions:
            self.frontier.reject(page.digest, Refusal(Stage.FILTERED, omission), page.url, page.url, number)

    def _admissible(self, reading: Reading, download: Download) -> list[tuple[Link, Ruling]]:
        links = []
        self.admission.note_actions(reading.links)
        self.admission.want_pictures(link.url for link in reading.files if digest(link.key) in download.attached)
        shown = [link for link in reading.files if link.kind == Kind.OBJECT]
        for link in (*reading.links, *shown):
            if link.kind == Kind.PAGE or (link.kind == Kind.OBJECT and (self.crawl.files or file_extension(link.url))):
                ruling = self.admission.ruling(link.url, link.key)
                if ruling.refusal is None:
                    links.append((link, ruling))
                    continue
                refusal = ruling.refusal
                if refusal.stage == Stage.RULE and ("nofollow" in link.rel or "nofollow" in download.robots):
                    # That still holds when the rule is deleted.
                    refusal = Refusal(Stage.RULE, reasons.BLOCKED_NOFOLLOW(**refusal.reason.params))
                self.frontier.reject(ruling.digest, refusal, link.raw, link.url, download.number)
        return links

    def _page_refusal(self, page: Entry, directives: frozenset[str], visit: Visit) -> Refusal | None:
        limit = self.crawl.max_depth
        if "nofollow" in directives:
            return NOFOLLOW_PAGE
        if limit is not None and page.depth >= limit:
            return Refusal(Stage.DEPTH, reasons.TOO_DEEP(limit=limit))
        reason = self.strategy.refusal(visit)
        return Refusal(Stage.THRESHOLD, reason) if reason else None

    def _link_refusal(self, link: Link, page: Entry) -> Refusal | None:
        if "nofollow" in link.rel:
            return NOFOLLOW_LINK
        reason = self.traps.refusal(link.url, page.url)
        return Refusal(Stage.TRAP, reason) if reason else None

    def _met_again(self, entry: Entry, page: Entry, number: int) -> None:
        """A page that came from a sitemap or an earlier crawl gets a parent; a depth limit counts the shortest way."""
        if entry.depth and entry.found_on is None:
            entry.parent, entry.found_on = page.url, number
        elif entry.depth and self.crawl.max_depth is not None:
            entry.depth = page.depth + 1
        else:
            return
        self.frontier.changed(entry)
