"""The inbox, its exports and the commands that print the same, without JavaScript."""

import csv
import io
import json
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from crawlsite.dashboard.news import inbox, stories
from frontier.corpus.arrivals import announce_digests
from frontier.models import Document, NewsItem, Source
from frontier.roles import EDITORS, VIEWERS
from tests.newsroom import Newsroom, run
from tests.reviewing import member_of
from tests.site import Site

INBOX = reverse("inbox")
REPRINTED = "".join(f"<p>Solar panels will cover roof {n} of the old harbour hall by spring.</p>" for n in range(8))


@pytest.fixture
def items(site, watch_site):
    """Three stories, the oldest first. The last has a reprint on another source."""
    with Site() as other:
        room, second = Newsroom(site, old=2), Newsroom(other, old=4)
        topic = watch_site([site.url("/"), other.url("/")])
        for where, fields in ((room, {}), (room, {"subject": "solar zebra"}), (room, {"text": REPRINTED})):
            where.publish(1, **fields)
            run(topic)
        second.publish(1, text=REPRINTED)
        run(topic)
    return list(NewsItem.objects.order_by("pk")[:3])


@pytest.fixture
def viewer(db):
    return member_of(VIEWERS)


def listed(client, url=INBOX, **query):
    return [shown.item for shown in client.get(url, query).context["stories"]]


@pytest.mark.parametrize(("screen", "module"), [("inbox", inbox), ("home", stories)])
def test_a_check_that_ends_while_the_news_is_read_is_still_shown(make_topic, viewer, monkeypatch, screen, module):
    def end_the_check(*_):
        Source.objects.update(wanted_at=None)
        return []

    make_topic("http://h.test/").sources.update(wanted_at=timezone.now())
    monkeypatch.setattr(module, "shown", end_the_check)
    assert viewer.get(reverse(screen)).context["checking_count"] == 1


def test_the_inbox_lists_stories_newest_first_and_is_on_the_home_page(items, viewer, site, monkeypatch):
    assert listed(viewer) == listed(viewer, reverse("home")) == items[::-1]
    page = viewer.get(INBOX)
    assert (page.context["topics"][0][1], "1 reprint" in page.text) == (3, True)
    assert listed(viewer, q="zebra") == listed(viewer, q="zebra", topic=items[1].topic_id) == [items[1]]
    assert listed(viewer, q="-zebra") == [items[2], items[0]]
    assert listed(viewer, source=site.host, until=timezone.localdate()) == items[::-1]
    assert listed(viewer, since=timezone.localdate() + timedelta(days=1)) == listed(viewer, topic=999) == []
    assert "Enter a valid date" in viewer.get(INBOX, {"since": "soon", "after": "9" * 30, "q": "\0"}).text
    monkeypatch.setattr(inbox, "STORIES", 2)
    assert listed(viewer, after=viewer.get(INBOX).context["older"]) == [items[0]]


def test_read_and_starred_are_each_users_own_and_can_be_undone(items, viewer):
    for act in (f"read:{items[2].pk}", f"read:{items[2].pk}", f"star:{items[0].pk}"):
        assert viewer.post(INBOX, {"act": act}).status_code == 302
    assert (listed(viewer), listed(viewer, show="starred")) == (items[1::-1], [items[0]])
    editor = member_of(EDITORS)
    assert (listed(editor), listed(editor, show="starred")) == (items[::-1], [])

    for _ in range(2):  # the second item arrived after the page was shown
        viewer.post(INBOX, {"act": f"read-through:{items[0].pk}"})
    page = viewer.get(INBOX)
    assert listed(viewer) == [items[1]]
    viewer.post(INBOX, {"act": f"undo:{page.context['undo']}"})
    assert listed(viewer) == items[1::-1]
    viewer.post(INBOX, {"act": f"unread:{items[2].pk}"})
    viewer.post(INBOX, {"act": f"unstar:{items[0].pk}"})
    assert (listed(viewer), listed(viewer, show="starred")) == (items[::-1], [])


