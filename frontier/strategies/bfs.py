"""Breadth-first search: the baseline, which pays the topic no heed."""

from collections.abc import Collection, Sequence

from extraction.reasons import Reason
from frontier.strategies import reasons
from frontier.strategies.base import Candidate, Sighting, Strategy, Visit


class BreadthFirst(Strategy):
    """The pages nearest to a seed go first, in the order they were found."""

    def follow(self, visit: Visit, links: Sequence[Sighting]) -> Collection[Candidate]:
        new = dict.fromkeys(candidate for _, candidate in links if candidate.queued and not candidate.evidence)
        for candidate in new:
            _rank(candidate)
        return new

    def introduce(self, listed: Sequence[tuple[str, Candidate]]) -> None:
        for _, candidate in listed:
            _rank(candidate)

    def explain(self, candidate: Candidate) -> list[Reason]:
        return [reasons.BY_DEPTH(depth=candidate.depth) if candidate.parent else reasons.LISTED()]


def _rank(candidate: Candidate) -> None:
    candidate.priority = -candidate.depth
    candidate.evidence = {"depth": candidate.depth}
