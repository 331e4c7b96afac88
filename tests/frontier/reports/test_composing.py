import re
from datetime import date

import pytest

from frontier.corpus import picks
from frontier.models import Folder, Highlight, Note, Source
from frontier.news.picks import folders
from frontier.news.reports import selecting
from frontier.news.reports.composing import compose
from tests.downloads import new_topic
from tests.reports import article, march, sections

ORDER = "The city has ordered buses worth $477 million from a local maker."
QUIET = "The council will meet again when the summer is over."


def test_the_most_carried_come_first_and_every_article_is_cited(topic):
    article(topic, "Parking", date(2025, 3, 2), QUIET, url="http://h.test/parking", score=0.99)
    for host in ("a.test", "b.test"):
        numbered = {"document_number": "能源发〔2025〕12号", "url": f"http://{host}/"}
        article(topic, f"Buses at {host}", date(2025, 3, 12), ORDER, host=host, event=7, **numbered)
    told = sections(march(topic))
    assert list(told)[:3] == ["Overview", "Most carried", "Other leading stories"]
    assert "| 2 | 3 | 3 | 1 |" in told["Overview"]
    assert told["Most carried"].split("\n\n") == [
        "### [Buses at a.test](http://a.test/)",
        "2025-03-12 · 能源发〔2025〕12号 · Carried by 2 sources: a.test, b.test",
        ORDER.replace("$", "\\$") + " [2][3]",
    ]
    assert told["References"].splitlines() == [
        "1. [Parking](http://h.test/parking) · h.test · 2025-03-02",
        "2. [Buses at a.test](http://a.test/) · 能源发〔2025〕12号 · a.test · 2025-03-12",
        "3. [Buses at b.test](http://b.test/) · 能源发〔2025〕12号 · b.test · 2025-03-12",
    ]


def told_under(topic, *headlines):
    for day, headline in enumerate(headlines, 11):
        article(topic, headline, date(2025, 3, day), ORDER, host=f"h{day}.test", url=f"http://h{day}.test/", event=7)
    return sections(march(topic))


@pytest.mark.parametrize("later", ["Bus order: withdrawn", "City’s order CANCELLED", "公交订单（已廢止）"])
def test_a_headline_that_tells_of_a_setback_stands_beside_the_first(topic, later):
    told = told_under(topic, "Bus order", later, "Bus order - The Daily Post")
    also = f"[Also headlined: {later}](http://h12.test/) · 2025-03-12 · h12.test"
    assert [name for name, text in told.items() if also in text] == ["Most carried", "Key figures", "Timeline"]


@pytest.mark.parametrize("tie", [{"event": 7}, {"duplicate_group": 7}])
def test_a_setback_after_the_period_is_given_but_not_counted(topic, tie):
    article(topic, "Bus order postponed", date(2025, 2, 20), ORDER, **tie)
    article(topic, "Bus order", date(2025, 3, 31), ORDER, **tie)
    assert "Also headlined" not in "".join(sections(march(topic)).values())
    article(topic, "Bus order: withdrawn", date(2025, 4, 2), ORDER, **tie)
    told = sections(march(topic))
    assert "Also headlined: Bus order: withdrawn" in told["Leading stories"] and "2025-04-02" in told["Timeline"]
    assert len(told["References"].splitlines()) == 1


@pytest.mark.parametrize(
    ("one", "other", "later"),
    [
        ("Tender for the Leeds depot", "Tender for the York depot", "Tender for the Leeds depot cancelled"),
        ("Tender for the Leeds depot - City News", "Tender for the York depot", "Cancelled: Leeds depot tender"),
        ("关于东城区光伏项目招标的公告", "关于西湖区光伏项目招标的公告", "【已废止】关于东城区光伏项目招标的公告"),
    ],
)
def test_a_setback_is_not_put_to_another_notice_from_the_same_template(topic, one, other, later):
    article(topic, one, date(2025, 3, 3), ORDER, event=7, duplicate_group=9)
    article(topic, other, date(2025, 3, 20), ORDER, event=8, duplicate_group=9)
    article(topic, later, date(2025, 4, 2), ORDER, duplicate_group=9)
    (entry,) = (line for line in sections(march(topic))["Timeline"].splitlines() if "Also headlined" in line)
    assert "2025-03-03" in entry


@pytest.mark.parametrize("later", ["VIDEO: Bus line suspended", "Bus line suspended（附全文）", "Bus line: suspended"])
def test_a_reprints_headline_is_not_given(topic, later):
    assert "Also headlined" not in "".join(told_under(topic, "Bus line suspended", later).values())


def test_each_topic_has_its_turn_among_the_leading_stories(topic):
    for number in range(10):
        article(topic, f"Solar {number}", score=0.9)
    article(new_topic("Wind"), "Turbines", score=0.1)
    assert re.findall(r"### \[(\w+)", sections(march())["Leading stories"])[:3] == ["Solar", "Turbines", "Solar"]


