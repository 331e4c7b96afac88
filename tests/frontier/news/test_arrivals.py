"""When a document becomes news, and the order of arrival, which a cursor follows."""

import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from frontier.corpus.arrivals import announce
from frontier.corpus.kinds import correct_kind
from frontier.corpus.moves import merge_moved
from frontier.models import ListedLink, NewsItem, Source, Standing
from frontier.news.records import fields_of
from tests.downloads import download, filed, new_topic
from tests.newsroom import news_of


def topic_with_a_new_article(name):
    topic, yesterday = new_topic(name), timezone.now() - timedelta(days=1)
    source = Source.objects.create(topic=topic, host="h.test", watched_since=yesterday, backlog_until=yesterday)
    filed(topic, page := download(f"/{name}", f"Solar news about {name}.", depth=1))
    topic.documents.update(kind="article")
    ListedLink.objects.create(
        topic=topic, digest=page.digest, standing=Standing.DATED, source=source, seen_at=yesterday
    )
    return topic


def test_a_new_page_that_was_taken_for_a_list_is_news_once_its_kind_is_corrected(db):
    topic = topic_with_a_new_article("misread")
    topic.documents.update(kind="list")
    correct_kind(topic.documents.get().pk, "article")
    assert news_of(topic) == {"http://h.test/misread"}


@pytest.mark.parametrize("kind", [None, "list", "other"])
def test_what_was_news_only_by_a_correction_leaves_with_it(db, kind):
    topic = topic_with_a_new_article("misread")
    topic.documents.update(kind="list")
    for correction, count in (("article", 1), (kind, 0), ("article", 1)):
        correct_kind(topic.documents.get().pk, correction)
        assert len(news_of(topic)) == count


def test_an_item_stays_when_its_page_is_merely_read_as_another_kind(db):
    topic = topic_with_a_new_article("story")
    announce(topic.pk, Q())
    topic.documents.update(kind="list")
    assert news_of(topic) == {"http://h.test/story"}


def test_an_item_follows_the_correction_of_its_page_at_a_new_address(db):
    topic = topic_with_a_new_article("old")
    announce(topic.pk, Q())
    merge_moved(topic.documents.get(), page := filed(topic, download("/new", "Solar news about old.")).pages.get())
    correct_kind(page.document_id, "list")
    assert news_of(topic) == set()
    correct_kind(page.document_id, None)
    assert news_of(topic) == {"http://h.test/old"}


@pytest.mark.parametrize(("dated", "items"), [(True, 1), (False, 2)])
def test_a_dated_article_is_not_told_again_when_its_site_changes_its_addresses(db, dated, items):
    topic, now = topic_with_a_new_article("prices"), timezone.now()
    topic.sources.update(watched_since=now - timedelta(days=60), backlog_until=now - timedelta(days=60))
    announce(topic.pk, Q())
    topic.documents.update(first_seen=now - timedelta(days=30))
    topic.news.update(found_at=now - timedelta(days=30))
    filed(topic, page := download("/redesigned/prices", "Solar news about prices.", depth=1))
    topic.documents.update(kind="article", published=(now - timedelta(days=30)).date() if dated else None)
    topic.listed_links.create(digest=page.digest, standing=Standing.DATED, source=topic.sources.get(), seen_at=now)
    announce(topic.pk, Q())
    assert topic.news.count() == items


def test_an_item_whose_page_has_moved_is_not_exported_as_gone(db):
    topic = topic_with_a_new_article("old")
    announce(topic.pk, Q())
    merge_moved(topic.documents.get(), filed(topic, download("/new", "Solar news about old.")).pages.get())
    assert fields_of(topic.news.get())["change"] == "new"


def test_no_item_is_committed_while_one_with_a_lower_id_is_not(transactional_db):
    slow, quick = topic_with_a_new_article("slow"), topic_with_a_new_article("quick")
    announced, overtaken, visible = threading.Event(), threading.Event(), []

    def overtake():
        announced.wait(30)
        with transaction.atomic():
            announce(quick.pk, Q())
        visible.extend(NewsItem.objects.order_by("pk").values_list("topic", flat=True))
        overtaken.set()
        connection.close()

    (thread := threading.Thread(target=overtake)).start()
    with transaction.atomic():
        announce(slow.pk, Q())
        announced.set()
        overtaken.wait(1)
    thread.join()
    assert visible == [slow.pk, quick.pk]
