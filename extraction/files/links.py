"""The files that a page links to or shows, and which of them are its own attachments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from html import unescape
from urllib.parse import parse_qsl, unquote, urlsplit

import turbohtml

from extraction.article.inline import INLINE
from extraction.article.values import Article, PageKind
from extraction.files import reasons
from extraction.files.names import PICTURE, is_picture_name, kind_in_address, kind_in_text
from extraction.profile import Profile
from extraction.reasons import Reason
from extraction.report import Kind, Link, Report
from extraction.resolving import resolve

_VIEWER = re.compile(r"viewer|pdf[._-]?js|preview|/gview$|/op/(?:view|embed)\.aspx$", re.IGNORECASE)
_IN_VIEWERS = ("view", "pdf", "embed")  # far quicker to seek
_VIEWED = ("file", "src", "url", "pdf", "fileurl")
# Players that a script or a plug-in fills in: two CMSs of Chinese universities, and an `object`'s parameter.
# By their first letters, which `in` seeks several times faster than a pattern does.
_PLAYERS = {
    start: re.compile(re.escape(start) + rest + r"""["']([^"'<>]+)""")
    for start, rest in (("pdfsrc=", ""), ("showVsbpdfIframe(", ""), ("<param name=", r"""["']?(?i:src)["']? value="""))
}
_ANY_EXTENSION = re.compile(r"\.(?!php|jsp|aspx?|ashx|do|action)\w{2,5}(?:$|[?;])", re.IGNORECASE)
_LAST_EXTENSION = re.compile(
    r"\.(?!s?html?|php|jsp|aspx?|ashx|do$|action|cgi|cfm|xhtml|jhtml)([a-z][a-z\d]{1,4})$", re.I
)
_SCRIPT = re.compile(
    r"down(?:load|file)\w*(?:\.\w+)?/?(?:\?|$)|attach(?:ment)?s?[/?.]|file_?id=|get_?file", re.IGNORECASE
)
_CALLED_ATTACHMENT = re.compile(r"\W*(?:附件|附表|attachment\b)", re.IGNORECASE)
_FURNITURE = (
    "nav, footer, aside, header:not(article *, main *), [role=navigation], [role=contentinfo], [role=banner],"
    " .nav, #nav, .menu, #menu, .footer, #footer, .foot, #foot, .sidebar, #sidebar, .side, #side"
)
CAPTION, EACH_CAPTION = 400, 200  # bytes of text, and more for each picture, up to which pictures are an article's body


def named_kind(link: Link) -> str:
    """The format that its address or its text names, if either does."""
    if link.element == "img":
        return PICTURE
    return kind_in_address(link.url) or kind_in_text(link.text) or _other_kind(link.url, link.text)


def _other_kind(url: str, text: str) -> str:
    """Whatever a page calls its attachment is one. A link to a picture is too, if its words are the picture's name."""
    is_called = _CALLED_ATTACHMENT.match(text) is not None
    if is_picture_name(text) or (is_called and is_picture_name(url)):
        return PICTURE if is_picture_name(url) or may_be_file(url) else ""
    found = _LAST_EXTENSION.search(urlsplit(url).path) if is_called else None
    return found[1].upper() if found else ""


def may_be_file(url: str) -> bool:
    """Unless its extension says that it is something else."""
    return not url.endswith(".html") and (
        not _ANY_EXTENSION.search(url.split("/", 3)[-1]) or bool(kind_in_address(url))
    )


def is_file_address(url: str) -> bool:
    """Whether it names a format, or looks like a download script's."""
    address = url.split("/", 3)[-1]
    return bool(kind_in_address(url) or (may_be_file(url) and _SCRIPT.search(address) and re.search(r"[\d?]", address)))


@lru_cache(maxsize=8192)  # a site repeats its links
def is_likely_file(url: str, text: str) -> bool:
    is_named = kind_in_text(text) or _other_kind(url, text)
    return is_file_address(url) or bool(is_named or (_CALLED_ATTACHMENT.match(text) and may_be_file(url)))


def is_viewer_page(url: str) -> bool:
    """A script that is called a viewer may send the file itself. A static page cannot."""
    return ".htm" in url.partition("?")[0] and viewed_file(url) is not None


