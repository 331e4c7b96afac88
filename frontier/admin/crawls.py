"""Topics, crawls and pages. They are changed in the dashboard, whose forms check who may allow what."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontier.admin.base import CrawlFilter, HostFilter, RecordAdmin, link, readable
from frontier.models import OPTION_NAMES, Crawl, Page, Topic
from frontier.storage.bulk import CHUNK


@admin.register(Topic)
class TopicAdmin(RecordAdmin[Topic]):
    list_display = ["name", "keywords", "strategy", "scope", "max_pages", "created_at", "creator", "its_crawls"]
    list_filter = ["strategy", "scope", "allow_private"]
    search_fields = ["name", "keywords", "seeds"]
    fields = ["name", "created_at", "creator", "schedule", "keep_crawls", *OPTION_NAMES]  # never the feed's secret
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Topic]:
        return super().get_queryset(request).filter(deleting=False).select_related("created_by")

    def view_on_site(self, topic: Topic) -> str:
        return reverse("topic", args=[topic.pk])

    @admin.display(description=_("created by"), ordering="created_by__username")
    def creator(self, topic: Topic) -> str:
        return topic.created_by.get_username() if topic.created_by else self.get_empty_value_display()

    @admin.display(description=_("crawls"))
    def its_crawls(self, topic: Topic) -> str:
        return link(gettext("Crawls"), "admin:frontier_crawl_changelist", topic=topic.pk)


@admin.register(Crawl)
class CrawlAdmin(RecordAdmin[Crawl]):
    list_display = ["name", "topic", "state", "strategy", "downloaded", "relevant", "errors", "created_at", "review"]
    list_filter = ["state", "strategy", "created_at"]
    list_select_related = ["topic"]
    search_fields = ["topic__name", "keywords", "seeds"]
    fields = ["topic", "state", "why", "created_at", "ended_at", "downloaded", "relevant", "queued", "errors", "review"]
    fields += OPTION_NAMES
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Crawl]:
        return super().get_queryset(request).filter(topic__deleting=False)

    def view_on_site(self, crawl: Crawl) -> str:
        return reverse("crawl", args=[crawl.pk])

    @admin.display(description=_("crawl"), ordering="pk")
    def name(self, crawl: Crawl) -> str:
        return str(crawl)

    @admin.display(description=_("reason"))
    def why(self, crawl: Crawl) -> str:
        return crawl.why

    @admin.display(description=_("review"))
    def review(self, crawl: Crawl) -> str:
        """The number of pages is no link, since their list also has those that were found gone."""
        pages = link(gettext("Pages"), "admin:frontier_page_changelist", crawl=crawl.pk)
        rejected = link(gettext("Rejected links"), "admin:frontier_rejectedlink_changelist", crawl=crawl.pk)
        return format_html("{} · {}", pages, rejected)


@admin.register(Page)
class PageAdmin(RecordAdmin[Page]):
    list_display = ["address", "title", "rounded_score", "relevant", "its_host", "its_crawl", "fetched_at"]
    list_filter = [CrawlFilter, "relevant", "change", HostFilter]
    search_fields = ["url", "title"]
    fields = ["url", "title", "crawl", "status", "change", "score", "relevant", "depth", "fetched_at"]
    ordering = ["-crawl_id", "-number"]
    sortable_by = ()  # a crawl's results are sorted in the dashboard
    show_full_result_count = False  # it would read the table again

    def get_queryset(self, request: HttpRequest) -> QuerySet[Page]:
        """All pages have a number. Asking for one makes SQLite read a crawl's pages in the order they lie on disk."""
        return super().get_queryset(request).filter(number__gt=0).defer("terms", "headers")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Page], search_term: str
    ) -> tuple[QuerySet[Page], bool]:
        """A rare word takes a pass over every page. Its few finds are kept, or counting them would take another."""
        if not (text := search_term.strip()):
            return queryset, False
        found = queryset.filter(Q(url__icontains=iri_to_uri(text)) | Q(title__icontains=text))
        ids = list(found.order_by().values_list("pk", flat=True)[:CHUNK])
        return (found if len(ids) == CHUNK else Page.objects.filter(pk__in=ids).order_by(*self.ordering)), False

    def view_on_site(self, page: Page) -> str:
        return reverse("page", args=[page.crawl_id, page.number])

    @admin.display(description=_("URL"))
    def address(self, page: Page) -> str:
        return readable(page.url)

    @admin.display(description=_("score"))
    def rounded_score(self, page: Page) -> str | None:
        return None if page.score is None else f"{page.score:.3f}"

    @admin.display(description=_("host"))
    def its_host(self, page: Page) -> str:
        return link(page.host, "admin:frontier_page_changelist", crawl=page.crawl_id, host=page.host)

    @admin.display(description=_("crawl"))
    def its_crawl(self, page: Page) -> str:
        return link(Crawl(pk=page.crawl_id), "crawl", page.crawl_id)
