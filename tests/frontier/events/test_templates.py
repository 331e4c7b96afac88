"""Decisions that were filled in from one template stay apart, however little they differ."""

from itertools import permutations

import pytest

from tests.downloads import new_topic
from tests.stories import RULING, arrive, article, grouped, told

PERMIT = "郑州市交通局收到宇通公司的线路经营申请，涉及金额4.77亿元。{0}\n如有异议，可在六十日内书面申请行政复议。"
ON_PERMIT, ON_BID, BID = "宇通公司线路申请的决定", "Decision on Acme Solar", RULING.format("considered", "part")
RECITALS = "".join(f"The file was read again at sitting {n}. " for n in range(400))
REASONS = "".join(f" Its drawing {n} shows no way out." for n in range(20))
SLOTS = {
    "a word": (ON_BID, RULING.format("{0}", "part"), "accepted", "refused"),
    "a not": (ON_BID, RULING.format("{0}accepted", "part"), "", "not "),
    "a place": (ON_BID, RULING.format("accepted", "the {0} end"), "east", "west"),
    "a sentence": (ON_BID, BID + " {0}", "It is granted.", "Work must stop at once."),
    "a line without a stop": (ON_BID, BID + " Outcome: {0}", "granted", "refused"),
    "a line like a credit": (ON_BID, BID + "\nUse of water sources: {0}", "granted", "refused"),
    "a sentence like a credit": (ON_BID, BID + " Copyright in its plans is {0}.", "upheld", "denied"),
    "a sentence like a dateline": (ON_BID, BID + " Published in March, its permit is {0}.", "upheld", "void"),
    "a line like a dateline": (ON_BID, BID + "\nEast quay ({0}) - see the file.", "granted", "refused"),
    "a sentence that breaks off": (ON_BID, BID + " It is {0}, since…", "granted", "refused"),
    "the column of a tick": (ON_BID, BID + "\nQuay\tGranted\tRefused\nEast\t{0}", "√\t", "\t√"),
    "a word, with long reasons": (ON_BID, BID + " It is {0}", "granted.", f"refused.{REASONS}"),
    "the end of a long text": (ON_BID, f"{BID} {RECITALS}It is {{0}}.", "granted", "refused"),
    "the order of a table": (ON_BID, BID + "\nEast\n{0}", "yes\nWest\nno", "no\nWest\nyes"),
    "准予": (ON_PERMIT, PERMIT.format("现决定{0}许可。"), "准予", "不予"),
    "通过": (ON_PERMIT, PERMIT.format("该申请{0}评审。"), "通过", "未通过"),
    "审核": (ON_PERMIT, PERMIT.format("") + "\n经审核，{0}。", "同意", "不同意"),
    "版权": (ON_PERMIT, PERMIT.format("版权登记{0}。"), "予以核准", "予以撤销"),
    "转载": (ON_PERMIT, PERMIT.format("转载行为{0}侵权。"), "构成", "不构成"),
    "a row like a credit": (ON_PERMIT, PERMIT.format("\n发布日期：\t3月5日\t结果：\t{0}"), "准予", "不予"),
    "a first character": (ON_PERMIT, "{0}同意下列申请。" + PERMIT.format(""), "", "不"),
    "a box": (ON_PERMIT, PERMIT.format("\n{0}"), "☑准予 □不予", "□准予 ☑不予"),
    "a decimal point": (ON_PERMIT, PERMIT.format("期限为{0}年。"), "1.5", "15"),
    "an offence": (
        "华光公司处罚决定",
        "华光公司{0}，决定罚款12.75万元。",
        "销售的光伏组件经抽样检验不合格",
        "在其网站上发布虚假广告",
    ),
}


@pytest.fixture
def topic(db):
    return new_topic()


def assert_apart(add, topic, one, other):
    """As two sites' articles, and as what the signatures take for copies, which are grouped another way."""
    for fields in ({}, {"duplicate_group": 5, "credit": "The office"}):
        articles = list(enumerate([one | fields, other | fields]))
        assert grouped(add, topic, articles) == grouped(add, topic, articles[::-1]) == [[0], [1]]


