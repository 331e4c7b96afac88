import json

import pytest

from frontier.fetching.robots import SIZE_LIMIT, Robots, fetch_robots, robots_text
from tests.site import Site


def allowed(text, path):
    return Robots(text).refusal("http://h.test" + path) is None


@pytest.mark.parametrize(
    ("rules", "path", "expected"),
    [
        ("Disallow: /*?sort=", "/list?sort=asc", False),
        ("Disallow: /*?sort=", "/list?page=2", True),
        ("Disallow: /\nAllow: /pub/", "/pub/a", True),
        ("Disallow: /\nAllow: /pub/", "/public", False),
        ("Disallow: /a\nAllow: /a", "/a", True),
        ("Disallow: /*.php$", "/a.php", False),
        ("Disallow: /*.php$", "/a.php?x", True),
        ("Disallow:", "/", True),
        ("Disallow: /", "/robots.txt", True),
        ("Disallow: /新闻", "/%e6%96%b0%e9%97%bb/1", False),
        ("Disallow: /%D0%C2", "/%D0%C3", True),
        ("Disallow: /a%2Fb", "/a/b", True),
        ("Disallow: /a%2A", "/ab", True),
        ("Disallow: /a%2A", "/a*", False),
        ("Disallow: /~u", "/%7Eu", False),
        ("Disallow：/a # 全角", "/a", False),
    ],
)
def test_the_longest_matching_rule_decides(rules, path, expected):
    assert allowed(f"User-agent: *\n{rules}", path) == expected


def test_a_refusal_names_its_line():
    robots = Robots("# hello\r\nUser-agent: *\r\nDisallow: /a\r\ndisallow: /a/b  # why\r\n")
    assert str(robots.refusal("http://h.test/a/b/c")) == "Line 4 of robots.txt forbids it: disallow: /a/b"


def test_groups_that_name_us_are_merged_and_replace_the_general_one():
    text = (
        "User-agent: *\nDisallow: /\n\nUser-agent: other\nUser-agent: CRAWLSITE/2\nDisallow: /a\n\n"
        "User-agent: crawl\nDisallow: /b\n\nUser-agent: crawlsite\nDisallow: /c"
    )
    assert [allowed(text, path) for path in ("/a", "/b", "/c", "/d")] == [False, True, False, True]


@pytest.mark.parametrize(("value", "delay"), [("2.5", 2.5), ("5s", 5), ("-1", 0), ("nan", 0), ("9" * 400, 3600)])
def test_crawl_delay_is_read_and_bounded(value, delay):
    assert Robots(f"User-agent: other\nCrawl-delay: 60\nUser-agent: *\nCrawl-delay: {value}").delay == delay


def test_sitemaps_belong_to_no_group():
    text = "Sitemap: http://h.test/a.xml\nUser-agent: other\nSitemap: http://h.test/地图.xml\nSitemap: ftp://h.test/"
    assert Robots(text).sitemaps == ["http://h.test/a.xml", "http://h.test/%E5%9C%B0%E5%9B%BE.xml"]


def test_files_that_would_hang_a_careless_matcher_are_answered():
    assert allowed("User-agent: *\nDisallow: /" + "*a" * 500 + "b$", "/" + "a" * 2000)
    agents = "".join(f"User-agent: a{number}\n" for number in range(12_000))
    assert not allowed(agents + "User-agent: *\n" + "".join(f"Disallow: /{n}\n" for n in range(12_000)), "/7")


def test_a_bom_gbk_bytes_and_nul_are_read(site, fetcher):
    site.robots(b"\xef\xbb\xbfUser-agent: *\n# \0\nDisallow: " + "/新闻".encode("gbk"))
    text = fetch_robots(fetcher, site.origin, 0).text
    assert text == "User-agent: *\n# %00\nDisallow: /%D0%C2%CE%C5"
    assert not allowed(text, "/%D0%C2%CE%C5/1.html")


def test_a_long_file_is_read_up_to_its_last_whole_line(site, fetcher):
    start = "User-agent: *\nDisallow: /\n".ljust(SIZE_LIMIT - len("\nAllow: /p"), "#")
    site.robots(start + "\nAllow: /public\n")
    assert not allowed(fetch_robots(fetcher, site.origin, 0).text, "/private")


@pytest.mark.parametrize("status", [204, 401, 403, 404, 410])
def test_a_missing_file_allows_everything(site, fetcher, status):
    site.route("/robots.txt", status=status)
    answer = fetch_robots(fetcher, site.origin, 0)
    assert (answer.text, answer.failure) == ("", None)


@pytest.mark.parametrize(("status", "transient", "wait"), [(429, True, 7), (503, True, 7), (501, False, None)])
def test_a_server_error_allows_nothing(site, fetcher, status, transient, wait):
    site.route("/robots.txt", status=status, headers={"Retry-After": "7"})
    answer = fetch_robots(fetcher, site.origin, 0)
    assert (answer.failure.params, answer.transient, answer.retry_after) == ({"status": status}, transient, wait)


def test_a_truncated_file_allows_nothing(site, fetcher):
    site.route("/robots.txt", "User-agent: *\n", headers={"Content-Length": 100})
    assert fetch_robots(fetcher, site.origin, 0).failure.code == "truncated"


def test_five_redirects_are_followed_with_a_pause_before_each(site, fetcher):
    site.redirect("/robots.txt", "/1")
    for hop in range(1, 5):
        site.redirect(f"/{hop}", f"/{hop + 1}")
    site.route("/5", "Disallow: /", headers={"Content-Type": "application/x-anything"})
    assert fetch_robots(fetcher, site.origin, 0.02).text == "Disallow: /"
    assert site.requests[-1].time - site.requests[0].time >= 0.1


def test_a_redirect_loop_counts_as_a_missing_file(site, fetcher):
    site.redirect("/robots.txt", "/robots.txt")
    answer = fetch_robots(fetcher, site.origin, 0)
    assert (answer.text, answer.failure, len(site.paths)) == ("", None, 6)


def test_a_redirect_is_guarded(site, fetcher):
    with Site() as inside:
        site.redirect("/robots.txt", inside.robots(""))
        assert fetch_robots(fetcher, site.origin, 0).failure.code == "private-address"
    assert inside.paths == []


def test_the_public_cases_pass_but_for_known_differences(test_data):
    lines = (test_data / "conformance/robotstxt/cases.jsonl").read_text("utf-8").splitlines()
    missed = []
    for case in map(json.loads, lines):
        robots = Robots(robots_text(case["robotstxt_latin1"].encode("latin-1")), case["agent"])
        if (robots.refusal(case["url"]) is None) != case["allowed"]:
            missed.append((case["url"], case["google_specific"]))
    assert len(lines) > 100
    assert missed == [
        ("http://foo.com/allowed-slash/", True),  # Google alone takes "Allow: /d/index.html" to allow /d/
        # These three expect escapes to be compared as they are written. RFC 9309, 2.2.2, says otherwise.
        ("http://foo.bar/foo/bar/ツ", False),
        ("http://foo.bar/foo/bar/ツ", False),
        ("http://foo.bar/foo/bar/baz", False),
    ]
