"""Directory chains that earn their trust."""

from collections.abc import Collection, Sequence
from math import log, sqrt, tanh
from operator import mul
from urllib.parse import unquote

from extraction.article.values import PageKind
from extraction.reasons import Cause, Parameter, Reason
from frontier.relevance.keywords import Keywords
from frontier.strategies import reasons
from frontier.strategies.base import Candidate, Sighting, Strategy, Visit
from frontier.strategies.cues import Cues
from frontier.strategies.evidence import Evidence, EvidenceRecorder, evidence_of, has_contents
from frontier.strategies.leads import CATEGORY, PAGER, Lead, Leads, look_of
from frontier.strategies.rewards import Estimate, Records, names_of
from frontier.strategies.tallies import Tallies

INHERITED = 0.15  # of a reward comes from the page's surroundings: a chapter's pages need not repeat its subject
SCORE_SHARE = 0.85  # of an article's fit is its score; the rest is measured against the best so far, however poor
HALF_FIT = 0.03  # the score that counts as half a fit
LISTING_SHARE = 0.5  # of a list page's reward is passed on to its links
EVEN = 3.8  # the priority at which a link is as likely good as not
LEAST_CHANCE = 0.25  # a new link with less is no discovery, however many there are
STANDING = 3.0  # what a host whose articles all fit has over one where none does
SPREAD = 0.5  # a host with nine tenths of the downloads gives way to a link elsewhere that is 2 points worse
FIRST_LOOK = 4  # pages of every source, its seed among them
LOOKING_AGAIN = 0.05  # of the downloads are shared out evenly among the sources
WORTH_WAITING = 2.0  # the least priority; with nothing good in sight, nobody waits
POOR_STREAK_PREMIUM = 1.5  # a little over what a poor streak of 1 adds to an untried list
WAITING_GAP = 1.5  # by which it must beat the free host's link
SURELY_GOOD = 10.0  # a link with so much gives way to none
RAMP = 10  # downloads for each further request in flight; early picks are too poorly informed to make many at once
NOTEWORTHY = 0.05  # the least part of a priority that is put into words


