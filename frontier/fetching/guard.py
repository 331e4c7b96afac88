"""The address guard: a crawled page must not steer the crawler into the network that it runs in."""

import socket
from collections.abc import Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from frontier.fetching.reasons import PRIVATE_ADDRESS
from frontier.fetching.response import FetchError

Address = IPv4Address | IPv6Address

GLOBAL_UNICAST = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")


class Guard:
    """Lets through public addresses, the operator's allowed ranges, and the hosts opened for one crawl."""

    def __init__(self, allowed_ranges: Iterable[str] = (), private_hosts: Iterable[tuple[str, int]] = ()) -> None:
        self._ranges = [ip_network(allowed, strict=False) for allowed in allowed_ranges]
        self._opened = {(hostname.strip("[]"), port) for hostname, port in private_hosts}

    def allows(self, address: Address) -> bool:
        address = _destination(address)
        return _is_public(address) or any(address in allowed for allowed in self._ranges)

    def sift(self, hostname: str, port: int, addresses: Sequence[Address]) -> Sequence[Address]:
        """Those of a host's addresses that may be dialled. Raises FetchError if there is none."""
        if (hostname, port) in self._opened:
            return addresses
        if allowed := [address for address in addresses if self.allows(address)]:
            return allowed
        raise FetchError(PRIVATE_ADDRESS(host=hostname, address=str(addresses[0])))


def is_private(hostname: str, allowed_ranges: Iterable[str] = ()) -> bool:
    """Whether the guard would refuse this host now. A name that does not resolve is not private."""
    hostname = hostname.strip("[]")
    try:
        addresses = evident_addresses(hostname) or look_up(hostname)
    except (OSError, ValueError):
        return False
    return not any(map(Guard(allowed_ranges).allows, addresses))


def evident_addresses(hostname: str) -> list[Address]:
    """The addresses of a host that needs no look-up: a literal one, or localhost (RFC 6761)."""
    if hostname.rstrip(".").rpartition(".")[2] == "localhost":
        return [IPv4Address("127.0.0.1"), IPv6Address("::1")]
    with suppress(ValueError):
        return [ip_address(hostname)]
    return []


def look_up(hostname: str) -> list[Address]:
    found = socket.getaddrinfo(hostname, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(endpoint[0]) for *_, endpoint in found))


def _destination(address: Address) -> Address:
    """The IPv4 address that an IPv6 one stands for, if it does."""
    if isinstance(address, IPv4Address):
        return address
    if address in NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: Address) -> bool:
    # `is_global` alone passes multicast, and the parts of IPv6 that were never assigned or are site-local.
    return address.is_global and not address.is_multicast and (address.version == 4 or address in GLOBAL_UNICAST)
