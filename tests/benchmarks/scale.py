"""One worker crawls a generated site to 100,000 pages and a million candidates: time, memory and disk.

python -m tests.benchmarks.scale [--pages 100000]
"""

import argparse
import itertools
import random
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.drills import Installation, workers
from tests.site import Reply, Site, html

CHILDREN = 11  # new links on each page
SECTIONS = 500
LONGEST_TENTH = 600  # seconds
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
WORDS = ["".join(parts) for parts in itertools.islice(itertools.product(SYLLABLES, repeat=3), 0, 300_000, 6)]
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def article(request, size=sys.maxsize):
    """300 words, 20 links to the navigation, and 11 that are new until `size`. One section in five is on the topic."""
    name = request.path.rpartition("/")[2]
    if not name.isdigit():
        return Reply("Not found", 404)
    number = int(name)
    chance = random.Random(number)

    def text(count, about):
        words = chance.choices(WORDS, cum_weights=ZIPF, k=count)
        return " ".join(words + ["solar"] * (1 + count // 60) * (about % SECTIONS % 5 == 0))

    targets = [*((number * CHILDREN + n + 1) % size for n in range(CHILDREN)), *range(20)]
    links = [(f"/{WORDS[n % SECTIONS * 97]}/{n}", text(3, n) if n >= 20 else WORDS[n]) for n in targets]
    return html(text(300, number), links, title=text(5, number))


def peak_megabytes(pid):
    """Of a process and its children together. Linux only."""
    with suppress(OSError):
        own = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
        children = " ".join(file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")).split()
        return own + sum(map(peak_megabytes, children))
    return 0


def watch(installation, server, pages):
    """A line for each tenth of the crawl."""
    server.wait_until(lambda: installation.read("downloaded"))
    [worker] = workers(server)
    began, before, peak = time.monotonic(), installation.read("downloaded"), 0
    for goal in range(pages // 10, pages + 1, pages // 10):
        while (downloaded := installation.read("downloaded")) < goal:
            assert time.monotonic() < began + LONGEST_TENTH, server.output[-2000:]
            peak = max(peak, peak_megabytes(worker))
            time.sleep(0.5)
        starts = map(float, re.findall(r"slice started in (\S+) s", server.output))
        print(
            f"{downloaded:7} pages {installation.read('found'):8} candidates"
            f" {(time.monotonic() - began) * 1000 / (downloaded - before):5.1f} ms/page"
            f" {peak:4.0f} MB at most; slowest slice start {max(starts):.2f} s",
            flush=True,
        )
        began, before = time.monotonic(), downloaded


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000)
    pages = parser.parse_args().pages
    with Site() as site, tempfile.TemporaryDirectory() as home:
        site.answer = lambda request: reply if isinstance(reply := article(request), Reply) else Reply(reply)
        installation = Installation(Path(home), CRAWLSITE_HEARTBEAT_LIMIT=20)
        installation.launch([site.url(f"/{WORDS[0]}/0")], strategy="adaptive", concurrency=16, max_pages=pages)
        with installation.serving("--workers", 1, command="worker") as server:
            watch(installation, server, pages)
            server.wait_until(lambda: installation.read("state") == "finished", LONGEST_TENTH)
        disk = sum(file.stat().st_size for file in Path(home).glob("*.sqlite3*"))
        print(f"{disk / pages / 1000:.1f} kB on disk a page")
