"""Ranked search over the documents of one topic, or of several."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

from django.db.models import Q
from django.utils.text import Truncator

from frontier.corpus import bodies
from frontier.corpus.filters import Filter, Verdict, by_date
from frontier.corpus.grouping import SHOWN, Group, Grouped, Row, with_duplicates
from frontier.corpus.snippets import Highlighter, Piece
from frontier.corpus.verdicts.rows import texts_of
from frontier.models import Document, Topic
from frontier.relevance.lexemes import LONGEST_TEXT
from frontier.relevance.queries import Query
from frontier.storage.index import search_index

# Ranking costs time for every match, so a word that is on every page is ranked only among the newest documents
# that have it, and the newest that have it in their titles.
MOST_RANKED = 2000
LEAST_COUNTED = 500  # results of several topics
LONGEST_HEADING = 500  # characters
UNSHOWN = ("terms", "saved_reading")


@dataclass(frozen=True, slots=True)
class Hit(Generic[Row]):
    group: Group[Row]
    title: list[Piece]
    snippet: list[Piece]

    @property
    def documents(self) -> list[Row]:
        return [self.group.first] + self.group.duplicates  # noqa: RUF005  # mypy misreads the unpacking


class Search:
    """Hits, best first, for a Paginator. Of several duplicates that match, the best live one stands for the rest.

    An address that several topics have counts once, as in `Filter.across`.
    """

    def __init__(self, topic: Topic | Sequence[Topic], wanted: Filter, without: Q | None = None) -> None:
        self._query, topics = Query.parse(wanted.query), [topic] if isinstance(topic, Topic) else topic
        self._unranked = partial(browse, topics, wanted, "", without)
        among = replace(wanted, query="").of_each(topics).exclude(without or Q())
        ranked = partial(search_index().ranked, topics[0].pk if len(topics) == 1 else None, self._query, among)
        matches = ranked(MOST_RANKED) if self._query and topics else []
        self.is_partial = len(matches) == MOST_RANKED
        if self.is_partial:
            matches += ranked(MOST_RANKED, titles_only=True)
        self._digests = {match.digest for match in matches}
        least_first = sorted(matches, key=lambda match: (match.relevant, -match.document_id))
        matches = list({match.digest: match for match in least_first}.values())
        groups: dict[int, dict[int, bool]] = defaultdict(dict)
        for match in sorted(matches, key=lambda match: (-match.rank, match.document_id)):
            groups[match.duplicate_group or match.document_id][match.document_id] = match.gone
        self._ids = [sorted(gone, key=gone.__getitem__) for gone in groups.values()]

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self) -> list[int]:
        """Of the document that stands for each hit. The matches that were too many to rank come last."""
        rest = self._unranked().ids(self._digests) if self.is_partial else []
        return [ids[0] for ids in self._ids] + rest

    def __getitem__(self, part: slice) -> list[Hit[Document]]:
        return hits_of(_groups_of(self._ids[part]), Highlighter(self._query.terms))


class Browse:
    """All that the filter lets through, unranked: in a `DateOrder`, or else the nearest miss or last find first."""

    is_partial = False

    def __init__(
        self, topic: Topic | Sequence[Topic], wanted: Filter, order: str = "", without: Q | None = None
    ) -> None:
        self._terms = Query.parse(wanted.query).terms
        documents = wanted.across([topic] if isinstance(topic, Topic) else topic)
        if without:  # by their ids, which the list's own index has
            documents = documents.exclude(pk__in=Document.objects.filter(without).values("pk"))
        unranked = ("-nearness", "pk") if wanted.verdict == Verdict.NEAR_MISS else ("-pk",)
        self._documents = (by_date(documents, order) if order else documents.order_by(*unranked)).defer(*UNSHOWN)
        self._groups = Grouped(self._documents)

    def __len__(self) -> int:
        return len(self._groups)

    def ids(self, unwanted_digests: Container[int] = ()) -> list[int]:
        return [
            pk for pk, digest in self._groups.firsts().values_list("pk", "digest") if digest not in unwanted_digests
        ]

    def __getitem__(self, part: slice) -> list[Hit[Document]]:
        return self._hits(self._groups[part])

    def _hits(self, groups: list[Group[Document]]) -> list[Hit[Document]]:
        """Where no words are sought, an archive opens with the member that it is judged by."""
        archives = [each.first for each in groups if each.first.file_name and each.first.attachments]
        members = {
            archive.pk: scored.text
            for archive in (() if self._terms else archives)
            for scored in texts_of([archive.body_id], archive.topic.parsed_keywords()).values()
        }
        return hits_of(groups, Highlighter(self._terms), given=members)


class BrowseAcross(Browse):
    """For several topics. To count all is slow, so a screen asks for `count_beyond`, which also finds its page."""

    _counted: Sequence[int] = ()

    def count_beyond(self, least: int) -> tuple[int, bool]:
        """How many there are, or a smaller number that is over `least`. With whether that is all."""
        most = max(least + 1, LEAST_COUNTED)
        self._counted = list(self._groups.firsts().values_list("pk", flat=True)[:most])
        return len(self._counted), len(self._counted) < most

    def __getitem__(self, part: slice) -> list[Hit[Document]]:
        if part.stop is None or part.stop > len(self._counted):
            return super().__getitem__(part)
        found = Document.objects.defer(*UNSHOWN).in_bulk(self._counted[part])
        firsts = [found[pk] for pk in self._counted[part] if pk in found]
        return self._hits(with_duplicates(firsts, self._documents))


Results = Search | Browse


def hits(topics: Sequence[Topic], wanted: Filter, order: str = "", without: Q | None = None) -> Results:
    """Ranked, if there are words to rank by and no other order is asked for."""
    is_ranked = bool(Query.parse(wanted.query).terms) and not order
    return Search(topics, wanted, without) if is_ranked else browse(topics, wanted, order, without)


def browse(topics: Sequence[Topic], wanted: Filter, order: str, without: Q | None = None) -> Browse:
    return (Browse if len(topics) == 1 else BrowseAcross)(topics, wanted, order, without)


def _groups_of(results: list[list[int]]) -> list[Group[Document]]:
    """Each is given as the ids of its documents, the one that stands for it first."""
    found = Document.objects.defer(*UNSHOWN).in_bulk([pk for ids in results for pk in ids[: SHOWN + 1]])
    return [
        Group(documents[0], documents[1:], len(ids) - 1)
        for ids in results
        if (documents := [found[pk] for pk in ids if pk in found])
    ]


def end_of_index(document: Document) -> int | None:
    """About how many of its characters can be searched, if that is not all of them."""
    length = len(document.body.text)
    held = int(min(length, LONGEST_TEXT) * search_index().share_held(document.pk))
    return held if held < length else None


def hits_of(
    groups: list[Group[Row]], highlighter: Highlighter, within: int | None = None, given: Mapping[int, str] = {}
) -> list[Hit[Row]]:
    """A snippet is sought `within` so many characters, or in all the text. A row's text may be `given`, by its id."""
    texts = bodies.texts([group.first.body_id for group in groups if group.first.pk not in given])
    ends = [None if group.first.file_name else within for group in groups]  # a long file may come to its subject late
    return [
        _hit(group, given.get(group.first.pk, texts.get(group.first.body_id, ""))[:end], highlighter)
        for group, end in zip(groups, ends, strict=True)
    ]


def _hit(group: Group[Row], text: str, highlighter: Highlighter) -> Hit[Row]:
    heading = highlighter.whole(Truncator(group.first.heading).chars(LONGEST_HEADING))
    snippet = highlighter.snippet(text)
    if not _has_mark(heading + snippet) and group.first.heading not in group.first.title:
        title = highlighter.whole(group.first.title)  # the words may stand only here
        snippet = title if _has_mark(title) else snippet
    return Hit(group, heading, snippet)


def _has_mark(pieces: list[Piece]) -> bool:
    return any(piece.marked for piece in pieces)
