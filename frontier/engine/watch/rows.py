"""One page of a list: its rows in order, its pager, and its other links."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple, Self

from extraction.article.days import date_in_address
from extraction.article.values import RawRow
from extraction.report import Kind, Link
from frontier.inputs.digests import digest

FEW_ROWS = 3  # with fewer headlines than this, a list may be one of short names, and every link counts as a row

_NEXT = re.compile(r"[\W_]*(?:[下后後]一?[页頁]|next page|older(?: \w+)?)[\W_]*", re.I)
_ONWARDS = re.compile(r"[\W_]*(?:next|(?:load|show) more|加载更多)[\W_]*|[›>»→]", re.I)
_NUMBER = re.compile(r"\W*(?:第|page )?(\d{1,3})[页頁]?\W*", re.I)
_LAST = re.compile(r"\W*(?:[末尾][页頁]|最后一页|last(?: page)?)\W*|>>", re.I)
_PAGED = re.compile(r"/page/(\d+)|[?&](?:paged?|pageno|pagenum|pageindex|pn)=(\d+)|/(?:index|default)[_-](\d+)\.", re.I)
_EXTENSION = re.compile(r"\.[a-z]{3,5}$")
_DIGITS = re.compile(r"\d+")


class ListRow(NamedTuple):
    digest: int  # of its key
    url: str
    text: str
    day: date | None  # beside it, or else in its address


@dataclass(frozen=True, slots=True)
class ListPage:
    rows: Sequence[ListRow]
    headlines: frozenset[int] = frozenset()  # the rows that are surely articles
    others: Sequence[ListRow] = ()  # every link that is no headline: its menus, mostly
    later_pages: Sequence[ListRow] = ()
    next_page: ListRow | None = None

    @classmethod
    def of(
        cls,
        url: str,
        links: Iterable[Link],
        found: Sequence[RawRow],
        is_wanted: Callable[[Link], bool],
        *,
        with_others: bool = True,
    ) -> Self:
        """`found` are the rows that its reader saw. Links that the crawl would not follow are left out."""
        written = {row.raw: row for row in found}
        listed: dict[int, ListRow] = {}
        headlines, pager = set(), []
        for link in links:
            row = written.get(link.raw)
            is_pager = not row and _is_pager(link, url)
            if not (row or is_pager or with_others) or link.kind != Kind.PAGE or link.url == url or not is_wanted(link):
                continue
            key = digest(link.key)
            each = ListRow(key, link.url, link.text, (row and row.published) or date_in_address(link.url))
            if row:
                headlines.add(key)
            elif is_pager:
                pager.append((link, each))
                continue
            if key not in listed or (each.day and not listed[key].day):
                listed[key] = each
        # A short headline is told by its address, which differs from the others' only in its numbers.
        shapes = {_DIGITS.sub("0", listed[key].url) for key in headlines}
        headlines |= {key for key, row in listed.items() if _DIGITS.sub("0", row.url) in shapes}
        rows = [row for key, row in listed.items() if key in headlines or len(headlines) < FEW_ROWS]
        others = [row for key, row in listed.items() if key not in headlines]
        later = [row for link, row in pager if _number(link.text) != 1 and row.digest not in headlines]
        return cls(rows, frozenset(headlines), others, later, _next_page(url, pager))

    @classmethod
    def of_listing(cls, links: Iterable[Link], dates: Mapping[str, date]) -> Self:
        rows = [
            ListRow(digest(link.key), link.url, link.text, dates.get(link.url) or date_in_address(link.url))
            for link in links
        ]
        return cls(rows, frozenset(row.digest for row in rows))

    @property
    def digests(self) -> list[int]:
        return [row.digest for row in self.rows]

    @property
    def links(self) -> list[ListRow]:
        return list({row.digest: row for row in (*self.rows, *self.others)}.values())


def is_later_page(url: str) -> bool:
    """By its address alone. Where pages are files, index_1.html is often the second."""
    paged = _PAGED.search(url)
    return bool(paged and (paged[3] or int((paged[1] or paged[2])[:9]) > 1))


def _is_pager(link: Link, url: str) -> bool:
    """Arrows also lead to columns, and numbers to a carousel's articles, so with those the address must agree."""
    if "next" in link.rel:
        return True
    if not _may_name_a_page(link.text[:40]):
        return False
    if _NEXT.fullmatch(link.text[:40]):
        return True
    path, target = url.partition("?")[0], link.url.partition("?")[0]
    folders = (path.rpartition("/")[0], _EXTENSION.sub("", path))
    is_beside = target.rstrip("/").rpartition("/")[0] in folders and bool(
        _DIGITS.search(target.rstrip("/").rpartition("/")[2])
    )
    return target == path or is_beside or is_later_page(link.url)


@lru_cache(maxsize=20_000)  # a site's lists repeat its menus
def _may_name_a_page(text: str) -> bool:
    return bool(_number(text) or _NEXT.fullmatch(text) or _ONWARDS.fullmatch(text) or _LAST.fullmatch(text))


def _is_next(link: Link) -> bool:
    return "next" in link.rel or bool(_NEXT.fullmatch(link.text[:40]) or _ONWARDS.fullmatch(link.text[:40]))


def _number(text: str) -> int:
    return int(found[1]) if (found := _NUMBER.fullmatch(text[:20])) else 0


def _next_page(url: str, pager: Sequence[tuple[Link, ListRow]]) -> ListRow | None:
    """The one that says so, or else the one after the number that is not a link."""
    if named := [row for link, row in pager if _is_next(link)]:
        return named[0]
    numbered = {_number(link.text): row for link, row in pager if _number(link.text)}
    if not is_later_page(url) and 2 in numbered:
        return numbered[2]
    return next((numbered[number] for number in sorted(numbered) if number > 1 and number - 1 not in numbered), None)