@pytest.mark.parametrize("add", [arrive, article])
@pytest.mark.parametrize("slot", SLOTS)
def test_texts_that_differ_in_one_slot_are_two_decisions(topic, add, slot):
    headline, text, one, other = SLOTS[slot]
    anew = (
        "Harbour Authority rules on a bid by Acme Solar"
        if headline.isascii()
        else f"官方公布：{headline[:4]}一案有结果"
    )
    for second in (headline, anew):
        assert_apart(add, topic, told(headline, text.format(one)), told(second, text.format(other)))


@pytest.mark.parametrize("add", [arrive, article])
@pytest.mark.parametrize(
    ("headline", "one", "other"),
    [
        ("Acme Solar: bid {0}", "accepted", "refused"),
        ("Acme Solar's bid is {0}accepted", "", "not "),
        ("Bid of Acme Solar for the quay {0}", "goes ahead with conditions", "turned down"),
        ("关于{0}宇通公司线路申请的决定", "准予", "不予"),
        ("宇通公司线路申请{0}评审", "通过", "未通过"),
    ],
)
def test_one_text_under_two_outcomes_is_two_decisions(topic, add, headline, one, other):
    text = BID if headline.isascii() else PERMIT.format("")
    assert_apart(add, topic, told(headline.format(one), text), told(headline.format(other), text))


@pytest.mark.parametrize("add", [arrive, article])
def test_two_decisions_never_meet_through_a_text_without_the_outcome(topic, add):
    for groups in ((5, 5, 5), (5, None, 5), (None, None, None)):
        texts = zip((f"{BID} It is granted.", f"{BID} It is refused.", BID), groups, strict=True)
        for articles in permutations(enumerate(told(ON_BID, text, duplicate_group=group) for text, group in texts)):
            assert not any({0, 1} <= set(story) for story in grouped(add, topic, articles))


@pytest.mark.parametrize("add", [arrive, article])
def test_two_decisions_never_meet_through_a_headline_without_the_outcome(topic, add):
    headlines = f"{ON_BID}: granted", f"{ON_BID}: refused", ON_BID
    for articles in permutations(enumerate(told(each, BID, duplicate_group=5, credit="Port") for each in headlines)):
        assert not any({0, 1} <= set(story) for story in grouped(add, topic, articles))


def test_a_copy_that_adds_a_sentence_is_news_and_one_that_adds_a_credit_is_not(topic):
    texts = BID, f"{BID}\nSource: Harbour Authority", f"{BID[:-20]}…", f"{BID} It is refused."
    items = [arrive(topic, ON_BID, text, host=f"{n}.test", duplicate_group=5) for n, text in enumerate(texts)]
    assert [each.original == items[0].original for each in items] == [True, True, True, False]
    assert len({each.event for each in items}) == 1


@pytest.mark.parametrize(
    ("form", "is_news"),
    [
        ("{0}: withdrawn", True),
        ("[Overturned] {0}", True),
        ("Breaking: {0}", False),
        ("{0}：已撤回", True),
        ("【已废止】{0}", True),
        ("{0}（更正）", True),
        ("重磅！{0}", False),
    ],
)
def test_a_copy_whose_headline_adds_a_clause_is_news_unless_that_is_a_label(topic, form, is_news):
    headline, text = (ON_BID, BID) if form.isascii() else (ON_PERMIT, PERMIT.format(""))
    first, copy = (
        arrive(topic, each, text, host=f"{n}.test", duplicate_group=5, credit="Port")
        for n, each in enumerate([headline, form.format(headline)])
    )
    assert (copy.original != first.original, copy.event) == (is_news, first.event)


def test_two_offices_on_one_host_do_not_reprint_each_others_cover_note(topic):
    files = ([{"url": f"http://gov.test/{office}.pdf", "name": "附件"}] for office in ("water", "roads"))
    one, other = (
        arrive(topic, "行政处罚决定书", "详见附件。", host=f"{n}.test", attachments=each, duplicate_group=5)
        for n, each in enumerate(files)
    )
    assert one.original != other.original and one.event != other.event
