import subprocess
import sys

import pytest

from extraction.reasons import RefusedError
from frontier.relevance import glossary
from frontier.relevance.company import CompanyJudge
from frontier.relevance.judge import Judge
from frontier.relevance.keywords import Keywords
from frontier.relevance.scale import is_plain, passes
from frontier.relevance.terms import Terms
from frontier.relevance.translating import translate
from frontier.relevance.widening import widened
from frontier.strategies.cues import Cues

ENGLISH = " ".join(f"word{number}" for number in range(150))
CHINESE = "今天天气很好，大家一起去公园散步，然后回家吃饭。" * 12


def translations(typed, known=None, **options):
    return translate(Keywords.parse(typed), known or {}, **options)


def translated(typed, known=None):
    found = translations(typed, known)
    return Keywords.parse(typed, translations=found, unconfirmed=found.keys() - (known or {}).keys())


def judged(keywords, pages, kind=CompanyJudge):
    """The scores of (title, text) pairs, by a judge that has been saved and loaded."""
    terms, judge = [Terms.of(title, text, keywords) for title, text in pages], kind(keywords)
    for each in terms:
        judge.count(each)
    return kind(keywords, judge.state()).scores(terms)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("photovoltaic", {"photovoltaic": "光伏"}),
        ("Photovoltaic", {"Photovoltaic": "光伏"}),
        ("purchases of 500 electric buses", {"purchases": "采购", "electric": "电动", "buses": "客车"}),
        ("Interest rate policy", {"Interest rate": "利率", "policy": "政策"}),
        ("Electric Bus, Beijing", {"electric": "电动", "bus": "客车", "Beijing": "北京"}),
        ("Otter, Subsidy", {"otter": "水獭", "subsidy": "补贴"}),
        ("defence", {"defence": "国防"}),
        ("plugin, datacenter", {"plugin": "插件", "datacenter": "数据中心"}),
        ("start-up, by-election", {"start up": "初创", "by election": "补选"}),
        ("Beijing, AI", {"Beijing": "北京", "AI": "人工智能"}),
        ("(otter | beaver)", {"otter": "水獭", "beaver": "海狸"}),
        ("水獺", {"水獭": "otter"}),
        ("低空经济的补贴", {"低空": "low altitude", "经济": "economy", "补贴": "subsidy"}),
        ("比亚迪, AI芯片", {"比亚迪": "BYD", "芯片": "chip"}),
    ],
)
def test_keywords_are_translated_in_the_longest_pieces_that_the_dictionary_knows(typed, expected):
    found = translations(typed)
    assert list(found) == list(expected)
    assert [word for word, sense in expected.items() if sense not in found[word]] == []


@pytest.mark.parametrize("name", ["Envoy", "Spring", "GIN", "C++", "宇通", "Envoy, Istio"])
def test_a_name_or_an_acronym_is_not_taken_for_the_word_that_it_looks_like(name):
    assert translations(name) == {each: [] for each in name.split(", ")}


def test_a_capital_letter_is_not_taken_for_a_word():
    assert translations("phase I trial")["I"] == []


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('"otter", beaver', ["beaver"]),
        ("otter, 海狸", []),
        ("(otter | 水獭), beaver", []),
        ("水獭, TOPCon", ["水獭"]),
        ("otter, 比亚迪", ["otter"]),
        ("+otter, beaver, 海狸", ["otter"]),
        ("", []),
    ],
)
def test_the_users_own_keywords_are_used_for_their_language(typed, words):
    assert list(translations(typed)) == words


def test_corrections_stand_and_go_with_their_keyword():
    known = {"bus": ["大巴"], "otter": [], "solar panel": ["组件"], "gone": ["走"]}
    found = translations("Bus, otter, solar panel, photovoltaic", known)
    assert found == {"bus": ["大巴"], "otter": [], "solar panel": ["组件"], "photovoltaic": ["光伏"]}
    assert list(translations("otter, 海狸", always=True)) == ["otter", "海狸"]


@pytest.mark.parametrize(
    "given", [[], {"bus": "客车"}, {"bus": [1]}, {"bus": ["\0"]}, {"bus": ["客车"] * 21}, {"bus": ["车" * 101]}]
)
def test_what_is_no_list_of_translations_is_refused(given):
    with pytest.raises(RefusedError, match="translations"):
        glossary.check(given)


