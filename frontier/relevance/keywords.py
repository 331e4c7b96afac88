"""A topic's keywords, as people type them: `machine learning, "低空经济"，+C++`."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from extraction.reasons import RefusedError
from frontier.relevance import reasons
from frontier.relevance.words import TOKEN, fold, is_han, stem, words

MOST_KEYWORDS = 200  # each is looked for on every page and in every link
LONGEST_KEYWORD = 100  # characters; more is a pasted paragraph
LOOSE_WEIGHT = 0.5  # what a keyword's words are worth together when they stand apart

OPENING, CLOSING = '"“”＂「『', '"“”＂」』'
SEPARATORS = ",，、;；､﹐﹑﹔\r\n\t"
ENTRY = re.compile(rf"(?:[{OPENING}][^{CLOSING}\r\n]{{0,{LONGEST_KEYWORD}}}[{CLOSING}]|[^{SEPARATORS}])+")
# Within an entry, quotes and a plus sign start a keyword of their own, as they do in a search box.
KEYWORD = re.compile(
    rf"(?P<plus>[+＋] *)?(?:[{OPENING}](?P<quoted>[^{CLOSING}]*)[{CLOSING}]?"
    rf"|(?P<bare>[^\s{OPENING}](?:(?!\s[+＋]\S)[^{OPENING}])*))"
)


@dataclass(frozen=True, slots=True)
class Keyword:
    typed: str
    whole: str  # the term for all of it: its stems and Chinese runs, with a space between
    parts: tuple[str, ...]  # the words that also count on their own; none if it is quoted or a single word
    required: bool

    @property
    def weights(self) -> dict[str, float]:
        return {self.whole: 1.0} | {part: LOOSE_WEIGHT / len(self.parts) for part in self.parts}


@dataclass(frozen=True)
class Keywords:
    wanted: tuple[Keyword, ...]
    excluded: tuple[Keyword, ...] = ()

    @classmethod
    def parse(cls, text: str, excluded: str = "") -> Self:
        """Raises RefusedError if nothing usable is left. A stop word beside better keywords is passed over."""
        wanted, unwanted = _read(text), _read(excluded)
        if not wanted and TOKEN.search(text):
            raise RefusedError(reasons.ONLY_STOP_WORDS(keywords=" ".join(text.split())[:LONGEST_KEYWORD]))
        if not wanted:
            raise RefusedError(reasons.NO_KEYWORDS())
        for whole in wanted:
            if whole in unwanted:
                raise RefusedError(reasons.WANTED_AND_EXCLUDED(keyword=wanted[whole].typed))
        return cls(tuple(wanted.values()), tuple(unwanted.values()))

    @cached_property
    def weights(self) -> dict[str, float]:
        """The topic as a vector of terms."""
        weights: dict[str, float] = {}
        for keyword in self.wanted:
            for term, weight in keyword.weights.items():
                weights[term] = max(weight, weights.get(term, 0))
        return weights


def _read(text: str) -> dict[str, Keyword]:
    found = [match for entry in ENTRY.findall(text) for match in KEYWORD.finditer(entry)]
    if len(found) > MOST_KEYWORDS:
        raise RefusedError(reasons.TOO_MANY_KEYWORDS(count=len(found), limit=MOST_KEYWORDS))
    keywords: dict[str, Keyword] = {}
    for keyword in filter(None, map(_keyword, found)):
        if keyword.required or keyword.whole not in keywords:
            keywords[keyword.whole] = keyword
    return keywords


def _keyword(match: re.Match[str]) -> Keyword | None:
    typed = " ".join((match["quoted"] or match["bare"] or "").replace("\0", " ").split())
    if len(typed) > LONGEST_KEYWORD:
        raise RefusedError(reasons.KEYWORD_TOO_LONG(keyword=typed[:20], limit=LONGEST_KEYWORD))
    whole = " ".join(token if is_han(token) else stem(token) for token in TOKEN.findall(fold(typed)))
    meaningful = words(typed)
    if not (whole if match["quoted"] else meaningful):
        return None
    # A lone Chinese character is part of too many other words to count apart from its keyword.
    parts = [word for word in meaningful if word != whole and not (len(word) == 1 and is_han(word))]
    return Keyword(typed, whole, () if match["quoted"] else tuple(dict.fromkeys(parts)), bool(match["plus"]))
