"""Counting terms in a text. Chinese ones are sought as they stand, so that no cut can hide a keyword."""

import re
from collections import Counter
from functools import cached_property, lru_cache

from frontier.relevance import chinese
from frontier.relevance.words import (
    RUN_MARK,
    SPACED_WORD,
    STOP_WORDS,
    ByPiece,
    fold,
    is_han,
    meaningful_stems,
    pieces_and_runs,
    stem,
    stems,
)

LONGEST_TEXT = 200_000  # characters read of a page; a subject shows long before that
CHINESE_SAMPLE = 500  # characters cut into words, evenly spread; keywords are still counted in all of the text
STRAY_CHINESE = 0.02  # a smaller share of a text is a name or an example, not worth loading a dictionary for
STOP_STEMS = frozenset(map(stem, STOP_WORDS))


class Passage:
    def __init__(self, text: str) -> None:
        self._text = fold(text[:LONGEST_TEXT])
        # The text under a headline is split on its own, as the index needs it, so that it is done once for both.
        headline, _, rest = self._text.partition("\n")
        (head_pieces, head_runs), (pieces, runs) = pieces_and_runs(headline), pieces_and_runs(rest)
        self._pieces, self._runs = head_pieces + pieces, head_runs + runs
        self._meaningful = Counter(meaningful_stems(self._pieces))

    def count(self, term: str) -> int:
        """A term is a stem, a run of Chinese, or several of them with spaces between."""
        if " " in term:
            return len(_phrase(term).findall(self._sequence)) if all(map(self.count, term.split())) else 0
        if not term.isascii() and is_han(term):
            return self._text.count(term)
        return self._meaningful.get(term) or (self._all[term] if term in STOP_STEMS or term.isdigit() else 0)

    def words(self) -> dict[str, int]:
        """How often each meaningful word occurs; estimated from a sample in a long Chinese text."""
        counts = dict(self._meaningful)
        if (characters := sum(map(len, self._runs))) > STRAY_CHINESE * len(self._text):
            step = -(-characters // CHINESE_SAMPLE)
            sample = Counter([word for run in self._runs[::step] for word in chinese.cut(run[:CHINESE_SAMPLE])])
            # One sighting in a sample says little, so only repeats are scaled up.
            counts.update({word: 1 + (count - 1) * step for word, count in sample.items()})
        return counts

    @cached_property
    def _all(self) -> Counter[str]:
        """Stop words and numbers too, which a keyword may still ask for."""
        return Counter(stems(self._pieces))

    @cached_property
    def _sequence(self) -> str:
        return " ".join(_stems_and_runs(self._pieces)) % tuple(self._runs)


@ByPiece
def _stems_and_runs(piece: str) -> str:
    """A run's place is kept by `%s`, as in `lexemes`."""
    return "%s" if piece == RUN_MARK else " ".join(map(stem, SPACED_WORD.findall(piece)))


@lru_cache(maxsize=1024)
def _phrase(term: str) -> re.Pattern[str]:
    """Matches in a sequence of stems. Chinese needs no space at its borders."""
    tokens = term.split()
    return re.compile(" ?".join(token if is_han(token) else rf"(?<!\S){re.escape(token)}(?!\S)" for token in tokens))
