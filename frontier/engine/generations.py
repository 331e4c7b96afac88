"""One writer at a time. A slice may write only while the crawl's generation is the one that it claimed."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from django_q.tasks import async_task

from frontier.models import ACTIVE, Crawl, CrawlState


class SupersededError(Exception):
    """Someone else has become the crawl's writer, or has deleted it."""


def claim(crawl_id: int, generation: int) -> Crawl | None:
    ours = Crawl.objects.filter(pk=crawl_id, generation=generation)
    if ours.filter(state__in=ACTIVE, claimed=False).update(
        claimed=True, state=CrawlState.RUNNING, heartbeat=timezone.now(), wake_at=None
    ):
        return ours.first()
    return None


def lock(crawl: Crawl) -> str:
    """Inside a transaction: keep the crawl ours until that ends. Returns its state, which a user may have changed."""
    ours = Crawl.objects.select_for_update().filter(pk=crawl.pk, generation=crawl.generation)
    for state in ours.values_list("state", flat=True):
        return state
    raise SupersededError


def hand_on(crawl: Crawl, *, wake_at: datetime | None = None, **fields: Any) -> None:
    """Inside a transaction that has locked the crawl: raise its generation, and enqueue any slice that is due."""
    fields |= {"generation": crawl.generation + 1, "claimed": False, "wake_at": wake_at}
    if fields.get("state", crawl.state) in ACTIVE:
        fields["heartbeat"] = timezone.now()
    for name, value in fields.items():
        setattr(crawl, name, value)
    Crawl.objects.filter(pk=crawl.pk).update(**fields)
    if crawl.is_active and not crawl.runner and not wake_at:
        enqueue(crawl)


def enqueue(crawl: Crawl) -> None:
    async_task("frontier.tasks.crawl_slice", crawl.pk, crawl.generation)
