"""What runs without news store, beside full recrawls; and how fast the inbox is when it is full.

python -m tests.benchmarks.news [--runs 1000] [--items 100000]
"""

import argparse
import os
import statistics
import tempfile
import time
import zlib
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import django
from tqdm import tqdm

SOURCES, FULL_RECRAWLS, TOPICS, TRIES = 20, 3, 5, 3
FILTERS = ("source=h3.test", "since=2000-01-01", "q=report", "q=zebra", "after=500")
TEXTS_MADE = 499
SHELVES = ("", "show=all", "show=starred", "show=dismissed", "topic=1")
TEXTS = (
    "The solar report was agreed by the council on 5 March, with $4.{0} million for roof {0}. ",
    "市议会3月5日通过了太阳能报告，将为第{0}批屋顶拨款4.{0}亿元。",
)


def database_bytes():
    from django.db import connection

    with connection.cursor() as cursor:
        return cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]


def measure_runs(runs):
    """Each list shows a clock, so that no two answers have the same bytes."""
    from frontier.models import Topic
    from tests.newsroom import Newsroom, news_of, run
    from tests.site import Site

    with ExitStack() as stack:
        sites = [stack.enter_context(Site()) for _ in range(SOURCES)]
        for site in sites:
            room = Newsroom(site, columns=("notices", "works"), old=12)
            for path in ("/", "/notices/", "/works/"):
                site.route(path, lambda request, room=room: f"{room.answer(request)}<footer>{request.time}</footer>")
        seeds = "\n".join(site.url("/") for site in sites)
        topic = Topic.objects.create(seeds=seeds, keywords="solar", scope="host", delay=0, allow_private=True)
        run(topic, for_news=False)
        stages = (("first runs for news", 10, True), ("more", runs - 10, True), ("full recrawls", FULL_RECRAWLS, False))
        for name, count, for_news in stages:
            before, began, requests = database_bytes(), time.process_time(), 0
            for _ in tqdm(range(count), name, disable=None):
                for site in sites:
                    site.requests.clear()
                run(topic, for_news=for_news)
                requests += sum(len(site.requests) for site in sites)
            print(
                f"{count:,} {name} on {SOURCES} sources: grew by {(database_bytes() - before) / 1e6:.2f} MB;"
                f" {requests / count:.0f} requests and {(time.process_time() - began) / count:.2f} s of CPU each"
            )
        assert not news_of(topic)


def fill(count):
    """Every tenth item is a reprint, and three in ten are further reports of an event. Half are in Chinese."""
    from django.db import transaction
    from django.utils import timezone

    from frontier.corpus.weights import reweigh
    from frontier.models import Body, Document, NewsItem
    from frontier.relevance.texts import Text
    from frontier.storage import bulk
    from frontier.storage.index import IndexedText, search_index
    from tests.briefings import source_of
    from tests.downloads import new_topic

    now, bodies = timezone.now(), []
    for number in range(TEXTS_MADE):
        text = zlib.compress("".join(TEXTS[number % 2].format(number + each) for each in range(60)).encode())
        bodies.append(Body.objects.create(digest=str(number), size=len(text), data=text, text_data=text))
    topics = [new_topic(f"Topic {number}") for number in range(TOPICS)]
    sources = [source_of(topics[number % TOPICS], f"h{number}.test") for number in range(50)]
    for numbers in bulk.chunks(range(count), 5000):
        items = []
        for number in numbers:
            source, found = sources[number % len(sources)], now - timedelta(minutes=count - number)
            topic = topics[number % TOPICS]
            title = f"solar report {number} {'zebra' * (number % 5000 == 0)}"
            seen = {"first_seen": found, "last_seen": found, "published": found.date(), "kind": "article"}
            address = {"digest": number, "url": f"http://{source.host}/news/{number}.html", "host": source.host}
            verdict = {"relevant": True, "score": number * 7919 % 1000 / 1000}
            document = Document(
                topic=topic, body=bodies[number % TEXTS_MADE], title=title, **verdict, **address, **seen
            )
            original = number - TOPICS * (number % 10 == 9)
            keys = {"original": original, "event": original - TOPICS * (original % 10 in (5, 6, 7))}
            items.append(NewsItem(topic=topic, source=source, document=document, found_at=found, **keys))
        with transaction.atomic():
            Document.objects.bulk_create(item.document for item in items)
            NewsItem.objects.bulk_create(items)
            reweigh(item.event for item in items)
            for topic in topics:
                own = (item.document for item in items if item.topic == topic)
                search_index().add(topic.pk, [IndexedText(each.pk, Text(each.title).lexemes(), "") for each in own])


def measure_inbox(count):
    from frontier.models import NewsItem
    from frontier.news.items import Order
    from frontier.roles import EDITORS
    from tests.reviewing import member_of

    fill(count)
    client, timings = member_of(EDITORS), {}
    for path in ("/", "/sources/", *(f"/news/?order={order}&{each}" for order in Order for each in SHELVES + FILTERS)):
        timings[path] = []
    for has_read in (False, True):
        if has_read:
            client.post("/news/", {"act": f"read-through:{NewsItem.objects.last().pk - 20}"})
        for path, times in timings.items():
            times.append(statistics.median(cpu_of(client, path) for _ in range(TRIES)))
    print(f"With {count:,} items, in ms of CPU (none read; all but 20 read):")
    for path, times in timings.items():
        print(f"  {path:40}{times[0]:6.0f}{times[1]:6.0f}")


def cpu_of(client, path):
    began = time.process_time()
    assert client.get(path).status_code == 200
    return 1000 * (time.process_time() - began)


@contextmanager
def installation():
    """An empty one, for this process."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"CRAWLSITE_HOME": home, "DJANGO_SETTINGS_MODULE": "crawlsite.settings"}
        django.setup()
        from django.conf import settings

        from frontier.storage.database import prepare_database

        settings.ALLOWED_HOSTS = ["testserver"]
        prepare_database()
        yield


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--items", type=int, default=100_000)
    options = parser.parse_args()
    with installation():
        if options.items:
            measure_inbox(options.items)
        if options.runs:
            measure_runs(max(options.runs, 11))


if __name__ == "__main__":
    main()
