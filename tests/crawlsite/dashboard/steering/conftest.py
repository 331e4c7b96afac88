import pytest

from frontier.roles import EDITORS
from tests.reviewing import member_of


@pytest.fixture
def editor(db):
    return member_of(EDITORS)


@pytest.fixture
def crawl(site, crawl_site):
    """It has read its seed, and has five candidates left."""
    paths = ["/a/1", "/a/2", "/b/1", "/b/2", "/新闻"]
    site.page("/", "solar", links=paths)
    for path in paths:
        site.page(path, f"solar {path}")
    return crawl_site(site.url("/"), strategy="bfs", max_pages=1, concurrency=1)
