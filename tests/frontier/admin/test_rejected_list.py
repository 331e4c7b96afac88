import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from frontier.admin import listing
from frontier.models import RejectedLink
from frontier.review import summary
from frontier.traps.reasons import DISTANT_CALENDAR
from tests.reviewing import AGREED, LIST, act, listed, reject_many


def test_a_row_has_its_raw_value_its_url_its_reason_its_count_and_a_link_to_the_report(reviewer, crawl, site):
    html = reviewer.get(reverse(LIST, query={"q": "/out/a"})).text
    assert site.url("/out/a") in html
    assert "<code>/out/a</code>" in html
    assert "It lies outside the crawl" in html
    assert '<td class="field-count">2</td>' in html
    assert f'href="{reverse("page-links", args=[crawl.pk, 1])}"' in html


def test_a_robots_rejection_shows_the_line(reviewer, crawl):
    assert "Disallow: /in/secret" in reviewer.get(reverse(LIST, query={"stage": "robots"})).text


def test_each_count_of_the_summary_is_a_filter_that_finds_that_many(reviewer, crawl, site):
    everything = listed(reviewer, crawl=crawl.pk)
    assert {reason.stage for reason, _ in everything.reasons} == {
        "scope",
        "robots",
        "filtered",
        "malformed",
        "nofollow",
    }
    assert everything.hosts[0][:2] == (site.host, 6)
    counts = [(reason.count, url) for reason, url in everything.reasons] + [host[1:] for host in everything.hosts]
    for count, url in counts:
        assert len(reviewer.get(reverse(LIST) + url).context["cl"].result_list) == count


def test_the_summary_leaves_out_what_differs_from_link_to_link(reviewer, crawl):
    crawl.rejected_links.filter(stage="nofollow").update(
        stage="trap", code=DISTANT_CALENDAR.code, params={"year": 2099}
    )
    sentences = {reason.sentence for reason, _ in listed(reviewer).reasons}
    assert sentences >= {"robots.txt forbids it.", "It continues a calendar into the year …."}


def test_another_crawls_links_are_filtered_out(reviewer, crawl, crawl_site, site):
    other = crawl_site(site.page("/alone", links=["http://x.test/"]))
    assert [row.url for row in listed(reviewer, crawl=other.pk).result_list] == ["http://x.test/"]


def test_a_chinese_address_is_found_as_it_is_shown(reviewer, crawl):
    reject_many(crawl, ["http://h.test/%E6%96%B0%E9%97%BB/1"])
    response = reviewer.get(reverse(LIST, query={"q": "新闻"}))
    assert response.context["cl"].result_count == 1
    assert "http://h.test/新闻/1" in response.text


def test_a_search_of_a_long_list_says_where_it_stopped_and_can_be_made_thorough(reviewer, crawl, monkeypatch):
    monkeypatch.setattr(listing, "SEARCHED", 10)
    reject_many(crawl, [f"http://many.test/{number}" for number in range(30)], stage="trap", code="trap")
    cut = listed(reviewer, q="many.test")
    assert (cut.result_count, cut.search_was_cut) == (10, True)
    thorough = reviewer.get(reverse(LIST) + cut.thorough_url).context["cl"]
    assert (thorough.result_count, thorough.search_was_cut) == (30, False)
    assert listed(reviewer, q="http://elsewhere.test/x").result_count == 1
    act(reviewer, "confirm", q="many.test")
    assert RejectedLink.objects.filter(review="confirmed").count() == 10


def test_the_hosts_of_a_long_list_are_estimated_and_say_so(reviewer, crawl, monkeypatch):
    monkeypatch.setattr(summary, "EXACT_HOSTS", 100)
    reject_many(crawl, [f"http://{'big' if number % 4 else 'small'}.test/{number}" for number in range(1000)])
    response = reviewer.get(reverse(LIST))
    assert "estimated from a sample" in response.text
    assert response.context["cl"].summary.hosts[0] == ("big.test", pytest.approx(750, abs=100))
    assert listed(reviewer, thorough=1).summary.hosts[0] == ("big.test", 750)


@pytest.mark.parametrize("query", ["crawl=x", "crawl=" + "9" * 30, "host=%00", "q=%00", "p=99", "o=9", "review=x"])
def test_a_mangled_address_is_no_server_error(reviewer, crawl, query):
    assert reviewer.get(f"{reverse(LIST)}?{query}").status_code in (200, 302, 400)


def test_a_raw_value_stays_text_in_the_page_and_in_a_spreadsheet(reviewer, crawl):
    crawl.rejected_links.create(digest=1, raw="=cmd()<script>", stage="malformed", code="unresolvable")
    assert "=cmd()&lt;script&gt;" in reviewer.get(reverse(LIST)).text
    exported = b"".join(act(reviewer, "export_csv", stage="malformed").streaming_content).decode("utf-8-sig")
    rows = {row["raw"]: row for row in csv.DictReader(io.StringIO(exported))}
    assert len(rows) == 2
    assert rows["'=cmd()<script>"]["reason"] == "It is not a URL that a browser could open."


@pytest.mark.parametrize("model", ["rejectedlink", "page", "crawl", "topic", "rule"])
def test_a_list_makes_as_many_queries_for_many_rows_as_for_few(reviewer, crawl, crawl_site, site, model):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            response = reviewer.get(reverse(f"admin:frontier_{model}_changelist", query=everything))
        return len(captured), len(response.context["cl"].result_list)

    everything = {"review": "all"} if model == "rejectedlink" else {}
    act(reviewer, "block_host", AGREED, host="elsewhere.test")
    act(reviewer, "block_directory", AGREED, q="/other/")
    crawl_site(site.page("/first", links=["http://first.test/"]))
    act(reviewer, "block_host", AGREED, host="first.test")
    few, few_rows = queries()
    for number in range(3):
        crawl_site(site.page(f"/{number}", links=[f"http://h{number}.test/", f"http://i{number}.test/"]))
    act(reviewer, "block_host", AGREED)
    many, many_rows = queries()
    assert many_rows > few_rows
    assert many == few
