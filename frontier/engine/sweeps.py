"""Bringing old priorities and scores up to date, a step at a time.

A sweep is due each time the crawl has grown by a fixed factor. On a large frontier it is held to a small
share of the time, so its cost per page stays constant.
"""

import time

from frontier.engine.ledger import Ledger
from frontier.engine.scoring import Scoring

RESCORE_GROWTH = 1.25
REFRESH_GROWTH = 2
FIRST_REFRESH = 25  # pages
STEP = 4000  # candidates between two commits
SMALL_FRONTIER = 10_000  # candidates; a sweep over more takes seconds, and is spread out
REST, BUSY_REST = 4, 50  # times a step's own length, until the next; the latter while answers are waiting
NEGLIGIBLE = 0.05  # a change of priority that is not worth a write, on a large frontier


def is_due(ledger: Ledger) -> bool:
    """Start any sweep that is due. It reads saved rows, so commit before its first step."""
    progress, downloaded = ledger.progress, ledger.crawl.downloaded
    started = False
    if ledger.strategy.rescores and progress.rescored is None and downloaded > progress.rescore_due:
        progress.rescored, progress.rescore_due, started = 0, int(downloaded * RESCORE_GROWTH), True
    if progress.refreshed is None and downloaded >= max(FIRST_REFRESH, progress.refresh_due):
        progress.refreshed, progress.refresh_due, started = 0, downloaded * REFRESH_GROWTH, True
    return started


def step(ledger: Ledger, scoring: Scoring, *, busy: bool = False) -> float:
    """Returns when to take the next step, on the monotonic clock."""
    progress, began, is_large = ledger.progress, time.monotonic(), ledger.crawl.found > SMALL_FRONTIER
    if progress.rescored is not None:
        entries, progress.rescored = ledger.frontier.queued_after(progress.rescored, STEP)
        before = [entry.priority for entry in entries]
        ledger.strategy.rescore(entries)
        for entry, was in zip(entries, before, strict=True):
            if is_large and abs(entry.priority - was) < NEGLIGIBLE:
                entry.priority = was
        ledger.frontier.rescored(entry for entry, was in zip(entries, before, strict=True) if entry.priority != was)
    if progress.refreshed is not None:
        scoring.refresh_some()
    ended = time.monotonic()
    return ended + (BUSY_REST if busy else REST) * (ended - began) if is_large else ended
