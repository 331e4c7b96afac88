"""Which event a document tells of.

A news item is given one as it arrives, and keeps it unless a user says otherwise. Other documents are grouped whenever
they are asked for. Either way an article joins one event, and never merges two.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta
from functools import partial
from itertools import chain

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from frontier.corpus import bodies
from frontier.corpus.reprints import REPRINT_WITHIN, have_one_headline, is_reprint
from frontier.events.facts import Facts
from frontier.events.matching import best_event, fits_as_copy, windows
from frontier.inputs.digests import digest
from frontier.models import Clue, Document, KindChoice, NewsItem, Placement
from frontier.storage import bulk

MOST_EVENTS = 8  # that have a key within its days. One that more have, such as a standard fine, is not rare
CLUES_KEPT = timedelta(days=60)  # after their item was found


def save_in_story(item: NewsItem) -> None:
    """Save a new item, with its original and its event. Under `lock_arrivals`."""
    document = item.document
    facts = _facts({document: item.day})[document.digest]
    item.original = _original(item, facts)
    copied = NewsItem.objects.filter(original=item.original).values_list("event", flat=True).first()
    known = copied or known_events([document.digest]).get(document.digest)
    item.event = known or best_event(facts, _recent_events(facts)) or item.original
    item.save()
    if document.kind != KindChoice.FILE or item.original == document.digest:  # else its notice speaks for it
        Clue.objects.bulk_create(Clue(item=item, key=digest(key), day=item.day) for key in windows(facts))


def _original(item: NewsItem, own: Facts) -> int:
    """That of its notice, of itself in another topic, or of a recent item that it is a copy of. Or else its key."""
    document = item.document
    told = NewsItem.objects.filter(document__topic=item.topic_id)
    notice = told.filter(document__digest=document.notice).first() if document.notice else None
    if known := notice or items_at([document.digest]).first():
        return known.original
    alike = Document.objects.filter(duplicate_group=document.duplicate_group) if document.duplicate_group else ()
    recent = NewsItem.objects.filter(found_at__gte=item.found_at - REPRINT_WITHIN, document__in=alike)
    others = recent.select_related("document").defer("document__terms")
    # One with its headline comes first, since a user may have split that off from the earliest.
    for other in sorted(others, key=lambda each: (not have_one_headline(document, each.document), each.pk)):
        facts = _facts({other.document: other.day}) | {document.digest: own}
        if is_reprint(document, other.document, facts, same_source=other.source_id == item.source_id):
            story = _facts_by_event(NewsItem.objects.filter(event=other.event).exclude(pk=other.pk))[other.event]
            return other.original if fits_as_copy(own, facts[other.document.digest], story) else document.digest
    return document.digest


def forget_old_clues() -> None:
    recent = NewsItem.objects.filter(found_at__gte=timezone.now() - CLUES_KEPT).order_by("found_at")
    Clue.objects.filter(item_id__lt=recent.values_list("pk", flat=True).first() or 0).delete()


def events_of(dated: Collection[tuple[Document, date]], of_items: Mapping[int, int]) -> dict[int, int]:
    """By the documents' digests, as those `of_items` are. What is news in any topic, or a user has placed, stays."""
    others = {each.digest for each, _day in dated}.difference(of_items)
    placed, news = _placed(others), {**_of_news(others), **of_items}
    events = placed | news
    if others <= events.keys():
        return events
    days = dict(dated)
    facts, told = _facts(days), _Told()
    copies: dict[int | None, list[Document]] = defaultdict(list)
    notices = {each.digest: each.notice for each in days if each.notice in facts and each.digest not in events}
    # Those with an event come first, so that the others can join them.
    for document in sorted(days, key=lambda each: (each.digest not in events, days[each], each.pk)):
        if document.digest in notices:
            continue
        own, alike = facts[document.digest], copies[document.duplicate_group]
        if document.digest not in events:
            copied = next((each.digest for each in alike if _is_copy(document, each, facts)), None)
            if copied and fits_as_copy(own, facts[copied], told.facts[events[copied]]):
                events[document.digest] = events[copied]
            else:
                events[document.digest] = best_event(own, told.like(own)) or document.digest
        if document.digest in news or document.digest not in placed:  # or what was parted from it would join it again
            told.add(events[document.digest], own)
        if document.duplicate_group:
            alike.append(document)
    return events | {file: events.get(notice or file, file) for file, notice in notices.items()}


