import json

import pytest

from extraction.article.reader import read_article
from extraction.article.values import Paragraph, TextRole
from tests.extraction.article.pages import CHINESE, ENGLISH, STORIES, lines, links, paragraphs, story, teasers

SEQUEL = [f"Later that day: {line}" for line in ENGLISH * 2]


@pytest.mark.parametrize(
    "byline",
    [
        "<p>By Ann Shore</p>",
        "<p>Posted 3 hours ago</p>",
        "<p>Updated 2 days ago.</p>",
        "<p>March 5, 2024</p>",
        "<p>1,204 views</p>",
        "<p>Updated: just now</p>",
        "<p>Ann Shore · 2 days ago · 5 min read</p>",
        "<p>This page has been viewed 1,204 times.</p>",
        "<div class=byline>Ann Shore, our reporter at the harbour since the days of the steamers.</div>",
        "<p>发布时间：2024-03-05 来源：港务局 浏览次数：12</p>",
        "<table><tr><td>作者：王海<td>阅读 35</table>",
        "<p>5分钟前</p>",
    ],
)
def test_bylines_ages_and_counters_stay_out(byline):
    assert lines(story(above=byline)) == ENGLISH


@pytest.mark.parametrize(
    "junk",
    [
        f"<h3>Read more</h3>{links()}",
        f"<h3>Elsewhere on the coast</h3>{links()}",
        f"<h3>Related</h3>{teasers()}",
        f"<h3>Elsewhere on the coast</h3>{teasers()}",
        f"<p>Related: <a href=/x>{STORIES[0]}</a></p>",
        "<p>上一篇：<a href=/x>南码头恢复通航</a></p>",
        "<p>（责任编辑：王海）</p>",
        "<p>Views: 1204</p>",
        "<p>© 2024 Harbour Post. All rights reserved.</p>",
        "<div class=share-bar><p>Tell your friends about this story.</p></div>",
        f"<div id=comments>{paragraphs(SEQUEL)}</div>",
        "<form><p>Leave your address, and we will write to you.</p></form>",
    ],
    ids=lambda html: html[:30],
)
def test_what_follows_an_article_in_its_box_stays_out(junk):
    assert lines(story(below=junk)) == ENGLISH


@pytest.mark.parametrize(
    "beside",
    [
        f"<div>{links()}</div>",
        f"<div>{teasers()}</div>",
        f"<aside>{paragraphs(SEQUEL)}</aside>",
        f"<div id=cookie-notice>{paragraphs(SEQUEL * 5)}</div>",
        f"<h3>Comments</h3><div><p>May 1, 2024</p>{paragraphs(SEQUEL)}</div>",
    ],
    ids=lambda html: html[:30],
)
def test_a_short_notice_is_not_displaced_by_what_stands_beside_it(beside):
    assert lines(story(beside=beside, text=ENGLISH[:1])) == ENGLISH[:1]


@pytest.mark.parametrize(
    "sentence",
    [
        "The chairman now holds 12,000 shares.",
        "By noon, 300 had signed.",
        "访问人数：12000，比上届多",
        "代表团访问99个国家",
        "The tannery closed 40 years ago",
        "Deadline: March 5, 2024",
    ],
)
def test_a_sentence_with_the_words_of_a_byline_is_kept(sentence):
    assert lines(story(text=[sentence, *ENGLISH, sentence])) == [sentence, *ENGLISH, sentence]


@pytest.mark.parametrize("box", ["<div class=text>{}</div>", "<div><div>{}</div></div>"])
def test_an_article_goes_on_after_an_advertisement(box):
    body = box.format(paragraphs(SEQUEL * 2)) + "<div class=ad>Buy a boat</div>" + box.format(paragraphs(SEQUEL))
    assert lines(story(text=[], below=body)) == SEQUEL * 3


def test_a_manual_keeps_its_introduction_and_every_section():
    sections = [(SEQUEL * 3, ""), (ENGLISH[1:2], links(STORIES[:1])), (ENGLISH[2:3], "")]
    html = "".join(f"<div class=part><h2>Part</h2>{paragraphs(text)}{more}</div>" for text, more in sections)
    expected = [ENGLISH[0], "Part", *SEQUEL * 3, "Part", ENGLISH[1], "Part", ENGLISH[2]]
    assert lines(story(text=ENGLISH[:1], below=html)) == expected


