"""What is read off a page's tree: its article, its words and where its links stand. For the reader process."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from extraction import DEFAULT, Link, Report
from extraction.article.placement import Placements
from extraction.article.values import Article
from extraction.files.links import attached_among, body_pictures, in_furniture, inline_pictures, why_pictures_unread
from frontier.reading.readings import Content
from frontier.reading.shells import needs_javascript
from frontier.reading.transcripts import Transcript
from frontier.relevance.keywords import Keywords

if TYPE_CHECKING:
    from extraction.article.reader import Parsed


class Template(NamedTuple):
    """What is known of a page's site."""

    repeated: frozenset[int] = frozenset()  # the fingerprints of the lines that all its pages show
    is_learning: bool = False


NO_TEMPLATE = Template()


class TreeReading(NamedTuple):
    content: Content
    placements: Placements | None = None
    furniture: frozenset[str] = frozenset()  # see `Reading`
    seconds: float = 0.0


def read_tree(
    report: Report,
    link_count: int,
    keywords: Keywords | None,
    placing: bool,
    url: str = "",
    files: Sequence[Link] = (),
    template: Template = NO_TEMPLATE,
) -> TreeReading:
    """The report need not hold its links. Terms are counted only with `keywords`."""
    from extraction.article.reader import parse  # slow to import, and the caller's process only names this function

    started = time.thread_time()
    furniture = in_furniture(report.html, files) if files else frozenset()
    by_itself = parse(report.html, url)
    parsed = by_itself.without(template.repeated) if template.repeated else by_itself
    transcript = _transcript(parsed, report, files, furniture)
    if parsed is not by_itself and (other := _transcript(by_itself, report, files, furniture)) != transcript:
        transcript = replace(transcript, by_itself=other)
    content = Content.of(
        report.title,
        parsed.article,
        keywords,
        transcript,
        url=url,
        stated_language=report.language,
        needs_javascript=needs_javascript(report.html, link_count, parsed.headed_text, parsed.article),
        unread=why_pictures_unread(parsed.article, transcript.text),
    )
    if template.is_learning:
        content = replace(content, fingerprints=by_itself.fingerprints())
    placements = Placements(parsed.body, parsed.main) if placing else None
    return TreeReading(content, placements, furniture, time.thread_time() - started)


def _transcript(parsed: "Parsed", report: Report, files: Sequence[Link], furniture: frozenset[str]) -> Transcript:
    own = _own_keys(parsed.article, report, files, furniture) if files or parsed.article.pictures else []
    return Transcript.of(parsed.article, shows_headline=parsed.shows_headline, files=own)


def _own_keys(article: Article, report: Report, files: Sequence[Link], furniture: frozenset[str]) -> list[str]:
    """Of the files whose coming or going changes the page: its attachments, and any that its text links to."""
    own = {link.raw for link in attached_among(files, article, furniture)}.union(article.links)
    pictures = body_pictures(article, article.text, report, DEFAULT)
    linked = [link for link in files if link.raw in own]
    return [link.key for link in (*linked, *pictures)] + inline_pictures(article, article.text)
