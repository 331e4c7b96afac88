"""What can be done with selected rejected links, however many they are."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import cast

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.models import User
from django.contrib.messages import ERROR, INFO, SUCCESS, WARNING
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.template.response import TemplateResponse
from django.utils.timezone import localtime
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from frontier.admin.base import readable
from frontier.admin.corrections import MOST_CORRECTIONS, CorrectionsForm, to_correct
from frontier.corpus.exports.spreadsheets import csv_response
from frontier.inputs.patterns import directory_pattern
from frontier.models import RejectedLink, ReviewJob, Rule
from frontier.review import jobs, rules
from frontier.review.reach import covers_a_site, widest_first
from frontier.wording import enumerated, in_words

Admin = admin.ModelAdmin[RejectedLink]
Links = QuerySet[RejectedLink]
COLUMNS = ("crawl", "raw", "url", "host", "stage", "code", "reason", "count", "page", "review", "by", "at")
OVERRULING = (
    ("queued", SUCCESS, _("Links queued: %(count)s.")),
    ("known", INFO, _("Downloaded already: %(count)s.")),
    ("paused", INFO, _("Waiting for their paused crawl to be resumed: %(count)s.")),
    ("files", WARNING, _("Links to files: %(count)s. Each is requested, but kept only if the server sends a page.")),
    ("protected", WARNING, _("Not queued: %(count)s. robots.txt and the address guard cannot be overruled here.")),
    ("unaddressed", WARNING, _("Not queued: %(count)s. A link needs a web address, or a correction.")),
)
UNDOING = (
    ("reconsidered", SUCCESS, _("Decisions taken back: %(count)s.")),
    ("unqueued", SUCCESS, _("Links that left the queue: %(count)s.")),
    ("requeued", SUCCESS, _("Dropped links back in the queue: %(count)s.")),
    ("refused", WARNING, _("Dropped links that stay out, for another reason: %(count)s.")),
    ("ruled", WARNING, _("Settled by a rule: %(count)s. To take that back, delete the rule.")),
)
RULING = (
    ("replaced", WARNING, _("Rules that said the opposite, and were replaced: %(count)s.")),
    ("queued", INFO, _("Links that joined a queue: %(count)s. A paused or ended crawl fetches them when resumed.")),
    ("outdated", WARNING, _("Links that are blocked now, and no longer crawled anyway: %(count)s.")),
    ("unqueued", INFO, _("Links that left the queue: %(count)s.")),
)
MOST_NAMED = 20  # patterns, in a question or a message
JOB_STATES: dict[str, tuple[int, StrOrPromise]] = {
    ReviewJob.State.RUNNING: (
        INFO,
        _("“%(action)s” runs in the background. Links done: %(done)s of %(total)s. Reload to see how far it is."),
    ),
    ReviewJob.State.FINISHED: (SUCCESS, _("“%(action)s” has finished.")),
    ReviewJob.State.FAILED: (
        ERROR,
        _("“%(action)s” failed. Links done: %(done)s of %(total)s. Run it again; the cause is in the server's log."),
    ),
}


@admin.action(description=_("Crawl anyway"), permissions=["review"])
def crawl_anyway(model_admin: Admin, request: HttpRequest, links: Links) -> HttpResponse | None:
    form = CorrectionsForm(to_correct(links), request.POST if "corrected" in request.POST else None)
    if form.fields and not form.is_valid():
        title = gettext("Correct malformed links")
        return _ask(model_admin, request, "corrections", title=title, form=form, limit=MOST_CORRECTIONS)
    _start(request, "crawl_anyway", links, form.corrections if form.fields else {})
    return None


def _action(
    name: str, description: StrOrPromise, permission: str
) -> Callable[[Admin, HttpRequest, Links], HttpResponse | None]:
    @admin.action(description=description, permissions=[permission])
    def act(model_admin: Admin, request: HttpRequest, links: Links) -> HttpResponse | None:
        if name in jobs.RULE_ACTIONS:
            return _make_rules(model_admin, request, links, name, description)
        _start(request, name, links, {})
        return None

    act.__name__ = name
    return act


def _make_rules(
    model_admin: Admin, request: HttpRequest, links: Links, name: str, title: StrOrPromise
) -> HttpResponse | None:
    """A block is shown first, and so is a "directory" that is a whole site."""
    action, pattern_of = jobs.RULE_ACTIONS[name]
    newest = _newest_row_shown(request)
    links = links.filter(pk__lte=newest)  # a running crawl adds to "all", while the user reads the question
    patterns = rules.patterns_of([links], pattern_of)
    every = sorted(set().union(*patterns.values()))
    needs_asking = action == Rule.Action.BLOCK or (pattern_of is directory_pattern and any(map(covers_a_site, every)))
    if every and needs_asking and "post" not in request.POST:
        reaches = widest_first(patterns, action)
        others = [readable(reach.pattern) for reach in reaches[MOST_NAMED:]]
        return _ask(
            model_admin, request, "reach", title=title, reaches=reaches[:MOST_NAMED], others=others, newest=newest
        )
    _start(request, name, links, {})
    if every:
        named = [*map(readable, every[:MOST_NAMED]), *["…"] * (len(every) > MOST_NAMED)]
        messages.info(request, gettext("The patterns: %(patterns)s") % {"patterns": enumerated(named)})
    return None


def _newest_row_shown(request: HttpRequest) -> int:
    with suppress(KeyError, ValueError):
        return int(request.POST["newest"])
    return RejectedLink.objects.order_by("pk").values_list("pk", flat=True).last() or 0


def _ask(model_admin: Admin, request: HttpRequest, template: str, **context: object) -> HttpResponse:
    """A form that sends the action again, with the same selection."""
    context |= {"selected": request.POST.getlist(ACTION_CHECKBOX_NAME), **model_admin.admin_site.each_context(request)}
    return TemplateResponse(request, f"admin/frontier/rejectedlink/{template}.html", context)


def _start(request: HttpRequest, action: str, links: Links, corrections: Mapping[int, str]) -> None:
    if outcome := jobs.start(action, links, _user(request), corrections):
        _report(request, action, outcome)


def report_jobs(request: HttpRequest) -> None:
    """Tell a user how far their large actions have come, and once what came of each."""
    names = {action.__name__: action.short_description for action in ACTIONS}  # type: ignore[union-attr]
    for job in ReviewJob.objects.filter(user=_user(request)).defer("ids").order_by("pk"):
        level, sentence = JOB_STATES[job.state]
        messages.add_message(
            request, level, sentence % {"action": names[job.action], "done": job.done, "total": job.total}
        )
        if job.state != ReviewJob.State.RUNNING:
            if job.done:
                _report(request, job.action, jobs.Outcome.of(job))
            job.delete()


def _report(request: HttpRequest, action: str, outcome: jobs.Outcome) -> None:
    counts = outcome.counts
    if action == "confirm":
        sentence = gettext(
            "Rejections confirmed: %(count)s. These links stay off the list in the topic's later crawls."
        )
        messages.success(request, sentence % {"count": counts["confirmed"]})
    elif action == "reconsider":
        say_counts(request, UNDOING, counts)
        if not any(counts.values()):
            messages.info(request, gettext("Nothing had been decided about these links."))
    elif action == "crawl_anyway":
        say_counts(request, OVERRULING, counts)
        for crawl, reason in outcome.refusals.items():
            refused = gettext("The links of crawl %(number)s were not queued. %(reason)s")
            messages.error(request, refused % {"number": crawl, "reason": in_words(reason)})
    elif counts["rules"]:
        messages.success(
            request, gettext("Rules made: %(rules)s. Links that they took off the list: %(settled)s.") % counts
        )
        say_counts(request, RULING, counts)
        if jobs.RULE_ACTIONS[action][0] == Rule.Action.ALLOW:
            messages.info(request, rules.WHAT_ALLOWING_DOES)
    else:
        messages.warning(request, gettext("No rule was made: none of these links has a web address."))


def say_counts(
    request: HttpRequest, sentences: Iterable[tuple[str, int, StrOrPromise]], counts: Mapping[str, int]
) -> None:
    for name, level, words in sentences:
        if counts.get(name):
            messages.add_message(request, level, words % {"count": counts[name]})


@admin.action(description=_("Export as CSV"), permissions=["view"])
def export_csv(model_admin: Admin, request: HttpRequest, links: Links) -> StreamingHttpResponse:
    return csv_response("rejected-links.csv", COLUMNS, _exported(links))


def _exported(links: Links) -> Iterator[tuple[object, ...]]:
    for row in links.select_related("decided_by").iterator():
        when = row.decided_at and localtime(row.decided_at).isoformat(timespec="seconds")
        link = (row.crawl_id, row.raw, row.url, row.host, row.stage, row.code, row.why, row.count, row.found_on)
        yield *link, row.review, row.decided_by and row.decided_by.get_username(), when


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


ACTIONS = (
    crawl_anyway,
    _action("confirm", _("Confirm the rejection"), "review"),
    _action("allow_host", _("Always allow this host"), "rule"),
    _action("allow_directory", _("Always allow this directory"), "rule"),
    _action("block_host", _("Always block this host"), "rule"),
    _action("block_directory", _("Always block this directory"), "rule"),
    _action("reconsider", _("Put back on the list to review"), "review"),
    export_csv,
)
