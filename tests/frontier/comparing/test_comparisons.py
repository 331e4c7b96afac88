from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django_q.models import OrmQ

from frontier.comparing.results import results_of
from frontier.comparing.running import advance_comparisons, after_crawl, compare, cut_short
from frontier.engine.control import pause
from frontier.engine.steering import raise_budget
from frontier.models import Comparison, Crawl, Document, Recording, StrategyName
from frontier.roles import EDITORS
from frontier.signals import crawl_ended
from tests.reviewing import act, listed, member_of, said


@pytest.fixture
def topic(site, make_topic):
    """Only two of the section's five pages are on the subject."""
    site.page("/news/", "solar news", links=["a", "b", "c", "d", "http://far.test/"])
    for name, text in {"a": "football", "b": "solar panels", "c": "the lost headline", "d": "cooking"}.items():
        site.page(f"/news/{name}", text)
    return make_topic(site.url("/news/"), concurrency=1)


def results(comparison):
    comparison.refresh_from_db()
    return {result.strategy: result for result in results_of(comparison)}


def states(comparison):
    return list(comparison.crawls.order_by("pk").values_list("state", flat=True))


def test_all_strategies_run_in_turn_and_each_url_is_downloaded_once(topic, site, work):
    comparison = compare(topic, StrategyName.values, max_pages=10)
    assert states(comparison) == ["queued", "paused", "paused", "paused"]
    work()
    assert {name: result.downloads for name, result in results(comparison).items()} == dict.fromkeys(StrategyName, 5)
    assert [site.count(f"/news/{name}") for name in ("", "a", "b", "c", "d")] == [1] * 5
    assert not Recording.objects.exists()
    assert not Document.objects.exists()


def test_unscored_chain_pages_earn_nothing_for_free(topic, work):
    comparison = compare(topic, ["chains", "bfs"], max_pages=10)
    work()
    chains, bfs = results(comparison).values()
    assert Crawl.objects.get(pk=chains.crawl).relevant == 5
    assert (chains.scored, chains.relevant, bfs.scored, bfs.relevant) == (1, 2, 5, 2)
    assert bfs.curve == [[0, 0], [1, 1], [2, 1], [3, 2], [4, 2], [5, 2]]
    assert bfs.hosts == 1


def test_a_replayed_page_is_charged_its_download_and_the_stop_text_is_timed(topic, site, work):
    site.route("/news/a", lambda request: site.closing.wait(0.2) or "<p>football")
    comparison = compare(topic, ["best-first", "bfs"], max_pages=10, stop_at="Lost Headline")
    work()
    replayed = results(comparison)["bfs"]
    assert replayed.downloads == 4
    assert replayed.seconds_to_stop >= 0.2


def test_a_crash_between_two_runs_does_not_strand_it(topic, work):
    comparison = compare(topic, ["chains", "bfs"], max_pages=2, stop_at="absent")
    crawl_ended.disconnect(after_crawl)
    try:
        work()
        assert states(comparison) == ["finished", "paused"]
        for _ in ("the second run", "the judge"):
            advance_comparisons()
            work()
    finally:
        crawl_ended.connect(after_crawl)
    assert [result.seconds_to_stop for result in results(comparison).values()] == [None, None]


def test_a_lost_judge_is_called_for_again_but_not_at_once(topic, work):
    comparison = compare(topic, ["chains", "bfs"], max_pages=2)
    cut_short(comparison)
    OrmQ.objects.all().delete()
    advance_comparisons()
    assert not OrmQ.objects.exists()
    Comparison.objects.update(heartbeat=timezone.now() - timedelta(hours=1))
    advance_comparisons()
    work()
    assert [result.downloads for result in results(comparison).values()] == [0, 0]


def test_a_run_that_someone_paused_holds_up_the_others(topic, work):
    comparison = compare(topic, ["chains", "bfs"], max_pages=2)
    pause(comparison.crawls.earliest("pk"))
    advance_comparisons()
    work()
    assert states(comparison) == ["paused", "paused"]


def test_a_run_that_goes_on_is_judged_again(topic, work):
    comparison = compare(topic, ["chains", "bfs"], max_pages=2)
    work()
    raise_budget(comparison.crawls.get(strategy="bfs"), 4)
    work()
    assert results(comparison)["bfs"].downloads == 4


def test_from_the_form_to_the_chart_and_the_table(topic, work):
    editor, url = member_of(EDITORS), reverse("topic-compare", args=[topic.pk])
    assert "Choose at least two" in editor.post(url, {"strategies": ["bfs", "bfs"], "max_pages": 5}).text
    started = editor.post(url, {"strategies": ["bfs", "chains"], "max_pages": 5, "stop_at": "absent"})
    assert "Waiting for its turn" in editor.get(started.url).text
    work()
    html = editor.get(started.url).text
    assert html.count("<polyline") >= 2
    assert html.count("Not reached") == 2
    assert started.url in editor.get(url).text
    assert "It is a run of a comparison" in said(act(editor, "crawl_anyway", crawl=topic.crawls.last().pk))
    assert listed(editor).result_count == 0


@pytest.mark.parametrize(("seed", "warned"), [("h.test", True), ("h.test/index.html", True), ("h.test/news/", False)])
def test_the_form_warns_that_chains_from_a_root_take_the_whole_site(make_topic, seed, warned):
    html = member_of(EDITORS).get(reverse("topic-compare", args=[make_topic(seed).pk])).text
    assert ("will take the whole site" in html) == warned
