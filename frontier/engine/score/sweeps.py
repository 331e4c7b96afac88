"""Bringing old priorities and scores up to date, a step at a time.

A sweep is due each time the crawl has grown by a fixed factor. On a large frontier it is held to a small
share of the time, so its cost per page stays constant.
"""

import time
from dataclasses import dataclass

from frontier.engine.lifecycle.progress import Progress
from frontier.engine.limits import Limits
from frontier.engine.queue.entries import Entry
from frontier.engine.queue.frontier import Frontier
from frontier.engine.score.scoring import Scoring
from frontier.models import Crawl
from frontier.strategies.base import Strategy

RESCORE_GROWTH = 1.25
REFRESH_GROWTH = 2
FIRST_REFRESH = 25  # pages
REST, BUSY_REST = 4, 50  # times a step's own length, until the next; the latter while answers are waiting
NEGLIGIBLE = 0.05  # a change of priority that is not worth a write, on a large frontier


@dataclass
class Sweeps:
    crawl: Crawl
    progress: Progress
    frontier: Frontier
    strategy: Strategy
    scoring: Scoring
    limits: Limits
    _next_step_at: float = 0.0

    def begin_if_due(self) -> bool:
        """Returns whether to commit now: a sweep reads saved rows, and the next picks must not go by old priorities."""
        progress, downloaded = self.progress, self.crawl.downloaded
        begun = False
        if self.strategy.rescores and progress.rescored is None and downloaded > progress.rescore_due:
            progress.rescore_due = int(downloaded * RESCORE_GROWTH)
            # With all in memory it needs no commit. The first page gets one anyway, so that a user sees it at once.
            if downloaded > 1 and self.crawl.found == len(self.frontier.entries) <= self.limits.sweep_step:
                self._rescore([entry for entry in self.frontier.entries.values() if entry.queued], 0)
            else:
                progress.rescored, begun = 0, True
        if progress.refreshed is None and downloaded >= max(FIRST_REFRESH, progress.refresh_due):
            progress.refreshed, progress.refresh_due = 0, downloaded * REFRESH_GROWTH
        return begun

    def step(self, *, busy: bool) -> None:
        """Does nothing until it has rested from the last one."""
        began, is_large = time.monotonic(), self.crawl.found > self.limits.small_frontier
        if began < self._next_step_at:
            return
        if self.progress.rescored is not None:
            entries, self.progress.rescored = self.frontier.queued_after(self.progress.rescored, self.limits.sweep_step)
            self._rescore(entries, NEGLIGIBLE if is_large else 0)
        if self.progress.refreshed is not None:
            self.scoring.refresh_some()
        if is_large:
            self._next_step_at = time.monotonic() + (BUSY_REST if busy else REST) * (time.monotonic() - began)

    def _rescore(self, entries: list[Entry], negligible: float) -> None:
        entries = [entry for entry in entries if not entry.is_planned]
        before = [entry.priority for entry in entries]
        self.strategy.rescore(entries)
        for entry, was in zip(entries, before, strict=True):
            if abs(entry.priority - was) < negligible:
                entry.priority = was
        self.frontier.rescored(entry for entry, was in zip(entries, before, strict=True) if entry.priority != was)
