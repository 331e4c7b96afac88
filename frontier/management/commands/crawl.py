from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.db import transaction
from django.utils.translation import gettext as _

from extraction.reasons import RefusedError
from frontier.engine import control
from frontier.engine.foreground import new_runner
from frontier.engine.steering import look_further, retry_missed
from frontier.inputs.seedfile import SIZE_LIMIT, faults_of, open_seed_file
from frontier.management.running import ForegroundCommand
from frontier.models import OPTION_NAMES, Crawl, CrawlState, ScopeKind, StrategyName, Topic, Translate
from frontier.reading.process import NoReaderError, reader
from frontier.relevance.words import words
from frontier.storage.database import prepare_database
from frontier.wording import in_words

NUMBERS = {
    "max_pages": _("pages to download (default 1000)"),
    "max_host_pages": _("pages to download from one host (default: each earns its share)"),
    "max_depth": _("links from a seed (default: no limit)"),
    "threshold": _("least score of a relevant page (default 0.02)"),
    "delay": _("least seconds between two requests to one host (default 1)"),
    "concurrency": _("most requests in flight (default 8)"),
    "timeout": _("seconds for one whole request (default 30)"),
}
SWITCHES = {
    "sitemaps": _("also take candidates from sitemaps and feeds"),
    "scripts": _("open pages in a browser, where that shows more links or text"),
    "files": _("also read documents (PDF, Office, WPS, OpenDocument, OFD), archives, scans and pictures"),
    "stop_when_dry": _("end once the harvest has dried up"),
    "allow_private": _("allow private and loopback addresses, for the seeds' own hosts and ports"),
}


class Command(ForegroundCommand):
    help = _("Crawl a new topic in the foreground, then print one JSON line per page. Ctrl-C pauses.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("seed", nargs="*", metavar="SEED", help=_("where to start; may hold {1..50} or {keyword}"))
        parser.add_argument(
            "--keywords",
            help=_(
                'separated by commas; a "phrase" counts only whole, a +word must occur, (a | b) is either; '
                "without keywords, every article is relevant"
            ),
        )
        parser.add_argument(
            "--translate",
            choices=[Translate.MISSING.value, Translate.ALWAYS.value, Translate.NEVER.value],
            help=_("between Chinese and English (default: missing, into a language that has no keywords)"),
        )
        parser.add_argument("--seeds-file", type=Path, metavar="FILE", help=_("more seeds, as text, CSV or .xlsx"))
        parser.add_argument("--name", help=_("the topic's name (default: its keywords, or its first seed)"))
        parser.add_argument(
            "--exclude-words", dest="excluded_words", metavar="WORDS", help=_("words that rule a page out")
        )
        parser.add_argument("--example", action="append", metavar="URL", help=_("a page like those wanted; repeatable"))
        parser.add_argument("--strategy", choices=StrategyName.values, help=_("default: adaptive"))
        parser.add_argument("--scope", choices=ScopeKind.values, help=_("default: domain"))
        parser.add_argument("--stop-at", metavar="TEXT", help=_("end at the first page that holds this text"))
        for name, text in NUMBERS.items():
            parser.add_argument(_flag(name), metavar="N", help=text)
        for name, text in SWITCHES.items():
            parser.add_argument(_flag(name), action="store_true", default=None, help=text)
        earlier = parser.add_mutually_exclusive_group()
        earlier.add_argument("--resume", type=int, metavar="CRAWL_ID", help=_("continue a paused or killed crawl"))
        earlier.add_argument("--retry", type=int, metavar="CRAWL_ID", help=_("try the links that a crawl missed again"))
        earlier.add_argument(
            "--look-further", type=int, metavar="CRAWL_ID", help=_("go on at the sources that a crawl barely looked at")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        given = {name: options[name] for name in OPTION_NAMES if options.get(name) is not None}
        is_new = all(options[name] is None for name in ("resume", "retry", "look_further"))
        try:
            crawl = self._launch(given, options) if is_new else self._resume(given, options)
        except RefusedError as error:
            raise CommandError(in_words(error.reason)) from error
        self.see_through(crawl)

    def _launch(self, given: dict[str, Any], options: dict[str, Any]) -> Crawl:
        seeds = [*options["seed"], *(self._read_seeds(options["seeds_file"]) if options["seeds_file"] else [])]
        if not seeds:
            raise CommandError(_("Give at least one seed, or --seeds-file."))
        with suppress(NoReaderError):  # the crawl will say so
            reader().submit(words, given.get("keywords", ""))  # it loads its dictionaries while we load ours
        topic = Topic(seeds="\n".join(seeds), examples="\n".join(options["example"] or []), **given)
        topic.name = options["name"] or topic.default_name(80)
        try:
            topic.clean_fields()
        except ValidationError as error:
            problems = (f"{_flag(name)}: {' '.join(messages)}" for name, messages in error.message_dict.items())
            raise CommandError("\n".join(problems)) from error
        prepare_database()
        topic.save()
        return control.launch(topic, runner=new_runner())

    def _read_seeds(self, path: Path) -> list[str]:
        try:
            with path.open("rb") as file:
                found = open_seed_file(file.read(SIZE_LIMIT + 1))
        except OSError as error:
            raise CommandError(f"--seeds-file: {path}: {error.strerror}") from error
        except RefusedError as error:
            raise CommandError("\n".join(f"--seeds-file: {in_words(fault)}" for fault in faults_of(error))) from error
        self.stderr.write(" ".join(map(in_words, found.account)), str)
        return found.seeds

    def _resume(self, given: dict[str, Any], options: dict[str, Any]) -> Crawl:
        if given or any(options[name] for name in ("seed", "seeds_file", "name", "example")):
            raise CommandError(
                _("--resume, --retry and --look-further go on with the crawl's own settings, and take no others.")
            )
        prepare_database()
        if options["retry"] is not None:
            refusal = _("Crawl %(number)s has no missed links to try again.")
            return self._reopen(self.find_crawl(options["retry"]), retry_missed, refusal)
        if options["look_further"] is not None:
            refusal = _("Crawl %(number)s has no sources that it barely looked at.")
            return self._reopen(self.find_crawl(options["look_further"]), look_further, refusal)
        crawl = self.find_crawl(options["resume"])
        if crawl.state not in (CrawlState.FINISHED, CrawlState.FAILED):
            control.resume(crawl, runner=new_runner())
        return crawl

    def _reopen(self, crawl: Crawl, queue: Callable[[Crawl], int], refusal: str) -> Crawl:
        with transaction.atomic():  # so that no worker takes it in between
            if crawl.comparison_id or not queue(crawl):
                raise CommandError(refusal % {"number": crawl.pk})
            control.resume(crawl, runner=new_runner())
        return crawl


def _flag(field: str) -> str:
    flags = {"seeds": "SEED", "examples": "--example", "excluded_words": "--exclude-words"}
    return flags.get(field, "--" + field.replace("_", "-"))
