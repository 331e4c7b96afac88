"""Who wrote an article, whom it names as its origin, and the number under which an authority issued it."""

import re
from collections.abc import Iterable, Iterator

from extraction.article.days import without_dates
from extraction.article.layout import Line
from extraction.article.phrases import LONGEST_BYLINE, is_byline
from extraction.article.purposes import BYLINE, MENU
from extraction.article.regions import Regions
from extraction.article.rows import LEAST_SERIES, Listed
from extraction.article.statements import NEAREST_BOXES, Statements

LONGEST_NAME = 80  # characters, of several authors together
LINES_BESIDE = 4  # a byline's fields may each have a line
MOST_LINES_UNDER = 40  # between a headline and its text: buttons, captions, a summary
MOST_LINES_ABOVE = 20  # a government's notice has a table of particulars over its headline

# A Chinese byline runs its fields together, so a value ends at a space, a mark or the next label.
_LABEL = (
    r"(?:文章|信息|发布|更新|添加|责任|浏览|点击|阅读|访问)?"
    r"(?:来源|來源|作者|编辑|編輯|时间|時間|日期|次数|字号|字体|浏览|点击|阅读|发布|审核)\w{0,2}\s?[:：]"
)
_IN_VALUE = r"[^\s:：|｜()（）【】\[\]，。]|(?<=[a-zA-Z.]) (?=[a-zA-Z])"
_COLON = re.compile("[:：/]")
_VALUE = rf"\s?{_COLON.pattern}\s?((?>(?:(?!{_LABEL})(?:{_IN_VALUE}))+))(?![:：])"
_AUTHOR = re.compile(rf"(?:作者|撰稿人?|记者|記者|(?<!\w)文|\bAuthors?){_VALUE}")
_CREDIT = re.compile(rf"(?<![图圖]片)(?<![图圖])(?:来源于?|來源|出处|出處|稿源|转自|\bSource){_VALUE}")
_CAPITALISED = r"(?!(?:Published|Posted|Updated|On|\w+day)\b)[A-ZÀ-Þ][\w.'’-]*"
_NAMES = rf"{_CAPITALISED}(?: (?:and |& )?{_CAPITALISED}){{,6}}"
_BY = re.compile("(?:By|by|BY):? ")
_SIGNED = re.compile(rf"(?:^|[^a-z] |ted |ten |[ap]m ){_BY.pattern}({_NAMES})")
_BARE_NAME = re.compile(r"(?!(?i:by|author|follow|作者)$)(?:By )?[^\W\d]+(?:[ .,&'’、-]+[^\W\d]+){,7}\.?")
_NOBODY = re.compile(r"https?:|www\.|@|^(?:admin\w*|unknown|null|none|佚名|未知|不详|本站|原创|[\W\d]*)$", re.I)

_SERIAL = re.compile(r"\d{1,5}\s?[号號]")
_NUMBER = r"[\u4e00-\u9fff]{1,14}\s?[〔\[［【(（﹝]\s?(?:19|20)\d\d\s?[〕\]］】)）﹞]\s?第?\s?" + _SERIAL.pattern
_ORDER = r"[\u4e00-\u9fff]{0,20}(?:令|公告)\s?(?:\d{4}\s?年\s?)?第\s?" + _SERIAL.pattern
_LABELLED_NUMBER = re.compile(rf"(?:[文字]\s?[号號]|编号)\s?[:：】]?\s?({_NUMBER}|{_ORDER})")
_LONE_NUMBER = re.compile(rf"(?:^|[(（])({_NUMBER}|{_ORDER})[)）]?(?:$|\s?签发人)")


