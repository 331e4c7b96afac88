"""Articles in parts, such as a.html and a_2.html."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urldefrag

from extraction.pagers import Label, PagerLink, label_of, number_of

_SUFFIX = re.compile(
    r"[_-](?P<file>\d\d?)(?=\.[a-z]{3,5}$)|[?&](?:page|pageno|pn)=(\d\d?)$|(?<=[^/\d]{3}/)(?:page/)?(\d\d?)/?$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Part:
    number: int = 1
    first: str = ""
    following: str = ""


def find_part(url: str, links: list[PagerLink]) -> Part:
    """Parts link to one another in a pager, and the first one's address is the others' without their suffix.

    Both are needed: news_7.html and news_8.html are two articles, even where one links to the other as "next".
    """
    url = urldefrag(url).url
    if not url or not (pager := _pager(url, links)):
        return Part()
    whole, suffix = _split(url)
    if suffix and whole not in pager:
        whole, suffix = url, 0
    addresses = {number: target for target in pager for stem, number in [_split(target)] if stem == whole and number}
    # Some systems call the second part a_1.html, and others give that name to the first.
    shown = [pager[target] - number for number, target in addresses.items() if pager[target]]
    shift = 1 if (shown[0] == 1 if shown else suffix == 1 or (not suffix and 1 in addresses)) else 0
    number = max(suffix + shift, 1)
    return Part(number, whole if number > 1 else "", addresses.get(number + 1 - shift, ""))


def _pager(url: str, links: list[PagerLink]) -> dict[str, int]:
    """The addresses that a pager's links lead to, with the number that each shows, or 0."""
    pager: dict[str, int] = {}
    for _, target, text in links:
        # A manual's bare "Next" leads from release-15.html to release-15-1.html, which is another document.
        is_vague = text.isascii() and "page" not in text.lower() and not number_of(text)
        if label_of(text) is not Label.MORE and not (is_vague and (_is_file(url) or _is_file(target))):
            pager[target] = pager.get(target) or number_of(text)
    return pager


@lru_cache(maxsize=256)  # each of a page's addresses is asked about several times
def _suffix(url: str) -> re.Match[str] | None:
    return _SUFFIX.search(url)


def _is_file(url: str) -> bool:
    return bool((match := _suffix(url)) and match["file"])


def _split(url: str) -> tuple[str, int]:
    if not (match := _suffix(url)):
        return url, 0
    return url[: match.start()] + url[match.end() :], int(match[match.lastindex or 0])
