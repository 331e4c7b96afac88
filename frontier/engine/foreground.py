"""Running a crawl's slices in this process, one after another."""

import uuid

from frontier.engine import control, slices
from frontier.models import Crawl


def new_runner() -> str:
    return uuid.uuid4().hex


def run_in_foreground(crawl: Crawl, watcher: slices.Watcher = lambda crawl: None) -> None:
    """Until the crawl ends, is paused or is taken over. Setting `slices.shutdown` pauses it."""
    runner = crawl.runner
    while crawl.is_active and crawl.runner == runner:
        if slices.shutdown.is_set():
            control.pause(crawl)
            return
        slices.run_slice(crawl.pk, crawl.generation, watcher)
        crawl.refresh_from_db()
