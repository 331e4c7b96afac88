"""The rejected links of a batch."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from extraction.reasons import Reason
from frontier.fetching.reasons import NOT_A_PAGE, PRIVATE_ADDRESS
from frontier.inputs.scope import host_of
from frontier.models import Crawl, Decision, RejectedLink, Review, Stage
from frontier.storage import bulk

LONGEST = 2500  # characters kept of a link: past the longest valid URL, and short of an inlined image
DECISION = ("review", "decided_by_id", "decided_at")
COLUMNS = ("crawl_id", "digest", "code", "raw", "url", "host", "stage", "params", "count", "found_on", *DECISION)
BEYOND_OVERRULING = (Stage.ROBOTS, Stage.GUARD, Stage.FETCH)
UNDECIDED = {stage: (str(Review.RULED if stage == Stage.RULE else Review.OPEN), None, None) for stage in Stage}


class Refusal(NamedTuple):
    stage: Stage
    reason: Reason


def failure_refusal(failure: Reason) -> Refusal:
    """For a request that failed."""
    stages = {PRIVATE_ADDRESS.code: Stage.GUARD, NOT_A_PAGE.code: Stage.FILTERED}
    return Refusal(stages.get(failure.code, Stage.FETCH), failure)


@dataclass(slots=True)
class _Row:
    refusal: Refusal
    raw: str
    url: str
    found_on: int | None
    count: int = 0


class Rejections:
    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        self._rows: dict[int, dict[str, _Row]] = {}
        self._admitted: set[int] = set()

    def add(self, digest: int, refusal: Refusal, raw: str, url: str, found_on: int | None) -> None:
        rows = self._rows.setdefault(digest, {})
        row = rows.get(refusal.reason.code) or rows.setdefault(refusal.reason.code, _Row(refusal, raw, url, found_on))
        row.count += 1

    def withdraw(self, digest: int) -> None:
        """The link has been admitted after all."""
        self._rows.pop(digest, None)
        self._admitted.add(digest)

    def save(self) -> None:
        earlier = bulk.select(RejectedLink, ("id", "review"), ("crawl_id", self._crawl.pk), "digest", self._admitted)
        # A row that someone decided on stays, as the record of that.
        for ids in bulk.chunks([pk for pk, review in earlier if review == Review.OPEN]):
            RejectedLink.objects.filter(pk__in=ids).delete()
        found = bulk.select(Decision, ("digest", *DECISION), ("topic_id", self._crawl.topic_id), "digest", self._rows)
        decisions = {row[0]: row[1:] for row in found}
        rows = [
            self._values(digest, row, decisions.get(digest))
            for digest, by_code in self._rows.items()
            for row in by_code.values()
        ]
        bulk.upsert_values(RejectedLink, COLUMNS, rows, unique=COLUMNS[:3], add=("count",))
        self._rows.clear()
        self._admitted.clear()

    def _values(self, digest: int, row: _Row, decided: tuple[Any, ...] | None) -> tuple[Any, ...]:
        """Those of `COLUMNS`, given what the topic has `decided` about the link before."""
        stage, reason = row.refusal
        has_host = stage != Stage.MALFORMED and row.url.startswith(("http://", "https://"))
        if not decided or (decided[0] == Review.OVERRULED and stage in BEYOND_OVERRULING):
            decided = UNDECIDED[stage]
        link = row.raw[:LONGEST], row.url[:LONGEST], host_of(row.url)[:300] if has_host else ""
        sighted = str(stage), bulk.to_json(reason.params), row.count, row.found_on
        return self._crawl.pk, digest, reason.code, *link, *sighted, *decided
