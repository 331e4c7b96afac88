"""Comparing URLs with those that Chromium found in a[href], area[href], frame[src] and iframe[src]."""

from urllib.parse import unquote_to_bytes

from extraction.resolving import resolve

NAVIGATION = {("a", "href"), ("area", "href"), ("frame", "src"), ("iframe", "src")}


def navigation(report):
    """A link that was resolved and then rejected with a reason counts as found."""
    found = [*report.links, *report.rejected]
    return [link.url for link in found if link.url and (link.element, link.attribute) in NAVIGATION]


def comparable(urls, page):
    """Percent-decoded http and https URLs, without the page's own."""

    def decoded(urls):
        resolved = (resolve(url, "") or url for url in urls)
        return {unquote_to_bytes(url) for url in resolved if url.startswith(("http:", "https:"))}

    return decoded(urls) - decoded([page.url, page.base_url])
