"""The .rar files beside this one hold PACKED, and were written with the `rars` package."""

import locale
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

from extraction.files import limits, reasons, sevenzip
from extraction.files.filetext import Member
from extraction.files.reader import read_file
from tests.files import docx, lines, pdf, rar, seven_zipped, zipped

HERE = Path(__file__).parent
PACKED = {"附件/通知.txt": "光伏补贴。" * 50, "b.txt": "Solar roofs. " * 50}
BOTH = pytest.mark.parametrize("pack", [rar, seven_zipped])


def faults(body):
    return {member.name: member.fault for member in read_file(body).members}


@BOTH
def test_members_are_read_as_those_of_a_zip(pack):
    files = {
        "a/rules.pdf": pdf(lines("Solar roofs.")),
        "a/Thumbs.db": b"x",
        "表.zip": zipped({"表.docx": docx("单位")}),
    }
    content = read_file(b"\r\n" + pack(files) + b"<html></html>")  # as a download script sends it
    assert content.fault is None
    assert content.text == "a/rules.pdf\nSolar roofs.\n表.zip\n表.zip/表.docx\n单位"


@pytest.mark.parametrize("name", ["solid4.rar", "solid5.rar"])
def test_a_solid_rar_is_read(name):
    content = read_file((HERE / name).read_bytes())
    assert (content.text.splitlines(), content.fault) == ([x.strip() for pair in PACKED.items() for x in pair], None)


@pytest.mark.parametrize("name", ["附件\\誠信申报表.txt", "通知.txt"])
@pytest.mark.parametrize("encoding", [None, "gbk", "utf-8"])
def test_an_old_rars_names_are_read_in_any_locale(name, encoding):
    before = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C")
    try:
        assert faults(rar({name.encode(encoding) if encoding else name: b"words"})) == {name.replace("\\", "/"): None}
    finally:
        locale.setlocale(locale.LC_CTYPE, before)


def test_unicode_names_stay_as_they_are():
    names = ["café.txt", "Приказ.txt", "😀𠮷.txt"]
    assert list(faults(rar(dict.fromkeys(names, b"words")))) == names


def test_a_password_is_named():
    assert faults(seven_zipped(PACKED, password="x")) == dict.fromkeys(PACKED, reasons.LOCKED())
    assert read_file(seven_zipped(PACKED, password="x", hide_names=True)).fault == reasons.LOCKED()
    assert read_file((HERE / "locked5.rar").read_bytes()).fault == reasons.LOCKED()


def test_damage_costs_only_the_files_that_it_touches():
    body = rar({"a.txt": b"first", "b.txt": b"second", "c.txt": b"third"})
    assert faults(body.replace(b"second", b"sec0nd")) == {"a.txt": None, "b.txt": reasons.BROKEN(), "c.txt": None}
    cut = read_file(body[: body.index(b"second") + 10])
    assert (cut.text, cut.fault) == ("a.txt\nfirst\nb.txt\nsecond", reasons.PARTLY_BROKEN())
    header = body.index(b"first") + 5
    assert read_file(body[: header + 5] + b"\1" + body[header + 6 :]).fault == reasons.PARTLY_BROKEN()
    assert read_file(seven_zipped(PACKED)[:-9]).fault == reasons.BROKEN()


def test_a_volume_gives_the_files_that_are_whole_in_it():
    content = read_file(rar({"a.txt": b"first", "b.txt": b"sec"}, volume=True))
    assert (content.text, content.fault) == ("a.txt\nfirst\nb.txt", reasons.ONE_VOLUME())
    assert content.members[1] == Member("b.txt", "", reasons.ONE_VOLUME())


def test_a_solid_archive_is_unpacked_once_and_a_damaged_one_only_so_often(monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNPACKED", 11_000)
    body = seven_zipped({f"{number}.txt": random.Random(number).randbytes(500).hex() for number in range(10)})
    assert list(faults(body).values()) == [None] * 10
    place = len(body) * 3 // 4
    damaged = body[:place] + bytes(4) + body[place + 4 :]
    assert list(faults(damaged).values()) == [None] * 5 + [reasons.TOO_FAR_IN()] * 5


@BOTH
def test_count_depth_and_size_are_limited(pack, monkeypatch):
    nested = b"words"
    for _ in range(limits.DEEPEST_ARCHIVE + 1):
        nested = pack({"in": nested})
    assert faults(nested)["in/in/in"] == reasons.NESTED_TOO_DEEP(limit=3)

    monkeypatch.setattr(limits, "MOST_UNPACKED", limits.MEBIBYTE)
    bomb = pack({"a.txt": b"words", "Thumbs.db": bytes(limits.MEBIBYTE)})
    assert read_file(bomb).fault == reasons.UNPACKS_TOO_LARGE(mebibytes=1)

    three = pack(dict.fromkeys(("a.txt", "b.txt", "c.txt"), b"words"))
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    assert read_file(three).fault == reasons.TOO_MANY_MEMBERS(limit=2)
    monkeypatch.setattr(limits, "MOST_ENTRIES", 2)
    assert read_file(three).fault == reasons.TOO_MANY_ENTRIES(limit=2)


def test_memory_that_runs_out_as_a_member_is_handed_over_is_no_damage(monkeypatch):
    def unpack(*arguments):
        raise RuntimeError("Could not allocate bytes object!") from MemoryError()  # as pybind11 does

    monkeypatch.setattr(sevenzip._Unpacker, "unpack", unpack)
    assert read_file(seven_zipped({"a.txt": b"words"})).fault.code == reasons.TOO_HUNGRY.code


def test_running_out_of_memory_is_named():
    """In a new process: a child inherits its parent's free memory, which after other tests may be any amount."""
    body = seven_zipped({"a.txt": bytes(40 * limits.MEBIBYTE), "b.txt": b"words"})
    code = (
        "import pickle, sys; from extraction.files import limits, reader; limits.MOST_MEMORY = 8 * limits.MEBIBYTE;"
        " pickle.dump(reader.read_file(sys.stdin.buffer.read()).fault, sys.stdout.buffer)"
    )
    done = subprocess.run([sys.executable, "-c", code], input=body, capture_output=True, check=True, timeout=60)
    assert pickle.loads(done.stdout) == reasons.TOO_HUNGRY(mebibytes=8)
