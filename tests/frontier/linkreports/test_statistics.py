from datetime import timedelta

import pytest
from django.utils import timezone
from django_q.models import OrmQ

from frontier.linkreports import statistics
from frontier.linkreports.statistics import Totals
from frontier.models import LegacyStatistics


@pytest.fixture
def crawl(site, crawl_site, work):
    old = '<!-- <a href="/old"> <a href="http://other.test/"> <a href="/report.pdf"> <img src="/old.png"> -->'
    site.route("/", f'<a href="/a"><a href="/n" rel=nofollow><meta http-equiv=refresh content="9;url=/b">{old}')
    site.route("/a", f"""{old}<script>location.href='/b'; location.href='/n'</script>""")
    site.route("/b", '<a href="/">')
    crawled = crawl_site(site.url("/"), strategy="bfs")
    work()
    return crawled


def totals(crawl):
    return Totals(**LegacyStatistics.objects.get(crawl=crawl).totals)


@pytest.mark.parametrize("step_pages", [1, 200])
def test_the_totals_do_not_depend_on_the_size_of_a_step(crawl, work, monkeypatch, step_pages):
    monkeypatch.setattr(statistics, "STEP_PAGES", step_pages)
    statistics.start(crawl)
    work()
    found = totals(crawl)
    assert (found.pages, found.alike, found.both, found.files) == (3, 1, 3, 2)
    assert (found.wrong, found.missed) == ({"legacy-comment": 6, "legacy-script": 2}, {"legacy-refresh": 1})
    assert found.new_seconds > 0 < found.legacy_seconds
    assert not LegacyStatistics.objects.get().running


def test_a_request_is_wasted_once_and_only_if_the_crawl_would_have_made_it_for_nothing(crawl, site, work):
    statistics.start(crawl)
    work()
    assert list(statistics.wasted_requests(crawl).values_list("url", "code")) == [(site.url("/old"), "legacy-comment")]


def test_starting_twice_or_delivering_twice_counts_nothing_twice(crawl, work):
    statistics.start(crawl)
    statistics.start(crawl)
    assert OrmQ.objects.count() == 1
    statistics.step(crawl.pk, 0)
    work()
    assert (totals(crawl).pages, crawl.compared_pages.count()) == (3, 3)


def test_a_comparison_whose_task_was_lost_can_be_started_again(crawl, work):
    statistics.start(crawl)
    OrmQ.objects.all().delete()
    LegacyStatistics.objects.update(updated_at=timezone.now() - timedelta(minutes=4))
    statistics.start(crawl)
    work()
    assert totals(crawl).pages == 3
