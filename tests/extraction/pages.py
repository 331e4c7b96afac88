"""Pages for the extraction tests: written in place, or real ones with what Chromium found in them."""

import json
import tarfile
from dataclasses import dataclass

from extraction import extract

PAGE = "http://h.test/a/p.html"


def report(html, **options):
    return extract(html if isinstance(html, bytes) else html.encode(), PAGE, **options)


def paths(html, **options):
    """The links' URLs, without the page's own origin."""
    return [link.url.removeprefix("http://h.test") for link in report(html, **options).links]


@dataclass(frozen=True)
class Recorded:
    file: str
    url: str
    content_type: str
    body: bytes
    base_url: str
    title: str
    navigation: list[str]


def recorded(data, name):
    """The pages of `real-pages` or `corner-pages`."""
    with tarfile.open(data / f"{name}.tar.xz") as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}
    rows = map(json.loads, files[f"{name}/pages.jsonl"].splitlines())
    copied = ("file", "url", "content_type", "base_url", "title", "navigation")
    return [Recorded(body=files[f"{name}/{row['file']}"], **{key: row[key] for key in copied}) for row in rows]
