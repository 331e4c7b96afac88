"""A bounded stretch of a crawl: when to ask, when to commit and when to end. Nothing else in a crawl commits."""

import logging
import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from extraction.reasons import Reason
from frontier.corpus.moves import merge_moved
from frontier.engine import reasons
from frontier.engine.download.throttle import Host
from frontier.engine.lifecycle import states
from frontier.engine.lifecycle.endings import early_ending, final_ending
from frontier.engine.lifecycle.recovery import survive
from frontier.engine.limits import DEFAULT_LIMITS, Limits
from frontier.engine.loop import Loop, shutdown
from frontier.engine.redirected import sort_redirected
from frontier.engine.stages import Stages
from frontier.engine.writer import OpenCrawl
from frontier.models import Crawl, CrawlState
from frontier.signals import crawl_ended
from frontier.storage import bulk

COMMIT_SECONDS = 0.5  # also the heartbeat, and how soon a pause is noticed
FAST_BATCH = 10  # pages in that time, with which it may take twice as long: a fuller batch costs less a page
LONGEST_IDLE = 5.0  # seconds; a crawl whose hosts all rest for longer sleeps without a worker
FAST_HOST_SECONDS = 1.0  # only faster hosts get requests while the loop drains
LONGEST_DRAIN = 300.0  # seconds; more than any one request may take, and well within a task's timeout
LAST_ANSWERS_SECONDS = 2.0  # that a user's change waits for the requests in flight
AT_ONCE = 0.0

logger = logging.getLogger(__name__)
Watcher = Callable[[Crawl], None]


def run_slice(
    crawl_id: int, generation: int, watcher: Watcher = lambda crawl: None, limits: Limits = DEFAULT_LIMITS
) -> None:
    """A stale or repeated delivery does nothing. `watcher` is shown the crawl after each commit."""
    loop = Loop(limits)
    if crawl := states.claim(crawl_id, generation):
        begin_slice(loop, crawl, watcher)
    loop.run()


def begin_slice(loop: Loop, crawl: Crawl, watcher: Watcher = lambda crawl: None) -> None:
    """For a crawl that has just been claimed."""
    with _surviving(crawl, crawl.generation, loop.limits):
        loop.add(Slice(crawl, loop, watcher))


@contextmanager
def _surviving(crawl: Crawl, generation: int, limits: Limits) -> Iterator[None]:
    """A slice that fails takes neither its worker nor the other slices with it."""
    try:
        yield
    except states.SupersededError:
        logger.debug("Crawl %s has a new writer", crawl.pk)
    except Exception as error:
        survive(crawl, generation, error, limits)


