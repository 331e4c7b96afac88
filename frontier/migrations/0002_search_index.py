"""The full-text index, which each database builds in its own way. See `frontier.corpus.index`."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE frontier_search USING fts5(title, text, topic, tokenize = 'porter unicode61')",
        # Merging 16 segments at a time, not 4, halves how often each entry is written again.
        "INSERT INTO frontier_search (frontier_search, rank) VALUES ('automerge', 16)",
        "INSERT INTO frontier_search (frontier_search, rank) VALUES ('crisismerge', 32)",
    ],
    "postgresql": [
        "CREATE TABLE frontier_search (id bigint PRIMARY KEY, words tsvector NOT NULL, title tsvector NOT NULL)",
        "CREATE INDEX frontier_search_words ON frontier_search USING gin (words)",
        "CREATE INDEX frontier_search_title ON frontier_search USING gin (title)",
    ],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP TABLE frontier_search")


class Migration(migrations.Migration):
    dependencies = [("frontier", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
