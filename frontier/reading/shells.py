"""What a page's markup tells of its scripts, before any is run."""

import re

from extraction.article.values import Article, PageKind
from extraction.pagers import LOAD_MORE, NEXT_PAGE

FEW_LINKS = 3
LITTLE_TEXT = 300  # characters

# A script element that holds data, such as JSON-LD, does nothing by itself.
ACTIVE = re.compile(rb"""<script\b(?![^<>]{0,200}\btype=["']?application/(?:ld\+)?json)|\son(?:load|click)=""", re.I)
SCRIPT = re.compile(r"<script\b", re.IGNORECASE)
MOUNT_POINT = re.compile(r"""<(?:div id=["']?(?:app|root|__next|__nuxt)["']?[^<>]{0,200}>\s{0,200}</div>|app-root\b)""")
ASKS_FOR_SCRIPTS = re.compile(r"(?:enable|requires?|turn on) javascript|(?:启用|开启|打开) ?javascript", re.IGNORECASE)
SCRIPTED_NAVIGATION = re.compile(r"location(?:\.href)?\s?=[^=]|location\.replace\(|window\.open\(", re.IGNORECASE)
CONTENT = re.compile(r"<(?:a|p|li)[\s>]", re.IGNORECASE)
# The pagers of content systems that many Chinese government and news sites run on, and a row's template in Vue.
SCRIPTED_LISTS = ("laypage.render(", "/jpage/dataproxy.jsp", "v-for=")
# This one is given the number of pages, and stands on single pages too.
SCRIPTED_PAGES = re.compile(r"createPageHTML\(\s*(?!1\b)[1-9]")
# Most tags are followed by another, and the words need not be tried there.
ONWARD_LABEL = re.compile(rf">(?!<)\s{{0,40}}+(?!<)(?:{NEXT_PAGE}|{LOAD_MORE})(?! ?[a-z])", re.IGNORECASE)
CALLS_A_SCRIPT = re.compile(r"""^<button|onclick=|href=["']?javascript:(?!void|;|["'])""", re.IGNORECASE)
HAS_AN_ADDRESS = re.compile(r"""href=["']?(?!javascript:|#)[^"'\s>]""", re.IGNORECASE)
EMPTY_BOX = re.compile(  # for a list, or for a pager
    r"""<(?:div|ul|tbody)\b[^<>]{0,200}\b(?:id|class)=["']?[\w -]{0,60}(?:[Pp]ag[ei]|(?P<list>[Ll]ist))[^<>]{0,200}>"""
    r"\s{0,200}<(?:/|script)"
)


def needs_javascript(html: str, link_count: int, text: str, article: Article | None = None) -> bool:
    """Whether this is an application's empty shell, a page that leads on only by script, or a list made by script."""
    if _has_scripted_list(html) or any(map(CALLS_A_SCRIPT.search, _controls_without_address(html))):
        return True
    if len(text) > LITTLE_TEXT:
        return False
    has_script = SCRIPT.search(html) is not None
    if has_script and _waits_for_rows(html, article):
        return True
    if link_count > FEW_LINKS:
        return False
    if MOUNT_POINT.search(html) or ASKS_FOR_SCRIPTS.search(html) or SCRIPTED_NAVIGATION.search(html):
        return True
    return link_count == 0 and not text.strip() and has_script


def may_need_javascript(html: str) -> bool:
    """Enough to try the page in a browser, but not to tell a user anything."""
    hints = (MOUNT_POINT.search, EMPTY_BOX.search, _has_scripted_list, _controls_without_address)
    return any(hint(html) for hint in hints)


def is_empty_application(html: str) -> bool:
    """Whether it has a place for an application, and next to nothing else."""
    return MOUNT_POINT.search(html) is not None and len(CONTENT.findall(html)) <= FEW_LINKS


def has_scripts(body: bytes) -> bool:
    return ACTIVE.search(body) is not None


def _waits_for_rows(html: str, article: Article | None) -> bool:
    """Templates leave a pager's box empty under a list that has one page, and any box beside a short notice."""
    if article and article.kind == PageKind.ARTICLE and article.published:
        return False
    has_rows = bool(article and article.rows)
    return any(box["list"] or not has_rows for box in EMPTY_BOX.finditer(html))


def _has_scripted_list(html: str) -> bool:
    if any(sign in html for sign in SCRIPTED_LISTS):
        return True
    return "createPageHTML(" in html and SCRIPTED_PAGES.search(html) is not None


def _controls_without_address(html: str) -> list[str]:
    """The start tags around "next page" and its like."""
    ends = (match.start() for match in ONWARD_LABEL.finditer(html))
    tags = (html[max(end - 500, 0) : end].rpartition("<")[2] for end in ends)
    return [f"<{tag}" for tag in tags if not HAS_AN_ADDRESS.search(tag)]
