"""What a crawl makes of the links that it meets."""

import pytest

from frontier.engine import steering
from frontier.engine.explaining import path_from_seed
from frontier.models import RejectedLink, StrategyName
from tests.crawls import assert_counters_equal_rows, wide


@pytest.mark.parametrize("strategy", StrategyName.values)
def test_every_strategy_takes_each_page_once(site, crawl_site, strategy):
    crawl = crawl_site(wide(site), strategy=strategy)
    assert (crawl.state, crawl.code, crawl.downloaded) == ("finished", "frontier-empty", 31)
    assert len(site.paths) == len(set(site.paths)) == 32
    assert_counters_equal_rows(crawl)


def test_each_page_knows_its_way_from_the_seed(site, crawl_site):
    site.page("/", "solar", ["/a/"])
    site.page("/a/", "solar", ["/old"])
    site.redirect("/old", "/a/b.html")
    site.page("/a/b.html", "solar")
    page = crawl_site(site.url("/")).pages.get(url=site.url("/a/b.html"))
    assert [step.url for step in path_from_seed(page)] == [site.url("/"), site.url("/a/"), page.url]


def test_a_link_refused_for_where_it_stood_can_come_in_from_another_page(site, crawl_site):
    site.page("/", "solar", ["/off", "/on"])
    site.page("/off", "nothing to see", ["/target", "/lost"])
    site.page("/on", "solar", ["/target"])
    site.page("/target", "solar")
    crawl_site(site.url("/"), strategy="best-first", concurrency=1)
    assert "/target" in site.paths
    assert [*RejectedLink.objects.values_list("url", "stage")] == [(site.url("/lost"), "threshold")]


def test_links_that_are_not_followed_are_recorded_once_with_a_count(site, crawl_site):
    links = ["/report.PDF", "http://elsewhere.test/", "http://[oops", "mailto:a@b.test"]
    site.page("/", "solar", [*links, "/a"])
    site.page("/a", "solar", [*links, "/deep"])
    crawl_site(site.url("/"), max_depth=1)
    assert sorted(RejectedLink.objects.values_list("raw", "stage", "count", "found_on")) == [
        ("/deep", "depth", 1, 2),
        ("/report.PDF", "filtered", 2, 1),
        ("http://[oops", "malformed", 2, 1),
        ("http://elsewhere.test/", "scope", 2, 1),
        ("mailto:a@b.test", "filtered", 2, 1),
    ]
    assert site.paths == ["/robots.txt", "/", "/a"]


def test_chained_pages_stay_unscored_and_count_as_relevant(site, crawl_site):
    site.page("/news/", "solar", ["/news/a.html", "/sport/"])
    site.page("/news/a.html", "nothing")
    site.page("/sport/", "nothing")
    crawl = crawl_site(site.url("/news/"), strategy="chains", concurrency=1)
    assert [*crawl.pages.order_by("number").values_list("score", "relevant")][1:] == [(None, True), (0, False)]
    assert crawl.candidates.get(url=site.url("/news/a.html")).ancestor == site.url("/news/")
    assert crawl.scored == 2


def test_links_refused_while_robots_txt_was_down_come_back_with_it(site, crawl_site, work, limits):
    limits(retry_waits=(0, 0))
    site.route("/robots.txt", "Down", 503)
    crawl = crawl_site([site.page("/a", "solar"), site.page("/b", "solar")])
    assert crawl.state == "failed"
    site.robots("")
    steering.add_seeds(crawl, site.page("/c", "solar"))
    work()
    assert sorted(site.paths[4:]) == ["/a", "/b", "/c"]
    assert not RejectedLink.objects.exists()
    assert_counters_equal_rows(crawl)
