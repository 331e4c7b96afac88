"""Getting an address for an audience, and reading it: from its host, or from a copy that a crawl has just stored."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from http import HTTPStatus

from django.db.models import QuerySet
from django.utils import timezone

from extraction import Kind
from extraction.article.values import READER
from extraction.reasons import Reason, RefusedError
from frontier.corpus.downloads import pack
from frontier.corpus.identity import digest_of
from frontier.engine.admit.redirects import MOST_HOPS
from frontier.engine.answers import Answer, AnswerKind, Recogniser, Requested
from frontier.engine.download.room import Room
from frontier.engine.download.scripts import save_shapes, stored_shapes
from frontier.engine.download.troubles import Trouble, trouble_of
from frontier.fetching.browser.downloader import Browser
from frontier.fetching.browser.finding import find_browser
from frontier.fetching.browser.relay import Relay
from frontier.fetching.browser.shapes import Shapes
from frontier.fetching.downloader import Downloader, Request
from frontier.fetching.http import Fetcher
from frontier.fetching.reasons import TOO_MANY_REDIRECTS
from frontier.fetching.response import BodyKind, Response
from frontier.models import Document, KindChoice
from frontier.reading import saved
from frontier.reading.pages import Wanted
from frontier.reading.readings import Content
from frontier.sources.audiences import Audience
from frontier.sources.politeness import Politeness
from frontier.sources.steps import Steps, Turn, result_of
from frontier.storage import bulk
from frontier.storage.leases import HostLeases
from frontier.storage.sites import StoredSites
from frontier.traps import walls
from frontier.traps.missing import soft_404
from frontier.traps.reasons import WALL_LOGIN

COPY_FIELDS = ("url", "content_type", "etag", "last_modified", "robots", "last_seen", "reader", "saved_reading", "body")

Refuser = Callable[[str], Reason | None]


@dataclass(frozen=True, slots=True)
class Got:
    """With neither an answer nor a failure, it is as it was."""

    url: str  # after any redirects
    at: datetime
    answer: Answer | None = None
    failure: Reason | None = None
    status: int = 0


class Getter:
    def __init__(self, audience: Audience, turn: Turn, leases: HostLeases) -> None:
        self._audience, self._turn = audience, turn
        self._policy = audience.policy()
        fetcher = Fetcher(self._policy)
        self.politeness = Politeness(turn, leases, fetcher, audience.delay)
        self._downloader: Downloader = fetcher
        self._scripted = next((topic.pk for topic in audience.topics if topic.scripts), 0)
        self._shapes = Shapes(partial(stored_shapes, self._scripted))
        if self._scripted:
            relay = Relay(fetcher, object(), self.politeness.robots_at_hand)
            self._downloader = Browser(
                relay, find_browser(), self._shapes, self.politeness.delay, turn.limits.rendering
            )
        limits = turn.limits
        wanted = Wanted([Kind.PAGE, Kind.FEED], False, limits.most_links, limits.most_tags, bool(self._scripted))
        self._sites = StoredSites([topic.pk for topic in audience.topics if topic.pk])
        self._recogniser = Recogniser(wanted, turn.closed, self._sites)

    def close(self) -> None:
        self._downloader.close()

    def save(self) -> None:
        save_shapes(self._scripted, self._shapes)
        self._sites.save()

    def get(self, request: Request, refusal: Refuser, *, text: str = "", unless: str = "") -> Steps[Got]:
        """It follows the redirects that meet no `refusal`, and does not read a body whose digest is `unless`."""
        asked = request.url
        for _ in range(MOST_HOPS):
            got = yield from self._with_patience(request, text, unless)
            if not (got.answer and got.answer.kind is AnswerKind.REDIRECT):
                return got
            target = got.answer.response.location
            if refused := refusal(target):
                return Got(target, got.at, failure=refused)
            request = replace(request, url=target)
            got = replace(got, answer=None, failure=TOO_MANY_REDIRECTS(limit=MOST_HOPS))
        return replace(got, url=asked)

    def copy_of(self, url: str, since: datetime | None = None) -> Document | None:
        """The latest that a crawl has stored for one of the audience, as this check would have got it."""
        copies = _copies(self._topics_for(url), [digest_of(url)])
        copies = copies.filter(last_seen__gte=since, last_seen__lte=timezone.now()) if since else copies
        return copies.select_related("body").only(*COPY_FIELDS).last()

    def articles_among(self, urls: Iterable[str]) -> set[str]:
        """Those whose `copy_of` is an article."""
        by_topics: dict[tuple[int, ...], dict[int, str]] = defaultdict(dict)
        for url in urls:
            by_topics[self._topics_for(url)][digest_of(url)] = url
        kinds = {
            named[digest]: kind
            for topics, named in by_topics.items()
            for digest, kind in _copies(topics, named).values_list("digest", "kind")
        }
        return {url for url, kind in kinds.items() if kind == KindChoice.ARTICLE}

    def _topics_for(self, url: str) -> tuple[int, ...]:
        alike = (each for each in self._audience.followers if each.topic.scripts == self._audience.runs_scripts)
        topics = (each.topic.pk for each in alike if not each.reach.goes_further(url, self._policy))
        return tuple(filter(None, topics))

    def read_copy(self, copy: Document) -> Steps[Got]:
        response = Response(
            *(copy.url, HTTPStatus.OK, copy.content_type, copy.body.content),
            etag=copy.etag,
            last_modified=copy.last_modified,
            robots=frozenset(copy.robots),
            sort=BodyKind.PAGE,
            rendered=copy.body.rendered,
        )
        self._sites.load(copy.url)
        known, reading = None, bytes(copy.saved_reading or b"")
        if reading and copy.reader == READER and not copy.body.transcript.first_part:
            known = saved.unpacked(reading, bytes(copy.body.text_data), bytes(copy.body.layout_data or b""))
        got = yield from result_of(self._turn.threads.submit(self._read, Request(copy.url), response, "", known))
        return replace(got, at=copy.last_seen)

    def _with_patience(self, request: Request, text: str, unless: str) -> Steps[Got]:
        url = request.url
        self._sites.load(url)
        try:
            if refused := (yield from self.politeness.robots(url)).refusal(url):
                raise RefusedError(refused.reason)
            self._downloader.asks_host(url)
            for wait in (*self._turn.limits.retry_waits, None):
                got, response = yield from self.politeness.ask(url, partial(self._fetch, request, text, unless))
                trouble = trouble_of(got.failure, response.transient)
                if response.retry_after:
                    self.politeness.rest(url, response.retry_after)
                if wait is None or trouble in (None, Trouble.REFUSAL):
                    break
                yield time.monotonic() + wait
        except RefusedError as error:
            return Got(url, timezone.now(), failure=error.reason)
        self.politeness.note(url, answered=not trouble or (bool(response.status) and trouble is not Trouble.BUSY))
        return got

    def _fetch(self, request: Request, text: str, unless: str) -> tuple[Got, Response]:
        """On a thread. The response comes without its body."""
        with Room() as room:
            response = self._downloader.fetch(replace(request, make_room=room.make))
            room.make_for_reading(response)
            is_plain = not (response.failure or response.location or response.rendered or response.script_note)
            is_same = response.status == HTTPStatus.NOT_MODIFIED or (unless and pack(response.body).digest == unless)
            if is_plain and is_same:
                got = Got(request.url, timezone.now(), status=response.status)
            else:
                got = self._read(request, response, text)
        return got, replace(response, body=b"", rendered=b"")

    def _read(self, request: Request, response: Response, text: str, known: Content | None = None) -> Got:
        """On a thread."""
        url, wanted = request.url, request.wanted
        requested = Requested(url, True, BodyKind.LISTING in wanted, None, None, BodyKind.FILE in wanted, text)
        answer = self._recogniser.answer(requested, response, known)
        failure, content = answer.failure, answer.reading.content
        if answer.kind is AnswerKind.PAGE and content:
            failure = soft_404(url, content.title, content.headed_text)
            if walls.LOGIN_ADDRESS.search(url.partition("?")[0]) and walls.PASSWORD_FIELD.search(response.body):
                failure = WALL_LOGIN()
        return Got(url, timezone.now(), None if failure else answer, failure, response.status)


def _copies(topics: Iterable[int], digests: Iterable[int]) -> QuerySet[Document]:
    """Whole pages, the latest last."""
    copies = Document.objects.filter(topic__in=topics, digest__in=bulk.listed(digests), gone=False, withheld=False)
    return copies.filter(file_name="", unread__isnull=True).exclude(content_type="").order_by("last_seen")
