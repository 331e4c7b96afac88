"""Yu Zhaochai and Fu Huaquan's improvement on best-first search: sites file a subject under one directory."""

from extraction.reasons import Reason
from frontier.strategies import reasons
from frontier.strategies.base import Candidate
from frontier.strategies.best_first import BestFirst
from frontier.strategies.paths import lies_under

RULES = {"ancestor": reasons.UNDER_ANCESTOR, "parent": reasons.UNDER_PARENT, "page": reasons.UNDER_PAGE}


class Chains(BestFirst):
    """A link that lies under its page's ancestor, its page's parent or its page is taken as relevant, unscored.

    From `/news/`, `/news/2024/a.html` is chained, and `/sport/` is scored as in best-first search.
    """

    def wants_score(self, candidate: Candidate) -> bool:
        return not candidate.ancestor

    def meet(self, page: Candidate, candidate: Candidate) -> None:
        super().meet(page, candidate)
        for rule, ancestor in zip(RULES, (page.ancestor, page.parent, page.url), strict=True):
            if ancestor and lies_under(candidate.url, ancestor):
                candidate.ancestor = ancestor
                candidate.evidence = {"rule": rule}
                return

    def explain(self, candidate: Candidate) -> list[Reason]:
        rule = candidate.evidence.get("rule", "")
        if rule in RULES:
            return [RULES[rule](ancestor=candidate.ancestor), *super().explain(candidate)]
        return super().explain(candidate) + ([reasons.UNCHAINED()] if rule == "scored" else [])
