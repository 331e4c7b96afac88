"""Real `serve` and `worker` processes for tests and benchmarks.

with serving(tmp_path) as server:
    page.goto(server.setup_link)
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import requests

from frontier.relevance import chinese

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def environment(home, **variables):
    """An installation of its own in `home`, on SQLite unless DATABASE_URL is given."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("CRAWLSITE_") and name not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")
    }
    return inherited | {"CRAWLSITE_HOME": str(home)} | {name: str(value) for name, value in variables.items()}


def manage(home, *arguments, timeout=120, **variables):
    """Run a command to its end."""
    _lend_dictionaries(home)
    command = [*MANAGE, *map(str, arguments)]
    return subprocess.run(command, env=environment(home, **variables), capture_output=True, text=True, timeout=timeout)


def migrated(home):
    """Gives `home` an empty database if it has none. Copying one takes no time, and migrating takes seconds."""
    database = Path(home, "crawlsite.sqlite3")
    if not database.exists():
        database.parent.mkdir(parents=True, exist_ok=True)
        database.write_bytes(_empty_database())
    return home


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as home:
        manage(home, "migrate", "--skip-checks").check_returncode()
        return Path(home, "crawlsite.sqlite3").read_bytes()


def _lend_dictionaries(home):
    """Those that this process has prepared, since each would take a command seconds."""
    for prepared in chinese.folder().glob("*.cache") if chinese.folder() else ():
        with suppress(FileExistsError, FileNotFoundError):  # it has its own, or is still to be made
            Path(home, prepared.name).symlink_to(prepared)


def wait_for(condition, seconds=60, explain=lambda: ""):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s. {explain()}"
        time.sleep(0.05)
    return value


class Running:
    """A command in the background. Its standard output and error are mixed in `output`."""

    def __init__(self, home, arguments, variables, log, program):
        self.home = Path(home)
        self._log = Path(log.name)
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            env=environment(home, **variables),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        self.pid = self.process.pid

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    @property
    def url(self):
        """With no closing slash."""
        return re.search(r"Dashboard: (\S+)/", self.output)[1]

    @property
    def setup_link(self):
        """None if there is an administrator already."""
        found = re.search(r"one-time link: (\S+)", self.output)
        return found and found[1]

    @property
    def groups(self):
        """The process group of each cluster started so far, which is also its leader's id."""
        return [int(group) for group in re.findall(r"workers in process group (\d+)", self.output)]

    def cluster_processes(self):
        """The living processes of all those clusters."""
        listing = subprocess.run(["ps", "-A", "-o", "pid=,pgid=,stat="], capture_output=True, text=True, check=True)
        groups = self.groups
        rows = (line.split() for line in listing.stdout.splitlines())
        return [int(pid) for pid, group, state in rows if int(group) in groups and not state.startswith("Z")]

    def wait_until(self, condition, seconds=60):
        return wait_for(condition, seconds, lambda: self.output[-5000:])

    def wait_until_up(self):
        self.wait_until(lambda: "Stop with Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output

    def stop(self, signal_number=signal.SIGTERM):
        self.process.send_signal(signal_number)
        return self.process.wait(30)


@contextmanager
def running(home, *arguments, program=MANAGE, **variables):
    _lend_dictionaries(home)
    with tempfile.NamedTemporaryFile("ab", prefix="crawlsite-output-") as log:
        command = Running(home, arguments, variables, log, program)
        try:
            yield command
        finally:
            try:
                command.stop()
            finally:
                command.process.kill()
                for pid in command.cluster_processes():
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)


@contextmanager
def serving(home, *arguments, command="serve", **variables):
    """`serve` on a free port, or `worker`, once it is up. Further keywords are environment variables."""
    port = ["--port", "0"] if command == "serve" else []
    with running(home, command, *port, *arguments, **variables) as server:
        server.wait_until_up()
        yield server


class Visitor:
    """Someone without a browser, who logs in. On a new installation they first create the administrator."""

    def __init__(self, server, username="admin", password="a long passphrase"):
        self._url = server.url
        self._session = requests.Session()
        self._session.trust_env = False
        form = (server.setup_link or "/login/").removeprefix(server.url)
        self._session.get(self._url + form)
        self.post(form, username=username, password=password, password1=password, password2=password)

    def get(self, path, language="en"):
        return self._checked(self._session.get(self._url + path, headers={"Accept-Language": language}))

    def post(self, path, **fields):
        token = self._session.cookies["csrftoken"]
        return self._checked(self._session.post(self._url + path, fields, headers={"X-CSRFToken": token}))

    def _checked(self, response):
        response.raise_for_status()
        assert "/login/" not in response.url
        return response
