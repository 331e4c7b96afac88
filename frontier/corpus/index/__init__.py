"""The full-text index of documents, on whichever database is in use."""

from django.db import connection

from frontier.corpus.index.base import Entry, Index
from frontier.corpus.index.postgresql import PostgresIndex
from frontier.corpus.index.sqlite import SqliteIndex

__all__ = ["Entry", "search_index"]


def search_index() -> Index:
    return PostgresIndex() if connection.vendor == "postgresql" else SqliteIndex()
