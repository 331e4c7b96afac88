"""The list of rejected links: its filters, its search and the summary on top."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext_lazy as _

from extraction.reasons import RefusedError
from frontier.admin.base import ChosenFilter, CrawlFilter, HostFilter
from frontier.models import Crawl, RejectedLink, Review, Stage
from frontier.review.addresses import digest_of, one_address
from frontier.review.summary import Summary

SEARCHED = 50_000  # rows that a search reads unless it is asked to be thorough; no index finds part of a URL
THOROUGH = "thorough"


class ReviewFilter(admin.SimpleListFilter):
    """Unless asked otherwise, the list holds what is still to review."""

    title = _("review")
    parameter_name = "review"

    def value(self) -> str:
        return super().value() or Review.OPEN

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Any]) -> list[tuple[str, Any]]:
        return [*Review.choices, ("all", _("All"))]

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        _unfiltered, *choices = super().choices(changelist)
        yield from choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[RejectedLink]) -> QuerySet[RejectedLink]:
        return queryset if self.value() == "all" else queryset.filter(review=self.value())


class StageFilter(admin.SimpleListFilter):
    title = _("stage")
    parameter_name = "stage"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Any]) -> list[tuple[str, Any]]:
        return Stage.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[RejectedLink]) -> QuerySet[RejectedLink]:
        return queryset.filter(stage=self.value()) if self.value() else queryset


class ReasonFilter(ChosenFilter):
    title = _("reason")
    parameter_name = "code"


FILTERS = (ReviewFilter, ReasonFilter, HostFilter, CrawlFilter, StageFilter)


class RejectedLinks(ChangeList):
    """With `?thorough=1` it searches and counts every row, however long that takes."""

    search_was_cut = False
    searched = SEARCHED

    def get_filters_params(self, params: dict[str, Any] | None = None) -> dict[str, Any]:
        return {name: value for name, value in super().get_filters_params(params).items() if name != THOROUGH}

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[RejectedLink]:
        links = super().get_queryset(request, exclude_parameters)
        if not (text := self.query.strip()):
            return links
        found = RejectedLink.objects.filter(_containing(text))
        self.search_was_cut = THOROUGH not in self.params and links[SEARCHED:].exists()
        if not self.search_was_cut:
            return links & found
        ids = found.filter(pk__in=links[:SEARCHED].values("pk")).values("pk")
        with suppress(RefusedError):  # a whole address is found wherever it stands
            same = links.filter(crawl__in=Crawl.objects.all(), digest=digest_of(one_address(text)))
            ids = ids.union(same.order_by().values("pk"))
        return RejectedLink.objects.filter(pk__in=ids).order_by(*links.query.order_by)

    def get_results(self, request: HttpRequest) -> None:
        self.summary = Summary(self.queryset, exact=THOROUGH in self.params)
        self.paginator = Paginator(self.summary.links.prefetch_related("decided_by"), self.list_per_page)
        self.paginator.count = self.result_count = self.summary.total  # the summary has counted them already
        page = self.paginator.get_page(self.page_num)  # an action may have emptied the last page
        self.result_list, self.page_num, self.multi_page = page.object_list, page.number, page.has_other_pages()
        self.show_admin_actions, self.show_full_result_count, self.can_show_all = True, False, False
        self.full_result_count = None

    @property
    def reasons(self) -> list[tuple[Any, str]]:
        return [
            (each, self.get_query_string({"stage": each.stage, "code": each.code})) for each in self.summary.reasons
        ]

    @property
    def hosts(self) -> list[tuple[str, int, str]]:
        return [(host, count, self.get_query_string({"host": host})) for host, count in self.summary.hosts]

    @property
    def thorough_url(self) -> str:
        return self.get_query_string({THOROUGH: "1"})


def _containing(text: str) -> Q:
    """Addresses are shown decoded and stored encoded, so both spellings are tried."""
    return Q(url__icontains=iri_to_uri(text)) | Q(raw__icontains=text)
