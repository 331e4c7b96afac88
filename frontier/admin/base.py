"""What the admin's lists have in common."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.encoding import uri_to_iri
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from extraction.validation import MAX_URL_LENGTH
from frontier.models import Crawl

M = TypeVar("M", bound=Model)
SHOWN = 200  # characters of a URL or a raw value in a list
CRAWLS_OFFERED = 12
MOST_WORDS = 100  # of a search: each is a level of the query, and SQLite takes no more than 1,000


class LimitedSearchAdmin(admin.ModelAdmin[M]):
    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        values = [value for _name, given in request.GET.lists() for value in given]
        if any(len(value) > MAX_URL_LENGTH or len(value.split()) > MOST_WORDS for value in values):
            refusal = _("A search may have at most %(characters)s characters and %(words)s words.")
            messages.error(request, refusal % {"characters": MAX_URL_LENGTH, "words": MOST_WORDS})
            return HttpResponseRedirect(request.path)
        return super().changelist_view(request, extra_context)


class ListAdmin(LimitedSearchAdmin[M]):
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER  # each would read a large table again

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """A filter must not give away a feed's secret letter by letter, or hand PostgreSQL a NUL."""
        return "secret" not in lookup and "\0" not in value and super().lookup_allowed(lookup, value, request)


class RecordAdmin(ListAdmin[M]):
    """Rows that the engine writes. A topic is deleted in the dashboard, which can do it at any size."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class AdministratorsAdmin(ListAdmin[M]):
    """For administrators only, whatever permissions someone else is given."""

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return bool(request.user.is_superuser)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class ChosenFilter(admin.SimpleListFilter):
    """For a column with too many values to list. A link in the page chooses one, and the filter then shows it."""

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Any]) -> list[tuple[str, str]]:
        value = self.value()
        return [(value, value)] if value else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{str(self.parameter_name): self.value()})


class HostFilter(ChosenFilter):
    title = _("host")
    parameter_name = "host"


class CrawlFilter(admin.SimpleListFilter):
    """The latest crawls. Any other's rows are reached from the list of crawls."""

    title = _("crawl")
    parameter_name = "crawl"

    def has_output(self) -> bool:
        return True

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Any]) -> Iterator[tuple[str, str]]:
        latest = Crawl.objects.filter(comparison=None).order_by("-pk").values("pk")[:CRAWLS_OFFERED]
        crawls = Crawl.objects.filter(pk__in=latest) | Crawl.objects.filter(pk=self._chosen())
        for pk, name in crawls.filter(topic__deleting=False).order_by("-pk").values_list("pk", "topic__name"):
            yield str(pk), f"{Crawl(pk=pk)} · {cut(name, 30)}"

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(crawl=self._chosen()) if self.value() else queryset

    def _chosen(self) -> int:
        if not re.fullmatch("[0-9]{0,18}", value := self.value() or ""):
            raise IncorrectLookupParameters
        return int(value or 0)


def readable(url: str) -> str:
    return cut(uri_to_iri(url))


def cut(text: str, length: int = SHOWN) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def link(label: object, route: str, *args: int, **query: object) -> str:
    return format_html('<a href="{}">{}</a>', reverse(route, args=args, query=query), label)
