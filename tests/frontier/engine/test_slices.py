"""Slices, generations and the ways in which a crawl ends."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_q.models import OrmQ

from extraction.reasons import RefusedError
from frontier.engine import control, slices, steering
from frontier.engine.explaining import diagnose, path_from_seed
from frontier.engine.lifecycle.recovery import revive
from frontier.engine.limits import Limits
from frontier.models import Candidate, Crawl, Page, RejectedLink, StrategyName
from frontier.reading import pages
from frontier.storage.leases import HostLeases
from tests.site import Site


def wide(site, pages=30):
    site.page("/", "solar", [f"/{n}" for n in range(pages)])
    for n in range(pages):
        site.page(f"/{n}", f"solar article {'x' * n}", ["/", f"/{(n + 1) % pages}"], title=f"Page {n}")
    return site.url("/")


def assert_counters_equal_rows(crawl):
    crawl.refresh_from_db()
    candidates = crawl.candidates
    assert (crawl.downloaded, crawl.relevant, crawl.found, crawl.queued, crawl.errors) == (
        crawl.pages.count(),
        crawl.pages.filter(relevant=True).count(),
        candidates.count(),
        candidates.filter(state="queued").count(),
        candidates.filter(state="failed").count(),
    )


@pytest.mark.parametrize("strategy", StrategyName.values)
def test_every_strategy_takes_each_page_once(site, crawl_site, strategy):
    crawl = crawl_site(wide(site), strategy=strategy)
    assert (crawl.state, crawl.code, crawl.downloaded) == ("finished", "frontier-empty", 31)
    assert len(site.paths) == len(set(site.paths)) == 32
    assert_counters_equal_rows(crawl)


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


@pytest.mark.parametrize("strategy", StrategyName.values)
def test_many_slices_with_a_small_window_crawl_as_one_would(site, make_topic, work, limits, strategy):
    seed = wide(site)
    whole = control.launch(make_topic(seed, concurrency=1, strategy=strategy))
    work()
    limits(window=3)
    sliced = control.launch(make_topic(seed, concurrency=1, strategy=strategy, max_pages=1))
    for limit in range(4, 40, 3):
        work()
        Crawl.objects.filter(pk=sliced.pk).update(max_pages=limit)
        control.resume(sliced)
    work()
    assert [*sliced.pages.order_by("number").values_list("url", "score")] == [
        *whole.pages.order_by("number").values_list("url", "score")
    ]
    assert_counters_equal_rows(sliced)


def test_a_slice_hands_on_when_its_time_is_up(site, make_topic, work, limits):
    limits(slice_seconds=0.05)
    crawl = control.launch(make_topic(wide(site, 8), delay=0.02))
    work()
    crawl.refresh_from_db()
    assert (crawl.state, crawl.downloaded) == ("finished", 9)
    assert crawl.generation > 2
    assert len(site.paths) == 10


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_sqlite_has_its_temporary_files_back_after_a_crawl(site, make_topic):
    def temp_store(*_):
        with connection.cursor() as cursor:
            seen.append(cursor.execute("PRAGMA temp_store").fetchone()[0])

    seen, crawl = [], control.launch(make_topic(wide(site, 2)))
    slices.run_slice(crawl.pk, crawl.generation, temp_store)
    temp_store()
    assert (seen[0], seen[-1]) == (2, 0)


def test_a_stale_or_repeated_delivery_does_nothing(site, make_topic):
    crawl = control.launch(make_topic(wide(site, 2)))
    slices.run_slice(crawl.pk, crawl.generation - 1)
    assert site.paths == []
    slices.run_slice(crawl.pk, crawl.generation, lambda running: slices.run_slice(running.pk, running.generation))
    slices.run_slice(crawl.pk, crawl.generation)
    assert len(site.paths) == 4


def test_a_superseded_slice_writes_nothing_more(site, make_topic, work):
    crawl = control.launch(make_topic(wide(site)))

    def steer(running):
        with control.steering(crawl):
            pass

    slices.run_slice(crawl.pk, crawl.generation, steer)
    assert Page.objects.count() == 1
    work()
    assert Page.objects.count() == 31
    assert_counters_equal_rows(crawl)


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


def test_a_crawl_whose_hosts_all_wait_gives_up_its_worker_and_is_woken(site, make_topic, work):
    site.route("/", "Busy", 429, {"Retry-After": "600"})
    crawl = control.launch(make_topic(site.url("/")))
    work()
    revive()
    crawl.refresh_from_db()
    assert crawl.wake_at > timezone.now() + timedelta(seconds=500)
    assert (crawl.hosts.get().code, OrmQ.objects.count()) == ("retry-after", 0)
    Crawl.objects.update(wake_at=timezone.now())
    revive()
    assert OrmQ.objects.count() == 1


@pytest.mark.parametrize("claimed", [True, False])
def test_a_dead_or_lost_slice_is_replaced(site, make_topic, work, claimed):
    crawl = control.launch(make_topic(wide(site, 3)))
    OrmQ.objects.all().delete()
    revive()
    assert not OrmQ.objects.exists()
    Crawl.objects.update(claimed=claimed, heartbeat=timezone.now() - timedelta(minutes=1))
    revive()
    work()
    crawl.refresh_from_db()
    assert (crawl.state, crawl.downloaded) == ("finished", 4)
    assert not Candidate.objects.filter(strikes__gt=0).exists()


def test_one_bad_page_does_not_end_a_crawl(site, crawl_site, monkeypatch):
    real = pages.PageReader.read

    def read(reader, markup, *rest):
        return 1 / 0 if b"Page 1<" in markup.body else real(reader, markup, *rest)

    monkeypatch.setattr(pages.PageReader, "read", read)
    crawl = crawl_site(wide(site, 3))
    assert (crawl.state, crawl.downloaded, crawl.errors) == ("finished", 3, 1)
    assert "ZeroDivisionError" in RejectedLink.objects.get().why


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


def test_hosts_whose_candidates_tie_are_all_taken_up_by_a_later_slice(crawl_site, work):
    with Site() as one, Site() as other:
        crawl = crawl_site([wide(one, 3), wide(other, 3)], strategy="bfs", max_pages=2)
        Crawl.objects.update(max_pages=100)
        control.resume(crawl)
        work()
    assert (len(one.paths), len(other.paths)) == (5, 5)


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


def test_www_and_the_bare_name_share_their_leases(site, make_topic):
    leases = HostLeases("another")
    assert leases.take("www.h.test", 60) == 0
    leases.release("www.h.test", 60)
    assert leases.take("h.test", 60) > 50
