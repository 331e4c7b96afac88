"""Validators turn away what a browser would resolve but nobody meant. Each is given a resolved URL."""

import re
from collections.abc import Callable
from functools import lru_cache

from extraction.reasons import Reason, define, gettext_noop

Validator = Callable[[str], Reason | None]

# Many servers and proxies refuse a longer request line.
MAX_URL_LENGTH = 2048
# Enough of the debris to recognise it in the page.
_SHOWN = 60

UNRESOLVABLE = define("unresolvable", gettext_noop("It is not a URL that a browser could open."))
UNSUPPORTED_SCHEME = define("unsupported-scheme", gettext_noop("Links that start with “%(scheme)s:” are not followed."))
TOO_LONG = define("url-too-long", gettext_noop("The URL is longer than %(limit)s characters."))
DOUBLED_SCHEME = define("doubled-scheme", gettext_noop("The URL has “http://” or “https://” twice."))
IMPOSSIBLE_HOST = define("impossible-host", gettext_noop("No host can have the name “%(host)s”."))
CREDENTIALS = define("credentials", gettext_noop("The URL holds a user name or a password."))
TEMPLATE_DEBRIS = define(
    "template-debris", gettext_noop("“%(debris)s” is part of a template that was never filled in.")
)
SCRIPT_DEBRIS = define("script-debris", gettext_noop("“%(debris)s” is part of a script, not of an address."))
MARKUP_DEBRIS = define("markup-debris", gettext_noop("The address runs on into the HTML after it: a quote is missing."))

_HOST = re.compile(r"\[[0-9a-f:]+\]|(?=.{1,254}$)[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*\.?")
_PORT = re.compile(r":\d+$")
_DOUBLED_SCHEME = re.compile(r"[a-z]+://(?:https?/|[^/]*https?//)")

# Resolving escapes braces in a path but not in a query, so escaped ones in a query were written that way on purpose.
_TEMPLATE_IN_PATH = re.compile(r"%7B%7B.+?%7D%7D|\$%7B.+?%7D|%7B\$.+?%7D|%7B%%20")
_TEMPLATE = re.compile(r"\{\{.+?\}\}|\$\{.+?\}|\{\$.+?\}|\{%%20|%3C%.+?%%3E|%3C\?(?:php|=)")
_MARKUP_IN_PATH = re.compile(r"%3C/(?:a|div|li|p|span|td)%3E|%3C(?:a|img)%20(?:href|src)=", re.IGNORECASE)

_QUOTE = "(?:'|%22|%27)"
_PLUS = r"(?:%20)*\+(?:%20)*"
_EXPRESSION = r"[A-Za-z_$][\w.$()\[\]]*+"
_FIRST_QUOTE = re.compile(_QUOTE)
# Tried at the first quote only, which in debris closes the script's string. In `?q="a"+OR+"b"` it opens a phrase.
_SCRIPT = re.compile(
    rf"{_QUOTE}{_PLUS}{_EXPRESSION}{_PLUS}{_QUOTE}|(?<=[/=]){_QUOTE}{_PLUS}{_EXPRESSION}$|(?<=/){_QUOTE}https?:/"
)


def length(url: str) -> Reason | None:
    return TOO_LONG(limit=MAX_URL_LENGTH) if len(url) > MAX_URL_LENGTH else None


def authority(url: str) -> Reason | None:
    """`http://http://h.test/`, `http://www.h,test/` and `http://me:secret@h.test/`."""
    start = url.find("//") + 2
    return _check_start(url[: url.find("/", start) + 2])


@lru_cache(maxsize=1024)
def _check_start(start: str) -> Reason | None:
    """`start` runs to the first character of the path, which shows a second "//"."""
    if _DOUBLED_SCHEME.match(start):
        return DOUBLED_SCHEME()
    host = _PORT.sub("", start.partition("//")[2].partition("/")[0])
    if "@" in host:
        return CREDENTIALS()
    return None if _HOST.fullmatch(host) else IMPOSSIBLE_HOST(host=host[:_SHOWN])


def debris(url: str) -> Reason | None:
    """`/{{item.url}}`, `/n/'+id+'.html` and `/x>More</a>`."""
    if "%" not in url and "'" not in url and "{" not in url:
        return None
    path = url.partition("?")[0]
    if found := _TEMPLATE_IN_PATH.search(path) or _TEMPLATE.search(url):
        return TEMPLATE_DEBRIS(debris=_readable(found[0]))
    if (quote := _FIRST_QUOTE.search(url)) and (found := _SCRIPT.match(url, quote.start())):
        return SCRIPT_DEBRIS(debris=_readable(found[0]))
    return MARKUP_DEBRIS() if _MARKUP_IN_PATH.search(path) else None


def _readable(piece: str) -> str:
    return re.sub("%([2-6][0-9A-F]|7[0-9A-E])", lambda escape: chr(int(escape[1], 16)), piece)[:_SHOWN]


# `length` comes first, so that the others never see a long URL.
VALIDATORS: tuple[Validator, ...] = (length, authority, debris)
