"""The stories of a report that have been withdrawn, put off or corrected, be that within its period or since."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain

from django.utils.translation import gettext as _

from frontier.events.setbacks import is_same_matter, tells_of_setback
from frontier.models import Document
from frontier.news.reports.blocks import Block, Line, Paragraph, Span
from frontier.news.reports.citing import SEPARATOR, particulars
from frontier.news.stories import TOLD_FIELDS, Article, Story, articles_of
from frontier.storage import bulk

Headlined = tuple[int, str, Story]  # a document's id, its headline, and the story that it belongs to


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
    own = ((each.document.pk, each.headline, story) for story in stories for each in story.others)
    told = defaultdict(list)
    for pk, headline, story in chain(own, _in_news(stories), _in_backlog(stories)):
        if tells_of_setback(headline, story.lead.headline):
            told[pk].append(story)
    return told


def _in_news(stories: Collection[Story]) -> Iterator[Headlined]:
    """Their items of any day."""
    by_event = {story.event: story for story in stories}
    news = Document.objects.filter(withheld=False, news_item__event__in=bulk.listed(by_event))
    for pk, headline, title, event in news.values_list("pk", "headline", "title", "news_item__event"):
        yield pk, headline or title, by_event[event]


def _in_backlog(stories: Collection[Story]) -> Iterator[Headlined]:
    """It has no stored story, and is found as a duplicate. But so is another notice from the same template."""
    by_group: dict[int | None, list[tuple[str, Story]]] = defaultdict(list)
    for story in stories:
        for article in story.articles:
            by_group[article.document.duplicate_group].append((article.headline, story))
    backlog = Document.objects.filter(
        withheld=False, news_item=None, duplicate_group__in=bulk.listed(filter(None, by_group))
    )
    for pk, headline, title, group in backlog.values_list("pk", "headline", "title", "duplicate_group"):
        for first, story in by_group[group]:
            if tells_of_setback(headline or title, first) and is_same_matter(headline or title, first):
                yield pk, headline or title, story


def _line(article: Article) -> Line:
    said = _("Also headlined: %(headline)s") % {"headline": article.headline}
    return [Span(said, article.url), Span(SEPARATOR + particulars(article.dated, article.source_name), is_muted=True)]
