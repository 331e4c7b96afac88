import re
from datetime import date, datetime, timedelta

import pytest

from extraction.article.days import CHINA
from extraction.article.reader import read_article
from extraction.article.values import DatedEntry, Pager
from extraction.pagers import is_later_page
from tests.extraction.article.pages import CHINESE, ENGLISH, STORIES, links, paragraphs, story, teasers

OWN = '<ul><li><a href="/a/1">关于疏浚北航道的通知</a> 2024-03-05</li></ul>'


def rows(html, url="http://h.test/news/"):
    return [(row.raw, row.aside) for row in read_article(html, url).rows]


@pytest.mark.parametrize(
    "beside",
    [
        "<aside>{}</aside>",
        "<div class=sidebar>{}</div>",
        "<footer>{}</footer>",
        "<div role=complementary>{}</div>",
        "<div><h3>热点排行</h3>{}</div>",
        "<div><div>Most read</div>{}</div>",
    ],
)
@pytest.mark.parametrize("own", [OWN, "<ul></ul>"], ids=["one row", "emptied"])
def test_a_sidebars_rows_are_aside(beside, own):
    html = f"<title>公示公告</title><div><h2>公示公告</h2>{own}</div>{beside.format(links())}"
    assert rows(html) == [("/a/1", False)] * (own == OWN) + [(f"/{n}", True) for n in range(6)]


def test_a_row_that_is_also_in_a_sidebar_has_its_place_in_the_pages_own_list():
    html = f"<aside>{links(STORIES[:2])}</aside><h1>News</h1>{OWN}{links(STORIES[:1])}"
    assert rows(html) == [("/1", True), ("/a/1", False), ("/0", False)]


def test_a_box_that_is_named_after_its_sidebar_is_not_one():
    assert rows(f"<div class=sidebar-layout><h1>News</h1>{OWN}</div>") == [("/a/1", False)]


def test_a_box_of_related_stories_is_the_pages_own_list_if_there_is_no_story():
    related = f"<div class=relate_article>{teasers(STORIES[:3])}</div>"
    assert rows(f"<title>Port news</title>{related}") == [(f"/{n}", False) for n in (1, 2, 3)]
    assert rows(story(beside=related, text=ENGLISH[:1])) == [(f"/{n}", True) for n in (1, 2, 3)]
    emptied = f"<title>Port news</title><ul></ul><div class=related>{links(STORIES[:2])}</div>"
    assert rows(emptied) == [("/0", True), ("/1", True)]


def test_a_rows_summary_ends_before_its_link_to_more():
    card = "<li><h6><a href=/{0}>{1}</a></h6><p>{2} <a href=/{0}>[详情]</a></p>"
    html = "".join(card.format(n, STORIES[n], CHINESE[n]) for n in range(3))
    assert [row.summary for row in read_article(f"<ul>{html}</ul>").rows] == list(CHINESE[:3])


def test_short_headlines_are_rows_among_long_ones_or_with_dates():
    assert len(rows(links(["停航", *STORIES[:2], "Tides"]))) == 4
    assert len(rows(links(["停航", "复航"], " 2024-03-05"))) == 2
    assert rows(links(["Home", "About", "Contact"])) == []


def test_a_teaser_has_its_summary():
    assert [row.summary for row in read_article(teasers(STORIES[:2])).rows] == ENGLISH[1:3]


def test_a_day_without_a_year_is_the_latest_that_has_come_unless_the_address_says():
    today = datetime.now(CHINA).date()
    days = [today, today - timedelta(days=300)]
    html = "".join(f"<li><a href=/{day.day}>{STORIES[0]}</a><span>{day:%m-%d}</span>" for day in days)
    html += f"<li><a href=/201903/t1.html>{STORIES[1]}</a>[3月5日]<li><a href=/x>{STORIES[2]}</a> 13-45"
    assert [row.published for row in read_article(html).rows] == [*days, date(2019, 3, 5), None]


@pytest.mark.parametrize(
    ("path", "pager", "following", "count"),
    [
        ("news/", "<a href=index_1.html>下一页</a><a href=index_9.html>尾页</a>", "index_1.html", 2),
        ("news/", "<nav><b>1</b> <a href=page/2/>2</a> <a href=page/3/>3</a></nav>", "page/2/", 2),
        ("news/page/2/", "<a href=/news/>1</a> <a href=../3/>3</a> <a href=../9/>»</a>", "../3/", 2),
        ("news/?page=3", "<a href=?page=1>1</a> <a href=?page=2>2</a> 3", "", 2),
        ("news/", "<a href=/x><img alt=下一页></a>", "/x", 1),
        ("news/", "<link rel=next href=?after=7>", "?after=7", 1),
        ("news/", "<a href=/sport/>»</a> <a href=/2024/regatta>2</a> <a href=#>下一页</a>", "", 0),
    ],
)
def test_pager(path, pager, following, count):
    found = read_article(f"<h1>News</h1>{links()}{pager}", f"http://h.test/{path}").pager
    assert (found.next, len(found.pages)) == (following, count)


