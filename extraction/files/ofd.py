"""OFD (GB/T 33190), China's format for official documents: a ZIP of XML pages."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, partial
from xml.etree.ElementTree import Element, ParseError

import pypdfium2
from PIL import Image, ImageChops
from pypdfium2 import raw

from extraction.files import reasons
from extraction.files.archives import Entry, open_zip
from extraction.files.borders import Borders, Bounds, Point, straight_parts
from extraction.files.filetext import FileText, is_unspaced
from extraction.files.paged import DRAWN_SIDE, OUTLINED, STAMP, Sheet, content_of
from extraction.files.paragraphs import by_place, runs_of
from extraction.files.pictures import on_paper, opened
from extraction.files.runs import TextRun
from extraction.files.scans import Scans
from extraction.files.xmltree import parse_xml
from extraction.reasons import RefusedError

A4 = "0 0 210 297"  # millimetres
POINTS = 72 / 25.4  # in a millimetre
_STEP = re.compile(r"([SMLQBAC])([^SMLQBAC]*)")  # of a path


def read_ofd(body: bytes, scans: Scans) -> FileText:
    package = _Package(body)
    pages = [(each, page) for each in package.documents() for page in each.root.iterfind("{*}Pages/{*}Page")]
    sheets = (document.sheet(page) for document, page in pages)
    return content_of(sheets, len(pages), package.index.findtext(".//{*}Title", ""), scans)


def attached_files(body: bytes) -> list[Entry]:
    return [entry for document in _Package(body).documents() for entry in document.attachments()]


class _Package:
    def __init__(self, body: bytes) -> None:
        self._archive = open_zip(body)
        self._names = {_path("", name): name for name in self._archive.namelist()}
        self.index = self.xml("ofd.xml")

    def documents(self) -> list["_Document"]:
        return [_Document(self, _path("", root.text or "")) for root in self.index.iterfind(".//{*}DocRoot")]

    def entry(self, name: str, path: str) -> Entry:
        """One that is missing fails only when it is unpacked."""
        size = self._archive.getinfo(self._names[path]).file_size if path in self._names else 0
        return Entry(name, size, partial(self.read, path))

    def read(self, path: str) -> bytes:
        return self._archive.read(self._names[path])

    def xml(self, path: str) -> Element:
        return parse_xml(self.read(path))


class _Document:
    def __init__(self, package: _Package, path: str) -> None:
        self._package, self._folder = package, posixpath.dirname(path)
        self.root = package.xml(path)
        self._templates = {each.get("ID"): each for each in self.root.iterfind(".//{*}TemplatePage")}
        self._template = cache(self._content)

    def sheet(self, listed: Element) -> Sheet:
        page = self._content(listed)
        used = (self._templates.get(each.get("TemplateID")) for each in page.iterfind("{*}Template"))
        layers = [*(self._template(each) for each in used if each is not None), page]
        borders = Borders(
            line for each in layers for path in each.iterfind(".//{*}PathObject") for line in _lines(path)
        )
        words = [
            [word for text in each.iterfind(".//{*}TextObject") for word in _words(text, borders)] for each in layers
        ]
        runs = [run for layer in words for run in runs_of(layer)]
        if any(words[:-1]):  # a form's labels are in its template, and what was filled in is on the page
            runs = by_place(runs)
        area = page.findtext("{*}Area/{*}PhysicalBox") or self.root.findtext(".//{*}PhysicalBox") or A4
        width, height = (_numbers(area) or _numbers(A4))[2:]
        images = [image for layer in layers for image in layer.iterfind(".//{*}ImageObject")]
        paths = page.findall(".//{*}PathObject")
        covered = sum(box[2] * box[3] for image in images if len(box := _numbers(image.get("Boundary", ""))) == 4)
        pictured = max(covered / (width * height or 1), OUTLINED * (len(paths) > STAMP))
        return Sheet(runs, pictured, partial(self._drawn, width, height, images, paths))

    def attachments(self) -> Iterator[Entry]:
        """Less the hidden ones, which are data for programs."""
        for listed in self.root.iterfind("{*}Attachments"):
            try:
                attached = self._package.xml(path := _path(self._folder, listed.text or ""))
            except (KeyError, ParseError):  # the pages can be read all the same
                yield self._package.entry(posixpath.basename(path), "")  # so that it is listed as damaged
                continue
            for each in attached.iterfind("{*}Attachment"):
                location = _path(posixpath.dirname(path), each.findtext("{*}FileLoc", ""))
                name, extension = each.get("Name", ""), posixpath.splitext(location)[1]
                if each.get("Visible") != "false":
                    yield self._package.entry(name + extension * (not name.lower().endswith(extension)), location)

    def _content(self, listed: Element) -> Element:
        return self._package.xml(_path(self._folder, listed.attrib["BaseLoc"]))

    def _drawn(
        self, width: float, height: float, images: list[Element], paths: list[Element], with_text: bool
    ) -> Image.Image:
        if with_text:
            raise RefusedError(reasons.GARBLED())
        scale = DRAWN_SIDE / min(width, height)
        paper = _outlines(paths, width, height, scale)
        for image in images:
            left, top, across, down = (round(scale * number) for number in _numbers(image.attrib["Boundary"]))
            picture = on_paper(opened(self._package.read(self._media[image.attrib["ResourceID"]])))
            place = (left, top, left + (across or 1), top + (down or 1))
            under = paper.crop(place)  # a seal must not hide the words that it is stamped on
            paper.paste(ImageChops.darker(under, picture.resize(under.size, Image.Resampling.LANCZOS)), place)
        return paper

    @cached_property
    def _media(self) -> dict[str, str]:
        found = {}
        for listed in (*self.root.iterfind(".//{*}PublicRes"), *self.root.iterfind(".//{*}DocumentRes")):
            resources = self._package.xml(path := _path(self._folder, listed.text or ""))
            folder = _path(posixpath.dirname(path), resources.get("BaseLoc", ""))
            for each in resources.iterfind(".//{*}MultiMedia"):
                found[each.attrib["ID"]] = _path(folder, each.findtext("{*}MediaFile", ""))
        return found


def _path(folder: str, location: str) -> str:
    return posixpath.normpath(posixpath.join(folder, location.strip().replace("\\", "/"))).lstrip("/").lower()


def _outlines(paths: list[Element], width: float, height: float, scale: float) -> Image.Image:
    """A page with its filled shapes, among which are letters that were turned into outlines. PDFium draws them."""
    page = pypdfium2.PdfDocument.new().new_page(width, height)
    for path in (path for path in paths if path.get("Fill") == "true"):
        shape = raw.FPDFPageObj_CreateNewPath(0, 0)
        for step, written in _STEP.findall(path.findtext("{*}AbbreviatedData", "")):
            points = _numbers(written)
            if step in "SM":
                raw.FPDFPath_MoveTo(shape, *points)
            elif step in "QB":  # a square curve is near enough to the cubic one with its control point twice
                raw.FPDFPath_BezierTo(shape, *points[:2], *points[-4:])
            elif points:
                raw.FPDFPath_LineTo(shape, *points[-2:])
        left, top, *_ = _numbers(path.get("Boundary", "")) or (0, 0)
        a, b, c, d, e, f = _numbers(path.get("CTM", "")) or (1, 0, 0, 1, 0, 0)
        raw.FPDFPageObj_Transform(shape, a, -b, c, -d, left + e, height - top - f)
        colour = path.find("{*}FillColor")
        red, green, blue, *_ = (*_numbers("" if colour is None else colour.get("Value", "")), 0, 0, 0)
        raw.FPDFPageObj_SetFillColor(shape, int(red), int(green), int(blue), 255)
        rule = raw.FPDF_FILLMODE_ALTERNATE if path.get("Rule") == "Even-Odd" else raw.FPDF_FILLMODE_WINDING
        raw.FPDFPath_SetDrawMode(shape, rule, False)
        raw.FPDFPage_InsertObject(page.raw, shape)
    paper: Image.Image = page.render(scale=scale).to_pil().convert("RGB")
    return paper


def _lines(path: Element) -> Iterator[Bounds]:
    """In points. A path that cannot be followed costs no text."""
    shapes: list[list[Point]] = []
    with suppress(ValueError):
        left, top, *_ = _numbers(path.get("Boundary", "")) or (0, 0)
        a, b, c, d, e, f = _numbers(path.get("CTM", "")) or (1, 0, 0, 1, 0, 0)
        for step, written in _STEP.findall(path.findtext("{*}AbbreviatedData", "")):
            if step != "C":
                x, y = _numbers(written)[-2:]
                if step != "L" or not shapes:
                    shapes.append([])
                shapes[-1].append((POINTS * (left + a * x + c * y + e), POINTS * (top + b * x + d * y + f)))
            elif shapes:
                shapes[-1].append(shapes[-1][0])
    return straight_parts(shapes, path.get("Stroke") != "false")


def _words(text: Element, borders: Borders) -> Iterator[TextRun]:
    """In points. Character by character, since one TextCode may step through several cells or lines."""
    left, top, *_ = _numbers(text.get("Boundary", "")) or (0, 0)
    a, b, c, d, e, f = _numbers(text.get("CTM", "")) or (1, 0, 0, 1, 0, 0)
    size = float(text.get("Size", 1))
    scale = abs(d) or abs(b) or 1
    x = y = 0.0
    for code in text.iterfind("{*}TextCode"):
        x, y = float(code.get("X") or x), float(code.get("Y") or y)
        across, down = (iter(_steps(code.get(name, ""), len(code.text or ""))) for name in ("DeltaX", "DeltaY"))
        for character in code.text or "":
            width = size if is_unspaced(character) or character in "“”‘’—…\u3000" else size / 2
            step = next(across, 0 if "DeltaY" in code.attrib and "DeltaX" not in code.attrib else width)
            if not character.isspace():
                start = left + a * x + c * y + e
                end = start + (abs(a) or scale) * (step if 0 < step < 1.1 * size else width)
                baseline = top + b * x + d * y + f
                box = borders.cell(POINTS * (start + end) / 2, POINTS * (baseline - size * scale / 3))
                yield TextRun(
                    character, POINTS * start, POINTS * end, POINTS * baseline, POINTS * size * scale or 1, box
                )
            x, y = x + step, y + next(down, 0)


def _steps(written: str, most: int) -> list[float]:
    """`g 3 5` stands for `5 5 5`."""
    steps: list[float] = []
    words = iter(written.split())
    for word in words:
        times, step = (int(next(words)), next(words)) if word == "g" else (1, word)
        steps += [float(step)] * min(times, most - len(steps))
    return steps


def _numbers(written: str) -> list[float]:
    return [float(number) for number in written.split()]