def viewed_file(url: str) -> str | None:
    """The address of the file, if this is a viewer's: `/pdfjs/web/viewer.html?file=/a.pdf`, or after `#`."""
    if not _is_viewer(url.partition("#")[0]):  # a fragment may be of any length, and must not be remembered
        return None
    parts = urlsplit(url)
    named = parse_qsl(f"{parts.query}&{parts.fragment.lstrip('?')}".replace("+", "%2B"))
    if kind_in_address(f"///{(bare := unquote(parts.fragment))}"):
        named.append(("file", bare))
    for name, value in named:
        if name.lower() in _VIEWED and ("/" in value or kind_in_address(f"///{value}")):
            file = resolve(value, url)
            if file and may_be_file(file):
                return file
    return None


@lru_cache(maxsize=8192)
def _is_viewer(url: str) -> bool:
    return any(map(url.lower().__contains__, _IN_VIEWERS)) and bool(_VIEWER.search(urlsplit(url).path))


def file_links(report: Report, profile: Profile) -> list[Link]:
    """The links that are likely to lead to files, in page order. The report must hold those of kind OBJECT too.

    A file that is shown, by a viewer, a player, `embed` or `object`, comes as a link of kind OBJECT.
    """
    found, page, shown = [], Kind.PAGE, Kind.OBJECT
    for link in report.links:
        if link.kind in (page, shown):
            may_name_one = ("?" in link.url or "#" in link.raw) and _is_viewer(link.url)
            if may_name_one and (url := viewed_file(_with_fragment(link))) and not profile.check(url):
                found.append(replace(link, url=url, key=profile.key(url), kind=Kind.OBJECT))
            elif is_likely_file(link.url, link.text) or (link.kind == shown and may_be_file(link.url)):
                found.append(link)
    return found + list(_played(report, profile))


def body_pictures(article: Article, text: str, report: Report, profile: Profile) -> list[Link]:
    """The pictures of an article whose `text` says little, as links of kind OBJECT. Another's only illustrate it."""
    if not _is_pictured(article, text):
        return []
    return [
        Link(url, profile.key(url), Kind.OBJECT, "img", "src", raw=raw, offset=len(report.html))
        for raw in article.pictures
        if (url := resolve(raw, report.base, report.encoding)) and not profile.check(url, Kind.OBJECT)
    ]


def inline_pictures(article: Article, text: str) -> list[str]:
    """The keys of those that are written into its page, and so cannot be files."""
    return [each for each in article.pictures if each.startswith(INLINE)] if _is_pictured(article, text) else []


def why_pictures_unread(article: Article, text: str) -> Reason | None:
    """It holds until they are recognised."""
    return reasons.INLINE_PICTURES() if inline_pictures(article, text) else None


def _is_pictured(article: Article, text: str) -> bool:
    return bool(article.pictures) and len(text.encode()) < CAPTION + EACH_CAPTION * len(article.pictures)


def attached_among(links: Iterable[Link], article: Article, furniture: frozenset[str]) -> list[Link]:
    """Those that are a page's attachments. A list has none."""
    if article.kind == PageKind.LIST:
        return []
    # On a page with no date of its own, a file with one beside it is an entry in a list.
    entries = {row.raw for row in article.rows if row.published and not article.published}
    return [link for link in links if link.raw not in furniture and link.raw not in entries]


def in_furniture(html: str, links: Sequence[Link]) -> frozenset[str]:
    """The raw values of those of these links that stand only in a site's menus, sidebars and footers."""
    body = turbohtml.parse(html, positions=False).find("body")
    if body is None:
        return frozenset()
    for part in body.select(_FURNITURE):
        if part.select_one("h1, main, article") is None:  # or it is a wrapper, named after what stands beside
            part.extract()
    kept = {anchor.attr("href") for anchor in body.select("a[href]")}
    return frozenset(link.raw for link in links if link.element == "a" and link.raw not in kept)


def _with_fragment(link: Link) -> str:
    _, mark, fragment = link.raw.strip().partition("#")
    return link.url.partition("#")[0] + mark + fragment


def _played(report: Report, profile: Profile) -> Iterator[Link]:
    players = (player for start, player in _PLAYERS.items() if start in report.html)
    for found in (found for player in players for found in player.finditer(report.html)):
        url = resolve(raw := unescape(found[1]), report.base, report.encoding)
        if url and kind_in_address(url) and not profile.check(url):
            yield Link(url, profile.key(url), Kind.OBJECT, "", "", raw=raw, offset=found.start())