@pytest.mark.parametrize("wrapper", ["form", "div class=sidebar-layout", "div style='display: none'"])
def test_text_is_kept_whatever_its_box_is_called(wrapper):
    assert lines(f"<h1>疏浚通告</h1><{wrapper}>{'<br>'.join(CHINESE)}") == CHINESE


def test_attachments_and_the_links_that_the_text_introduces_are_kept():
    below = (
        f"<p>The board relied on these:</p>{links(STORIES[:2])}<p>{ENGLISH[0]}<p><a href=plan.pdf>The plan in full</a>"
    )
    article = read_article(story(below=below))
    assert article.text.splitlines()[-4:] == [*STORIES[:2], ENGLISH[0], "The plan in full"]
    assert article.links == ("/0", "/1", "plan.pdf")


def test_blocks_keep_their_roles():
    below = (
        "<h2>Costs</h2><ul><li><p>Barges</ul><table><tr><th>Year<td><td><p>Sum</table>"
        "<pre>if tide:\n    <b>sail</b>()</pre>"
    )
    assert read_article(story(below=below)).paragraphs[3:] == (
        Paragraph(ENGLISH[3]),
        Paragraph("Costs", TextRole.HEADING),
        Paragraph("Barges", TextRole.ITEM),
        Paragraph("Year Sum", TextRole.ROW, ("Year", "", "Sum")),
        Paragraph("if tide:\n    sail()", TextRole.PREFORMATTED),
    )


def test_paragraphs_that_are_wrapped_one_by_one_with_their_buttons_are_one_text():
    blocks = "".join(f'<div><p>{line}</p><div class="share">Pass it on</div></div>' for line in ENGLISH)
    assert lines(story(text=[], below=blocks)) == ENGLISH


@pytest.mark.parametrize(
    "box",
    [
        '<div class="gallery-slide" hidden>{}</div>',
        '<div class="related-story-right paywall">{}</div>',
    ],
)
def test_a_long_text_goes_on_in_a_box_that_is_named_as_furniture(box):
    rest = [f"On day {day}: {line}" for day in range(3) for line in ENGLISH]
    assert lines(story(below=box.format(paragraphs(rest)))) == ENGLISH + rest


@pytest.mark.parametrize("name", ["cookie-notice", "sidebar", "site-footer", "author-bio"])
def test_long_small_print_under_a_text_does_not_carry_it_on(name):
    text = [f"On day {day}: {line}" for day in range(5) for line in ENGLISH]
    small_print = [f"Clause {number}: {line}" for number in range(3) for line in ENGLISH]
    assert lines(story(text=text, below=f'<div class="{name}">{paragraphs(small_print)}</div>')) == text


def test_a_text_is_found_although_its_box_is_named_after_other_stories():
    text = [f"On day {day}: {line}" for day in range(3) for line in ENGLISH]
    assert lines(f'<h1>Dredging</h1><div class="layout-related-off">{paragraphs(text)}</div>') == text


def test_the_last_paragraph_is_kept_under_a_box_of_other_stories():
    assert lines(story(text=SEQUEL, below=f"<h3>Related</h3>{links()}{paragraphs(ENGLISH[:1])}")) == [
        *SEQUEL,
        ENGLISH[0],
    ]


def test_a_listing_is_kept_with_a_toolbar_around_it():
    listing = '<div class="code-toolbar"><pre><b>dredge</b>(<i>north</i>)\n  wait()</pre></div>'
    assert lines(story(below=listing)) == [*ENGLISH, "dredge(north)", "  wait()"]


def test_hidden_code_is_not_text():
    assert lines(story(below='<p>Run <code>dredge</code><code hidden>{"id": 7}</code> at low tide.'))[-1] == (
        "Run dredge at low tide."
    )


@pytest.mark.parametrize(
    ("before", "link", "stop"), [("See ", "Tides in the north channel", "."), ("见", "北航道潮汐表及其使用说明", "。")]
)
def test_a_sentence_that_ends_in_a_long_link_is_no_other_story(before, link, stop):
    sentence = f'{before}<a href="/tides">{link}</a>{stop}'
    assert lines(story(text=[*ENGLISH[:2], sentence, *ENGLISH[2:]]))[2] == before + link + stop


