"""The team's notes and highlights."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest

from frontier.corpus import bodies, picks
from frontier.models import Document, Highlight, Note, Pick
from frontier.news.picks.passages import ArticleText
from frontier.storage import bulk

BATCH = 100  # articles whose texts are in memory


@dataclass(frozen=True, slots=True)
class Passage:
    """A highlight, as it stands in one copy of its article."""

    highlight: Highlight
    place: range | None  # in that copy's text

    @property
    def is_gone(self) -> bool:
        """Whether the page no longer has these words."""
        return self.place is None


@dataclass(frozen=True, slots=True)
class Annotations:
    notes: list[Note] = field(default_factory=list)  # the oldest first
    passages: list[Passage] = field(default_factory=list)  # in the text's order, then those that are gone


def add_note(document: Document, text: str, author: User) -> Note:
    return Note.objects.create(pick=picks.pick_of(document), text=text, author=author, author_name=author.username)


def add_highlight(document: Document, words: str, author: User, before: str = "") -> Highlight | None:
    """None if the article does not have these words. A passage that is highlighted already stays as it is."""
    if not (quoted := ArticleText(document.body.text).quote(words, before)):
        return None
    highlights, passage = picks.pick_of(document).highlights, {"text": quoted[0], "before": quoted[1]}
    same = highlights.filter(**passage).first()
    return same or highlights.create(author=author, author_name=author.username, **passage)


def may_delete(annotation: Note | Highlight, user: User) -> bool:
    """Of an editor. What is left of a deleted account is any editor's to tidy."""
    return annotation.author_id in (user.pk, None) or user.is_superuser


def documents(words: str = "") -> QuerySet[Document]:
    """One for each article that has a note or a highlight with all these words, the last annotated first.

    Each gains `added_at`.
    """
    has_words = Q(*(("text__icontains", word) for word in words.split()))
    of_pick = [model.objects.filter(has_words, pick__document=OuterRef("pk")) for model in (Note, Highlight)]
    note, highlight = (Subquery(each.order_by("-added_at").values("added_at")[:1]) for each in of_pick)
    latest = Greatest(Coalesce(note, highlight), Coalesce(highlight, note))  # databases differ over a null
    picked = Document.objects.filter(pk__in=Pick.objects.values("document")).annotate(added_at=latest)
    return picked.exclude(added_at=None).defer("terms").order_by("-added_at", "-pk")


def annotations_of(documents: Iterable[Document]) -> dict[int, Annotations]:
    """By the ids of those that have any, whichever topic or address they were made at."""
    by_id = {each.id: each for each in documents}
    if not (picked := picks.existing(by_id.values())):
        return {}
    notes, highlights = defaultdict(list), defaultdict(list)
    for note in Note.objects.filter(pick__in=bulk.listed(picked.values())).order_by("pk"):
        notes[note.pick_id].append(note)
    for highlight in Highlight.objects.filter(pick__in=bulk.listed(picked.values())).order_by("pk"):
        highlights[highlight.pick_id].append(highlight)
    found = {}
    for batch in bulk.chunks(((pk, pick) for pk, pick in picked.items() if notes[pick] or highlights[pick]), BATCH):
        texts = bodies.texts([by_id[pk].body_id for pk, pick in batch if highlights[pick]])
        for pk, pick in batch:
            text = ArticleText(texts.get(by_id[pk].body_id, ""))
            found[pk] = Annotations(notes[pick], _passages(highlights[pick], text))
    return found


def _passages(highlights: list[Highlight], text: ArticleText) -> list[Passage]:
    passages = [Passage(each, text.find(each.text, each.before)) for each in highlights]
    return sorted(passages, key=lambda each: (each.is_gone, each.place.start if each.place else 0))
