import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def test_data():
    """The folder of real pages, real sites and conformance suites, which is not part of the repository."""
    if not os.environ.get("CRAWLSITE_TEST_DATA"):
        pytest.skip("CRAWLSITE_TEST_DATA is not set")
    return Path(os.environ["CRAWLSITE_TEST_DATA"])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Where everything is meant to be installed, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CRAWLSITE_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Not allowed to skip: {report.longrepr}"
    return report
