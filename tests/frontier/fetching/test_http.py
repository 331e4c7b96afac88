import gzip
import itertools
import socket
import threading
import time
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from frontier.fetching.http.content import MIB
from frontier.fetching.http.sniffing import FIRST_BYTES
from tests.site import Reply, html


def outcome(response):
    return response.failure and response.failure.code, response.transient


def drip(site, first, then):
    yield first
    while not site.closing.wait(0.02):
        yield then


def test_a_page_comes_with_its_validators_and_its_size_on_the_wire(site, fetcher):
    body = html("低空经济 " * 500).encode()
    packed = gzip.compress(body)
    headers = {"Content-Encoding": "gzip", "ETag": 'W/"1"', "Last-Modified": "Tue, 05 Mar 2024 00:00:00 GMT"}
    response = fetcher.get(site.route("/", packed, headers=headers))
    assert (response.status, response.failure, response.body) == (200, None, body)
    assert (response.etag, response.last_modified) == ('W/"1"', "Tue, 05 Mar 2024 00:00:00 GMT")
    assert response.transferred == len(packed)
    assert ("Content-Encoding", "gzip") in response.headers


def test_a_chunked_page_is_read_and_counted(site, fetcher):
    chunks = iter([b"3\r\n<p>\r\n", b"2\r\nhi\r\n", b"0\r\n\r\n"])
    response = fetcher.get(site.route("/", chunks, headers={"Transfer-Encoding": "chunked"}))
    assert (response.body, response.transferred) == (b"<p>hi", 5)


def test_an_unchanged_page_answers_304(site, fetcher):
    url = site.page("/", "text")
    again = fetcher.get(url, etag=fetcher.get(url).etag, last_modified="Tue, 05 Mar 2024 00:00:00 GMT")
    assert (again.status, again.failure, again.transferred) == (304, None, 0)
    assert site.requests[1].headers["If-Modified-Since"] == "Tue, 05 Mar 2024 00:00:00 GMT"


@pytest.mark.parametrize("etag", ['"a"\r\nX-Injected: 1', "新", "\0", "x" * 5000])
def test_an_unsafe_validator_is_not_sent(site, fetcher, etag):
    assert fetcher.get(site.page("/"), etag=etag).status == 200
    assert not {"If-None-Match", "X-Injected"} & set(site.requests[0].headers)


def test_nul_in_a_header_never_reaches_a_response(site, fetcher):
    response = fetcher.get(site.route("/", "x", headers={"ETag": '"a\0b"', "Content-Type": "text/html;\0x"}))
    assert response.body == b"x"
    assert "\0" not in response.etag + response.content_type + "".join(itertools.chain(*response.headers))


@pytest.mark.parametrize(
    "path", ["/t%23x", "/50%25", "/?wsdl", "/x?", "/%zz/%e6%96%b0", "/a[1]?q={x}|y", "//x", "/%7eu"]
)
def test_a_url_is_requested_as_written(site, fetcher, path):
    fetcher.get(site.origin + path)
    assert site.paths == [path]


def test_it_says_who_it_is_and_sends_no_login(site, fetcher_for, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    fetcher_for(site, contact="https://lab.test/爬虫\r\nX: 1").get(f"http://me:secret@{site.host}/")
    headers = site.requests[0].headers
    assert headers["User-Agent"] == "Crawlsite/0.2 (+https://lab.test/%E7%88%AC%E8%99%AB%0D%0AX: 1)"
    assert (headers["Authorization"], headers["Host"]) == (None, site.host)


def test_one_connection_serves_pages_redirects_errors_and_304s(site, fetcher):
    site.route("/moved", "See there", 301, {"Location": "/"})
    etag = fetcher.get(site.page("/")).etag
    for path in ("/moved", "/missing", "/", "/"):
        fetcher.get(site.url(path), etag=etag)
    assert len({request.client_port for request in site.requests}) == 1


@pytest.mark.parametrize(
    ("location", "path"),
    [
        ("../new/#top", "/new/"),
        ("/新闻".encode("gbk").decode("latin-1"), "/%D0%C2%CE%C5"),
        ("/你 全".encode().decode("latin-1"), "/%E4%BD%A0%20%E5%85%A8"),
        ("/你".encode().decode("latin-1"), "/%E4%BD%A0"),  # its last byte is a space in Latin-1
    ],
)
def test_a_redirect_is_resolved_and_not_followed(site, fetcher, location, path):
    response = fetcher.get(site.redirect("/a/old", location))
    assert (response.location, response.failure, site.paths) == (site.url(path), None, ["/a/old"])


@pytest.mark.parametrize("location", ["http://[oops", "mailto:a@h.test", "file:///tmp/x"])
def test_a_redirect_to_no_web_address_fails(site, fetcher, location):
    response = fetcher.get(site.redirect("/", location))
    assert (response.location, response.failure.params) == ("", {"location": location})


def test_a_redirects_endless_body_is_left_unread(site, fetcher):
    site.route("/", itertools.repeat(b"x" * 65536), 302, {"Location": "/new", "Content-Length": 10**12})
    response = fetcher.get(site.url("/"))
    assert (response.location, response.failure) == (site.url("/new"), None)
    assert response.transferred < MIB


@pytest.mark.parametrize(
    ("status", "transient"),
    [
        (202, True),
        (204, False),
        (206, False),
        (302, False),
        (304, False),
        (404, False),
        (429, True),
        (500, True),
        (501, False),
    ],
)
def test_a_status_without_a_page_is_a_failure(site, fetcher, status, transient):
    response = fetcher.get(site.route("/", status=status))
    assert (outcome(response), response.status) == (("http-status", transient), status)


def test_early_hints_are_passed_over(site, fetcher):
    site.route("/", b"HTTP/1.1 103 Early Hints\r\nLink: </s.css>\r\n\r\nHTTP/1.1 200 OK\r\n\r\n<p>hi", status=None)
    assert fetcher.get(site.url("/")).body == b"<p>hi"


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("120", 120),
        ("Tue, 05 Mar 2024 00:01:30 GMT", 90),
        ("Mon, 04 Mar 2024 00:00:00 GMT", 0),
        ("9" * 400, 86400),
        ("soon", None),
        ("-5", None),
        ("Tue, 05 Mar 99999999999 00:00:00 GMT", None),
    ],
)
def test_retry_after_is_read_by_the_servers_clock(site, fetcher, value, seconds):
    url = site.route("/", status=503, headers={"Retry-After": value, "Date": "Tue, 05 Mar 2024 00:00:00 GMT"})
    assert fetcher.get(url).retry_after == seconds


