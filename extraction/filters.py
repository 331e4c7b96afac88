"""Rules turn away links that are well formed but unwanted. A rule is any callable like the ones made here.

Profile(rules=(deny_extensions("pdf", "zip"), deny_hosts("ads.example.com")))
"""

import re
from collections.abc import Callable

import ada_url

from extraction.reasons import Reason, define, gettext_noop

# Given a valid URL and the link's kind.
Rule = Callable[[str, str], Reason | None]

DENIED_KIND = define("filtered-kind", gettext_noop("Links of the kind “%(kind)s” are filtered out."))
DENIED_EXTENSION = define("filtered-extension", gettext_noop("Files that end in “.%(extension)s” are filtered out."))
DENIED_HOST = define("filtered-host", gettext_noop("Links to %(host)s are filtered out."))
DENIED_PATTERN = define("filtered-pattern", gettext_noop("Links that match “%(pattern)s” are filtered out."))


def deny_kinds(*kinds: str) -> Rule:
    return lambda url, kind: DENIED_KIND(kind=str(kind)) if kind in kinds else None


def deny_extensions(*extensions: str) -> Rule:
    """By the end of the path, in any case. The query is not looked at."""
    endings = ["." + extension.lower().lstrip(".") for extension in extensions]

    def rule(url: str, kind: str) -> Reason | None:
        path = ada_url.URL(url).pathname.lower()
        return next((DENIED_EXTENSION(extension=ending[1:]) for ending in endings if path.endswith(ending)), None)

    return rule


def deny_hosts(*hosts: str) -> Rule:
    """These hosts and their subdomains."""
    denied = [ada_url.URL(f"http://{host}/").hostname for host in hosts]

    def rule(url: str, kind: str) -> Reason | None:
        dotted = "." + ada_url.URL(url).hostname.rstrip(".")
        return next((DENIED_HOST(host=host) for host in denied if dotted.endswith("." + host)), None)

    return rule


def deny_pattern(pattern: str) -> Rule:
    """A regular expression, searched for anywhere in the resolved URL."""
    search = re.compile(pattern).search
    return lambda url, kind: DENIED_PATTERN(pattern=pattern) if search(url) else None
