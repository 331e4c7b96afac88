import os
from dataclasses import replace
from pathlib import Path

import pytest
from django.utils import translation
from django.utils.module_loading import import_string
from django_q.models import OrmQ
from django_q.signing import SignedPackage

from frontier.engine.control import launch
from frontier.engine.limits import Limits
from frontier.models import Topic
from frontier.startup import starting_up
from frontier.storage.taskqueue import SLICE_TASK
from frontier.topics.runs import CHECK_TASK
from tests.site import Site


@pytest.fixture(scope="session")
def test_data():
    """The folder of real pages, real sites and conformance suites, which is not part of the repository."""
    if not os.environ.get("CRAWLSITE_TEST_DATA"):
        pytest.skip("CRAWLSITE_TEST_DATA is not set")
    return Path(os.environ["CRAWLSITE_TEST_DATA"])


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with starting_up():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Where everything is meant to be installed, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CRAWLSITE_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Not allowed to skip: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def english():
    """A request in Chinese leaves that language active on its thread."""
    translation.deactivate()


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
def make_topic(db):
    def make(seeds, keywords="solar", **options):
        seeds = seeds if isinstance(seeds, str) else "\n".join(seeds)
        defaults = {"name": keywords, "scope": "host", "delay": 0, "allow_private": True}
        return Topic.objects.create(seeds=seeds, keywords=keywords, **defaults | options)

    return make


class ChosenLimits:
    def __init__(self):
        self.chosen = Limits(host_patience=10, last_waits=())

    def __call__(self, **changes):
        self.chosen = replace(self.chosen, **changes)


@pytest.fixture
def limits():
    """`limits(window=3)` changes what `crawl_site` and `work` pass to the engine."""
    return ChosenLimits()


@pytest.fixture
def crawl_site(make_topic, limits):
    """Runs the real engine on a new topic, to the end."""
    from frontier.engine.foreground import new_runner, run_in_foreground

    def crawl(seeds, keywords="solar", **options):
        launched = launch(make_topic(seeds, keywords, **options), runner=new_runner())
        run_in_foreground(launched, limits=limits.chosen)
        return launched

    return crawl


@pytest.fixture
def watch_site(crawl_site):
    """A new topic as the `crawl` command leaves it: crawled, and its sources checked for the first time."""
    from tests.newsroom import finish_checks

    def watch(seeds, keywords="solar", **options):
        topic = crawl_site(seeds, keywords, **options).topic
        finish_checks(topic)
        return topic

    return watch


@pytest.fixture
def work(db, limits):
    """Does what a cluster would: runs the queued tasks, and those that they enqueue.

    Sources are checked only if that is asked for, so that a test of a crawl sees no requests but the crawl's.
    """

    def run(most=1000, checks=False):
        for _ in range(most):
            if (row := OrmQ.objects.order_by("pk").first()) is None:
                return
            task = SignedPackage.loads(row.payload)
            row.delete()
            function = import_string(task["func"]) if isinstance(task["func"], str) else task["func"]
            keywords = {"limits": limits.chosen} if task["func"] in (SLICE_TASK, CHECK_TASK) else task["kwargs"]
            if checks or task["func"] != CHECK_TASK:
                function(*task["args"], **keywords)

    return run
