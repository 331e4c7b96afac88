import json
from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone

from crawlsite.dashboard.collection import search
from frontier.models import ApiToken, Document, Outcome, Row, Source
from tests.downloads import download, filed, new_topic

SHARED, OLD, PRESS, REPRINT = "http://h.test/shared", "http://www.h.test/old", "http://x.test/1", "http://y.test/1"
DAYS = {OLD: date(2020, 1, 1), SHARED: date(2022, 1, 1), PRESS: date(2024, 1, 1), REPRINT: date(2024, 1, 1)}
RELEASE = " ".join(f"The grid takes clause number {number} as read." for number in range(9))


@pytest.fixture
def topics(db):
    """Both have one article, which is relevant only in the second. Each has one copy of a press release."""
    solar, wind = new_topic("Solar"), new_topic("Wind")
    filed(solar, download(SHARED, "The grid", relevant=False), download(OLD, "grid coal"), download(PRESS, RELEASE))
    filed(wind, download(SHARED, "The grid, as it was edited"), download(REPRINT, RELEASE))
    for url, day in DAYS.items():
        Document.objects.filter(url=url).update(published=day)
    return solar, wind


def listed(client, **query):
    return [hit.group.first.url for hit in client.get(reverse("search"), query).context["listed"]]


@pytest.mark.parametrize("order", ["", "newest", "oldest"])
def test_an_article_is_listed_once_where_it_is_relevant_with_only_its_reprints_under_it(topics, admin_client, order):
    hits = admin_client.get(reverse("search"), {"q": "grid", "order": order}).context["listed"]
    groups = {hit.group.first.url: (hit.group.first.topic, [each.url for each in hit.group.duplicates]) for hit in hits}
    solar, wind = topics
    assert (len(hits), groups) == (3, {SHARED: (wind, []), OLD: (solar, []), PRESS: (solar, [REPRINT])})


@pytest.mark.parametrize("order", ["", "newest"])
def test_nor_does_it_come_again_on_a_later_page(topics, admin_client, monkeypatch, order):
    monkeypatch.setattr(search, "HITS", 1)
    pages = [listed(admin_client, q="grid", order=order, page=page) for page in (1, 2, 3)]
    assert sorted(pages) == sorted([[SHARED], [OLD], [PRESS]])


def test_it_names_every_topic_in_which_it_is_relevant(topics, admin_client):
    Document.objects.update(relevant=True)
    ((_, own, others),) = admin_client.get(reverse("search"), {"q": "grid -coal -clause"}).context["rows"]
    assert [own, *others] == list(topics)


def test_a_filter_says_which_end_a_day_is_and_an_undated_article_when_it_was_found(topics, admin_client):
    Document.objects.filter(url=OLD).update(published=None)
    today = timezone.localdate()
    text = admin_client.get(reverse("search"), {"since": today}).text
    assert f"<span>From {today}</span>" in text and text.count(f"found {today}") == 1


def test_it_is_sorted_by_date_and_filtered_by_topic_date_and_a_minus_alone(topics, admin_client):
    assert listed(admin_client, q="grid", order="oldest") == [OLD, SHARED, PRESS]
    assert listed(admin_client, q="-coal", order="newest") == [PRESS, SHARED]
    assert set(listed(admin_client, q="-clause")) == {OLD, SHARED}
    assert set(listed(admin_client, q="grid", topic=topics[1].pk)) == {SHARED, REPRINT}
    assert listed(admin_client, since="2021-01-01", until="2023-01-01") == [SHARED]
    assert admin_client.get(reverse("search"), {"q": "grid", "topic": 0}).context["form"].errors.keys() == {"topic"}


def test_a_verdict_a_kind_or_an_order_needs_no_words(topics, admin_client):
    assert set(listed(admin_client, q="", verdict="relevant")) == {OLD, SHARED, PRESS}
    assert listed(admin_client, q="", order="oldest") == [OLD, SHARED, PRESS]
    assert "Nothing matches" in admin_client.get(reverse("search"), {"q": "", "kind": "file"}).text
    assert "listed" not in admin_client.get(reverse("search")).context


def test_a_duplicate_shows_its_headline_only_if_that_is_another(topics, admin_client):
    Document.objects.filter(url__in=[PRESS, REPRINT]).update(headline="Rules adopted")
    same = admin_client.get(reverse("search"), {"q": "clause"}).text
    Document.objects.filter(url=REPRINT).update(headline="Rules adopted: withdrawn")
    other = admin_client.get(reverse("search"), {"q": "clause"}).text
    assert "Rules adopted: withdrawn" in other and other.count("Rules adopted") == same.count("Rules adopted") + 1
    assert ['<details class="small" open>' in each for each in (same, other)] == [False, True]


def test_a_source_has_what_is_on_its_site_and_what_its_lists_led_to(topics, admin_client, admin_user):
    source, now = Source.objects.get(host="h.test"), timezone.now()
    row = Row.objects.create(source=source, digest=1, url=REPRINT, found_at=now, after=now)
    Outcome.objects.create(row=row, topic=topics[1], document=Document.objects.get(url=REPRINT))
    wanted, expected = {"q": "grid", "source": source.pk}, [OLD, SHARED, REPRINT]
    assert sorted(listed(admin_client, **wanted)) == sorted(expected)

    export = admin_client.get(reverse("search-export", args=["jsonl"]), wanted)
    assert sorted(json.loads(line)["url"] for line in export.streaming_content) == sorted(expected)
    token = {"Authorization": f"Bearer {ApiToken(user=admin_user, name='Test').issue()}"}
    answer = admin_client.get("/api/v1/search", wanted | {"order": "oldest"}, headers=token).json()
    assert [hit["document"]["url"] for hit in answer["items"]] == expected

    Source.objects.update(whole_site=False)
    assert listed(admin_client, **wanted) == [REPRINT]
