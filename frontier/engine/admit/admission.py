"""The rules that depend only on a link's URL, wherever it stood."""

from collections.abc import Iterable
from typing import NamedTuple

from extraction import Link
from extraction.configured import configured_profile
from extraction.files.links import is_file_address, is_viewer_page, viewed_file
from extraction.files.names import KINDS, is_picture_name
from frontier.engine import reasons
from frontier.engine.admit.extensions import file_extension
from frontier.engine.admit.rulebook import Rulebook
from frontier.engine.queue.entries import Entry
from frontier.engine.queue.rejections import Refusal
from frontier.inputs.digests import digest
from frontier.inputs.harmful import is_action, names_action
from frontier.inputs.scope import Scope, domain_of, host_of, path_of
from frontier.models import Crawl, HostCredential, Role, Rule, ScopeKind, Stage

OUT_OF_SCOPE = Refusal(Stage.SCOPE, reasons.OUT_OF_SCOPE())
AN_ACTION = Refusal(Stage.FILTERED, reasons.AN_ACTION())
MOST_REMEMBERED = 100_000  # rulings; sites repeat their navigation, so most links have been judged before


class Ruling(NamedTuple):
    digest: int
    host: str
    refusal: Refusal | None
    allowed: bool  # by a rule, which also waives the refusals that depend on where a link stood
    key: str = ""


class Admission:
    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        self._scope = Scope(crawl.scope, crawl.seed_urls)
        for url in crawl.joined:
            self._scope.join(url)
        self._rules = Rulebook.of(crawl)
        origins = HostCredential.objects.filter(topics=crawl.topic_id).values_list("origin", flat=True)
        self._logged_in = {domain_of(host_of(origin)) for origin in origins}
        self._rulings: dict[str, Ruling] = {}
        self._pictures: set[str] = set()

    def ruling(self, url: str, key: str = "") -> Ruling:
        """On a URL that has passed extraction's checks. Its `key` may be given, if that is at hand."""
        if ruling := self._rulings.get(url):
            return ruling
        if len(self._rulings) >= MOST_REMEMBERED:
            self._rulings.clear()
        rule, file = self._rules.deciding(url), self._file(url)
        action = AN_ACTION if self._is_logged_in(url) and is_action(url) else None
        refusal = _blocked(rule) or action or file or (None if rule or self._holds(url) else OUT_OF_SCOPE)
        key = key or configured_profile().key(url)
        ruling = self._rulings[url] = Ruling(digest(key), host_of(url), refusal, rule is not None, key)
        return ruling

    def note_actions(self, links: Iterable[Link]) -> None:
        """A link that is called "Delete" is left alone, wherever else and under whatever name it stands."""
        for link in links if self._logged_in else ():
            if names_action(link.text) and self._is_logged_in(link.url):
                self._rulings[link.url] = self.ruling(link.url)._replace(refusal=AN_ACTION)

    def want_pictures(self, urls: Iterable[str]) -> None:
        """Those among the addresses of a notice's attachments. No other picture is downloaded."""
        for url in filter(is_picture_name, urls):
            self._pictures.add(url)
            self._rulings.pop(url, None)

    def refusal(self, url: str) -> Refusal | None:
        """On a URL from elsewhere: a redirect, a sitemap, an earlier crawl."""
        return invalid(url) or self.ruling(url).refusal

    def listing_refusal(self, url: str, parent: str) -> Refusal | None:
        """A sitemap may be a file, and may lie outside the scope: on its parent's host, or where robots.txt says."""
        rule = self._rules.deciding(url)
        near = rule or host_of(url) == host_of(parent) or path_of(parent) == "/robots.txt" or self._scope.holds(url)
        return invalid(url) or _blocked(rule) or (None if near else OUT_OF_SCOPE)

    def reaches(self, url: str) -> bool:
        """Whether the crawl is meant to be on this URL's host, and did not only go there for a sitemap."""
        return self._scope.reaches(url) or self._rules.deciding(url) is not None

    def allows(self, url: str) -> bool:
        """Whether a rule lets it in."""
        ruling = self.ruling(url)
        return ruling.allowed and ruling.refusal is None

    def blocked(self, url: str) -> Refusal | None:
        return _blocked(self._rules.deciding(url))

    def may_be_page(self, entry: Entry) -> bool:
        """A sitemap that is gone often redirects to a real page, which then has no other chance to be read."""
        if entry.role == Role.PAGE:
            return not self.admits_only_as_file(entry.url)
        return entry.role != Role.LISTING or (entry.hops > 0 and not self.refusal(entry.url))

    def admits_only_as_file(self, url: str) -> bool:
        """Sites keep their uploads apart from their sections, so a file may lie outside the scope's directories."""
        if not self._crawl.files or self._crawl.scope != ScopeKind.DIRECTORY or not _names_file(url):
            return False
        return self._scope.reaches(url) and not self._scope.holds(url) and self._rules.deciding(url) is None

    def join(self, url: str) -> None:
        """Widen the scope to where a seed redirected."""
        if not self._scope.holds(url):
            self._scope.join(url)
            self._crawl.joined.append(url)
            self._rulings.clear()

    def _holds(self, url: str) -> bool:
        return self._scope.holds(url) or self.admits_only_as_file(url)

    def _file(self, url: str) -> Refusal | None:
        extension = file_extension(url)
        if self._crawl.files and is_viewer_page(url):
            return Refusal(Stage.FILTERED, reasons.A_VIEWER(url=viewed_file(url) or ""))
        if not extension or (self._crawl.files and (extension in KINDS or url in self._pictures)):
            return None
        return Refusal(Stage.FILTERED, reasons.A_FILE(extension=extension))

    def _is_logged_in(self, url: str) -> bool:
        return bool(self._logged_in) and domain_of(host_of(url)) in self._logged_in


def invalid(url: str) -> Refusal | None:
    profile = configured_profile()
    if reason := profile.check(url):
        return Refusal(Stage.MALFORMED if reason == profile.validate(url) else Stage.FILTERED, reason)
    return None


def _names_file(url: str) -> bool:
    return is_file_address(url) or is_picture_name(url)


def _blocked(rule: Rule | None) -> Refusal | None:
    if rule and rule.action == Rule.Action.BLOCK:
        return Refusal(Stage.RULE, reasons.BLOCKED(pattern=rule.pattern))
    return None
