"""All that `screens.py` times, found from the routes and from the links of the screens."""

import os
import re
import resource
import subprocess
import tempfile
import time
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Count
from django.test import Client
from django.urls import get_resolver, resolve, reverse

from crawlsite.api.urls import api
from frontier import models
from tests.routes import named_routes
from tests.serving import MANAGE
from tests.walking import walk

TRIES = 3
SEARCHES = ("q=the", "q=的", "q=school", "q=the&order=newest", "q=zebra", "source={source}", "since=2020-01-01")
SEARCHES += tuple(f"since=2020-01-01&page={page}" for page in (200, 2000, 10**6))  # past the end is the last
SEARCHES += (
    "since=2020-01-01&order=oldest&page=2000",
    "q=the&order=newest&page=2000",
    "since=2020-01-01&verdict=near-miss",
)
SEARCHED = ("search", "inbox", "topic-articles", "topic-search", "crawl-results")
API_QUERIES = {"/search": ("q=the", "q=school"), "/stories": ("", "q=school"), "/news": ("", "q=school")}
BODIES = {
    "post /topics": {"name": "New", "seeds": ["http://h1.test/"], "keywords": "solar"},
    "patch /topics/{topic}": {"name": "Renamed"},
    "put /topics/{topic}/schedule": {"cron": "0 7 * * *"},
    "patch /crawls/{crawl}": {"threshold": 0.2},
    "post /crawls/{crawl}/control": {"action": "stop"},
    "post /crawls/{crawl}/seeds": {"seeds": ["http://h1.test/more"]},
    "post /crawls/{crawl}/queue/{number}": {"action": "boost"},
    "post /crawls/{crawl}/exclusions": {"pattern": "/tag/"},
    "patch /library/{source}": {"is_key": False},
    "put /topics/{topic}/documents/{document}/verdict": {"mark": False},
    "post /topics/{topic}/documents/{document}/join": {"document_ids": [1]},
}
# The others fetch from the sources, or run until they are stopped.
COMMANDS = (
    "--help",
    "topics",
    "sources",
    "sources --format opml",
    "news --since {day}",
    "news --since {day} --all",
    "news",
    "report --since {week} --format docx --output {scratch}/report.docx",
    "export {crawl} --format csv",
    "export {crawl} --format jsonl --topic",
    "export {crawl} --format warc",
    "links {scratch}/page.html",
    "backup {scratch}/backup",
    "restore {scratch}/backup",
    "rekey",
)


@dataclass(frozen=True, order=True)
class Timing:
    ms: float  # of CPU
    clock_ms: float
    queries: int
    size: int  # of the answer, in bytes
    route: str
    what: str

    def __str__(self):
        return f"{self.ms:7.0f}  {self.clock_ms:8.0f}  {self.queries or '':7}  {self.size / 1000:8.1f}  {self.what}"


def parameters(topic):
    """A value for each parameter of the routes, as far as the installation has one."""
    crawl, pick = topic.crawls.earliest("pk"), topic.documents.filter(relevant=True).latest("pk")
    briefing, source = topic.briefings.get(), topic.sources.annotate(size=Count("news")).latest("size", "pk")
    rows = {"topic": topic, "crawl": crawl, "document": pick, "source": source}
    rows |= {
        "briefing": briefing,
        "edition": briefing.editions.latest("pk"),
        "destination": briefing.destinations.last(),
    }
    rows |= {"folder": models.Folder.objects.earliest("pk"), "search": models.SavedSearch.objects.earliest("pk")}
    rows |= {"rule": crawl.rules.get()}
    return {name: row.pk for name, row in rows.items()} | {"number": 1, "secret": topic.feed_secret}


