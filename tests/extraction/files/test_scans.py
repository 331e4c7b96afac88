"""Most tests say what was recognised, since really doing so takes seconds."""

import base64
import io
import struct
import tarfile
import zlib

import office_oxide
import pytest
from PIL import Image

from extraction.files import limits, reasons
from extraction.files.ofd import read_ofd
from extraction.files.pdf import read_pdf
from extraction.files.pictures import read_picture
from extraction.files.reader import read_file, read_next_scan
from extraction.files.runs import TextRun
from extraction.files.scans import Scans
from tests.files import OFD, PICTURE, docx_with, drawn, lines, ofd, pdf, picture

HEAD = drawn("The Gazette of the City of Greenfield, issued by the General Office of its People's Government")
MARK = "".join(drawn("For internal use only", line=line) for line in range(5, 40, 5))
PROSE = lines(*(f"Roof number {number} of the city has been given solar panels this year." for number in range(9)))


def said(text):
    return [TextRun(text, 0.1, 0.3, 0.1, 0.02)]


def drawn_for(read, body):
    """The picture that would be recognised."""
    seen = []
    read(body, Scans(recognise=lambda image: seen.append(image) or []))
    return seen[0].convert("L")


def pasted(*pictures):
    slides = office_oxide.PptxWriter()
    for each in pictures:
        slides.add_slide_image(slides.add_slide(), each, "png", 0, 0, 10**6, 10**6)
    return slides.to_bytes()


@pytest.mark.parametrize(
    ("body", "waiting"),
    [
        (pdf(PICTURE), 1),
        (pdf(PROSE, PICTURE), 1),
        (pdf(PICTURE + HEAD + MARK), 1),
        (pdf(*[PICTURE + PROSE + drawn(f"Page {number}", line=45) for number in range(3)]), 3),
        (pdf(PICTURE.replace("595 0 0 842", "500 0 0 200")), 1),
        (pdf(lines("!#&'*;<=!#>?@!&")), 1),
        (ofd('<ofd:ImageObject Boundary="0 0 210 297"/>'), 1),
        (pasted(picture("One"), picture("One"), picture("Logo", size=(90, 90)), picture("Two")), 2),
        (pdf(PICTURE + PROSE), 0),
        (pdf(PICTURE.replace("595 0 0 842", "50 0 0 50") + lines("Signed")), 0),
    ],
    ids=[
        *("scan", "among text", "under a head and a watermark", "under a long watermark", "part of a page"),
        *("garbled", "ofd", "pasted", "with a text layer", "a seal"),
    ],
)
def test_pages_with_no_usable_text_wait(body, waiting):
    assert read_file(body).fault == (reasons.WAITING(pages=waiting) if waiting else None)


def test_a_picture_pasted_into_word_waits():
    content = read_file(docx_with(picture("One"), "See below."))
    assert (content.text, content.fault) == ("See below.", reasons.WAITING(pages=1))


@pytest.mark.parametrize(
    ("form", "encode"),
    [
        (r"{\rtf1 See below.{\pict\pngblip\bliptag7{\*\blipuid 00ff}%s}}", lambda data: data.hex("\n", -64)),
        (
            '<w:wordDocument xmlns:w="urn:w"><w:body><w:p><w:t>See below.</w:t><w:binData>%s</w:binData></w:p></w:body>'
            "</w:wordDocument>",
            lambda data: base64.encodebytes(data).decode(),
        ),
        (
            "Content-Type: multipart/related; boundary=B\n\n--B\nContent-Type: text/html\n\n<p>See below.\n--B\n"
            "Content-Type: image/png\nContent-Transfer-Encoding: base64\n\n%s\n--B--",
            lambda data: base64.encodebytes(data).decode(),
        ),
    ],
    ids=["rtf", "xml", "mhtml"],
)
def test_a_picture_pasted_into_a_text_format_is_recognised(form, encode):
    body = (form % encode(picture("One"))).encode()
    assert read_file(body).fault == reasons.WAITING(pages=1)
    assert read_next_scan(body, [said("One.")])[0].text == "See below.\nOne."


def test_recognised_pages_take_their_place_without_the_running_head():
    body = pdf(PICTURE + HEAD, HEAD + drawn("Typed.", line=2), PICTURE + HEAD)
    content, _ = read_next_scan(body, [said("First."), said("Third.")])
    assert [line for line in content.text.splitlines() if "Gazette" not in line] == ["First.", "Typed.", "Third."]
    assert (content.fault, content.recognised) == (None, True)


