"""What a report covers, and what it had to guess or leave out."""

from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontier.news.reports.blocks import Bullets, Span
from frontier.news.reports.selecting import Selection
from frontier.sources import accounts
from frontier.wording import enumerated


def caveats(selection: Selection) -> Bullets:
    texts = (*_scope(selection), *gaps(selection))
    return Bullets([[Span(text)] for text in texts])


def gaps(selection: Selection) -> Iterator[str]:
    """Why its counts may be too low, or too high."""
    documents = [each.document for story in selection.stories for each in story.articles]
    if count := sum(each.published is None for each in documents):
        yield ngettext(
            "%(count)s article has no date, and is placed by the day it was found.",
            "%(count)s articles have no date, and are placed by the day they were found.",
            count,
        ) % {"count": intcomma(count)}
    if count := selection.undated:
        yield ngettext(
            "%(count)s article is left out: it has no date and did not come as news, so it may be of any period.",
            "%(count)s articles are left out: they have no date and did not come as news, so they may be of any "
            "period.",
            count,
        ) % {"count": intcomma(count)}
    if count := selection.outside:
        yield ngettext(
            "%(count)s article in the folder is of another period, and is left out.",
            "%(count)s articles in the folder are of other periods, and are left out.",
            count,
        ) % {"count": intcomma(count)}
    if count := sum(each.is_only_listed for each in documents):
        yield ngettext(
            "%(count)s article could not be read, and is known only from its source’s list.",
            "%(count)s articles could not be read, and are known only from their sources’ lists.",
            count,
        ) % {"count": intcomma(count)}
    if names := _unread_sources(selection):
        yield _("Articles may be missing from sources that cannot be read at present: %(names)s.") % {"names": names}


def _scope(selection: Selection) -> Iterator[str]:
    if selection.folder:
        yield _("It covers the folder “%(name)s”.") % {"name": selection.folder.name}
    elif topics := selection.topics:
        yield ngettext(
            "It covers the relevant articles that were collected for the topic %(names)s.",
            "It covers the relevant articles that were collected for the topics %(names)s.",
            len(topics),
        ) % {"names": enumerated(_("“%(name)s”") % {"name": each.name} for each in topics)}
    if selection.stories:
        yield _(
            "Articles go by their own dates. Those that tell of one event are one story, which counts once for each "
            "source and topic that has it."
        )
        yield _(
            "Stories are ranked by how many sources carry them, then within each topic by their fit and by key "
            "sources. Summaries are sentences from the articles themselves."
        )


def _unread_sources(selection: Selection) -> str:
    """Those that have not been read well since the period ended."""
    broken = accounts.broken([each.pk for each in selection.topics]).order_by("name") if selection.topics else ()
    last = selection.period.last
    names = (each.name for each in broken if not each.last_success or timezone.localdate(each.last_success) <= last)
    return enumerated(names)
