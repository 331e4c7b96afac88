"""Screens that span all topics do no more for each, and list the same as when they did."""

import random
from collections import defaultdict
from datetime import date
from itertools import combinations

import pytest
from django.db import connection
from django.db.models import Q
from django.test.utils import CaptureQueriesContext

from frontier.corpus import search
from frontier.corpus.filters import Filter, by_date
from frontier.corpus.grouping import Group
from frontier.corpus.search import BrowseAcross, Search
from frontier.models import Document
from frontier.news import readers
from tests.briefings import find
from tests.downloads import download, filed, new_topic


@pytest.mark.parametrize("url", ["/", "/news/", "/search/?q=zebra"])
def test_another_topic_costs_no_query(admin_client, url):
    counts = []
    for number in range(3):
        find(new_topic(f"Topic {number}"), f"Solar farm {number}")
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_unread_stories_are_counted_by_topic_up_to_a_limit(admin_user, monkeypatch):
    monkeypatch.setattr(readers, "MOST_COUNTED", 2)
    many, few, none = map(new_topic, "abc")
    find(many, "One", original=1, event=1)
    find(many, "Two", "Three", "Four")
    find(few, "One again", "Its reprint", original=1, event=1)
    find(few, "Another report", original=2, event=1)
    find(few, "Read", original=3, event=3)
    readers.mark_read(few.news.filter(original=3), admin_user)
    assert readers.count_unread([many.pk, few.pk, none.pk], admin_user) == {many.pk: 3, few.pk: 1, none.pk: 0}


@pytest.fixture
def topics(db):
    """Both have the same 24 addresses, of which every third is a duplicate of the one before."""
    both = [new_topic("First"), new_topic("Second")]
    for place, topic in enumerate(both, 1):
        filed(topic, *(download(f"/{number}", f"wind {number}") for number in range(24)))
        for number, document in enumerate(topic.documents.order_by("pk")):
            described = {"duplicate_group": number - (number % 3 == 2), "published": f"2025-03-{number % 9 + 1:02}"}
            Document.objects.filter(pk=document.pk).update(relevant=(number + place) % 2, **described)
    return both


@pytest.mark.parametrize("order", ["", "newest", "oldest"])
@pytest.mark.parametrize("seed", range(3))
def test_pages_have_each_address_once_and_duplicates_together_however_far_they_are_counted(
    topics, monkeypatch, order, seed
):
    chance, wanted = random.Random(seed), Filter(until=date(2025, 3, 8))
    for pk in Document.objects.order_by("pk").values_list("pk", flat=True):
        described = {"duplicate_group": chance.choice([None, None, *range(12)]), "gone": chance.random() < 0.4}
        described |= {"relevant": chance.random() < 0.5, "published": date(2025, 3, chance.randint(1, 9))}
        Document.objects.filter(pk=pk).update(**described)
    seen = Q(digest__in=[Document.objects.earliest("pk").digest]) | Q(duplicate_group__in=[1]) if seed else Q()
    every = wanted.of_each(topics)
    copies = {each.digest: each for each in every.order_by("relevant", "-pk")}.values()
    groups = defaultdict(list)
    for each in every.exclude(seen).order_by("gone", "pk"):
        if each in copies:
            groups[each.duplicate_group if each.duplicate_group is not None else each].append(each)
    led = {first: Group(first, sorted(rest, key=lambda each: each.pk), len(rest)) for first, *rest in groups.values()}
    whole = [led[each] for each in (by_date(every, order) if order else every.order_by("-pk")) if each in led]
    for least in (1, 10, 1000):
        monkeypatch.setattr(search, "LEAST_COUNTED", least)
        found = BrowseAcross(topics, wanted, order, seen)
        count, is_all = found.count_beyond(3)
        assert count == len(whole) if is_all else 3 < count <= len(whole)
        assert [hit.group for at in range(0, 24, 4) for hit in found[at : at + 4]] == whole


def test_any_choice_of_topics_lists_only_their_documents(topics):
    topics.append(new_topic("Third"))
    filed(topics[-1], download("/0", "wind"), download("/own", "waves"))
    for size in range(len(topics) + 1):
        for chosen in combinations(topics, size):
            listed = Filter().across(chosen)
            assert {each.topic for each in listed} <= set(chosen)
            assert {each.digest for each in listed} == {each.digest for each in Filter().of_each(chosen)}


def test_a_list_that_is_not_counted_to_its_end_says_so(topics, admin_client, monkeypatch):
    monkeypatch.setattr("crawlsite.dashboard.collection.search.HITS", 5)
    assert "16 results" in admin_client.get("/search/?since=2020-01-01").text
    monkeypatch.setattr(search, "LEAST_COUNTED", 1)
    first, last = (admin_client.get(f"/search/?since=2020-01-01&page={page}").text for page in (1, 4))
    assert "+ results" in first and 'rel="next"' in first
    assert "16–16 of 16<" in last and 'rel="next"' not in last


def test_an_address_is_exported_once_though_only_its_later_copy_was_ranked(topics, monkeypatch):
    monkeypatch.setattr(search, "MOST_RANKED", 6)
    found = Search(topics, Filter(query="wind"))
    listed = Document.objects.filter(pk__in=found.ids())
    assert found.is_partial and len({each.url for each in listed}) == len(listed) >= 16