def lines_near(regions: Regions, text: list[Line], listed: list[Listed]) -> list[Line]:
    """Where a byline would stand, likeliest first: under the headline, above it, and under the text."""
    lines, headline = regions.layout.lines, regions.headline
    if not text and not headline:
        return []
    top = headline.number if headline else text[0].number - 1
    first, last = (text[0].number, text[-1].number) if text else (top, top)
    under = lines[top + 1 : max(first + LINES_BESIDE, top + 2 * LINES_BESIDE)][:MOST_LINES_UNDER]
    above = lines[max(0, top - MOST_LINES_ABOVE) : top + (not headline)][::-1]
    # The top of a page shows today's date, so a line up there must be labelled, or lie close to the headline.
    close = [line for line in above[:LINES_BESIDE] if regions.frame.holds(line) or line.number >= top - 1 > 0]
    close = [line for line in close if not _in_masthead(line, top)]
    above = [line for line in above if line in close or line.cells or "号" in line.text or is_byline(line)]
    ending = [
        line
        for line in filter(regions.is_own, lines[max(last - 1, top + 1) : last + 2 * LINES_BESIDE])
        if (last < line.number and not line.linked and regions.frame.holds(line)) or is_byline(line)
    ]
    # A byline that links its column or its day is built like the entries of a list.
    signed = [line for line in under[:1] if line.number < first and any(each.purpose is BYLINE for each in line.spans)]
    near = [line for line in dict.fromkeys(under + above + ending) if regions.is_own(line) or line in signed]
    rows = {each.line for each in listed}.intersection(near)
    return [line for line in near if line not in rows] if len(rows) >= LEAST_SERIES else near


def _in_masthead(line: Line, top: int) -> bool:
    return "今天" in line.text or any(box.purpose is MENU and box.end <= top for box in line.box.outwards())


def author(statements: Statements, near: list[Line]) -> str:
    stated = statements.first("author", "article:author", "dc.creator", "citation_author", "parsely-author", "byl")
    name = (
        _first_name(*_captured(_AUTHOR, _undated(near, _COLON)), statements.of_article("author"))
        or _first_name(*_captured(_SIGNED, _undated(near, _BY)))
        or _first_name(*filter(_BARE_NAME.fullmatch, _marked_names(near)))
        or _first_name("" if stated in statements.title else stated)  # many sites put their own name there
    )
    return name.removeprefix("By ").rstrip("/")


def _marked_names(lines: list[Line]) -> Iterator[str]:
    """What a link, a span or a box says is an author."""
    for line in lines:
        for anchor in line.anchors:
            if anchor.element.attr("rel") == "author" or "author/" in anchor.raw:
                yield anchor.text
        for span in line.spans:
            if "author" in span.name:
                yield span.text
        if not line.prose and "author" in " ".join([box.name for box in line.box.nearest(NEAREST_BOXES)]):
            yield line.text


def credit(statements: Statements, near: list[Line]) -> str:
    shown = _captured(_CREDIT, _undated(near, _COLON))
    return _first_name(statements.first("contentsource"), *shown, statements.first("source"))


def document_number(headline: str, near: list[Line]) -> str:
    """One that is labelled or stands alone. A number in a sentence is that of a document which this one cites."""
    texts = list(filter(_SERIAL.search, [*_short(near), headline]))
    numbers = _captured(_LABELLED_NUMBER, texts) or _captured(_LONE_NUMBER, texts)
    return "".join(numbers[0].split()) if numbers else ""


def _short(lines: list[Line]) -> list[str]:
    return [line.text for line in lines if line.size <= LONGEST_BYLINE and not line.text.endswith("。")]


def _undated(lines: list[Line], sign: re.Pattern[str]) -> list[str]:
    """Those with a `sign`: a part of the pattern that is wanted, which is far quicker to seek than the whole."""
    return [without_dates(text) for text in _short(lines) if sign.search(text)]


def _captured(pattern: re.Pattern[str], texts: Iterable[str]) -> list[str]:
    return [match[1] for match in map(pattern.search, texts) if match]


def _first_name(*names: str) -> str:
    for name in filter(None, names):
        if len(name) <= LONGEST_NAME and not _NOBODY.search(name):
            return name
    return ""
