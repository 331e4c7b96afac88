"""The stories of a report that have been withdrawn, put off or corrected, be that within its period or since."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from frontier.events.setbacks import tells_of_setback
from frontier.models import Document
from frontier.news.reports.blocks import Block, Line, Paragraph, Span
from frontier.news.reports.citing import SEPARATOR, particulars
from frontier.news.stories import TOLD_FIELDS, Article, Story, articles_of
from frontier.storage import bulk


class Setbacks:
    def __init__(self, stories: Collection[Story]) -> None:
        self._latest: dict[int, Article] = {}  # by event
        told = _told_of(stories)
        documents = Document.objects.filter(pk__in=bulk.listed(told)).only(*TOLD_FIELDS)
        for article in sorted(articles_of(documents) if told else (), key=lambda each: (each.day, each.document.pk)):
            for story in told[article.document.pk]:
                if article.day >= story.lead.day:
                    self._latest[story.event] = article

    def after(self, story: Story) -> Line:
        """What follows its headline on the same line."""
        return [Span(SEPARATOR), *_line(article)] if (article := self._latest.get(story.event)) else []

    def under(self, story: Story) -> Iterator[Block]:
        if article := self._latest.get(story.event):
            yield Paragraph(_line(article))


def _told_of(stories: Collection[Story]) -> dict[int, list[Story]]:
    """By the ids of the documents that tell of one."""
    by_event, told = {story.event: story for story in stories}, defaultdict(list)
    own = {(each.document.pk, story.event): each.headline for story in stories for each in story.others}
    for (pk, event), headline in (_of_any_day(stories) | own).items():
        if tells_of_setback(headline, by_event[event].lead.headline):
            told[pk].append(by_event[event])
    return told


def _of_any_day(stories: Collection[Story]) -> dict[tuple[int, int], str]:
    """Their headlines, by document and event. Backlog has no stored story, and is found as a duplicate."""
    events = {each.document.duplicate_group or 0: story.event for story in stories for each in story.articles}
    shown, named = Document.objects.filter(withheld=False), ("pk", "headline", "title")
    news = shown.filter(news_item__event__in=bulk.listed(story.event for story in stories))
    backlog = shown.filter(news_item=None, duplicate_group__in=bulk.listed(filter(None, events)))
    found = {
        (pk, event): headline or title for pk, headline, title, event in news.values_list(*named, "news_item__event")
    }
    for pk, headline, title, group in backlog.values_list(*named, "duplicate_group"):
        found[pk, events[group]] = headline or title
    return found


def _line(article: Article) -> Line:
    said = _("Also headlined: %(headline)s") % {"headline": article.headline}
    return [Span(said, article.url), Span(SEPARATOR + particulars(article.dated, article.source_name), is_muted=True)]
