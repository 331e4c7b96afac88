"""Filing, search, the collection's screens and exports, in a topic of 100,000 pages.

CRAWLSITE_TEST_DATA=... python -m tests.benchmarks.collection [--pages N] [--home FOLDER] [search] [exports]

Each page mixes paragraphs of two real sites, one English and one Chinese, so a common word of either language is on
nearly every page. DATABASE_URL selects PostgreSQL. A --home that is given again is not filled again.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from html import escape
from pathlib import Path
from statistics import median

import django

from extraction.article.outline import outline
from tests.realsites import site_root
from tests.serving import MANAGE

HOSTS = 10
TEXTS = 2003  # different ones: reading a page takes longer than all that is measured here
ROUNDS = 5
QUERIES = ("the", "的", "我们", "程序员", "一个 the", '"of the"', "vacuum", "併發", "c++", "a-b", '"', "的的的 the")
QUERIES += ("(vacuum OR 程序员) -table", "-the")
FILTERS = ("host=h3.test", "verdict=relevant", "until=2001-01-01", "kind=list", "order=newest")
ORDERS = ("", "order=newest", "order=oldest", "kind=list", "since=2020-01-01", "q=the")
# The peak is read by a small parent of its own: a child's count starts at its parent's size.
PEAK = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); print(resource.getrusage(-1)[2])"


def paragraphs(site):
    root = site_root(Path(os.environ["CRAWLSITE_TEST_DATA"]), site)
    texts = (outline(file.read_text(errors="replace")).text for file in sorted(root.rglob("*.html")))
    return list(dict.fromkeys(line for text in texts for line in text.splitlines() if 60 < len(line) < 400))


def fill(count):
    from django.db import connection, transaction

    from frontier.corpus.filing import file_downloads
    from frontier.models import Crawl
    from frontier.storage.bulk import chunks
    from tests.downloads import download, filed, new_topic

    english, chinese, chance = paragraphs("postgres"), paragraphs("coolshell"), random.Random(1)
    topic = new_topic()

    @cache
    def model(number):
        lines = [*chance.choices(chinese, k=5), *chance.choices(english, k=4)]
        title = f"{lines[0][:12]} {lines[-1][:30]}"
        return download("/", "<p>".join(map(escape, lines)), title, keywords=topic.parsed_keywords())

    def page(number):
        """Stored and grouped as a text of its own."""
        like, host = model(number % TEXTS), f"h{number % HOSTS}.test"
        exact, *keys = (chance.getrandbits(63) for _ in range(6))
        signature = replace(like.content.lookups.signature, exact=exact, keys=keys)
        return replace(
            like,
            number=number,
            digest=exact,
            host=host,
            response=replace(like.response, url=f"http://{host}/{number}"),
            body=replace(like.body, digest=str(number)),
            content=replace(like.content, ready_lookups=replace(like.content.lookups, signature=signature)),
            score=chance.random(),
            relevant=number % 3 == 0,
            listed_on=date(2015, 1, 1) + timedelta(number % 3001) if number % 7 else None,
        )

    crawl, spent = filed(topic), []
    for numbers in chunks(range(1, count + 1), 50):
        batch = list(map(page, numbers))
        started = time.process_time()
        with transaction.atomic():
            file_downloads(crawl, batch)
        spent.append((time.process_time() - started) / len(batch) * 1000)
    Crawl.objects.update(downloaded=count, relevant=count // 3)
    tenth = max(1, len(spent) // 10)
    first, last = sum(spent[:tenth]) / tenth, sum(spent[-tenth:]) / tenth
    print(f"Filing, CPU of this process: {first:.2f} ms a page in the first tenth, {last:.2f} in the last", flush=True)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum soon would


def time_screens():
    from django.contrib.auth.models import User
    from django.test import Client

    from frontier.models import Topic

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get_or_create(username="reader", is_superuser=True)[0])
    Topic.objects.update(feed_secret="secret")
    searches = [*(f"q={query.replace('+', '%2B')}" for query in QUERIES), *(f"q=我们&{each}" for each in FILTERS)]
    paths = [f"/topics/1/search/?{search}" for search in searches]
    paths += [f"/{screen}/?{each}" for screen in ("topics/1/search", "crawls/1/results") for each in ORDERS]
    paths += ["/topics/1/changes/", "/topics/1/feed/secret.atom", "/crawls/1/changes/", "/topics/1/storage/"]
    print(f"{'Whole answers, median of five':52}{'wall':>8}{'CPU':>8}")
    for path in paths:
        walls, cpus = [], []
        for _ in range(ROUNDS):
            wall, cpu = time.perf_counter(), time.process_time()
            assert client.get(path).status_code == 200
            walls.append(time.perf_counter() - wall)
            cpus.append(time.process_time() - cpu)
        print(f"{path:52}{median(walls) * 1000:5.0f} ms{median(cpus) * 1000:5.0f} ms", flush=True)


def measure_exports():
    with tempfile.TemporaryDirectory() as folder:
        for format in ("csv", "jsonl", "warc"):
            output = Path(folder, f"pages.{format}")
            export = [sys.executable, "-c", PEAK, *MANAGE, "export", "1", "--format", format, "--output", output]
            tenth, whole = (int(subprocess.check_output([*export, *only])) for only in (["--host", "h0.test"], []))
            print(
                f"{format:6} peak memory: {tenth / 1024:.0f} MB for a tenth, {whole / 1024:.0f} MB for all", flush=True
            )
        subprocess.run([Path(sys.executable).with_name("warcio"), "check", output], check=True)
        print("warcio check passed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["search", "exports"])
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--home")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(CRAWLSITE_HOME=arguments.home or scratch, DJANGO_SETTINGS_MODULE="crawlsite.settings")
        django.setup()
        from frontier.models import Page
        from frontier.storage.database import prepare_database

        prepare_database()
        if not Page.objects.exists():
            fill(arguments.pages)
        if "search" in arguments.parts:
            time_screens()
        if "exports" in arguments.parts:
            measure_exports()
