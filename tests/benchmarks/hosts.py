"""200 loopback hosts that each take 200 ms to answer, crawled by one process at the default delay of a second.

python -m tests.benchmarks.hosts
"""

import contextlib
import itertools
import tempfile
import time

from tests.benchmarks.scale import article
from tests.serving import manage
from tests.site import Site

HOSTS, PAGES, ANSWER_SECONDS, CONCURRENCY = 200, 12_000, 0.2, 64


def slowly(request):
    time.sleep(ANSWER_SECONDS)
    return article(request)


if __name__ == "__main__":
    with contextlib.ExitStack() as stack, tempfile.TemporaryDirectory() as home:
        sites = [stack.enter_context(Site()) for _ in range(HOSTS)]
        for site in sites:
            site.fallback = slowly
        seeds = [site.url(f"/start/{100 + n}") for n, site in enumerate(sites)]
        options = ["--scope", "host", "--allow-private", "--concurrency", CONCURRENCY, "--max-pages", PAGES]
        done = manage(home, "crawl", *seeds, "--keywords", "solar", *options, timeout=600)
        assert not done.returncode, done.stderr[-2000:]
    times = [request.time for site in sites for request in site.requests if request.path != "/robots.txt"]
    gaps = [after.time - before.time for site in sites for before, after in itertools.pairwise(site.requests)]
    print(f"{len(times)} pages, {len(times) / (max(times) - min(times)):.0f} a second")
    print(f"The shortest time between two requests to one host: {min(gaps):.3f} s")
