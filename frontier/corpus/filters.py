"""One filter for a crawl's pages and a topic's documents, so that a list and its export always agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import TypeVar

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from frontier.corpus.origins import is_from
from frontier.models import Change, Crawl, Document, KindChoice, Page, Source, Topic
from frontier.models.documents import DOCUMENTS_LISTED_BY, LISTED_BY
from frontier.relevance.queries import Query
from frontier.storage.index import search_index
from frontier.storage.planning import row_by_row

Row = TypeVar("Row", Page, Document)
READABLE = "readable"  # articles, files, and pages that are not yet classified
REAL_CHANGES = (Change.NEW, Change.CHANGED, Change.GONE)
EDITS = (Change.CHANGED, Change.GONE)  # of what was known
ANY_CHANGE = "any"  # of the real ones
FIRST_DAY, LAST_DAY = date(2, 1, 1), date(9998, 1, 1)  # beyond these, a time zone overflows the calendar


class Verdict(models.TextChoices):
    RELEVANT = "relevant", _("Relevant")
    IRRELEVANT = "irrelevant", _("Not relevant")
    NEAR_MISS = "near-miss", _("Near misses")  # not relevant, though it has keywords
    MARKED = "marked", _("Marked by a user")


class DateOrder(models.TextChoices):
    NEWEST = "newest", _("Newest first")
    OLDEST = "oldest", _("Oldest first")


@dataclass(frozen=True, slots=True)
class Filter:
    """An empty field lets everything through. A page that has no date counts as of the day it was first seen."""

    verdict: str = ""
    host: str = ""
    since: date | None = None
    until: date | None = None
    change: str = ""  # a `Change`, or ANY_CHANGE
    query: str = ""
    kind: str = ""  # a `KindChoice`, or READABLE
    moved_by: int | None = None  # the id of the document whose mark last changed its verdict
    source: Source | None = None

    def pages(self, crawl: Crawl) -> QuerySet[Page]:
        """Withheld pages are among them, each with its reason. See `shareable`."""
        common = self._common("document_id")
        if self.change and self.verdict == Verdict.RELEVANT:
            edits = Q(belongs_to_relevant(crawl.topic_id), change__in=EDITS)
            common |= edits & replace(self, verdict="")._common("document_id")
        pages = Page.objects.filter(common, crawl=crawl)
        pages = pages.filter(of_kind(self.kind, edited_parts=bool(self.change)))
        if self.change:
            pages = pages.filter(change__in=self._changes)
        if self.query and crawl.comparison_id:  # its runs are not indexed
            return pages.filter(Q(title__icontains=self.query) | Q(url__icontains=self.query))
        return pages.filter(self._says("document_id", crawl.topic_id))

    def documents(self, topic: Topic) -> QuerySet[Document]:
        """`change` is what the latest visit found."""
        return Document.objects.filter(self._lets_through(topic.pk), topic=topic)

    def of_each(self, topics: Sequence[Topic]) -> QuerySet[Document]:
        """The `documents` of all these."""
        return Document.objects.filter(self._lets_through(None), topic__in=topics)

    def across(self, topics: Sequence[Topic]) -> QuerySet[Document]:
        """An address that several of them have is listed once: where it is relevant, or else was found first."""
        only = topics[0].pk if len(topics) == 1 else None
        wanted = _of_any(topics) & self._lets_through(only)
        documents = Document.objects.filter(row_by_row(wanted))
        if self.moved_by or self.verdict in (Verdict.MARKED, Verdict.NEAR_MISS):  # few, with an index of their own
            documents = documents.filter(Filter(self.verdict, moved_by=self.moved_by)._common("pk"), topic__in=topics)
        if only:
            return documents.filter(topic=only)
        better = Q(relevant__gt=OuterRef("relevant")) | Q(relevant=OuterRef("relevant"), pk__lt=OuterRef("pk"))
        copies = Document.objects.filter(row_by_row(~Q(pk=OuterRef("pk")) & better & wanted), digest=OuterRef("digest"))
        return documents.filter(~Exists(copies))

    def _lets_through(self, topic_id: int | None) -> Q:
        """For documents. What is quickest to try comes first."""
        shown = Q(withheld=False, moved_to=None) & of_kind(self.kind) & self._says("pk", topic_id) & self._common("pk")
        if self.change in ("", Change.GONE):
            return shown & Q(gone=True) if self.change else shown
        latest = Page.objects.filter(document=OuterRef("pk"), fetched_at=OuterRef("last_seen"))
        found = Q(Exists(latest.filter(change__in=self._changes)), gone=False)
        return shown & (found | Q(gone=True) if self.change == ANY_CHANGE else found)

    @property
    def _changes(self) -> list[str]:
        return [*REAL_CHANGES] if self.change == ANY_CHANGE else [self.change]

    def _common(self, document: str) -> Q:
        condition, is_page = Q(), document != "pk"
        if self.verdict == Verdict.MARKED:
            condition &= Q(mark__isnull=False)
        elif self.verdict == Verdict.NEAR_MISS:
            condition &= Q(relevant=False, mark=None, score__gt=0) if is_page else Q(nearness__isnull=False)
        elif self.verdict:
            condition &= Q(relevant=self.verdict == Verdict.RELEVANT)
        if self.moved_by:
            condition &= Q((f"{document}__in", Document.objects.filter(moved_by=self.moved_by).values("pk")))
        if self.source:
            condition &= is_from(self.source, document)
        if self.host:
            condition &= Q(host=self.host)
        for day, hour, bound in ((self.since, time.min, "gte"), (self.until, time.max, "lte")):
            if day:
                moment = timezone.make_aware(datetime.combine(min(max(day, FIRST_DAY), LAST_DAY), hour))
                seen = Q((f"first_seen__{bound}", moment))
                if is_page:  # it is tried last, so that SQLite looks up only the documents of undated pages
                    seen = Q(Exists(Document.objects.filter(seen, pk=OuterRef(document))))
                condition &= Q((f"published__{bound}", day)) | (Q(published=None) & seen)
        return condition

    def _says(self, column: str, topic_id: int | None) -> Q:
        if not self.query:
            return Q()
        query = Query.parse(self.query)
        return Q((f"{column}__in", search_index().matching(topic_id, query) if query else []))


def _of_any(topics: Sequence[Topic]) -> Q:
    """Most often these are all that there are, and to seek each row's among them would be a tenth of a long scan."""
    ids = [topic.pk for topic in topics]
    others = list(Topic.objects.exclude(pk__in=ids).values_list("pk", flat=True)) if len(ids) > 1 else ids
    return Q(topic__lte=max(ids)) & ~Q(topic__in=others) if len(others) < len(ids) else Q(topic__in=ids)


