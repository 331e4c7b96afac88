"""How soon the dashboard is up, and how fast it answers while two crawls run at full speed.

python -m tests.benchmarks.dashboard [--seconds 30]
"""

import argparse
import multiprocessing
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import requests

from tests.drills import Installation, plant_tree
from tests.serving import Visitor, running
from tests.site import Site

STARTS = 5
PAGES = 1_000_000  # more than are crawled in the time
PATHS = (
    "/",
    "/crawls/1/",
    "/crawls/1/results/",
    "/crawls/1/directories/",
    "/crawls/1/pages/1/",
    "/admin/frontier/page/",
    "/health",
)


def time_a_start():
    """Seconds to the first page and to running workers, with a fresh data folder, and then to stop."""
    with tempfile.TemporaryDirectory() as home, requests.Session() as http:
        http.trust_env = False
        began = time.monotonic()
        with running(home, "serve", "--port", 0) as server:
            http.get(server.wait_until(lambda: server.setup_link)).raise_for_status()
            page = time.monotonic() - began
            server.wait_until_up()
            working = time.monotonic() - began
            server.stop()
            return page, working, time.monotonic() - began - working


def serve_site(pipe):
    """In a process of its own, so as not to hold up the thread that times the answers."""
    with Site() as site:
        pipe.send(plant_tree(site, PAGES)[0])
        pipe.recv()


def time_answers(seconds):
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve_site, args=[theirs], daemon=True).start()
    timings = defaultdict(list)
    with tempfile.TemporaryDirectory() as home:
        installation = Installation(Path(home), CRAWLSITE_HEARTBEAT_LIMIT="")
        installation.launch([ours.recv()], crawls=2, strategy="adaptive")
        with installation.serving("--workers", 2) as server:
            visitor = Visitor(server)
            server.wait_until(lambda: all(installation.column("SELECT downloaded FROM frontier_crawl")))
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                for path in PATHS:
                    began = time.monotonic()
                    visitor.get(path)
                    timings[path].append(1000 * (time.monotonic() - began))
                    time.sleep(0.05)
            assert installation.column("SELECT state FROM frontier_crawl") == ["running"] * 2
            return timings, installation.column("SELECT downloaded FROM frontier_crawl")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    page, working, stop = map(statistics.median, zip(*(time_a_start() for _ in range(STARTS)), strict=True))
    print(f"First page after {page:.1f} s, workers after {working:.1f} s, stopped in {stop:.1f} s")
    timings, pages = time_answers(options.seconds)
    print(f"While two crawls reached {pages} pages, in ms (median, 95th percentile, worst):")
    for path, times in timings.items():
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"  {path:26}{statistics.median(times):6.0f}{p95:6.0f}{max(times):6.0f}")


if __name__ == "__main__":
    main()
