import pytest

from extraction.article.outline import outline
from extraction.article.reader import read_article
from tests.extraction.article.pages import CHINESE, ENGLISH, STORIES, lines, links, paragraphs, story


def thread(count):
    entry = '<li class="comment"><p>Reader {0} wrote:</p><p>Remark {0}: {1}</p></li>'
    return f'<ol class="comments">{"".join(entry.format(n, ENGLISH[n % 4]) for n in range(count))}</ol>'


def test_a_long_thread_is_left_out_of_the_article_but_not_of_the_full_text():
    text = [f"On day {day}: {line}" for day in range(3) for line in ENGLISH]
    page = outline(story(text=text, beside=thread(30)))
    assert page.article.text.splitlines() == text
    assert "Remark 29" in page.full_text


@pytest.mark.parametrize(
    "statement",
    [
        '<script type="application/ld+json">{"@type": "DiscussionForumPosting"}</script>',
        '<div itemscope itemtype="https://schema.org/QAPage"></div>',
    ],
)
def test_a_page_that_says_it_is_a_thread_has_its_replies(statement):
    text = [f"On day {day}: {line}" for day in range(3) for line in ENGLISH]
    found = lines(story(text=text, beside=thread(30)) + statement)
    assert found[: len(text)] == text
    assert [line.partition(":")[0] for line in found if "Remark" in line] == [f"Remark {n}" for n in range(30)]


@pytest.mark.parametrize(
    ("url", "label", "has_replies"),
    [
        ("http://bbs.harbour.test/read.php?tid=7", "", True),
        ("http://harbour.test/thread-7-1-1.html", "", True),
        ("http://harbour.test/viewtopic.php?t=7", "", True),
        ("http://harbour.test/questions/7/dredging", "", True),
        ("http://harbour.test/group/topic/7/", "", True),
        ("http://harbour.test/7.html", "<div><a href='?author=1'>只看楼主</a></div>", True),
        ("http://harbour.test/7.html", "<div>Thread starter</div>", True),
        ("http://harbour.test/7.html", "<div>楼主说得对</div>", False),
        ("http://harbour.test/forum/2026/speech.html", "", False),
        ("http://harbour.test/topic/2026-plan/7.html", "", False),
        ("http://harbour.test/threads/dredging.7/page-2", "", True),
        ("http://harbour.test/threads/7-dredging", "", True),
        ("http://harbour.test/discussion/7/dredging", "", True),
        ("http://harbour.test/threads-of-history", "", False),
        ("http://harbour.test/threads-hits-100-million-users", "", False),
        ("http://harbour.test/thread-safety?utm_id=1", "", False),
        ("http://harbour.test/topic/2026/03/05/harbour.html", "", False),
        ("http://harbour.test/t/20260305/7.html", "", False),
        ("http://harbour.test/7.html?from=https://bbs.harbour.test/", "", False),
        ("http://harbour.test/7.html", "<aside><a href=/8.html>官方回复：地铁五号线明年开工</a></aside>", False),
        ("http://harbour.test/7.html", "<p>Official response to the plan has been slow, residents say.</p>", False),
        ("http://harbour.test/7.html", "<p>办理结果：已办结</p>", False),
        ("http://harbour.test/7.html", "<form><label>回复内容：</label><textarea></textarea></form>", False),
        ("http://harbour.test/7.html", "<div class=reply>回复内容：<textarea></textarea></div>", False),
    ],
)
def test_a_thread_is_known_by_its_address_or_its_labels(url, label, has_replies):
    text = [f"On day {day}: {line}" for day in range(3) for line in ENGLISH]
    found = read_article(story(text=text, beside=label + thread(30)), url).text
    assert text[-1] in found
    assert ("Remark 29" in found) == has_replies


@pytest.mark.parametrize(
    "letter",
    [
        '<div><p>{0}</p></div><div class="reply"><h3>答复内容</h3><p>答复单位：市住建局</p><p>{1}</p></div>',
        '<table><td>来信内容<td>{0}</table><table class="reply"><tr><td>答复单位<td>市住建局<tr><td>答复内容<td>{1}',
        '<div class="comment-con"><p>{0}</p></div><div class="reply-con"><b>部门回复：</b>市住建局表示，{1}</div>',
        '<div><p>{0}</p></div><div class="reply"><h3>Official response</h3><p>市住建局</p><p>{1}</p></div>',
    ],
)
def test_a_letter_is_read_with_the_answer_of_the_office(letter):
    found = read_article(f"<h1>关于航道疏浚的问题</h1>{letter.format(*CHINESE)}").text
    assert found.index(CHINESE[0]) < found.index("市住建局") < found.index(CHINESE[1])


