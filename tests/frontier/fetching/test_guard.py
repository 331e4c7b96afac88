import socket
import threading

import pytest

from frontier.fetching.guard import is_private
from tests.network import PUBLIC, Network, proxy_to
from tests.site import Site, authority

PRIVATE = [
    *("127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "198.18.0.1", "0.0.0.0"),
    *("224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "::10.0.0.1"),
    *("::ffff:10.0.0.1", "::ffff:100.64.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::", "2001::1"),
]


@pytest.fixture
def network(monkeypatch):
    return Network(monkeypatch)


@pytest.fixture
def tls_site():
    with Site(tls=True) as site:
        site.page("/", "secure")
        yield site


@pytest.fixture
def ca_bundle():
    with authority().cert_pem.tempfile() as path:
        yield path


@pytest.mark.parametrize("address", PRIVATE)
def test_a_private_address_is_never_dialled(network, fetcher_for, address):
    network.names["h.test"] = [address]
    literal = f"[{address}]" if ":" in address else address
    for host in ("h.test", literal):
        assert fetcher_for().get(f"http://{host}/").failure.code == "private-address"
        assert is_private(host)
    assert network.dialled == []


@pytest.mark.parametrize("host", ["2130706433", "0x7f.1", "127.1", "localhost", "a.localhost.", "①②⑦.0.0.1"])
def test_other_spellings_of_loopback_are_refused(network, site, fetcher_for, host):
    assert fetcher_for().get(f"http://{host}:{site.port}/").failure.code == "private-address"
    assert network.dialled == []


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}"])
def test_a_public_address_is_not_private(network, address):
    network.names["h.test"] = [address]
    assert not is_private("h.test")


def test_an_unknown_name_is_not_private_and_not_tried_again(network, fetcher_for):
    response = fetcher_for().get("http://nowhere.test/")
    assert (response.failure.code, response.transient, is_private("nowhere.test")) == ("unknown-host", False, False)


def test_a_resolver_that_is_down_is_worth_another_try(network, fetcher_for):
    def down():
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure")

    network.names["h.test"] = down
    assert fetcher_for().get("http://h.test/").transient


def test_the_timeout_covers_the_look_up(network, fetcher_for):
    released = threading.Event()
    network.names["h.test"] = lambda: released.wait(30) and []
    assert fetcher_for(timeout=0.1).get("http://h.test/").failure.code == "timed-out"
    released.set()


@pytest.mark.parametrize("url", ["", "ftp://h.test/", "http://[oops", "http://a..test/", "http://h.test:0/", "\ud800"])
def test_a_url_that_cannot_be_requested_is_a_lasting_failure(network, fetcher_for, url):
    response = fetcher_for().get(url)
    assert (response.failure is not None, response.transient, network.dialled) == (True, False, [])


def test_allowing_one_host_and_port_opens_no_other(site, fetcher_for):
    with Site() as other_port, Site("127.0.0.2", port=site.port) as other_host:
        fetcher = fetcher_for(site)
        failures = [fetcher.get(each.page("/")).failure for each in (site, other_port, other_host)]
    assert [failure and failure.code for failure in failures] == [None, "private-address", "private-address"]
    assert other_port.paths == other_host.paths == []


def test_an_allowed_range_is_open(network, site, fetcher_for):
    site.page("/")
    origin = network.publish("h.test", site, "198.18.0.7")
    assert fetcher_for(allowed_ranges=("198.18.0.0/15",)).get(origin).status == 200
    assert not is_private("h.test", ["198.18.0.0/15"])


def test_a_name_that_changes_its_address_is_checked_at_each_connection(network, site, fetcher_for):
    site.route("/", "x", headers={"Connection": "close"})
    origin = network.publish("h.test", site)
    network.names["h.test"] = iter([[PUBLIC], ["10.0.0.1"]]).__next__
    fetcher = fetcher_for()
    assert fetcher.get(origin).status == 200
    assert fetcher.get(origin).failure.params == {"host": "h.test", "address": "10.0.0.1"}
    assert (network.dialled, site.requests[0].headers["Host"]) == ([(PUBLIC, 80)], "h.test")


def test_of_several_addresses_the_public_ones_are_tried_in_turn(network, site, fetcher_for):
    site.page("/")
    origin = network.publish("h.test", site)
    network.names["h.test"] = ["10.0.0.1", "93.184.216.35", PUBLIC]
    assert fetcher_for().get(origin).status == 200
    assert network.dialled == [("93.184.216.35", 80), (PUBLIC, 80)]


def test_a_certificate_must_come_from_a_known_authority(tls_site, fetcher_for, ca_bundle):
    refused = fetcher_for(tls_site).get(tls_site.url())
    assert (refused.failure.code, refused.transient, tls_site.paths) == ("bad-certificate", False, [])
    assert b"secure" in fetcher_for(tls_site, ca_bundle=ca_bundle).get(tls_site.url()).body


def test_a_certificate_must_name_the_host_unless_that_host_is_excepted(network, tls_site, fetcher_for, ca_bundle):
    network.publish("excepted.test", tls_site)
    network.publish("other.test", tls_site)
    fetcher = fetcher_for(ca_bundle=ca_bundle, unverified_hosts=frozenset({"excepted.test"}))
    assert fetcher.get("https://excepted.test/").status == 200
    assert "mismatch" in str(fetcher.get("https://other.test/").failure)


def test_a_server_that_speaks_no_tls_is_named(site, fetcher_for):
    assert fetcher_for(site, timeout=2).get(f"https://{site.host}/").failure.code in ("tls-failed", "timed-out")


def test_a_missing_ca_bundle_is_named(tls_site, fetcher_for, tmp_path):
    response = fetcher_for(tls_site, ca_bundle=str(tmp_path / "none.pem")).get(tls_site.url())
    assert response.failure.params == {"path": str(tmp_path / "none.pem")}


def test_a_proxy_may_be_private_and_resolves_names_itself(network, site, fetcher_for):
    site.page("/%zz%41", "through")
    with proxy_to(site) as proxy:
        response = fetcher_for(proxy=proxy.url.replace("//", "//me:pw@")).get("http://h.test/%zz%41")
    assert (b"through" in response.body, network.looked_up) == (True, [])
    assert proxy.heads[0].startswith("GET http://h.test/%zz%41 HTTP/1.1\r\n")
    assert "Proxy-Authorization: Basic bWU6cHc=" in proxy.heads[0]


def test_https_is_tunnelled_through_a_proxy_and_still_verified(tls_site, fetcher_for, ca_bundle):
    with proxy_to(tls_site) as proxy:
        assert fetcher_for(tls_site, proxy=proxy.url, ca_bundle=ca_bundle).get(tls_site.url()).status == 200
        assert fetcher_for(tls_site, proxy=proxy.url).get(tls_site.url()).failure.code == "bad-certificate"
    assert proxy.heads[0].startswith(f"CONNECT {tls_site.host} ")
    assert tls_site.paths == ["/"]


@pytest.mark.parametrize("host", ["10.0.0.1", "[fd00::1]", "localhost", "0xa.1"])
def test_a_literal_private_address_is_not_handed_to_a_proxy(network, site, fetcher_for, host):
    with proxy_to(site) as proxy:
        assert fetcher_for(proxy=proxy.url).get(f"http://{host}/").failure.code == "private-address"
    assert proxy.heads == []


@pytest.mark.parametrize(
    ("proxy", "code"), [("http://me:pw@proxy.test:3128", "proxy-failed"), ("socks5://proxy.test", "bad-proxy")]
)
def test_an_unusable_proxy_is_blamed_and_not_bypassed(network, site, fetcher_for, proxy, code):
    response = fetcher_for(proxy=proxy).get(network.publish("h.test", site))
    assert (response.failure.code, response.failure.params, site.paths) == (code, {}, [])