def test_the_next_article_is_no_next_page():
    assert read_article(story(below="<a rel=next href=/pier>Pier</a>"), "http://h.test/channel").pager == Pager()


def test_later_pages_are_told_by_their_addresses():
    later, first = (
        ["page/2/", "?paged=3", "index_1.html", "?a=1&pageNo=2"],
        ["page/1", "?page=1", "page-2-girl", "?p=7"],
    )
    assert [path for path in later + first if is_later_page(f"http://h.test/{path}")] == later


@pytest.mark.parametrize(
    "entry",
    [
        "<section id=v{n}><h2>2024-03-0{n}: {headline}</h2><p>{text}</p></section>",
        "<h2 id=v{n}>{headline} (March {n}, 2024)</h2><ul><li>{text}</ul>",
        "<h3 id=v{n}>{headline}</h3><p>2024年3月{n}日</p><p>{text}</p>",
        "<div id=v{n}><time>2024-03-0{n}</time><h3>{headline}</h3><p>{text}</p></div>",
    ],
)
def test_dated_entries_without_links(entry):
    html = "".join(entry.format(n=n, headline=STORIES[n], text=ENGLISH[n]) for n in (3, 2, 1))
    expected = tuple(DatedEntry(STORIES[n], date(2024, 3, n), ENGLISH[n], f"v{n}") for n in (3, 2, 1))
    assert read_article(f"<main><h1>What is new</h1>{html}</main>").entries == expected


def test_teasers_comments_and_an_articles_timeline_are_no_entries():
    dated = "".join(f"<div><p>March {n}, 2024</p><p>{ENGLISH[n]}</p></div>" for n in (2, 1))
    pages = teasers(), story(beside=f"<div id=comments>{dated * 3}</div>"), story(below=dated)
    assert [read_article(html).entries for html in pages] == [(), (), ()]


def test_pictures_are_the_sizeable_ones_in_the_body():
    pictures = (
        "<p><img src=a.png><p><img src=wait.gif data-src=b.jpg><img src=c.png width=16><a href=/x><img src=d.jpg></a>"
    )
    html = f"<img src=top.jpg><div><h1>疏浚通知</h1>{paragraphs(CHINESE)}{pictures}</div><div><img src=e.jpg></div>"
    assert read_article(html).pictures == ("a.png", "b.jpg")


@pytest.mark.parametrize(
    "card",
    [
        "<div><h3>{headline}</h3><p>A summary.</p><a href=/{n}>Read more</a></div>",
        "<li><a href=/{n}><img src=a.jpg></a><p>{headline}</p></li>",
        "<table><tr><td>{headline}<td>2024-03-05<td><a href=/{n}>查看</a></table>",
        "<a href=/{n}><div>Harbour and shipping news</div><h3>{headline}</h3></a>",
        "<article><h1><a href=/{n}>{headline}</a></h1><p>A summary.</p></article>",
        "<span><a href=/{n}>{headline}</a></span>",
    ],
)
def test_rows_are_found_however_their_cards_are_linked(card):
    html = "".join(card.format(n=n, headline=each) for n, each in enumerate(STORIES))
    found = read_article(f"<h1><a href=/>Harbour Post</a></h1>{html}", "http://h.test/news/").rows
    assert [(row.raw, row.headline) for row in found] == [(f"/{n}", each) for n, each in enumerate(STORIES)]


@pytest.mark.parametrize(
    "html",
    [
        f"<div><h3>热点排行</h3><div id=filled-by-script></div></div><div>{OWN}</div>",
        f"<div class=hot-news>{OWN}<a href=index_1.html>下一页</a></div>",
        f"<div class=right_side>{OWN}</div>",
        f"<div class=nav-list>{OWN}</div>",
    ],
)
def test_in_doubt_a_list_is_the_pages_own(html):
    assert rows(f"<p>示例市港务局</p>{html}") == [("/a/1", False)]


@pytest.mark.parametrize(
    "row",
    [
        "<li><a href=/{n}><div><b>0{n}</b><p>2024-03</p></div><h3>{headline}</h3></a>",
        "<li><div><p>03-0{n}</p><p>2024</p></div><a href=/{n}>{headline}</a>",
        "<li>[2024-03-0{n}]<a href=/column/>[通知公告]</a><a href=/{n}>{headline}</a>",
        "·<a href=/{n}>{headline}</a> (2024-3-{n})<br>",
        "<a href=/{n}>{headline}</a><span>2024-03-0{n}</span>",
        "<table><tr><td>11330000002482-2024-0000{n}<td><a href=/{n}>{headline}</a>"
        "<td>示例市发展和改革委员会办公室<td>示发改〔2024〕{n}号<td>2024-03-0{n}</table>",
        "<div class=comment-list><a href=/{n}>{headline}</a> 2024-03-0{n}</div>",
    ],
)
def test_a_short_headline_and_its_date_are_found_in_each_build_of_list(row):
    headlines = dict(enumerate(["关于疏浚北航道的通知", "停航通知", "关于调整泊位费的通知"], 1))
    html = "".join(row.format(n=n, headline=each) for n, each in headlines.items())
    article = read_article(f"<title>通知公告</title><h2>通知公告</h2><div>{html}</div>", "http://h.test/tzgg/")
    found = [(each.raw, each.headline, each.published) for each in article.rows]
    assert (article.kind, found) == ("list", [(f"/{n}", each, date(2024, 3, n)) for n, each in headlines.items()])