def known_events(digests: Collection[int]) -> dict[int, int]:
    """Of the addresses that are news in any topic, or that a user has placed."""
    return _placed(digests) | _of_news(digests)


def items_at(digests: Collection[int]) -> QuerySet[NewsItem]:
    return NewsItem.objects.filter(document__digest__in=digests)


def _placed(digests: Collection[int]) -> dict[int, int]:
    return {pk: each.event for pk, each in Placement.objects.in_bulk(digests).items()}


def _of_news(digests: Collection[int]) -> dict[int, int]:
    found = (items_at(chunk).values_list("document__digest", "event") for chunk in bulk.chunks(digests))
    return dict(chain.from_iterable(found))


class _Told:
    """The events so far, by their keys: what the table of clues is for news."""

    def __init__(self) -> None:
        self.facts: dict[int, list[Facts]] = defaultdict(list)
        self._events: dict[tuple[str, date], set[int]] = defaultdict(set)

    def add(self, event: int, facts: Facts) -> None:
        self.facts[event].append(facts)
        for key in windows(facts):
            self._events[key, facts.day].add(event)

    def like(self, facts: Facts) -> dict[int, list[Facts]]:
        holders = [
            {event for day in _days(*window) for event in self._events.get((key, day), ())}
            for key, window in windows(facts).items()
        ]
        return {event: self.facts[event] for event in _of_rare_keys(holders)}


def _recent_events(facts: Facts) -> dict[int, list[Facts]]:
    """Those that share a rare key with it, each with the facts of all its articles."""
    holders = [
        set(
            Clue.objects.filter(key=digest(key), day__range=window)
            .values_list("item__event", flat=True)
            .distinct()[: MOST_EVENTS + 1]
        )
        for key, window in windows(facts).items()
    ]
    return _facts_by_event(NewsItem.objects.filter(event__in=_of_rare_keys(holders)))


def _facts_by_event(items: QuerySet[NewsItem]) -> dict[int, list[Facts]]:
    """Of each address once. A reprint counts, since its headline may have added to its original's."""
    items = items.filter(~Q(document__kind=KindChoice.FILE) | Q(original=F("document__digest")))
    loaded = items.select_related("document").defer("document__terms").order_by("-pk")
    firsts = {item.document.digest: item for item in loaded}.values()
    told = _facts({item.document: item.day for item in firsts})
    events = defaultdict(list)
    for item in sorted(firsts, key=lambda each: each.pk):
        events[item.event].append(told[item.document.digest])
    return events


def _of_rare_keys(holders: Iterable[set[int]]) -> list[int]:
    return sorted({event for events in holders if len(events) <= MOST_EVENTS for event in events})


def _days(first: date, last: date) -> list[date]:
    return [first + timedelta(days) for days in range((last - first).days + 1)]


def _is_copy(one: Document, other: Document, facts: Mapping[int, Facts]) -> bool:
    is_recent = abs(facts[one.digest].day - facts[other.digest].day) <= REPRINT_WITHIN
    return is_recent and is_reprint(one, other, facts, same_source=one.host == other.host)


def _facts(days: Mapping[Document, date]) -> dict[int, Facts]:
    """By the documents' digests."""
    facts = {}
    for chunk in bulk.chunks(days, 100):
        texts = bodies.texts([each.body_id for each in chunk])
        for each in chunk:
            facts[each.digest] = Facts.of(
                each.heading,
                texts.get(each.body_id, ""),
                number=each.document_number,
                day=days[each],
                site=(each.host, each.language),
                files=frozenset(file["url"] for file in each.attachments),
                whole_text=partial(_text, each.body_id),
            )
    return facts


def _text(body: str) -> str:
    return bodies.texts([body]).get(body, "")