def test_a_last_section_is_kept_although_it_has_no_sentence():
    sections = {"Plan": paragraphs(ENGLISH), "Reading": links(), "Contact": "<p>Harbour office, Quay 4</p>"}
    html = "".join(f"<section><h2>{heading}</h2>{inside}</section>" for heading, inside in sections.items())
    assert lines(story(text=[], below=html))[-2:] == ["Contact", "Harbour office, Quay 4"]


LONG = [f"{first} {second}" for first in ENGLISH for second in ENGLISH if first != second]
OPENING, REST = paragraphs(LONG[:4]), paragraphs(LONG[4:7])
PICKS = "".join(f'<div><h2><a href="//shop{n}.test/">Dredger {n}</a></h2><p>{LONG[n]}</div>' for n in range(4, 7))
CARRIED_ON = {
    "outside the headline's box": f"<article><div><h1>Dredging</h1>{OPENING}</div><div>{REST}</div></article>",
    "for subscribers": story(text=LONG[:4], below=f'<div class="paywall">{REST}</div>'),
    "folded away": story(text=LONG[:4], below=f"<div hidden>{REST}</div>"),
    "picks from other sites": story(text=LONG[:4], below=PICKS),
}


@pytest.mark.parametrize("html", CARRIED_ON.values(), ids=CARRIED_ON)
def test_paragraphs_are_kept_wherever_a_layout_puts_them(html):
    assert [line for line in lines(html) if line in LONG] == LONG[:7]


@pytest.mark.parametrize("box", ["paywall", "appeal"])
def test_an_offer_of_several_paragraphs_does_not_carry_a_text_on(box):
    offer = paragraphs([*LONG[4:6], "Subscribe, and your first month is free."])
    assert lines(f'<div>{story(text=LONG[:4])}<div class="{box}">{offer}</div></div>') == LONG[:4]


def test_a_short_text_is_kept_under_a_longer_summary():
    header = f"<header><h1>Dredging</h1><p>{LONG[0]}</p></header>"
    share = '<div class="share"><a href="/s">Share</a></div>'
    assert lines(f"<article>{header}{share}<div><p>{ENGLISH[2]}</div></article>") == [LONG[0], ENGLISH[2]]


def test_a_text_that_scripts_would_show_is_read_from_the_linked_data():
    data = json.dumps({"@type": "NewsArticle", "articleBody": "\n".join(LONG)})
    head = f'<script type="application/ld+json">{data}</script>'
    assert lines(story(head=head, text=ENGLISH[:1])) == LONG
    assert lines(story(head=head, text=LONG[:3])) == LONG[:3]


@pytest.mark.parametrize(
    ("figures", "line"),
    [
        ("<table><tr><td>项目<td>数据<tr><td>访问量<td>12万<tr><td>办件量<td>3200</table>", "访问量 12万"),
        ("<table><tr><td>访问量<td>12<tr><td>办件量<td>3200</table>", "访问量 12"),
        ("<ul><li>Exhibitors: 410<li>Visitors: 12,000<li>Views: 900</ul>", "Views: 900"),
    ],
)
@pytest.mark.parametrize("place", ["above", "below"])
def test_a_figure_in_a_table_or_a_list_is_text_whatever_it_is_called(figures, line, place):
    assert line in lines(story(**{place: figures}))


def test_a_drawing_is_read_if_it_holds_sentences():
    def drawing(texts):
        return f"<svg><desc>Made with Draw.</desc>{''.join(f'<text>{each}</text>' for each in texts)}</svg>"

    chart = drawing([f"Sept. {year}: {year / 100}" for year in range(2000, 2020)])
    assert lines(story(text=[], below=drawing(ENGLISH) + chart)) == lines(story(below=chart)) == ENGLISH


def test_what_only_noscript_says_is_read_once():
    plea = "<noscript><p>Please turn on JavaScript to see the comments.</p></noscript>"
    hidden = f"<noscript>{paragraphs(ENGLISH)}</noscript>"
    assert lines(story(text=[], below=hidden + plea)) == lines(story(below=hidden + plea)) == ENGLISH
