from contextlib import ExitStack

import pytest

from frontier.fetching.http import Fetcher, Policy


@pytest.fixture
def fetcher_for():
    """Makes a Fetcher that may reach the given sites, and closes it afterwards."""
    with ExitStack() as stack:

        def make(*sites, **policy):
            policy.setdefault("private_hosts", frozenset((site.address, site.port) for site in sites))
            return stack.enter_context(Fetcher(Policy(**policy)))

        yield make


@pytest.fixture
def fetcher(fetcher_for, site):
    return fetcher_for(site)
