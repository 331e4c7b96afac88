"""Documents as a judge reads them: a few columns, and their terms, which are counted anew only when out of date."""

from collections.abc import Collection, Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple

from django.db.models import QuerySet
from isal import isal_zlib

from frontier.corpus import bodies
from frontier.corpus.downloads import Download
from frontier.models import Body, Document, KindChoice
from frontier.reading.members import Scored
from frontier.reading.readings import Content
from frontier.reading.saved import stamp
from frontier.reading.transcripts import scored_text
from frontier.relevance.keywords import Keywords
from frontier.relevance.terms import Terms
from frontier.storage import bulk

STAMP = 8  # bytes


class Row(NamedTuple):
    id: int
    digest: int
    url: str
    title: str
    headline: str
    kind: str
    file_name: str
    body_id: str
    part_of: int | None
    joined: bool
    withheld: bool
    gone: bool
    mark: bool | None
    terms: bytes | None
    score: float | None
    own_score: float | None
    nearness: float | None
    relevant: bool

    @property
    def heading(self) -> str:
        return self.headline or self.title

    @property
    def place(self) -> str | None:
        return _place(self.kind, self.url)


def rows_of(documents: QuerySet[Document]) -> list[Row]:
    return [*map(Row._make, documents.values_list(*Row._fields))]


def rows_by_digest(topic_id: int, digests: Collection[int]) -> list[Row]:
    return _rows_by("digest", topic_id, digests)


def rows_of_later_parts(topic_id: int, firsts: Collection[int]) -> list[Row]:
    return _rows_by("part_of", topic_id, firsts)


def _rows_by(column: str, topic_id: int, digests: Collection[int]) -> list[Row]:
    return [*map(Row._make, bulk.select(Document, Row._fields, ("topic_id", topic_id), column, digests))]


def texts_of(body_ids: Collection[str], keywords: Keywords) -> dict[str, Scored]:
    """Each under its headline, as it is scored."""
    return {
        digest: scored_text(isal_zlib.decompress(text_data).decode(), layout_data, keywords)
        for chunk in bulk.chunks(body_ids)
        for digest, text_data, layout_data in Body.objects.filter(pk__in=chunk).values_list(
            "pk", "text_data", "layout_data"
        )
    }


class StoredTerms:
    """A document's `terms` column begins with stamps of all that they were counted from, so none is used stale.

    The first is of its text, and the second of the keywords and its place.
    """

    def __init__(self, keywords: Keywords) -> None:
        self._keywords = keywords
        self.stamp, self._reader = stamp(keywords), stamp()
        self.unsaved: dict[int, bytes] = {}  # by document id

    def of(self, rows: Iterable[Row], at_hand: Mapping[bytes, Content] = {}) -> dict[int, Terms]:
        """By digest. Less those whose copy has been replaced, and its body deleted, since the row was read."""
        found, missing = {}, []
        for row in rows:
            stamped = self._stamp(row.body_id, row.heading, row.place)
            data = self.unsaved.get(row.id) or bytes(row.terms or b"")
            if (content := at_hand.get(stamped)) and content.terms and content.terms_data:
                found[row.digest] = content.terms
                if not data.startswith(stamped):
                    self.unsaved[row.id] = stamped + content.terms_data
            elif data.startswith(stamped):
                found[row.digest] = Terms.from_bytes(data[len(stamped) :])
            else:
                # Which part of a file is read may depend on the keywords: an archive is judged by its best member.
                is_same_text = data.startswith(stamped[:STAMP]) and not row.file_name
                missing.append((row, stamped, Terms.from_bytes(data[len(stamped) :]) if is_same_text else None))
        texts = texts_of({row.body_id for row, _, _ in missing}, self._keywords)
        for row, stamped, earlier in missing:
            if scored := texts.get(row.body_id):
                terms = Terms.of(row.heading, scored.text, self._keywords, row.place, earlier)
                found[row.digest], self.unsaved[row.id] = terms, stamped + terms.to_bytes()
        return found

    def at_hand(self, downloads: Iterable[Download]) -> dict[bytes, Content]:
        """What a crawl with these keywords has counted already."""
        found = {}
        for download in downloads:
            if (content := download.content) and content.terms:
                heading, body_id = content.article.headline or content.title, bodies.key(download.body, content)
                place = _place(content.article.kind.value, download.response.url)
                found[self._stamp(body_id, heading, place)] = content
        return found

    def _stamp(self, body_id: str, heading: str, place: str | None) -> bytes:
        return _hash(f"{body_id} {heading}", self._reader) + _hash(f"{place}", self.stamp)


def _hash(text: str, key: bytes) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=STAMP, key=key).digest()


def _place(kind: str, url: str) -> str | None:
    """As `Terms.of` takes it. A list keeps no company, and a file none by its directory."""
    return None if kind == KindChoice.LIST else "" if kind == KindChoice.FILE else url
