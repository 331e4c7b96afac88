"""The address guard, certificates and the proxy, through the real engine."""

import pytest

from frontier.models import CertificateException
from tests.network import PUBLIC, Network, proxy_to
from tests.outcomes import rejected, stored
from tests.site import Site, authority, html

GUARDED = ("guard", "private-address")


@pytest.fixture
def network(db, monkeypatch):
    return Network(monkeypatch)


@pytest.fixture
def inside():
    """A server that no crawl here is allowed to reach."""
    with Site() as server:
        server.fallback = lambda request: html("Secret")
        yield server
    assert server.paths == []


def test_a_private_seed_needs_the_allowance(inside, crawl_site):
    crawl = crawl_site(inside.url("/"), allow_private=False)
    assert (crawl.state, rejected(crawl)) == ("failed", {"/": GUARDED})


def test_the_allowance_does_not_cover_links_or_redirects_to_another_port(site, inside, crawl_site):
    site.redirect("/hop", inside.url("/redirected"))
    crawl = crawl_site(site.page("/", links=["/hop", inside.url("/linked")]), scope="web")
    assert rejected(crawl) == {"/redirected": GUARDED, "/linked": GUARDED}


def test_the_allowance_does_not_follow_a_seeds_redirect(site, inside, crawl_site):
    assert rejected(crawl_site(site.redirect("/", inside.url("/x")))) == {"/x": GUARDED}


def test_a_redirect_of_robots_txt_is_guarded(site, inside, crawl_site):
    site.redirect("/robots.txt", inside.url("/robots.txt"))
    assert rejected(crawl_site(site.page("/"))) == {"/": GUARDED}


def test_sitemaps_feeds_and_what_they_list_are_guarded(site, inside, crawl_site):
    site.robots(f"Sitemap: {inside.url('/map.xml')}\nSitemap: {site.url('/map.txt')}")
    site.route("/map.txt", inside.url("/listed"), headers={"Content-Type": "text/plain"})
    feed = f'<link rel="alternate" type="application/rss+xml" href="{inside.url("/feed")}">'
    crawl = crawl_site(site.page("/", head=feed), scope="web", sitemaps=True)
    assert rejected(crawl) == {"/map.xml": GUARDED, "/listed": GUARDED, "/feed": GUARDED}


def test_an_example_page_is_guarded(site, inside, crawl_site):
    assert rejected(crawl_site(site.page("/"), examples=inside.url("/example"))) == {"/example": GUARDED}


def test_a_name_that_turns_private_is_not_dialled_there(network, site, crawl_site):
    origin = network.publish("h.test", site)
    network.names["h.test"] = lambda: ["10.0.0.1" if site.count("/") else PUBLIC]
    site.page("/", links=["/next"], headers={"Connection": "close"})
    crawl = crawl_site(origin, allow_private=False)
    assert (stored(crawl), rejected(crawl), set(network.dialled)) == (["/"], {"/next": GUARDED}, {(PUBLIC, 80)})


def test_an_allowed_range_needs_no_allowance(site, crawl_site, settings):
    settings.CRAWLSITE_ALLOWED_RANGES = ["127.0.0.1/32"]
    assert stored(crawl_site(site.page("/"), allow_private=False)) == ["/"]


def test_an_untrusted_certificate_stops_a_host_until_it_is_excepted(crawl_site):
    with Site(tls=True) as site:
        assert rejected(crawl_site(site.page("/"))) == {"/": ("fetch", "bad-certificate")}
        CertificateException.objects.create(hostname=site.address)
        assert stored(crawl_site(site.url("/"))) == ["/"]


def test_an_authority_of_ones_own_can_be_trusted(crawl_site, settings):
    with Site(tls=True) as site, authority().cert_pem.tempfile() as settings.CRAWLSITE_CA_BUNDLE:
        assert stored(crawl_site(site.page("/"))) == ["/"]


def test_a_crawl_goes_through_the_proxy_but_not_to_a_literal_private_address(network, site, crawl_site, settings):
    site.page("/", links=["/a", "http://10.0.0.1/x"])
    site.page("/a")
    with proxy_to(site) as proxy:
        settings.CRAWLSITE_PROXY = proxy.url
        crawl = crawl_site("http://h.test/", allow_private=False, scope="web")
    assert (stored(crawl), rejected(crawl), network.looked_up) == (["/", "/a"], {"/x": GUARDED}, [])
    assert [head.split()[1] for head in proxy.heads] == [f"http://h.test/{path}" for path in ("robots.txt", "", "a")]