def test_a_slide_keeps_its_words_if_its_picture_has_none():
    content, _ = read_next_scan(pdf(PICTURE + lines("Solar roofs")), [[]])
    assert (content.text, content.fault, content.recognised) == ("Solar roofs", None, False)


def test_what_was_not_recognised_is_said(monkeypatch):
    body = pdf(PICTURE, PICTURE)
    assert read_next_scan(body, [[], []])[0].fault == reasons.SCAN()
    assert read_next_scan(body, [said("One."), reasons.CRASHED()])[0].fault == reasons.PAGES_UNREAD(unread=1, pages=2)
    monkeypatch.setattr(limits, "MOST_SCANS", 1)
    assert read_next_scan(body, [said("One.")])[0].fault == reasons.TOO_MANY_SCANS(limit=1)


def test_a_page_that_takes_too_long_costs_only_itself(monkeypatch):
    monkeypatch.setattr(limits, "SCAN_SECONDS", 0.15)
    content, known = read_next_scan(pdf(PICTURE, PICTURE), [])
    assert (known, content.fault) == ([reasons.TOO_SLOW(seconds=0.15)], reasons.WAITING(pages=1))


@pytest.mark.parametrize("side", [8000, 60_000])
def test_a_picture_with_too_many_pixels_does_not_wait(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    body = picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]
    assert read_file(body).fault == reasons.TOO_MANY_PIXELS(millions=50)


def test_the_limit_on_pixels_holds_for_every_page_of_a_tiff(monkeypatch):
    monkeypatch.setattr(limits, "MOST_PIXELS", 10**6)
    small, large = Image.new("1", (300, 300)), Image.new("1", (1001, 1000))
    small.save(body := io.BytesIO(), "TIFF", save_all=True, append_images=[large])
    read_picture(body.getvalue(), scans := Scans([said("Page one")], lambda image: said("Page two")))
    assert scans.known[1] == reasons.TOO_MANY_PIXELS(millions=1)


def test_a_watermark_is_not_drawn_over_a_scan():
    assert drawn_for(read_pdf, pdf(PICTURE + MARK)).getextrema() == (128, 128)


def test_an_ofds_pictures_and_outlines_are_drawn_in_place():
    Image.new("L", (9, 9), 100).save(grey := io.BytesIO(), "PNG")
    media = '<ofd:MultiMedia ID="5"><ofd:MediaFile>a.png</ofd:MediaFile></ofd:MultiMedia>'
    parts = {"Doc_0/Res.xml": f'<ofd:Res {OFD} BaseLoc="Res">{media}</ofd:Res>', "Doc_0/Res/a.png": grey.getvalue()}
    page = (
        '<ofd:ImageObject Boundary="0 150 210 147" ResourceID="5"/><ofd:PathObject Boundary="10 10 20 20" Fill="true">'
        "<ofd:AbbreviatedData>M 0 0 L 20 0 B 20 5 20 9 20 20 L 0 20 C</ofd:AbbreviatedData></ofd:PathObject>"
    )
    paper = drawn_for(read_ofd, ofd(page, common="<ofd:DocumentRes>Res.xml</ofd:DocumentRes>", parts=parts))
    assert [paper.getpixel(place) for place in ((110, 110), (600, 400), (600, 1400))] == [0, 255, 100]


def test_a_picture_on_its_side_is_turned():
    body = picture("Solar roofs get a grant", "Apply to the town hall", turn=88, format="JPEG")
    assert read_next_scan(body, [])[0].text == "Solar roofs get a grant\nApply to the town hall"


def test_a_real_chinese_scan_has_its_words_whole_across_lines(test_data):
    with tarfile.open(test_data / "scans.tar.xz") as scans:
        (member,) = (each for each in scans if each.name.endswith("printed-place-names-rules.pdf"))
        content, _ = read_next_scan(scans.extractfile(member).read(), [])
    assert "适应社会主义现代化建设和国际交往的需要" in content.text
    assert content.fault == reasons.WAITING(pages=1)


def test_a_pasted_icon_is_named_only_where_there_is_nothing_else():
    icon = picture("Logo", size=(200, 80))
    assert read_file(docx_with(icon)).fault == reasons.TOO_FEW_PIXELS(width=300, height=100)
    assert read_file(docx_with(icon, "The rules")).fault is None