def typed_host(text: str) -> str:
    """A pasted address will do."""
    return text.strip().lower().split("://")[-1].partition("/")[0]


def by_date(rows: QuerySet[Row], order: str) -> QuerySet[Row]:
    """Those with no date come last. Ties fall as they do in the index, which spares the database a sort."""
    ties = (*LISTED_BY, "document_id", "pk") if rows.model is Page else (*DOCUMENTS_LISTED_BY, "pk")
    if order == DateOrder.OLDEST:
        return rows.order_by(F("published").asc(nulls_last=True), *(f"-{name}" for name in ties))
    return rows.order_by(F("published").desc(nulls_last=True), *ties)


def of_kind(kind: str, *, edited_parts: bool = False) -> Q:
    """For pages and documents. A later part of an article is left out once the first part holds its text.

    A list of changes wants the `edited_parts` among pages all the same, since each has its own diff, or is gone.
    """
    if not kind:
        return Q()
    listed = Q(joined=False) | Q(change__in=EDITS) if edited_parts else Q(joined=False)
    return listed & (~Q(kind__in=[KindChoice.LIST, KindChoice.OTHER]) if kind == READABLE else Q(kind=kind))


def belongs_to_relevant(topic_id: int) -> Q:
    """For pages and documents: the files and later parts of relevant articles, which need no keyword of their own."""
    relevant = Document.objects.filter(topic=topic_id, relevant=True)
    attached, continues = (Exists(relevant.filter(digest=OuterRef(column))) for column in ("notice", "part_of"))
    return Q(attached | continues) & ~Q(mark=False)


def shareable(pages: QuerySet[Page]) -> QuerySet[Page]:
    """Without the pages that said noindex or were soft 404s, then or since."""
    return pages.filter(Q(code="") | Q(change=Change.GONE)).exclude(document__withheld=True)
