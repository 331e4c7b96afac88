"""Several machines, each a data folder of its own, on one PostgreSQL."""

from contextlib import ExitStack
from itertools import pairwise

from tests.drills import KILLS, Installation, plant_tree
from tests.site import Site

HOSTS, PAGES, CRAWLS = 20, 5, 4
DELAY = 0.4
JITTER = 0.05  # a server's thread may be late in noting when the first of two requests came


def machine(home, postgres, key="the installation's key"):
    return Installation(home, DATABASE_URL=postgres.url, CRAWLSITE_SECRET_KEY=key)


def test_two_clusters_share_the_crawls_and_the_hosts_delays_and_one_may_die(tmp_path, postgres):
    one, other = machine(tmp_path / "one", postgres), machine(tmp_path / "other", postgres)
    with ExitStack() as stack:
        sites = [stack.enter_context(Site()) for _ in range(HOSTS)]
        urls = [url for site in sites for url in plant_tree(site, PAGES)]
        doomed = stack.enter_context(one.serving("--workers", 2, command="worker"))
        survivor = stack.enter_context(other.serving("--workers", 2, command="worker"))
        one.launch(urls[::PAGES], crawls=CRAWLS, delay=DELAY)

        survivor.wait_until(lambda: sum(one.column("SELECT downloaded FROM frontier_crawl")) >= CRAWLS * len(urls) / 2)
        assert "crawl_slice" in doomed.output
        assert "crawl_slice" in survivor.output
        KILLS["serve and its cluster"](doomed)
        survivor.wait_until(lambda: set(one.column("SELECT state FROM frontier_crawl")) == {"finished"}, seconds=120)

    for crawl in range(1, CRAWLS + 1):
        one.assert_whole(urls, crawl)
    gaps = [later.time - earlier.time for site in sites for earlier, later in pairwise(site.requests)]
    assert min(gaps) >= DELAY - JITTER


def test_a_worker_with_another_key_refuses_to_start_and_spoils_no_task(tmp_path, postgres):
    first = machine(tmp_path / "first", postgres)
    first.launch(["http://127.0.0.1:1/"])
    result = machine(tmp_path / "stranger", postgres, key="another key").manage("worker")
    assert result.returncode == 1
    assert "another secret key" in result.stderr
    assert first.column("SELECT key FROM django_q_ormq") == ["crawlsite"]
