"""Stored headlines and names lose their control characters, and the search index is built again.

The index is derived from the stored texts, so it is built by the present code, whatever form it had.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import QuerySet

from extraction.plaintext import one_line, printable

NAMES = ("title", "headline", "author", "credit", "document_number", "file_name")
BATCH = 200


def _batches(rows: QuerySet[Any, Any]) -> Iterator[list[Any]]:
    after = 0
    while batch := list(rows.filter(pk__gt=after).order_by("pk")[:BATCH]):
        yield batch
        after = batch[-1].pk


def _clean(text: str) -> str:
    return text if text.isprintable() else one_line(text)


def clean_names(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for model in ("Document", "Page"):
        rows = apps.get_model("frontier", model).objects
        for batch in _batches(rows.values_list("pk", "attachments", *NAMES, named=True)):
            for row in batch:
                clean: dict[str, Any] = {name: _clean(getattr(row, name)) for name in NAMES}
                clean["attachments"] = [file | {"name": _clean(file["name"])} for file in row.attachments]
                if any(value != getattr(row, name) for name, value in clean.items()):
                    rows.filter(pk=row.pk).update(**clean)


def build_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    from frontier.relevance.texts import Text, text_lexemes, title_lexemes
    from frontier.storage.index import IndexedText, search_index

    documents = apps.get_model("frontier", "Document").objects.filter(withheld=False)
    for batch in _batches(documents.values_list("pk", "topic_id", "body__text_data", *NAMES, named=True)):
        by_topic = defaultdict(list)
        for row in batch:
            text = printable(zlib.decompress(row.body__text_data).decode())
            words = text_lexemes(Text(text), row.document_number, row.author, row.credit)
            title = title_lexemes(row.title, Text(row.headline or row.title))
            by_topic[row.topic_id].append(IndexedText(row.pk, title, words))
        for topic_id, entries in by_topic.items():
            search_index().add(topic_id, entries)


class Migration(migrations.Migration):
    dependencies = [("frontier", "0008_present_names")]
    operations = [
        migrations.RunPython(clean_names, migrations.RunPython.noop),
        migrations.RunPython(build_index, migrations.RunPython.noop),
    ]
