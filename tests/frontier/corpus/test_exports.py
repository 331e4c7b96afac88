import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from warcio import ArchiveIterator

from extraction.reasons import Reason
from frontier.corpus.exports import records
from tests.downloads import download, filed, gone, new_topic
from tests.site import html

pytestmark = pytest.mark.django_db
GBK = html("发布时间：2024年3月5日<p>光伏通知", [("/f/a.pdf", "附件")], "通知").encode("gbk")
HEADERS = (("Content-Encoding", "gzip"), ("Content-Length", "7"), ("X-Name", "\xd0\xc2"), ("X-Folded", "a\r\n b"))


@pytest.fixture
def crawl(monkeypatch):
    monkeypatch.setattr(records, "BATCHES", dict.fromkeys(records.BATCHES, 2))
    topic = new_topic()
    filed(topic, download("/lost", "Kept copy"))
    crawl = filed(
        topic,
        download("/zh", body=GBK, response={"content_type": "text/html; charset=gbk", "headers": HEADERS}),
        download("/formula", "The price of this", "=cmd()", relevant=False, score=None, response={"status": 304}),
        download("/noindex", "Secret", withheld=Reason("noindex")),
        download("/hidden-later", "Secret"),
        gone("/lost"),
    )
    filed(topic, download("/hidden-later", "Secret", withheld=Reason("noindex")))
    return crawl


@pytest.fixture
def export(crawl, tmp_path):
    def run(format, *arguments, name="export"):
        call_command("export", crawl.pk, "--format", format, "--output", tmp_path / name, *arguments)
        return (tmp_path / name).read_bytes()

    return run


def paths(data):
    return [json.loads(line)["url"].removeprefix("http://h.test") for line in data.decode().splitlines()]


def test_csv_opens_in_excel_with_chinese_intact_and_no_live_formula(export):
    data = export("csv")
    assert data.startswith(b"\xef\xbb\xbf")
    chinese, formula, lost = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert (chinese["title"], chinese["published"], chinese["language"]) == ("通知", "2024-03-05", "zh")
    assert chinese["attachments"] == "http://h.test/f/a.pdf"
    assert (formula["title"], formula["score"], formula["relevant"]) == ("'=cmd()", "", "False")
    assert lost["change"] == "gone"


def test_json_lines_carry_the_text_and_attachments(export):
    chinese, formula, lost = map(json.loads, export("jsonl").splitlines())
    assert "光伏通知" in chinese["text"]
    assert chinese["attachments"] == [{"url": "http://h.test/f/a.pdf", "name": "附件", "kind": "PDF"}]
    assert (formula["title"], formula["score"], lost["text"]) == ("=cmd()", None, "Kept copy")


@pytest.mark.parametrize("name", ["pages.warc", "pages.warc.gz"])
def test_a_warc_passes_warcio_check_and_gives_back_the_bytes(export, tmp_path, name):
    data = export("warc", name=name)
    assert data.startswith(b"\x1f\x8b" if name.endswith(".gz") else b"WARC/1.0")
    command = [Path(sys.executable).with_name("warcio"), "check", "--verbose", tmp_path / name]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.count("digest pass") == 4
    read = [(one.rec_type, one.http_headers, one.content_stream().read()) for one in ArchiveIterator(io.BytesIO(data))]
    assert [kind for kind, _, _ in read] == ["warcinfo", "response", "metadata", "response"]
    _, headers, body = read[1]
    assert (body, headers["Content-Length"], headers["Content-Encoding"]) == (GBK, str(len(GBK)), None)
    assert read[2][2] == b"attachment: http://h.test/f/a.pdf\r\n"
    assert read[3][1].get_statuscode() == "200"


def test_the_command_takes_the_same_filter_as_the_dashboard(export):
    assert paths(export("jsonl", "--verdict", "relevant")) == ["/zh", "/lost"]  # a gone page keeps its verdict
    assert paths(export("jsonl", "--query", "price")) == ["/formula"]
    assert paths(export("jsonl", "--until", "2024-12-31")) == ["/zh"]
    assert paths(export("jsonl", "--topic")) == ["/lost", "/zh", "/formula"]


def test_a_host_may_be_given_as_an_address(export):
    assert paths(export("jsonl", "--host", "https://H.test/news/")) == ["/zh", "/formula", "/lost"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--query", "price " * 40], "--query: .* 200 characters"),
        (["--since", "2025-03-05", "--until", "2025-03-04"], "--until: The last day comes before"),
    ],
)
def test_a_filter_that_the_dashboard_refuses_is_refused(export, arguments, message):
    with pytest.raises(CommandError, match=message):
        export("jsonl", *arguments)


def test_without_a_file_it_writes_to_standard_output(crawl, capsysbinary):
    call_command("export", crawl.pk, "--format", "jsonl")
    assert paths(capsysbinary.readouterr().out) == ["/zh", "/formula", "/lost"]


def test_a_missing_crawl_or_folder_is_named(export):
    with pytest.raises(CommandError, match="no crawl 987654"):
        call_command("export", 987654, "--format", "csv")
    with pytest.raises(CommandError, match=r"nowhere/a\.csv cannot be written: No such file"):
        export("csv", name="nowhere/a.csv")


def test_a_failed_export_leaves_the_earlier_file(crawl, export, tmp_path):
    earlier = export("jsonl")
    body = crawl.pages.get(number=2).body
    body.text_data = b"damaged"
    body.save()
    with pytest.raises(Exception, match="decompressing"):
        export("jsonl")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [earlier]
