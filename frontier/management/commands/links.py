import json
import re
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from extraction import MAX_PAGE_BYTES
from extraction.reasons import RefusedError
from frontier.database import prepare_database
from frontier.fetching.reasons import PRIVATE_ADDRESS
from frontier.linkreports.addresses import UNKNOWN_ADDRESS, typed_url
from frontier.linkreports.downloading import download
from frontier.linkreports.printing import as_data, as_lines
from frontier.linkreports.reports import LinkReport
from frontier.wording import in_words


class Command(BaseCommand):
    help = "Print one page's link report."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", metavar="FILE_OR_URL", help="a file, an http(s) URL, or - for standard input")
        parser.add_argument("--base", metavar="URL", help=f"the page's address (a file's default: {UNKNOWN_ADDRESS})")
        parser.add_argument("--legacy", action="store_true", help="also compare with the legacy method")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--allow-private", action="store_true", help="allow a private address for the URL's host")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            base = typed_url(options["base"]) if options["base"] else None
        except RefusedError as error:
            raise CommandError(f"--base: {in_words(error.reason)}") from error
        try:
            report = _report(options["source"], base, allow_private=options["allow_private"])
        except RefusedError as error:
            hint = " Add --allow-private if it is your own server." if error.reason.code == PRIVATE_ADDRESS.code else ""
            raise CommandError(f"{options['source']}: {in_words(error.reason)}{hint}") from error
        except OSError as error:
            raise CommandError(f"{options['source']}: {error.strerror}") from error
        if options["json"]:
            self.stdout.write(json.dumps(as_data(report, legacy=options["legacy"]), ensure_ascii=False, indent=2))
        else:
            self.stdout.write("\n".join(as_lines(report, legacy=options["legacy"])))


def _report(source: str, base: str | None, *, allow_private: bool) -> LinkReport:
    if re.match("https?://", source, re.IGNORECASE):
        url = typed_url(source)
        prepare_database()  # it holds the certificate exceptions
        response = download(url, allow_private=allow_private)
        return LinkReport(response.body, base or response.url, response.content_type)
    with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
        body = file.read(MAX_PAGE_BYTES + 1)
    if not body:
        raise CommandError(f"{source}: The file is empty.")
    return LinkReport(body, base or UNKNOWN_ADDRESS)
