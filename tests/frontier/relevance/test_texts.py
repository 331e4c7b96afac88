import pytest

from frontier.relevance import pieces
from frontier.relevance.lexemes import lexeme, tokens
from frontier.relevance.pieces import Split
from frontier.relevance.texts import Text
from frontier.relevance.words import fold, fold_characters

TEXTS = ["", "The Buses rose 42.5 %, in C# and %s", "显著的ｃａｆé’s ５．５％\n\n文 1.2.3 a %", "這個計畫 runs\n显著"]


@pytest.mark.parametrize("headline", TEXTS)
@pytest.mark.parametrize("text", TEXTS)
def test_a_text_under_a_headline_reads_as_if_they_were_one(headline, text):
    headed, whole = Text(text).under(Text(headline)), fold(f"{headline}\n{text}")
    assert (headed.folded, headed.split.stems()) == (whole, Split.of(whole).stems())


@pytest.mark.parametrize("text", [*TEXTS[:2], "新的ｃａｆé’s ５．５％\n\n文 1.2.3 a % 5  %", "running" * 9])
def test_the_index_has_the_words_that_a_query_is_made_of(text):
    assert Text(text).lexemes() == " ".join(map(lexeme, tokens(fold_characters(text))))


def test_a_line_that_reads_otherwise_word_by_word_is_indexed_both_ways():
    assert Text("這個\n計畫").lexemes() == "这个 计画 计划"


def test_only_so_many_pieces_are_remembered(monkeypatch):
    monkeypatch.setattr(pieces, "MOST_PIECES", 3)
    assert Split.of("quokkas and wombats dug 77 burrows").stems() == "quokka and wombat dug 77 burrow"
    assert len(pieces._known) <= 3
