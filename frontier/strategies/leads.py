"""What `adaptive` has learned of where links lead: which are lists, and what such pages have revealed.

Links are alike if their addresses have one shape and they look the same: a headline, a pager, a category, a menu
entry or none of these. Tag pages soon have nothing new to show, so later pages count for more than earlier ones.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from frontier.strategies.base import Candidate
from frontier.strategies.evidence import evidence_of, series_of
from frontier.strategies.paths import directories, shape
from frontier.strategies.tallies import Tallies

MEMORY = 0.8  # what is left of a record's weight after one more page
PRIOR_PAGES = 1.5  # a prior weighs as much as this many downloads
HALF_FRESH = 5  # new links at which a page counts as half fresh
HALF_DISCOVERY = 1.0  # and good articles that it is expected to have revealed
DISCOVERY_PRIOR = 0.2


class Look(NamedTuple):
    """What is expected of such a link before any has been tried."""

    name: str
    listness: float
    freshness: float


PAGER, HEADLINE, CATEGORY = Look("p", 0.9, 0.7), Look("h", 0.05, 0.4), Look("c", 0.8, 0.4)
MENU, PLAIN = Look("m", 0.5, 0.4), Look("o", 0.2, 0.4)


class Lead(NamedTuple):
    listness: float  # the chance that it is a list
    freshness: float  # how many unknown links pages like it have shown
    discovery: float  # and how many good articles
    series: float  # the same of the earlier pages of its own list; 0 if it continues none
    novelty: float  # how little has been seen of its directory

    def blend(self, as_article: float, as_list: float) -> float:
        return as_article + self.listness * (as_list - as_article)


class Leads:
    def __init__(self, tallies: Tallies) -> None:
        self._tallies = tallies

    def credit(self, page: Candidate, *, is_list: bool, fresh: int, promise: float) -> None:
        """`promise` is how many good articles there may be among its `fresh` links."""
        tallies, (of_shape, listness, freshness, discovery, _) = self._tallies, _names(page.url, look_of(page))
        visited = [f"n:{directory}" for directory in directories(page.url)[-2:]]
        tallies.load([of_shape, listness, freshness, discovery, *visited])
        tallies.add([of_shape, listness, *visited], is_list)
        self._remember(freshness, fresh / (fresh + HALF_FRESH))
        for name in (discovery, series_of(page)) if is_list else (discovery,):
            self._remember(name, promise / (promise + HALF_DISCOVERY))

    def of(self, candidates: Sequence[Candidate]) -> list[Lead]:
        """Most of a page's links share their records, which are then worked out once."""
        keys = [(look := look_of(each), _names(each.url, look), each.evidence.get("continues")) for each in candidates]
        distinct = set(keys)
        self._tallies.load(name for _, names, series in distinct for name in (*names, series) if name)
        leads = {key: self._lead(*key) for key in distinct}
        return [leads[key] for key in keys]

    def _lead(self, look: Look, names: tuple[str, ...], series: str | None) -> Lead:
        of_shape, listness, freshness, discovery, directory = names
        found = self._mean(discovery, DISCOVERY_PRIOR, PRIOR_PAGES)
        return Lead(
            self._mean(listness, self._mean(of_shape, look.listness)),
            self._mean(freshness, look.freshness, PRIOR_PAGES),
            found,
            self._mean(series, found) if series else 0.0,
            1 / sqrt(1 + self._tallies[directory][0]),
        )

    def _mean(self, name: str, prior: float, weight: float = 1) -> float:
        pages, total = self._tallies[name]
        return (total + weight * prior) / (pages + weight)

    def _remember(self, name: str, value: float) -> None:
        pages, total = self._tallies[name]
        self._tallies.put(name, (MEMORY * pages + 1, MEMORY * total + value))


def look_of(candidate: Candidate) -> Look:
    evidence = evidence_of(candidate)
    if "continues" in evidence:
        return PAGER
    if "row" in evidence:
        return HEADLINE
    if "listing" in evidence:
        return CATEGORY
    return PLAIN if "context" in evidence and not shape(candidate.url).endswith("/") else MENU


@lru_cache(maxsize=20_000)
def _names(url: str, look: Look) -> tuple[str, str, str, str, str]:
    alike = f"{look.name}:{shape(url)}"
    return f"k:{shape(url)}", f"k{alike}", f"f{alike}", f"g{alike}", f"n:{directories(url)[-2:][0]}"
