"""Read a page: one parse, one walk, and then each question in turn."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from functools import cached_property

import turbohtml
from turbohtml import Document, Element

from extraction.article import bylines
from extraction.article.days import date_in_address
from extraction.article.entries import find_entries
from extraction.article.flattening import flatten
from extraction.article.headline import SHORTEST_HEADLINE, find_headline, headline_over_text
from extraction.article.kinds import LONG_TEXT, SHORT_TEXT, Signs
from extraction.article.layout import Layout, Line, fingerprint, size_of
from extraction.article.lists import find_lists, have_same_lists, rows_of
from extraction.article.paging import find_pager, labelled_links
from extraction.article.parts import Part, find_part
from extraction.article.pictures import pictures_in_body, sizeable
from extraction.article.publication import stated_date
from extraction.article.regions import Regions, Survey
from extraction.article.rows import Listed
from extraction.article.statements import Statements
from extraction.article.text import article_lines
from extraction.article.threads import Replies, find_replies, thread_lines
from extraction.article.values import Article, PageKind, Paragraph
from extraction.pagers import PagerLink


@dataclass
class Page:
    """A tree, and the lines that it shows. It keeps what a second reading would only work out again."""

    url: str
    document: Document
    body: Element
    statements: Statements
    layout: Layout
    replies: Replies | None = None  # if it is a thread
    _surveys: dict[Line | None, Survey] = field(default_factory=dict, init=False)

    @cached_property
    def labelled_links(self) -> list[PagerLink]:
        return labelled_links(self.document, self.url)

    def survey(self, headline: Line | None) -> Survey:
        if headline not in self._surveys:
            self._surveys[headline] = Survey(self.layout, headline)
        return self._surveys[headline]


@dataclass(frozen=True, slots=True)
class Parsed:
    """An article, with the page and the lines that it came from."""

    article: Article
    page: Page
    regions: Regions
    headline: Line | None  # where it shows one
    main: list[Line]  # the text, with the links that are listed in it
    listed: list[Listed]

    @property
    def body(self) -> Element:
        return self.page.body

    @property
    def shows_headline(self) -> bool:
        return self.headline is not None

    @property
    def headed_text(self) -> str:
        return "\n".join(filter(None, (self.article.headline if self.shows_headline else "", self.article.text)))

    def fingerprints(self) -> frozenset[int]:
        """Of its title, and of the lines that could be taken for a text or a headline if all its site repeats them."""
        lines = (line for line in self.page.layout.lines if not line.is_link and not self.regions.teasers[line.number])
        return frozenset([fingerprint(self.page.statements.title), *(line.fingerprint for line in lines)])

    def without(self, repeated: frozenset[int]) -> "Parsed":
        """As it reads once the lines with these fingerprints are known to be on all its site's pages."""
        title = self.page.statements.title
        is_named = fingerprint(title) in repeated and self.article.headline in title
        used = [*filter(None, [self.headline]), *(self.main if self.article.kind is PageKind.ARTICLE else ())]
        if not is_named and not any(line.fingerprint in repeated for line in used):
            return self
        lines = {line for line in self.page.layout.lines if line.fingerprint in repeated}
        again = _read(self.page, lines, title if is_named else "", self)
        headline = again.article.headline or self.article.headline
        return replace(again, article=replace(again.article, headline=headline))


def read_article(html: str, url: str = "") -> Article:
    """Without `url` no date is inferred, and no parts are found."""
    return parse(html, url).article


def parse(html: str, url: str) -> Parsed:
    document = turbohtml.parse(html, positions=False)
    statements, body = Statements(document), document.find("body") or Element("body")
    layout = flatten(body)
    parsed = _read(Page(url, document, body, statements, layout if layout.lines else flatten(body, whole=True)))
    regions, is_list = parsed.regions, parsed.article.kind is PageKind.LIST
    if any(regions.comments) and (replies := find_replies(url, html, statements, regions, is_list=is_list)):
        return _read(replace(parsed.page, layout=flatten(body, whole=True), replies=replies))
    return parsed


def _read(page: Page, repeated: Set[Line] = frozenset(), site_title: str = "", first: Parsed | None = None) -> Parsed:
    url, statements, layout = page.url, page.statements, page.layout
    headline = find_headline(layout, statements, url, repeated, site_title)
    regions = Regions(page.survey(headline.line), repeated)
    if better := headline_over_text(headline, regions):
        headline, regions = better, Regions(page.survey(better.line), repeated)
    lines, hint = article_lines(regions), date_in_address(url)
    if first and have_same_lists(first.regions, regions):
        listed, rows = first.listed, first.article.rows
    else:
        listed = find_lists(regions, url)
        rows = rows_of(listed, regions)
    near = bylines.lines_near(regions, lines, listed)
    stated = stated_date(statements, regions, near, lines, hint)
    entered = {each.anchor.raw for each in listed}  # a carousel numbers its links to articles
    turns = [link for link in page.labelled_links if link.raw not in entered]
    pictures = pictures_in_body(layout, regions.headline, regions.core, lines)
    kind = Signs(
        regions, statements, page.body, url, headline.text, lines, listed, turns, bool(stated), near, bool(pictures)
    ).kind()
    given = [] if kind is PageKind.LIST else _given_text(statements, lines)
    if page.replies and (posts := thread_lines(regions, lines, page.replies)):
        kind, lines, given = PageKind.ARTICLE, posts, []
    if kind is PageKind.ARTICLE or given:
        main, part = regions.spanned(lines), find_part(url, turns)
        kind, lines = PageKind.ARTICLE, given or lines
    else:
        main, part = regions.unfurnished(), Part()
        lines, near, pictures = [line for line in main if line is not headline.line], [], []
    article = Article(
        kind=kind,
        headline=headline.text,
        paragraphs=tuple([Paragraph(line.text, line.role, line.cells) for line in lines]),
        published=stated or hint,
        published_inferred=not stated and hint is not None,
        author=bylines.author(statements, near),
        credit=bylines.credit(statements, near),
        document_number=bylines.document_number(headline.text, near),
        part=part.number,
        first_part=part.first,
        next_part=part.following,
        rows=rows,
        pager=find_pager(page.document, turns, url, is_article=kind is PageKind.ARTICLE),
        entries=find_entries(regions, listed, is_signed=bool(stated) and size_of(headline.text) >= SHORTEST_HEADLINE),
        pictures=sizeable(pictures),
        links=tuple(dict.fromkeys([anchor.raw for line in lines for anchor in line.anchors])),
    )
    return Parsed(article, page, regions, headline.line, main, listed)


def _given_text(statements: Statements, shown: list[Line]) -> list[Line]:
    """A page whose scripts are to show its text may hold a summary for readers, and the whole for machines."""
    if not (source := statements.article_body()) or sum(line.size for line in shown) >= SHORT_TEXT:
        return []
    lines = flatten(turbohtml.parse_fragment(source if "</p>" in source else source.replace("\n", "<br>"))).lines
    return lines if sum(line.prose for line in lines) >= LONG_TEXT else []
