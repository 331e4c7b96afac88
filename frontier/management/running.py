"""What `crawl` and `recrawl` share: a progress bar, Ctrl-C, and the JSON lines at the end."""

import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError
from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from frontier.engine import reasons, slices
from frontier.engine.explaining import diagnose
from frontier.engine.foreground import run_in_foreground
from frontier.models import Crawl, CrawlState, Page
from frontier.wording import in_words

INTERRUPTED = 130  # the shells' status for Ctrl-C
LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}  # legal in JSON, but readers split at them


class ForegroundCommand(BaseCommand):
    requires_system_checks = ()

    def find_crawl(self, crawl_id: int) -> Crawl:
        crawl = Crawl.objects.filter(pk=crawl_id, topic__deleting=False).first()
        if crawl is None:
            raise CommandError(f"There is no crawl {crawl_id}.")
        return crawl

    def see_through(self, crawl: Crawl) -> None:
        resume = f"Continue with: crawl --resume {crawl.pk}"
        try:
            self._run(crawl)
        except DatabaseError as error:
            raise CommandError(f"The database failed ({error}). What was committed is kept. {resume}") from error
        except Crawl.DoesNotExist as error:
            raise CommandError("The crawl was deleted while it ran.") from error
        if crawl.is_active:
            raise CommandError(f"Another process has taken over crawl {crawl.pk}.")
        if crawl.state == CrawlState.PAUSED:
            status = INTERRUPTED if crawl.code == reasons.PAUSED.code else 1
            raise CommandError(f"Crawl {crawl.pk} is paused. {crawl.why} {resume}", returncode=status)
        self._print_pages(crawl)
        story = "\n".join([crawl.why, *map(in_words, diagnose(crawl))])
        if crawl.state == CrawlState.FAILED:
            raise CommandError(story)
        self.stderr.write(f"Crawl {crawl.pk}: {crawl.downloaded} pages, {crawl.relevant} relevant. {story}", str)

    def _run(self, crawl: Crawl) -> None:
        bar = tqdm(desc=f"Crawl {crawl.pk}", total=crawl.max_pages, initial=crawl.downloaded, unit=" pages")

        def show(current: Crawl) -> None:
            bar.total = current.max_pages
            bar.set_postfix(relevant=current.relevant, queued=current.queued, errors=current.errors, refresh=False)
            bar.update(current.downloaded - bar.n)

        with bar, logging_redirect_tqdm(), _pausing_on_signals():
            run_in_foreground(crawl, show)
            show(crawl)

    def _print_pages(self, crawl: Crawl) -> None:
        fields = ["url", "title", "score", "relevant", *(["change"] if crawl.is_recrawl else [])]
        for page in Page.objects.filter(crawl=crawl).order_by("number").values(*fields).iterator():
            self.stdout.write(json.dumps(page, ensure_ascii=False).translate(LINE_BREAKS))


@contextmanager
def _pausing_on_signals() -> Iterator[None]:
    handlers = {each: signal.signal(each, lambda *_: slices.shutdown.set()) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        slices.shutdown.clear()
        for each, handler in handlers.items():
            signal.signal(each, handler)
