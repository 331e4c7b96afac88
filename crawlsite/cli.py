"""The entry point shared by `manage.py` and the installed `crawlsite` command."""

import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.utils.translation import gettext as _

from frontier.fetching.policy import PRODUCT, VERSION
from frontier.startup import starting_up, wake_gently

LEADING_COMMANDS = (
    "serve",
    "crawl",
    "recrawl",
    "news",
    "report",
    "sources",
    "topics",
    "links",
    "export",
    "worker",
    "backup",
    "restore",
    "rekey",
)
OPEN_FILES = 4096  # a crawl of many hosts keeps hundreds of connections, and macOS starts with room for 256
OWN_APPS = ("crawlsite", "frontier", "extraction")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crawlsite.settings")
    # Our matrices are small: a pool of threads for them only slows the start and competes with other workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if os.name == "posix":
        _allow_many_connections()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # crawled text is in any script, whatever the locale
    try:
        _load_django()
        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(_overview(Path(sys.argv[0]).name))
        elif sys.argv[1:] in (["version"], ["--version"]):
            print(PRODUCT, VERSION)
        else:
            execute_from_command_line(sys.argv)
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:  # such as `| head`; without this, Python's last flush would complain again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)


def _allow_many_connections() -> None:
    import resource  # Windows has none

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES if hard < 0 else min(hard, OPEN_FILES), hard))


def _load_django() -> None:
    will_crawl = sys.argv[1:2] in (["crawl"], ["recrawl"])
    if will_crawl:
        wake_gently()
    with starting_up():
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])  # Django's own command line would hide a bad setting
        if sys.argv[1:2] == ["crawl"]:
            _start_reader()
        django.setup()
        import_module("frontier.storage.preferences").load()  # its models cannot be imported any sooner
        if will_crawl:
            import_module("frontier.engine.slices")


def _start_reader() -> None:
    """So that it loads its libraries while this process loads its own."""
    from frontier.reading import process
    from frontier.relevance import chinese

    chinese.choose(settings.CRAWLSITE_SEGMENTER, settings.CRAWLSITE_HOME)
    with suppress(process.NoReaderError):  # the crawl will say so
        process.reader()


def _overview(program: str) -> str:
    own = {name: app for name, app in get_commands().items() if app in OWN_APPS}
    names = [name for name in LEADING_COMMANDS if name in own] + sorted(own.keys() - LEADING_COMMANDS)
    width = max(map(len, names))
    return "\n".join(
        [
            _("Usage: %(program)s COMMAND [OPTIONS]") % {"program": program},
            "",
            *(f"  {name:{width}}  {load_command_class(own[name], name).help}" for name in names),
            "",
            _("A command's options: %(program)s COMMAND --help") % {"program": program},
            _("Django's commands, such as changepassword: %(program)s help --commands") % {"program": program},
        ]
    )
