"""A topic's documents: listed, searched, read and exported."""

from datetime import date, datetime
from typing import Any, Literal

from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema
from ninja.errors import ValidationError

from crawlsite.api.errors import REFUSALS, valid
from crawlsite.api.paging import Batch, ByCursor, ByOffset
from crawlsite.api.topics import Among
from crawlsite.dashboard.access import topic_or_404
from crawlsite.dashboard.collection.exports import download_documents
from crawlsite.dashboard.collection.filters import FilterForm, SearchForm
from crawlsite.dashboard.templatetags.attached import files_listed
from frontier.corpus.exports.records import of_document
from frontier.corpus.exports.tables import json_fields
from frontier.corpus.filters import DateOrder, Filter, Verdict
from frontier.corpus.search import Results, Search, browse
from frontier.models import Change, Document, Topic
from frontier.news.stories import Article, articles_of

router = Router(tags=["Documents"])


class Wanted(Schema):
    q: str | None = Field(None, description="Words, as in the search box.")
    verdict: Verdict | None = None
    kind: Literal["article", "list", "file", "other", "readable"] | None = Field(
        None, description="`readable` is what the screens start with: articles and files."
    )
    host: str | None = None
    since: date | None = Field(None, description="By the date that it states, or else the day it was first seen.")
    until: date | None = None
    change: Change | None = Field(None, description="What the latest visit found.")
    moved_by: int | None = Field(None, description="The id of a document: those whose verdicts its mark has changed.")

    def filter(self) -> Filter:
        return valid(FilterForm(self.model_dump(exclude_none=True))).filter


class Sought(Wanted):
    source: int | None = Field(None, description="The id of a source.")
    order: DateOrder | None = None

    def filter(self) -> Filter:
        return valid(SearchForm(self.model_dump(exclude_none=True))).filter


class DocumentOut(Schema):
    """A line of the JSON Lines export, with its ids."""

    id: int
    topic_id: int
    url: str
    title: str
    score: float | None
    relevant: bool
    change: str | None
    host: str
    language: str | None
    published: date | None
    downloaded: datetime
    duplicate_group: str | None
    attachments: list[dict[str, Any]]
    text: str
    kind: str | None
    headline: str | None
    author: str | None
    credit: str | None
    document_number: str | None
    published_inferred: bool
    first_seen: datetime
    part: int
    unread: str | None = Field(description="Why a file's text is missing or not whole, as a code.")
    recognised: bool = Field(description="Whether any of its text was recognised from pictures.")
    replaced: bool = Field(description="Whether it is a file whose notice now links to another in its place.")


class CitationOut(Schema):
    """What it takes to cite a document."""

    document_id: int
    topic_id: int
    headline: str
    source_name: str
    document_number: str | None
    day: date
    is_day_found: bool = Field(description="Whether it states no date, so that `day` is when it was found.")
    url: str
    caveats: list[str] = Field(description="In words: that its page is gone, or why its text is not whole.")


class FileOut(Schema):
    name: str
    url: str
    document_id: int | None = Field(description="Null if it was not downloaded.")


class ReadingOut(DocumentOut):
    citation: CitationOut
    files: list[FileOut] = Field(description="Those that are attached to it.")


class HitOut(Schema):
    document: DocumentOut
    citation: CitationOut
    snippet: str
    duplicates: int = Field(description="How many other matches are copies of it.")


class Hits(Schema):
    items: list[HitOut]
    count: int
    partial: bool = Field(description="Whether so many match that only the newest were ranked.")


@router.get("/topics/{int:topic}/documents", response={200: Batch[DocumentOut], **REFUSALS})
def list_documents(request: HttpRequest, topic: int, wanted: Query[Wanted], window: Query[ByCursor]) -> dict[str, Any]:
    """With their text, in the order that they were found."""
    documents = wanted.filter().documents(topic_or_404(topic))
    return window.of(documents.select_related("body").defer("terms", "body__data", "body__rendered_data"), described)


@router.get("/topics/{int:topic}/documents/{int:document}", response={200: ReadingOut, **REFUSALS})
def get_document(request: HttpRequest, topic: int, document: int) -> dict[str, Any]:
    found = get_object_or_404(Filter().documents(topic_or_404(topic)), pk=document)
    files = [
        {"name": each.link["name"], "url": each.link["url"], "document_id": each.copy and each.copy.pk}
        for each in files_listed(found)
    ]
    return described(found) | {"citation": cited(articles_of([found])[0]), "files": files}


@router.get("/search", response={200: Hits, **REFUSALS})
def search_documents(
    request: HttpRequest, among: Query[Among], wanted: Query[Sought], part: Query[ByOffset]
) -> dict[str, Any]:
    """The best matches of `q` first, unless another `order` is asked for. An address is listed once.

    With an `order`, `q` may be left out.
    """
    if not (wanted.q or "").strip() and not wanted.order:
        raise ValidationError([{"loc": ("q",), "msg": "Field required"}])
    topics = Topic.objects.filter(deleting=False).only("pk")
    chosen = list(topics.filter(pk__in=among.ids()) if among.topic else topics)
    hits = browse(chosen, wanted.filter(), wanted.order) if wanted.order else Search(chosen, wanted.filter())
    return page_of_hits(hits, part)


@router.get("/topics/{int:topic}/export.{format}", response={200: None, **REFUSALS})
def export_topic(
    request: HttpRequest, topic: int, format: Literal["jsonl", "csv", "warc", "warc.gz"], wanted: Query[Wanted]
) -> StreamingHttpResponse:
    """All the documents that the filter lets through, as one file."""
    return download_documents(topic_or_404(topic), wanted.filter(), format)


def page_of_hits(hits: Results, part: ByOffset) -> dict[str, Any]:
    count, shown = len(hits), hits[part.offset : part.offset + part.limit]
    items = [
        {
            "document": described(hit.group.first),
            "citation": cited(article),
            "snippet": "".join(piece.text for piece in hit.snippet),
            "duplicates": hit.group.count,
        }
        for hit, article in zip(shown, articles_of(hit.group.first for hit in shown), strict=True)
    ]
    return {"items": items, "count": count, "partial": hits.is_partial}


def described(document: Document) -> dict[str, Any]:
    return {"id": document.pk, "topic_id": document.topic_id} | json_fields(of_document(document))


def cited(article: Article) -> dict[str, Any]:
    document = article.document
    own = {
        name: getattr(article, name) for name in ("headline", "source_name", "day", "is_day_found", "url", "caveats")
    }
    return own | {
        "document_id": document.moved_to_id or document.pk,
        "topic_id": document.topic_id,
        "document_number": document.document_number or None,
    }
