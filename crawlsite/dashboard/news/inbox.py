"""The inbox. Each button of a row names an act and its items, and the script only spares the reload."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from crawlsite.dashboard.access import can_view, check_editor, reader
from crawlsite.dashboard.lists import ids_of, last_shown
from crawlsite.dashboard.news.filters import InboxForm, Shelf
from crawlsite.dashboard.news.stories import shown, shown_again, watch_summary
from crawlsite.dashboard.picks import selection
from crawlsite.dashboard.picks.acts import ACTS, items_of
from frontier.models import Document, NewsItem, Topic
from frontier.news import joining, readers
from frontier.news.exports import FORMATS
from frontier.news.items import Order

STORIES = 50  # on a page
MOST_TOPICS = 100  # beside it
UNDO = "inbox-undo"  # in the session: when all was marked read
PARTINGS = {"part": joining.part, "part-reprint": joining.part_reprint}


@can_view
def inbox(request: HttpRequest) -> HttpResponse:
    form, user = InboxForm(request.GET), reader(request)
    if "act" in request.POST:
        return _act(request, form)
    form.offer_sources()
    watched = watch_summary(form.given("topic"))
    ids, words = list(form.heads(user).values_list("pk", flat=True)[: STORIES + 1]), form.given("q") or ""
    context = {
        "form": form,
        "topic": Topic.objects.filter(pk=form.given("topic"), deleting=False).defer("seeds").first(),
        "shelves": Shelf.choices,
        "by_weight": form.ordered_by is Order.WEIGHT,
        "orders": Order.choices,
        "stories": shown(ids[:STORIES], NewsItem.objects.none() if words else form.items(), user, words),
        "older": ids[STORIES - 1] if len(ids) > STORIES else None,
        "through": NewsItem.objects.order_by("pk").values_list("pk", flat=True).last() if ids else None,
        "undo": request.session.pop(UNDO, None),
        **_topics(form, user),
        **watched,
    }
    return render(request, "dashboard/news/inbox.html", context)


@can_view
def export(request: HttpRequest, format: str) -> StreamingHttpResponse:
    """The stories that are ticked, or else the list as it was shown, with its other pages."""
    if format not in FORMATS:
        raise Http404
    form, chosen = InboxForm(request.GET), FORMATS[format]
    is_selection = "document" in request.POST
    # These are on the screen, even if they have since been read, or a mark has changed their verdicts.
    seen = _posted(request, "document" if is_selection else "shown").filter(document__withheld=False)
    stories = Q(original__in=seen.values("original"))
    if not is_selection:
        through = last_shown(request)
        listed = form.shown(reader(request)).filter(pk__lte=through).order_by()
        stories |= Q(event__in=listed.values("event"), pk__lte=through)
    items = (form.items() | seen).filter(stories)
    name = f"news-{timezone.localdate()}.{chosen.extension}"
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return StreamingHttpResponse(
        chosen.write(items, form.ordered_by), content_type=chosen.content_type, headers=headers
    )


def _act(request: HttpRequest, form: InboxForm) -> HttpResponse:
    user, (act, _colon, subject) = reader(request), request.POST["act"].partition(":")
    back = reverse("home") if "home" in request.POST else request.get_full_path()
    ids = ids_of(subject.split(",")[: selection.MOST_IN_A_ROW])
    if act in ACTS and ids:
        items = NewsItem.objects.filter(topic__deleting=False).select_related("document").in_bulk(ids)
        moved = ACTS[act]([[items[pk].document for pk in ids if pk in items]] if items else [], user)
        if "X-In-Place" in request.headers:
            context = {"stories": shown_again(ids, user), "form": form, **_topics(form, user)}
            return render(request, "dashboard/news/in_place.html", context | {"moved_note": moved})
        if act in ("irrelevant", "dismiss"):
            messages.success(request, _("It can be restored from “Put away”."))
        if moved:
            messages.info(request, moved)
        return redirect(f"{back}#item-{ids[0]}")
    if act == "read-through" and ids:  # not what has arrived since the page was shown
        is_selection = "document" in request.POST
        read = _posted(request, "document") if is_selection else form.shown(user).filter(pk__lte=ids[0])
        if read.filter(~readers.is_read(user)).exists():  # so that a double click can still be undone
            request.session[UNDO] = readers.mark_read(read, user).isoformat()
    elif act == "join":
        _join(request, _posted(request, "document"))
    elif act in PARTINGS:
        _part(request, NewsItem.objects.filter(pk__in=ids[:1]), PARTINGS[act])
    elif act == "undo":
        with suppress(ValueError, OverflowError):
            readers.undo_read(datetime.fromisoformat(subject), user)
    return redirect(back)


def _join(request: HttpRequest, items: QuerySet[NewsItem]) -> None:
    check_editor(reader(request))
    if joining.join(Document.objects.filter(news_item__in=readers.with_reprints(items))):
        messages.success(request, _("They are now one story."))
    else:
        messages.error(request, _("Select two or more stories to join."))


def _part(request: HttpRequest, items: QuerySet[NewsItem], part: Callable[[Document], None]) -> None:
    check_editor(reader(request))
    for item in items:
        part(item.document)
        messages.success(request, _("“%(headline)s” is now a story of its own.") % {"headline": item.headline[:100]})


def _posted(request: HttpRequest, name: str) -> QuerySet[NewsItem]:
    return items_of(selection.rows(request.POST.getlist(name)))


def _topics(form: InboxForm, user: User) -> dict[str, Any]:
    topics = list(Topic.objects.filter(deleting=False).only("name").order_by("-pk")[:MOST_TOPICS])
    # A topic's link keeps the shelf and the filter, and a count stands only where it is the length of that list.
    is_counted = form.shelf == Shelf.UNREAD and not any(map(form.given, ("q", "since", "until")))
    counts = readers.count_unread([topic.pk for topic in topics], user) if is_counted else {}
    return {"topics": [(topic, counts.get(topic.pk, 0)) for topic in topics], "chosen_topic": form.given("topic")}
