"""The review of rejected links."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localtime
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontier.admin.actions import ACTIONS, report_jobs
from frontier.admin.base import RecordAdmin, cut, link, readable
from frontier.admin.listing import FILTERS, RejectedLinks
from frontier.engine.reasons import DROPPED
from frontier.models import Crawl, RejectedLink, Review
from frontier.models.review import KIND


@admin.register(RejectedLink)
class RejectedLinkAdmin(RecordAdmin[RejectedLink]):
    list_display = ["address", "raw_value", "why", "count", "found", "decision"]
    list_filter = FILTERS
    search_fields = ["url", "raw"]
    ordering = [f"-{name}" for name in (*KIND, "host", "id")]  # the index's own order
    sortable_by = ["count"]
    fields = ["url", "raw", "its_host", "why", "count", "found", "decision"]
    actions = ACTIONS

    def has_review_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("frontier.change_rejectedlink")

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["frontier.change_rejectedlink", "frontier.add_rule"])

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if request.method == "GET":
            report_jobs(request)
        return super().changelist_view(request, extra_context)

    def get_changelist(self, request: HttpRequest, **kwargs: object) -> type[RejectedLinks]:
        return RejectedLinks

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[RejectedLink], search_term: str
    ) -> tuple[QuerySet[RejectedLink], bool]:
        """`RejectedLinks` does the searching."""
        return queryset, False

    @admin.display(description=_("URL"))
    def address(self, row: RejectedLink) -> str:
        return readable(row.url) or gettext("(no address)")

    @admin.display(description=_("raw value"))
    def raw_value(self, row: RejectedLink) -> str:
        return format_html("<code>{}</code>", cut(row.raw))

    @admin.display(description=_("reason"))
    def why(self, row: RejectedLink) -> str:
        if row.code == DROPPED.code:  # it is filed with what rules block, but no rule did it
            return row.why
        return format_html('<span class="stage">{}</span> {}', row.get_stage_display(), row.why)

    @admin.display(description=_("host"))
    def its_host(self, row: RejectedLink) -> str:
        return row.host and link(row.host, "admin:frontier_rejectedlink_changelist", host=row.host)

    @admin.display(description=_("found on"))
    def found(self, row: RejectedLink) -> str:
        if row.found_on is None:
            return link(Crawl(pk=row.crawl_id), "crawl", row.crawl_id)
        label = gettext("Page %(page)s of crawl %(crawl)s") % {"page": row.found_on, "crawl": row.crawl_id}
        return link(label, "page-links", row.crawl_id, row.found_on)

    @admin.display(description=_("review"))
    def decision(self, row: RejectedLink) -> str:
        if row.code == DROPPED.code and row.review == Review.RULED:
            return gettext("Dropped")
        if not row.decided_at:
            return row.get_review_display()
        when = date_format(localtime(row.decided_at), "DATETIME_FORMAT")
        return format_html("{}<small>{}<br>{}</small>", row.get_review_display(), row.decided_by or "", when)
