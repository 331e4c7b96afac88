"""Listing news: one filter for the inbox, its exports, the command and the API."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from frontier.corpus.arrivals import NO_NEWS
from frontier.models import NewsItem, Source, Topic
from frontier.relevance.queries import Query
from frontier.storage.index import search_index
from frontier.storage.planning import row_by_row

# Only by a user's word: an item must not vanish because a recrawl has read its page as another kind.
CORRECTED_AWAY = Q(document__kind__in=NO_NEWS, document__kind_as_read__isnull=False)
_UNSHOWN = (
    *("document__terms", "document__saved_reading", "document__robots"),
    *(f"source__{each.name}" for each in Source._meta.fields if each.name not in ("id", "name", "host", "is_key")),
    *(f"topic__{each.name}" for each in Topic._meta.fields if each.name not in ("id", "name", "deleting")),
)


@dataclass(frozen=True, slots=True)
class NewsFilter:
    """An empty field lets everything through. The times are those at which an item was found."""

    topics: Collection[int] = ()
    source: str = ""  # its host
    since: datetime | None = None
    before: datetime | None = None
    query: str = ""
    dismissed: bool = False  # those that were dismissed or are no longer relevant, in place of the news
    source_id: int | None = None

    def items(self) -> QuerySet[NewsItem]:
        """In the order of their arrival."""
        is_news = Q(document__relevant=True, document__dismissed=False)
        return self.all_ever().filter(
            ~is_news if self.dismissed else is_news, ~CORRECTED_AWAY, document__withheld=False
        )

    def all_ever(self) -> QuerySet[NewsItem]:
        """Whether they are still news or not."""
        # Without a join, so that the database reads the items in their order and stops at the end of a page.
        hidden = list(Topic.objects.filter(deleting=True).values_list("pk", flat=True))
        items = NewsItem.objects.exclude(topic__in=hidden)
        if self.topics:
            items = items.filter(topic__in=self.topics)
        if self.source:
            items = items.filter(source__host=self.source)
        if self.source_id:
            items = items.filter(source=self.source_id)
        if self.since:
            items = items.filter(found_at__gte=self.since)
        if self.before:
            items = items.filter(found_at__lt=self.before)
        return items.filter(self._says()).order_by("pk")

    def _says(self) -> Q:
        if not self.query:
            return Q()
        if not (query := Query.parse(self.query)):
            return Q(pk__in=[])
        if len(self.topics) == 1:
            return Q(document__in=search_index().matching(min(self.topics), query))
        return row_by_row(Q(document__in=search_index().matching(None, query)))


def firsts(items: QuerySet[NewsItem], only: QuerySet[NewsItem] | None = None) -> QuerySet[NewsItem]:
    """Each article among these once, without its later reprints and files, if it is one of `only`."""
    earlier = items.filter(original=OuterRef("original"), pk__lt=OuterRef("pk"))
    return (items if only is None else only).filter(~Exists(earlier))


class Order(TextChoices):
    NEWEST = "newest", _("Newest first")
    WEIGHT = "weight", _("By weight")

    def sort(self, items: QuerySet[NewsItem]) -> QuerySet[NewsItem]:
        return items.order_by("-weight", "-pk") if self is Order.WEIGHT else items.order_by("-pk")

    def heads(self, items: QuerySet[NewsItem]) -> QuerySet[NewsItem]:
        """Of each story among these, the item that comes first, and so gives the story its place."""
        ahead = Q(pk__gt=OuterRef("pk"))
        if self is Order.WEIGHT:
            ahead = Q(weight__gt=OuterRef("weight")) | Q(ahead, weight=OuterRef("weight"))
        return items.filter(~Exists(items.filter(ahead, event=OuterRef("event"))))

    def after(self, items: QuerySet[NewsItem], last: int) -> QuerySet[NewsItem]:
        """Those that follow the item with this id."""
        if self is Order.NEWEST:
            return items.filter(pk__lt=last)
        weight = NewsItem.objects.filter(pk=last).values_list("weight", flat=True).first()
        return items if weight is None else items.filter(weight__lte=weight).exclude(weight=weight, pk__gte=last)


def loaded(items: QuerySet[NewsItem]) -> QuerySet[NewsItem]:
    """With the rows that showing an item takes. Of its source and topic, that is little more than their names."""
    return items.select_related("document", "source", "topic").defer(*_UNSHOWN)
