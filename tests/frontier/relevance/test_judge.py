import zlib
from itertools import islice, product
from statistics import mean

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from frontier.relevance.company import CompanyJudge
from frontier.relevance.judge import Judge
from frontier.relevance.keywords import Keywords
from frontier.relevance.terms import Terms, score_reasons
from frontier.strategies import STRATEGIES
from tests import realsites
from tests.replay import THRESHOLD, Replay, f1, marked_verdicts, terms_of

FILLER = "The weather stayed mild while the harbour town prepared its market. " * 4


def scores(typed, *texts, excluded="", lessons=()):
    keywords = Keywords.parse(typed, excluded)
    judge = Judge(keywords, lessons=[(Terms.of("", text, keywords), verdict) for text, verdict in lessons])
    pages = [Terms.of("", text, keywords) for text in texts]
    for page in pages:
        judge.count(page)
    return judge.scores(pages)


@pytest.mark.parametrize(
    ("typed", "text", "other"),
    [
        ("C++", "用C++写", "Written in C and C#"),
        ("5G", "新的5g网络", "5 G and 4G"),
        ("人工智能 AI", "人工智慧? No: 人工智能", "He said it again"),
        ("人工智能 AI", "AI helps", "人口"),
        ('"低空经济"', "發展低空經濟", "经济在低空，经济"),
        ('"state of the art"', "A state-of-the-art loom", "The art of the state"),
        ("虚函数", "纯虚函数表", "空虚"),
    ],
)
def test_a_keyword_counts_where_it_occurs_and_only_there(typed, text, other):
    found, absent = scores(typed, text, other)
    assert found > THRESHOLD
    assert absent == 0


@pytest.mark.parametrize(
    ("typed", "together", "apart"),
    [("machine learning", "machine learning rocks", "learning rocks machine"), ("低空经济", "低空经济", "经济，低空")],
)
def test_words_count_more_where_they_stand_together(typed, together, apart):
    first, second = scores(typed, together, apart)
    assert first > second > 0


def test_a_keyword_in_the_title_outweighs_one_far_down():
    keywords = Keywords.parse("bee")
    pages = [Terms.of("Bees", FILLER, keywords), Terms.of("", f"{FILLER} bees", keywords)]
    in_title, in_text = Judge(keywords).scores(pages)
    assert in_title > in_text > 0


def test_a_missing_required_word_or_an_excluded_one_rules_a_page_out_and_is_named():
    texts = ["honey bees", "honey", "honey bees for sale"]
    assert [score > 0 for score in scores("honey, +bee", *texts, excluded="for sale")] == [True, False, False]
    keywords = Keywords.parse("honey, +bee", "sale")
    assert list(map(str, score_reasons(Terms.of("Honey", "honey sales", keywords), keywords))) == [
        "It contains the excluded word “sale”.",
        "The required keyword “bee” does not occur.",
        "Occurrences of “honey”: 2.",
    ]


def test_the_score_is_the_textbook_tf_idf_cosine():
    texts = [f"{FILLER} bee honey wax wax", f"{FILLER} bee bee hive", "wax museum"]
    keywords = Keywords.parse("bee, honey")
    bags = [[w for w, n in Terms.of("", text, keywords).counts.items() for _ in range(n)] for text in texts]
    textbook = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit(bags)
    expected = (textbook.transform(bags) @ textbook.transform([["bee", "honey"]]).T).toarray().ravel()
    assert scores("bee, honey", *texts) == pytest.approx(expected)


def test_terms_and_frequencies_survive_being_stored():
    keywords = Keywords.parse("蜜蜂, +honey", "wasp")
    pages = [Terms.of("蜜蜂", "蜜蜂 honey wax \ud800", keywords), Terms.of("", "wasp wax", keywords)]
    judge = Judge(keywords)
    judge.count(pages[1])
    stored = [Terms.from_bytes(page.to_bytes()) for page in pages]
    assert stored == pages
    assert Judge(keywords, judge.state()).scores(stored) == judge.scores(pages) != Judge(keywords).scores(pages)