@pytest.mark.parametrize(
    ("values", "directives"),
    [
        (["NoIndex, nofollow"], {"noindex", "nofollow"}),
        (["none"], {"none", "noindex", "nofollow"}),
        (["googlebot: noindex, nofollow", "crawlsite: nofollow"], {"nofollow"}),
        (["max-image-preview: none, noindex"], {"noindex"}),
        (["unavailable_after: Fri, 25 Jun 2010 15:00:00 PST, nofollow"], {"nofollow"}),
    ],
)
def test_only_robots_directives_meant_for_us_are_kept(site, fetcher, values, directives):
    assert fetcher.get(site.route("/", "x", headers={"X-Robots-Tag": values})).robots == directives


def test_a_body_declared_too_large_is_not_read(site, fetcher):
    response = fetcher.get(site.route("/", "x" * 5000, headers={"Content-Length": 11 * MIB}))
    assert (outcome(response), response.transferred) == (("too-large", False), FIRST_BYTES)


def test_a_body_that_never_ends_is_cut_at_the_limit(site, fetcher):
    response = fetcher.get(site.route("/", itertools.repeat(b"x" * 65536)))
    assert (outcome(response), response.body) == (("too-large", False), b"")


def test_a_compression_bomb_is_not_inflated(site, fetcher):
    packer = zlib.compressobj(wbits=31)
    bomb = b"".join(packer.compress(bytes(MIB)) for _ in range(100)) + packer.flush()
    url = site.route("/", bomb, headers={"Content-Encoding": "gzip"})
    tracemalloc.start()
    response = fetcher.get(url)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert outcome(response) == ("too-large", False)
    assert peak < 30 * MIB


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (Reply("short", headers={"Content-Length": 100}), ("truncated", True)),
        (Reply(b"5\r\nab", headers={"Transfer-Encoding": "chunked", "Content-Length": None}), ("truncated", True)),
        (Reply("not gzip", headers={"Content-Encoding": "gzip"}), ("bad-compression", False)),
        (Reply("x", headers={"Content-Length": ["1", "2"]}), ("no-answer", True)),
        (Reply("SSH-2.0\r\n", status=None), ("no-answer", True)),
        (Reply("", status=None), ("no-answer", True)),
    ],
)
def test_a_broken_answer_is_a_failure_without_a_body(site, fetcher, reply, expected):
    response = fetcher.get(site.route("/", lambda request: reply))
    assert (outcome(response), response.body) == (expected, b"")


@pytest.mark.parametrize("first", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n<p>"])
def test_dripping_headers_or_body_are_cut_at_the_timeout(site, fetcher_for, first):
    fetcher = fetcher_for(site, timeout=0.3)
    fetcher.get(site.page("/"))  # so that the connection is an old one
    response = fetcher.get(site.route("/slow", drip(site, first, b"x"), status=None))
    assert (outcome(response), response.body) == (("timed-out", True), b"")
    assert response.seconds >= 0.3


def test_closing_cuts_requests_in_flight_and_later_ones(site, fetcher_for):
    fetcher = fetcher_for(site, timeout=600)
    arrived = threading.Event()
    site.route("/", lambda request: arrived.set() or drip(site, b"<p>", b"x"))
    with ThreadPoolExecutor() as pool:
        pending = pool.submit(fetcher.get, site.url("/"))
        assert arrived.wait(10)
        fetcher.close()
        assert outcome(pending.result(10)) == ("cancelled", True)
    assert (outcome(fetcher.get(site.url("/"))), site.paths) == (("cancelled", True), ["/"])


def test_closing_cuts_a_tls_handshake(fetcher_for):
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor() as pool:
        fetcher = fetcher_for(timeout=30, allowed_ranges=("127.0.0.1/32",))
        pending = pool.submit(fetcher.get, f"https://127.0.0.1:{silent.getsockname()[1]}/")
        with silent.accept()[0] as connection:
            connection.recv(1)
            fetcher.close()
            assert outcome(pending.result(10)) == ("cancelled", True)


def test_a_closed_port_is_named(fetcher_for):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        response = fetcher_for(allowed_ranges=("127.0.0.1/32",)).get(f"http://127.0.0.1:{reserved.getsockname()[1]}/")
    assert outcome(response) == ("connection-refused", True)


def test_threads_get_their_own_answers(site, fetcher):
    site.fallback = lambda request: time.sleep(0.001) or request.path
    paths = [f"/{number}" for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert [response.body.decode() for response in pool.map(fetcher.get, map(site.url, paths))] == paths
