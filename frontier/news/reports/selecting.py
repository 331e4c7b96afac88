"""Which stories a report holds.

An article counts on its own date. One that has none counts on the day it was found if it came as news. Backlog without
a date is left out, since a first crawl finds years of articles in a day. In a folder it stays: someone has chosen it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from operator import attrgetter

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, TruncDate
from django.utils import timezone
from django.utils.translation import gettext as _

from frontier.corpus.filters import FIRST_DAY, LAST_DAY, READABLE, of_kind
from frontier.models import Document, Folder, NewsItem, Topic
from frontier.news.picks import folders
from frontier.news.reports.periods import Period
from frontier.news.stories import TOLD_FIELDS, Story, stories_of
from frontier.storage import bulk

MOST_ARTICLES = 20_000  # their references alone fill some 700 pages


class TooLargeError(Exception):
    """Its message is for the user."""


@dataclass(frozen=True, slots=True)
class Selection:
    period: Period
    topics: Sequence[Topic]  # none, if it is of a folder
    folder: Folder | None
    stories: Sequence[Story]  # the earliest first, and without summaries
    undated: int = 0  # articles that may be of the period, and are left out
    outside: int = 0  # a folder's articles of other days


def of_topics(topics: Collection[Topic], since: date | None, until: date | None) -> Selection:
    """Of these, or of all."""
    topics = list(topics or Topic.objects.filter(deleting=False).order_by("name"))
    articles, (first, last) = _relevant_articles(topics), _bounds(since, until)
    start, end = (timezone.make_aware(datetime.combine(*each)) for each in ((first, time.min), (last, time.max)))
    dated = articles.filter(published__range=(first, last), moved_to=None)
    undated = articles.filter(published=None)
    news = undated.filter(pk__in=NewsItem.objects.filter(found_at__range=(start, end)).values("document"))
    stories = _stories(dated, news.exclude(moved_to__published__isnull=False))

    # What was found before the period cannot have been published in it.
    backlog = undated.filter(news_item=None, moved_to=None, first_seen__gte=start)
    backlog = backlog.exclude(Exists(NewsItem.objects.filter(document__moved_to=OuterRef("pk"))))
    placed = {each.document.digest for story in stories for each in story.members}
    left_out = set(backlog.values_list("digest", flat=True)) - placed
    return Selection(_period(since, until, stories), topics, None, stories, undated=len(left_out))


def of_folder(folder: Folder, since: date | None, until: date | None) -> Selection:
    articles = folders.documents(folder)
    day = Coalesce("published", TruncDate(Coalesce("news_item__found_at", "first_seen")))
    within = articles.alias(day=day).filter(day__range=_bounds(since, until))
    stories = _stories(within)
    return Selection(_period(since, until, stories), (), folder, stories, outside=articles.count() - within.count())


def collected_days(topics: Collection[Topic]) -> Period | None:
    """From the earliest of their articles to the latest."""
    days = _relevant_articles(topics).aggregate(first=Min("published"), last=Max("published"))
    return Period(**days) if days["first"] else None


def _relevant_articles(topics: Collection[Topic]) -> QuerySet[Document]:
    """A file that is attached to one of them is a part of that one."""
    wanted = Document.objects.filter(of_kind(READABLE), relevant=True, withheld=False)
    notices = wanted.filter(topic=OuterRef("topic"), digest=OuterRef("notice"))
    dismissed_before_a_move = Exists(Document.objects.filter(moved_to=OuterRef("pk"), dismissed=True))
    kept = wanted.filter(~dismissed_before_a_move, topic__in=topics, dismissed=False, replaced_by=None)
    return kept.filter(Q(notice=None) | ~Exists(notices))


def _stories(*chosen: QuerySet[Document]) -> list[Story]:
    found = [each for part in chosen for each in part.only(*TOLD_FIELDS)[: MOST_ARTICLES + 1]]
    if len(found) > MOST_ARTICLES:
        message = _("That is %(count)s articles, and a report holds up to %(limit)s. Choose fewer days or topics.")
        count = sum(each.count() for each in chosen)
        raise TooLargeError(message % {"count": intcomma(count), "limit": intcomma(MOST_ARTICLES)})
    articles = {each.id: each for each in sorted(found, key=attrgetter("id"))}
    stories = stories_of((articles | _files_of(articles.values())).values(), summarised=False)
    # A file is only ever told with its notice.
    told = {story.event: story for story in stories for each in story.articles if each.document.id in articles}
    return sorted(told.values(), key=lambda story: (story.lead.day, -story.weight, story.lead.document.id))


def _files_of(articles: Collection[Document]) -> dict[int, Document]:
    notices = {(each.topic_id, each.digest) for each in articles if each.attachments}
    files = Document.objects.filter(withheld=False, moved_to=None, replaced_by=None).only(*TOLD_FIELDS)
    return {
        file.pk: file
        for chunk in bulk.chunks(notices)
        for file in files.filter(topic__in={topic for topic, _digest in chunk}, notice__in=[each[1] for each in chunk])
        if (file.topic_id, file.notice) in notices and file.mark is not False
    }


def _bounds(since: date | None, until: date | None) -> tuple[date, date]:
    return min(max(since or FIRST_DAY, FIRST_DAY), LAST_DAY), min(max(until or LAST_DAY, FIRST_DAY), LAST_DAY)


def _period(since: date | None, until: date | None, stories: Sequence[Story]) -> Period:
    """An open end reaches as far as the stories do. What runs since a day runs at least until today."""
    first, last = _bounds(since, until)
    days = [story.lead.day for story in stories] or [min(timezone.localdate(), last)]
    if not until:
        last = max(days[-1], first, timezone.localdate()) if since else days[-1]
    return Period(first if since else days[0], last)
