"""What an edition says of its sources, at its foot. In the active language."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from frontier.models import BROKEN, Briefing, Destination, ReportedFault, Source, SourceState
from frontier.news.briefings.bulletins import Notice, clipped, web_address
from frontier.sources import accounts
from frontier.storage import bulk
from frontier.wording import enumerated

REMINDER = timedelta(days=6, hours=12)  # of a source that stays broken: weekly, whatever minute a briefing goes at
NAMES_A_LINE = 5


@dataclass(frozen=True, slots=True)
class SourceNews:
    """Only those that are newly `broken` are worth a message. The others are named when there is one anyway."""

    broken: Sequence[Source] = ()
    still_broken: Sequence[Source] = ()
    mended: Sequence[Source] = ()
    quiet: Sequence[Source] = ()
    behind: Sequence[Source] = ()

    def notices(self) -> Iterator[Notice]:
        yield from map(_of_broken, self.broken)
        for heading, sources in (
            (_("Still broken"), self.still_broken),
            (_("Working again"), self.mended),
            (_("Behind"), self.behind),
            (_("Unusually quiet"), self.quiet),
        ):
            for names in bulk.chunks(sorted({source.name for source in sources}), NAMES_A_LINE):
                yield Notice(heading, enumerated(clipped(name, 100) for name in names))


def source_news(briefing: Briefing, destination: Destination) -> SourceNews:
    if not (topics := briefing.topic_ids()):
        return SourceNews()
    reports = {report.source_id: report for report in destination.reported_faults.all()}
    of_note = Q(state__in=(*BROKEN, SourceState.QUIET, SourceState.BEHIND)) | Q(
        pk__in=destination.reported_faults.values("source")
    )
    watched = list(accounts.followed(topics).filter(of_note, paused=False))
    broken = [source for source in watched if source.is_broken]
    return SourceNews(
        broken=[source for source in broken if not _is_known(source, reports.get(source.pk))],
        still_broken=[source for source in broken if _is_known(source, reports.get(source.pk))],
        mended=[source for source in watched if source.pk in reports and not source.is_broken],
        quiet=[source for source in watched if source.state == SourceState.QUIET],
        behind=[source for source in watched if source.state == SourceState.BEHIND],
    )


def settle(news: SourceNews, destination: Destination) -> None:
    """In the transaction that stores the messages which tell it."""
    for sources in bulk.chunks([*news.broken, *news.mended]):
        destination.reported_faults.filter(source__in=sources).delete()
    ReportedFault.objects.bulk_create(
        ReportedFault(destination=destination, source=source, state=source.state, at=timezone.now())
        for source in news.broken
    )


def _is_known(source: Source, report: ReportedFault | None) -> bool:
    """A report from before the source's state began was of an earlier fault, even if that looked the same."""
    if report is None or report.state != source.state:
        return False
    return (source.state_since or report.at) <= report.at and timezone.now() - report.at < REMINDER


def _of_broken(source: Source) -> Notice:
    url, why, what_to_try = source.fault_url or source.url, source.why, accounts.advice(source)
    fields = {
        "host": source.host,
        "name": source.name,
        "topic_ids": list(source.subscriptions.order_by("topic").values_list("topic", flat=True)),
        "state": source.state,
        "url": url,
        "why": why,
        "advice": what_to_try,
    }
    heading = _("%(source)s: %(state)s") % {"source": clipped(source.name, 100), "state": source.get_state_display()}
    return Notice(heading, clipped(f"{clipped(why)} {what_to_try}", 500), web_address(url), fields)