def test_an_editor_marks_a_story_in_place_and_a_viewer_may_not(items, viewer):
    editor, act = member_of(EDITORS), {"act": f"irrelevant:{items[2].pk}"}
    assert viewer.post(INBOX, act).status_code == 403
    assert f"unmark:{items[2].pk}" in editor.post(INBOX, act, headers={"X-In-Place": "yes"}).text
    assert (listed(viewer), listed(viewer, show="dismissed")) == (items[1::-1], [items[2]])
    editor.post(INBOX, {"act": f"unmark:{items[2].pk}"})
    assert listed(viewer) == items[::-1]


def test_dismissing_puts_a_story_away_and_changes_no_verdict(items, viewer):
    editor, act = member_of(EDITORS), {"act": f"dismiss:{items[2].pk}"}
    verdicts = set(Document.objects.values_list("pk", "relevant", "score", "mark"))
    assert viewer.post(INBOX, act).status_code == 403
    assert f"restore:{items[2].pk}" in editor.post(INBOX, act, headers={"X-In-Place": "yes"}).text
    assert (listed(viewer), listed(viewer, show="dismissed")) == (items[1::-1], [items[2]])
    assert set(Document.objects.values_list("pk", "relevant", "score", "mark")) == verdicts

    reprint = NewsItem.objects.filter(original=items[2].original).latest("pk")
    Document.objects.filter(pk=reprint.document_id).update(dismissed=False)
    reprint.delete()
    announce_digests(reprint.topic_id, [reprint.document.digest])  # as if it came only now
    assert (listed(viewer), NewsItem.objects.filter(original=items[2].original).count()) == (items[1::-1], 2)
    editor.post(INBOX, {"act": f"restore:{items[2].pk}"})
    assert listed(viewer) == items[::-1]


def test_a_story_corrected_to_another_kind_is_no_news_until_that_is_undone(items, viewer):
    editor, item = member_of(EDITORS), items[0]
    viewer.post(INBOX, {"act": f"star:{item.pk}"})
    for kind, left in (("list", items[:0:-1]), ("other", items[:0:-1]), ("none", items[::-1])):
        editor.post(reverse("document-kind", args=[item.topic_id, item.document_id]), {"kind": kind})
        assert listed(viewer) == listed(viewer, reverse("home")) == left
        assert viewer.get(INBOX).context["topics"][0][1] == len(left)
        exported = viewer.get(reverse("news-export", args=["csv"])).getvalue().decode()
        assert (item.document.url in exported) == (item in left)
    assert listed(viewer, show="starred") == [item]


def test_a_story_that_has_lost_its_verdict_can_still_be_found_and_copied(items, viewer):
    Document.objects.filter(pk=items[0].document_id).update(relevant=False)
    assert listed(viewer, show="dismissed") == [items[0]]
    copied = viewer.post(reverse("news-export", args=["markdown"]), {"document": items[0].document_id})
    assert items[0].document.url in copied.getvalue().decode()


@pytest.mark.parametrize("format", ["markdown", "csv"])
def test_all_in_this_list_is_the_list_as_it_was_shown(items, viewer, monkeypatch, format):
    monkeypatch.setattr(inbox, "STORIES", 1)
    screen = viewer.get(INBOX, {"after": items[2].pk}).text
    form = dict(re.findall(r'type="hidden" name="(shown|through)" value="(\d+)"', screen))
    assert form == {"shown": str(items[1].document_id), "through": str(NewsItem.objects.latest("pk").pk)}
    viewer.post(INBOX, {"act": f"read:{items[1].pk}"})
    text = viewer.post(reverse("news-export", args=[format]), form | {"through": items[1].pk}).getvalue().decode()
    assert [item.document.url in text for item in items] == [True, True, False]  # older, just read, and later


