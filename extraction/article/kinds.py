"""Is a page an article, a list of other pages, or neither? The signs of each are counted, and the more win."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from turbohtml import Element

from extraction.article import phrases
from extraction.article.days import find_date, has_year
from extraction.article.headline import MOST_LINES_OVER_TEXT, SHORTEST_HEADLINE
from extraction.article.layout import Line, size_of
from extraction.article.regions import Regions
from extraction.article.rows import LEAST_SERIES, Listed
from extraction.article.statements import NEAREST_BOXES, Statements
from extraction.article.values import PageKind
from extraction.pagers import PagerLink, is_later_page

LONG_TEXT = 1200  # bytes of prose, which few lists have of their own
SHORT_TEXT = 400  # bytes of prose that a list's description or a form's instructions stay under
MANY_LINKS = 20  # a login page or a shell has fewer
FEW_ROWS = 5  # fewer may be an article's references
PAGER = 2  # what a pager counts as a sign of a list

_LIST_ADDRESS = re.compile(
    r"/(?:tags?|categor(?:y|ies)|authors?|taxonomy|search)/|[?&](?:cat|tag|author)="
    r"|/list(?:[_-][\d_-]+)?\.\w+$|/(?:list|archives?|(?:19|20)\d\d/[01]\d)(?:/|/index\.\w+)?$",
    re.IGNORECASE,
)
_LIST_CLASSES = frozenset({"archive", "category", "tag", "search-results", "page-taxonomy", "path-taxonomy", "paged"})
_UTILITY = re.compile(
    r"(?:user |member |site |advanced )?(?:log ?in|sign ?(?:in|up)|register|search|error|40[34]|(?:page )?not found)\b"
    r"|\w{,4}(?:登[录錄入陆]|注册|註冊|搜索|搜尋|检索|页面不存在)$",
    re.IGNORECASE,
)


@dataclass
class Signs:
    """What a page shows of its kind."""

    regions: Regions
    statements: Statements
    body: Element
    url: str
    headline: str
    text: list[Line]  # if it is an article
    listed: list[Listed]
    turns: list[PagerLink]
    is_dated: bool  # it states a date of its own
    near: list[Line]  # where a byline would stand
    has_pictures: bool  # or a viewer, under its headline

    def kind(self) -> PageKind:
        """A notice that is taken for a list is hidden, so a tie goes to the article if there is anything to read."""
        if self._prose < SHORT_TEXT and not (self._is_headed and self.is_dated) and self._is_utility():
            return PageKind.OTHER
        article, listing = sum(self.of_article().values()), sum(self.of_list().values())
        if article <= listing + PAGER and self._is_paged():  # it takes every line to tell, so only where it may decide
            listing += PAGER
        if article > listing or (article == listing and self._has_body):
            return PageKind.ARTICLE
        if listing or self._rows or len(self.body.select("a[href]")) >= MANY_LINKS:
            return PageKind.LIST  # though it may be an empty one
        return PageKind.ARTICLE if self.text else PageKind.OTHER

    def of_article(self) -> dict[str, int]:
        return {
            "a headline longer than a column's name": self._is_headed and (self._has_body or self.is_dated),
            "a date": self.is_dated and (self.regions.headline is not None or self._has_body),
            "a byline": 2 * self._has_byline,
            "a body": self._has_body,
            "some length": self._prose >= SHORT_TEXT,
            "great length": self._prose >= LONG_TEXT,
        }

    def of_list(self) -> dict[str, int]:
        prose, rows = self._prose, self._rows
        listed = sum(line.size for each in rows for line in each.lines(self.regions.layout) if not line.is_attachment)
        count = len(rows) + sum(each.is_teaser or has_year(each.line.text) for each in rows)
        is_short = prose < SHORT_TEXT
        return {
            "a list's address": 3 * bool(_LIST_ADDRESS.search(self.url)),
            "a folder's index": 2 * (is_short and self._is_folder()),
            "a list's name": 3 * self._calls_itself_a_list(),
            "more listed than said": listed > prose and (count >= FEW_ROWS or not self._has_body),
            "far more listed": 2 * (listed > LEAST_SERIES * prose and count >= FEW_ROWS * (2 if prose else 1)),
            "its headline is an item's": 2 * (is_short and self._is_item()),
            "a blurb over dated rows": (4 if self.regions.headline else 2) * self._has_blurb(),
            "many dates": 2 * (is_short and _count_days(self._datelines()) >= LEAST_SERIES),
            "files of many days": 3 * (is_short and _count_days(self._files()) >= LEAST_SERIES),
        }

    @cached_property
    def _is_headed(self) -> bool:
        return self.regions.headline is not None and size_of(self.headline) >= SHORTEST_HEADLINE

    @cached_property
    def _has_byline(self) -> bool:
        if not (headline := self.regions.headline) or not self.is_dated:
            return False
        close = (line for line in self.near if abs(line.number - headline.number) <= MOST_LINES_OVER_TEXT)
        return any(phrases.is_byline_or_date(line) and line not in self._entered for line in close)

    @cached_property
    def _entered(self) -> set[Line]:
        """The lines that tell of other pages."""
        layout = self.regions.layout
        rows = [each for each in self.listed if each.is_teaser or each.in_series or has_year(each.line.text)]
        rows = [each for each in rows if each.is_teaser or not each.line.is_attachment]
        return {line for each in rows for line in each.lines(layout)}

    @cached_property
    def _prose(self) -> int:
        """A few sentences in a footer are not the page's. A long text is, whatever its box is called."""
        own = [line for line in self.text if line.prose and line not in self._entered and not line.is_attachment]
        if (prose := sum([line.prose for line in own])) >= LONG_TEXT:
            return prose
        return sum([line.prose for line in own if not self.regions.beside[line.number]])

    @cached_property
    def _has_body(self) -> bool:
        if self._prose or any(line.is_attachment for line in self.text):
            return True
        if sum(line.size for line in self.text if line not in self._entered and not line.is_link) >= SHORT_TEXT:
            return True
        return self.has_pictures and (self._is_headed or self.is_dated)

    @cached_property
    def _rows(self) -> list[Listed]:
        """Those that it is there to show. Under a column's name, dated ones and teasers count wherever they stand."""
        regions, is_column = self.regions, not (self._is_headed and self._has_body)
        return [
            each
            for each in self.listed
            if not regions.beside[each.line.number] and not each.line.is_attachment
            if regions.frame.holds(each.line) or (is_column and (each.is_teaser or phrases.is_dateline(each.line)))
        ]

    def _calls_itself_a_list(self) -> bool:
        return self.statements.is_collection or not _LIST_CLASSES.isdisjoint((self.body.attr("class") or "").split())

    def _is_paged(self) -> bool:
        addresses = [self.url, *(link.url for link in self.turns)]
        return any(map(is_later_page, addresses)) or any(map(phrases.turns_pages, self.regions.layout.lines))

    def _is_item(self) -> bool:
        headline = self.regions.headline
        return headline is not None and any(box.tag == "li" for box in headline.box.nearest(NEAREST_BOXES))

    def _is_folder(self) -> bool:
        """It lists pages that lie under its own address."""
        folder = "/" + self.url.split("/", 3)[-1]
        return folder.endswith("/") and folder != "/" and any(folder in each.anchor.raw for each in self._rows)

    def _has_blurb(self) -> bool:
        """However long, an undated text under no more than a column's name only introduces the dated rows."""
        if self._is_headed or self.is_dated or len(self._rows) < FEW_ROWS:
            return False
        end = max((line.number for line in self.text if line.prose and line not in self._entered), default=0)
        under = (each for each in self._rows if each.start > end and self.regions.frame.holds(each.line))
        return sum(any(has_year(line.text) for line in each.lines(self.regions.layout)) for each in under) >= FEW_ROWS

    def _datelines(self) -> list[Line]:
        """As of entries that scripts open. An article has two at most, of its publication and its revision."""
        lines = filter(phrases.is_dateline, self.regions.layout.within(self.regions.frame))
        return [line for line in lines if not line.cells and self.regions.is_own(line)]

    def _files(self) -> list[Line]:
        """With the dates under them. Those of a dated notice are its attachments, whatever their days."""
        under = [line for above, line in pairwise(self.text) if above.is_attachment and phrases.is_dateline(line)]
        return [] if self._prose and self.is_dated else [line for line in self.text if line.is_attachment] + under

    def _is_utility(self) -> bool:
        """A login, a search form, an error, or a shell that scripts were to fill."""
        if len(self._rows) >= FEW_ROWS:
            return False
        if size_of(self.headline) < SHORTEST_HEADLINE and _UTILITY.match(self.headline):
            return True
        if self.body.select_one("input[type=password i]") is not None:
            return len(self.body.select("a[href]")) < MANY_LINKS
        return len(self.text) <= 2 and any(phrases.asks_for_scripts(line.text) for line in self.text)


def _count_days(lines: list[Line]) -> int:
    return len({find_date(line.text) for line in lines} - {None})
