"""The requests in flight. Each fetches and reads its page; whatever changes the crawl is left to the slice."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from frontier.engine.downloads import Answer, pack
from frontier.engine.entries import Entry
from frontier.engine.pacing import Host
from frontier.engine.policy import fetch_policy
from frontier.fetching.http import Fetcher
from frontier.fetching.response import Response
from frontier.fetching.robots import RobotsAnswer, fetch_robots
from frontier.models import Crawl, Role

LONGEST_PAUSE = 30  # seconds between the redirects of a robots.txt, all of which must fit into one task

Read = Callable[[Answer], Answer]


def _unread(answer: Answer) -> Answer:
    return answer


@dataclass(slots=True, eq=False)
class Flight:
    entry: Entry  # for robots.txt, the candidate that waits for it
    host: Host
    outcome: Future[Answer | RobotsAnswer]
    started: float = field(default_factory=time.monotonic)


class Flights:
    def __init__(self, crawl: Crawl) -> None:
        private_urls = crawl.seed_urls if crawl.allow_private else ()
        policy = fetch_policy(timeout=crawl.timeout, concurrency=crawl.concurrency, private_urls=private_urls)
        self._fetcher = Fetcher(policy)
        self._threads = ThreadPoolExecutor(crawl.concurrency, thread_name_prefix="fetch")
        # Not a SimpleQueue, whose `get` waits for ever if a short timeout runs out at the wrong moment.
        self._landed: queue.Queue[Future[Answer | RobotsAnswer]] = queue.Queue()
        self.closed = threading.Event()
        self._open: dict[Future[Answer | RobotsAnswer], Flight] = {}
        self.open = self._open.values()

    def fetch(self, entry: Entry, host: Host, validators: tuple[str, str] | None, read: Read = _unread) -> None:
        url, listing = entry.url, entry.role in (Role.SEED, Role.LISTING, Role.FORCED)
        etag, last_modified = validators or ("", "")

        def get() -> Answer:
            response = self._fetcher.get(url, etag=etag, last_modified=last_modified, listing=listing)
            # Hashing and compressing release the GIL, so here they cost the slice nothing.
            return read(Answer(response, pack(response.body), known=validators is not None))

        self._start(entry, host, get)

    def fetch_robots(self, entry: Entry, host: Host, origin: str) -> None:
        delay = min(host.delay, LONGEST_PAUSE)
        self._start(entry, host, lambda: fetch_robots(self._fetcher, origin, delay))

    def replay(self, entry: Entry, host: Host, response: Response, read: Read = _unread) -> None:
        self._start(entry, host, lambda: read(Answer(response, pack(response.body), replayed=True)))

    @property
    def have_landed(self) -> bool:
        return not self._landed.empty()

    def landed(self, wait: float, most: int) -> list[Flight]:
        """Up to `most` finished flights, waiting at most `wait` seconds for the first."""
        try:
            flights = [self._open.pop(self._landed.get(timeout=max(0, wait)))]
        except queue.Empty:
            return []
        while len(flights) < most and not self._landed.empty():
            flights.append(self._open.pop(self._landed.get()))
        for flight in flights:
            flight.host.open -= 1
        return flights

    def close(self) -> None:
        """Cut what is still in flight."""
        self.closed.set()
        self._fetcher.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _start(self, entry: Entry, host: Host, job: Callable[[], Answer | RobotsAnswer]) -> None:
        outcome = self._threads.submit(job)
        self._open[outcome] = Flight(entry, host, outcome)
        host.open += 1
        outcome.add_done_callback(self._landed.put)
