"""A crawl's copies of robots.txt."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from extraction.reasons import Reason
from frontier.engine.rejections import Refusal
from frontier.fetching.reasons import HTTP_STATUS, NOT_A_PAGE, PRIVATE_ADDRESS, ROBOTS_UNREACHABLE
from frontier.fetching.robots import Robots, RobotsAnswer
from frontier.models import Crawl, RobotsFile, Stage, reason_fields

LIFETIME = timedelta(hours=24)  # the most that RFC 9309 allows
LIFETIME_OF_FAILURE = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class Permission:
    text: str
    robots: Robots
    failure: Reason | None
    expires_at: datetime

    def refusal(self, url: str) -> Refusal | None:
        if self.failure is None:
            reason = self.robots.refusal(url)
            return Refusal(Stage.ROBOTS, reason) if reason else None
        # A host that cannot be reached at all is better described by that than by its robots.txt.
        if self.failure.code == HTTP_STATUS.code:
            return Refusal(Stage.ROBOTS, ROBOTS_UNREACHABLE())
        return failure_refusal(self.failure)


class Permissions:
    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        self._known: dict[str, Permission | None] = {}
        self._changed: dict[str, Permission] = {}

    def current(self, origin: str) -> Permission | None:
        """None if robots.txt has to be read first."""
        if origin not in self._known:
            self._known[origin] = self._stored(origin)
        known = self._known[origin]
        return known if known and known.expires_at > timezone.now() else None

    def failure(self, origin: str) -> Refusal | None:
        """How its links were refused, if the last attempt to read it failed."""
        known = self._known.get(origin)
        return known.refusal(origin) if known and known.failure else None

    def learn(self, origin: str, answer: RobotsAnswer) -> Permission:
        """While the file cannot be read, an earlier copy still holds."""
        earlier = self._known.get(origin)
        text, failure = answer.text, answer.failure
        if failure and earlier and not earlier.failure:
            text, failure = earlier.text, None
        robots = Robots(text)
        # A failure that expired while the host rests would be asked about again and again, and nothing else would.
        rest = timedelta(seconds=max(self._crawl.delay, robots.delay, answer.retry_after or 0))
        expires_at = timezone.now() + (rest + LIFETIME_OF_FAILURE if answer.failure else LIFETIME)
        known = self._known[origin] = self._changed[origin] = Permission(text, robots, failure, expires_at)
        return known

    def save(self) -> None:
        for origin, known in self._changed.items():
            fields = {"text": known.text, "expires_at": known.expires_at, **reason_fields(known.failure)}
            RobotsFile.objects.update_or_create(crawl=self._crawl, origin=origin, defaults=fields)
        self._changed.clear()

    def _stored(self, origin: str) -> Permission | None:
        crawl = self._crawl
        ours = Q(crawl__comparison=crawl.comparison_id) if crawl.comparison_id else Q(crawl=crawl)
        row = RobotsFile.objects.filter(ours, origin=origin).order_by("expires_at").last()
        return Permission(row.text, Robots(row.text), row.reason, row.expires_at) if row else None


def origin_of(url: str) -> str:
    return url[: url.index("/", url.index("//") + 2)]


def failure_refusal(failure: Reason) -> Refusal:
    stages = {PRIVATE_ADDRESS.code: Stage.GUARD, NOT_A_PAGE.code: Stage.FILTERED}
    return Refusal(stages.get(failure.code, Stage.FETCH), failure)
