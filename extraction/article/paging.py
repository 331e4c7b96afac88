"""A list's pager. It is sought in the tree, since the walk passes over menus."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from urllib.parse import urldefrag, urljoin

from turbohtml import Document, Element

from extraction import pagers
from extraction.article.rows import leads_to_page
from extraction.article.values import Pager
from extraction.pagers import PagerLink

MOST_PAGER_LINKS = 100  # each is resolved, and a calendar or a hostile page has thousands of numbered links


def labelled_links(document: Document, url: str) -> list[PagerLink]:
    """Those whose words could be a pager's."""
    return list(islice(_labelled_links(document, url), MOST_PAGER_LINKS))


def find_pager(document: Document, links: list[PagerLink], url: str, *, is_article: bool) -> Pager:
    """On an article, "Next" and `rel="next"` lead to another article, unless the address is a later page's."""
    if is_article:
        links = [link for link in links if pagers.is_later_page(link.url) or pagers.speaks_of_pages(link.text)]
    pager = [link for link in links if link.url != url and pagers.turns_page(link.text, link.url, url)]
    stated = [each.attr("href") or "" for each in document.select('a[rel~="next"], link[rel~="next"]')]
    if is_article or len(set(stated)) > 1:
        stated = list(filter(pagers.is_later_page, stated))
    following = pagers.next_page(pager, url) if pager else None
    raw = following.raw if following else next(filter(leads_to_page, stated), "")
    return Pager(raw, tuple(dict.fromkeys(filter(None, [*(link.raw for link in pager), raw]))))


def _labelled_links(document: Document, url: str) -> Iterator[PagerLink]:
    for link in document.select("a[href]:not(a *)"):
        if pagers.label_of(text := link.text.strip() or _name(link)) and leads_to_page(raw := link.attr("href") or ""):
            with suppress(ValueError):
                yield PagerLink(raw, _target(raw, url), text)


@lru_cache(maxsize=MOST_PAGER_LINKS)  # a pager often stands both over and under its list
def _target(raw: str, url: str) -> str:
    return urldefrag(urljoin(url, raw.strip())).url


def _name(link: Element) -> str:
    """Of a link that shows only a picture or an icon."""
    picture = link.find("img")
    return link.attr("aria-label") or link.attr("title") or (picture.attr("alt") if picture is not None else "") or ""
