"""Pages and documents in one shape, read a few at a time."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from django.db.models import F, Q, QuerySet

from frontier.corpus.filters import shareable
from frontier.models import Change, Document, Page
from frontier.storage import bulk

BATCHES = {"": 900, "text_data": 100, "data": 5}  # rows in memory, by what they need of a body: it may have 50 MiB
# What the formats read of a page or a document. The rest would double the time of loading it.
COLUMNS = (
    *("url", "host", "title", "headline", "author", "credit", "document_number", "language", "kind", "content_type"),
    *("published", "published_inferred", "score", "relevant", "duplicate_group", "part", "attachments", "unread"),
    *("recognised", "body"),
)
Row = TypeVar("Row", Page, Document)


@dataclass(frozen=True, slots=True)
class Record:
    row: Page | Document
    downloaded: datetime
    first_seen: datetime
    change: str  # of a document, only whether it is gone
    headers: Sequence[Sequence[str]] = ()

    @property
    def is_replaced(self) -> bool:
        row = self.row
        return (row.replaced_by if isinstance(row, Document) else getattr(row, "successor", None)) is not None


def of_pages(pages: QuerySet[Page], needs: str) -> Iterator[Record]:
    """In the order of their download. `needs` names the column of Body to load, if any."""
    pages = shareable(_with_parts(pages, "crawl") if needs == "data" else pages)
    for page in _in_batches(pages.order_by("number"), needs, "crawl", "fetched_at", "change", "headers"):
        yield Record(
            page, page.fetched_at, getattr(page, "known_since", None) or page.fetched_at, page.change, page.headers
        )


def of_documents(documents: QuerySet[Document], needs: str) -> Iterator[Record]:
    documents = _with_parts(documents, "topic").filter(withheld=False) if needs == "data" else documents
    own = ("topic", "first_seen", "last_seen", "gone", "replaced_by")
    yield from map(of_document, _in_batches(documents.order_by("pk"), needs, *own))


def of_document(document: Document) -> Record:
    return Record(document, document.last_seen, document.first_seen, Change.GONE.value if document.gone else "")


def _with_parts(rows: QuerySet[Row], owner: str) -> QuerySet[Row]:
    """An article's text is whole in its first part, but its bytes lie in its later parts and its pictures too."""
    every, firsts = rows.model.objects.filter(**{f"{owner}__in": rows.values(owner)[:1]}), rows.values("digest")
    parts = every.filter(joined=True, part_of__in=firsts).values("digest")
    joined = Q(digest__in=parts) | Q(notice__in=firsts) | Q(notice__in=parts)
    return every.filter(Q(pk__in=rows.values("pk")) | Q(joined, joined=True))


def _in_batches(rows: QuerySet[Row], needs: str, *own: str) -> Iterator[Row]:
    """The filter runs once, for the ids. No cursor stays open while a slow client reads, as that would pin the WAL."""
    ids = array("q", rows.values_list("pk", flat=True).iterator())
    loaded = rows.model.objects.only(*COLUMNS, *own)
    if rows.model is Page:
        loaded = loaded.annotate(  # a comparison's pages have no document
            known_since=F("document__first_seen"), successor=F("document__replaced_by")
        )
    if needs:
        loaded = loaded.select_related("body").only(*COLUMNS, *own, f"body__{needs}")
    for batch in bulk.chunks(ids, BATCHES[needs]):
        found = {row.pk: row for row in loaded.filter(pk__in=bulk.listed(batch))}
        yield from (found[pk] for pk in batch if pk in found)
