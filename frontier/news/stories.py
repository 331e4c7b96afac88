"""Stories: the articles that tell of one event. Whatever shows or sends news is made of these."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from extraction.files.names import PICTURE
from frontier.corpus import bodies
from frontier.corpus.attachments import Attachment
from frontier.corpus.events import events_of
from frontier.corpus.origins import origins
from frontier.corpus.weights import weight
from frontier.events.sentences import terms_of
from frontier.events.summaries import summary
from frontier.inputs.scope import site_of
from frontier.models import Document, KindChoice, NewsItem, Source, Topic
from frontier.news.items import Order, firsts, loaded
from frontier.storage import bulk

TEXTS_AT_ONCE = 100
# Of a document: what making its story and citing it take. The rest would double the time of loading thousands.
TOLD_FIELDS = (
    *("topic", "digest", "url", "host", "title", "headline", "body", "language", "published", "first_seen", "kind"),
    *("credit", "document_number", "attachments", "notice", "file_name", "content_type", "unread", "duplicate_group"),
    *("score", "mark", "withheld", "gone", "moved_to"),
)


@dataclass(frozen=True)
class Article:
    """A document with its source. It has an item if it is news, or was at the address that it has moved from."""

    document: Document
    source: Source | None
    item: NewsItem | None = None

    @property
    def headline(self) -> str:
        return self.document.heading or self.document.url

    @property
    def url(self) -> str:
        return self.document.url

    @property
    def source_name(self) -> str:
        return self.source.name if self.source else site_of(self.document.host)

    @property
    def found_at(self) -> datetime:
        return self.item.found_at if self.item else self.document.first_seen

    @cached_property
    def day(self) -> date:
        """Its own date, or else the day on which it was found. Whoever shows that one must say so."""
        return self.document.published or timezone.localdate(self.found_at)

    @property
    def is_day_found(self) -> bool:
        return self.document.published is None

    @property
    def dated(self) -> str:
        """Its day as text, labelled if it is only the day found."""
        return _("found %(day)s") % {"day": self.day.isoformat()} if self.is_day_found else self.day.isoformat()

    @property
    def credit(self) -> str:
        """Unless it only names its source again."""
        return "" if self.document.credit in self.source_name else self.document.credit

    @property
    def cited(self) -> str:
        """What follows its headline wherever it is passed on."""
        parts = (self.source_name, self.credit, self.document.document_number, self.dated)
        return ", ".join(filter(None, parts))

    @property
    def attachments(self) -> list[Attachment]:
        """Those to send a reader to. What an archive holds has no address, and a picture's name says nothing."""
        files = [] if self.document.file_name or self.document.withheld else self.document.attachments
        return [file for file in files if file["kind"] != PICTURE]

    @property
    def caveats(self) -> list[str]:
        """What whoever relies on it should know."""
        document = self.document
        if document.withheld:
            return [_("Its text is withheld: the page now asks not to be indexed, or is an error page.")]
        gone = _("The page is gone from its site.") if document.gone and not document.moved_to_id else ""
        why = document.why_unread
        return list(filter(None, (gone, _("Not read: %(cause)s") % {"cause": why} if document.is_only_listed else why)))


class Story(NamedTuple):
    event: int
    lead: Article
    articles: tuple[Article, ...]  # the lead, and each other address once: reprints too, but no file attached to one
    members: tuple[Article, ...]  # all that it was made of: also those files, and the same address in other topics
    sources: Sequence[str]  # the names of those that carry it, the lead's first
    summary: str  # of the lead; empty if its text has no whole sentence
    weight: float

    @property
    def others(self) -> tuple[Article, ...]:
        return self.articles[1:]

    @property
    def carried_by(self) -> str:
        """Empty if only one source does."""
        count = len(self.sources)
        said = ngettext("Carried by %(count)s source", "Carried by %(count)s sources", count)
        return said % {"count": count} if count > 1 else ""

    @property
    def others_label(self) -> str:
        """What stands above its other articles."""
        return self.carried_by or _("See also")

    @property
    def items(self) -> list[NewsItem]:
        return [each.item for each in self.members if each.item]

    @property
    def topic_ids(self) -> list[int]:
        return list(dict.fromkeys(each.document.topic_id for each in (self.lead, *self.members)))


def stories_of_items(items: Iterable[NewsItem], leads: Container[int] = ()) -> list[Story]:
    """Of just these `loaded` items. Each stands where its first item did. Those with the ids `leads` lead theirs."""
    events: dict[int, list[Article]] = defaultdict(list)
    for item in items:
        events[item.event].append(Article(item.document, item.source, item))
    return list(_told(events, leads))


