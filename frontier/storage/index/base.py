"""What both indexes have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from frontier.models import Document
from frontier.relevance.queries import Query


@dataclass(frozen=True, slots=True)
class IndexedText:
    """The `lexemes` of a document's title and text."""

    document_id: int
    title: str
    text: str


class Match(NamedTuple):
    document_id: int
    digest: int
    duplicate_group: int
    relevant: bool
    gone: bool
    rank: float  # higher is better


class Index(ABC):
    key: str  # the column that holds the document's id

    @abstractmethod
    def add(self, topic_id: int, entries: Sequence[IndexedText]) -> None:
        """Index these documents, in place of whatever was indexed for them."""

    @abstractmethod
    def ranked(
        self, topic_id: int | None, query: Query, among: QuerySet[Document], limit: int, *, titles_only: bool = False
    ) -> list[Match]:
        """Up to `limit` matching documents, the newest first. With no topic, those of every topic."""

    @abstractmethod
    def matching(self, topic_id: int | None, query: Query) -> RawSQL:
        """A subquery for the ids of all matching documents. With no topic, those of every topic."""

    def share_held(self, document_id: int) -> float:
        """How much of the text that it was given the index had room for."""
        return 1.0

    def remove(self, document_ids: Sequence[int]) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(f"DELETE FROM frontier_search WHERE {self.key} = %s", [(pk,) for pk in document_ids])

    @property
    def _identity(self) -> str:
        """The columns of a Match before its rank."""
        of_it = f"FROM {Document._meta.db_table} WHERE id = frontier_search.{self.key}"
        return ", ".join([self.key, *(f"(SELECT {column} {of_it})" for column in Match._fields[1:-1])])

    def _is_among(self, documents: QuerySet[Document]) -> tuple[str, tuple[Any, ...]]:
        """A condition that is tried on each match, so that the cost follows the matches and not the topic."""
        this = documents.filter(pk=RawSQL(f"frontier_search.{self.key}", ())).order_by().values("pk")
        sql, params = this.query.sql_with_params()
        return f"EXISTS ({sql})", params


def rows(sql: str, params: Sequence[Any] = ()) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())
