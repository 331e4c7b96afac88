from datetime import date

import pytest

from extraction.files import reasons as file_reasons
from frontier.corpus import notices
from frontier.corpus.filters import Filter
from frontier.corpus.search import hits
from frontier.corpus.verdicts import explain
from frontier.corpus.verdicts.rejudging import follow_settings
from frontier.engine import steering
from frontier.engine.control import launch
from frontier.engine.explaining import diagnose, explain_score
from frontier.engine.foreground import new_runner, run_in_foreground
from frontier.inputs.scope import path_of
from frontier.models import Rule
from tests.files import PASSWORD, PICTURE, docx, lines, pdf, zipped
from tests.outcomes import rejected, stored
from tests.site import Reply

SOLAR = pdf(lines("Rules for solar panels.", "Solar roofs get a grant."), title="Roof rules")
OTTERS = docx("Otters are back in the river.")
BINARY = {"Content-Type": "application/octet-stream"}
DATED = '<meta name="PubDate" content="2024-03-05">'


def notice(site, *links, path="/", more=""):
    return site.page(path, f"<h1>Notice {path}</h1><p>See the attachment.</p>{more}", links, f"Notice {path}", DATED)


def page(crawl, path):
    return next(each for each in crawl.pages.all() if path_of(each.url) == path)


def relevant(crawl):
    """Pages, documents and the counter must agree."""
    crawl.refresh_from_db()
    paths = sorted(path_of(each.url) for each in crawl.pages.filter(relevant=True))
    documents = crawl.topic.documents.filter(relevant=True, gone=False, pages__crawl=crawl)
    assert sorted(path_of(each.url) for each in documents) == paths and crawl.relevant == len(paths)
    return paths


def again(crawl, **overrides):
    later = launch(crawl.topic, recrawl=True, runner=new_runner(), **overrides)
    run_in_foreground(later)
    return later


@pytest.fixture
def crawl(site, crawl_site):
    def answer(request):
        return Reply(b"", 304) if "If-None-Match" in request.headers else SOLAR

    site.route("/a.pdf", answer, headers=BINARY | {"ETag": '"1"'})
    return crawl_site(notice(site, ("/a.pdf", "Annex: the rules")), files=True)


def test_a_file_is_a_document_under_its_notice(crawl):
    file, parent = page(crawl, "/a.pdf"), page(crawl, "/")
    assert (file.kind, file.headline, file.title) == ("file", "Annex: the rules", "Roof rules")
    assert (file.notice, file.published, file.document.published) == (parent.digest, *[date(2024, 3, 5)] * 2)
    assert (file.body.content, file.file_name) == (SOLAR, "a.pdf")
    assert list(Filter(query="grant").documents(crawl.topic)) == [file.document]


def test_a_notice_is_relevant_by_its_attachment_and_says_so(crawl):
    parent = page(crawl, "/")
    assert relevant(crawl) == ["/", "/a.pdf"]
    assert (parent.score, parent.own_score) == (page(crawl, "/a.pdf").score, 0)
    assert str(explain_score(parent)[0]) == "It is judged by its attachment “Annex: the rules”."


def test_a_notice_follows_the_keywords_through_its_attachment(crawl):
    topic = crawl.topic
    for keywords, sentence in (
        ("otter", "Not relevant: it has none of the keywords."),
        ("roof", "Relevant: its attachment “Annex: the rules” has “roofs” ×1."),
    ):
        topic.keywords = keywords
        topic.save()
        follow_settings(topic.pk)
        document = topic.documents.get(file_name="")
        assert (document.relevant, str(explain(document))) == (keywords == "roof", sentence)


def test_a_notice_follows_the_threshold_and_marks(crawl):
    steering.set_threshold(crawl, 1)
    assert relevant(crawl) == []
    steering.mark(page(crawl, "/a.pdf"), True)
    assert relevant(crawl) == ["/", "/a.pdf"]
    steering.set_threshold(crawl, 0.02)
    steering.mark(page(crawl, "/a.pdf"), False)
    assert relevant(crawl) == [] and page(crawl, "/").score == 0
    steering.mark(page(crawl, "/a.pdf"), None)
    steering.mark(page(crawl, "/"), False)
    assert relevant(crawl) == ["/a.pdf"]
    steering.mark(page(crawl, "/"), None)
    assert relevant(crawl) == ["/", "/a.pdf"]


def test_a_recrawl_keeps_the_verdict_until_the_file_changes(site, crawl):
    same = again(crawl)
    file = page(same, "/a.pdf")
    assert (file.status, file.change, file.headline) == (304, "unchanged", "Annex: the rules")
    assert relevant(same) == ["/", "/a.pdf"] and file.published == date(2024, 3, 5)
    assert relevant(again(crawl, max_pages=1)) == ["/"]
    site.route("/a.pdf", OTTERS, headers=BINARY)
    changed = again(crawl)
    assert page(changed, "/a.pdf").change == "changed" and relevant(changed) == []


