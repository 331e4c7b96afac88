"""Word a selection as a report: first what a busy reader needs, then the evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import timezone
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from extraction.plaintext import one_line
from frontier.news.reports import counting, quoting
from frontier.news.reports.blocks import Block, Heading, Line, Paragraph, Report, Role, Section, Span, Timeline
from frontier.news.reports.caveats import caveats
from frontier.news.reports.citing import SEPARATOR, Citations, particulars
from frontier.news.reports.counting import Calendar
from frontier.news.reports.periods import Period
from frontier.news.reports.selecting import Selection, collected_days
from frontier.news.reports.setbacks import Setbacks
from frontier.news.stories import Story, by_weight, summaries_of
from frontier.wording import enumerated

LONGEST_TITLE = 120  # characters
NAMED_IN_TITLE = 3  # topics
MOST_CARRIED = 8
MOST_NAMED = 8  # of a story's sources
LEADING = 6  # at least so many stories are told in full, however few were carried twice
QUOTABLE = 60  # stories that are searched for figures
TIMELINE_ENTRIES = 40  # about two pages; they are shared out among the weeks
LEAST_PER_PART = 2


def compose(selection: Selection, title: str = "") -> Report:
    """In the active language. A section that has nothing to say is left out."""
    sections = _sections(selection) if selection.stories else _no_stories(selection)
    made = _("Made on %(day)s") % {"day": timezone.localdate().isoformat()}
    return Report(
        title=one_line(title or _title(selection)),
        subtitle=particulars(selection.period, made),
        language=get_language() or settings.LANGUAGE_CODE,
        period=selection.period,
        story_count=len(selection.stories),
        sections=[each for each in sections if each.blocks],
    )


def _title(selection: Selection) -> str:
    names = [selection.folder.name] if selection.folder else [each.name for each in selection.topics]
    subject = enumerated(names)
    if not 0 < len(names) <= NAMED_IN_TITLE or len(subject) > LONGEST_TITLE:
        return _("News report")
    return _("News report: %(subject)s") % {"subject": subject}


def _no_stories(selection: Selection) -> list[Section]:
    said = [_("This period has no stories.")]
    if days := collected_days(selection.topics):
        said.append(_("The articles collected so far are dated %(period)s.") % {"period": days})
    return [Section("overview", _("Overview"), [Paragraph([Span(each)]) for each in said]), _about(selection)]


def _sections(selection: Selection) -> list[Section]:
    stories, calendar = selection.stories, Calendar.of(selection)
    citations, sources = Citations(stories), counting.by_source(stories)
    ranked = _ranked(stories)
    entered, quotable = _in_timeline(calendar, ranked), ranked[:QUOTABLE]
    setbacks = Setbacks([*quotable, *chain(*entered.values())])
    topics = {each.pk: each.name for each in selection.topics} if len(selection.topics) > 1 else {}
    carried = [story for story in ranked[:MOST_CARRIED] if len(story.sources) > 1]
    leading = ranked[len(carried) : LEADING]
    leading_title = _("Other leading stories") if carried else _("Leading stories")
    return [
        Section("overview", _("Overview"), [*counting.overview(stories, calendar, sources)]),
        Section("carried", _("Most carried"), [*_in_full(carried, topics, citations, setbacks)]),
        Section("leading", leading_title, [*_in_full(leading, topics, citations, setbacks)]),
        Section("coverage", _("Coverage"), [*counting.charts(selection, calendar, sources)]),
        Section("notes", _("The team’s notes and highlights"), [*quoting.annotations(stories, citations)]),
        Section("figures", _("Key figures"), [*quoting.key_figures(quotable, citations, setbacks)]),
        Section("timeline", _("Timeline"), [*_timeline(calendar, entered, citations, setbacks)]),
        _about(selection),
        Section("references", _("References"), [citations.references()]),
    ]


def _ranked(stories: Sequence[Story]) -> list[Story]:
    """The most carried first. Topics then take turns by weight, or one that scores high would fill the report."""
    weighed, turns = by_weight(stories), defaultdict[int, Iterator[int]](count)
    turn = {story.event: next(turns[story.lead.document.topic_id]) for story in weighed}
    return sorted(weighed, key=lambda story: (-len(story.sources), turn[story.event]))


def _about(selection: Selection) -> Section:
    return Section("about", _("About this report"), [caveats(selection)])


def _in_full(
    stories: Sequence[Story], topics: Mapping[int, str], citations: Citations, setbacks: Setbacks
) -> Iterator[Block]:
    for story, summary in zip(stories, summaries_of([each.lead.document for each in stories]), strict=True):
        lead, sources = story.lead, enumerated(story.sources[:MOST_NAMED]) + "…" * (len(story.sources) > MOST_NAMED)
        carriers = _("%(carried)s: %(sources)s") % {"carried": story.carried_by, "sources": sources}
        subjects = enumerated(topics[each] for each in story.topic_ids if each in topics)
        byline = particulars(
            subjects, lead.dated, lead.document.document_number, carriers if story.carried_by else sources
        )
        yield Heading([Span(lead.headline, lead.url)])
        if summary:
            yield Paragraph([Span(byline)], Role.BYLINE)
            yield Paragraph([Span(f"{summary} "), *citations.of_story(story)])
        else:
            yield Paragraph([Span(f"{byline} "), *citations.of_story(story)], Role.REMARK)
        yield from setbacks.under(story)


def _in_timeline(calendar: Calendar, ranked: Sequence[Story]) -> dict[Period, list[Story]]:
    """The leading stories of each part that has any, in the order of their days."""
    parts = {part: stories for part, stories in calendar.parts.items() if stories}
    share = len(ranked) if len(ranked) <= TIMELINE_ENTRIES else max(TIMELINE_ENTRIES // len(parts), LEAST_PER_PART)
    rank = {story.event: place for place, story in enumerate(ranked)}
    for part, stories in parts.items():
        leading = set(sorted(rank[story.event] for story in stories)[:share])
        parts[part] = [story for story in stories if rank[story.event] in leading]
    return parts


def _timeline(
    calendar: Calendar, entered: Mapping[Period, Sequence[Story]], citations: Citations, setbacks: Setbacks
) -> Iterator[Block]:
    for part, shown in entered.items():
        stories = calendar.parts[part]
        yield Heading([Span(str(part))])
        yield Timeline([_entry(story, citations, setbacks) for story in shown])
        if more := len(stories) - len(shown):
            text = ngettext(
                "%(count)s more story is among references %(first)s to %(last)s.",
                "%(count)s more stories are among references %(first)s to %(last)s.",
                more,
            )
            first, last = citations.of(stories[0].lead, stories[0]), citations.of(stories[-1].articles[-1], stories[-1])
            numbers = {"count": intcomma(more), "first": first.number, "last": last.number}
            yield Paragraph([Span(text % numbers)], Role.REMARK)


def _entry(story: Story, citations: Citations, setbacks: Setbacks) -> tuple[str, Line]:
    lead = story.lead
    origin = Span(f"{SEPARATOR}{story.carried_by or lead.source_name} ", is_muted=True)
    return lead.dated, [Span(lead.headline), origin, *citations.of_story(story), *setbacks.after(story)]
