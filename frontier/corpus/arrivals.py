"""Turn a topic's new documents into news."""

from collections.abc import Collection, Sequence

from django.db.models import Q
from django.utils import timezone

from frontier.corpus.events import forget_old_clues, save_in_story
from frontier.corpus.weights import reweigh
from frontier.models import Document, KindChoice, NewsItem, Outcome, OutcomeKind
from frontier.signals import news_found
from frontier.storage.news import lock_arrivals

NO_NEWS = (KindChoice.LIST, KindChoice.OTHER)


def announce_digests(topic_id: int, digests: Collection[int]) -> None:
    """Make news of those of these documents that a check has brought, and that are relevant by now.

    Within a transaction, and as late in it as can be: from its first item on it holds a lock, so that no item with a
    higher id can be committed before these.
    """
    brought = Outcome.objects.filter(topic_id=topic_id, kind=OutcomeKind.JUDGED)
    if not brought.exists():
        return
    documents = Document.objects.filter(topic_id=topic_id, relevant=True, withheld=False, gone=False, joined=False)
    fresh = list(documents.filter(digest__in=digests, news_item=None).exclude(kind__in=NO_NEWS).defer("terms"))
    notices = Document.objects.filter(topic_id=topic_id, digest__in={each.notice for each in fresh if each.notice})
    outcomes = brought.filter(Q(document__in=fresh) | Q(document__in=notices))
    origins = {row[0]: row[1:] for row in outcomes.values_list("document__digest", "row__source", "row__after")}
    items = []
    for document in sorted(fresh, key=lambda each: (each.kind == KindChoice.FILE, each.pk)):  # notices before files
        notice = origins.get(document.notice) if document.notice else None
        if origin := origins.get(document.digest) or (notice and document.first_seen > notice[1] and notice):
            items.append(NewsItem(topic_id=topic_id, source_id=origin[0], document=document))
    if items:
        _save(items)


def _save(items: Sequence[NewsItem]) -> None:
    lock_arrivals()
    saved = []
    for item in items:
        if not NewsItem.objects.filter(document=item.document).exists():  # by a mark, while we waited for the lock
            item.found_at = timezone.now()
            save_in_story(item)
            if NewsItem.objects.filter(topic=item.topic_id, original=item.original, document__dismissed=True).exists():
                Document.objects.filter(pk=item.document_id).update(dismissed=True)  # a reprint does not bring it back
            saved.append(item)
    if saved:
        forget_old_clues()
        reweigh(item.event for item in saved)
        news_found.send(NewsItem, items=saved)
