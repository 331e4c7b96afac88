"""What `crawl`, `recrawl` and `poll` share: a progress bar, Ctrl-C, and the JSON lines at the end."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import Error as DatabaseError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from frontier.corpus.exports.jsonlines import json_line
from frontier.engine import reasons
from frontier.engine.download.overlooked import overlooked_sources
from frontier.engine.explaining import diagnose
from frontier.engine.foreground import run_in_foreground
from frontier.engine.loop import shutdown
from frontier.management.base import OwnCommand
from frontier.models import Briefing, Crawl, CrawlState, HostState, Page, Source
from frontier.news.briefings import delivery
from frontier.news.items import NewsFilter
from frontier.scans.foreground import finish_scans
from frontier.sources import accounts
from frontier.sources.runner import check_now
from frontier.wording import in_words

INTERRUPTED = 130  # the shells' status for Ctrl-C


class ForegroundCommand(OwnCommand):
    requires_system_checks = ()

    def find_crawl(self, crawl_id: int) -> Crawl:
        crawl = Crawl.objects.filter(pk=crawl_id, topic__deleting=False).first()
        if crawl is None:
            raise CommandError(_("There is no crawl %(number)s.") % {"number": crawl_id})
        return crawl

    def see_through(self, crawl: Crawl) -> None:
        """A crawl, and then the check of its topic's sources. A run for news is only the latter."""
        named = {"number": crawl.pk}
        resume = _("Continue with: crawl --resume %(number)s") % named
        try:
            if not crawl.for_news:
                self._run(crawl)
            if crawl.has_ended or crawl.for_news:
                self.check_sources(crawl.topic.sources.all())
                self.finish([crawl.topic_id])
                crawl.refresh_from_db()
        except DatabaseError as error:
            failure = _("The database failed (%(error)s). What was committed is kept.") % {"error": error}
            raise CommandError(f"{failure} {resume}") from error
        except Crawl.DoesNotExist as error:
            raise CommandError(_("The crawl was deleted while it ran.")) from error
        if crawl.is_active:
            raise CommandError(_("Another process has taken over crawl %(number)s.") % named)
        if crawl.state == CrawlState.PAUSED:
            status = INTERRUPTED if crawl.code == reasons.PAUSED.code else 1
            paused = _("Crawl %(number)s is paused.") % named
            raise CommandError(f"{paused} {crawl.why} {resume}", returncode=status)
        self._print_pages(crawl)
        story = "\n".join([crawl.why, *map(in_words, diagnose(crawl))])
        if crawl.missed:
            retry = _("Links missed: %(count)s. To try them again: crawl --retry %(number)s")
            story += "\n" + retry % {**named, "count": crawl.missed}
        if overlooked_sources(crawl):
            story += (
                "\n" + _("To go on at the sources that it barely looked at: crawl --look-further %(number)s") % named
            )
        story = "\n".join([story, *accounts.troubles(accounts.followed([crawl.topic_id]))])
        if crawl.state == CrawlState.FAILED:
            raise CommandError(story)
        counts = {**named, "pages": crawl.downloaded, "relevant": crawl.relevant}
        total = _("Crawl %(number)s: %(pages)s pages, %(relevant)s relevant.") % counts
        if crawl.for_news:
            news = NewsFilter([crawl.topic_id], since=crawl.created_at).items().count()
            total += " " + _("News items: %(count)s.") % {"count": news}
        self.stderr.write(f"{total} {story}", str)

    def check_sources(self, sources: QuerySet[Source]) -> None:
        """Those for which a check has been asked."""
        wanted = sources.filter(wanted_at__isnull=False, paused=False)
        bar = tqdm(desc=_("Checking sources"), total=wanted.count(), unit=" " + _("sources"))
        with bar, logging_redirect_tqdm(), _pausing_on_signals():
            check_now(sources, lambda left: bar.update(max(0, bar.total - left - bar.n)))
            if shutdown.is_set():
                message = _("The check was interrupted. What it found is kept, and the next one goes on from there.")
                raise CommandError(message, returncode=INTERRUPTED)

    def finish(self, topics: list[int] | None) -> None:
        """What workers would otherwise do for these topics, or for all."""
        try:
            finish_scans(topics)
        except KeyboardInterrupt as error:
            message = _("Interrupted. The scans that still wait are recognised by the workers, or by the next command.")
            raise CommandError(message, returncode=INTERRUPTED) from error
        if not Briefing.objects.exists():
            return
        delivery.send_now()
        for failure in delivery.failures():
            notice = _("Briefings are not reaching “%(name)s”.") % {"name": failure.name}
            self.stderr.write(f"{notice} {failure.why}", str)

    def _run(self, crawl: Crawl) -> None:
        label = _("Crawl %(number)s") % {"number": crawl.pk}
        bar = tqdm(desc=label, total=crawl.max_pages, initial=crawl.downloaded, unit=" " + _("pages"))
        down = 0

        def show(current: Crawl) -> None:
            nonlocal down
            bar.total = current.max_pages
            counts = {_("relevant"): current.relevant, _("queued"): current.queued, _("errors"): current.errors}
            if down or current.downloaded == bar.n:  # while pages come, the crawl waits for nobody
                down = current.hosts.filter(state=HostState.DOWN).count()
            if down:
                counts[_("waiting for hosts that are down")] = down
            bar.set_postfix(counts, refresh=False)
            if not bar.update(current.downloaded - bar.n) and down:
                bar.refresh()

        with bar, logging_redirect_tqdm(), _pausing_on_signals():
            run_in_foreground(crawl, show)
            show(crawl)

    def _print_pages(self, crawl: Crawl) -> None:
        fields = ["url", "title", "score", "relevant", *(["change"] if crawl.is_recrawl else []), "kind", "headline"]
        for page in Page.objects.filter(crawl=crawl).order_by("number").values(*fields).iterator():
            self.stdout.write(json_line(page | {name: page[name] or None for name in ("kind", "headline")}))


@contextmanager
def _pausing_on_signals() -> Iterator[None]:
    handlers = {each: signal.signal(each, lambda *args: shutdown.set()) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        shutdown.clear()
        for each, handler in handlers.items():
            signal.signal(each, handler)
