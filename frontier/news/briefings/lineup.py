"""An edition's entries as stories, in the order and the sections in which they are sent."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from frontier.corpus.arrivals import NO_NEWS
from frontier.models import Document, Edition, EditionEntry, Topic
from frontier.news.stories import Story, stories_of, summaries_of


class Objection(TextChoices):
    """Why an article is not sent though it is ticked."""

    DISMISSED = "dismissed", _("Dismissed")
    MARKED = "marked", _("Marked not relevant")
    IRRELEVANT = "irrelevant", _("No longer relevant")
    NO_ARTICLE = "no-article", _("Corrected: it is no article")
    WITHHELD = "withheld", _("No longer in the collection")
    TOLD = "told", _("Already sent")  # which depends on the destination


@dataclass(frozen=True, slots=True)
class Slot:
    """A story in an edition. Its entries are ticked, placed and annotated together."""

    story: Story
    entries: Sequence[EditionEntry]

    @property
    def key(self) -> int:
        return min(self.documents)

    @property
    def documents(self) -> list[int]:
        return [entry.document_id for entry in self.entries]

    @property
    def included(self) -> bool:
        return self.entries[0].included

    @property
    def is_top(self) -> bool:
        return any(entry.is_top for entry in self.entries)

    @property
    def position(self) -> int:
        return min(entry.position for entry in self.entries)

    @property
    def note(self) -> str:
        return note_of(self.entries)


@dataclass(frozen=True, slots=True)
class Section:
    topic: Topic | None  # None for the top stories
    slots: list[Slot]

    @property
    def name(self) -> str:
        return self.topic.name if self.topic else str(_("Top stories"))


def note_of(entries: Iterable[EditionEntry]) -> str:
    """Stories that were joined keep the note of each."""
    return "\n".join(dict.fromkeys(entry.note for entry in entries if entry.note))


def objections(document: Document) -> list[Objection]:
    found = {
        Objection.WITHHELD: document.withheld or document.topic.deleting,
        Objection.DISMISSED: document.dismissed,
        Objection.NO_ARTICLE: document.kind in NO_NEWS and document.kind_as_read is not None,
        Objection.MARKED: document.mark is False,
        Objection.IRRELEVANT: not document.relevant,
    }
    return [objection for objection, holds in found.items() if holds]


def withdrawal(entry: EditionEntry) -> Objection | None:
    """What has come to speak against it since it was put into its edition."""
    return next((each for each in objections(entry.document) if each not in entry.overruled), None)


def standing(entries: Iterable[EditionEntry]) -> list[EditionEntry]:
    return [entry for entry in entries if not withdrawal(entry)]


def entries_of(edition: Edition) -> QuerySet[EditionEntry]:
    """With the rows that making stories takes."""
    entries = edition.entries.select_related("document").prefetch_related("document__topic")
    return entries.defer("document__terms", "document__saved_reading").order_by("position", "document")


def slots_of(entries: Sequence[EditionEntry], *, summarised: bool = True) -> list[Slot]:
    """In their order. What is ticked makes no story with what is not, so a join sends nothing that was left out."""
    by_document, slots = {entry.document_id: entry for entry in entries}, []
    for included in (True, False):
        documents = (entry.document for entry in entries if entry.included == included)
        for story in stories_of(documents, summarised=summarised):
            members = sorted(each.document.pk for each in story.members)
            slots.append(Slot(story, [by_document[each] for each in members]))
    return sorted(slots, key=lambda slot: (slot.position, slot.key))


def with_summaries(slots: Sequence[Slot]) -> list[Slot]:
    said = summaries_of([slot.story.lead.document for slot in slots])
    return [replace(slot, story=slot.story._replace(summary=each)) for slot, each in zip(slots, said, strict=True)]


def sections_of(slots: Iterable[Slot]) -> list[Section]:
    """The top stories come first. Each topic then stands where its first story does."""
    sections: dict[Topic | None, list[Slot]] = defaultdict(list, {None: []})
    for slot in slots:
        sections[None if slot.is_top else slot.story.lead.document.topic].append(slot)
    return [Section(topic, slots) for topic, slots in sections.items() if slots]


def number(sections: Iterable[Section]) -> None:
    """Give their entries this order, unsaved."""
    for position, slot in enumerate(slot for section in sections for slot in section.slots):
        for entry in slot.entries:
            entry.position = position
