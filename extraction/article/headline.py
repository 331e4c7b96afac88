"""An article's own heading: the line of the page that its title repeats, without the site's or the column's name."""

import re
from collections.abc import Set
from dataclasses import dataclass
from functools import lru_cache

from extraction.article.layout import Layout, Line, size_of
from extraction.article.phrases import is_byline_or_date, is_notice
from extraction.article.regions import Regions
from extraction.article.rows import leads_away
from extraction.article.statements import Statements
from extraction.article.values import HEADING, PREFORMATTED

LONGEST_HEADLINE = 250  # characters
SHORTEST_HEADLINE = 27  # bytes: nine Chinese characters or five English words; a column's name has less
MOST_LINES_OVER_TEXT = 6  # a headline, a subtitle and a byline's fields
MOST_HEADING_LINES = 3  # a heading with more was left unclosed
LONGEST_BADGE = 14  # bytes

# The evidence that a line is the headline: mostly how like the title it is, and how much it looks like a heading.
LEAST_EVIDENCE = 0.75  # an <h1> alone is enough; below this the title stands in
LIKE_TITLE, TITLE_CLASS = 1.5, 0.3
_TAG_EVIDENCE = {"h1": 1.0, "h2": 0.5, "h3": 0.35, "h4": 0.25}
LONG = 0.1  # only settles ties
SITE_NAME, LINKED = -1.2, -0.3  # a link that is unlike the title counts twice
# A title begins with the headline, which is then at least this share of it, and the bonus makes up for the rest.
LEAST_OPENING, OPENING_BONUS = 0.2, 0.4

_NAMED_TITLE = re.compile(r"title|headline|\b(?:tit|bt|biaoti)\b")
_SEPARATOR = re.compile(r"\s[-–—·»«>/:~•]+\s|\s?[|｜_]+\s?|--+|(?<=[^\0-\x7f])-|-(?=[^\0-\x7f])")
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Headline:
    text: str
    line: Line | None = None  # where the page shows it, if it does


def find_headline(layout: Layout, statements: Statements, url: str, repeated: Set[Line], site_title: str) -> Headline:
    """`repeated` are the lines that all the site's pages show, and `site_title` is a title that they all have."""
    site = _letters(statements.first("og:site_name", "sitename", "application-name"))
    stated = [
        statements.first("articletitle"),
        statements.first("og:title", "twitter:title"),
        statements.of_article("headline"),
        statements.title,
    ]
    stated = [title for title in stated if title != site_title]
    own = [_without_site(title, site) for title in stated if title]
    titles = {_letters(title): _letters(part) for title, part in zip(filter(None, stated), own, strict=True)}
    everything = " ".join(stated).lower()
    best, most = None, LEAST_EVIDENCE
    for line in layout.lines:
        if len(line.text) > LONGEST_HEADLINE or line in repeated:
            continue
        looks = _looks(line.box.tag, line.box.name)
        if looks + LIKE_TITLE + LONG <= most:
            continue  # it could not win
        if looks or (not line.is_link and len(line.text) > 3 and line.text[:3].lower() in everything):
            evidence = _evidence(line, looks, layout, titles, site)
            if evidence > most and not _heads_another(line, statements.title, url):
                best, most = line, evidence
    if not best:
        return Headline(own[0] if own else "")
    heading = _whole_heading(best, layout, titles)
    return Headline(heading if any(heading in title for title in stated) else _without_badge(heading, own), best)


