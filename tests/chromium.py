"""The system's Chromium, for tests of the dashboard."""

import shutil
from contextlib import contextmanager

import pytest

from frontier.fetching.browser.chromium import UNWANTED_FEATURES

INTRANET = "intranet.test"  # a name for loopback that, unlike its address, is no secure context
PATIENCE = 60_000  # milliseconds: on a busy machine, workers are slow to start


@contextmanager
def chromium():
    """It can reach nothing but loopback. While it runs, Django refuses to use the database on this thread."""
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        pytest.skip("Chromium is not on PATH")
    playwright.expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as driver:
        rules = f"--host-resolver-rules=MAP {INTRANET} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = driver.chromium.launch(
            executable_path=path, args=[rules, f"--disable-features={','.join(UNWANTED_FEATURES)}"]
        )
        yield browser
        browser.close()
