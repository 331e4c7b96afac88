"""Paging through results that move while they are read: a mark takes one out of the list, and scores all anew.

So the next page is not the next twenty by number, but the best twenty that the earlier pages did not show.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.paginator import Page as Listed
from django.db.models import Q
from django.http import HttpRequest

from crawlsite.dashboard.lists import paginate
from frontier.corpus.grouping import Grouped
from frontier.corpus.search import BrowseAcross, Hit, Results
from frontier.storage import bulk

MOST_REMEMBERED = 50  # pages of one list; later ones go by number, as all do once the list is forgotten
SHOWN = LocMemCache("shown", {"TIMEOUT": 12 * 3600, "OPTIONS": {"MAX_ENTRIES": 500}})

Shown = list[tuple[int, int | None]]  # each result's digest and group of duplicates, in the order shown
Rows = Grouped[Any] | Results


@dataclass(frozen=True, slots=True)
class _After:
    """A list for a Paginator, whose first places are taken."""

    taken: int
    rest: Rows

    def count_beyond(self, least: int) -> tuple[int, bool]:
        rest, least = self.rest, least - self.taken
        count, is_all = rest.count_beyond(least) if isinstance(rest, BrowseAcross) else (len(rest), True)
        return self.taken + count, is_all

    def __getitem__(self, part: slice) -> list[Any]:
        return self.rest[max(part.start - self.taken, 0) : max(part.stop - self.taken, 0)]


def paginate_unseen(request: HttpRequest, results_without: Callable[[Q], Rows], size: int) -> Listed[Any]:
    key, asked = _key(request), request.GET.get("page", "")
    number = int(asked) if asked.isdecimal() and len(asked) < 10 else 1
    earlier: Shown = SHOWN.get(key, [])[: max(number - 1, 0) * size]
    digests, groups = [digest for digest, _ in earlier], [group for _, group in earlier if group is not None]
    seen = Q(digest__in=bulk.listed(digests)) | Q(duplicate_group__in=bulk.listed(groups)) if earlier else Q()
    listed = _page(request, _After(len(earlier), results_without(seen)), number, size)
    if earlier and not listed:  # nothing is left, so the last page is shown again
        return _page(request, _After(0, results_without(Q())), number, size)
    if len(listed) == size and len(earlier) == (listed.number - 1) * size and listed.number <= MOST_REMEMBERED:
        firsts = [(each.group if isinstance(each, Hit) else each).first for each in listed]
        SHOWN.set(key, earlier + [(row.digest, row.duplicate_group) for row in firsts])
    return listed


def _page(request: HttpRequest, results: _After, number: int, size: int) -> Listed[Any]:
    """Counted far enough to know whether another page follows."""
    count, is_all = results.count_beyond(number * size)
    return paginate(request, results, count=count, size=size, has_more=not is_all)


def _key(request: HttpRequest) -> str:
    """One for each session, list and filter."""
    chosen = sorted((name, value) for name, value in request.GET.items() if name != "page")
    return hashlib.sha256(ascii((request.session.session_key, request.path, chosen)).encode()).hexdigest()