@pytest.mark.parametrize(
    "answer",
    [
        "<div class=reply><h3>答复内容</h3>",
        "<h3>答复内容</h3><p>2026-12-20</p><div class=reply>",
        "<div class=reply-title>答复内容</div><div class=reply-content>",
        "<div class=reply><h3>Official response from the council</h3>",
    ],
)
def test_comments_on_a_letter_are_not_its_answer(answer):
    text = [f"第{day}天：{line}" for day in range(3) for line in CHINESE]
    found = read_article(story(text=text, beside=f"{answer}<p>已经安排疏浚，三月完工。</p></div>{thread(30)}")).text
    assert text[-1] in found
    assert "三月完工" in found
    assert "Remark" not in found


def test_a_letter_is_kept_where_it_and_its_longer_answer_are_both_named_as_comments():
    answer = "".join(f"<p>第{day}天：{line}</p>" for day in range(3) for line in CHINESE)
    letter = "<div class=comment-con><p>航道什么时候疏浚？</p></div>"
    found = read_article(
        f"<h1>关于航道疏浚的问题</h1>{letter}<div class=reply-con><b>部门回复：</b>{answer}</div>"
    ).text
    assert found.index("什么时候") < found.index("第0天") < found.index("第2天")


@pytest.mark.parametrize(
    ("url", "said"),
    [("http://bbs.harbour.test/forum-2-1.html", "I think that it is a waste."), ("", "答复单位：市住建局")],
)
def test_a_list_of_threads_or_letters_stays_a_list(url, said):
    rows = [f"<li><a href=/{n}.html>A question on dredging, number {n}</a> 2026-03-{n:02}" for n in range(1, 21)]
    article = read_article(f"<h1>Harbour talk</h1><ul>{''.join(rows)}</ul><div class=reply><p>{said}</p></div>", url)
    assert article.kind == "list"


def test_a_page_that_only_writes_of_threads_is_none():
    text = [f"Of QAPage, part {part}: {line}" for part in range(3) for line in ENGLISH]
    assert lines(story(text=text, beside=thread(30))) == text


def test_a_thread_whose_first_post_is_named_a_comment_is_not_its_small_print():
    posts = "".join(f'<div class="comment"><p>{ENGLISH[0]}</p><p>{line}</p></div>' for line in ENGLISH[1:])
    page = f"<h1>Dredging</h1>{posts}<div><p>We have placed some files on your device, to make this site better.</div>"
    assert lines(f'<body itemtype="http://schema.org/DiscussionForumPosting">{page}') == ENGLISH


def test_a_text_is_not_passed_over_for_lying_in_boxes_named_after_comments():
    text = [f"On day {day}: {line}" for day in range(3) for line in ENGLISH]
    post = f'<div class="post comments-open"><h1>Dredging</h1>{paragraphs(text)}</div>'
    assert lines(f'<div class="comments-open">{links(STORIES * 2)}{post}</div>') == text


def test_a_letter_in_a_table_has_its_subject_for_a_headline_and_the_date_of_its_answer():
    def table(*rows):
        return "<table>" + "".join(f"<tr><th>{label}<td>{value}" for label, value in rows) + "</table>"

    letter = table(("信件标题", "光伏补贴未到账"), ("来信时间", "2027-01-02"), ("来信内容", CHINESE[0]))
    answer = table(("答复时间", "2027-01-04"), ("答复内容", CHINESE[1]))
    article = read_article(f"<title>光伏补贴未到账_青川市能源局</title>{letter}<div class=reply>{answer}</div>")
    assert article.headline == "光伏补贴未到账"
    assert article.text.endswith(f"答复时间 2027-01-04\n答复内容 {CHINESE[1]}")


def test_a_reply_of_two_words_is_kept():
    said = [CHINESE[0], "不用买", CHINESE[1]]
    posts = (f"<div class=reply><div class=author>用户甲</div><div class=content>{each}</div></div>" for each in said)
    html = f"<h1>光伏板要不要买保险</h1><div>冰雹砸坏了两块光伏板，大家都买保险了吗？</div>{''.join(posts)}"
    assert read_article(html, "http://h.test/thread-7-1-1.html").text.splitlines()[-3:] == said


def test_a_field_for_a_reply_lets_no_comment_in():
    text = [f"On day {day}: {line}" for day in range(3) for line in ENGLISH]
    field = "<div>回复内容：<textarea></textarea></div>"
    assert lines(story(text=text, beside=f"<div id=comments>{thread(3)}{field}</div>")) == text
