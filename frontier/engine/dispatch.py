"""Picking: the best candidate whose host may be asked, and the bookkeeping when its answer is in."""

import heapq
import math
import time
from collections.abc import Callable
from itertools import islice

from frontier.engine import reasons
from frontier.engine.admission import Admission
from frontier.engine.copies import Recordings
from frontier.engine.downloads import Answer
from frontier.engine.entries import Entry, Lift
from frontier.engine.flights import Flight, Flights
from frontier.engine.ledger import Ledger
from frontier.engine.lines import Line as Line
from frontier.engine.lines import Lines
from frontier.engine.listings import Listings
from frontier.engine.pacing import Host, Hosts
from frontier.engine.permissions import Permissions, origin_of
from frontier.engine.reading import PageReader
from frontier.engine.rejections import Refusal
from frontier.engine.turns import Turns
from frontier.fetching.robots import RobotsAnswer
from frontier.models import CandidateState, Stage
from frontier.traps import Traps

RETRY_WAITS = (1.0, 4.0)  # seconds before the second and the third try
MOST_STRIKES = 3
MOST_PICKS = 500  # in one round, so that a long run of refusals cannot hold up the heartbeat
STALLED = 1.0  # seconds without an answer
NOTABLE_WAIT = 5.0  # seconds; another crawl's ordinary delay is not worth showing


