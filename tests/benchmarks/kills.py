"""One crawl under 50 random `kill -9`s, then the time that each kind of kill costs at the default settings.

python -m tests.benchmarks.kills [--kills 50] [--seed 1]
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.drills import BATCH, KILLS, Installation, plant_tree, repeats, workers
from tests.site import Site

CONCURRENCY = 8
PAUSE = 0.04  # of each answer, which caps the crawl at 200 pages a second
PAGES_PER_KILL = 250  # more than are downloaded between two kills, on average


class Drill:
    """A crawl under `serve`, which is started again whenever it is the victim."""

    def __init__(self, stack, pages, **variables):
        self.stack = stack
        self.site = stack.enter_context(Site())
        self.urls = plant_tree(self.site, pages, PAUSE)
        self.installation = Installation(Path(stack.enter_context(tempfile.TemporaryDirectory())), **variables)
        self.installation.launch(self.urls[:1], concurrency=CONCURRENCY)
        self.serve()
        self.await_progress()

    def serve(self):
        self.server = self.stack.enter_context(self.installation.serving("--workers", 2))

    def await_progress(self):
        before = self.installation.read("downloaded")
        self.server.wait_until(lambda: self.installation.read("downloaded") > before, seconds=120)

    def kill(self, victim):
        """Returns the seconds until pages are recorded again."""
        server = self.server
        server.wait_until(lambda: len(workers(server)) == 2)
        assert self.installation.read("state") == "running"
        doomed = set(server.cluster_processes())
        killed_at = time.monotonic()
        KILLS[victim](server)
        server.wait_until(lambda: doomed.isdisjoint(server.cluster_processes()), seconds=15)
        if server.process.poll() is not None:
            self.serve()
        self.await_progress()
        return time.monotonic() - killed_at

    def finish(self):
        self.server.wait_until(lambda: self.installation.read("state") != "running", seconds=900)
        self.installation.assert_whole(self.urls)


@contextmanager
def drilling(pages, **variables):
    with ExitStack() as stack:
        drill = Drill(stack, pages, **variables)
        yield drill
        drill.finish()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    victims = chance.choices(list(KILLS), k=options.kills)

    with drilling(PAGES_PER_KILL * (options.kills + 4)) as drill:
        for victim in victims:
            time.sleep(chance.uniform(0, 4))  # past the pages that are tried one at a time after a crash
            drill.kill(victim)
    assert repeats(drill.site) <= options.kills * (BATCH + CONCURRENCY)
    print(f"{options.kills} kills: {dict(Counter(victims))}")
    print(f"{len(drill.urls)} pages, each recorded once; {repeats(drill.site)} downloads repeated", flush=True)

    with drilling(PAGES_PER_KILL * len(KILLS), CRAWLSITE_HEARTBEAT_LIMIT="") as drill:
        for victim in KILLS:
            print(f"kill -9 of {victim}: pages again after {drill.kill(victim):.1f} s")


if __name__ == "__main__":
    main()
