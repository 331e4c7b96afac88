"""Which articles are one story. News and backlog are grouped alike, in whatever order they come."""

from datetime import timedelta
from itertools import permutations

import pytest
from django.utils import timezone

from frontier.corpus.events import CLUES_KEPT, MOST_EVENTS
from frontier.models import Clue, Document, NewsItem
from frontier.news import joining
from frontier.news.stories import stories_of
from tests.downloads import new_topic
from tests.stories import DAY, ORDER, ORDER_AGAIN, ORDER_IN_ENGLISH, OTHER_ORDER, RULING, arrive, article, grouped, told

FINE = "杭州市市场监督管理局查明，{0}销售不合格光伏组件，违反产品质量法，决定罚款12.75万元，并责令其立即改正。"
FINED = "The Harbour Authority has fined {0} $127,500 for selling faulty panels. The firm may appeal within 60 days."
RELEASE = (
    "The port board has agreed to put solar panels on the roofs of the northern harbour sheds.",
    "The panels will supply the cranes, the cold stores and the lights along the quay.",
    "Work will be done at night, so that the fishing fleet can land its catch as usual.",
    "The board said that the savings would go towards dredging the approach channel.",
    "Ms Okafor spoke in favour.",
    "Visitors may tour on Dock Day.",
)
AWARD = "郑州公交集团新能源客车采购项目{0}评标结束，宇通公司中标，中标金额4.77亿元。公示期为三日，如有异议请书面提出。"
ABOUT = " Acme Solar, founded in Leeds, employs 4,312 people."


def decision(firm, serial=None):
    number = f"杭市监罚〔2025〕{serial}号" if serial else ""
    return told("行政处罚决定书", FINE.format(firm), document_number=number)