def stories_in(items: QuerySet[NewsItem], order: Order = Order.NEWEST) -> Iterator[Story]:
    """A list of any length, with few of them in memory. No cursor stays open while a slow client reads."""
    events: dict[int, list[int]] = {event: [] for event in order.sort(firsts(items)).values_list("event", flat=True)}
    for pk, event in items.values_list("pk", "event"):
        events.setdefault(event, []).append(pk)
    for chunk in bulk.chunks(events.values(), TEXTS_AT_ONCE):
        ids = [pk for story in chunk for pk in story]
        found = loaded(NewsItem.objects.all()).in_bulk(ids)
        yield from stories_of_items(found[pk] for pk in ids if pk in found)


def stories_of(documents: Iterable[Document], *, summarised: bool = True) -> list[Story]:
    """Of just these documents, be they news or not. Each story stands where the first of its documents did.

    Summaries take most of the time, so a caller that shows only a few asks `summaries_of` for those.
    """
    articles = articles_of(documents)
    of_items = {each.document.digest: each.item.event for each in articles if each.item}
    found = events_of([(each.document, each.day) for each in articles], of_items)
    events: dict[int, list[Article]] = defaultdict(list)
    for each in articles:
        events[found[each.document.digest]].append(each)
    return list(_told(events, summarised=summarised))


def articles_of(documents: Iterable[Document]) -> list[Article]:
    documents = list(documents)
    ids = bulk.listed(each.id for each in documents)
    moved = NewsItem.objects.filter(document__moved_to__in=ids).annotate(now=F("document__moved_to"))
    items: dict[int, NewsItem] = {item.now: item for item in moved}
    items |= {item.document_id: item for item in NewsItem.objects.filter(document__in=ids)}
    listed_by = {pk: item.source_id for pk, item in items.items()}
    wanted = Source.objects.filter(pk__in=bulk.listed(set(listed_by.values())))
    sources = {each.id: each for each in wanted.only("name", "host", "is_key")}
    found = {pk: sources[source] for pk, source in listed_by.items()}
    for chunk in bulk.chunks(each for each in documents if each.id not in items):
        found |= origins(chunk)
    return [Article(each, found.get(each.id), items.get(each.id)) for each in documents]


def by_weight(stories: Iterable[Story]) -> list[Story]:
    """The weightiest first."""
    return sorted(stories, key=lambda story: -story.weight)


def _told(events: dict[int, list[Article]], leads: Container[int] = (), *, summarised: bool = True) -> Iterator[Story]:
    for chunk in bulk.chunks(events.items(), TEXTS_AT_ONCE):
        listed = [_listed(members, leads) for _event, members in chunk]
        summaries = summaries_of([each[0].document for each in listed]) if summarised else [""] * len(chunk)
        for (event, members), articles, said in zip(chunk, listed, summaries, strict=True):
            fit, sources = max([each.document.score or 0 for each in members]), _source_names(articles)
            heft = weight(fit, len(sources), has_key_source=any(map(_is_from_key_source, articles)))
            yield Story(event, articles[0], articles, tuple(members), sources, said, heft)


def summaries_of(documents: Sequence[Document]) -> list[str]:
    """Each with its topic's subject in mind. One that may not be shown has none."""
    texts = bodies.texts([each.body_id for each in documents if not each.withheld])
    topics = Topic.objects.filter(pk__in={each.topic_id for each in documents}).defer("seeds")
    subjects = {topic.pk: _subject(topic) for topic in topics}
    return [summary(each.heading, texts.get(each.body_id, ""), subjects.get(each.topic_id, ())) for each in documents]


def _subject(topic: Topic) -> list[set[str]]:
    return [terms_of(spelling) for keyword in topic.parsed_keywords().wanted for spelling in keyword.spellings]


def _listed(members: Collection[Article], leads: Container[int]) -> tuple[Article, ...]:
    """Each address once: the lead, and then the others by their days."""
    if len(members) == 1:
        return tuple(members)
    attached = {file["url"] for each in members for file in each.document.attachments}
    pages = [each for each in members if each.document.kind != KindChoice.FILE or each.url not in attached]
    in_order = sorted(pages or members, key=lambda each: (each.day, each.item.pk if each.item else each.document.pk))

    def merits(article: Article) -> tuple[bool, ...]:
        document, is_wanted = article.document, article.item is not None and article.item.pk in leads
        is_whole_page = document.kind != KindChoice.FILE and not (document.is_only_listed or document.withheld)
        return is_wanted, is_whole_page, _is_from_key_source(article), bool(document.document_number)

    listed: dict[int, Article] = {}
    for each in (max(in_order, key=merits), *in_order):
        listed.setdefault(each.document.digest, each)
    return tuple(listed.values())


def _source_names(articles: Sequence[Article]) -> list[str]:
    """Two sources may have one name."""
    if len(articles) == 1:
        return [articles[0].source_name]
    return list({each.source or each.source_name: each.source_name for each in articles}.values())


def _is_from_key_source(article: Article) -> bool:
    return article.source is not None and article.source.is_key
