"""Pages that could take a worker's time, memory or sockets."""

import gc
import threading
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from frontier.engine import control, slices
from frontier.engine.lifecycle.recovery import revive
from frontier.models import Crawl
from frontier.reading import pages
from frontier.reading.listings import MIB
from tests.drills import plant_tree
from tests.outcomes import rejected, stored
from tests.serving import wait_for
from tests.site import html


def test_only_so_many_links_of_a_page_count_and_that_is_said(site, crawl_site, limits):
    limits(most_links=2)
    site.fallback = lambda request: html(request.path)
    crawl = crawl_site(site.page("/", links=["/a", "/b", "/c"]))
    assert (stored(crawl), rejected(crawl)) == (["/", "/a", "/b"], {"/": ("filtered", "too-many-links")})


def test_only_so_many_tags_are_read_for_text_but_later_links_count(site, crawl_site, limits):
    limits(most_tags=20)
    site.page("/a")
    crawl = crawl_site(site.page("/", "Solar first" + "<b></b>" * 20 + "and last", ["/a"]))
    assert crawl.pages.get(number=1).body.text == "Solar first"
    assert (stored(crawl), rejected(crawl)) == (["/", "/a"], {"/": ("filtered", "too-many-tags")})


def test_large_bodies_are_read_one_at_a_time_and_committed_early(site, make_topic, limits, monkeypatch):
    reading, most_at_once, committed, real = set(), [], [0], pages.PageReader.read

    def counted(reader, markup, *arguments):
        reading.add(markup.url)
        most_at_once.append(len(reading))
        try:
            return real(reader, markup, *arguments)
        finally:
            reading.remove(markup.url)

    monkeypatch.setattr(pages.PageReader, "read", counted)
    limits(batch_bytes=MIB)
    site.fallback = lambda request: html(request.path + "<!--" + "x" * MIB + "-->")
    crawl = control.launch(make_topic([site.url(f"/{n}") for n in range(8)], strategy="bfs"))
    slices.run_slice(crawl.pk, crawl.generation, lambda running: committed.append(running.downloaded), limits.chosen)
    assert (committed[-1], max(most_at_once) == 1, len(set(committed)) > 2) == (8, True, True)


def test_a_worker_that_is_too_busy_to_commit_is_not_taken_for_dead(transactional_db, site, make_topic, settings):
    settings.CRAWLSITE_HEARTBEAT_LIMIT = 2
    crawl = control.launch(make_topic(plant_tree(site, 3)[0]))
    worked = threading.Event()

    def work_hard_once(running):
        if not worked.is_set() and not connection.in_atomic_block:
            worked.set()
            Crawl.objects.update(heartbeat=timezone.now() - timedelta(minutes=1))
            wait_for(lambda: Crawl.objects.get().heartbeat > timezone.now() - timedelta(seconds=1), 20)
            revive()

    slices.run_slice(crawl.pk, crawl.generation, work_hard_once)
    crawl.refresh_from_db()
    assert (worked.is_set(), crawl.state, crawl.generation) == (True, "finished", 1)


def test_connections_are_closed_when_a_slice_ends(site, crawl_site):
    gc.disable()  # which would close them too, some day
    try:
        assert crawl_site(plant_tree(site, 30)[0], strategy="bfs").downloaded == 30
        wait_for(lambda: not site.connections, 10)
    finally:
        gc.enable()