A, B = decision("华光公司", 12), decision("华光公司", 13)
ON_A = told("光伏企业被罚", "监管部门发布处罚决定（杭市监罚〔2025〕12号），涉事企业表示将整改。")
ON_BOTH = told("杭州两罚华光公司", "杭州两次对华光公司罚款12.75万元，见杭市监罚〔2025〕12号、杭市监罚〔2025〕13号。")
CASES = {
    "an order in two languages": [[told(*ORDER), told(*ORDER_AGAIN), told(*ORDER_IN_ENGLISH)], [told(*OTHER_ORDER)]],
    "a name that only the dictionary links": [
        [told(*OTHER_ORDER), told("BYD wins in Anyang", "BYD will sell buses for 270 million yuan to Anyang.")]
    ],
    "one figure in two places": [
        [told(*ORDER)],
        [told("宇通拿下洛阳公交大单", "洛阳方面宣布，宇通将提供车辆，合同金额4.77亿元。")],
    ],
    "one figure in two places and languages": [
        [told(*ORDER)],
        [told("Yutong wins in Luoyang", "Yutong will supply buses worth 477 million yuan to Luoyang.")],
    ],
    "a figure without a name": [[told(*ORDER)], [told("Bridge to cost $477m", "The Tay bridge needs $477 million.")]],
    "weeks apart": [[told(*ORDER)], [told(*ORDER_AGAIN, published=DAY + timedelta(20))]],
    "a number, even weeks apart": [[A, ON_A | {"published": DAY + timedelta(20)}], [B]],
    "a template without numbers": [[decision("华光公司")], [decision("永安公司")]],
    "a template in English": [[told("Penalty notice", FINED.format(firm))] for firm in ("Acme Solar", "Brill Solar")],
    "a form": [[told("处罚公示", f"当事人：{name}\n{FINE.format('该公司')}")] for name in ("张伟", "李娜")],
    "a letter": [[told("处罚公示", f"{name}：\n{FINE.format('你')}")] for name in ("张伟", "李娜")],
    "a cover note": [
        [told("Acme penalties", FINED.format("Acme"), attachments=[{"url": f"http://h.test/{n}.pdf"}])] for n in (1, 2)
    ],
    "a press release and a cut of it": [
        [
            told("Harbour sheds get solar roofs", " ".join(RELEASE)),
            told("Port board agreed to panels", " ".join(RELEASE[:4])),
        ]
    ],
    "one word changed": [
        [told("Harbour sheds get solar roofs", " ".join(RELEASE).replace("northern", side))]
        for side in ("east", "west")
    ],
    "two lots of one tender": [[told(f"宇通中标{lot}", AWARD.format(lot))] for lot in ("第一标段", "第二标段")],
    "two lots in English": [[told(f"Acme wins {lot}", RULING.format("accepted", lot))] for lot in ("Lot A", "Lot B")],
    "two outcomes": [[told(f"Acme: bid {how}", RULING.format(how, "part"))] for how in ("accepted", "refused")],
    "one office and headline, and two outcomes": [
        [told("Decision on Acme Solar", RULING.format(how, "part"), host="h.test")] for how in ("accepted", "refused")
    ],
    "one office and headline, and two offences": [
        [told("华光公司处罚决定", f"华光公司{offence}，决定罚款12.75万元。", host="h.test")]
        for offence in ("销售的光伏组件经抽样检验不合格", "在其网站上发布虚假广告并拒绝改正")
    ],
    "one office and text, and two headlines": [
        [told(f"Acme Solar: {lot} quay", RULING.format("accepted", "part"), host="h.test")] for lot in ("east", "west")
    ],
    "a release that other sites have touched up": [
        [
            told("宇通中标郑州4.77亿元大单", f"{AWARD.format('')}\n来源：郑州公交"),
            told("4.77亿！宇通拿下郑州客车订单", f"本报讯（记者 王芳）近日，{AWARD.format('').replace('，', ', ')}"),
            told("重磅！宇通中标郑州4.77亿元大单", f"据悉，{AWARD.format('的')}（责任编辑：李明）"),
        ]
    ],
    "a release with credits, and an excerpt": [
        [
            told("Harbour sheds get solar roofs", f"{' '.join(RELEASE)}\nReporting by Jo Park"),
            told("Harbour sheds get solar roofs", f"LEEDS (Wire) - {' '.join(RELEASE[:4])} Ms Okafor spoke…"),
        ]
    ],
    "a release that is reworded, as a decision might be": [
        [told("宇通中标郑州4.77亿元大单", AWARD.format(""))],
        [told("4.77亿！宇通拿下郑州客车订单", AWARD.format("").replace("评标结束", "日前揭晓"))],
    ],
    "a site's own translation": [
        [
            told("Acme Solar", "Acme Solar has won a quay, priced at $127,500.", host="h.test", language="en"),
            told("Acme Solar", "Acme Solar ha vinto un molo, al prezzo di $127,500.", host="h.test", language="it"),
        ]
    ],
    "one text under two numbers": [
        [told("行政处罚决定书", "详见附件。", document_number=f"杭市监罚〔2025〕{n}号", duplicate_group=5)]
        for n in (12, 13)
    ],
    "English numbers": [[told(f"Acme: Decision No. 2025-{n}", FINED.format("Acme Solar"))] for n in (14, 15)],
    "one legal basis": [
        [A],
        [told("宁波开展检查", "根据《决定》（杭市监罚〔2025〕12号），宁波将开展专项检查。")],
    ],
    "one serial at two offices": [
        [told("关于防汛的通知", "请做好防汛工作。", document_number="京政发〔2025〕3号")],
        [told("关于招生的通知", "请做好招生工作。", document_number="沪政发〔2025〕3号")],
    ],
    "a company's standing figures": [
        [told("Acme opens a factory in northern Wales", f"Acme has opened its new factory in Wales.{ABOUT}")],
        [told("Acme names Jo Park as finance chief", f"Jo Park is to run the finances of Acme.{ABOUT}")],
    ],
}


@pytest.fixture
def topic(db):
    return new_topic()


