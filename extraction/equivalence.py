"""Keys: two URLs with one key are taken for the same page. A key is never requested."""

import re
from collections.abc import Callable, Iterable
from string import ascii_letters, digits
from urllib.parse import quote

Equivalence = Callable[[str], str]

_ORIGIN = re.compile(r"[^/?]*//[^/?]*")
_DEFAULT_PORT = re.compile(r"^(http://[^/?]*?)(?::80)+(?=[/?]|\Z)|^(https://[^/?]*?)(?::443)+(?=[/?]|\Z)", re.I)
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_ESCAPE_OR_UNSAFE = re.compile(r"""%[0-9a-fA-F]{2}|[^a-zA-Z0-9._~!*'()$&+,/:;=?@-]""")
# Escaping these changes nothing (RFC 2396, "unreserved"); an escaped "/", "&" or "+" means something else.
_UNRESERVED = frozenset(ascii_letters + digits + "-._~!*'()")
_DEFAULT_DOCUMENT = r"(?:index|[dD]efault)\.(?:s?html?|php|aspx?|jsp)"
_ENDS_IN_DEFAULT_DOCUMENT = re.compile(rf"([^/?]*//[^?]*/){_DEFAULT_DOCUMENT}(?=\?|\Z)")

_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid)=[^/;]*", re.IGNORECASE)
# `sid` and `sessionid` also number stories and conference sessions, so they count only with a value like a token.
_SESSION_PARAMETER = re.compile(
    r"(?:jsessionid|phpsessid|aspsessionid[a-z]*|cfid|cftoken|oscsid|zenid)=|session_?id=[\w-]{16}|sid=[0-9a-f]{32}$",
    re.IGNORECASE,
)
_TRACKING_PARAMETER = re.compile(
    r"(?:utm_\w+|gclid|dclid|gbraid|wbraid|fbclid|msclkid|yclid|igshid|mc_cid|mc_eid|_ga|_gl|_hsenc|_hsmi|mkt_tok"
    r"|spm|spm_id_from|bd_vid|hmsr|hmpl|hmcu|hmkw|hmci)(?:=|$)",
    re.IGNORECASE,
)

# Most URLs give no equivalence anything to do, and one match finds that out.
_ALREADY_A_KEY = re.compile(
    rf"https?://[a-z0-9.-]++(?::(?!80/|443/)[0-9]++)?(?>(?:/(?!{_DEFAULT_DOCUMENT}\Z)[a-zA-Z0-9._~()+,=:-]*+)+)"
)


def escapes(url: str) -> str:
    """`/%7Eu` is `/~u`, and `/a|b` is `/a%7Cb`."""
    start = origin.end() if (origin := _ORIGIN.match(url)) else 0
    return url[:start] + _ESCAPE_OR_UNSAFE.sub(_respelled, url[start:])


def _respelled(found: re.Match[str]) -> str:
    if len(found[0]) == 1:
        return quote(found[0], errors="replace")
    character = chr(int(found[0][1:], 16))
    return character if character in _UNRESERVED else found[0]


def case(url: str) -> str:
    """The scheme, the host and the digits of an escape have no case. The path does."""
    if origin := _ORIGIN.match(url):
        url = origin[0].lower() + url[origin.end() :]
    return _ESCAPE.sub(lambda escape: escape[0].upper(), url) if "%" in url else url


def default_port(url: str) -> str:
    return _DEFAULT_PORT.sub(r"\1\2", url) if ":80" in url or ":443" in url else url


def session_ids(url: str) -> str:
    if ";" in url:
        path, mark, query = url.partition("?")
        url = _SESSION_IN_PATH.sub("", path) + mark + query
    return _without(_SESSION_PARAMETER, url)


def tracking(url: str) -> str:
    return _without(_TRACKING_PARAMETER, url)


def _without(unwanted: re.Pattern[str], url: str) -> str:
    path, _, query = url.partition("?")
    if not query:
        return url
    kept = [parameter for parameter in query.split("&") if not unwanted.match(parameter)]
    return f"{path}?{'&'.join(kept)}" if kept else path


def default_document(url: str) -> str:
    """`/d/index.html` is `/d/`."""
    found = _ENDS_IN_DEFAULT_DOCUMENT.match(url)
    return found[1] + url[found.end() :] if found else url


# In this order, none leaves work for an earlier one, so the key of a key is itself.
EQUIVALENCES: dict[str, Equivalence] = {
    "escapes": escapes,
    "case": case,
    "default-port": default_port,
    "session-ids": session_ids,
    "tracking": tracking,
    "default-document": default_document,
}


def key_of(url: str, equivalences: Iterable[Equivalence]) -> str:
    if _ALREADY_A_KEY.fullmatch(url):
        return url
    url = url.partition("#")[0]
    for equivalence in equivalences:
        url = equivalence(url)
    return url
