"""An article that was wrongly taken for a reprint has a way out."""

import pytest
from django.urls import reverse

from frontier.models import Message, NewsItem
from frontier.news import joining
from frontier.news.briefings import drafting, outbox, schedule
from frontier.roles import EDITORS, VIEWERS
from tests.briefings import hosted, new_briefing
from tests.downloads import new_topic
from tests.reviewing import member_of
from tests.stories import RULING, arrive

INBOX = reverse("inbox")
HEADLINE, LABELLED = "Decision on Acme Solar", "Exclusive: Decision on Acme Solar"


@pytest.fixture
def topic(db):
    return new_topic()


@pytest.fixture
def briefing(topic):
    return new_briefing([topic], hosted("slack"))


def copy(topic, headline, host, **fields):
    return arrive(
        topic, headline, RULING.format("considered", "part"), host, duplicate_group=5, credit="Port", **fields
    )


def sent(briefing):
    """The documents in its next edition's messages."""
    Message.objects.all().delete()
    schedule.make_edition(briefing)
    return [pk for message in Message.objects.all() for pk in message.contents["documents"]]


def test_an_editor_splits_it_off_and_it_is_unread_and_sent_once(topic, briefing):
    editor, viewer, first = member_of(EDITORS), member_of(VIEWERS), copy(topic, HEADLINE, "a.test")
    assert sent(briefing) == [first.document_id]
    second = copy(topic, LABELLED, "b.test")
    act = f"part-reprint:{second.pk}"
    assert act in editor.get(INBOX).text and act not in viewer.get(INBOX).text
    viewer.post(INBOX, {"act": f"read:{first.pk}"})
    assert viewer.post(INBOX, {"act": act}).status_code == 403
    assert sent(briefing) == []
    for expected in ([second.document_id], []):  # a second click sends nothing again
        editor.post(INBOX, {"act": act})
        assert sent(briefing) == expected
    assert [row.story.items for row in viewer.get(INBOX).context["stories"]] == [[second]]


def test_its_files_and_its_own_copies_go_with_it_also_later_ones(topic):
    first, second, like_first = (
        copy(topic, each, f"{n}.test") for n, each in enumerate((HEADLINE, LABELLED, HEADLINE))
    )
    file = arrive(topic, "Form", "Sign here.", kind="file", notice=second.document.digest)
    like_second = copy(topic, LABELLED, "d.test")
    assert NewsItem.objects.values("original").distinct().count() == 1
    joining.part_reprint(second.document)
    later = copy(topic, LABELLED, "e.test")
    elsewhere = copy(new_topic("Ports"), LABELLED, "1.test", digest=second.document.digest)
    for key in ("original", "event"):
        keys = dict(NewsItem.objects.values_list("pk", key))
        assert keys[first.pk] == keys[like_first.pk] != keys[second.pk]
        assert {keys[each.pk] for each in (file, like_second, later, elsewhere)} == {keys[second.pk]}


def test_it_is_owed_though_its_original_was_left_out(topic, briefing):
    copy(topic, HEADLINE, "a.test")
    second = copy(topic, LABELLED, "b.test")
    drafting.open_draft(briefing).entries.update(included=False)
    assert sent(briefing) == [] and not outbox.owed(briefing)
    joining.part_reprint(second.document)
    assert sent(briefing) == [second.document_id]


def test_in_an_open_draft_it_no_longer_goes_by_its_original(topic, briefing):
    first, second = copy(topic, HEADLINE, "a.test"), copy(topic, LABELLED, "b.test")
    draft = drafting.open_draft(briefing)
    joining.part_reprint(second.document)
    draft.entries.filter(original=first.original).update(included=False)
    assert sent(briefing) == [second.document_id]


def test_a_destination_that_was_sent_it_in_place_of_the_original_does_not_get_it_again(topic, briefing):
    copy(new_topic("Ports"), HEADLINE, "a.test")
    second = copy(topic, LABELLED, "b.test")
    assert second.original != second.document.digest and sent(briefing) == [second.document_id]
    joining.part_reprint(second.document)
    assert sent(briefing) == []