class Adaptive(Strategy):
    """Every link is scored before it is downloaded, and none is dropped.

    Each article earns a reward from 0 to 1, which goes on the record of its directories, its blocks and its words.
    A list earns none: it is worth the good articles that it may reveal.
    A priority is a weighted sum of what the links to a candidate say and of the records that it shares.
    """

    rescores = True
    reads_placements = True
    # In an article, and in a list. As `python -m tests.benchmarks.fitting all` prints them.
    weights = {
        reasons.BY_ANCHOR: (6.14, 3.55),
        reasons.BY_CONTEXT: (3.5, 0.7),
        reasons.BY_SUMMARY: (5.56, 0.0),
        reasons.BY_LABEL: (0.6, 0.43),
        reasons.BY_SECTION: (9.61, 1.52),
        reasons.BY_CHAPTER: (0.44, 0.0),
        reasons.BY_BEST_PARENT: (0.9, 0.32),
        reasons.BY_COMMONNESS: (-1.43, 0.91),
        reasons.BY_PARENTS: (2.98, 1.31),
        reasons.BY_DIRECTORY: (9.25, 0.59),
        reasons.BY_SIBLINGS: (1.85, 0.0),
        reasons.BY_LINK_WORDS: (4.45, 0.0),
        reasons.BY_VOCABULARY: (5.77, 1.46),
        reasons.BY_KIND: (0.0, -0.49),
        reasons.BY_PAGER: (0.0, 0.45),
        reasons.BY_SERIES: (0.0, 3.9),
        reasons.BY_DISCOVERY: (0.0, 1.43),
        reasons.BY_FRESHNESS: (0.0, 2.11),
        reasons.BY_NOVELTY: (0.51, 1.61),
        reasons.BY_GENERALITY: (1.72, 0.0),
    }

    def __init__(self, keywords: Keywords, threshold: float, tallies: Tallies) -> None:
        super().__init__(keywords, threshold, tallies)
        self._recorder = EvidenceRecorder(Cues(keywords), tallies)
        self._records = Records(keywords, tallies)
        self._leads = Leads(tallies)
        self._in_article, self._in_list = zip(*self.weights.values(), strict=True)

    def follow(self, visit: Visit, links: Sequence[Sighting]) -> Collection[Candidate]:
        is_list = visit.outline.article.kind == PageKind.LIST
        reward = self._learn(visit, is_list)
        links = [sighting for sighting in links if sighting[1] is not visit.candidate]
        new = {candidate for _, candidate in links if not candidate.evidence}
        has_entries = is_list or has_contents(visit, links)
        changed = self._recorder.note_page(visit, links, reward, has_entries)
        lists = dict.fromkeys(each for each in changed if look_of(each) in (PAGER, CATEGORY))
        self.rescore([each for each in changed if each not in lists])
        fresh = [each for each in changed if each in new and each not in lists]
        promise = sum([max(0, _chance(each.priority) - LEAST_CHANCE) for each in fresh])
        self._leads.credit(visit.candidate, is_list=has_entries, fresh=len(fresh), promise=promise)
        self.rescore(list(lists))  # by what this page has just revealed
        return changed

    def introduce(self, listed: Sequence[tuple[str, Candidate]]) -> None:
        for title, candidate in listed:
            self._recorder.note_anchor(candidate, title)
        self.rescore([candidate for _, candidate in listed])

    def rescore(self, candidates: Sequence[Candidate]) -> None:
        if not candidates:
            return
        estimates, leads = self._records.estimates(candidates), self._leads.of(candidates)
        poor_streak = self._records.poor_streak()
        for candidate, estimate, lead in zip(candidates, estimates, leads, strict=True):
            features = _features(evidence_of(candidate), estimate, lead, poor_streak)
            as_article, as_list = sum(map(mul, features, self._in_article)), sum(map(mul, features, self._in_list))
            candidate.priority = round(lead.blend(as_article, as_list), 3)

    def correct(self, candidate: Candidate, relevant: bool | None) -> None:
        evidence = evidence_of(candidate)
        if "reward" in evidence:
            reward = evidence["judged"] if relevant is None else float(relevant)
            self._records.credit(candidate, reward - evidence["reward"], pages=0)
            evidence["reward"] = reward

    def standing(self, host: str) -> float:
        return STANDING * self._records.host(host)

    def handicap(self, host_pages: int, all_pages: int) -> float:
        """Without bound, so that one endless site cannot keep out another that is nearly as good."""
        return SPREAD * log((1 + host_pages) * (1 + all_pages) / (1 + max(0, all_pages - host_pages)))

    def least_share(self, all_pages: int, sources: int) -> int:
        """A first look, and another now and then: a source's section may lie deeper."""
        return FIRST_LOOK + int(LOOKING_AGAIN * all_pages / sources) if sources > 1 else 0

    def prefers_to_wait(self, better: float, poorer: float) -> bool:
        """A poor streak raises the links that explore, and none of those is worth waiting for."""
        least = WORTH_WAITING + POOR_STREAK_PREMIUM * self._records.poor_streak()
        return better > least and poorer < min(better - WAITING_GAP, SURELY_GOOD)

    def in_flight(self, downloads: int, concurrency: int) -> int:
        return min(concurrency, 1 + downloads // RAMP)

    def explain(self, candidate: Candidate) -> list[Reason]:
        evidence = evidence_of(candidate)
        [estimate], [lead] = self._records.estimates([candidate]), self._leads.of([candidate])
        features = list(map(float, _features(evidence, estimate, lead, self._records.poor_streak())))
        points = [value * lead.blend(*weights) for value, weights in zip(features, self.weights.values(), strict=True)]
        directory, pages = self._records.deepest_directory(candidate)
        details: dict[Cause, dict[str, Parameter]] = {
            reasons.BY_ANCHOR: {"keywords": evidence.get("named", "")},
            reasons.BY_PARENTS: {"pages": evidence.get("parents", (0,))[0]},
            reasons.BY_DIRECTORY: {
                "directory": unquote(directory),
                "pages": pages,
                "fit": round(estimate.directory, 2),
            },
            reasons.BY_LINK_WORDS: {"words": ", ".join(name[2:] for name in names_of(candidate).link_words)},
            reasons.BY_VOCABULARY: {"words": ", ".join(evidence.get("words", "").split())},
        }
        parts = sorted(zip(points, features, self.weights, strict=True), key=lambda part: -abs(part[0]))
        found = [
            cause(**{"points": f"{part:+.2f}", "fit": round(value, 2), **details.get(cause, {})})
            for part, value, cause in parts
            if abs(part) >= NOTEWORTHY
        ]
        return found or [reasons.NO_SIGN() if candidate.parent else reasons.LISTED()]

    def _learn(self, visit: Visit, is_list: bool) -> float:
        """Work out the page's reward, and put an article's on record."""
        page, records = visit.candidate, self._records
        [estimate] = records.estimates([page])
        surroundings = max(estimate.parents, estimate.directory, estimate.siblings)
        fit = records.fit(visit.terms) if visit.terms else surroundings
        if visit.score is not None and not is_list:
            fit += SCORE_SHARE * (visit.score / (visit.score + (1 - visit.score) * HALF_FIT) - fit)
        judged = round((1 - INHERITED) * fit + INHERITED * surroundings, 3)
        reward = judged if visit.mark is None else float(visit.mark)
        if is_list:  # its keywords belong to a few of its entries, and their own links show which
            return reward * LISTING_SHARE
        evidence_of(page).update({"judged": judged, "reward": reward})
        records.credit(page, reward, terms=visit.terms)
        return reward


def _chance(priority: float) -> float:
    """That a link with this priority leads to a good article."""
    return (1 + tanh((priority - EVEN) / 2)) / 2


def _features(evidence: Evidence, estimate: Estimate, lead: Lead, poor_streak: float) -> tuple[float, ...]:
    """In the order of `Adaptive.weights`."""
    mentions, strengths = evidence.get("context", (0, 0))
    parents = evidence.get("parents", (0,))[0]
    return (
        evidence.get("anchor", 0),
        strengths / (mentions + 1),
        evidence.get("summary", 0),
        evidence.get("label", 0),
        evidence.get("section", 0),
        evidence.get("chapter", 0),
        evidence.get("best_parent", 0),
        parents and 1 - 1 / sqrt(parents),
        estimate.parents,
        estimate.directory - estimate.host,  # the host's own record counts between hosts
        estimate.siblings,
        estimate.link_words,
        estimate.vocabulary,
        1,
        "continues" in evidence,
        lead.series,
        lead.discovery,
        lead.freshness,
        poor_streak * (lead.novelty + lead.freshness) / 2,
        poor_streak * estimate.generality,
    )
