"""200 loopback hosts that each take 200 ms to answer, crawled by one worker at the default delay of a second.

python -m tests.benchmarks.hosts [--endless]

Each site has 100 pages. With --endless, every page reveals 11 more.
"""

import argparse
import contextlib
import itertools
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.scale import article
from tests.drills import Installation
from tests.site import Site

HOSTS, PAGES, ANSWER_SECONDS, CONCURRENCY = 200, 15_000, 0.2, 64
WARM_UP = 1000  # pages; `adaptive` starts with one request in flight, and needs 640 pages to reach 64
STRETCH = 3500


def slowly(request, size):
    time.sleep(ANSWER_SECONDS)
    return article(request, size)


def rate(times):
    return f"{(len(times) - 1) / (times[-1] - times[0]):.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endless", action="store_true")
    size = sys.maxsize if parser.parse_args().endless else 100
    with contextlib.ExitStack() as stack, tempfile.TemporaryDirectory() as home:
        sites = [stack.enter_context(Site()) for _ in range(HOSTS)]
        for site in sites:
            site.fallback = partial(slowly, size=size)
        seeds = [site.url(f"/start/{100 + n}") for n, site in enumerate(sites)]
        installation = Installation(Path(home), CRAWLSITE_HEARTBEAT_LIMIT=20)
        installation.launch(seeds, strategy="adaptive", delay=1, concurrency=CONCURRENCY, max_pages=PAGES)
        with installation.serving("--workers", 1, command="worker") as server:
            server.wait_until(lambda: time.sleep(1) or installation.read("state") == "finished", 400)
    times = sorted(request.time for site in sites for request in site.requests if request.path != "/robots.txt")
    stretches = [rate(times[start : start + STRETCH]) for start in range(WARM_UP, PAGES, STRETCH)]
    gaps = [after.time - before.time for site in sites for before, after in itertools.pairwise(site.requests)]
    print(f"{len(times)} pages, {rate(times)} a second; after the first {WARM_UP}, {rate(times[WARM_UP:])} a second")
    print(f"In stretches of {STRETCH} pages: {', '.join(stretches)}")
    print(f"The shortest time between two requests to one host: {min(gaps):.3f} s")
