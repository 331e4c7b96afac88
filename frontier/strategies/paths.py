"""A URL as a place in its site's directories."""

import re
from itertools import accumulate

INDEX_PAGE = re.compile(r"/(?:index|default)\.\w+$", re.IGNORECASE)
PAGE_EXTENSION = re.compile(r"\.(?:[sx]?html?|php|aspx?|jsp)$", re.IGNORECASE)
DEEPEST = 10  # levels told apart
LONGEST = 180  # characters, so that a directory can name a tally


def place(url: str) -> str:
    """Host and path, without scheme, query, index page or closing slash: `h.test/news`."""
    host, slash, path = url.partition("?")[0].split("://", 1)[-1].partition("/")
    return host.removeprefix("www.") + INDEX_PAGE.sub("", slash + path).rstrip("/")


def is_front_page(url: str) -> bool:
    return "/" not in place(url)


def lies_under(url: str, ancestor: str) -> bool:
    """`/news/index.html` covers `/news/2024/a.html`; `/news` does not cover `/newsletter`."""
    return f"{place(url)}/".startswith(f"{place(ancestor)}/")


def directories(url: str) -> tuple[str, ...]:
    """From the host down to the page itself, which may head a directory: `a.html` stands for `a/` too."""
    segments = PAGE_EXTENSION.sub("", place(url)).split("/", DEEPEST)
    return tuple([path[:LONGEST] for path in accumulate(segments, "{}/{}".format)])
