"""Stories as the inbox and the home page list them."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from crawlsite.dashboard.access import reader
from frontier.corpus import bodies
from frontier.corpus.snippets import Highlighter, Piece
from frontier.models import Document, NewsItem, SourceState, Topic
from frontier.news import readers
from frontier.news.items import NewsFilter, Order, loaded
from frontier.news.stories import Article, Story, stories_of_items
from frontier.relevance.queries import Query
from frontier.scans import queue
from frontier.sources import accounts

ON_HOME_PAGE = 5
MOST_NAMED = 5  # sources in a notice


@dataclass(frozen=True, slots=True)
class Shown:
    """A story as a row. Its buttons name the articles that it shows, so that none acts on one that came later."""

    story: Story
    firsts: list[NewsItem]  # one for each article that is no reprint, the lead's first
    headline: list[Piece]
    gist: list[Piece]  # its summary, or the passage with the words that were sought
    day: date  # on which the article that gives it its place was found

    @property
    def item(self) -> NewsItem:
        return self.firsts[0]

    @property
    def ids(self) -> str:
        return ",".join(str(each.pk) for each in self.firsts)

    @property
    def documents(self) -> list[Document]:
        return [each.document for each in self.firsts]

    @property
    def is_read(self) -> bool:
        return all(each.is_read for each in self.firsts)

    @property
    def is_starred(self) -> bool:
        return any(each.is_starred for each in self.firsts)

    @property
    def reports(self) -> list[Article]:
        """The other articles that have a text of their own."""
        return [each for each in self.story.others if each.item in self.firsts]

    @property
    def reprints(self) -> list[Article]:
        return [each for each in self.story.others if each.item not in self.firsts and not self._is_beside(each)]

    @property
    def files_beside(self) -> list[Article]:
        """A filter may let a notice's files through without it. They go with one another, but are no copies."""
        return [each for each in self.story.others if each.item not in self.firsts and self._is_beside(each)]

    def _is_beside(self, article: Article) -> bool:
        return article.document.notice is not None and any(
            each.notice == article.document.notice for each in self.documents
        )

    @property
    def topics(self) -> list[Topic]:
        return list(dict.fromkeys(each.topic for each in (self.item, *self.story.items)))

    @property
    def days_ago(self) -> int:
        return (timezone.localdate() - self.day).days


def shown(ids: list[int], among: QuerySet[NewsItem], user: User, query: str = "") -> list[Shown]:
    """The stories of these items, in their order, with what else of them is `among` those. What is unread leads."""
    rest = among.filter(event__in=NewsItem.objects.filter(pk__in=ids).values("event")).values_list("pk", flat=True)
    in_order = dict.fromkeys([*ids, *rest])
    found = readers.with_states(loaded(NewsItem.objects.all()), user).in_bulk(in_order)
    items = [found[pk] for pk in in_order if pk in found]
    firsts = {each.original: each for each in sorted(items, key=lambda each: -each.pk)}.values()
    unread = {each.event for each in firsts if not each.is_read}
    return _rows(items, {each.pk for each in firsts if not each.is_read or each.event not in unread}, query)


def shown_again(ids: list[int], user: User) -> list[Shown]:
    """The row that named these items, with the lead that it had."""
    items = readers.with_states(loaded(NewsItem.objects.filter(pk__in=ids)), user)
    return _rows(list(items), ids[:1])


def _rows(items: list[NewsItem], leads: Container[int], query: str = "") -> list[Shown]:
    stories, highlighter = stories_of_items(items, leads), Highlighter(Query.parse(query).terms)
    texts = bodies.texts([story.lead.document.body_id for story in stories] if query else [])
    rows = []
    for story in stories:
        lead, firsts = story.lead, dict[int, NewsItem]()
        for item in filter(None, (lead.item, *sorted(story.items, key=lambda each: each.pk))):
            firsts.setdefault(item.original, item)
        found = highlighter.snippet(texts.get(lead.document.body_id, ""))
        gist = found if any(piece.marked for piece in found) else [Piece(story.summary)]
        day = timezone.localdate(story.items[0].found_at)
        rows.append(Shown(story, list(firsts.values()), highlighter.whole(lead.headline[:300]), gist, day))
    return rows


def watch_summary(topic: int | None = None) -> dict[str, Any]:
    """Enough of the sources to tell whether silence means no news.

    Take it before the news, or a check that ended in between would be shown as done without what it found.
    """
    topics = [topic] if topic else []
    watched, broken = accounts.followed(topics), accounts.broken(topics)
    behind = watched.filter(state=SourceState.BEHIND, paused=False)
    counts = watched.aggregate(
        source_count=Count("pk"),
        paused_count=Count("pk", filter=Q(paused=True)),
        unchecked_count=Count("pk", filter=Q(paused=False, state=SourceState.UNCHECKED)),
        listless_count=Count("pk", filter=Q(paused=False, state=SourceState.NO_LIST)),
        behind_count=Count("pk", filter=Q(paused=False, state=SourceState.BEHIND)),
        checking_count=Count("pk", filter=Q(paused=False, wanted_at__isnull=False)),
        checked_at=Max("last_success"),
    )
    named = [(source, accounts.advice(source)) for source in broken[:MOST_NAMED]]
    return {
        "watched_url": reverse("topic-sources" if topic else "sources", args=topics, query={"followed": "yes"}),
        "broken": named,
        "broken_count": broken.count() if len(named) == MOST_NAMED else len(named),
        "behind": list(behind[:MOST_NAMED]) if counts["behind_count"] else [],
        "scan_count": queue.of_topics(topics or None).filter(finished=False).count(),
        **counts,
    }


def for_home_page(request: HttpRequest) -> dict[str, Any]:
    user, items, watched = reader(request), NewsFilter().items(), watch_summary()
    heads = Order.NEWEST.sort(Order.NEWEST.heads(readers.unread(items, user)))
    ids = list(heads.values_list("pk", flat=True)[: ON_HOME_PAGE + 1])
    return {"stories": shown(ids[:ON_HOME_PAGE], items, user), "has_more": len(ids) > ON_HOME_PAGE, **watched}
