"""How many of a list of rejected links have each reason and each host."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.db.models import Count, QuerySet
from django.utils.translation import gettext, gettext_lazy

from extraction.reasons import Reason
from extraction.validation import IMPOSSIBLE_HOST, SCRIPT_DEBRIS, TEMPLATE_DEBRIS, UNSUPPORTED_SCHEME
from frontier.engine.reasons import A_FILE, A_VIEWER, BLOCKED, BLOCKED_NOFOLLOW, TOO_DEEP
from frontier.fetching.reasons import (
    CONNECTION_REFUSED,
    HTTP_STATUS,
    NOT_A_PAGE,
    PRIVATE_ADDRESS,
    ROBOTS_FORBIDS,
    UNKNOWN_HOST,
    UNREACHABLE,
)
from frontier.models import Crawl, RejectedLink, Stage
from frontier.models.review import KIND, SAMPLED, STRIDE
from frontier.storage.bulk import chunks
from frontier.storage.rejected import count_kinds
from frontier.wording import load_sentences

HOSTS_SHOWN = 10
EXACT_HOSTS = 50_000  # counting by host sorts the rows; beyond this many it is done on a sample
PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[a-z]")
IN_GENERAL = {  # for sentences that do not read well with a gap
    A_FILE.code: gettext_lazy("It is a file, not a page."),
    BLOCKED.code: gettext_lazy("A rule blocks it."),
    BLOCKED_NOFOLLOW.code: gettext_lazy("A rule blocks it, and it is marked nofollow."),
    TOO_DEEP.code: gettext_lazy("It lies deeper than the limit."),
    A_VIEWER.code: gettext_lazy("It is a viewer for a file."),
    UNSUPPORTED_SCHEME.code: gettext_lazy("It is not a web address, but one such as mailto: or javascript:."),
    HTTP_STATUS.code: gettext_lazy("The server answered with an error."),
    NOT_A_PAGE.code: gettext_lazy("What the server sent is not a page."),
    IMPOSSIBLE_HOST.code: gettext_lazy("No host can have such a name."),
    TEMPLATE_DEBRIS.code: gettext_lazy("It is part of a template that was never filled in."),
    SCRIPT_DEBRIS.code: gettext_lazy("It is part of a script, not an address."),
    ROBOTS_FORBIDS.code: gettext_lazy("robots.txt forbids it."),
    PRIVATE_ADDRESS.code: gettext_lazy("Its host is at a private address, which is not allowed."),
    UNKNOWN_HOST.code: gettext_lazy("Its host could not be found in the DNS."),
    CONNECTION_REFUSED.code: gettext_lazy("Its host refused the connection."),
    UNREACHABLE.code: gettext_lazy("Its host could not be reached."),
}


@dataclass(frozen=True, slots=True)
class Choice:
    """What a list is filtered by. An empty code or host stands for any."""

    crawls: QuerySet[Crawl]
    reviews: Sequence[str]
    stages: Sequence[str]
    code: str
    host: str


@dataclass(frozen=True, slots=True)
class ReasonCount:
    stage: Stage
    code: str
    count: int

    @property
    def sentence(self) -> str:
        """With an ellipsis for whatever differs from link to link."""
        if self.code in IN_GENERAL:
            return str(IN_GENERAL[self.code])
        load_sentences()
        return Reason(self.code).words(lambda sentence: PLACEHOLDER.sub("…", gettext(sentence)))


@dataclass(frozen=True, slots=True)
class Summary:
    """The total and the reasons are always exact; the hosts unless `estimated`. A malformed link has no host."""

    by_reason: Counter[tuple[str, str]]
    hosts: list[tuple[str, int]]
    estimated: bool = False

    @classmethod
    def of_choice(cls, choice: Choice, *, exact: bool) -> tuple[Self, QuerySet[RejectedLink]]:
        """From the index alone. With it come the links, described so that the database can seek them there."""
        kinds = count_kinds(choice.crawls, choice.reviews, choice.stages, choice.code, choice.host)
        by_reason: Counter[tuple[str, str]] = Counter()
        for (_, _, stage, code), count in kinds.items():
            by_reason[stage, code] += count
        links = RejectedLink.objects.filter(
            **{f"{name}__in": {kind[n] for kind in kinds} for n, name in enumerate(KIND)}
        )
        if choice.host:
            return cls(by_reason, [(choice.host, by_reason.total())]), links.filter(host=choice.host)
        stride = 1 if exact or by_reason.total() <= EXACT_HOSTS else STRIDE
        sample = (links.filter(SAMPLED) if stride > 1 else links).exclude(host="").exclude(stage=Stage.MALFORMED)
        hosts = sample.values_list("host").annotate(rows=Count("*") * stride).order_by("-rows", "host")
        return cls(by_reason, list(hosts[:HOSTS_SHOWN]), estimated=stride > 1), links

    @classmethod
    def of_rows(cls, links: QuerySet[RejectedLink]) -> tuple[Self, list[int]]:
        """By reading the rows, once: they may have been costly to find. With it come their ids."""
        by_reason: Counter[tuple[str, str]] = Counter()
        hosts: Counter[str] = Counter()
        ids: list[int] = []
        for rows in chunks(links.values_list("pk", "host", "stage", "code").iterator()):
            ids += [row[0] for row in rows]
            hosts.update([row[1] for row in rows if row[2] != Stage.MALFORMED])
            by_reason.update([row[2:] for row in rows])
        del hosts[""]
        return cls(by_reason, hosts.most_common(HOSTS_SHOWN)), ids

    @property
    def total(self) -> int:
        return self.by_reason.total()

    @property
    def reasons(self) -> list[ReasonCount]:
        return [ReasonCount(Stage(stage), code, count) for (stage, code), count in self.by_reason.most_common()]
