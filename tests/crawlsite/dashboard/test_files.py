import pytest
from django.urls import reverse

from frontier.roles import VIEWERS
from tests.briefings import find
from tests.downloads import new_topic
from tests.files import PICTURE, docx, pdf, seven_zipped, zipped
from tests.reviewing import member_of

RULES = docx("Roofs", "Solar roofs get a grant.")
NAMED = {"Content-Type": "text/html", "Content-Disposition": "inline; filename*=UTF-8''%E8%A1%A8.docx"}


@pytest.fixture
def viewer(db):
    return member_of(VIEWERS)


@pytest.fixture
def crawl(site, crawl_site):
    site.redirect("/get?id=1", site.route("/store/1", RULES, headers=NAMED))
    site.route("/scan.pdf", pdf(PICTURE))
    links = [("/get?id=1", "<b>Rules.docx"), ("/scan.pdf", "Signed copy"), ("/lost.pdf", "Form")]
    text = "<h1>Notice</h1><p>See the attachment.</p>"
    return crawl_site(site.page("/", text, links, "Notice"), files=True, concurrency=1)


def test_a_file_is_shown_under_its_notice_with_the_words_that_matter(viewer, crawl):
    response = viewer.get(reverse("crawl-results", args=[crawl.pk]))
    assert [group.first.heading for group in response.context["listed"]] == ["Notice"]
    for shown in ("In the attachment:", "&lt;b&gt;Rules.docx", "<mark>Solar</mark> roofs", "1 more is a file"):
        assert shown in response.text
    assert "wait for their text to be recognised" in response.text and "404" in response.text
    files = viewer.get(reverse("crawl-results", args=[crawl.pk]), {"kind": "file", "verdict": ""})
    assert len(files.context["listed"]) == 2 and "Attached to:" in files.text


def test_the_original_is_only_ever_a_download(viewer, crawl):
    page = crawl.pages.get(title="Roofs")
    for url in (
        reverse("page-original", args=[crawl.pk, page.number]),
        reverse("document-original", args=[crawl.topic_id, page.document_id]),
    ):
        response = viewer.get(url)
        assert (response.content, response["Content-Type"]) == (RULES, "application/octet-stream")
        assert response["Content-Disposition"] == "attachment; filename*=utf-8''%E8%A1%A8.docx"
    assert viewer.get(reverse("page-original", args=[crawl.pk, 1])).status_code == 404


def test_a_scan_is_not_passed_off_as_empty(viewer, crawl):
    scan = crawl.pages.get(headline="Signed copy")
    for url in (
        reverse("page", args=[crawl.pk, scan.number]),
        reverse("document", args=[crawl.topic_id, scan.document_id]),
    ):
        text = viewer.get(url).text
        assert "wait for their text to be recognised" in text and "has no text of its own" not in text


def test_both_ends_of_a_files_redirect_trace_to_it(site, viewer, crawl):
    for path in ("/get?id=1", "/store/1"):
        response = viewer.get(reverse("crawl-trace", args=[crawl.pk]), {"url": site.url(path)})
        assert "It was downloaded, and it is relevant." in response.text


def test_a_notice_lists_an_archives_members_and_a_file_says_how_it_stands(site, crawl_site, viewer):
    site.route(
        "/all.zip",
        zipped({"<b>rules.docx": RULES, "plans.7z": seven_zipped({"a.txt": "Plans"}, password="x", hide_names=True)}),
    )
    crawl = crawl_site(
        site.page("/", "<h1>Notice</h1><p>See the attachment.</p>", ["/all.zip", "/lost.pdf"]), files=True
    )
    notice, archive = crawl.topic.documents.order_by("pk")
    text = viewer.get(reverse("document", args=[crawl.topic_id, notice.pk])).text
    assert "&lt;b&gt;rules.docx" in text and "locked with a password" in text and "404" in text

    crawl.topic.documents.filter(pk=archive.pk).update(replaced_by=1, recognised=True)
    text = viewer.get(reverse("document", args=[crawl.topic_id, archive.pk])).text
    assert "has been replaced" in text and "recognised from pictures" in text and "locked with a password" in text
    text = viewer.get(reverse("search"), {"kind": "file"}).text
    assert "2 files inside" in text and "2 attachments" not in text


def test_two_files_that_the_inbox_finds_name_their_notice_and_are_no_reprints(viewer):
    topic = new_topic("Solar")
    (notice,) = find(topic, "Notice of grants")
    as_file = {"kind": "file", "file_name": "a.pdf", "notice": notice.document.digest}
    find(topic, "Rules.pdf", "Form.pdf", original=notice.original, text="Solar zebra", **as_file)
    text = viewer.get(reverse("inbox"), {"q": "zebra"}).text
    assert all(each in text for each in ("Notice of grants", "Rules.pdf", "Form.pdf", "Also attached:"))
    assert "1 reprint" not in text
