"""A small site to crawl, and what must hold after any crawl."""


def wide(site, pages=30):
    site.page("/", "solar", [f"/{n}" for n in range(pages)])
    for n in range(pages):
        site.page(f"/{n}", f"solar article {'x' * n}", ["/", f"/{(n + 1) % pages}"], title=f"Page {n}")
    return site.url("/")


def assert_counters_equal_rows(crawl):
    crawl.refresh_from_db()
    candidates = crawl.candidates
    assert (crawl.downloaded, crawl.relevant, crawl.found, crawl.queued, crawl.errors) == (
        crawl.pages.count(),
        crawl.pages.filter(relevant=True).count(),
        candidates.count(),
        candidates.filter(state="queued").count(),
        candidates.filter(state="failed").count(),
    )
