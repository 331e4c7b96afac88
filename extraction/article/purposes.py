"""What an element's tag, class and id say of its purpose. They are hints: layouts name their boxes loosely."""

import re
from enum import IntEnum
from functools import lru_cache

LONGEST_NAME = 300  # characters read of a class; utility frameworks write far more, and say nothing
LONGEST_ID = 3  # words; a longer id was made from a heading, and tells the subject

MARKED_HIDDEN = '[hidden], [style*="display:none" i], [style*="display: none" i]'


class Purpose(IntEnum):
    """Where a name gives several, the highest counts."""

    NONE = 0
    MENU = 1  # furniture if it is mostly links
    BYLINE = 2
    CAPTION = 3
    FURNITURE = 4  # sidebars, footers, advertisements, offers
    HIDDEN = 5
    FOREIGN = 6  # other stories and consent forms, which no layout confuses with the article
    COMMENTS = 7


# Wanted for every box, and Python 3.11 is slow to look them up.
MENU, BYLINE, CAPTION, FURNITURE = Purpose.MENU, Purpose.BYLINE, Purpose.CAPTION, Purpose.FURNITURE
HIDDEN, FOREIGN, COMMENTS = Purpose.HIDDEN, Purpose.FOREIGN, Purpose.COMMENTS

_TAGS = dict.fromkeys(("nav", "aside", "footer", "dialog", "form"), FURNITURE)
_TAGS |= {"header": MENU, "figure": CAPTION, "figcaption": CAPTION, "time": BYLINE}
_ROLES = frozenset({"navigation", "complementary", "contentinfo", "banner", "search", "dialog", "alertdialog", "menu"})
_NAMED_BY_SUBJECT = frozenset({"section", "h1", "h2", "h3", "h4", "dt"})  # their ids are made from headings
_NAMES = {
    COMMENTS: r"\bcomments?\b|comment(?:list|box|area|form)|disqus|\b(?:respond|replies|reply|pinglun|cmt)\b",
    FOREIGN: (
        r"related|recommend|popular|trending|outbrain|taboola|read (?:next|also)|more (?:stories|news)"
        r"|cookie|consent|gdpr|onetrust|\b(?:relate|recirc\w*|xgxw|xgyd|tuijian)\b"
    ),
    HIDDEN: r"screen reader|sr only|visually ?hidden|element invisible|skip link",
    FURNITURE: (
        r"side ?bar|foot(?:er|\b)|crumb|advert|sponsor|newsletter|sign ?up|paywall"
        r"|subscri(?:p|be(?!r (?:preview|only|content)))"
        r"|promo(?!t)|shar(?:e(?![dh]|able)|ing)|social(?!(?: media)? embed)"
        r"|copyright|disclaimer|pop ?up|modal|tool ?bar|read more|nocontent"
        r"|author (?:bio|box|info|desc)|about (?:the )?author|qr ?code|edit ?section"
        r"|gallery|slideshow|carousel"
        r"|\b(?:ads?|bio|tags|pager|pagination|login|donate|cta|rail|ewm|statement|shengming)\b"
    ),
    CAPTION: r"caption|cutline|legende|\bcredits?\b|(?:img|image|pic|photo) (?:desc|source)",
    BYLINE: (
        r"byline|timestamp|posted|submitted|pub ?(?:date|time)"
        r"|\b(?:meta|metadata|authors?|date|time|published|updated|hits|visits|view count|editor name)\b"
        r"|^(?:post )?views$"
    ),
    MENU: (
        r"nav(?![aey])|menu|header|widget"
        r"|\b(?:side|top|hot|more|links|next|prev|tag|rank|aside|categories)\b"
    ),
}
_PATTERNS = {purpose: re.compile(pattern) for purpose, pattern in _NAMES.items()}
# Classes that tell what a box is about, what lies beside it or how it looks: `tag-social`, `has-sidebar`, `md:top-0`.
_BESIDE_THE_POINT = re.compile(r"(?:tag|category|author(?=-\w+-)|has|with|no|is|js)[-_]|.*[:\[]")
_SIDEBAR = re.compile(r"side ?bar|\b(?:aside|(?<!left )(?<!right )side|rail|widget area)\b")
_SMALL_PRINT = re.compile(
    r"^(?:\w+ )?foot|cookie|consent|gdpr|onetrust|modal|pop ?up|author|\bbio|disclaimer|statement"
)
_WORD = re.compile("[A-Z]+[a-z]*|[a-z]+")


@lru_cache(maxsize=8192)
def describe(tag: str, classes: str | None, identifier: str | None, role: str | None = None) -> tuple[str, Purpose]:
    """An element's name, as lower-case words, and its purpose."""
    if not identifier or tag in _NAMED_BY_SUBJECT or identifier.isupper():
        return _without_id(tag, classes, role)
    name, purpose = _without_id(tag, classes, role)
    words, hint = _read(identifier[:LONGEST_NAME])
    return (f"{name} {words}".strip(), max(purpose, hint)) if words.count(" ") < LONGEST_ID else (name, purpose)


@lru_cache(maxsize=8192)
def _without_id(tag: str, classes: str | None, role: str | None) -> tuple[str, Purpose]:
    parts = [_read(each) for each in classes[:LONGEST_NAME].split()] if classes else []
    purpose = max([FURNITURE if role in _ROLES else _TAGS.get(tag, Purpose.NONE), *(purpose for _, purpose in parts)])
    return " ".join([words for words, _ in parts if words]), purpose


@lru_cache(maxsize=8192)
def is_sidebar(tag: str, name: str) -> bool:
    return tag == "aside" or bool(_SIDEBAR.search(name))


@lru_cache(maxsize=1024)
def is_small_print(tag: str, name: str) -> bool:
    """Furniture that is often long, and never part of an article."""
    return tag in ("footer", "nav", "dialog") or bool(_SMALL_PRINT.search(name))


@lru_cache(maxsize=8192)
def _read(name: str) -> tuple[str, Purpose]:
    if _BESIDE_THE_POINT.match(name):
        return "", Purpose.NONE
    words = " ".join(_WORD.findall(name)).lower()
    return words, _purpose_in(words)


@lru_cache(maxsize=8192)
def _purpose_in(words: str) -> Purpose:
    """Names that differ only in their numbers, such as `comment-417`, have the same words."""
    return next((purpose for purpose, pattern in _PATTERNS.items() if pattern.search(words)), Purpose.NONE)
