"""Words that tell a topic's best articles from its worst."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from frontier.relevance.keywords import Keywords
from frontier.relevance.passage import Passage
from frontier.relevance.terms import Terms
from frontier.relevance.texts import Text
from frontier.relevance.words import SPACED_WORD, is_han, stem

MOST_SUGGESTIONS = 8
LEAST_ARTICLES = 2  # that use a word; one alone may be talking about anything
LEAST_SHARE = 0.3  # of its side's articles
LEAST_ODDS = 2.5  # times as common there as on the other side
LEAST_USES = 2  # in an article, for a word to be among those that it is about


@dataclass(frozen=True, slots=True)
class Specimen:
    terms: Terms
    text: str


@dataclass(frozen=True, slots=True)
class Suggestion:
    word: str
    articles: int  # that use it, of
    among: int


def keywords_to_add(best: Sequence[Specimen], worst: Sequence[Specimen], known: Keywords) -> list[Suggestion]:
    return _spelt(_typical(best, worst, known), best)


def words_to_exclude(best: Sequence[Specimen], worst: Sequence[Specimen], known: Keywords) -> list[Suggestion]:
    """One mention rules a page out, so none of them occurs anywhere in the best articles."""
    typical = _typical(worst, best, known)
    passages = [Passage(Text(each.text)) for each in best] if typical else []
    return _spelt({term: n for term, n in typical.items() if not any(each.count(term) for each in passages)}, worst)


def _typical(these: Sequence[Specimen], others: Sequence[Specimen], known: Keywords) -> dict[str, int]:
    """The terms of many of these and few of the others, the most telling first, each with its articles."""
    here, there = _articles_by_term(these), _articles_by_term(others)
    taken = {term for form in (*known.forms, *known.excluded) for term in form.weights}
    taken.update(term for form in known.forms for word in form.translation for term in word.terms)
    chinese = list(filter(is_han, taken))
    telling = {}
    for term, count in here.items():
        odds = count / len(these) / ((there[term] + 0.5) / (len(others) + 1))
        is_word = term.isalpha() and len(term) >= (2 if is_han(term) else 3)
        is_new = term not in taken and not any(each in term or term in each for each in chinese)
        if is_word and is_new and count >= max(LEAST_ARTICLES, LEAST_SHARE * len(these)) and odds >= LEAST_ODDS:
            telling[term] = count * log(odds)
    return {term: here[term] for term in sorted(telling, key=lambda term: (-telling[term], term))}


def _articles_by_term(specimens: Sequence[Specimen]) -> Counter[str]:
    return Counter(term for each in specimens for term, count in each.terms.counts.items() if count >= LEAST_USES)


def _spelt(terms: dict[str, int], specimens: Sequence[Specimen]) -> list[Suggestion]:
    """A stem is shown as the commonest word that has it."""
    chosen = list(terms)[:MOST_SUGGESTIONS]
    texts = (each.text for each in specimens if not all(map(is_han, chosen)))
    tokens = Counter(token for text in texts for token in SPACED_WORD.findall(text))
    spellings = {stem(token.lower()): token for token, _ in reversed(tokens.most_common())}
    return [Suggestion(spellings.get(term, term), terms[term], len(specimens)) for term in chosen]
