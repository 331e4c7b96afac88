"""How much a story weighs: its fit, the sources that carry it, and whether a key source is among them.

Each item stores the weight that its story has by that item's fit, so that the inbox can read them in order.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from math import log2

from django.db import transaction
from django.db.models import QuerySet

from frontier.models import NewsItem
from frontier.storage import bulk
from frontier.storage.news import lock_arrivals

# A fit is from 0 to 1. So two sources, or a key one, lift a story of middling fit to the level of the best.
TWICE_THE_SOURCES = 0.5
KEY_SOURCE = 0.5


def weight(fit: float | None, sources: int, *, has_key_source: bool) -> float:
    return round((fit or 0) + TWICE_THE_SOURCES * log2(sources) + KEY_SOURCE * has_key_source, 3)


def reweigh(events: Iterable[int]) -> None:
    """Under `lock_arrivals`."""
    for chunk in bulk.chunks(set(events)):
        rows = NewsItem.objects.filter(event__in=chunk).values_list(
            "pk", "event", "weight", "source_id", "source__is_key", "document__score", named=True
        )
        sources: dict[int, dict[int, bool]] = defaultdict(dict)
        for row in rows:
            sources[row.event][row.source_id] = row.source__is_key
        changed = []
        for row in rows:
            carrying = sources[row.event]
            now = weight(row.document__score, len(carrying), has_key_source=any(carrying.values()))
            if now != row.weight:
                changed.append((now, row.pk))
        bulk.update(NewsItem, ("weight",), ("id",), changed)


def reweigh_later(items: QuerySet[NewsItem]) -> None:
    """Once the caller has committed: to wait for the lock while it holds others could be a deadlock."""

    def run() -> None:
        if events := list(items.values_list("event", flat=True)):
            with transaction.atomic():
                lock_arrivals()
                reweigh(events)

    transaction.on_commit(run, robust=True)


def refit(document_ids: Collection[int]) -> None:
    """After their scores have changed."""
    if document_ids:
        reweigh_later(NewsItem.objects.filter(document__in=bulk.listed(document_ids)))
