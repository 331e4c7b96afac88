"""What `adaptive` has learned from its downloads: the record of each directory, block and word.

A record is a tally of pages and their rewards. With few pages it says little, so each is pulled towards a prior.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import sqrt

from frontier.relevance.keywords import Keywords
from frontier.relevance.terms import Terms
from frontier.strategies.base import Candidate
from frontier.strategies.cues import address_text, cue_words
from frontier.strategies.evidence import evidence_of
from frontier.strategies.paths import directories
from frontier.tallies import Tallies

REWARDS, LENGTHS, PEAK = "rewards", "lengths", "peak"

HALF_COVERED = 8  # weighted occurrences at which a keyword counts half, in a page of average length
LENGTH_BIAS = 0.9  # how far a longer page needs more of them
LEAST_PEAK = 0.2  # so that the best of some poor pages does not pass for a good one
VOCABULARY = 30  # a page's commonest words are taken as what it is about
PRIOR_PAGES = 2  # a prior weighs as much as this many downloads
PARENTS_PRIOR = 0.1  # in parents' weights: one link on a page of a hundred
SIBLINGS_PRIOR = 0.1
LISTING_PRIOR = 0.3  # what an untried kind of list page is expected to reveal
HALF_DISCOVERY = 2  # the strength of new links at which a page counts as half a discovery


class Records:
    def __init__(self, keywords: Keywords, tallies: Tallies) -> None:
        self._keywords = [keyword.weights for keyword in keywords.wanted]
        self._tallies = tallies

    def load(self, candidates: Iterable[Candidate]) -> None:
        self._tallies.load([REWARDS, LENGTHS, PEAK, *(name for each in candidates for name in _consulted(each))])

    def fit(self, terms: Terms) -> float:
        """How fully a page covers the keywords, as a share of what the crawl's best pages do."""
        self._tallies.add(LENGTHS, terms.length)
        pages, lengths = self._tallies[LENGTHS]
        half = HALF_COVERED * (1 - LENGTH_BIAS + LENGTH_BIAS * terms.length * pages / max(lengths, 1))
        counts = [sum(w * terms.counts.get(term, 0) for term, w in weights.items()) for weights in self._keywords]
        coverage = 0.0 if terms.excluded else sum(count / (count + half) for count in counts) / len(counts)
        coverage /= 1 + len(terms.missing)
        peak = max(LEAST_PEAK, self._tallies[PEAK][1])
        if coverage > peak:  # a third of the way, so that one freak page does not dwarf all the others
            self._tallies.put(PEAK, (1, peak + (coverage - peak) / 3))
        return min(1.0, coverage / peak)

    def credit(self, candidate: Candidate, reward: float, pages: int = 1) -> None:
        """Count a reward for all that led to a page. With no pages, it corrects an earlier one."""
        names = [REWARDS, *_directories(candidate), *_link_words(candidate)]
        for name in names + [name for _, name in evidence_of(candidate).get("blocks", ())]:
            self._tallies.add(name, reward, pages)

    def credit_vocabulary(self, terms: Terms, reward: float) -> None:
        names = [f"v:{word}" for word in islice(terms.counts, VOCABULARY)]
        self._tallies.load(names)
        for name in names:
            self._tallies.add(name, reward)

    def credit_discovery(self, candidate: Candidate, strength: float) -> None:
        self._tallies.add(_kind(candidate), strength / (strength + HALF_DISCOVERY))

    @property
    def mean(self) -> float:
        pages, rewards = self._tallies[REWARDS]
        return rewards / pages if pages else 0.0

    @property
    def prior(self) -> float:
        """What is expected of the unknown: less than of the pages so far, which were the best on offer."""
        return self.mean / 2

    def parents(self, candidate: Candidate) -> float:
        _, weights, rewards = evidence_of(candidate).get("parents", (0, 0, 0))
        return (rewards + PARENTS_PRIOR * self.prior) / (weights + PARENTS_PRIOR)

    def directory(self, candidate: Candidate) -> float:
        """Down the path, each directory's record with the one above as its prior."""
        expected = self.prior
        for name in _directories(candidate):
            pages, rewards = self._tallies[name]
            if not pages:
                break
            expected = (rewards + PRIOR_PAGES * expected) / (pages + PRIOR_PAGES)
        return expected

    def deepest_directory(self, candidate: Candidate) -> tuple[str, int]:
        """The last one on its path that has a record, and the pages in that record."""
        chain = [(name.removeprefix("d:"), round(self._tallies[name][0])) for name in _directories(candidate)]
        return next((each for each in reversed(chain) if each[1]), chain[0])

    def siblings(self, candidate: Candidate) -> float:
        rewards, pages = SIBLINGS_PRIOR * self.prior, SIBLINGS_PRIOR
        for size, name in evidence_of(candidate).get("blocks", ()):
            count, total = self._tallies[name]
            weight = 1 / ((count + PRIOR_PAGES) * sqrt(size))
            rewards += weight * total
            pages += weight * count
        return rewards / pages

    def link_words(self, candidate: Candidate) -> float:
        """How much better than average the links with its words have turned out."""
        return self._lift(_link_words(candidate))

    def vocabulary(self, candidate: Candidate) -> float:
        """How much better than average the pages that use its link text's words are."""
        return self._lift(_vocabulary(candidate))

    def discovery(self, candidate: Candidate) -> float:
        """What pages of its kind have revealed. A list of articles may fit badly and still lead to good ones."""
        pages, discoveries = self._tallies[_kind(candidate)]
        return (discoveries + LISTING_PRIOR * ("listing" in candidate.evidence)) / (pages + 1)

    def _lift(self, names: list[str]) -> float:
        mean, lift = self.mean, 0.0
        for name in names:
            pages, rewards = self._tallies[name]
            lift += (rewards - pages * mean) / (pages + PRIOR_PAGES)
        return lift / sqrt(len(names) or 1)


def link_words(candidate: Candidate) -> list[str]:
    return list(dict.fromkeys([*evidence_of(candidate).get("words", ()), *cue_words(address_text(candidate.url))]))


def _directories(candidate: Candidate) -> list[str]:
    return [f"d:{directory}" for directory in directories(candidate.url)]


def _link_words(candidate: Candidate) -> list[str]:
    return [f"w:{word}" for word in link_words(candidate)]


def _vocabulary(candidate: Candidate) -> list[str]:
    return [f"v:{word}" for word in evidence_of(candidate).get("words", ())]


def _kind(candidate: Candidate) -> str:
    """Pages are of one kind if they share a directory, and are both list pages or both not."""
    return f"{'l' if 'listing' in candidate.evidence else 'p'}:{directories(candidate.url)[-2:][0]}"


def _consulted(candidate: Candidate) -> Iterator[str]:
    yield from _directories(candidate)
    yield from _link_words(candidate)
    yield from _vocabulary(candidate)
    yield from (name for _, name in evidence_of(candidate).get("blocks", ()))
    yield _kind(candidate)
