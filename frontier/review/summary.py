"""How many of a selection of rejected links have each reason and each host."""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random

from django.db.models import Count, Max, Min, QuerySet
from django.utils.translation import gettext

from extraction.reasons import Reason
from frontier.models import RejectedLink, Stage
from frontier.wording import load_sentences

# The columns of the index `links_to_review` that come before the host: grouping by them needs no sorting.
KINDS = ("crawl", "review", "stage", "code")
HOSTS_SHOWN = 10
EXACT_HOSTS = 50_000  # counting by host sorts the rows; beyond this many it is done on a sample
SAMPLE = 4000
PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[a-z]")


@dataclass(frozen=True, slots=True)
class ReasonCount:
    stage: Stage
    code: str
    count: int

    @property
    def sentence(self) -> str:
        """With an ellipsis for whatever differs from link to link."""
        load_sentences()
        return Reason(self.code).words(lambda sentence: PLACEHOLDER.sub("…", gettext(sentence)))


class Summary:
    """Two queries. The total and the reasons are always exact; the hosts unless `estimated`."""

    def __init__(self, links: QuerySet[RejectedLink], *, exact: bool = False) -> None:
        kinds = list(links.order_by().values(*KINDS).annotate(rows=Count("*"), first=Min("pk"), last=Max("pk")))
        reasons: Counter[tuple[str, str]] = Counter()
        for kind in kinds:
            reasons[kind["stage"], kind["code"]] += kind["rows"]
        self.total = reasons.total()
        self.reasons = [ReasonCount(Stage(stage), code, count) for (stage, code), count in reasons.most_common()]
        self.estimated = not exact and self.total > EXACT_HOSTS
        # The same rows, described so that the database can seek them in the index instead of reading it all again.
        self.links = links.filter(**{f"{name}__in": {kind[name] for kind in kinds} for name in KINDS})
        if self.estimated:
            self.hosts = self._estimate(
                links, min(kind["first"] for kind in kinds), max(kind["last"] for kind in kinds)
            )
        else:
            by_host = self.links.exclude(host="").values_list("host").annotate(rows=Count("*"))
            self.hosts = list(by_host.order_by("-rows", "host")[:HOSTS_SHOWN])

    def _estimate(self, links: QuerySet[RejectedLink], first: int, last: int) -> list[tuple[str, int]]:
        ids = Random(first).choices(range(first, last + 1), k=SAMPLE)  # seeded, so a reload shows the same figures
        hosts = Counter(links.order_by().filter(pk__in=ids).values_list("host", flat=True))
        commonest = [(host, count) for host, count in hosts.most_common() if host][:HOSTS_SHOWN]
        return [(host, round(count * self.total / hosts.total())) for host, count in commonest]