def test_charts_count_stories_by_week_source_and_topic(topic):
    other = new_topic("Wind")
    shared = article(topic, "In both topics", date(2025, 3, 3))
    article(other, "In both topics", date(2025, 3, 3), url=shared.url)
    article(topic, "Sunday", date(2025, 3, 9), host="b.test")
    article(topic, "Monday", date(2025, 3, 17), host="b.test")
    counts = dict(re.findall(r"^\| (\S+) \| (\d+) \|", sections(march())["Coverage"], re.MULTILINE))
    weeks = {"03-01": "0", "03-03": "2", "03-10": "0", "03-17": "1", "03-24": "0", "03-31": "0"}
    assert counts == weeks | {"b.test": "2", "h.test": "1", "Solar": "3", "Wind": "1"}


def test_a_chart_says_how_many_sources_it_leaves_out(topic):
    for number in range(14):
        article(topic, f"Story {number}", host=f"h{number}.test")
    coverage = sections(march(topic))["Coverage"]
    assert coverage.count(".test |") == 12 and "2 more are not shown, each with 1 or fewer." in coverage


def test_sources_of_one_name_are_counted_apart(topic):
    article(topic, "One", host="a.test"), article(topic, "Two", host="b.test")
    Source.objects.update(name="Town hall")
    assert re.findall(r"Town hall \((.*?)\)", sections(march())["Coverage"]) == ["a.test/", "b.test/"]


def test_a_long_timeline_keeps_the_weightiest_and_says_where_the_rest_are(topic):
    for number in range(44):
        article(topic, f"Story {number}", date(2025, 3, 4), score=number / 100)
    article(topic, "Alone in its week", date(2025, 3, 20), score=0)
    told = sections(march(topic))
    assert sorted(map(int, re.findall(r"Story (\d+)", told["Timeline"]))) == list(range(24, 44))
    assert "24 more stories are among references 1 to 44" in told["Timeline"]
    assert "Alone in its week" in told["Timeline"]
    assert len(told["References"].splitlines()) == 45


def test_figures_are_whole_sentences_also_from_attachments_and_each_is_quoted_once(topic):
    grant = "Each of the schools will get a grant of 12 million yuan."
    notice = article(topic, "Grants", text=QUIET, attachments=[{"url": "http://h.test/a.pdf", "name": "A", "kind": ""}])
    article(topic, "The list", None, grant, url="http://h.test/a.pdf", kind="file", notice=notice.digest)
    article(topic, "Again", date(2025, 3, 25), f"{QUIET} {grant}", score=0.1)
    assert sections(march(topic))["Key figures"].split("\n\n")[1:] == [
        "**Grants**",
        "2025-03-05 · h.test [1]",
        f"- {grant} · The list",
    ]


def test_money_shares_and_the_headlines_figures_go_before_other_counts(topic):
    article(topic, "Ward news", text="The Ward 2 councilman spoke. The hall seats 350 people.", score=0.9)
    told = ["The depot has 45 bays.", "It will get 318 buses.", "Fares are to rise by 4%."]
    article(topic, "318 buses ordered", text=" ".join(told))
    quoted = re.findall(r"^- (.*)", sections(march(topic))["Key figures"], re.MULTILINE)
    assert quoted == [*told[1:], "The hall seats 350 people."]


def test_notes_and_highlights_are_told_once_though_two_topics_have_the_article(topic):
    document = article(topic, "Meeting", text=QUIET)
    article(new_topic("Other"), "Meeting", text=QUIET, url=document.url)
    written = {"pick": picks.pick_of(document), "author_name": "ann", "added_at": document.first_seen}
    Note.objects.create(text="Ask Li.\nSoon.", **written)
    for words in ("will meet again", "has been cut"):
        Highlight.objects.create(text=words, **written)
    assert sections(march())["The team’s notes and highlights"].split("\n\n") == [
        "**Meeting**",
        "2025-03-05 · h.test [1]",
        "> will meet again",
        "> has been cut · The page no longer says this",
        "Ask Li.\\\nSoon. — ann · 2025-04-20",
    ]


def test_a_page_that_has_come_to_say_noindex_is_named_but_not_quoted(topic):
    folder = Folder.objects.create(name="Board")
    folders.add([article(topic, "Withdrawn", text=ORDER, withheld=True)], folder)
    text = "".join(sections(compose(selecting.of_folder(folder, None, None))).values())
    assert "Withdrawn" in text and "477" not in text


def test_what_is_missing_or_guessed_is_said(topic):
    article(topic, "Gone", gone=True)
    article(topic, "Undated", None, found=date(2025, 3, 9))
    Source.objects.update(state="blocked")
    told = sections(march(topic))
    assert "2025-03-05 · The page is gone" in told["References"]
    assert "**found 2025-03-09** Undated" in told["Timeline"]
    assert "cannot be read at present: h.test" in told["About this report"]


def test_a_period_without_stories_says_so(topic):
    article(topic, "Earlier", date(2024, 6, 1))
    told = sections(march(topic))
    assert list(told) == ["Overview", "About this report"]
    assert told["Overview"] == "This period has no stories.\n\nThe articles collected so far are dated 2024-06-01."
