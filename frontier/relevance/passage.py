"""Counting terms in a text. Chinese ones are sought as they stand, so that no cut can hide a keyword."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from frontier.relevance import chinese
from frontier.relevance.lexemes import LONGEST_TEXT
from frontier.relevance.texts import Text
from frontier.relevance.words import LETTER, SIGNS, STOP_WORDS, Language, is_han, singular, stem

CHINESE_SAMPLE = 500  # characters cut into words, evenly spread; keywords are still counted in all of the text
STRAY_CHINESE = 0.02  # a smaller share of a text is a name or an example, not worth loading a dictionary for
LEAST_CHINESE = 0.5  # characters for each other word, in a Chinese text; a technical one is mostly code and names
REACH = {Language.CHINESE: 6, Language.ENGLISH: 14}  # characters for each of the words that stand together
STOP_STEMS = frozenset(singular(stem(word)) for word in STOP_WORDS)


class Passage:
    def __init__(self, text: Text, *, counts_all: bool = False) -> None:
        """To count all its words takes longer than to seek a few, but once that is done each is only looked up."""
        self._text, self._counts_all = text.start(LONGEST_TEXT), counts_all
        self._starting: dict[str, Counter[str]] = {}  # its words, by the first letters that were asked for

    def count(self, term: str) -> int:
        """A term is a stem, a run of Chinese, or several of them with spaces between."""
        if " " in term:
            return len(_phrase(term).findall(self._sequence)) if all(map(self.count, term.split())) else 0
        folded = self._text.folded
        if not term.isascii() and is_han(term):
            return folded.count(term)
        term = singular(term)
        start = term[:-2] or term[:1]  # a stemmer rewrites no more than the last two letters that it keeps
        if start not in folded:
            return 0
        if self._counts_all and not (term in STOP_STEMS or term.isdigit()):
            return self._meaningful.get(term, 0)
        if start not in self._starting:
            self._starting[start] = Counter(_words_from(start).findall(folded))
        forms = {word: count for word, count in self._starting[start].items() if singular(stem(word)) == term}
        return sum([count for word, count in forms.items() if word not in STOP_WORDS]) or sum(forms.values())

    def count_together(self, words: Sequence[Sequence[str]]) -> int:
        """How often all these words stand close together, in any order. Each is any of several terms."""
        present = [[term for term in terms if self.count(term)] for terms in words]
        if len(present) == 1 or not all(present):
            return min(sum(map(self.count, terms)) for terms in present)
        sightings = sorted(
            (match.start(), match.end(), number)
            for number, terms in enumerate(present)
            for term in terms
            for match in _phrase(term).finditer(self._sequence)
        )
        count, ends = 0, {}
        for start, end, number in sightings:
            ends[number] = end
            if len(ends) == len(words) and start - min(ends.values()) <= REACH[self.language] * (len(words) - 1):
                count, ends = count + 1, {}
        return count

    @cached_property
    def language(self) -> Language:
        is_chinese = sum(map(len, self._text.split.runs)) > LEAST_CHINESE * self._meaningful.total()
        return Language.CHINESE if is_chinese else Language.ENGLISH

    def words(self) -> dict[str, int]:
        """How often each meaningful word occurs; estimated from a sample in a long Chinese text."""
        counts, runs = dict(self._meaningful), self._text.split.runs
        if (characters := sum(map(len, runs))) > STRAY_CHINESE * len(self._text.folded):
            step = -(-characters // CHINESE_SAMPLE)
            sample = Counter([word for run in runs[::step] for word in chinese.cut(run[:CHINESE_SAMPLE])])
            # One sighting in a sample says little, so only repeats are scaled up.
            counts.update({word: 1 + (count - 1) * step for word, count in sample.items()})
        return counts

    @cached_property
    def _meaningful(self) -> Counter[str]:
        return Counter(self._text.split.meaningful())

    @cached_property
    def _sequence(self) -> str:
        return self._text.split.stems()


@lru_cache(maxsize=1024)
def _words_from(start: str) -> re.Pattern[str]:
    """The letters come before the look behind them, so that `re` can skip from one place that has them to the next."""
    letters = re.escape(start)
    return re.compile(f"{letters}(?<!{LETTER}{letters}){LETTER}*{SIGNS}")


@lru_cache(maxsize=1024)
def _phrase(term: str) -> re.Pattern[str]:
    """Matches in a sequence of stems. Chinese needs no space at its borders."""
    tokens = map(singular, term.split())
    return re.compile(" ?".join(token if is_han(token) else rf"(?<!\S){re.escape(token)}(?!\S)" for token in tokens))
