"""All that scoring needs to know of a page."""

import json
import re
from dataclasses import dataclass
from math import sqrt
from typing import Self

from isal import isal_zlib

from extraction.reasons import Reason
from frontier.relevance import reasons
from frontier.relevance.keywords import LOOSE_WEIGHT, Keyword, Keywords
from frontier.relevance.passage import Passage

LEADING_TERMS = 100  # the commonest words of a page are kept as its own keywords
OPENING = 200  # characters in which a page tends to say what it is about
TITLE_WEIGHT = 8  # a keyword in the title counts as this many in the text
OPENING_WEIGHT = 4  # and one in the opening as this many more
STRAY_WEIGHT = 0.2  # of a keyword's word that stands without the others
LONGEST_PLACE = 200  # characters
PLACE = re.compile(r"^https?://|(?:\.[a-z]{3,5})?\?.*|\.[a-z]{3,5}$")  # what is left out: `a.html` may head `a/`


@dataclass(frozen=True, slots=True)
class Terms:
    counts: dict[str, int]  # the page's leading terms and the topic's, the latter weighted by where they stand
    length: int  # in words
    matches: dict[str, int]  # each keyword that occurs, as typed, and how often
    missing: tuple[str, ...] = ()  # required keywords that do not occur
    excluded: tuple[str, ...] = ()  # excluded words that do
    place: str | None = None  # its host and path; None for a list, and in terms that release 0.1 stored

    @classmethod
    def of(cls, title: str, text: str, keywords: Keywords, url: str | None = "") -> Self:
        head, opening, body = Passage(title), Passage(text[:OPENING]), Passage(text)
        every = body.words()
        for word, count in head.words().items():
            every[word] = every.get(word, 0) + count
        counts = {word: every[word] for word in sorted(every, key=every.__getitem__, reverse=True)[:LEADING_TERMS]}
        found, weighted = {}, {}
        for term in dict.fromkeys(term for form in keywords.forms for term in form.weights):
            in_title, in_text = head.count(term), body.count(term)
            found[term] = in_title + in_text
            weighted[term] = found[term] and TITLE_WEIGHT * in_title + OPENING_WEIGHT * opening.count(term) + in_text
            if term not in keywords.weights:  # an alternative, which counts under its group's term
                counts.pop(term, None)
        weighted |= {each.whole: sum(weighted[form.whole] for form in each.forms) for each in keywords.wanted}
        counts |= {term: weighted[term] for term in keywords.weights if weighted[term]}
        matches = {each.typed: _occurrences(each, found) for each in keywords.wanted}
        return cls(
            counts,
            sum(every.values()),
            {typed: count for typed, count in matches.items() if count},
            tuple(each.typed for each in keywords.wanted if each.required and not _occurs(each, found)),
            tuple(each.typed for each in keywords.excluded if head.count(each.whole) or body.count(each.whole)),
            url and PLACE.sub("", url[:LONGEST_PLACE]),
        )

    def uses(self, keyword: Keyword) -> float:
        """Its weighted count. Of `低空经济`, a page that says only `经济` gets little, however often it does."""
        uses = float(self.counts.get(keyword.whole, 0))
        for form in keyword.forms:
            if counts := [self.counts.get(part, 0) for part in form.parts]:
                uses += LOOSE_WEIGHT * min(counts) + STRAY_WEIGHT * sqrt(sum(counts))
        return uses

    @property
    def barred(self) -> bool:
        """Whether a required or an excluded word rules the page out."""
        return bool(self.missing or self.excluded)

    def to_bytes(self) -> bytes:
        fields = [self.counts, self.length, self.matches, self.missing, self.excluded, self.place]
        return isal_zlib.compress(json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode())

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        counts, length, matches, missing, excluded, *place = json.loads(isal_zlib.decompress(data))
        return cls(counts, length, matches, tuple(missing), tuple(excluded), *place)


def score_reasons(terms: Terms, keywords: Keywords) -> list[Reason]:
    """Why a page has its score: what rules it out, then its keywords, the commonest first."""
    found = [keyword.typed for keyword in keywords.wanted if keyword.typed in terms.matches]
    found.sort(key=terms.matches.__getitem__, reverse=True)
    return [
        *(reasons.HAS_EXCLUDED(keyword=typed) for typed in terms.excluded),
        *(reasons.LACKS_REQUIRED(keyword=typed) for typed in terms.missing),
        *([reasons.HAS_KEYWORD(keyword=t, count=terms.matches[t]) for t in found] or [reasons.HAS_NO_KEYWORD()]),
    ]


def _occurrences(keyword: Keyword, found: dict[str, int]) -> int:
    """Of the whole keyword, or failing that of its words."""
    forms = keyword.forms
    return sum(found[form.whole] for form in forms) or sum(found[part] for form in forms for part in form.parts)


def _occurs(keyword: Keyword, found: dict[str, int]) -> bool:
    return any(
        found[form.whole] or (len(form.parts) > 1 and all(found[part] for part in form.parts)) for form in keyword.forms
    )
