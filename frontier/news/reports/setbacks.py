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
    """By the ids of the documents that tell of one. Backlog has no stored story, and is found as a duplicate."""
    by_event = {story.event: story for story in stories}
    by_group = {
        group: story for story in stories for each in story.articles if (group := each.document.duplicate_group)
    }
    others = [(each.document.pk, each.headline, story) for story in stories for each in story.others]
    shown = Document.objects.filter(withheld=False)
    for among, key, stories_by in (
        (shown, "news_item__event", by_event),
        (shown.filter(news_item=None), "duplicate_group", by_group),
    ):
        rows = among.filter(**{f"{key}__in": bulk.listed(stories_by)}).values_list("pk", "headline", "title", key)
        others += [(pk, headline or title, stories_by[value]) for pk, headline, title, value in rows]
    told = defaultdict(list)
    for pk, headline, story in others:
        if tells_of_setback(headline, story.lead.headline):
            told[pk].append(story)
    return told


def _line(article: Article) -> Line:
    said = _("Also headlined: %(headline)s") % {"headline": article.headline}
    return [Span(said, article.url), Span(SEPARATOR + particulars(article.dated, article.source_name), is_muted=True)]
