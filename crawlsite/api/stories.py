"""News as a reader wants it: by story. Unlike a cursor over the items, reading it leaves no trace."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import ValidationError

from crawlsite.api.access import editor
from crawlsite.api.documents import CitationOut, cited
from crawlsite.api.errors import REFUSALS
from crawlsite.api.news import WantedNews
from crawlsite.api.paging import Limit
from crawlsite.dashboard.access import topic_or_404
from crawlsite.dashboard.lists import LARGEST_ID
from frontier.models import Document, NewsItem
from frontier.news import joining
from frontier.news.items import Order, firsts, loaded
from frontier.news.records import key_as_text
from frontier.news.stories import Story, stories_of_items

router = Router(tags=["News"])

DOCUMENT = "/topics/{int:topic}/documents/{int:document}"
MOST_JOINED = 500
DocumentId = Annotated[int, Field(ge=1, le=LARGEST_ID)]


class Backwards(Limit):
    before: int | None = Field(None, ge=1, le=LARGEST_ID, description="The `before` of the previous answer.")
    order: Order = Order.NEWEST


class Joined(Schema):
    document_ids: list[DocumentId] = Field(max_length=MOST_JOINED, description="The others, of any topics.")


class StoryOut(Schema):
    found: datetime = Field(description="When the latest of its articles was, reprints aside.")
    summary: str = Field(description="Whole sentences from the first of its articles.")
    articles: list[CitationOut]
    event: str = Field(description="As on its news items.")
    sources: list[str] = Field(description="The names of those that carry it.")
    weight: float


class Stories(Schema):
    items: list[StoryOut]
    before: int | None = Field(description="Pass this to get those that follow.")
    more: bool


@router.get("/stories", response={200: Stories, **REFUSALS})
def list_stories(request: HttpRequest, wanted: Query[WantedNews], window: Query[Backwards]) -> dict[str, Any]:
    """The last found or the weightiest first, each with those of its articles that the filter lets through."""
    items, order = wanted.filter().items(), window.order
    heads = order.heads(firsts(items))
    found = list(order.sort(order.after(heads, window.before) if window.before else heads)[: window.limit + 1])
    shown = {each.event: each for each in found[: window.limit]}
    stories = {story.event: story for story in stories_of_items(loaded(items.filter(event__in=shown)))}
    return {
        "items": [_described(stories[event], head) for event, head in shown.items() if event in stories],
        "before": found[: window.limit][-1].pk if found else window.before,
        "more": len(found) > window.limit,
    }


@router.post(f"{DOCUMENT}/join", auth=editor, response={204: None, **REFUSALS})
def join_stories(request: HttpRequest, topic: int, document: int, joined: Joined) -> Status[None]:
    """Makes one story of this document and others, and of the news that stands with any of them."""
    wanted = {get_object_or_404(topic_or_404(topic).documents, pk=document).pk, *joined.document_ids}
    documents = Document.objects.filter(pk__in=wanted, topic__deleting=False)
    if unknown := wanted.difference(documents.values_list("pk", flat=True)):
        message = _("There is no document %(number)s.") % {"number": min(unknown)}
        raise ValidationError([{"loc": ("document_ids",), "msg": message}])
    joining.join(documents)
    return Status(204, None)


@router.post(f"{DOCUMENT}/part", auth=editor, response={204: None, **REFUSALS})
def part_story(request: HttpRequest, topic: int, document: int, no_reprint: bool = False) -> Status[None]:
    """Makes this document a story of its own, with its reprints and files.

    If it counts as a reprint, its original comes too. With `no_reprint` that stays, and this is news in its own right.
    """
    part = joining.part_reprint if no_reprint else joining.part
    part(get_object_or_404(topic_or_404(topic).documents, pk=document))
    return Status(204, None)


def _described(story: Story, head: NewsItem) -> dict[str, Any]:
    return {
        "found": head.found_at,
        "summary": story.summary,
        "articles": [cited(each) for each in story.articles],
        "event": key_as_text("e", story.event),
        "sources": story.sources,
        "weight": story.weight,
    }
