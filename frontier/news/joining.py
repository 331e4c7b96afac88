"""A user's word on which articles tell of one event. It goes by their addresses, in every topic, and lasts."""

import secrets

from django.db import transaction
from django.db.models import QuerySet

from frontier.corpus.events import items_at, known_events
from frontier.corpus.reprints import have_one_headline
from frontier.corpus.weights import reweigh
from frontier.models import Document, EditionEntry, NewsItem, Placement, ReadItem
from frontier.news.briefings import outbox
from frontier.news.briefings.drafting import drafts
from frontier.news.items import loaded
from frontier.news.readers import with_reprints
from frontier.storage import bulk
from frontier.storage.news import lock_arrivals


@transaction.atomic
def join(documents: QuerySet[Document]) -> bool:
    """Make one story of these, and of the news that stands with them. False if they were one already."""
    lock_arrivals()
    digests = set(documents.values_list("digest", flat=True))
    placed = known_events(digests)
    events = {placed.get(digest, digest) for digest in digests}
    if len(events) < 2:
        return False
    digests.update(Placement.objects.filter(event__in=events).values_list("digest", flat=True))
    _place(digests, NewsItem.objects.filter(event__in=events))
    return True


@transaction.atomic
def part(document: Document) -> None:
    """Make it a story of its own, with its reprints and files."""
    lock_arrivals()
    _place({document.digest}, with_reprints(items_at([document.digest])))


@transaction.atomic
def part_reprint(document: Document) -> None:
    """As `part`, for one that was wrongly taken for a reprint. It is news in its own right: unread, and yet to send."""
    lock_arrivals()
    family = list(loaded(with_reprints(items_at([document.digest]))).order_by("pk"))
    if former := {each.original for each in family} - {document.digest}:
        digests = {document.digest}
        if not have_one_headline(document, family[0].document):
            digests.update(each.document.digest for each in family if have_one_headline(document, each.document))
        parted = [each for each in family if digests.intersection((each.document.digest, each.document.notice))]
        NewsItem.objects.filter(pk__in=[each.pk for each in parted]).update(original=document.digest)
        ReadItem.objects.filter(item__in=parted).delete()
        outbox.owe_apart(parted, former)
        drafted = EditionEntry.objects.filter(edition__in=drafts(), document__in=[each.document for each in parted])
        drafted.update(original=document.digest)
    part(document)


def _place(digests: set[int], items: QuerySet[NewsItem]) -> None:
    event, moved = secrets.randbits(63), list(items.values_list("pk", "event", "document__digest"))
    bulk.update(NewsItem, ("event",), ("id",), [(event, pk) for pk, _, _ in moved])
    rows = [(digest, event) for digest in sorted(digests.union(digest for _, _, digest in moved))]
    bulk.upsert_values(Placement, ("digest", "event"), rows, unique=("digest",), replace=("event",))
    reweigh([event, *(former for _, former, _ in moved)])
