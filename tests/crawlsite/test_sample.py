import html
import re

import pytest
from django.urls import reverse

from crawlsite.dashboard import topics
from crawlsite.sample import bulletins, tour
from crawlsite.sample.server import listen
from frontier.engine.control import launch
from frontier.models import Briefing, Crawl, Destination, Edition, Message, NewsItem, Source, SourceGroup, Topic
from frontier.news.briefings import composing, webhooks
from frontier.roles import EDITORS
from frontier.sources import subscriptions
from tests.reviewing import member_of


@pytest.fixture
def editor(db, work, monkeypatch):
    """One who has tried the sample, with a double click."""
    monkeypatch.setattr(tour, "DELAY", 0)
    monkeypatch.setattr(bulletins, "minutes_since", lambda start: 0)
    client = member_of(EDITORS)
    assert client.post(reverse("sample")).url == client.post(reverse("sample")).url
    work(checks=True)
    return client


def test_the_home_page_asks_again_if_the_samples_crawl_began_while_it_was_made(admin_client, monkeypatch):
    def launch_meanwhile(*_):
        launch(Topic.objects.get())
        return {}

    admin_client.post(reverse("sample"))
    Source.objects.update(wanted_at=None)
    monkeypatch.setattr(topics, "count_unread", launch_meanwhile)
    assert admin_client.get("/").context["changing"]


def test_the_sample_goes_from_named_sources_to_a_sent_briefing(editor, work, monkeypatch):
    assert set(Source.objects.values_list("state", flat=True)) == {"fine"}
    stories = [shown.story for shown in editor.get(reverse("inbox")).context["stories"]]
    assert sorted(sorted(story.sources) for story in stories) == [
        ["The Ashford Courier"],
        ["The Ashford Courier", "Valley Energy Office"],
        ["Valley Energy Office"],
        ["临江日报"],
        ["临江日报", "青山市能源局"],
        ["青山市能源局"],
    ]
    draft = Edition.objects.get()
    assert reverse("edition", args=[draft.pk]) in editor.get("/").text
    composing.send(draft)
    assert webhooks.send(Destination.objects.get(), Message.objects.get(), timeout=10) is None

    monkeypatch.setattr(bulletins, "minutes_since", lambda start: 12 * 60)
    editor.post(reverse("news-check"))
    work(checks=True)
    later = NewsItem.objects.filter(source__name="Field Notes")
    assert sorted(later.values_list("document__language", flat=True)) == ["en"] * 4 + ["zh"] * 3
    assert set(Source.objects.values_list("state", flat=True)) == {"fine"}


def test_its_crawl_shows_what_a_crawl_can_do_and_a_recrawl_finds_it_unchanged(editor, work):
    crawl = Crawl.objects.get()
    pages = {page.title: page for page in crawl.pages.all()}
    gbk, traditional, only_in_the_sitemap = "太阳能热水器怎样过冬", "太陽能板下能種菜嗎", "Solar panels on a balcony"
    assert all(pages[title].relevant for title in (gbk, traditional, only_in_the_sitemap))
    assert not pages["Rice in an ordinary pan"].relevant
    assert "A draft" not in pages
    assert pages["Which way should the panels face?"].attachments
    printed = pages["How a solar cell works (for printing)"]
    assert printed.duplicate_group == pages["How a solar cell works"].duplicate_group
    assert set(crawl.rejected_links.values_list("stage", flat=True)) >= {"malformed", "robots", "scope", "fetch"}

    link = re.search(r'href="([^"]+)">See which', editor.get(reverse("crawl", args=[crawl.pk])).text)[1]
    [failed] = editor.get(html.unescape(link)).context["cl"].result_list
    assert failed.url.endswith("/2009/newsletter.html")

    recrawl = launch(crawl.topic, recrawl=True)
    work()
    assert list(recrawl.pages.values_list("status", "change")) == [(304, "unchanged")] * crawl.downloaded


def test_removing_it_spares_what_is_real_and_it_can_be_tried_again(editor, work, site, make_topic):
    real = make_topic(site.url("/"))
    subscriptions.follow(real, Source.objects.filter(name="临江日报"), ())
    editor.post(reverse("sample-remove"))
    work(checks=True)
    assert ([*Topic.objects.all()], [each.url for each in Source.objects.all()]) == ([real], [site.url("/")])
    assert not any(model.objects.exists() for model in (Briefing, Destination, Edition, SourceGroup, NewsItem))
    editor.post(reverse("sample"))
    work(checks=True)
    assert Edition.objects.get().entries.count() == 8


def test_it_comes_back_on_its_port(db, tmp_path):
    with listen(tmp_path / "port") as first:
        address = first.server_address
    with listen(tmp_path / "port") as second:
        assert second.server_address == address


def test_whatever_has_taken_its_port_does_not_inherit_the_allowance(site, make_topic, tmp_path):
    (tmp_path / "port").write_text(str(site.port))
    launch(make_topic(site.url("/")), paused=True)
    Destination.objects.create(name="Chat", channel="slack", secret_address=site.url("/chat"))
    with listen(tmp_path / "port") as server:
        assert Topic.objects.get().seeds == f"http://127.0.0.1:{server.server_address[1]}/" != site.url("/")
    assert not Crawl.objects.get().allow_private
    assert Destination.objects.get().secret_address == f"{Topic.objects.get().seeds}chat"