def test_a_huge_text_gives_small_terms():
    text = "蜜蜂采蜜" * 100_000 + " ".join(f"w{n}" for n in range(100_000))
    assert len(Terms.of("", text, Keywords.parse("蜜蜂")).to_bytes()) < 2000


@pytest.mark.parametrize(("typed", "chapter"), [("+honey", "Honey is taxed. "), ("蜜蜂", "蜜蜂采蜜。")])
def test_the_last_chapter_of_a_long_report_counts(typed, chapter):
    report = FILLER * 1000
    assert scores(typed, report + chapter * 300, report)[0] > THRESHOLD
    assert Terms.of("", report + chapter, Keywords.parse("harbour", typed.lstrip("+"))).barred


CAT, CAR = "jaguar prey jungle hunts spotted", "jaguar engine dealer saloon price"


@pytest.mark.parametrize("lessons", [[(CAT, True)], [(CAR, False)], [(CAT, True), (CAR, False)]])
def test_lessons_of_either_kind_separate_two_senses_of_a_word(lessons):
    texts = [f"{FILLER} jaguar hunts prey jungle", f"{FILLER} jaguar dealer price engine"]
    assert len(set(scores("jaguar", *texts))) == 1
    cat, car = scores("jaguar", *texts, lessons=lessons)
    assert cat > 1.5 * car


def test_an_example_brings_in_a_page_like_it_that_has_no_keyword():
    like, unlike = scores("jaguar", "prey jungle hunts spotted", FILLER, lessons=[(CAT, True)])
    assert like > THRESHOLD > unlike


def test_lessons_from_before_the_keywords_were_edited_and_empty_ones_are_taken():
    old, new = Keywords.parse("jaguar"), Keywords.parse("prey")
    lessons = [(Terms.of("", CAT, old), True), (Terms.of("", "", old), False)]
    assert Judge(new, lessons=lessons).scores([Terms.of("", CAT, new)])[0] > THRESHOLD


def test_ten_marks_improve_the_verdicts_on_the_unmarked_pages_of_a_real_site(test_data):
    before, after = [], []
    for topic in realsites.topics(test_data, "postgres"):
        replay = Replay(topic, STRATEGIES["adaptive"])
        files = list(islice(replay, min(topic.budget, 100)))
        plain, taught = marked_verdicts(replay, {file: terms_of(topic)[file] for file in files})
        before.append(f1(plain, topic))
        after.append(f1(taught, topic))
    assert mean(after) > mean(before) + 0.02


def test_a_page_needs_one_of_each_required_group():
    texts = ["光伏补贴通知", "储能项目公告", "光伏和储能", "停水通知公告"]
    assert [score > 0 for score in scores("+(光伏 | 储能), +(通知 | 公告)", *texts)] == [True, True, False, False]


def test_alternatives_score_as_one_keyword_would():
    texts = [f"{FILLER} {words}" for words in ("solar solar", "solar photovoltaic", "photovoltaic photovoltaic")]
    grouped = scores("(solar | photovoltaic), grid", *texts)
    assert grouped == pytest.approx(scores("solar, grid", *[texts[0]] * 3))


@pytest.mark.parametrize("judge", [Judge, CompanyJudge])
@pytest.mark.parametrize("earlier", [[], [(CAT, True)], [(CAR, False)], [(CAT, True), (FILLER, False)]])
def test_a_mark_against_a_page_raises_no_other(judge, earlier):
    keywords = Keywords.parse("jaguar")
    pages = [Terms.of("", text, keywords) for text in ("jaguar price engine", CAT, FILLER, f"{FILLER * 99} jaguar", "")]
    before, after = (
        judge(keywords, lessons=[(Terms.of("", text, keywords), verdict) for text, verdict in lessons]).scores(pages)
        for lessons in (earlier, [*earlier, ("jaguar price engine oil", False)])
    )
    assert all(now <= was for was, now in zip(before, after, strict=True))
    assert after[0] < before[0] or earlier == [(CAR, False)]  # which has taken all that marks may


