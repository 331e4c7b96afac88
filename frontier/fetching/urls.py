"""URLs that are named outside a page: by a redirect, robots.txt, a sitemap or a feed."""

from extraction.resolving import resolve


def web_url(raw: str, base: str = "") -> str:
    """The absolute HTTP or HTTPS URL without its fragment, or "" if `raw` names none."""
    url = resolve(raw, base)
    return url if url and url.startswith(("http://", "https://")) else ""