def test_stored_translations_need_no_dictionary():
    script = (
        "import sys; from frontier.relevance import cedict, translating;"
        "from frontier.relevance.terms import Keywords, Terms;"
        "known = translating.translate(Keywords.parse('electric bus'), {'electric': ['电动'], 'bus': ['客车']});"
        "Terms.of('', 'An electric bus', Keywords.parse('electric bus', '', known));"
        "print(cedict._load.cache_info().currsize, 'jieba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "0 False\n"


@pytest.mark.parametrize(
    ("typed", "title", "text", "plain"),
    [
        ("electric bus", "Harbour city orders 500 electric buses", ENGLISH, True),
        ("电动公交", "Harbour city orders 500 electric buses", ENGLISH, True),
        ("electric bus", "深圳公交全面電動化", CHINESE, True),
        ("electric bus", "电动牙刷的销量今年大幅增长，而另一方面公交涨价", CHINESE, False),
        ('"electric bus"', "深圳电动公交", CHINESE, False),
        ("Tesla subsidy", "Tesla获得补贴", CHINESE, True),
    ],
)
def test_a_translated_phrase_is_whole_where_its_words_stand_together(typed, title, text, plain):
    terms = Terms.of(title, text, translated(typed, known=translations(typed)))
    assert is_plain(terms) == plain
    assert Terms.from_bytes(terms.to_bytes()) == terms


@pytest.mark.parametrize(
    ("typed", "known", "title", "plain"),
    [
        ("electric bus", {}, "电动汽车销量创新高", False),
        ("coach", {}, "主帅下课", False),
        ("(otter | beaver)", {}, "水獭回来了", False),
        ("水獭", {}, "Otters are back", False),
        ("electric bus", {"bus": ["客车"]}, "电动客车订单", False),
        ("electric bus", {"bus": ["客车"], "electric": ["电动"]}, "电动客车订单", True),
        ("electric bus", {"electric bus": ["电巴"]}, "电巴订单", True),
        ("Tesla subsidy", {"subsidy": ["补贴"]}, "Tesla获得补贴", True),
        ("AI", {}, "AI进入课堂", True),
    ],
)
def test_a_plain_case_rests_only_on_words_that_a_user_gave(typed, known, title, plain):
    [score] = judged(translated(typed, known), [(title, CHINESE if title[-1] > "z" else ENGLISH)])
    assert score > 0
    assert passes(score, 1) == plain


@pytest.mark.parametrize(
    ("typed", "right", "wrong"),
    [("solar", "太阳能", "电池"), ("environmental", "环境", "国家"), ("wind", "风电", "曲折")],
)
def test_a_word_that_only_shares_a_compound_or_a_stem_is_no_sense(typed, right, wrong):
    assert {right, wrong} & {*translations(typed)[typed]} == {right}


@pytest.mark.parametrize(
    ("typed", "right", "wrong"),
    [
        ("procurement", "采购", "拉皮条 检察官"),
        ("experiment", "实验", "经验"),
        ("authority", "当局", "作者"),
        ("customs", "海关", "客户"),
        ("imports", "进口", "重要"),
        ("training", "培训", "火车"),
        ("subsidize", "补贴", "平息"),
        ("funding", "资金", ""),
        ("banned", "禁止", ""),
        ("pollution", "污染", ""),
        ("regulate", "监管", ""),
    ],
)
def test_a_keyword_has_the_senses_of_its_forms_but_not_of_other_words_with_its_stem(typed, right, wrong):
    assert {right, *wrong.split()} & {*translations(typed)[typed]} == {right}


@pytest.mark.parametrize(
    ("typed", "right", "wrong"), [("bus", "客车", "汽车"), ("wind", "风力", "蜿蜒"), ("charge", "罪名", "攻击")]
)
def test_a_word_that_mostly_means_something_else_is_no_sense(typed, right, wrong):
    assert {right, wrong} & {*translations(typed)[typed]} == {right}


@pytest.mark.parametrize(("typed", "sense"), [("export", "出口"), ("error", "错误"), ("purchases", "采购")])
def test_the_usual_word_stays_though_the_dictionary_gives_that_meaning_late(typed, sense):
    assert sense in translations(typed)[typed]


@pytest.mark.parametrize(
    ("excluded", "known", "title", "text", "is_out"),
    [
        ("toy", {}, "水獭玩具", "", True),
        ("toy", {}, "水獭", "它爱玩具。", False),
        ("toy", {"toy": ["玩具"]}, "水獭", "它爱玩具。", True),
        ("toy", {"toy": []}, "水獭玩具", "", False),
        ('"toy"', {}, "水獭玩具", "", False),
        ("toy, 模型", {}, "水獭玩具", "", False),
        ("coach", {}, "客车", "", False),
    ],
)
def test_a_translated_word_to_exclude_goes_by_the_headline_until_it_is_corrected(excluded, known, title, text, is_out):
    found = translate(Keywords.parse("otter, bus", excluded), known)
    keywords = Keywords.parse("otter, bus", excluded, found, found.keys() - known.keys())
    assert Terms.of(title, CHINESE + text, keywords).barred == is_out


def test_the_senses_that_news_uses_come_first():
    [keyword] = translated("electric bus").wanted
    assert keyword.in_translation == ["电动 客车"]


def test_a_required_keyword_is_met_by_its_translation():
    keywords = translated("+otter, 海狸")
    assert [Terms.of("", CHINESE + text, keywords).missing for text in ("水獭和海狸", "海狸")] == [(), ("otter",)]


@pytest.mark.parametrize("kind", [Judge, CompanyJudge])
@pytest.mark.parametrize(
    "other", [translated("otter, beaver"), Keywords.parse("otter, beaver, 光伏, 储能, 风电, 补贴")]
)
def test_the_other_languages_keywords_do_not_dilute_a_page(kind, other):
    pages = [("River", f"{ENGLISH} An otter swam by.")]
    assert judged(other, pages, kind) == pytest.approx(judged(Keywords.parse("otter, beaver"), pages, kind))


def test_an_english_word_on_a_chinese_page_still_counts():
    assert judged(Keywords.parse("内核, shell"), [("笔记", f"{CHINESE} shell")]) > [0]


@pytest.mark.parametrize(
    ("most", "one", "filler"),
    [
        ("The city purchases electric buses. ", "The government met. ", ENGLISH),
        ("采购电动客车。", "政府开会。", CHINESE),
    ],
)
def test_most_of_a_long_phrase_will_do_but_not_one_word_of_it(most, one, filler):
    keywords = translated("government purchases of electric buses")
    scores = judged(keywords, [("", filler + most * 3), ("", filler + one * 3)])
    assert [passes(score, 0.02) for score in scores] == [True, False]


def test_the_pages_show_which_sense_is_meant():
    keywords = translated("procurement, tender")
    notices = [("招标公告", f"{CHINESE}本次采购公开招标。")] * 3
    pages = [("招标", CHINESE), ("她很温柔", f"{CHINESE}温柔的人。"), ("别的", CHINESE)]
    assert [passes(score, 0.02) for score in judged(keywords, pages + notices)[:3]] == [True, False, False]
    assert judged(keywords, pages + notices)[1] > 0  # later pages may yet bear it out
    assert passes(judged(keywords, pages)[1], 0.02)  # while nothing speaks against it


def test_translations_steer_the_crawl():
    cues = Cues(translated("electric bus, otter"))
    named = [cues.named(text) for text in ("电动客车订单", "客车订单", "水獺", "Electric buses", "别的")]
    assert named == [
        {"electric bus": 1},
        {"electric bus": pytest.approx(0.04375)},
        {"otter": 1},
        {"electric bus": 1},
        {},
    ]


@pytest.mark.parametrize(
    ("query", "into", "expected"),
    [
        ('photovoltaic -toy "sea otter" 42.5', "zh", '(photovoltaic | 光伏) -toy "sea otter" 42.5'),
        ("rare earth Envoy 水獭", "zh", "((rare earth) | 稀土) Envoy 水獭"),
        ("bus", "zh", "(bus | 大巴)"),
        ("水獺 bus", "en", "(水獺 | otter) bus"),
        ("低空经济", "en", "(低空经济 | ((low altitude) (economy | economic)))"),
        ("otter", "en", ""),
        ("otter OR beaver", "zh", ""),
        ("Envoy", "zh", ""),
        ("school 1 " * 22, "zh", ""),  # it would be too long
    ],
)
def test_a_search_is_widened_to_the_other_language(query, into, expected):
    assert widened(query, into, {"bus": ["大巴"]}).casefold() == expected.casefold()
