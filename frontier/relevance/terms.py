"""All that scoring needs to know of a page."""

import re
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, Self

import orjson
from isal import isal_zlib

from extraction.reasons import Reason
from frontier.relevance import reasons
from frontier.relevance.keywords import LOOSE_WEIGHT, Keyword, Keywords, Sought
from frontier.relevance.passage import Passage
from frontier.relevance.texts import Text
from frontier.relevance.words import Language

LEADING_TERMS = 100  # the commonest words of a page are kept as its own keywords
OPENING = 200  # characters in which a page tends to say what it is about
TITLE_WEIGHT = 8  # a keyword in the title counts as this many in the text
OPENING_WEIGHT = 4  # and one in the opening as this many more
STRAY_WEIGHT = 0.2  # of a keyword's word that stands without the others
LONGEST_PLACE = 200  # characters
PLACE = re.compile(r"^https?://|(?:\.[a-z]{3,5})?\?.*|\.[a-z]{3,5}$")  # what is left out: `a.html` may head `a/`


@dataclass(frozen=True)  # with slots, it would be several times slower to pickle
class Terms:
    counts: dict[str, int]  # the page's leading terms and the topic's, the latter weighted by where they stand
    length: int  # in words
    matches: dict[str, int]  # each keyword that occurs, as typed, and how often
    missing: tuple[str, ...] = ()  # required keywords that do not occur
    excluded: tuple[str, ...] = ()  # excluded words that do
    place: str | None = None  # its host and path; None for a list, and in terms that release 0.1 stored
    language: Language | None = None  # None in terms that earlier releases stored
    in_headline: tuple[str, ...] = ()  # the keywords that stand whole in it, in words that a user gave
    # For each sense of a doubtful translation that occurs: how often, its weighted count, and how often in the title.
    senses: dict[str, list[int]] = field(default_factory=dict)
    # For each of `counts` that the keywords changed: its rank and count as a leading term, if it was one.
    displaced: dict[str, list[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, title: str, text: str, keywords: Keywords, url: str | None = "", earlier: Self | None = None) -> Self:
        """The `earlier` terms of this title and text, under any keywords, spare most of the work."""
        return cls.of_texts(Text(title), Text(text), keywords, url, earlier)

    @classmethod
    def of_texts(
        cls, title: Text, text: Text, keywords: Keywords, url: str | None, earlier: Self | None = None
    ) -> Self:
        head, opening, body = [Passage(each, counts_all=not earlier) for each in (title, text.start(OPENING), text)]
        if earlier:
            leading, length, language = earlier.leading, earlier.length, earlier.language
        else:
            leading, length = _leading(head, body)
            language = body.language if len(text.given) > len(title.given) else head.language
        keywords, counts = keywords.of(language), dict(leading)
        found, weighted, senses = {}, {}, {}
        for term, sought in keywords.sought.items():
            in_title, in_text = _count(head, sought), _count(body, sought)
            found[term] = in_title + in_text
            in_opening = found[term] and _count(opening, sought)
            weighted[term] = TITLE_WEIGHT * in_title + OPENING_WEIGHT * in_opening + in_text
            if term not in keywords.weights:  # an alternative, which counts under its group's term
                counts.pop(term, None)
        for term in (term for each in keywords.wanted for word in each.doubtful_words for term in word.terms):
            if times := head.count(term) + body.count(term):
                extra = (TITLE_WEIGHT - 1) * head.count(term) + OPENING_WEIGHT * opening.count(term)
                senses[term] = [times, times + extra, head.count(term)]
        weighted |= {each.whole: sum(weighted[form.whole] for form in each.forms) for each in keywords.wanted}
        counts |= {term: weighted[term] for term in keywords.weights if weighted[term]}
        matches = {each.typed: _occurrences(each, found) for each in keywords.wanted}
        return cls(
            counts,
            length,
            {typed: count for typed, count in matches.items() if count},
            tuple(each.typed for each in keywords.wanted if each.required and not _occurs(each, found)),
            tuple(each.typed for each in keywords.excluded if _rules_out(each, head, body)),
            url and PLACE.sub("", url[:LONGEST_PLACE]),
            language,
            tuple(each.typed for each in keywords.wanted if any(_is_sure(form, head) for form in each.forms)),
            senses,
            _displaced(leading, [term for term in weighted if counts.get(term) != leading.get(term)]),
        )

    @property
    def leading(self) -> dict[str, int]:
        """The page's commonest words, as they were before the keywords were weighted."""
        if not self.displaced:
            return self.counts
        items = [item for item in self.counts.items() if item[0] not in self.displaced]
        for rank, count, word in sorted((was[0], was[1], word) for word, was in self.displaced.items() if was):
            items.insert(rank, (word, count))
        return dict(items)

    def judged_by(self, keywords: Keywords) -> tuple[Keyword, ...]:
        """Those for its language, if there are any, so that the other's do not dilute it. And any that it uses."""
        wanted, language = keywords.of(self.language).wanted, self.language
        if language is None or not any(language in each.languages for each in wanted):
            return wanted
        return tuple([each for each in wanted if each.typed in self.matches or language in each.languages])

    def uses(self, keyword: Keyword) -> float:
        """Its weighted count. Most of a long phrase's words will do.

        Of `低空经济`, a page that says only `经济` gets little, however often it does.
        """
        uses = float(self.counts.get(keyword.whole, 0))
        for parts in keyword.wordings:
            counts = sorted([self.counts.get(part, 0) for part in parts], reverse=True)
            most = range(len(parts) // 2 + 1, len(parts) + 1)
            together = max([counts[number - 1] * (number / len(parts)) ** 2 for number in most])
            uses += LOOSE_WEIGHT * together + STRAY_WEIGHT * sqrt(sum(counts))
        return uses

    @property
    def barred(self) -> bool:
        """Whether a required or an excluded word rules the page out."""
        return bool(self.missing or self.excluded)

    def to_bytes(self) -> bytes:
        fields = [self.counts, self.length, self.matches, self.missing, self.excluded, self.place]
        fields += [self.language, self.in_headline, self.senses, self.displaced]
        return isal_zlib.compress(orjson.dumps(fields))

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        fields = orjson.loads(isal_zlib.decompress(data))
        terms: list[Any] = [tuple(each) if isinstance(each, list) else each for each in fields]
        return cls(*terms)


def score_reasons(terms: Terms, keywords: Keywords) -> list[Reason]:
    """Why a page has its score: what rules it out, then its keywords, the commonest first."""
    nothing = reasons.HAS_NO_KEYWORD() if keywords.wanted else reasons.TAKES_EVERYTHING()
    found = [keyword.typed for keyword in keywords.wanted if keyword.typed in terms.matches]
    found.sort(key=terms.matches.__getitem__, reverse=True)
    return [
        *(reasons.HAS_EXCLUDED(keyword=typed) for typed in terms.excluded),
        *(reasons.LACKS_REQUIRED(keyword=typed) for typed in terms.missing),
        *([reasons.HAS_KEYWORD(keyword=t, count=terms.matches[t]) for t in found] or [nothing]),
    ]


def _leading(head: Passage, body: Passage) -> tuple[dict[str, int], int]:
    """The commonest words, and how many words there are in all."""
    every = body.words()
    for word, count in head.words().items():
        every[word] = every.get(word, 0) + count
    commonest = sorted(every, key=every.__getitem__, reverse=True)[:LEADING_TERMS]
    return {word: every[word] for word in commonest}, sum(every.values())


def _displaced(leading: dict[str, int], terms: list[str]) -> dict[str, list[int]]:
    return {term: [list(leading).index(term), leading[term]] if term in leading else [] for term in terms}


def _count(passage: Passage, sought: Sought) -> int:
    count = passage.count(sought.term) if sought.term else 0
    return max(count, passage.count_together(sought.translation)) if sought.translation else count


def _is_sure(form: Keyword, passage: Passage) -> bool:
    """Whether it stands whole there without a sense that only the dictionary vouches for."""
    sure = [word.sure_terms for word in form.translation]
    return bool(passage.count(form.whole) or (sure and passage.count_together(sure)))


def _rules_out(form: Keyword, head: Passage, body: Passage) -> bool:
    """A sense that only the dictionary vouches for may be wrong, so it does this only from the headline."""
    return bool(_count(head, form.sought)) or _is_sure(form, body)


def _occurrences(keyword: Keyword, found: dict[str, int]) -> int:
    """Of the whole keyword, or failing that of its words."""
    whole = sum(found[form.whole] for form in keyword.forms)
    return whole or sum(found[part] for parts in keyword.wordings for part in parts)


def _occurs(keyword: Keyword, found: dict[str, int]) -> bool:
    return any(found[form.whole] for form in keyword.forms) or any(
        len(parts) > 1 and all(found[part] for part in parts) for parts in keyword.wordings
    )
