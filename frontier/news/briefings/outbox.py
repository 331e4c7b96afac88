"""What each destination is owed, and what it has been told. Both go by an item's `original`, so reprints go once."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from frontier.models import Briefing, Destination, EditionEntry, NewsItem, OutboxItem, Source, Timing, ToldBacklog
from frontier.news.items import NewsFilter
from frontier.storage import bulk

LONGEST_WAIT = timedelta(hours=1)  # for the end of a topic's checks, which a slow host may hold up


def on_news_found(items: Sequence[NewsItem], **kwargs: Any) -> None:
    """In the transaction that found them."""
    topic = items[0].topic_id
    owe(Destination.objects.filter(briefings__topics=topic), [item.pk for item in items])
    _send_at_the_latest(topic, LONGEST_WAIT)


def on_source_changed(source: Source, **kwargs: Any) -> None:
    for topic in source.subscriptions.values_list("topic", flat=True):
        _send_at_the_latest(topic, LONGEST_WAIT)


def on_sources_checked(topics: Sequence[int], **kwargs: Any) -> None:
    for topic in topics:
        _send_at_the_latest(topic, timedelta())


def owe(destinations: QuerySet[Destination], items: Collection[int]) -> None:
    """One that has been told any of these is not owed it again."""
    ids = set(destinations.values_list("pk", flat=True))
    rows = (OutboxItem(destination_id=each, item_id=item) for each in ids for item in items)
    OutboxItem.objects.bulk_create(rows, ignore_conflicts=True)


def owed(briefing: Briefing) -> QuerySet[NewsItem]:
    """Its news that any of its destinations has yet to be told, less what its editors left out."""
    if not (topics := briefing.topic_ids()):
        return NewsItem.objects.none()
    rows = OutboxItem.objects.filter(~_is_told(), destination__in=briefing.destinations.all(), briefed=False)
    left_out = _left_out().filter(edition__briefing=briefing, original=OuterRef("original"))
    return NewsFilter(topics).items().filter(~Exists(left_out), pk__in=rows.values("item"))


def told(destination: Destination, originals: Collection[int]) -> set[int]:
    found: set[int] = set()
    for chunk in bulk.chunks(originals):
        items = NewsItem.objects.filter(Exists(destination.outbox.filter(item=OuterRef("pk"), briefed=True)))
        found.update(items.filter(original__in=chunk).values_list("original", flat=True))
        found.update(destination.told_backlog.filter(original__in=chunk).values_list("original", flat=True))
    return found


def settle(destination: Destination, documents: Collection[int], originals: Collection[int]) -> None:
    """In the transaction that stores the messages which tell these. Not all need have been owed."""
    backlog = set(originals)
    for chunk in bulk.chunks(documents):
        items = dict(NewsItem.objects.filter(document__in=chunk).values_list("pk", "original"))
        rows = [{"item_id": pk, "destination_id": destination.pk, "briefed": True} for pk in items]
        bulk.upsert(OutboxItem, rows, unique=("item_id", "destination_id"), replace=("briefed",))
        backlog -= set(items.values())
    ToldBacklog.objects.bulk_create(
        (ToldBacklog(destination=destination, original=each) for each in backlog), ignore_conflicts=True
    )
    destination.outbox.filter(_is_told(), briefed=False).update(briefed=True)  # their reprints, also late ones


def owe_again(destination: Destination, originals: Collection[int]) -> None:
    """They were taken out of a message, and go with the next one if they are restored."""
    for chunk in bulk.chunks(originals):
        destination.outbox.filter(item__original__in=chunk).update(briefed=False)
        destination.told_backlog.filter(original__in=chunk).delete()


def owe_apart(items: Sequence[NewsItem], originals: Collection[int]) -> None:
    """These no longer count as reprints of those. A destination that was told them in their place is not told again."""
    for item in items:
        on_news_found([item])
    rows = OutboxItem.objects.filter(item__in=items, briefed=True)
    for destination in Destination.objects.filter(pk__in=rows.values("destination")):
        if told(destination, originals):
            rows.filter(destination=destination).update(briefed=False)


def forget_unwanted() -> None:
    """What no briefing will send must not turn up when one is made next year."""
    left_out = _left_out().filter(edition__briefing=OuterRef("pk"), original=OuterRef(OuterRef("item__original")))
    senders = Briefing.objects.filter(
        ~Exists(left_out), destinations=OuterRef("destination"), topics=OuterRef("item__topic")
    )
    OutboxItem.objects.filter(~Exists(senders), destination__in=Destination.objects.all(), briefed=False).delete()


def _is_told() -> Q:
    """Of a row of the outbox."""
    alike = NewsItem.objects.filter(original=OuterRef(OuterRef("item__original")))
    rows = OutboxItem.objects.filter(destination=OuterRef("destination"), item__in=alike.values("pk"), briefed=True)
    backlog = ToldBacklog.objects.filter(destination=OuterRef("destination"), original=OuterRef("item__original"))
    return Q(Exists(rows)) | Q(Exists(backlog))


def _left_out() -> QuerySet[EditionEntry]:
    """That holds for the edition's own briefing: another may share the destination, and still send it."""
    return EditionEntry.objects.filter(included=False, edition__closed_at__isnull=False)


def _send_at_the_latest(topic: int, wait: timedelta) -> None:
    latest = timezone.now() + wait
    after_runs = Briefing.objects.filter(timing=Timing.AFTER_RUN, topics=topic)
    after_runs.filter(Q(due_at=None) | Q(due_at__gt=latest)).update(due_at=latest)
