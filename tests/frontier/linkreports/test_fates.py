from frontier.linkreports.fates import with_fates
from frontier.linkreports.reports import LinkReport


def fates(page):
    rows = with_fates(LinkReport(page.body.content, page.url, page.content_type).rows, page)
    return [(row.link.raw, row.fate.value, row.reason and row.reason.code, row.page) for row in rows]


def test_each_link_has_the_fate_that_the_crawl_gave_it(site, crawl_site):
    site.route(
        "/",
        '<a href="/a">A</a><a href="/a#again">A</a><a href="#top">Top</a><a href="/old">Old</a><a href="/lost">Lost</a>'
        '<a href="http://other.test/">Away</a><a href="/{{x}}">Bad</a><a href="/n" rel=nofollow>No</a>'
        '<img src="/i.png">',
    )
    site.page("/a", "solar", links=["/lost"])
    site.redirect("/old", "/a")
    crawl = crawl_site(site.url("/"), strategy="bfs")
    assert fates(crawl.pages.get(number=1)) == [
        ("/a", "crawled", None, 2),
        ("/a#again", "duplicate", "repeated-link", None),
        ("#top", "duplicate", "link-to-itself", None),
        ("/old", "redirected", "redirects", None),
        ("/lost", "failed", "http-status", None),
        ("http://other.test/", "rejected", "out-of-scope", None),
        ("/{{x}}", "rejected", "template-debris", None),
        ("/n", "rejected", "nofollow-link", None),
        ("/i.png", "not-followed", "not-a-page-link", None),
    ]


def test_a_queued_link_says_where_the_crawl_first_found_it(site, crawl_site):
    site.page("/", links=["/a", "/b"])
    site.page("/a", links=["/b", "/c"])
    crawl = crawl_site(site.url("/"), strategy="bfs", max_pages=2, concurrency=1)
    assert fates(crawl.pages.get(number=2)) == [("/b", "queued", "known-before", None), ("/c", "queued", None, None)]


def test_a_snippet_marks_the_tag_and_a_rejected_anchor_keeps_its_text():
    report = LinkReport(b'<p>One\n<p>Two <a href="mailto:a@h.test">Write</a> now', "http://h.test/")
    (row,) = report.rows
    snippet = report.snippet(row.link.offset)
    assert (row.text, snippet.line, snippet.marked) == ("Write", 2, '<a href="mailto:a@h.test">')
    assert snippet.before + snippet.marked + snippet.after == report.extracted.html
