"""An installation for a benchmark's own process, and rows for it."""

import os
import tempfile
from contextlib import contextmanager

import django

from frontier.startup import starting_up


@contextmanager
def installation(home=None):
    """In `home`, where it stays, or else in a temporary folder."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"CRAWLSITE_HOME": str(home or scratch), "DJANGO_SETTINGS_MODULE": "crawlsite.settings"}
        with starting_up():  # as in `serve`
            django.setup()
        from django.conf import settings

        from frontier.storage.database import prepare_database

        settings.ALLOWED_HOSTS = ["testserver"]
        prepare_database()
        yield


def insert(model, rows, **same):
    """Rows are given by column, ready for the driver. The other columns get their defaults."""
    from django.db import connection, transaction

    from frontier.storage import bulk

    defaults = {
        field.column: field.get_db_prep_save(field.get_default(), connection)
        for field in model._meta.concrete_fields
        if not field.primary_key and not field.has_db_default()
    }
    for chunk in bulk.chunks(rows, 20_000):
        with transaction.atomic():
            bulk.upsert(model, [defaults | row | same for row in chunk], unique=[model._meta.pk.column])
