"""Running a crawl's slices in this process, one after another."""

import time
import uuid
from dataclasses import replace

from django.utils import timezone

from frontier.engine import control
from frontier.engine.limits import DEFAULT_LIMITS, Limits
from frontier.engine.loop import shutdown
from frontier.engine.slices import Watcher, run_slice
from frontier.models import Crawl

# No other crawl waits for this process, and each slice must read its queue and its tallies afresh.
LONG_SLICES = replace(DEFAULT_LIMITS, slice_seconds=120.0)


def new_runner() -> str:
    return uuid.uuid4().hex


def run_in_foreground(crawl: Crawl, watcher: Watcher = lambda crawl: None, limits: Limits = LONG_SLICES) -> None:
    """Until the crawl ends, is paused or is taken over. Setting `loop.shutdown` pauses it."""
    runner = crawl.runner
    while crawl.is_active and crawl.runner == runner:
        if shutdown.is_set():
            control.pause(crawl)
            return
        if crawl.wake_at and crawl.wake_at > timezone.now():
            time.sleep(control.POLL_SECONDS)  # a user is changing it
        else:
            run_slice(crawl.pk, crawl.generation, watcher, limits)
        crawl.refresh_from_db()