@pytest.mark.parametrize("judge", [Judge, CompanyJudge])
def test_a_mark_for_a_page_lowers_no_other(judge):
    keywords = Keywords.parse("jaguar")
    pages = [Terms.of("", text, keywords) for text in (CAR, f"{FILLER} jaguar", FILLER, "jaguar prey jungle")]
    before, after = (
        judge(keywords, lessons=each).scores(pages) for each in ([], [(Terms.of("", CAT, keywords), True)])
    )
    assert all(now >= was for was, now in zip(before, after, strict=True))
    assert after[-1] > before[-1]


def test_on_a_small_site_a_mark_against_one_page_spares_those_that_share_only_the_subject():
    keywords, shared = Keywords.parse("bee"), "bee hive honey wax pollen swarm " * 4
    texts = [f"{shared} town{n} keeper{n} meadow{n}" for n in range(5)] + [f"{shared} {'shop price order ' * 3}"] * 2
    pages, judge = [Terms.of("", text, keywords) for text in texts], CompanyJudge(keywords)
    for page in pages:
        judge.count(page)
    before, after = judge.scores(pages), CompanyJudge(keywords, judge.state(), [(pages[-1], False)]).scores(pages)
    assert after[:5] == pytest.approx(before[:5])
    assert after[5] < before[5]


@pytest.mark.parametrize(
    "text", ["solar grids, solar power and photovoltaic buses dying", f"光伏电站 {FILLER} 电站并网", ""]
)
def test_terms_are_the_same_whether_counted_afresh_or_from_those_for_other_keywords(text):
    every = [
        Keywords.parse(typed) for typed in ("solar power, 光伏", "(solar | photovoltaic), grid", "bus, die, 电站", "")
    ]
    for old, new in product(every, every):
        earlier = Terms.from_bytes(Terms.of("Solar", text, old).to_bytes())
        recounted, afresh = Terms.of("Solar", text, new, earlier=earlier), Terms.of("Solar", text, new)
        assert zlib.decompress(recounted.to_bytes()) == zlib.decompress(afresh.to_bytes())  # in order, too


def judged_in_company(pages):
    keywords = Keywords.parse("bee")
    terms, judge = (
        [Terms.of("", text, keywords, f"http://h.test{path}") for path, text in pages],
        CompanyJudge(keywords),
    )
    for each in terms:
        judge.count(each)
    stored = [Terms.from_bytes(each.to_bytes()) for each in terms]
    assert CompanyJudge(keywords, judge.state()).scores(stored) == judge.scores(terms)
    return judge.scores(terms)


def test_one_passing_mention_does_not_make_an_article_relevant():
    passing, dwelling = judged_in_company([("/a", f"{FILLER * 20} bee"), ("/b", f"Bees. {f'{FILLER * 4} bee ' * 5}")])
    assert dwelling > THRESHOLD > passing > 0


def test_the_same_text_scores_higher_among_pages_on_the_subject():
    company = [(f"/{folder}/{n}", text) for n in range(5) for folder, text in (("x", "Bees, bees."), ("y", "Trains."))]
    among, apart, *_ = judged_in_company([(path, f"{FILLER * 9} bee") for path in ("/x/a", "/y/a")] + company)
    assert among > THRESHOLD > apart


def test_terms_and_frequencies_of_an_earlier_release_keep_their_cosine():
    keywords = Keywords.parse("bee")
    stored = Terms.from_bytes(zlib.compress(b'[{"bee":3,"wax":9},12,{"bee":3},[],[]]'))
    earlier = Judge(keywords)
    earlier.count(stored)
    assert CompanyJudge(keywords, earlier.state()).scores([stored]) == earlier.scores([stored]) != [0]


def test_a_page_loses_nothing_by_being_filed_under_a_date_that_few_others_have():
    keywords = Keywords.parse("bee")
    days = [*["2024/05/17"] * 6, "2023/11/02", "2023/11/03", "2023/12/24"]
    pages = [Terms.of("", f"{FILLER} bee bee", keywords, f"http://h.test/{day}/{n}") for n, day in enumerate(days)]
    judge = CompanyJudge(keywords)
    for page in (*pages, Terms.of("", FILLER, keywords, "http://h.test/2023/11/02/other")):
        judge.count(page)
    assert judge.scores(pages) == pytest.approx(judge.scores(pages[:1]) * len(pages))
