"""What every reader returns. With slots, these would be several times slower to pickle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Self

from extraction.article.languages import language
from extraction.article.outline import Outline
from extraction.article.values import Article, PageKind
from extraction.files.reasons import INLINE_PICTURES, PENDING
from extraction.reasons import Reason
from extraction.report import Link, Rejection
from frontier.reading.listings import Listing
from frontier.reading.members import best_member
from frontier.reading.signatures import Signature
from frontier.reading.transcripts import Transcript
from frontier.relevance.keywords import Keywords
from frontier.relevance.terms import Terms
from frontier.relevance.texts import Text, text_lexemes, title_lexemes

NO_OUTLINE = Outline("")


@dataclass(frozen=True)
class Lookups:
    """What the search index and the groups of duplicates find a text by."""

    title_lexemes: str
    text_lexemes: str
    signature: Signature

    @classmethod
    def of(cls, title: str, article: Article, headline: Text, text: Text) -> Self:
        return cls(
            title_lexemes(title, headline),
            text_lexemes(text, article.document_number, article.author, article.credit),
            Signature.of(headline, text, article.document_number),
        )


@dataclass(frozen=True)
class Content:
    """What is scored, and what the collection keeps besides the body. It is all worked out in the reader process."""

    title: str
    article: Article  # less its paragraphs, which are slow to hand over
    text: str
    headed_text: str  # under its headline, if it shows one
    language: str
    needs_javascript: bool
    terms: Terms | None  # None if no score is wanted
    text_data: bytes  # this and the next are its `Transcript`
    layout_data: bytes
    terms_data: bytes | None
    ready_lookups: Lookups | None = None  # not saved, as an unchanged page is seldom indexed again
    file_name: str = ""  # only a file has one
    unread: Reason | None = None  # why a file's text is not whole
    recognised: bool = False  # whether any of it was read off pictures
    fingerprints: frozenset[int] = frozenset()  # of its lines, while its site is being learned; not saved

    @classmethod
    def of(
        cls,
        title: str,
        article: Article,
        keywords: Keywords | None,
        transcript: Transcript | None = None,
        *,
        url: str = "",
        stated_language: str = "",
        needs_javascript: bool = False,
        file_name: str = "",
        unread: Reason | None = None,
    ) -> Self:
        """The `transcript` is the article's own, unless one is given."""
        transcript = transcript or Transcript.of(article)
        headline, text = Text(article.headline or title), Text(transcript.text)
        headed_text = "\n".join(filter(None, (transcript.headline, text.given)))
        terms = None
        if keywords:
            scored = best_member(headed_text, {member.name for member in transcript.members}, keywords).text
            place = None if article.kind == PageKind.LIST else url
            terms = Terms.of_texts(headline, _as_text(scored, text, text.under(headline)), keywords, place)
        return cls(
            title,
            replace(article, paragraphs=(), links=()),
            text.given,
            headed_text,
            language(headed_text or title, stated_language),
            needs_javascript,
            terms,
            *transcript.packed(),
            terms.to_bytes() if terms else None,
            Lookups.of(title, article, headline, text),
            file_name,
            unread,
        )

    @property
    def is_pending(self) -> bool:
        """Whether it is a file that has to be read further in the background."""
        return self.unread is not None and self.unread.code in PENDING

    @property
    def inline_pictures(self) -> list[str]:
        """The keys of those in its page that are still to be recognised."""
        return self.transcript.inline_pictures if self.unread and self.unread.code == INLINE_PICTURES.code else []

    @cached_property
    def lookups(self) -> Lookups:
        title, article = self.title, self.article
        return self.ready_lookups or Lookups.of(title, article, Text(article.headline or title), Text(self.text))

    @property
    def transcript(self) -> Transcript:
        return Transcript.unpacked(self.text, self.layout_data)


@dataclass(frozen=True)
class Reading:
    """A sitemap, a feed and a redirect have only links."""

    links: Sequence[Link] = ()
    rejected: Sequence[Rejection] = ()
    content: Content | None = None
    outline: Outline = NO_OUTLINE  # where its links stand
    robots: frozenset[str] = frozenset()  # its own directives, such as noindex
    omissions: Sequence[Reason] = ()  # what was left unread, being over a limit
    seconds: float = 0.0  # of work
    files: Sequence[Link] = ()  # likely ones; those of kind OBJECT are shown by the page, and not among `links`
    furniture: frozenset[str] = frozenset()  # the raw values of those that stand in menus and footers
    days: Mapping[str, date] = field(default_factory=dict)  # of publication, by URL, where a listing gives them
    listing: Listing | None = None
    is_recalled: bool = False  # whether its content is a saved one, the page being as it was


def _as_text(given: str, *at_hand: Text) -> Text:
    """One that is needed anyway, if any says just this."""
    return next((each for each in at_hand if each.given == given), Text(given))
