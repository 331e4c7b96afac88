"""What `adaptive` has learned from its downloads: the record of each directory, block and word.

A record is a tally of pages and their rewards. With few pages it says little, so each is pulled towards a prior.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice
from math import sqrt
from typing import NamedTuple

from frontier.relevance.keywords import Keywords
from frontier.relevance.terms import Terms
from frontier.strategies.base import Candidate
from frontier.strategies.cues import address_text, cue_words
from frontier.strategies.evidence import Evidence, evidence_of
from frontier.strategies.paths import directories
from frontier.strategies.tallies import Tallies

REWARDS, LENGTHS, PEAK, POOR_STREAK = "rewards", "lengths", "peak", "drought"

HALF_COVERED = 8  # weighted occurrences at which a keyword counts half, in a page of average length
LENGTH_BIAS = 0.8  # how far a longer page needs more of them
LEAST_PEAK = 0.2  # so that the best of some poor pages does not pass for a good one
VOCABULARY = 40  # a page's commonest words are taken as what it is about
PRIOR_PAGES = 2  # a prior weighs as much as this many downloads
PARENTS_PRIOR = 0.1  # in parents' weights: one link on a page of a hundred
SIBLINGS_PRIOR = 0.1  # the same, in blocks' weights
GOOD_REWARD = 0.45  # an article with less adds to the poor streak, and any other shortens it
FIRST_POOR_STREAK, WORST_POOR_STREAK = 0.5, 3.0
STREAK_GAIN, STREAK_LEFT = 0.1, 0.5  # what an article of no worth adds, and what a good one leaves
AGAINST = 0.4  # words say less against a link than for it: a section's duller pages still belong to it
OTHER_DIRECTORY = 0.6  # what is expected of an untried directory, against the one above it
USUAL_SHARE = 0.05  # of the articles use a word that counts as half general
UNKNOWN = 0.15  # what is expected of an untried page, against those so far, which were the best on offer


class Names(NamedTuple):
    """The tallies that a candidate shares with others, apart from its blocks."""

    directories: tuple[str, ...]  # from the host down
    link_words: tuple[str, ...]  # of its link text and address
    vocabulary: tuple[str, ...]  # of its link text, as words that pages use


class Estimate(NamedTuple):
    """What the records promise of a candidate."""

    parents: float
    directory: float
    host: float
    siblings: float
    link_words: float  # how much better than average the links with its words have turned out
    vocabulary: float  # how much better than average the pages that use those words are
    generality: float  # how many pages use even the rarest of them


class Records:
    def __init__(self, keywords: Keywords, tallies: Tallies) -> None:
        self._keywords = keywords
        self._tallies = tallies

    def fit(self, terms: Terms) -> float:
        """How fully a page covers the keywords, as a share of what the crawl's best pages do."""
        self._tallies.add([LENGTHS], terms.length)
        pages, lengths = self._tallies[LENGTHS]
        half = HALF_COVERED * (1 - LENGTH_BIAS + LENGTH_BIAS * terms.length * pages / max(lengths, 1))
        counts = list(map(terms.uses, terms.judged_by(self._keywords)))
        covered = [count / (count + half) for count in counts] or [1.0]  # with no keywords, every page is wanted
        coverage = 0.0 if terms.excluded else sum(covered) / len(covered)
        coverage /= 1 + len(terms.missing)
        peak = max(LEAST_PEAK, self._tallies[PEAK][1])
        if coverage > peak:  # a third of the way, so that one freak page does not dwarf all the others
            self._tallies.put(PEAK, (1, peak + (coverage - peak) / 3))
        return min(1.0, coverage / peak)

    def credit(self, candidate: Candidate, reward: float, pages: int = 1, terms: Terms | None = None) -> None:
        """Count a reward for all that led to a page, and for its words. With no pages, it corrects an earlier one."""
        names = names_of(candidate)
        credited = [REWARDS, *names.directories, *names.link_words]
        credited += [name for _, name in evidence_of(candidate).get("blocks", ())]
        credited += [f"v:{word}" for word in islice(terms.counts, VOCABULARY)] if terms else []
        self._tallies.add(credited, reward, pages)
        if pages:
            self._note_poor_streak(reward)

    def estimates(self, candidates: Sequence[Candidate]) -> list[Estimate]:
        names, notes = list(map(names_of, candidates)), list(map(evidence_of, candidates))
        blocks = (name for evidence in notes for _, name in evidence.get("blocks", ()))
        self._tallies.load(chain([REWARDS], blocks, chain.from_iterable(chain.from_iterable(names))))
        mean = self._mean()
        prior, usual = UNKNOWN * mean, 1 + USUAL_SHARE * self._tallies[REWARDS][0]
        hosts = {host: self._directory((host,), prior) for host in {each.directories[0] for each in names}}
        return [
            Estimate(
                _parents(evidence, prior),
                self._directory(each.directories[1:], hosts[each.directories[0]]),
                hosts[each.directories[0]],
                self._siblings(evidence, prior),
                self._lift(each.link_words, mean),
                self._lift(each.vocabulary, mean),
                self._generality(each.vocabulary, usual),
            )
            for each, evidence in zip(names, notes, strict=True)
        ]

    def host(self, name: str) -> float:
        """What is expected of an article there."""
        return self._directory((f"d:{directories(name)[0]}",), UNKNOWN * self._mean())

    def poor_streak(self) -> float:
        """It grows with each poor article in a row: weak signs that keep misleading call for a look elsewhere."""
        noted, poor_streak = self._tallies[POOR_STREAK]
        return poor_streak if noted else FIRST_POOR_STREAK

    def _note_poor_streak(self, reward: float) -> None:
        shortfall = 1 - reward / GOOD_REWARD
        streak = self.poor_streak() + STREAK_GAIN * shortfall if shortfall > 0 else self.poor_streak() * STREAK_LEFT
        self._tallies.put(POOR_STREAK, (1, min(streak, WORST_POOR_STREAK)))

    def deepest_directory(self, candidate: Candidate) -> tuple[str, int]:
        """The last one on its path that has a record, and the pages in that record."""
        path = [(name.removeprefix("d:"), round(self._tallies[name][0])) for name in names_of(candidate).directories]
        return next((each for each in reversed(path) if each[1]), path[0])

    def _directory(self, names: tuple[str, ...], expected: float) -> float:
        """Down the path, each directory's record with the one above as its prior."""
        for name in names:
            pages, rewards = self._tallies[name]
            if name is not names[-1] and not name[-1].isdigit():  # a year or a month is no other subject
                expected *= OTHER_DIRECTORY
            expected = (rewards + PRIOR_PAGES * expected) / (pages + PRIOR_PAGES)
        return expected

    def _siblings(self, evidence: Evidence, prior: float) -> float:
        rewards, pages = SIBLINGS_PRIOR * prior, SIBLINGS_PRIOR
        for size, name in evidence.get("blocks", ()):
            count, total = self._tallies[name]
            weight = 1 / ((count + PRIOR_PAGES) * sqrt(size))
            rewards += weight * total
            pages += weight * count
        return rewards / pages

    def _lift(self, names: tuple[str, ...], mean: float) -> float:
        """A telling word is not drowned by the others."""
        total = 0.0
        for name in names:
            pages, rewards = self._tallies[name]
            if pages:
                total += (rewards - pages * mean) / (pages + PRIOR_PAGES)
        lift = total and total / sqrt(len(names))
        return lift if lift > 0 else AGAINST * lift

    def _generality(self, names: tuple[str, ...], usual: float) -> float:
        pages = min(map(self._tallies.__getitem__, names))[0] if names else 0.0
        return pages / (pages + usual)

    def _mean(self) -> float:
        pages, rewards = self._tallies[REWARDS]
        return rewards / pages if pages else 0.0


def names_of(candidate: Candidate) -> Names:
    return _names(candidate.url, candidate.evidence.get("words", ""))


@lru_cache(maxsize=20_000)
def _names(url: str, anchor_words: str) -> Names:
    path, words = directories(url), anchor_words.split()
    return Names(
        tuple([f"d:{directory}" for directory in path]),
        tuple([f"w:{word}" for word in dict.fromkeys([*words, *cue_words(address_text(url))])]),
        tuple([f"v:{word}" for word in words]),
    )


def _parents(evidence: Evidence, prior: float) -> float:
    _, weights, rewards = evidence.get("parents", (0, 0, 0))
    return (rewards + PARENTS_PRIOR * prior) / (weights + PARENTS_PRIOR)
