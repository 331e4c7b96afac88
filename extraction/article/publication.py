"""The day on which a page says that it was published. A comment's, a sidebar's or another story's date is not it."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import chain, islice

from extraction.article.days import CHINA, find_date, has_year, stamped_date, written_dates
from extraction.article.layout import Line
from extraction.article.phrases import LONGEST_BYLINE, is_byline, is_dateline
from extraction.article.regions import Regions
from extraction.article.statements import Statements
from extraction.article.values import TextRole

MOST_STATEMENTS = 12  # read of each kind: enough to tell an article from a list
LABEL_REACH = 45  # characters after a label within which its date ends
MOST_DATES = 2  # different ones; a page that labels more is a list of other pages

# Open Graph, schema.org, Dublin Core, Google Scholar, and the PubDate of Chinese government sites.
_META_NAMES = re.compile(
    r"(?:[\w-]+[:.])*(?:publish(?:ed)?[_-]?(?:date|time|at|on)|date_?published|pub[_-]?(?:date|time)|release_date"
    r"|(?:citation_|original)?publication[_-]?date|citation_date|firstpublishedtime|issued|parsely-pub-date)"
)
_VAGUE_META_NAMES = re.compile(r"(?:[\w-]+[:.])*(?:date|(?:date[._]?)?created|created?_?(?:at|time)|creation_?date)")
_LINKED_DATA = re.compile(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]{8,40})"')
_IN_SCRIPTS = re.compile(
    r"""ub(?:lish(?:ed)?)?(?:_?(?:[Tt]ime|[Dd]ate|[Aa]t))?\\?["']?\s?[:=]\s?\\?["']([^"']{8,40})"""
)
_OF_OTHERS = re.compile('"(?:Comment|ItemList)"')
_UNIX_TIME = re.compile(r"""var (?:ct|create_time) = ["'](1\d{9})["']""")  # WeChat's, in China's time zone
_PUBLISHED = re.compile(r"[发發][布佈表稿]|\b(?:publi|posted|release(?:d| date))", re.IGNORECASE)
_REVISED = re.compile(r"updat|modifi|revis|更新|修改|成文|生效|实施|截止", re.IGNORECASE)
_TO_THE_SECOND = re.compile(r"\d:\d\d:(?!00)\d\d")  # a system wrote it; nobody calls a meeting for 16:12:21


def stated_date(
    statements: Statements, regions: Regions, near: list[Line], text: list[Line], hint: date | None
) -> date | None:
    """`near` are the lines where a byline would stand, likeliest first. In the `text`, a sentence,
    a list or a table gives the date only with a label.

    `hint` is the date in the address, which settles what the page leaves open.
    """
    near = _datable(near)
    shown = (_in_labels(near) or _in_spans(near) or _beside(near, text, statements.language, hint)) if near else None
    stamped = (
        _in_meta(statements, _META_NAMES)
        or stamped_date(statements.of_article("datePublished"))
        or _agreed(
            _captured(_LINKED_DATA, " ".join(each for each in statements.linked_data if not _OF_OTHERS.search(each)))
        )
    )
    if stamped:
        # Stamps are often in UTC, while readers know an article by the day at its place of publication.
        return next((day for day in (shown, hint) if day and abs((day - stamped).days) <= 1), stamped)
    if shown:
        return shown
    own = list(filter(regions.is_own, _datable(regions.layout.lines)))
    return (
        _in_labels(own)
        or _in_meta(statements, _VAGUE_META_NAMES)
        or _in_scripts("\n".join([script.text for script in statements.scripts]))
        or _only(find_date(line.text) for line in own if _is_timed(line, regions))
    )


def _datable(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.spans or (line.size <= LONGEST_BYLINE and has_year(line.text))]


def _beside(near: list[Line], text: list[Line], language: str, hint: date | None) -> date | None:
    """In the lines that have no label. Where those that have one disagree, none of them is the page's."""
    own = set(text)
    near = [line for line in near if line not in own or not (line.cells or line.prose or line.role is TextRole.ITEM)]
    return next(_in_bylines([line for line in near if not _labelled(line)], language, hint), None)


def _is_timed(line: Line, regions: Regions) -> bool:
    is_under = regions.headline is not None and regions.headline.number < line.number < regions.frame.end
    return is_under and not line.cells and bool(_TO_THE_SECOND.search(line.text))


def _in_meta(statements: Statements, names: re.Pattern[str]) -> date | None:
    values = [value for name, value in statements.meta.items() if names.fullmatch(name)]
    return next(filter(None, map(stamped_date, values)), None)


def _in_labels(lines: list[Line]) -> date | None:
    return _agreed(map(_labelled, lines))


def _labelled(line: Line) -> date | None:
    """The date after words such as "Published" and 发布时间."""
    if line.size > LONGEST_BYLINE or line.text.endswith("。") or not (label := _PUBLISHED.search(line.text)):
        return None
    return find_date(line.text[label.end() : label.end() + LABEL_REACH])


def _in_spans(lines: list[Line]) -> date | None:
    spans = (span for line in lines for span in line.spans if "publish" in span.name)
    return _agreed(find_date(span.text) or stamped_date(span.stamp) for span in spans)


def _in_bylines(lines: list[Line], language: str, hint: date | None) -> Iterator[date]:
    """The day of a revision comes last, and dates in sentences not at all."""
    for line in sorted(lines, key=lambda line: bool(_REVISED.search(line.text[:LABEL_REACH].partition("20")[0]))):
        texts = [line.text] if is_dateline(line) or is_byline(line) else [span.text for span in line.spans]
        for readings in chain.from_iterable(map(written_dates, texts)):
            if day := hint if hint in readings else _by_custom(readings, language):
                yield day
        yield from filter(None, (stamped_date(span.stamp) for span in line.spans))


def _by_custom(readings: tuple[date, ...], language: str) -> date | None:
    """03/05/2024 is in March to Americans, and in May to most others. Plain "en" may be either."""
    if len(readings) == 1 or language == "en-us":
        return readings[0]
    return None if language in ("", "en") or language.startswith("zh") else readings[1]


def _in_scripts(source: str) -> date | None:
    unix = _UNIX_TIME.search(source)
    return datetime.fromtimestamp(int(unix[1]), CHINA).date() if unix else _only(_captured(_IN_SCRIPTS, source))


def _captured(pattern: re.Pattern[str], source: str) -> Iterator[date | None]:
    return (stamped_date(match[1]) for match in pattern.finditer(source))


def _only(days: Iterable[date | None]) -> date | None:
    return _agreed(days, most=1)


def _agreed(days: Iterable[date | None], most: int = MOST_DATES) -> date | None:
    """The first date, unless there are too many for one page."""
    distinct = list(dict.fromkeys(islice(filter(None, days), MOST_STATEMENTS)))
    return distinct[0] if 0 < len(distinct) <= most else None
