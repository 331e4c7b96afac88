import io
import struct
import zipfile

import pytest

from extraction.files import limits, reasons
from extraction.files.filetext import Member
from extraction.files.reader import read_file
from tests.files import OFD, PASSWORD, PICTURE, docx, lines, ofd, pdf, zipped

RULES = pdf(lines("Solar roofs get a grant."))


def test_members_follow_their_names_and_each_says_why_it_was_not_read():
    inner = zipped({"list.csv": "单位,金额".encode("gbk"), "locked.pdf": pdf("", trailer=PASSWORD)})
    files = {
        "a/": "",
        "a/rules.pdf": RULES,
        "__MACOSX/a/._rules.pdf": "x",
        "more.zip": inner,
        "b.7z": b"7z\xbc\xaf\x27\x1c",
    }
    content = read_file(zipped(files))
    assert content.text.splitlines() == [
        *("a/rules.pdf", "Solar roofs get a grant."),
        *("more.zip", "more.zip/list.csv", "单位,金额", "more.zip/locked.pdf", "b.7z"),
    ]
    assert content.members == (
        Member("a/rules.pdf", "pdf"),
        Member("more.zip", "zip", reasons.MEMBERS_UNREAD(unread=1, files=2)),
        Member("more.zip/list.csv", "txt"),
        Member("more.zip/locked.pdf", "pdf", reasons.LOCKED()),
        Member("b.7z", "7z", reasons.BROKEN()),
    )
    assert content.fault == reasons.MEMBERS_UNREAD(unread=2, files=3)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_name_without_its_flag_is_in_its_makers_encoding(encoding):
    name = "附件/誠信申报表.docx".encode(encoding)  # in GBK, 誠 ends in the byte of a backslash
    body = zipped({"x" * len(name): docx("Form")}).replace(b"x" * len(name), name)
    assert read_file(body).text == "附件/誠信申报表.docx\nForm"


@pytest.mark.parametrize(
    ("name", "encoding"), [("通知", "gbk"), ("目录", "gbk"), ("通知", "utf-8"), ("café", "utf-8"), ("Приказ", "utf-8")]
)
def test_a_name_that_is_valid_in_both_encodings_is_read_as_words(name, encoding):
    written = f"{name}.txt".encode(encoding)
    body = zipped({"x" * len(written): "words"}).replace(b"x" * len(written), written)
    assert read_file(body).members == (Member(f"{name}.txt", "txt"),)


def test_a_pdfs_embedded_file_follows_its_text():
    content = read_file(pdf(lines("See the form."), embedded=("form.docx", docx("Name and roof"))))
    assert (content.text, content.fault) == ("See the form.\nform.docx\nName and roof", None)


def test_an_ofds_attachments_are_read():
    listed = "".join(
        f"<ofd:Attachment {about}><ofd:FileLoc>{location}</ofd:FileLoc></ofd:Attachment>"
        for about, location in [('Name="Rules"', "1.pdf"), ('Name="Lost.doc"', "2.doc"), ('Visible="false"', "3.xml")]
    )
    parts = {"Doc_0/In/all.xml": f"<ofd:Attachments {OFD}>{listed}</ofd:Attachments>", "Doc_0/In/1.pdf": RULES}
    content = read_file(ofd("", common="<ofd:Attachments>In/all.xml</ofd:Attachments>", parts=parts))
    assert content.text == "Rules.pdf\nSolar roofs get a grant.\nLost.doc"
    assert content.members == (Member("Rules.pdf", "pdf"), Member("Lost.doc", "", reasons.BROKEN()))
    unlisted = read_file(ofd("", common="<ofd:Attachments>all.xml</ofd:Attachments>"))
    assert unlisted.members == (Member("all.xml", "", reasons.BROKEN()),)


def test_a_file_inserted_into_word_is_read_or_listed_but_a_formula_is_neither():
    objects = {"1.docx": docx("Name and roof"), "2.bin": b"\1\2", "3.bin": "Equation Native".encode("utf-16-le")}
    with zipfile.ZipFile(body := io.BytesIO(docx("See the form.")), "a") as package:
        for name, inserted in objects.items():
            package.writestr(f"word/embeddings/{name}", inserted)
    content = read_file(body.getvalue())
    assert content.text == "See the form.\n1.docx\nName and roof\n2.bin"
    assert content.fault == reasons.MEMBERS_UNREAD(unread=1, files=2)


def test_an_archive_waits_for_the_scans_inside_it():
    content = read_file(zipped({"a.pdf": pdf(PICTURE, PICTURE), "b.pdf": RULES, "c.pdf": pdf(PICTURE)}))
    assert content.fault == reasons.WAITING(pages=3)
    assert [member.fault for member in content.members] == [reasons.WAITING(pages=2), None, reasons.WAITING(pages=1)]


def test_count_depth_and_size_are_limited(monkeypatch):
    nested = RULES
    for _ in range(limits.DEEPEST_ARCHIVE + 1):
        nested = zipped({"in": nested})
    assert read_file(nested).members[-1] == Member("in/in/in", "zip", reasons.NESTED_TOO_DEEP(limit=3))

    three = zipped(dict.fromkeys(("a.txt", "b.txt", "c.txt"), "words"))
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    first = read_file(three)
    assert (first.text, first.fault) == ("a.txt\nwords\nb.txt\nwords", reasons.TOO_MANY_MEMBERS(limit=2))
    monkeypatch.setattr(limits, "MOST_ENTRIES", 2)
    assert read_file(three).fault == reasons.TOO_MANY_ENTRIES(limit=2)


def test_archives_inside_an_archive_share_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNPACKED", limits.MEBIBYTE)
    large = zipped({"a.txt": "a" * 700_000})
    faults = {member.name: member.fault for member in read_file(zipped({"1": large, "2": large})).members}
    assert faults == {"1": None, "1/a.txt": None, "2": reasons.UNPACKS_TOO_LARGE(mebibytes=1)}


def test_a_member_that_lies_about_its_size_costs_only_itself():
    body = zipped({"a.txt": "a" * 700_000, "b.txt": "words"}).replace(struct.pack("<I", 700_000), struct.pack("<I", 9))
    assert [member.fault for member in read_file(body).members] == [reasons.BROKEN(), None]
