"""Links are scored before they are downloaded, and each directory's record raises or lowers what lies under it."""

from collections.abc import Collection, Sequence
from urllib.parse import unquote

from extraction.reasons import Reason
from frontier.relevance.terms import Passage
from frontier.strategies import reasons
from frontier.strategies.base import Candidate, Sighting, Strategy, Visit
from frontier.strategies.paths import directories


class Adaptive(Strategy):
    rescores = True

    def follow(self, visit: Visit, links: Sequence[Sighting]) -> Collection[Candidate]:
        reward = min(1.0, 5 * (visit.score or 0))
        for directory in directories(visit.candidate.url):
            self.tallies.add(f"d:{directory[:150]}", reward)
        new = {candidate: link.text for link, candidate in links if candidate.queued and not candidate.evidence}
        self.introduce([(text, candidate) for candidate, text in new.items()])
        return new

    def introduce(self, listed: Sequence[tuple[str, Candidate]]) -> None:
        for text, candidate in listed:
            passage = Passage(f"{text} {unquote(candidate.url)}")
            candidate.evidence = {"anchor": 1 - 0.5 ** sum(bool(passage.count(term)) for term in self.keywords.weights)}
        self.rescore([candidate for _, candidate in listed])

    def rescore(self, candidates: Sequence[Candidate]) -> None:
        chains = [[f"d:{directory[:150]}" for directory in directories(each.url)] for each in candidates]
        self.tallies.load(name for chain in chains for name in chain)
        for candidate, chain in zip(candidates, chains, strict=True):
            record = 0.0
            for name in chain:
                pages, rewards = self.tallies[name]
                record = (rewards + 2 * record) / (pages + 2)
            candidate.priority = candidate.evidence.get("anchor", 0) + 2 * record + 10 * (candidate.depth == 0)

    def explain(self, candidate: Candidate) -> list[Reason]:
        return [reasons.BY_DEPTH(depth=candidate.depth) if candidate.parent else reasons.LISTED()]