def headline_over_text(found: Headline, regions: Regions) -> Headline | None:
    """Official sites often give each page its column's title, or their own. Then the headline is over the byline."""
    shown, lines = regions.headline, regions.layout.lines
    is_name = size_of(found.text) < SHORTEST_HEADLINE and not (shown and shown.box.tag == "h1")
    if not regions.core or (shown and not is_name):
        return None
    start = shown.number + 1 if shown else 0
    rest = lines[start if shown else regions.core.start : regions.core.end]
    begins = next((line.number for line in rest if _is_text(line) and regions.is_own(line)), regions.core.start)
    for line in lines[max(start, begins - MOST_LINES_OVER_TEXT) : begins]:
        if _could_be_headline(line) and regions.is_own(line) and not regions.furniture[line.number]:
            signed = any(map(is_byline_or_date, lines[line.number + 1 : line.number + 3]))
            if signed or (is_name and not shown and _looks(line.box.tag, line.box.name)):
                return Headline(max(line.cells, key=size_of, default=line.text), line)  # a row has its label too
    return None


def _heads_another(line: Line, title: str, url: str) -> bool:
    """A teaser's heading links to its article. A list's metadata may be its first teaser's, but never its title."""
    if not line.is_link or _letters(line.text)[:SHORTEST_HEADLINE] in _letters(title):
        return False
    return all(leads_away(anchor.raw, url) for anchor in line.anchors)


def _could_be_headline(line: Line) -> bool:
    if line.linked or line.role is PREFORMATTED or not SHORTEST_HEADLINE <= line.size <= LONGEST_HEADLINE:
        return False
    return not (_is_text(line) or is_byline_or_date(line) or is_notice(line) or ">" in line.text)


def _is_text(line: Line) -> bool:
    return bool(line.prose) and (line.size > LONGEST_HEADLINE or line.text.endswith(("。", ".", "：")))


@lru_cache(maxsize=1024)
def _looks(tag: str, name: str) -> float:
    return _TAG_EVIDENCE.get(tag, 0) + (TITLE_CLASS if _NAMED_TITLE.search(name) else 0)


def _evidence(line: Line, looks: float, layout: Layout, titles: dict[str, str], site: str) -> float:
    if not (letters := _letters(_whole_heading(line, layout, titles))):
        return 0
    likeness = max([_likeness(letters, title, own) for title, own in titles.items()], default=0)
    evidence = looks + LIKE_TITLE * likeness + LONG * min(line.size / SHORTEST_HEADLINE, 1)
    if letters == site:
        evidence += SITE_NAME
    if line.is_link:
        evidence += LINKED if likeness else 2 * LINKED
    return evidence


def _likeness(letters: str, title: str, own: str) -> float:
    """From 0 to 1. `own` is the part of the `title` that seems to be the page's own."""
    if letters == own:
        return 1
    if letters in title:
        share = len(letters) / len(title)
        if title.startswith(letters) and share > LEAST_OPENING:
            return min(1, share + OPENING_BONUS)
        return share if 2 * len(letters) > len(title) else 0
    return len(own) / len(letters) if own in letters and 2 * len(own) > len(letters) else 0


def _whole_heading(line: Line, layout: Layout, titles: dict[str, str]) -> str:
    """A long heading is often broken by hand. But if one of its lines is the title, the other is a kicker."""
    if line.box.role is HEADING and 1 < line.box.height <= MOST_HEADING_LINES:
        texts = [each.text[:LONGEST_HEADLINE] for each in layout.within(line.box)]
        return next((text for text in texts if _letters(text) in titles.values()), " ".join(texts))
    return line.text.rstrip("¶#").rstrip() if line.linked else line.text


def _without_badge(heading: str, titles: list[str]) -> str:
    """A heading may hold a word such as 原创 or "Exclusive |" beside the title."""
    for title in titles:
        before, found, after = heading.partition(title) if title else ("", "", "")
        apart = not after or after[0] == " "
        if found and apart and size_of(before + after) <= min(LONGEST_BADGE, size_of(title) / 3):
            return title
    return heading


def _without_site(title: str, site: str) -> str:
    parts = [part.strip() for part in _SEPARATOR.split(title) if _letters(part) not in ("", site)]
    if not parts:
        return title
    longest = max(parts, key=len)
    return parts[0] if 2 * len(parts[0]) >= len(longest) else longest


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()
