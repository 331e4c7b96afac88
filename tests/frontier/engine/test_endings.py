"""The ways in which a crawl ends or pauses."""

import pytest

from extraction.reasons import RefusedError
from frontier.engine import control, slices
from frontier.engine.explaining import diagnose
from frontier.engine.limits import Limits
from frontier.models import Page
from tests.crawls import assert_counters_equal_rows, wide


def test_the_page_limit_is_exact_and_errors_do_not_count(site, crawl_site):
    seed = wide(site)
    site.remove("/0")
    site.redirect("/1", "/2")
    crawl = crawl_site(seed, max_pages=10, strategy="bfs")
    assert (crawl.code, crawl.downloaded, crawl.errors) == ("page-limit", 10, 1)
    assert len(site.paths) == 13
    assert_counters_equal_rows(crawl)


@pytest.mark.parametrize("row", ['<a href="/{0}">{1}</a>', '<h3>{1}</h3> <a href="/{0}">Read more</a>'])
def test_the_stop_text_is_not_met_on_pages_that_only_point_to_it(site, crawl_site, row):
    headlines = [f"Solar roofs are planned for district number {n}" for n in range(6)]
    rows = "".join(f"<li>{row.format(n, each)} 2025-03-0{n + 1}</li>" for n, each in enumerate(headlines))
    seed = site.route("/", f"<title>Notices</title><ul>{rows}</ul>")
    for n, headline in enumerate(headlines):
        text = "<p>The panels will be fitted by the end of spring, the council has said today.</p>" * 5
        site.route(f"/{n}", f'<h1><a href="/{n}">{headline}</a></h1>{text}<p>See also <a href="/4">{headlines[4]}</a>')
    crawl = crawl_site(seed, stop_at=headlines[4], strategy="bfs", concurrency=1)
    assert (crawl.code, crawl.pages.order_by("number").last().url) == ("stop-text", site.url("/4"))


def test_the_page_with_the_stop_text_is_the_last(site, crawl_site):
    seed = wide(site)
    site.page("/7", "太陽能 <b>Head</b>line")
    crawl = crawl_site(seed, stop_at="太阳能  headline", strategy="bfs")
    assert crawl.code == "stop-text"
    assert crawl.pages.order_by("number").last().url == site.url("/7")
    assert_counters_equal_rows(crawl)


def test_a_dry_harvest_ends_a_crawl_only_if_asked(site, crawl_site, limits):
    limits(least_dry_run=5)
    seed = wide(site)
    assert crawl_site(seed, "wind", stop_when_dry=True, concurrency=1).code == "dried-up"
    assert crawl_site(seed, "wind").code == "frontier-empty"
    assert crawl_site(seed, "solar", stop_when_dry=True).code == "frontier-empty"


def test_pause_keeps_what_was_downloaded_and_resume_goes_on(site, make_topic, work):
    crawl = control.launch(make_topic(wide(site), concurrency=1))
    slices.run_slice(crawl.pk, crawl.generation, lambda running: control.pause(crawl), Limits(batch_pages=10))
    work()
    crawl.refresh_from_db()
    assert (crawl.state, crawl.claimed) == ("paused", False)
    assert 0 < crawl.downloaded < 31
    control.resume(crawl)
    work()
    assert (Page.objects.count(), len(site.paths)) == (31, 32)


def test_stop_ends_a_crawl_for_good(site, make_topic, work):
    crawl = control.launch(make_topic(wide(site)))
    slices.run_slice(crawl.pk, crawl.generation, lambda running: control.stop(crawl))
    work()
    assert_counters_equal_rows(crawl)
    assert (crawl.state, crawl.code, crawl.downloaded) == ("stopped", "stopped", 1)


def test_a_topic_has_one_active_crawl(site, make_topic):
    topic = make_topic(site.url("/"))
    first = control.launch(topic)
    with pytest.raises(RefusedError, match="Another crawl"):
        control.launch(topic)
    control.pause(first)
    control.launch(topic)
    with pytest.raises(RefusedError, match="Another crawl"):
        control.resume(first)


@pytest.mark.parametrize(
    ("robots", "links", "keywords", "state", "advice"),
    [
        ("User-agent: *\nDisallow: /", [], "solar", "failed", "try-other-seed"),
        ("", ["http://elsewhere.test/"], "solar", "finished", "try-scope"),
        ("", [], "wind", "finished", "try-keywords"),
    ],
)
def test_a_crawl_that_found_nothing_says_why(site, crawl_site, robots, links, keywords, state, advice):
    site.robots(robots)
    site.page("/", "solar", links)
    crawl = crawl_site(site.url("/"), keywords)
    assert crawl.state == state
    assert advice in [reason.code for reason in diagnose(crawl)]