def test_a_notice_loses_a_file_that_is_gone_or_no_longer_linked(site, crawl):
    notice(site)
    unlinked = again(crawl)
    assert relevant(unlinked) == [] and page(again(crawl), "/a.pdf").notice is None
    notice(site, "/a.pdf")
    site.remove("/a.pdf")
    assert not page(again(crawl), "/").relevant


def test_a_redirected_file_keeps_the_address_that_it_was_linked_by(site, crawl_site):
    site.redirect("/m/7", site.route("/store/x?sign=1", SOLAR, headers=BINARY))
    crawl = crawl_site(notice(site, ("/m/7", "The rules")), files=True)
    assert relevant(crawl) == ["/", "/m/7"]
    assert (page(crawl, "/m/7").headline, page(crawl, "/m/7").file_name) == ("The rules", "The rules.pdf")
    site.redirect("/m/7", site.route("/store/x?sign=2", SOLAR, headers=BINARY))
    later = again(crawl)
    assert relevant(later) == ["/", "/m/7"] and page(later, "/m/7").change == "unchanged"
    assert page(later, "/").attachments == [{"url": site.url("/m/7"), "name": "The rules", "kind": "PDF"}]


@pytest.mark.parametrize(
    "markup",
    ['<embed src="/a.pdf">', '<iframe src="/pdfjs/viewer.html?file=/a.pdf"></iframe>', '<a href="/a.pdf">下载</a>'],
)
def test_a_file_without_telling_link_text_has_its_own_title(site, crawl_site, markup):
    site.route("/a.pdf", SOLAR, headers=BINARY)
    crawl = crawl_site(notice(site, more=markup), files=True)
    assert relevant(crawl) == stored(crawl) == ["/", "/a.pdf"]
    assert page(crawl, "/a.pdf").headline == "Roof rules"


@pytest.mark.parametrize("strategy", ["adaptive", "best-first", "bfs"])
def test_attachments_come_right_after_their_notice_and_count_as_pages(site, crawl_site, strategy):
    site.route("/a.pdf", SOLAR, headers=BINARY)
    seed = notice(site, (site.page("/other", "solar"), "solar"), ("/a.pdf", "Annex"))
    assert stored(crawl_site(seed, files=True, strategy=strategy, max_pages=2, concurrency=1)) == ["/", "/a.pdf"]


def test_notices_share_a_file_but_take_nothing_from_the_sites_own(site, crawl_site, monkeypatch):
    monkeypatch.setattr(notices, "MOST_NOTICES", 2)
    for name in ("shared", "footer", "everywhere"):
        site.route(f"/{name}.pdf", SOLAR, headers=BINARY)
    footer = '<footer><a href="/footer.pdf">Plan</a></footer>'
    seeds = [notice(site, "/shared.pdf", "/everywhere.pdf", path=f"/{number}") for number in (1, 2)]
    crawl = crawl_site([*seeds, notice(site, "/everywhere.pdf", path="/3", more=footer)], files=True)
    assert [path for path in relevant(crawl) if ".pdf" not in path] == ["/1", "/2"]


def test_a_list_of_dated_files_is_no_notice(site, crawl_site):
    urls = {day: site.route(f"/{day}.pdf", SOLAR, headers=BINARY) for day in (11, 12, 13)}
    rows = "".join(
        f'<li><a href="{url}">Rules for the roofs of town {day}</a> 2024-03-{day}' for day, url in urls.items()
    )
    crawl = crawl_site(site.page("/", f"<h2>Papers</h2><ul>{rows}</ul>"), files=True)
    assert relevant(crawl) == ["/11.pdf", "/12.pdf", "/13.pdf"]
    assert (page(crawl, "/12.pdf").notice, page(crawl, "/12.pdf").published) == (None, date(2024, 3, 12))


def test_a_file_that_cannot_be_read_is_kept_with_its_reason(site, crawl_site):
    bodies = {"/scan.pdf": pdf(PICTURE), "/locked.pdf": pdf("", trailer=PASSWORD), "/odd.wps": b"\1\2\3"}
    crawl = crawl_site(notice(site, *(site.route(*each, headers=BINARY) for each in bodies.items())), files=True)
    causes = (file_reasons.WAITING(pages=1), file_reasons.LOCKED(), file_reasons.UNKNOWN_FORMAT())
    assert [page(crawl, path).why_unread for path in bodies] == [*map(str, causes)]
    assert len({page(crawl, path).duplicate_group for path in bodies}) == 3
    assert "Files that could not be read, or only in part: 3." in " ".join(map(str, diagnose(crawl)))
    site.route("/scan.pdf", pdf(PICTURE, PICTURE), headers=BINARY)
    later = again(crawl)
    assert [page(later, path).change for path in bodies] == ["changed", "unchanged", "unchanged"]