@pytest.mark.parametrize("add", [arrive, article])
@pytest.mark.parametrize("case", CASES)
def test_what_is_one_event(topic, add, case):
    places = iter(range(9))
    stories = [[(next(places), each) for each in story] for story in CASES[case]]
    articles, expected = sum(stories, []), [[place for place, _ in story] for story in stories]  # noqa: RUF017
    assert grouped(add, topic, articles) == grouped(add, topic, articles[::-1]) == expected


@pytest.mark.parametrize("add", [arrive, article])
def test_two_decisions_never_meet_through_a_third_article(topic, add):
    uncited = told("杭州重罚华光公司", "因组件不合格，华光公司在杭州被罚款12.75万元。")
    for third in (ON_BOTH, uncited):
        for articles in permutations(enumerate([A, B, third])):
            assert not any({0, 1} <= set(story) for story in grouped(add, topic, articles))


def test_a_figure_that_many_events_have_is_not_rare(topic):
    for serial in range(1, MOST_EVENTS + 1):
        arrive(topic, **decision(f"第{serial}家公司", serial))
    first = arrive(topic, "宇通被罚", "宇通在郑州被罚款12.75万元。")
    assert arrive(topic, "Yutong is fined", "Yutong must pay 127,500 yuan.").event != first.event


def test_a_story_spans_topics_and_lists_each_address_once(topic):
    first, other = arrive(topic, *ORDER), new_topic("Buses")
    arrive(other, *ORDER, digest=first.document.digest)
    arrive(other, *ORDER_IN_ENGLISH, host="en.test", published=timezone.localdate() - timedelta(9999))
    arrive(other, *ORDER_AGAIN, host="b.test")
    story = stories_of(Document.objects.order_by("pk"))[0]
    assert (len(story.members), story.sources, story.carried_by) == (3, ["h.test", "b.test"], "Carried by 2 sources")
    assert story.topic_ids == [topic.pk, other.pk]


def test_backlog_joins_news_and_keeps_its_files_and_reprints(topic):
    arrive(topic, *ORDER, host="a.test")
    page = article(topic, *ORDER_AGAIN, host="b.test", attachments=[{"url": "http://b.test/900", "name": "名单"}])
    article(topic, "名单", "甲乙丙。", host="b.test", digest=900, kind="file", notice=page.digest)
    for host in ("c.test", "d.test"):
        article(topic, "Open day", "The works will be open to all.", host=host, duplicate_group=5, published=None)
    order, copies = stories_of(topic.documents.order_by("pk"))
    assert (order.sources, len(order.members), len(order.articles)) == (["a.test", "b.test"], 3, 2)
    assert (copies.sources, copies.lead.dated) == (["c.test", "d.test"], f"found {timezone.localdate()}")


def sizes():
    return [len(story.members) for story in stories_of(Document.objects.order_by("pk"))]


@pytest.mark.parametrize("add", [arrive, article])
def test_joining_and_parting_last(topic, add):
    for each in (ORDER, ORDER_AGAIN, OTHER_ORDER):
        add(topic, *each)
    _first, second, third = topic.documents.order_by("pk")
    joining.part(second)
    assert sizes() == [1, 1, 1]
    assert joining.join(Document.objects.filter(pk__in=[second.pk, third.pk]))
    assert not joining.join(Document.objects.filter(pk__in=[second.pk, third.pk]))
    add(new_topic("Later"), *ORDER_AGAIN, digest=second.digest)
    assert sizes() == [1, 3]
    add(topic, *ORDER_IN_ENGLISH)  # it is like two stories, and does not make them one again
    assert len(sizes()) == 2


def test_old_clues_are_forgotten(topic):
    arrive(topic, *ORDER)
    NewsItem.objects.update(found_at=timezone.now() - CLUES_KEPT * 2)
    latest = arrive(topic, *OTHER_ORDER)
    assert set(Clue.objects.values_list("item", flat=True)) == {latest.pk}
