"""Many rows with one statement. A crawl would notice the ORM's bulk methods: see tests/benchmarks/storage.py."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

import orjson
from django.db import connection, models
from django.db.models.expressions import RawSQL

CHUNK = 900  # under the parameter limit of every SQLite build
T = TypeVar("T")


def to_json(value: object) -> str:
    return orjson.dumps(value, default=list).decode()  # the default is for named tuples


def chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def listed(numbers: Iterable[int]) -> RawSQL:
    """For `__in`, however many they are. The ORM would make each ready by itself, which takes longer than the query."""
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [to_json(list(numbers))])
    return RawSQL("SELECT unnest(%s::bigint[])", [list(numbers)])


@lru_cache(maxsize=256)  # a download's time goes into several columns
def moment(value: datetime | None) -> Any:
    """For a date-and-time column."""
    return connection.ops.adapt_datetimefield_value(value)


def insert(objects: Sequence[models.Model], *, unique: Sequence[str]) -> None:
    """New objects of one model, which do not get their ids. A value that all of them have is made ready only once."""
    columns = {}
    for field in objects[0]._meta.concrete_fields:
        if not field.primary_key:
            values = [getattr(each, field.attname) for each in objects]
            times = len(values) if values.count(values[0]) == len(values) else 1
            columns[field.attname] = [field.get_db_prep_save(value, connection) for value in values[::times]] * times
    upsert_values(type(objects[0]), list(columns), list(zip(*columns.values(), strict=True)), unique=unique)


def upsert(
    model: type[models.Model],
    rows: Sequence[Mapping[str, Any]],
    *,
    unique: Sequence[str],
    replace: Sequence[str] = (),
    add: Sequence[str] = (),
) -> None:
    """Insert rows, given by column and ready for the driver. On a clash, `replace` some columns and `add` to others."""
    if rows:
        values = [tuple(row.values()) for row in rows]
        upsert_values(model, list(rows[0]), values, unique=unique, replace=replace, add=add)


def upsert_values(
    model: type[models.Model],
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    *,
    unique: Sequence[str],
    replace: Sequence[str] = (),
    add: Sequence[str] = (),
) -> None:
    """The same for rows that hold the values of `columns`."""
    table = model._meta.db_table
    changes = [f'"{name}" = excluded."{name}"' for name in replace]
    changes += [f'"{name}" = {table}."{name}" + excluded."{name}"' for name in add]
    action = f"UPDATE SET {', '.join(changes)}" if changes else "NOTHING"
    insert = f"INSERT INTO {table} ({_names(columns)}) VALUES ({_slots(columns)})"
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(f"{insert} ON CONFLICT ({_names(unique)}) DO {action}", rows)


def update(model: type[models.Model], columns: Sequence[str], where: Sequence[str], rows: Sequence[Any]) -> None:
    """Each row holds the values for `columns`, then those for `where`."""
    changes = ", ".join(f'"{name}" = %s' for name in columns)
    match = " AND ".join(f'"{name}" = %s' for name in where)
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {model._meta.db_table} SET {changes} WHERE {match}", rows)


def select(
    model: type[models.Model], columns: Sequence[str], owner: tuple[str, int], column: str, values: Collection[Any]
) -> Iterator[tuple[Any, ...]]:
    """The rows of one owner, such as `("crawl_id", 7)`, whose `column` holds one of `values`."""
    if not values:
        return
    # All values go in one parameter, so that the statement is prepared once.
    listed: Any
    if connection.vendor == "sqlite":
        among, listed = "IN (SELECT value FROM json_each(%s))", to_json(list(values))
    else:
        among, listed = "= ANY(%s)", list(values)
    with connection.cursor() as cursor:
        cursor.execute(
            f'SELECT {_names(columns)} FROM {model._meta.db_table} WHERE "{owner[0]}" = %s AND "{column}" {among}',
            [owner[1], listed],
        )
        rows = cursor.fetchall()
    yield from rows


def _names(columns: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def _slots(values: Collection[Any]) -> str:
    return ", ".join(["%s"] * len(values))