def test_a_file_may_lie_outside_the_directory_but_a_page_may_not(site, crawl_site):
    links = [site.route("/up/a.pdf", SOLAR, headers=BINARY), site.page("/download?id=1"), "http://other.test/b.pdf"]
    crawl = crawl_site(notice(site, *links, path="/news/"), files=True, scope="directory")
    assert stored(crawl) == ["/news/", "/up/a.pdf"]
    assert rejected(crawl) == dict.fromkeys(["/download?id=1", "/b.pdf"], ("scope", "out-of-scope"))


def test_rules_and_robots_hold_for_files(site, make_topic):
    site.robots("User-agent: *\nDisallow: /b.pdf")
    topic = make_topic(notice(site, "/a.pdf", "/b.pdf", "/c.exe"), files=True)
    Rule.objects.create(topic=topic, action="block", pattern="*a.pdf")
    run_in_foreground(crawl := launch(topic, runner=new_runner()))
    stages = {path: stage for path, (stage, _) in rejected(crawl).items()}
    assert stages == {"/a.pdf": "rule", "/b.pdf": "robots", "/c.exe": "filtered"}


def test_without_the_option_files_are_listed_and_the_option_is_named(site, crawl_site):
    site.route("/get?id=1", OTTERS, headers=BINARY | {"Content-Disposition": "attachment; filename=form.docx"})
    links = [("/get?id=1", "The form"), (site.page("/about"), "about.pdf"), ("http://other.test/7", "表.xls")]
    crawl = crawl_site(notice(site, *links, more='<embed src="/a.ofd">'))
    assert stored(crawl) == ["/", "/about"]
    listed = {(file["name"], file["kind"]) for file in page(crawl, "/").attachments}
    assert listed == {("The form", "Word"), ("表.xls", "Excel"), ("a.ofd", "OFD")}
    assert "try-files" in [note.code for note in diagnose(crawl)]


def test_crawl_anyway_reads_a_file_that_was_turned_away(site, crawl_site, work):
    url = site.route("/a.pdf", SOLAR, headers=BINARY)
    crawl = crawl_site(notice(site, (url, "Annex: the rules")), files=True, max_depth=0)
    assert site.count("/a.pdf") == 0
    steering.force(crawl, [(url, 1)])
    work()
    assert relevant(crawl) == ["/", "/a.pdf"] and page(crawl, "/a.pdf").headline == "Annex: the rules"


@pytest.mark.parametrize("forced", [False, True])
def test_a_files_name_survives_a_retry(site, crawl_site, work, forced):
    site.route("/a.pdf", Reply(b"", 403))
    crawl = crawl_site(notice(site, ("/a.pdf", "Annex: the rules")), files=True)
    site.route("/a.pdf", SOLAR, headers=BINARY)
    assert steering.force(crawl, [(site.url("/a.pdf"), 1)]) if forced else steering.retry_missed(crawl)
    work()
    assert crawl.pages.get(kind="file").headline == "Annex: the rules"


def test_words_in_an_archives_own_name_are_put_to_no_member(site, crawl_site):
    site.route("/all.zip", zipped({"otters.docx": docx("Otters are back in the river.")}), headers=BINARY)
    crawl = crawl_site(notice(site, ("/all.zip", "Solar grants")), files=True)
    assert str(explain(page(crawl, "/").document)) == "Relevant: its attachment “Solar grants” has “Solar” ×1."


def test_an_archive_is_one_attachment_with_its_members_text(site, crawl_site):
    filler = {f"{n}.docx": docx(*[f"Otters are back in river {n}."] * 300) for n in range(5)}
    site.route("/all.zip", zipped({**filler, "附件/rules.pdf": SOLAR, "plans.rar": b"Rar!\x1a\x07\0"}), headers=BINARY)
    crawl = crawl_site(notice(site, "/all.zip"), files=True)
    archive = page(crawl, "/all.zip")
    assert relevant(crawl) == ["/", "/all.zip"] and archive.unread["code"] == file_reasons.MEMBERS_UNREAD.code
    assert all(str(explain(each.document)).endswith(" in “附件/rules.pdf”.") for each in (archive, page(crawl, "/")))
    (hit,) = hits([crawl.topic], Filter(kind="file"))[:20]
    assert hit.snippet[0].text.startswith("附件/rules.pdf")
    assert [(each["name"], each["kind"], each["unread"]) for each in archive.attachments[-2:]] == [
        ("附件/rules.pdf", "PDF", None),
        ("plans.rar", "RAR", {"code": "file-broken", "params": {}}),
    ]
