"""Two texts with much the same wording are either cut from one text or filled in from one template.

An editor leaves sentences out. Each of two notices from a template has a sentence that the other lacks, if only by a
word. So has a text that someone has reworded, and nothing tells that from "granted" turned into "refused".
"""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from urllib.parse import urlsplit

from frontier.events.facts import Facts
from frontier.events.sentences import terms_of
from frontier.events.wording import is_within, words
from frontier.relevance.words import fold

# Shares of the longer text's phrases that two have in common. Reports that were written apart have under a quarter.
A_LITTLE, ALIKE, MUCH_THE_SAME = 0.25, 0.4, 0.5
MOST = 0.6  # of the shorter one's: a refusal gives its reasons, and is far longer than a grant
ONE_PATTERN = 0.5  # how much of two headlines is the same, if they were filled in from one
SLOT = 12  # bytes that differ in them: two words, or four characters

_CLAUSE_END = re.compile(r"[:!?|()【】\[\]]| [-–—] |——")
_LABELS = {
    tuple(words(label))
    for label in ("breaking", "exclusive", "just in", "news", "重磅", "快讯", "独家", "刚刚", "关注", "转载", "转发")
}


def is_from_one_template(one: Facts, other: Facts) -> bool:
    if one.site == other.site and one.folded_headline == other.folded_headline:
        if one.statements != other.statements:
            return True  # a site does not tell one thing twice under one headline
    elif not _are_alike(one, other):
        return False
    return not _is_cut(one, other) or are_other_files(one.files, other.files)


def is_cut_from_one_text(one: Facts, other: Facts) -> bool:
    return _overlap(one, other) >= MUCH_THE_SAME and _is_cut(one, other)


def are_other_files(some: Collection[str], others: Collection[str]) -> bool:
    """An office's cover note is the same each time. A reprint has the files too, but on its own host."""
    ours, theirs = ({urlsplit(url).netloc for url in each} for each in (some, others))
    return bool(ours & theirs) and set(some).isdisjoint(others)


def are_other_headlines(one: str, other: str, terms: Collection[str]) -> bool:
    """Over one text, which has these terms: whether they fill in one pattern, and neither was just written anew."""
    some, others = _clauses(one), _clauses(other)
    if some <= others or others <= some:
        return False
    ours, theirs = words(fold(one)), words(fold(other))
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    changes = [(ours[a:b], theirs[c:d]) for how, a, b, c, d in matcher.get_opcodes() if how != "equal"]
    if not changes:
        return False
    is_one_slot = len(changes) == 1 and all(len("".join(each).encode()) <= SLOT for each in changes[0])
    is_borne_out = any(term in terms for term in terms_of(one) ^ terms_of(other))
    return is_one_slot or (matcher.ratio() >= ONE_PATTERN and not is_borne_out)


def adds_a_clause(headline: str, other: str) -> bool:
    """As ": withdrawn" does, and a "Breaking:" before it does not."""
    return _clauses(headline) - _LABELS > _clauses(other) - _LABELS


def _clauses(headline: str) -> set[tuple[str, ...]]:
    return {tuple(words(each)) for each in _CLAUSE_END.split(fold(headline))} - {()}


def _are_alike(one: Facts, other: Facts) -> bool:
    """In a short notice the slots may be most of the text. It still has the headline, or begins and ends the same."""
    fewer, more = sorted((set(one.phrases), set(other.phrases)), key=len)
    if not (shared := len(fewer & more)):
        return False
    has_one_frame = (one.phrases[0], one.phrases[-1]) == (other.phrases[0], other.phrases[-1])
    enough = A_LITTLE if one.folded_headline == other.folded_headline else ALIKE
    return has_one_frame or shared >= min(enough * len(more), MOST * len(fewer))


def _is_cut(one: Facts, other: Facts) -> bool:
    if one.site == other.site and not (terms_of(one.headline) <= other.terms or terms_of(other.headline) <= one.terms):
        return False  # it is other sites that write a headline anew
    shorter, longer = sorted((one, other), key=lambda each: sum(map(len, each.statements)))
    return is_within(shorter.statements, longer.statements) and not are_other_headlines(
        one.headline, other.headline, terms_of(longer.opening)
    )


def _overlap(one: Facts, other: Facts) -> float:
    some, others = set(one.phrases), set(other.phrases)
    return len(some & others) / max(len(some), len(others), 1)