class Slice:
    """Its long methods are generators. Each yields the time of its next work, and the loop runs others meanwhile."""

    def __init__(self, crawl: Crawl, loop: Loop, watcher: Watcher) -> None:
        began, limits = time.monotonic(), loop.limits
        self.crawl, self._generation, self._loop, self._watcher = crawl, crawl.generation, loop, watcher
        # A slice that joins others is a slow one, and can afford to read its tallies as it needs them.
        self._open = OpenCrawl(crawl, limits, most_preloaded=0 if loop.slices else limits.most_preloaded)
        self._stages = Stages(self._open, limits, loop.wake)
        self._pool = self._stages.pool
        self._steps, self._due_at, self._committed = self._run(), AT_ONCE, time.monotonic()
        logger.debug("Crawl %s: a slice started in %.2f s", crawl.pk, time.monotonic() - began)

    @property
    def held(self) -> int:
        return len(self._open.frontier.entries) + len(self._open.tallies) // 4

    @property
    def due_at(self) -> float:
        return AT_ONCE if self._pool.has_outcomes else self._due_at

    def awaits_answer_from(self, moment: float) -> bool:
        return any(job.started < moment for job in self._pool.open)

    def step(self) -> bool:
        """Returns whether there is more to do."""
        with _surviving(self.crawl, self._generation, self._loop.limits):
            if (due_at := next(self._steps, None)) is not None:
                self._due_at = due_at
                return True
        return False

    def _run(self) -> Iterator[float]:
        try:
            outcome = (yield from self._crawl_on()) if (yield from self._plan()) else 0.0
        finally:
            self._stages.scheduler.close()
        if isinstance(outcome, Reason):
            yield from self._end(outcome)
            return
        with self._committing():
            self._stages.scoring.save_frequencies()
            wake_at = timezone.now() + timedelta(seconds=outcome) if outcome else self.crawl.wake_at
            states.hand_on(self.crawl, wake_at=wake_at)

    def _plan(self) -> Generator[float, None, bool]:
        """Returns whether everything that the crawl starts with is in its queue."""
        for _ in self._stages.plan():
            self._commit()
            yield AT_ONCE
            if self._is_interrupted() or self._loop.is_spent:
                return False
        return True

    def _crawl_on(self) -> Generator[float, None, Reason | float]:
        """Returns why the crawl is over, or else the seconds until the next slice has work."""
        crawl, loop, spent = self.crawl, self._loop, False  # however late it is, a slice gets one round
        while not self._is_interrupted() and time.monotonic() < loop.deadline + LONGEST_DRAIN:
            ending = early_ending(crawl, self._open.progress, loop.limits.least_dry_run)
            next_at = self._start_requests(0 if ending else crawl.max_pages - crawl.downloaded, spent)
            if not self._pool.open:
                wait = next_at - time.monotonic()
                if spent and not loop.is_draining:
                    return 0.0
                if wait == math.inf:
                    is_over = not spent and (ending or not self._open.frontier.has_more_hosts)
                    if is_over and self._tries_failed_links(ending):
                        continue
                    return (ending or reasons.FRONTIER_EMPTY()) if is_over else 0.0
                if wait > LONGEST_IDLE and not crawl.runner:
                    return wait
            yield min(next_at, self._commit_at)
            self._take_answers()
            spent = loop.is_spent
        yield from self._take_last_answers()
        return 0.0

    def _tries_failed_links(self, ending: Reason | None) -> bool:
        """Unless a user's limit or word has ended the crawl."""
        if self._open.progress.forced_links_only or (ending and ending.code != reasons.DRIED_UP.code):
            return False
        self._commit()
        return self._stages.scheduler.last_tries.queue(has_dried_up=ending is not None)

    def _take_last_answers(self) -> Iterator[float]:
        """What was asked for before an interruption should not have to be asked for again."""
        until = time.monotonic() + LAST_ANSWERS_SECONDS
        while self._pool.has_outcomes or (self._pool.open and time.monotonic() < until and not shutdown.is_set()):
            yield until
            self._take_answers()

    def _start_requests(self, budget: int, spent: bool) -> float:
        draining = spent and self._loop.is_draining

        def wanted(host: Host) -> bool:
            """While a slow answer keeps the loop open, fast hosts need not sit idle."""
            return not spent or (draining and 0 < host.row.response_seconds < FAST_HOST_SECONDS)

        next_at = self._stages.scheduler.pick(budget, wanted)
        if self._open.progress.careful and self._pool.unstarted:
            self._commit()  # the page's strike, in case it kills this process
        self._pool.start()
        return next_at

    def _take_answers(self) -> None:
        stages, progress = self._stages, self._open.progress
        stages.take_answers()
        if stages.intake.stopped_at and not progress.forced_links_only:
            with self._committing():
                states.remember_ending(self.crawl, progress, reasons.STOP_TEXT(url=stages.intake.stopped_at))
        if stages.sweeps.begin_if_due() or time.monotonic() >= self._commit_at or stages.is_batch_full:
            busy = self._pool.has_outcomes
            self._commit()
            stages.sweeps.step(busy=busy)

    @property
    def _commit_at(self) -> float:
        is_fast = self._pool.has_outcomes or len(self._stages.intake.batch) >= FAST_BATCH
        return self._committed + COMMIT_SECONDS * (2 if is_fast else 1)

    def _is_interrupted(self) -> bool:
        return shutdown.is_set() or self.crawl.state != CrawlState.RUNNING or self.crawl.wake_at is not None

    def _end(self, reason: Reason) -> Iterator[float]:
        crawl, progress, foreground = self.crawl, self._open.progress, bool(self.crawl.runner)
        self._commit()
        self._settle_redirected()
        progress.refreshed = 0
        while progress.refreshed is not None:
            self._stages.scoring.refresh_some()
            self._commit()
            yield AT_ONCE
        for _ in self._stages.scoring.judge_collection():
            self._commit()
            yield AT_ONCE
        with self._committing():
            self._stages.scoring.save_frequencies()
            states.end(crawl, final_ending(crawl, reason))
        crawl.refresh_from_db()
        if not foreground:
            logger.info("Crawl %s ended after %s pages. %s", crawl.pk, crawl.downloaded, crawl.reason)
        crawl_ended.send_robust(Crawl, crawl=crawl, foreground=foreground)

    def _settle_redirected(self) -> None:
        redirected = sort_redirected(self.crawl, self._open.frontier)
        for lost in bulk.chunks(redirected.lost, self._loop.limits.batch_pages):
            self._stages.intake.take(lost)
            self._commit()
        for document, page in redirected.moved:
            with transaction.atomic():
                states.lock(self.crawl)
                merge_moved(document, page)

    def _commit(self) -> None:
        with self._committing():
            pass

    @contextmanager
    def _committing(self) -> Iterator[None]:
        """The pages, their candidates, their rejected links, the counters and what the caller adds: all or nothing."""
        crawl, now = self.crawl, time.monotonic()
        crawl.seconds += now - self._committed
        self._committed = now
        self._stages.prepare_to_save()
        with transaction.atomic():
            states.lock(crawl)
            self._stages.save()
            yield
        self._watcher(crawl)
