"""One crawl of a generated site, to 100,000 pages and a million candidates: time, memory and disk as it grows.

python -m tests.benchmarks.scale [--pages 100000]
"""

import argparse
import itertools
import os
import random
import resource
import tempfile
import time
from multiprocessing import Pipe, Process
from pathlib import Path

import django

from tests.site import Reply, Site, html

CHILDREN = 11  # new links on each page
SECTIONS = 500
LIMIT_SECONDS = 3600
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
WORDS = ["".join(parts) for parts in itertools.islice(itertools.product(SYLLABLES, repeat=3), 0, 300_000, 6)]
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def article(request):
    """300 words, 11 new links and 20 to the navigation. One section in five is on the topic."""
    name = request.path.rpartition("/")[2]
    if not name.isdigit():
        return Reply("Not found", 404)
    number = int(name)
    chance = random.Random(number)

    def text(count, about):
        words = chance.choices(WORDS, cum_weights=ZIPF, k=count)
        return " ".join(words + ["solar"] * (1 + count // 60) * (about % SECTIONS % 5 == 0))

    targets = [*range(number * CHILDREN + 1, (number + 1) * CHILDREN + 1), *range(20)]
    links = [(f"/{WORDS[n % SECTIONS * 97]}/{n}", text(3, n) if n >= 20 else WORDS[n]) for n in targets]
    return html(text(300, number), links, title=text(5, number))


def serve(pipe):
    with Site() as site:
        site.answer = lambda request: reply if isinstance(reply := article(request), Reply) else Reply(reply)
        pipe.send(site.url(f"/{WORDS[0]}/0"))
        pipe.poll(LIMIT_SECONDS)


def run(seed, pages, home):
    from frontier.database import prepare_database
    from frontier.engine import control, slices
    from frontier.models import Topic

    prepare_database()
    options = {"scope": "host", "delay": 0, "allow_private": True, "concurrency": 16, "max_pages": pages}
    topic = Topic.objects.create(name="scale", seeds=seed, keywords="solar", **options)
    crawl = control.launch(topic, runner="benchmark")
    marks, starts, deadline = {0: time.monotonic()}, [], time.monotonic() + LIMIT_SECONDS
    dispatch = slices.Dispatcher.dispatch

    def first_dispatch(dispatcher, *arguments):
        slices.Dispatcher.dispatch = dispatch
        due = dispatch(dispatcher, *arguments)
        starts.append(time.monotonic() - began)
        return due

    def watch(now):
        if now.downloaded >= max(marks) + pages // 10:
            marks[max(marks) + pages // 10] = time.monotonic()
            before, after = list(marks.values())[-2:]
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(
                f"{max(marks):7} pages {now.found:8} candidates {(after - before) * 10_000 / pages:5.2f} ms/page"
                f" {peak:4.0f} MB peak; slowest slice start {max(starts):.2f} s",
                flush=True,
            )

    while crawl.is_active and (began := time.monotonic()) < deadline:
        slices.Dispatcher.dispatch = first_dispatch
        slices.run_slice(crawl.pk, crawl.generation, watch)
        crawl.refresh_from_db()
    disk = sum(file.stat().st_size for file in Path(home).glob("*.sqlite3*"))
    print(f"{crawl.why} {time.monotonic() - marks[0]:.0f} s; {disk / crawl.downloaded / 1000:.1f} kB on disk a page")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000)
    ours, theirs = Pipe()
    Process(target=serve, args=[theirs], daemon=True).start()
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CRAWLSITE_HOME=home, DJANGO_SETTINGS_MODULE="crawlsite.settings")
        django.setup()
        run(ours.recv(), parser.parse_args().pages, home)
