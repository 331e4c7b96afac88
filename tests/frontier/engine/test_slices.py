"""Slices and their generations."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_q.models import OrmQ

from frontier.engine import control, slices
from frontier.engine.lifecycle.recovery import revive
from frontier.models import Candidate, Crawl, Page, RejectedLink, StrategyName
from frontier.reading import pages
from frontier.storage.leases import HostLeases
from tests.crawls import assert_counters_equal_rows, wide
from tests.site import Site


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


def test_hosts_whose_candidates_tie_are_all_taken_up_by_a_later_slice(crawl_site, work):
    with Site() as one, Site() as other:
        crawl = crawl_site([wide(one, 3), wide(other, 3)], strategy="bfs", max_pages=2)
        Crawl.objects.update(max_pages=100)
        control.resume(crawl)
        work()
    assert (len(one.paths), len(other.paths)) == (5, 5)


def test_www_and_the_bare_name_share_their_leases(site, make_topic):
    leases = HostLeases("another")
    assert leases.take("www.h.test", 60) == 0
    leases.release("www.h.test", 60)
    assert leases.take("h.test", 60) > 50