@pytest.mark.parametrize(
    "entry", ["<li>2024-03-0{n} {words}", "<p><b>2024年3月{n}日</b>：{words}", "<dt>March {n}, 2024<dd>{words}"]
)
def test_a_notice_boards_entries(entry):
    html = "".join(entry.format(n=n, words=CHINESE[n]) for n in (2, 1))
    assert read_article(f"<h1>公告栏</h1>{html}").entries == tuple(
        DatedEntry(CHINESE[n], date(2024, 3, n), "") for n in (2, 1)
    )


def test_what_follows_a_main_part_with_a_pager_is_aside():
    html = f"<main>{OWN}<a href=index_1.html>Next page</a></main><div>{links(STORIES[:1])}</div>"
    assert rows(html) == [("/a/1", False), ("/0", True)]


def test_a_gif_over_a_link_is_a_picture_and_one_beside_it_an_icon():
    body = "<p><img src=1.gif><p><img src=doc.gif><a href=a.doc>申报表</a><p><img src=2.gif><p><a href=/7>上一篇</a>"
    assert read_article(f"<div><h1>疏浚通知</h1>{paragraphs(CHINESE)}{body}</div>").pictures == ("1.gif", "2.gif")


def front_page(heading, row, count):
    boxes = (
        heading.format(c=c) + "<ul>" + "".join(row.format(c=c, n=n) for n in range(count)) + "</ul>" for c in range(3)
    )
    return "".join(f"<div>{box}</div>" for box in boxes)


@pytest.mark.parametrize("count", [1, 2, 12])
@pytest.mark.parametrize(
    "heading",
    [
        '<h2><a href="/c{c}/">通知公告</a></h2>',
        '<div class=title><a href="/c{c}/index.html">通知公告</a><a href="/c{c}/">更多</a></div>',
        '<h3><a href="/c{c}/">Press releases and statements</a></h3>',
    ],
)
@pytest.mark.parametrize(
    "row",
    [
        "<li><a href=/art/{c}{n}.html>关于开展冬季燃气安全检查的通知</a><span>2026-12-20</span></li>",
        "<li><a href=/art/{c}{n}.html>关于开展冬季燃气安全检查的通知</a><span>发布时间：2026-12-20</span></li>",
        "<li><a href=/category/news/{c}{n}.html>冬季燃气安全检查</a></li>",
        "<li><a href=/show?cat=3&page={c}{n}.html>冬季燃气安全检查</a></li>",
        "<li><div><a href=/c{c}/{n}.html>The harbour board meets</a></div><div>2026-12-20</div></li>",
        "<li><span>12-20</span><a href=/c{c}/{n}.html>人事任免</a></li>",
    ],
)
def test_a_columns_linked_name_hides_none_of_its_rows(heading, row, count):
    found = [raw for raw, _aside in rows(front_page(heading, row, count), "http://h.test/")]
    assert len([raw for raw in found if re.search(r"\d\.html", raw)]) == 3 * count


def test_a_columns_name_is_no_row():
    html = front_page('<h2><a href="/c{c}/">通知公告</a></h2>', "<li><a href=/c{c}/{n}>关于疏浚的通知</a>", 2)
    assert [raw for raw, _aside in rows(html)] == [f"/c{c}/{n}" for c in range(3) for n in range(2)]


def test_a_short_headline_over_its_author_and_tags_is_no_columns_name():
    teaser = (
        "<article><h2><a href=/go-{n}/>Go 1.{n}</a></h2><p><a href=/christopher>Christopher Anderson</a> 2024-03-05</p>"
        "<ul><li><a href=author/a-b.html>Staff of two desks</a><li><a href=/tag/o>Tools of the open source world</a>"
        "</ul></article>"
    )
    assert [raw for raw, _aside in rows("".join(teaser.format(n=n) for n in range(3)))] == [
        "/go-0/",
        "/go-1/",
        "/go-2/",
    ]


def test_a_leading_story_and_the_links_under_it_are_all_rows():
    lead = '<h2><a href="/c{c}/">Homes</a></h2><h3><a href="/lead{c}">Port opens</a></h3>'
    html = front_page(lead, "<li><a href=/{c}{n}>Buy a house for the price of a car</a>", 2)
    assert {raw for raw, _aside in rows(html)} >= {"/lead0", "/00", "/01", "/lead2", "/20", "/21"}


def test_a_release_is_a_row_beside_the_pages_in_its_folder():
    html = front_page('<h2><a href="/v{c}/">Version {c}</a></h2>', "<li><a href=/v{c}/{n}>Notes on what is new</a>", 2)
    assert {raw for raw, _aside in rows(html)} >= {"/v0/", "/v1/", "/v2/"}
