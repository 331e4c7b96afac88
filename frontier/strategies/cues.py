"""What the few words in and around a link give away."""

import re
from functools import lru_cache
from itertools import filterfalse
from urllib.parse import unquote

from extraction.pagers import Label, is_later_page, label_of
from frontier.relevance.keywords import Keywords
from frontier.relevance.pieces import Split
from frontier.relevance.words import fold, is_han, singular, words
from frontier.strategies.paths import PAGE_EXTENSION

LONGEST_CUE = 420  # characters read of an anchor, an address or a context
MOST_WORDS = 10  # kept of an anchor or an address
SHORTEST_HEADLINE_CUE = 18  # bytes: three English words or six Chinese characters
PART_CREDIT = 0.7  # what all the words of a keyword count for when they are not seen together
STRAY_CREDIT = 0.25  # of what is due, for half of them or fewer: "open design" is not on the way to "open data"

LISTING_ADDRESS = re.compile(r"[/?&](?:category|categories|tags?|archives?)(?![a-z])|/list_\d", re.I)


class Cues:
    def __init__(self, keywords: Keywords) -> None:
        forms = [(keyword.typed, form) for keyword in keywords.wanted for form in keyword.forms]
        self._keywords = [(typed, _tokens(form.whole), _tokens(" ".join(form.parts))) for typed, form in forms]
        self._translated = [
            (typed, [list(map(_tokens, word.terms)) for word in form.translation])
            for typed, form in forms
            if form.translation
        ]
        tokens = {token for _, whole, parts in self._keywords for token in (*whole, *parts)}
        tokens.update(token for _, words in self._translated for word in words for sense in word for token in sense)
        self._chinese = set(filter(is_han, tokens))
        self._spaced = tokens - self._chinese
        # A stemmer rewrites no more than the last two letters that it keeps. Most texts need no closer look than this.
        self._hint = re.compile("|".join(re.escape(token[:-2] or token[0]) for token in tokens))
        self.named = lru_cache(maxsize=20_000)(self._named)  # sites repeat their anchors and headings

    def strength(self, text: str, doubt: float = 0.45) -> float:
        """From 0 towards 1: each keyword in the text leaves only `doubt` of what was left."""
        named = self.named(text)
        return 1 - float(doubt ** sum(named.values())) if named else 0.0

    def _named(self, text: str) -> dict[str, float]:
        """The keywords in a text, each with how much of it is there."""
        text = fold(text[:LONGEST_CUE])
        if not self._hint.search(text):
            return {}
        seen = self._spaced.intersection(Split.of(text).stems().split())
        seen.update([run for run in self._chinese if run in text])
        named: dict[str, float] = {}
        for typed, whole, parts in self._keywords if seen else ():
            if seen.issuperset(whole):
                named[typed] = 1.0
            elif some := len(seen.intersection(parts)):
                named[typed] = max(_credit(some / len(parts)), named.get(typed, 0))
        for typed, translation in self._translated if seen else ():
            if share := sum(any(map(seen.issuperset, word)) for word in translation) / len(translation):
                named[typed] = max(1.0 if share == 1 else _credit(share), named.get(typed, 0))
        return named


def _credit(share: float) -> float:
    """For this share of a keyword's words."""
    return PART_CREDIT * share**2 * (1 if share > 1 / 2 else STRAY_CREDIT)


def _tokens(term: str) -> list[str]:
    return list(map(singular, term.split()))


@lru_cache(maxsize=50_000)
def address_text(url: str) -> str:
    """The path and query, as text. The host is left out: it says the same of all its pages."""
    return unquote(PAGE_EXTENSION.sub("", url.split("/", 3)[-1])[-LONGEST_CUE:])


@lru_cache(maxsize=50_000)
def cue_words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filterfalse(str.isdigit, words(text[:LONGEST_CUE]))))[:MOST_WORDS]


def is_headline(text: str) -> bool:
    """A section's name is shorter, even where it is set as a heading."""
    return len(text.encode(errors="replace")) >= SHORTEST_HEADLINE_CUE


@lru_cache(maxsize=20_000)
def leads_to_listing(text: str, url: str) -> bool:
    """Whether a link looks like one to a category or an archive."""
    return label_of(text) is Label.MORE or is_later_page(url) or bool(LISTING_ADDRESS.search(url))
