"""How connections to SQLite are set up. The settings import this, so it uses no model."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection

# A crawl rewrites the same index pages in commit after commit, so checkpoints are cheaper if they are rare.
ON_CONNECTING = (
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-32000; PRAGMA wal_autocheckpoint=8000"
)
MAPPED_BYTES = 2**31  # about the most that SQLite will map


def map_into_memory() -> None:
    _set(f"mmap_size={MAPPED_BYTES}")


@contextmanager
def scratch_in_memory() -> Iterator[None]:
    """For a crawl, whose every document would pass through a temporary file. Elsewhere, a large sort needs one."""
    with suppress(DatabaseError):  # SQLite may refuse within a transaction, which only costs time
        _set("temp_store=MEMORY")
    try:
        yield
    finally:
        with suppress(DatabaseError):
            _set("temp_store=DEFAULT")


def _set(pragma: str) -> None:
    """For this thread's connection, if it is to SQLite."""
    if connection.vendor == "sqlite":
        with connection.wrap_database_errors:
            connection.ensure_connection()
            connection.connection.execute(f"PRAGMA {pragma}")
