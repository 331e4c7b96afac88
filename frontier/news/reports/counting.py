"""How much was published, when and by whom: a report's overview and its charts."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext

from frontier.models import Source
from frontier.news.reports.blocks import Block, Chart, Paragraph, Role, Span, Totals
from frontier.news.reports.periods import Period, Unit, divided
from frontier.news.reports.selecting import Selection
from frontier.news.stories import Story
from frontier.sources import library
from frontier.storage import bulk

MOST_BARS = 12


@dataclass(frozen=True, slots=True)
class Calendar:
    """The stories of each week, month or year."""

    unit: Unit
    parts: dict[Period, list[Story]]

    @classmethod
    def of(cls, selection: Selection) -> Self:
        stories = selection.stories
        unit, periods = divided(selection.period, Period(stories[0].lead.day, stories[-1].lead.day))
        parts: dict[Period, list[Story]] = {each: [] for each in periods}
        for story in stories:
            parts[periods[bisect_right(periods, story.lead.day, lo=1, key=lambda each: each.first) - 1]].append(story)
        return cls(unit, parts)


def overview(stories: Sequence[Story], calendar: Calendar, sources: Counter[str]) -> Iterator[Block]:
    totals = {
        npgettext("under a total", "Story", "Stories", len(stories)): len(stories),
        npgettext("under a total", "Source", "Sources", len(sources)): len(sources),
    }
    if (articles := sum(len(story.articles) for story in stories)) > len(stories):
        totals[_("Articles")] = articles
    if carried := sum(len(story.sources) > 1 for story in stories):
        totals[_("Carried by several sources")] = carried
    yield Totals([(name, intcomma(count)) for name, count in totals.items()])
    leaders = {
        _("The busiest time was %(name)s, with %(count)s stories."): Counter(
            {str(part): len(stories) for part, stories in calendar.parts.items()}
        ),
        _("%(name)s carried the most stories: %(count)s."): sources,
    }
    if sentences := [text % leader for text, counts in leaders.items() if (leader := _clear_leader(counts))]:
        yield Paragraph([Span(" ".join(sentences))])


def charts(selection: Selection, calendar: Calendar, sources: Counter[str]) -> Iterator[Block]:
    unit, stories = calendar.unit, selection.stories
    columns = [(part.first.isoformat()[unit.label], len(each)) for part, each in calendar.parts.items()]
    yield Chart(str(unit.chart_title), str(unit.axis), _("Stories"), columns, is_upright=True)
    if not unit.is_whole(selection.period) and len(columns) > 1:
        yield Paragraph([Span(_("The first and the last column count only the days within the period."))], Role.REMARK)
    yield from _ranking(_("Stories by source"), _("Source"), sources)
    if len(selection.topics) > 1:
        counts = Counter(topic for story in stories for topic in story.topic_ids)
        by_name: Counter[str] = Counter()
        for topic in selection.topics:
            by_name[topic.name] += counts[topic.pk]
        yield from _ranking(_("Stories by topic"), _("Topic"), by_name)


def by_source(stories: Sequence[Story]) -> Counter[str]:
    names = {each.source.id: each.source.name for story in stories for each in story.articles if each.source}
    uses = Counter(names.values())
    names |= library.labels(Source.objects.filter(pk__in=bulk.listed(pk for pk in names if uses[names[pk]] > 1)))

    def carriers(story: Story) -> Iterable[str]:
        return {names[each.source.id] if each.source else each.source_name: None for each in story.articles}

    return Counter(chain.from_iterable(map(carriers, stories)))


def _clear_leader(counts: Counter[str]) -> dict[str, str] | None:
    """None where there is no contest, or a tie."""
    match counts.most_common(2):
        case [(name, most), (_name, second)] if most > max(second, 1):
            return {"name": name, "count": intcomma(most)}
    return None


def _ranking(title: str, category: str, counts: Counter[str]) -> Iterator[Block]:
    bars = counts.most_common()
    yield Chart(title, category, _("Stories"), bars[:MOST_BARS])
    if rest := bars[MOST_BARS:]:
        text = ngettext(
            "%(count)s more is not shown, with %(most)s.",
            "%(count)s more are not shown, each with %(most)s or fewer.",
            len(rest),
        )
        yield Paragraph([Span(text % {"count": len(rest), "most": intcomma(rest[0][1])})], Role.REMARK)
