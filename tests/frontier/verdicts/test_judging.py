import pytest
from django.db import transaction
from django.utils import translation

from frontier.corpus.verdicts import explain, judge
from frontier.wording import in_words
from tests.downloads import download, filed, new_topic

pytestmark = pytest.mark.django_db
FILLER = " ".join(f"word{number}" for number in range(300))


def judged(pages, **settings):
    """A topic whose documents were read with no keywords, and whose crawl is gone."""
    topic = new_topic()
    for name, value in settings.items():
        setattr(topic, name, value)
    topic.save()
    downloads = [download(path, text, title) for path, (title, text) in pages.items()]
    filed(topic, *downloads).delete()
    with transaction.atomic():
        judge(topic.pk, [each.digest for each in downloads])
    return topic


@pytest.mark.parametrize(
    ("title", "text", "relevant", "sentence"),
    [
        ("Electric Buses arrive", FILLER, True, "Relevant: its headline has “Electric Buses”."),
        (
            "Fleet",
            "Electric buses. An electric bus.",
            True,
            "Relevant: it has “Electric buses”/“electric bus” ×2.",
        ),
        ("Fleet", "A bus, a bus and a bus. It is electric.", True, "Relevant: it has “bus” ×3, “electric” ×1."),
        ("Fleet", FILLER, False, "Not relevant: it has none of the keywords."),
        (
            "Fleet",
            f"{FILLER} electricity",
            False,
            "Not relevant: it has “electricity” ×1, but its",
        ),
        ("Electric buses", "Scale MODELS", False, "Not relevant: it has “MODELS”, which the topic excludes."),
    ],
)
def test_a_stored_text_is_judged_with_no_crawl_and_explained_in_its_own_words(title, text, relevant, sentence):
    document = judged({"/a": (title, text)}, keywords="electric bus", excluded_words="model").documents.get()
    assert document.relevant == relevant
    assert str(explain(document)).startswith(sentence)


def test_a_chinese_sentence_lists_its_words_with_the_chinese_comma():
    topic = judged({"/a": ("Fleet", "A bus, a bus and a bus. It is electric.")}, keywords="electric bus")
    with translation.override("zh-hans"):
        assert "“bus” ×3、“electric” ×1" in in_words(explain(topic.documents.get()))


def test_a_translation_of_two_keywords_is_named_once():
    topic = judged({"/a": ("通知", "本市屋顶将安装光伏。")}, keywords="solar, photovoltaic")
    assert str(explain(topic.documents.get())) == "Relevant: it has “光伏” ×1."


def test_a_headline_that_also_heads_the_text_is_counted_once():
    document = judged({"/a": ("Bus fleet", "Bus fleet\nA bus came.")}, keywords="electric bus").documents.get()
    assert "“Bus” ×2" in str(explain(document))
