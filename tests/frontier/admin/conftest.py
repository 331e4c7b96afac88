import pytest

from frontier.roles import REVIEWERS
from tests.reviewing import member_of


@pytest.fixture
def reviewer(db):
    return member_of(REVIEWERS)


@pytest.fixture
def crawl(site, crawl_site):
    """A crawl of /in/, with a link rejected at most stages."""
    site.robots("User-agent: *\nDisallow: /in/secret")
    outside = ["/out/a", "/out/a", "/out/b", "/other/c", "http://elsewhere.test/x"]
    unusable = ["secret", "report.pdf", "mailto:a@b.test", f"http://{site.url('/in/mended')}"]
    site.page("/in/", 'solar <a href="shy" rel="nofollow">shy</a>', links=outside + unusable)
    for path in ("/out/a", "/out/b", "/other/c", "/in/shy", "/in/mended", "/in/secret"):
        site.page(path, f"solar {path}")
    site.route("/in/report.pdf", b"%PDF", headers={"Content-Type": "application/pdf"})
    return crawl_site(site.url("/in/"), scope="directory")