class Visitor:
    """An administrator. Every route is asked for with the largest topic, and with a middling one."""

    def __init__(self, only=()):
        user = User.objects.get(username="admin")
        self._token = models.ApiToken(user=user, name="Benchmark").issue()
        self._client, self._only = Client(), only
        self._client.force_login(user)
        self._samples = [parameters(topic) for topic in (models.Topic.objects.last(), models.Topic.objects.first())]

    def screens(self):
        return (self._time("get", url) for url, is_download in self._found.items() if not is_download)

    def downloads(self):
        """One of each route and format."""
        urls = {urlsplit(url)._replace(path=re.sub(r"\d+", "", urlsplit(url).path), query=""): url
                for url, is_download in reversed(self._found.items()) if is_download}  # fmt: skip
        return (self._time("get", url, tries=1) for url in urls.values())

    def api(self):
        headers = {"authorization": f"Bearer {self._token}"}
        for path, methods in api.get_openapi_schema(path_prefix="")["paths"].items():
            for method in methods:
                body = {"data": BODIES.get(f"{method} {path}", {}), "content_type": "application/json"}
                for url in self._api_urls(path):
                    options = {"headers": headers, **({} if method == "get" else body)}
                    yield self._time(method, url, tries=1 if "export" in path else TRIES, **options)

    def commands(self):
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "page.html").write_bytes(models.Body.objects.first().content)
            elsewhere = os.environ | {"CRAWLSITE_HOME": scratch, "CRAWLSITE_SECRET_KEY": settings.SECRET_KEY}
            for command in COMMANDS:
                words = command.format(
                    scratch=scratch, day=_days_back(1), week=_days_back(7), **self._samples[0]
                ).split()
                variables = elsewhere if words[0] in ("restore", "rekey") else None  # the installation stays as it is
                cpu, clock = _cpu_of_children(), time.monotonic()
                printed = subprocess.run([*MANAGE, *words], env=variables, check=True, capture_output=True).stdout
                spent = (1000 * (_cpu_of_children() - cpu), 1000 * (time.monotonic() - clock))
                yield Timing(*spent, 0, len(printed), words[0], command)

    def _api_urls(self, path):
        paths = dict.fromkeys(path.format(format="csv", **sample) for sample in self._samples)
        return [f"/api/v1{each}?{query}".rstrip("?") for each in paths for query in API_QUERIES.get(path, [""])]

    def _starts(self):
        yield reverse("reports", query={"since": _days_back(7)})
        yield from (
            reverse(name, query={"list": f"/news/?since={_days_back(1)}"}) for name in ("list-copy", "list-excel")
        )
        for sample in self._samples:
            for name, names in named_routes(get_resolver().url_patterns):
                if sample.keys() >= set(names):
                    url = reverse(name, kwargs={each: sample[each] for each in names})
                    yield url
                    yield from (f"{url}?{search.format(**sample)}" for search in SEARCHES if name in SEARCHED)

    @cached_property
    def _found(self):
        """Each address that answers, and whether with a download. Asking also loads the code and the templates."""
        if self._only:
            visits = ((url, "", self._client.get(url)) for url in self._only)
        else:
            visits = walk(self._client, self._starts(), thorough=True)
        return {
            url: response.has_header("Content-Disposition")
            for url, _, response in visits
            if response is not None and response.status_code == 200
        }

    def _time(self, method, url, tries=TRIES, **options):
        """To the last byte. What it writes is rolled back."""
        queries, times, clock_times = [], [], []

        def count(execute, sql, *rest):
            queries.append(sql)
            return execute(sql, *rest)

        for _ in range(tries):
            with connection.execute_wrapper(count), transaction.atomic() if method != "get" else nullcontext():
                cpu, clock = time.process_time(), time.monotonic()
                response = getattr(self._client, method)(url, **options)
                size = sum(map(len, response))
                times.append(1000 * (time.process_time() - cpu))
                clock_times.append(1000 * (time.monotonic() - clock))
                if method != "get":
                    transaction.set_rollback(True)
        what = f"{method.upper()} {url}" + f" (answers {response.status_code})" * (response.status_code >= 300)
        route = f"{method} {resolve(urlsplit(url).path).route}"
        return Timing(median(times), median(clock_times), len(queries) // tries, size, route, what)


def _days_back(days):
    """From the latest news, since a kept installation ages."""
    return models.NewsItem.objects.latest("found_at").found_at.date() - timedelta(days)


def _cpu_of_children():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
