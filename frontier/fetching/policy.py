"""The settings that requests are made under."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote

PRODUCT = "Crawlsite"  # what a site calls us in robots.txt and X-Robots-Tag
VERSION = "0.2"


@dataclass(frozen=True, slots=True)
class Credential:
    """What an administrator has given one site, to be let in with."""

    origin: str  # https:// and a host, with its port unless that is 443
    cookie: str = field(default="", repr=False)
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Policy:
    timeout: float = 30  # for a whole request, from looking up the name to the last byte
    contact: str = ""
    proxy: str = ""
    ca_bundle: str = ""
    allowed_ranges: tuple[str, ...] = ()  # private networks that any crawl may reach
    private_hosts: frozenset[tuple[str, int]] = frozenset()  # hostnames and ports that may be private
    unverified_hosts: frozenset[str] = frozenset()  # hostnames whose certificates are not checked
    concurrency: int = 8
    credentials: tuple[Credential, ...] = ()

    @property
    def user_agent(self) -> str:
        contact = re.sub(r"[^ -~]+", lambda unsafe: quote(unsafe[0], errors="replace"), self.contact.strip())
        return f"{PRODUCT}/{VERSION} (+{contact})" if contact else f"{PRODUCT}/{VERSION}"
