"""Judging a topic of 100,000 documents again, while its Articles screen is asked for.

CRAWLSITE_TEST_DATA=... python -m tests.benchmarks.verdicts [--pages N] [--home FOLDER]

The documents are those of `collection`: each has paragraphs in English and in Chinese. DATABASE_URL selects PostgreSQL.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from statistics import median

import django

from frontier.startup import starting_up
from tests.benchmarks.collection import fill

PAUSE = 1  # seconds between two visits


def visit(stop, waits):
    """In a process of its own, as the dashboard is. It writes too, as one who reads news does."""
    from django.contrib.auth.models import User
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    while not stop.wait(PAUSE):
        began = time.perf_counter()
        client.force_login(User.objects.get_or_create(username="reader", is_superuser=True)[0])
        assert client.get("/topics/1/articles/").status_code == 200
        waits.append(time.perf_counter() - began)


def measure(label, change):
    from django.db import connections

    from frontier.corpus.verdicts import rejudging
    from frontier.models import Document

    connections.close_all()
    with multiprocessing.Manager() as shared:
        stop, waits = shared.Event(), shared.list()
        visitor = multiprocessing.Process(target=visit, args=(stop, waits))
        visitor.start()
        wall, cpu = time.perf_counter(), time.process_time()
        change()
        while rejudging.progress(1):
            rejudging.judge_in_turns(1)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        stop.set()
        visitor.join()
        assert visitor.exitcode == 0
        answers = f"{median(waits):.2f} s, at most {max(waits):.2f} s" if len(waits) else "-"
    relevant = Document.objects.filter(relevant=True).count()
    print(f"{label:34}{wall:6.1f} s{cpu:6.1f} s{relevant:10}  {answers}", flush=True)


def main():
    from frontier.engine.marking import mark_documents
    from frontier.models import Document, Judging, Topic

    def change(**settings):
        topic = Topic.objects.get()
        for name, value in settings.items():
            setattr(topic, name, value)
        topic.save()

    def mark(relevant):
        mark_documents([Document.objects.filter(relevant=True).earliest("pk")], relevant)

    Judging.objects.all().delete()
    Document.objects.update(terms=None, mark=None)
    print(f"{'':34}{'wall':>8}{'CPU':>8}{'relevant':>10}  Articles answers in")
    measure("First, from the texts alone", lambda: change(keywords="replication, backup, 备份", threshold=0.02))
    measure("Other keywords", lambda: change(keywords="query planner, index, 程序员, 算法"))
    measure("Another threshold", lambda: change(threshold=0.1))
    measure("A mark against one", lambda: mark(False))
    measure("A mark for one", lambda: mark(True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--home", help="one that is given again is not filled again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(CRAWLSITE_HOME=arguments.home or scratch, DJANGO_SETTINGS_MODULE="crawlsite.settings")
        with starting_up():  # as a worker does
            django.setup()
        from frontier.models import Page
        from frontier.storage.database import prepare_database

        prepare_database()
        if not Page.objects.exists():
            fill(arguments.pages)
        main()
