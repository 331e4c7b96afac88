"""All that scoring needs to know of a page."""

import json
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from extraction.reasons import Reason
from frontier.relevance import chinese, reasons
from frontier.relevance.keywords import Keyword, Keywords
from frontier.relevance.words import HAN_RUN, SPACED_WORD, STOP_WORDS, TOKEN, fold, is_han, stem

LONGEST_TEXT = 200_000  # characters read of a page; a subject shows long before that
CHINESE_SAMPLE = 600  # characters cut into words, evenly spread; keywords are still counted in all of the text
LEADING_TERMS = 100  # the commonest words of a page are kept as its own keywords
TITLE_WEIGHT = 3  # a word in the title counts as this many in the text


@dataclass(frozen=True, slots=True)
class Terms:
    counts: dict[str, int]  # the page's leading terms and the topic's, with the title's weighted up
    length: int  # in words
    matches: dict[str, int]  # each keyword that occurs, as typed, and how often
    missing: tuple[str, ...] = ()  # required keywords that do not occur
    excluded: tuple[str, ...] = ()  # excluded words that do

    @classmethod
    def of(cls, title: str, text: str, keywords: Keywords) -> Self:
        head, body = Passage(title), Passage(text)
        every = body.words()
        for word, count in head.words().items():
            every[word] = every.get(word, 0) + TITLE_WEIGHT * count
        counts = {word: every[word] for word in sorted(every, key=every.__getitem__, reverse=True)[:LEADING_TERMS]}
        found = {}
        for term in keywords.weights:
            in_title, in_text = head.count(term), body.count(term)
            found[term] = in_title + in_text
            if found[term]:
                counts[term] = TITLE_WEIGHT * in_title + in_text
        matches = {each.typed: found[each.whole] or sum(map(found.__getitem__, each.parts)) for each in keywords.wanted}
        return cls(
            counts,
            sum(every.values()),
            {typed: count for typed, count in matches.items() if count},
            tuple(each.typed for each in keywords.wanted if each.required and not _occurs(each, found)),
            tuple(each.typed for each in keywords.excluded if head.count(each.whole) or body.count(each.whole)),
        )

    @property
    def barred(self) -> bool:
        """Whether a required or an excluded word rules the page out."""
        return bool(self.missing or self.excluded)

    def to_bytes(self) -> bytes:
        fields = [self.counts, self.length, self.matches, self.missing, self.excluded]
        return zlib.compress(json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode(), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        counts, length, matches, missing, excluded = json.loads(zlib.decompress(data))
        return cls(counts, length, matches, tuple(missing), tuple(excluded))


def score_reasons(terms: Terms, keywords: Keywords) -> list[Reason]:
    """Why a page has its score: what rules it out, then its keywords, the commonest first."""
    found = [keyword.typed for keyword in keywords.wanted if keyword.typed in terms.matches]
    found.sort(key=terms.matches.__getitem__, reverse=True)
    return [
        *(reasons.HAS_EXCLUDED(keyword=typed) for typed in terms.excluded),
        *(reasons.LACKS_REQUIRED(keyword=typed) for typed in terms.missing),
        *([reasons.HAS_KEYWORD(keyword=t, count=terms.matches[t]) for t in found] or [reasons.HAS_NO_KEYWORD()]),
    ]


class Passage:
    """A text in which terms are counted. Chinese ones are sought as they stand, so no cut can hide a keyword."""

    def __init__(self, text: str) -> None:
        self._text = fold(text[:LONGEST_TEXT])
        self._stems: dict[str, int] = {}
        self._stop_words: dict[str, int] = {}
        for token, count in Counter(SPACED_WORD.findall(self._text)).items():
            into, word = (self._stop_words if token in STOP_WORDS else self._stems), stem(token)
            into[word] = into.get(word, 0) + count

    def count(self, term: str) -> int:
        if " " in term:
            return len(_phrase(term).findall(self._sequence)) if all(map(self.count, term.split())) else 0
        if is_han(term):
            return self._text.count(term)
        return self._stems.get(term) or self._stop_words.get(term, 0)

    def words(self) -> dict[str, int]:
        """How often each word occurs; estimated from a sample in a long Chinese text."""
        counts = {word: count for word, count in self._stems.items() if not word.isdigit()}
        if not self._text.isascii() and (runs := HAN_RUN.findall(self._text)):
            step = -(-sum(map(len, runs)) // CHINESE_SAMPLE)
            sample = Counter([word for run in runs[::step] for word in chinese.cut(run[:CHINESE_SAMPLE])])
            # One sighting in a sample says little, so only repeats are scaled up.
            counts.update({word: 1 + (count - 1) * step for word, count in sample.items()})
        return counts

    @cached_property
    def _sequence(self) -> str:
        return " ".join([token if is_han(token) else stem(token) for token in TOKEN.findall(self._text)])


@lru_cache(maxsize=1024)
def _phrase(term: str) -> re.Pattern[str]:
    """Matches in a sequence of stems. Chinese needs no space at its borders."""
    tokens = term.split()
    return re.compile(" ?".join(token if is_han(token) else rf"(?<!\S){re.escape(token)}(?!\S)" for token in tokens))


def _occurs(keyword: Keyword, found: dict[str, int]) -> bool:
    return bool(found[keyword.whole]) or (len(keyword.parts) > 1 and all(found[part] for part in keyword.parts))
