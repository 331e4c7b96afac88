import pytest
from django.urls import reverse

from frontier.engine.control import launch, resume
from frontier.models import Decision, RejectedLink, Rule
from frontier.review import decisions, jobs
from tests.reviewing import AGREED, LIST, act, crawl_again, listed, reject_many, said


def test_an_overruled_link_is_fetched_in_a_finished_crawl_and_in_later_ones(reviewer, crawl, site, work):
    assert said(act(reviewer, "crawl_anyway", q="/out/a")) == "Links queued: 1."
    work()
    assert crawl.pages.filter(url=site.url("/out/a"), found_on=1).exists()
    row = crawl.rejected_links.get(url=site.url("/out/a"))
    assert (row.review, row.decided_by) == ("overruled", reviewer.user)
    assert row.decided_at
    assert crawl_again(crawl, work).pages.filter(url=row.url).exists()
    assert listed(reviewer, q="/out/a").result_count == 0


def test_only_the_ticked_rows_are_decided(reviewer, crawl):
    row = crawl.rejected_links.first()
    reviewer.post(reverse(LIST), {"action": "confirm", "index": 0, "_selected_action": row.pk})
    assert list(crawl.rejected_links.filter(review="confirmed")) == [row]


def test_robots_txt_cannot_be_overruled_and_the_message_says_so(reviewer, crawl, site, work):
    assert "robots.txt and the address guard cannot be overruled" in said(act(reviewer, "crawl_anyway", stage="robots"))
    work()
    assert site.count("/in/secret") == 0
    assert listed(reviewer, stage="robots").result_count == 1


def test_an_overruled_file_is_requested_but_not_kept(reviewer, crawl, site, work):
    message = said(act(reviewer, "crawl_anyway", stage="filtered"))
    assert "kept only if the server sends a page" in message
    assert "A link needs a web address" in message
    work()
    assert site.count("/in/report.pdf") == 1
    assert crawl.pages.count() == 1


def test_a_malformed_link_is_crawled_under_its_correction_now_and_later(reviewer, crawl, site, work):
    [field] = act(reviewer, "crawl_anyway", stage="malformed").context["form"]
    assert field.value() == site.url("/in/mended")
    wrong = act(reviewer, "crawl_anyway", {"corrected": 1, field.html_name: "ftp://what"}, stage="malformed")
    assert "Give one web address" in wrong.text
    assert 'value="ftp://what"' in wrong.text
    act(reviewer, "crawl_anyway", {"corrected": 1, field.html_name: field.value()}, stage="malformed")
    work()
    assert crawl.pages.filter(url=site.url("/in/mended")).exists()
    assert crawl_again(crawl, work).pages.filter(url=site.url("/in/mended")).exists()
    assert listed(reviewer, stage="malformed").result_count == 0


def test_a_link_left_uncorrected_stays_on_the_list_and_the_others_are_queued(reviewer, crawl):
    assert "Links queued: 6." in said(act(reviewer, "crawl_anyway", {"corrected": 1}))
    assert sorted(row.stage for row in listed(reviewer).result_list) == ["filtered", "malformed", "robots"]


def test_nothing_is_decided_if_the_crawl_cannot_be_reopened(reviewer, crawl):
    launch(crawl.topic)
    assert "Another crawl of this topic" in said(act(reviewer, "crawl_anyway", q="/out/a"))
    assert not Decision.objects.exists()
    assert listed(reviewer, q="/out/a").result_count == 1


def test_a_confirmed_link_is_off_the_list_in_earlier_and_later_crawls_but_not_in_other_topics(
    reviewer, crawl, site, work, crawl_site
):
    second = crawl_again(crawl, work)
    other = crawl_site(site.url("/in/"), scope="directory")
    act(reviewer, "confirm", crawl=second.pk, host="elsewhere.test")
    third = crawl_again(crawl, work)
    assert [row.crawl for row in listed(reviewer, host="elsewhere.test").result_list] == [other]
    assert third.rejected_links.get(host="elsewhere.test").decided_by == reviewer.user


def test_a_decision_can_be_taken_back(reviewer, crawl, work):
    before = listed(reviewer).result_count
    act(reviewer, "confirm")
    act(reviewer, "reconsider", review="confirmed")
    assert listed(reviewer).result_count == before
    assert listed(reviewer, crawl=crawl_again(crawl, work).pk).result_count == before


