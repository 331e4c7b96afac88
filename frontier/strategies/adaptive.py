"""Directory chains that earn their trust."""

from collections.abc import Collection, Sequence
from math import log
from operator import mul
from urllib.parse import unquote

from extraction.reasons import Cause, Parameter, Reason
from frontier.relevance.keywords import Keywords
from frontier.strategies import reasons
from frontier.strategies.base import Candidate, Sighting, Strategy, Visit
from frontier.strategies.cues import Cues
from frontier.strategies.evidence import Witness, evidence_of
from frontier.strategies.records import Records, link_words
from frontier.tallies import Tallies

INHERITED = 0.25  # of a reward comes from the page's surroundings: a chapter's pages need not repeat its subject
LISTING_SHARE = 0.5  # of a list page's reward is passed on to its links
SPREAD = 1.2  # a host with 90% of the downloads gives way to an untried link elsewhere
RAMP = 10  # downloads for each further request in flight; early picks are too poorly informed to make many at once
NOTEWORTHY = 0.05  # the least part of a priority that is put into words


class Adaptive(Strategy):
    """Every link is scored before it is downloaded, and none is dropped.

    Each download earns a reward from 0 to 1, which goes on the record of its directories, its blocks and its words.
    A priority is a weighted sum of what the links to a candidate say and of the records that it shares.
    """

    rescores = True
    # Found by replaying real sites; docs/strategies.md has what each is worth.
    weights = {
        reasons.BY_ANCHOR: 1.0,
        reasons.BY_CONTEXT: 1.3,
        reasons.BY_LABEL: 0.5,
        reasons.BY_NEIGHBOURS: 0.8,
        reasons.BY_PARENTS: 1.5,
        reasons.BY_BEST_PARENT: 0.3,
        reasons.BY_DIRECTORY: 2.5,
        reasons.BY_SIBLINGS: 0.7,
        reasons.BY_LINK_WORDS: 0.7,
        reasons.BY_VOCABULARY: 1.3,
        reasons.BY_DISCOVERY: 2.0,
    }

    def __init__(self, keywords: Keywords, threshold: float, tallies: Tallies) -> None:
        super().__init__(keywords, threshold, tallies)
        self._witness = Witness(Cues(keywords), tallies)
        self._records = Records(keywords, tallies)

    def follow(self, visit: Visit, links: Sequence[Sighting]) -> Collection[Candidate]:
        reward = self._learn(visit)
        links = [sighting for sighting in links if sighting[1] is not visit.candidate]
        new = {candidate for _, candidate in links if not candidate.evidence}
        changed = self._witness.note_page(links, visit.outline.placements, reward)
        strengths = (evidence_of(each).get("anchor", 0) + _context(each) for each in changed if each in new)
        self._records.credit_discovery(visit.candidate, sum(strengths))
        self.rescore(changed)
        return changed

    def introduce(self, listed: Sequence[tuple[str, Candidate]]) -> None:
        for title, candidate in listed:
            self._witness.note_anchor(candidate, title)
        self.rescore([candidate for _, candidate in listed])

    def rescore(self, candidates: Sequence[Candidate]) -> None:
        self._records.load(candidates)
        for candidate in candidates:
            candidate.priority = round(sum(map(mul, self.weights.values(), self._features(candidate))), 3)

    def correct(self, candidate: Candidate, relevant: bool | None) -> None:
        evidence = evidence_of(candidate)
        if "reward" in evidence:
            reward = evidence["judged"] if relevant is None else float(relevant)
            self._records.load([candidate])
            self._records.credit(candidate, reward - evidence["reward"], pages=0)
            evidence["reward"] = reward

    def handicap(self, host_pages: int, all_pages: int) -> float:
        """Slight for a fair share, and without bound for a host that takes everything."""
        return SPREAD * log((all_pages + 1) / (max(0, all_pages - host_pages) + 1))

    def in_flight(self, downloads: int, concurrency: int) -> int:
        return min(concurrency, 1 + downloads // RAMP)

    def explain(self, candidate: Candidate) -> list[Reason]:
        self._records.load([candidate])
        evidence = evidence_of(candidate)
        directory, pages = self._records.deepest_directory(candidate)
        details: dict[Cause, dict[str, Parameter]] = {
            reasons.BY_ANCHOR: {"keywords": evidence.get("named", "")},
            reasons.BY_PARENTS: {"pages": evidence.get("parents", (0,))[0]},
            reasons.BY_DIRECTORY: {"directory": unquote(directory), "pages": pages},
            reasons.BY_LINK_WORDS: {"words": ", ".join(link_words(candidate))},
            reasons.BY_VOCABULARY: {"words": ", ".join(evidence.get("words", ()))},
        }
        features = zip(self.weights.items(), self._features(candidate), strict=True)
        parts = sorted(((w * value, value, cause) for (cause, w), value in features), key=lambda part: -abs(part[0]))
        found = [
            cause(points=f"{points:+.2f}", fit=round(value, 2), **details.get(cause, {}))
            for points, value, cause in parts
            if abs(points) >= NOTEWORTHY
        ]
        return found or [reasons.NO_SIGN() if candidate.parent else reasons.LISTED()]

    def _features(self, candidate: Candidate) -> tuple[float, ...]:
        """In the order of `weights`."""
        evidence, records = evidence_of(candidate), self._records
        return (
            evidence.get("anchor", 0),
            _context(candidate),
            evidence.get("label", 0),
            evidence.get("neighbours", 0),
            records.parents(candidate),
            evidence.get("best_parent", 0),
            records.directory(candidate),
            records.siblings(candidate),
            records.link_words(candidate),
            records.vocabulary(candidate),
            records.discovery(candidate),
        )

    def _learn(self, visit: Visit) -> float:
        """Work out the page's reward, and put it on record."""
        page, records = visit.candidate, self._records
        records.load([page])
        surroundings = max(records.parents(page), records.directory(page), records.siblings(page))
        fit = records.fit(visit.terms) if visit.terms else surroundings
        judged = round((1 - INHERITED) * fit + INHERITED * surroundings, 3)
        reward = judged if visit.mark is None else float(visit.mark)
        evidence_of(page).update({"judged": judged, "reward": reward})
        records.credit(page, reward)
        if visit.terms:
            records.credit_vocabulary(visit.terms, reward)
        # A list page's keywords belong to a few of its entries, and their own links show which.
        return reward * LISTING_SHARE if "listing" in page.evidence else reward


def _context(candidate: Candidate) -> float:
    count, strengths = evidence_of(candidate).get("context", (0, 0))
    return strengths / (count + 1)
