"""The order in which hosts have a claim to the next request."""

import heapq
from typing import NamedTuple

from frontier.engine.entries import TIER, Lift
from frontier.engine.flights import Flights
from frontier.engine.ledger import Ledger
from frontier.engine.pacing import Hosts

FEW_HOSTS = 20  # among more, one download barely moves another host's handicap
GROWTH = 1.05  # of the crawl, by which they all have moved


class Line(NamedTuple):
    """A host's claim to the next request. The least goes first."""

    place: float
    number: float
    host: str


class Lines:
    def __init__(self, ledger: Ledger, hosts: Hosts, flights: Flights) -> None:
        self._ledger = ledger
        self._hosts = hosts
        self._flights = flights
        self._known: dict[str, Line | None] = {}
        self._all_due = 0.0

    def heap(self) -> list[Line]:
        """Of the hosts that have candidates. A line may be out of date, so `refresh` it before use."""
        frontier = self._ledger.frontier
        downloaded, names = self._ledger.crawl.downloaded, frontier.touched
        if len(frontier.queues) <= FEW_HOSTS or downloaded > self._all_due:
            names, self._all_due = set(frontier.queues), downloaded * GROWTH
        for name in names:
            self._known[name] = self._line(name)
        frontier.touched.clear()
        lines = list(filter(None, self._known.values()))
        heapq.heapify(lines)
        return lines

    def refresh(self, name: str, budget: int) -> Line | None:
        """Bring a line up to date. Returns it if the host has a candidate that may be taken now."""
        line = self._known[name] = self._line(name)
        if line is None or (len(self._flights.open) >= budget and -line.place < Lift.FORCED - TIER / 2):
            return None
        # Known pages past their share wait for what is in flight, which may bring the new links that it is kept for.
        if -line.place < Lift.KNOWN_LATER + TIER and any(each.entry.lift >= 0 for each in self._flights.open):
            return None
        return line

    def _line(self, name: str) -> Line | None:
        queue = self._ledger.frontier.queues.get(name)
        if queue is None or (place := queue.promise()) is None:
            return None
        handicap = self._ledger.strategy.handicap(self._hosts[name].row.pages, self._ledger.crawl.downloaded)
        return Line(place[0] + handicap, place[1], name)
