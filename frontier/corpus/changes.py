"""What each crawl of a topic found new, changed, gone and unchanged."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from frontier.corpus.filters import shareable
from frontier.models import Change, Crawl, Page, Topic

NEWS = (Change.NEW, Change.CHANGED, Change.GONE)


@dataclass(frozen=True, slots=True)
class Summary:
    crawl: Crawl
    new: int = 0
    changed: int = 0
    gone: int = 0
    unchanged: int = 0

    @property
    def counts(self) -> list[tuple[Change, int]]:
        return [(change, getattr(self, change)) for change in (*NEWS, Change.UNCHANGED)]


def summaries(crawls: Collection[Crawl]) -> list[Summary]:
    counts: dict[int, dict[str, int]] = {crawl.pk: {} for crawl in crawls}
    rows = Page.objects.filter(crawl__in=list(counts)).values_list("crawl", "change").annotate(count=Count("*"))
    for crawl_id, change, count in rows:
        counts[crawl_id][change] = count
    return [Summary(crawl, **counts[crawl.pk]) for crawl in crawls]


def own_crawls(topic: Topic) -> QuerySet[Crawl]:
    """The latest first. A comparison's runs leave the collection alone, so they are not among them."""
    return topic.crawls.filter(comparison=None).order_by("-pk")


def news(topic: Topic, limit: int) -> list[Page]:
    """The latest new and changed pages that are relevant."""
    found: list[Page] = []
    for crawl_id in own_crawls(topic).values_list("pk", flat=True):
        pages = Page.objects.filter(crawl=crawl_id, change__in=(Change.NEW, Change.CHANGED), document__relevant=True)
        found += shareable(pages).defer("terms", "headers").order_by("-number")[: limit - len(found)]
        if len(found) == limit:
            break
    return found