class Dispatcher:
    def __init__(self, ledger: Ledger, admission: Admission, traps: Traps, commit: Callable[[], None]) -> None:
        crawl = ledger.crawl
        self._ledger = ledger
        self._admission = admission
        self._traps = traps
        self._commit = commit
        self._permissions = Permissions(crawl)
        self._recordings = Recordings(crawl)
        self._retries: list[tuple[float, int, Entry]] = []
        self.turns = Turns(crawl)
        self.flights = Flights(crawl)
        self.hosts = Hosts(crawl)
        self.hosts.load(list(ledger.frontier.queues))
        self._lines = Lines(ledger, self.hosts, self.flights)

    def dispatch(self, budget: int, wanted: Callable[[Host], bool]) -> float:
        """Start requests on the `wanted` hosts. Past the `budget`, only links that a user asked for are taken.

        Returns when there may be more to start, on the monotonic clock; infinity if only an answer can tell.
        """
        ledger, flights, now = self._ledger, self.flights, time.monotonic()
        while self._retries and self._retries[0][0] <= now:
            ledger.frontier.settle(heapq.heappop(self._retries)[2], CandidateState.QUEUED)
        most = self._most_in_flight(now)
        if len(flights.open) >= most:
            return math.inf
        retries = (at for at, _, entry in self._retries if budget > 0 or entry.lift >= Lift.FORCED)
        soonest = min(retries, default=math.inf)
        lines = self._lines.heap()
        # Where hosts compete, none may take every slot: it might be a slow one.
        rivals = (line for line in lines if wanted(self.hosts[line.host]) and self._lines.refresh(line.host, budget))
        most_open = most if len(list(islice(rivals, 2))) == 1 else math.ceil(most / 2)
        picks = 0
        while lines and len(flights.open) < most:
            if picks == MOST_PICKS:
                return now
            line = heapq.heappop(lines)
            host = self.hosts[line.host]
            if host.ready_at >= soonest or not host.is_free(most_open) or not wanted(host):
                continue
            if not self._lines.refresh(line.host, budget):
                continue
            if host.ready_at > now:
                soonest = host.ready_at
                continue
            # Reading the head may show that the host's place was only a bound.
            if (entry := ledger.frontier.head(line.host)) and self._lines.refresh(line.host, budget) == line:
                self._try(entry, host)
                picks += 1
            if next_line := self._lines.refresh(line.host, budget):
                heapq.heappush(lines, next_line)
        return soonest

    def land(self, flight: Flight) -> Answer | None:
        """The answer, unless it was robots.txt or is to be asked for again."""
        entry, host, answer = flight.entry, flight.host, flight.outcome.result()
        self.hosts.changed.add(host)
        if isinstance(answer, RobotsAnswer):
            self._land_robots(entry, host, answer)
            return None
        response, progress = answer.response, self._ledger.progress
        progress.careful, entry.strikes = max(0, progress.careful - 1), 0
        if answer.replayed:
            return answer
        self._ledger.crawl.transferred += response.transferred
        self._rest(host, response.seconds, bool(response.failure), response.transient, response.retry_after)
        if response.transient and entry.tries < len(RETRY_WAITS):
            heapq.heappush(self._retries, (time.monotonic() + RETRY_WAITS[entry.tries], entry.number, entry))
            entry.tries += 1
            self._ledger.frontier.changed(entry)
            return None
        self._recordings.record(response)
        return answer

    def save(self) -> None:
        self.hosts.save()
        self._permissions.save()
        self._recordings.save()
        self.turns.renew()

    def cut(self) -> None:
        """Give up what is in flight. That is no crash, so it is held against no page."""
        self.flights.close()
        for flight in self.flights.open:
            if flight.entry.strikes and not flight.entry.queued:
                flight.entry.strikes -= 1
                self._ledger.frontier.changed(flight.entry)

    def _most_in_flight(self, now: float) -> int:
        """A strategy may hold back in order to learn from each answer, but not for one that is slow to come."""
        ledger, concurrency = self._ledger, self._ledger.crawl.concurrency
        if ledger.progress.careful:
            return 1
        most = ledger.strategy.in_flight(ledger.crawl.downloaded, concurrency)
        if most < concurrency:
            most += sum(now - flight.started > STALLED for flight in self.flights.open)
        return min(most, concurrency)

    def _try(self, entry: Entry, host: Host) -> None:
        if refusal := self._late_refusal(entry):
            self._ledger.turn_away(entry, refusal)
            return
        origin = origin_of(entry.url)
        permission = self._permissions.current(origin)
        if permission is None:
            if host.open:
                host.ready_at = time.monotonic() + RETRY_WAITS[0] / 10
            elif self._take_turn(host):
                host.reading_robots = True
                self.flights.fetch_robots(entry, host, origin)
            return
        host.crawl_delay = permission.robots.delay
        if refusal := permission.refusal(entry.url):
            self._ledger.turn_away(entry, refusal)
        elif response := self._recordings.replay(entry.url):
            self._pick(entry)
            self.flights.replay(entry, host, response, PageReader(self._ledger, entry, self.flights.closed))
        elif self._take_turn(host):
            self._pick(entry)
            read = PageReader(self._ledger, entry, self.flights.closed)
            self.flights.fetch(entry, host, read.validators, read)

    def _late_refusal(self, entry: Entry) -> Refusal | None:
        """What has been learned since it was queued."""
        if entry.strikes >= MOST_STRIKES:
            return Refusal(Stage.FETCH, reasons.SET_ASIDE(times=entry.strikes))
        if entry.is_exempt:
            return None
        if refusal := self._admission.blocked(entry.url):
            return refusal
        trap = self._traps.late_refusal(entry.url)
        return Refusal(Stage.TRAP, trap) if trap and not self._admission.verdict(entry.url).allowed else None

    def _take_turn(self, host: Host) -> bool:
        name = host.row.name
        wait = self.turns.take(name, host.delay) if host.delay else 0 if host.checked else self.turns.wait(name)
        host.checked = True
        if wait > max(NOTABLE_WAIT, host.delay):
            host.wait(wait, reasons.ANOTHER_WAIT())
            self.hosts.changed.add(host)
        elif wait:
            host.ready_at = time.monotonic() + wait
        return not wait

    def _pick(self, entry: Entry) -> None:
        entry.queued = False
        if self._ledger.progress.careful:
            # Written before the attempt, because a dead worker writes nothing.
            entry.strikes += 1
            self._ledger.frontier.changed(entry)
            self._commit()

    def _land_robots(self, entry: Entry, host: Host, answer: RobotsAnswer) -> None:
        host.reading_robots = False
        again = answer.transient and host.robots_tries < len(RETRY_WAITS)
        if not again:
            origin, host.robots_tries = origin_of(entry.url), 0
            if (outage := self._permissions.failure(origin)) and not answer.failure:
                self._ledger.take_back(origin, outage)
            robots = self._permissions.learn(origin, answer).robots
            host.crawl_delay = robots.delay
            if self._ledger.crawl.sitemaps:
                Listings(self._ledger, self._admission).add_sitemaps(robots.sitemaps, f"{origin}/robots.txt")
        self._rest(host, 0, bool(answer.failure), answer.transient, answer.retry_after)
        if again:
            host.wait(RETRY_WAITS[host.robots_tries], reasons.BACKING_OFF(errors=host.row.failing))
            host.robots_tries += 1

    def _rest(self, host: Host, seconds: float, failed: bool, transient: bool, retry_after: float | None) -> None:
        wait = host.answered(seconds, failed=failed, transient=transient, retry_after=retry_after)
        self.turns.release(host.row.name, wait)