def test_markdown_is_in_the_readers_language(items, viewer):
    file = {"name": "Form", "url": "http://h.test/f", "kind": "pdf"}
    Document.objects.filter(pk=items[0].document_id).update(attachments=[file])
    chinese = {"accept-language": "zh-hans"}
    copied = viewer.post(reverse("news-export", args=["markdown"]), {"document": items[0].document_id}, headers=chinese)
    assert "  - 附件：[Form](http://h.test/f)" in copied.getvalue().decode().splitlines()


def test_a_list_of_attachments_that_is_at_its_limit_says_so(items, viewer):
    files = [{"name": "Form", "url": f"http://h.test/{n}.pdf", "kind": "PDF"} for n in range(500)]
    for item, listed in zip(items, (files, files[1:]), strict=False):
        Document.objects.filter(pk=item.document_id).update(attachments=listed)
    assert viewer.get(INBOX).text.count("are listed. The page may link to others") == 1


def test_crawled_text_stays_text_in_the_page_in_markdown_and_in_csv(items, viewer):
    hostile = "=1+1 <script>x</script> ![a](http://evil.test/) @all"
    Document.objects.filter(pk=items[0].document_id).update(headline=hostile, url="http://h.test/a_(b) c")
    assert "<script>x" not in viewer.get(INBOX).text
    copied = viewer.post(reverse("news-export", args=["markdown"]), {"document": items[0].document_id})
    assert copied.getvalue().decode().splitlines()[2] == (
        r"- **[\=1+1 \<script\>x\</script\> \!\[a\](http\://evil.test/) \@all](http://h.test/a_%28b%29%20c)** "
        f"(Town hall, {timezone.localdate()})"
    )
    table = viewer.get(reverse("news-export", args=["csv"])).getvalue().decode("utf-8-sig")
    assert list(csv.DictReader(io.StringIO(table)))[-1]["headline"] == f"'{hostile}"


@pytest.mark.parametrize("format", ["jsonl", "csv", "markdown"])
def test_the_command_prints_what_the_inbox_exports(items, viewer, capsysbinary, format):
    exported = viewer.get(reverse("news-export", args=[format])).getvalue()  # a first command ends all sessions
    call_command("news", "--topic", items[0].topic_id, "--format", format)
    printed = capsysbinary.readouterr().out
    assert printed == exported
    assert all(item.document.url.encode() in printed for item in NewsItem.objects.all())


def test_the_command_takes_a_time_and_refuses_what_it_cannot_use(items, capsys):
    NewsItem.objects.exclude(pk=items[1].pk).update(found_at=timezone.now() - timedelta(days=3))
    for since in ("24h", str(timezone.localdate() - timedelta(days=1))):
        call_command("news", "--since", since, "--format", "jsonl")
        (line,) = map(json.loads, capsys.readouterr().out.splitlines())
        assert (line["id"], line["kind"], line["headline"]) == (items[1].pk, "article", items[1].headline)
    for arguments, error in ((["--since", "soon"], "is not a time"), (["--topic", "999"], "no topic 999")):
        with pytest.raises(CommandError, match=error):
            call_command("news", "--format", "csv", *arguments)
    call_command("topics")
    assert f"Topic {items[0].topic_id}: solar\n  Crawl " in capsys.readouterr().out


def test_search_reaches_all_topics(site, crawl_site, viewer):
    topics = [crawl_site(site.page(f"/{word}", f"The zebra looks at {word} panels all day.")).topic for word in "ab"]
    found = viewer.get(reverse("search"), {"q": "zebra", "kind": ""}).context["rows"]
    assert [topic for _, topic, _ in found] == topics


def test_a_broken_source_is_named_on_the_home_page_and_comes_first_among_the_sources(site, watch_site, viewer):
    with Site() as other:
        other.route("/", status=412)
        watch_site([site.page("/", "solar"), other.url("/")])
    assert f"{other.host} · Blocked" in viewer.get(reverse("home")).text
    rows = viewer.get(reverse("sources")).context["rows"]
    assert [(row.source.host, row.source.state) for row in rows] == [(other.host, "blocked"), (site.host, "no-list")]
