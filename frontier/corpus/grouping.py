"""List duplicates under one result."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Window
from django.db.models.functions import Coalesce, RowNumber

from frontier.events.setbacks import tells_of_setback
from frontier.models import Change, Document, Page

SHOWN = 10  # duplicates listed under one result; the rest are only counted
GROUPS = Count("duplicate_group", distinct=True) + Count("pk", filter=Q(duplicate_group=None))
Row = TypeVar("Row", Page, Document)


@dataclass(frozen=True, slots=True)
class Group(Generic[Row]):
    first: Row
    duplicates: list[Row]  # up to SHOWN of them
    count: int  # of all its duplicates

    @property
    def unlisted(self) -> int:
        return self.count - len(self.duplicates)

    @property
    def has_setback(self) -> bool:
        """Whether a duplicate's headline says that the matter was withdrawn, put off or corrected."""
        return any(tells_of_setback(each.heading, self.first.heading) for each in self.duplicates)


class Grouped(Generic[Row]):
    """Ordered pages or documents as `Group`s, for a Paginator. The earliest live one of a group stands for it."""

    def __init__(self, rows: QuerySet[Row]) -> None:
        self._rows: QuerySet[Row] = rows

    def count(self) -> int:
        return int(self._rows.aggregate(groups=GROUPS)["groups"])

    __len__ = count

    def count_by(self, field: str) -> dict[int, int]:
        return dict(self._rows.order_by().values_list(field).annotate(groups=GROUPS))

    def count_up_to(self, most: int) -> int:
        """Far quicker where there are many more."""
        return self._rows.values_list(Coalesce("duplicate_group", "digest")).distinct()[:most].count()

    def __getitem__(self, part: slice) -> list[Group[Row]]:
        return with_duplicates(list(self.firsts()[part]), self._rows)

    def firsts(self) -> QuerySet[Row]:
        gone = Q(change=Change.GONE) if self._rows.model is Page else Q(gone=True)
        own_crawl = Q(crawl=OuterRef("crawl")) if self._rows.model is Page else Q()
        same = members_of(self._rows).filter(own_crawl, duplicate_group=OuterRef("duplicate_group"))
        live, earlier = same.exclude(gone), Q(pk__lt=OuterRef("pk"))
        leading = ~Exists(live.filter(earlier)) & (~gone | (~Exists(live) & ~Exists(same.filter(earlier))))
        return self._rows.filter(leading)


def with_duplicates(firsts: Collection[Row], among: QuerySet[Row]) -> list[Group[Row]]:
    rows: Collection[Page | Document] = firsts
    crawls = {row.crawl_id for row in rows if isinstance(row, Page)}  # for the index; documents may span topics
    others = (
        members_of(among)
        .filter(Q(crawl__in=crawls) if crawls else Q(), duplicate_group__in=[row.duplicate_group for row in firsts])
        .exclude(pk__in=[row.pk for row in firsts])
        .annotate(
            place=Window(RowNumber(), partition_by=F("duplicate_group"), order_by="pk"),
            members=Window(Count("pk"), partition_by=F("duplicate_group")),
        )
    )
    duplicates: dict[int | None, list[Row]] = defaultdict(list)
    counts: dict[int | None, int] = defaultdict(int)
    for row in others.filter(place__lte=SHOWN).order_by("place"):
        duplicates[row.duplicate_group].append(row)
        counts[row.duplicate_group] = row.members
    return [Group(row, duplicates[row.duplicate_group], counts[row.duplicate_group]) for row in firsts]


def members_of(among: QuerySet[Row]) -> QuerySet[Row]:
    """The same rows, with their filter tried on each by id. Or SQLite would scan its index for every group."""
    return among.model.objects.filter(Exists(among.filter(pk=OuterRef("pk"))))
