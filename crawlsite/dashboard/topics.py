"""The home page, with the news and the topics, and one topic with its crawls."""

from typing import Any

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from crawlsite.dashboard.access import can_view, reader, topic_or_404
from crawlsite.dashboard.collection.verdicts import RELEVANT
from crawlsite.dashboard.keeping import offer_of
from crawlsite.dashboard.lists import paginate, table_response, wants_csv
from crawlsite.dashboard.news.stories import for_home_page
from crawlsite.dashboard.results import count_results
from crawlsite.sample import tour
from frontier.corpus.grouping import Grouped
from frontier.models import ACTIVE, Crawl, Topic
from frontier.news.readers import count_unread
from frontier.sources import accounts

COLUMNS = ("id", "created_at", "for_news", "is_recrawl", "strategy", "state", "downloaded", "relevant", "errors", "why")


@can_view
def home(request: HttpRequest) -> HttpResponse:
    sample = tour.Sample()
    is_starting = sample.is_starting  # asked first, or a crawl that began meanwhile would never be shown
    context = for_home_page(request) | _listing(request, sample)
    context["changing"] |= bool(context["checking_count"] or is_starting)
    return render(request, "dashboard/home.html", context)


@can_view
def all_topics(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboard/topics.html", _listing(request, tour.Sample()))


def _listing(request: HttpRequest, sample: tour.Sample) -> dict[str, Any]:
    crawls = Crawl.objects.filter(topic=OuterRef("pk"), comparison=None)
    foremost = crawls.alias(active=Q(state__in=ACTIVE)).order_by("-active", "-pk").values("pk")
    topics = Topic.objects.filter(deleting=False).defer("seeds").order_by("-pk")
    if query := request.GET.get("q", "").replace("\0", "").strip()[:200]:
        topics = topics.filter(Q(name__icontains=query) | Q(keywords__icontains=query))
    full = foremost.filter(for_news=False)  # a run for news downloads next to nothing
    described = topics.annotate(foremost=Subquery(foremost[:1]), full=Subquery(full[:1]), opening=Left("seeds", 200))
    listed = paginate(request, described)
    shown = Crawl.objects.defer("seeds", "progress").in_bulk(
        [pk for each in listed for pk in (each.foremost, each.full)]
    )
    unread = count_unread([topic.pk for topic in listed], reader(request))
    relevant = Grouped(RELEVANT.of_each(list(listed))).count_by("topic")
    return {
        "sample": sample,
        "library_count": accounts.library().count(),
        "query": query,
        "listed": listed,
        "rows": [
            (each, shown.get(each.foremost), shown.get(each.full), unread.get(each.pk, 0), relevant.get(each.pk, 0))
            for each in listed
        ],
        "changing": any(crawl.is_active for crawl in shown.values()),
    }


@can_view
def crawls_of(request: HttpRequest, topic: int) -> HttpResponseBase:
    shown = topic_or_404(topic)
    crawls = shown.crawls.defer("seeds", "progress").order_by("-pk")
    if wants_csv(request):
        return table_response(f"topic-{topic}-crawls.csv", COLUMNS, crawls.iterator())
    listed = paginate(request, crawls, size=20)
    latest = shown.crawls.filter(comparison=None, for_news=False).order_by("pk").defer("progress").last()
    context = {
        "topic": shown,
        "listed": listed,
        "rows": [(crawl, count_results(crawl)) for crawl in listed],
        "latest": latest,
        "source_count": accounts.followed([topic]).count(),
        "offer": offer_of(request, shown, latest) if latest else None,
        "active": shown.crawls.filter(state__in=ACTIVE, comparison=None, for_news=False).first(),
        "changing": any(crawl.is_active for crawl in listed),
    }
    return render(request, "dashboard/topic.html", context)
