"""Picking the best candidate whose host may be asked."""

import heapq
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice

from frontier.engine import reasons
from frontier.engine.answers import Answer
from frontier.engine.download.getter import Getter
from frontier.engine.download.lasttries import LastTries
from frontier.engine.download.outages import Outages
from frontier.engine.download.outcomes import Outcomes
from frontier.engine.download.pool import Job, RequestPool
from frontier.engine.download.priorities import HostPriorities
from frontier.engine.download.robots import RobotsCache
from frontier.engine.download.suspected_walls import SuspectedWalls
from frontier.engine.download.throttle import Host, Throttle
from frontier.engine.lifecycle.progress import Progress
from frontier.engine.limits import Limits
from frontier.engine.queue.entries import Entry
from frontier.engine.queue.frontier import Frontier
from frontier.engine.queue.rejections import Refusal
from frontier.inputs.scope import origin_of
from frontier.models import Crawl, Role, Stage
from frontier.strategies.base import Strategy

MOST_STRIKES = 3  # workers that may die over one page
MOST_PICKS = 500  # in one round, so that a long run of refusals cannot hold up the commits
POLL_SECONDS = 0.1  # while a host's open requests keep back one that must go alone


@dataclass(eq=False)
class Scheduler:
    crawl: Crawl
    progress: Progress
    frontier: Frontier
    strategy: Strategy
    throttle: Throttle
    robots: RobotsCache
    getter: Getter
    pool: RequestPool
    late_refusal: Callable[[Entry], Refusal | None]  # by what has been learned since it was queued
    limits: Limits

    def __post_init__(self) -> None:
        self.throttle.load(list(self.frontier.queues))
        self._is_idle = False
        self._outages = Outages(self.crawl, self.frontier, self.limits)
        self._suspected_walls = SuspectedWalls(self.frontier, self.limits)
        self._outcomes = Outcomes(
            self.crawl, self.frontier, self.throttle, self.robots, self._outages, self._suspected_walls, self.limits
        )
        self.last_tries = LastTries(self.crawl, self.progress, self.frontier, self.throttle, self.robots, self.limits)
        self._priorities = HostPriorities(
            self.crawl, self.frontier, self.strategy, self.throttle, self.pool, self.limits.few_hosts, self.progress
        )

    def pick(self, budget: int, wanted: Callable[[Host], bool]) -> float:
        """Add jobs on the `wanted` hosts to the pool. Past the `budget`, only links that a user asked for are taken.

        Returns when there may be more to pick or collect, on the monotonic clock; infinity if only an answer can tell.
        """
        retry_at = self._outcomes.requeue_due(forced_only=budget <= 0)
        next_at = self._pick(budget - len(self._suspected_walls.held), wanted, retry_at)
        # With no more requests to come, waiting will teach nothing about the answers that are in doubt.
        self._is_idle = next_at == math.inf and not self.pool.open
        return min([next_at, *(0 if self._is_idle else due for due, *_ in self._suspected_walls.held)])

    def _pick(self, budget: int, wanted: Callable[[Host], bool], soonest: float) -> float:
        now, refresh = time.monotonic(), partial(self._priorities.refresh, budget=budget)
        most = self._most_in_flight(now)
        if len(self.pool.open) >= most:
            return math.inf
        heap = self._priorities.heap()
        # Where hosts compete, none may take every slot: it might be a slow one.
        rivals = (each for each in heap if wanted(self.throttle[each.host]) and refresh(each.host))
        most_open = most if len(heap) == 1 or len(list(islice(rivals, 2))) == 1 else math.ceil(most / 2)
        picks, awaited = 0, None
        while heap and len(self.pool.open) < most:
            if picks == MOST_PICKS:
                return now
            best = heapq.heappop(heap)
            host = self.throttle[best.host]
            if not wanted(host):
                continue
            is_taken = host.ready_at >= soonest or not host.is_free(most_open)
            if is_taken or host.ready_at > now:
                awaited = self._priorities.better_to_wait_for(best, awaited, budget)
            if is_taken or not refresh(best.host):
                continue
            if host.ready_at > now + host.delay + self.limits.longest_wait:
                self._outages.give_up(host)
                self.throttle.changed(host)
                continue
            if host.ready_at > now:
                soonest = host.ready_at
                continue
            if awaited and self._priorities.gives_way(best, awaited):
                continue
            # Reading the head may show that the host's place was only a bound.
            if (entry := self.frontier.head(best.host)) and refresh(best.host) == best:
                self._try(self._outages.next_for(host, entry), host)
                picks += 1
            if len(self.pool.open) < most and (following := refresh(best.host)):
                heapq.heappush(heap, following)
        return soonest

    def collect(self, most: int) -> list[tuple[Entry, Answer]]:
        """The answers that are the last word on their candidates."""
        answers = []
        for job, outcome in self.pool.take(most):
            if isinstance(outcome, Answer) and not job.is_check:
                self.progress.careful, job.entry.strikes = max(0, self.progress.careful - 1), 0
            if answer := self._outcomes.take(job, outcome):
                answers.append((job.entry, answer))
        return answers + self._outcomes.take_doubted(math.inf if self._is_idle else time.monotonic())

    def close(self) -> None:
        """Give up what is in flight. That is no crash, so it is held against no page."""
        self.getter.close()
        self.pool.close()
        for job in self.pool.open:
            if job.entry.strikes and not job.entry.queued:
                job.entry.strikes -= 1
                self.frontier.changed(job.entry)
        self.throttle.close()

    def _most_in_flight(self, now: float) -> int:
        """A strategy may hold back in order to learn from each answer, but not for one that is slow to come."""
        if self.progress.careful:
            return 1
        most = self.strategy.in_flight(self.crawl.downloaded, self.crawl.concurrency)
        if most < self.crawl.concurrency:
            most += sum(now - job.started > self.limits.stalled_seconds for job in self.pool.open)
        return min(most, self.crawl.concurrency)

    def _try(self, entry: Entry, host: Host) -> None:
        if entry.strikes >= MOST_STRIKES:
            self.frontier.turn_away(entry, Refusal(Stage.FETCH, reasons.SET_ASIDE(times=entry.strikes)))
        elif refusal := self.late_refusal(entry):
            self.frontier.turn_away(entry, refusal)
        elif (copy := self.robots.current(origin_of(entry.url))) is None:
            self._reserve(Job(entry, host, partial(self.robots.fetch, origin_of(entry.url), host.delay)))
        elif refusal := copy.refusal(entry.url):
            self.frontier.turn_away(entry, refusal)
        else:
            host.crawl_delay = copy.robots.delay
            self._ask_for(entry, host)

    def _ask_for(self, entry: Entry, host: Host) -> None:
        asks_host = self.getter.asks_host(entry)
        if asks_host and (url := self._outages.check_for(host, entry)):
            self._reserve(Job(entry, host, self.getter.prepare(Entry.at(url, role=Role.FORCED)), is_check=True))
            return
        if asks_host and not self.throttle.lease(host):
            return
        entry.queued = False
        if self.progress.careful:
            entry.strikes += 1  # in advance, because a dead worker writes nothing
            self.frontier.changed(entry)
        self.pool.add(Job(entry, host, self.getter.prepare(entry), asks_host))

    def _reserve(self, job: Job) -> None:
        """For a request whose answer decides about the host's others."""
        if job.host.open:
            job.host.ready_at = time.monotonic() + POLL_SECONDS
        elif self.throttle.lease(job.host):
            job.host.is_reserved = True
            self.pool.add(job)