def test_all_selected_means_all_across_many_batches(reviewer, crawl, monkeypatch):
    monkeypatch.setattr(decisions, "BATCH", 500)
    reject_many(crawl, [f"http://many.test/{number}" for number in range(2300)])
    assert "Rejections confirmed: 2300." in said(act(reviewer, "confirm", host="many.test"))
    assert Decision.objects.count() == RejectedLink.objects.filter(review="confirmed").count() == 2300


def test_an_allowed_directory_is_followed_by_the_next_crawl(reviewer, crawl, site, work):
    assert "Rules made: 1. Links that they took off the list: 2." in said(act(reviewer, "allow_directory", q="/out/a"))
    assert Rule.objects.get().pattern == f"{site.host}/out/"
    urls = set(crawl_again(crawl, work).pages.values_list("url", flat=True))
    assert urls == {site.url(path) for path in ("/in/", "/out/a", "/out/b")}


def test_allowing_a_host_leaves_on_the_list_what_no_rule_can_lift(reviewer, crawl, site):
    act(reviewer, "allow_host", host=site.host)
    assert sorted(row.stage for row in listed(reviewer, host=site.host).result_list) == ["filtered", "robots"]


def test_a_blocked_host_never_comes_up_for_review_again(reviewer, crawl, site, work):
    act(reviewer, "block_host", AGREED, host="elsewhere.test")
    site.page("/in/", "solar", links=["http://elsewhere.test/new", "http://elsewhere.test/new.pdf"])
    assert crawl_again(crawl, work).rejected_links.count() == 2
    assert listed(reviewer, host="elsewhere.test").result_count == 0


def test_a_rule_replaces_its_opposite(reviewer, crawl):
    act(reviewer, "allow_host", host="elsewhere.test")
    act(reviewer, "block_host", AGREED, host="elsewhere.test", review="all")
    assert Rule.objects.get().action == "block"


def test_rules_take_effect_in_a_crawl_that_is_under_way(reviewer, site, crawl_site, work):
    site.page("/in/", "solar", links=["/out/a", "bad/1", "bad/2", "bad/3.pdf"])
    site.page("/out/a", "solar")
    crawl = crawl_site(site.url("/in/"), scope="directory", max_pages=1)
    crawl.max_pages = 10
    crawl.save()
    resume(crawl)
    act(reviewer, "allow_directory", q="/out/")
    act(reviewer, "block_directory", AGREED, q="/bad/")
    work()
    assert [path for path in site.paths if path != "/robots.txt"] == ["/in/", "/out/a"]


def shown(client):
    return " ".join(map(str, client.get(reverse(LIST)).context["messages"]))


@pytest.fixture
def many(crawl, site, monkeypatch):
    """Makes 25 rows a large selection, which takes a worker three turns."""
    monkeypatch.setattr(jobs, "LARGE", 20)
    monkeypatch.setattr(jobs, "TASK_SECONDS", 0)
    monkeypatch.setattr(decisions, "BATCH", 10)
    reject_many(crawl, [site.url(f"/many/{number}") for number in range(25)])
    return crawl.rejected_links.filter(url__contains="/many/", stage="scope")


@pytest.mark.parametrize(
    ("action", "query", "review", "outcome"),
    [
        ("confirm", "/many/", "confirmed", "Rejections confirmed: 25."),
        ("crawl_anyway", "/many/", "overruled", "Links queued: 25."),
        ("block_directory", "/many/", "ruled", "Rules made: 1. Links that they took off the list: 25."),
        ("block_directory", "/many/7", "ruled", "Rules made: 1. Links that they took off the list: 25."),
    ],
)
def test_a_large_action_runs_in_the_background_and_is_reported_once(
    reviewer, many, work, action, query, review, outcome
):
    act(reviewer, action, AGREED, q=query)
    assert "runs in the background. Links done: 0 of" in shown(reviewer)
    assert {row.review for row in many.all()} == {"open"}
    work()
    assert {(row.review, row.decided_by) for row in many.all()} == {(review, reviewer.user)}
    assert f"has finished. {outcome}" in shown(reviewer)
    assert shown(reviewer) == ""


def test_a_large_action_that_fails_says_how_far_it_came(reviewer, many, work, monkeypatch):
    act(reviewer, "confirm", q="/many/")
    work(1)
    monkeypatch.delattr(decisions, "confirm")
    with pytest.raises(AttributeError):
        work()
    assert "failed. Links done: 10 of 25." in shown(reviewer)
