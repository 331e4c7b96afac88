"""The one walk of a page's tree, which turns it into a `Layout`."""

import re
from itertools import pairwise

from turbohtml import Element, Text

from extraction.article.layout import Anchor, Box, Layout, Line, NamedSpan, Picture, size_of
from extraction.article.phrases import LONGEST_NOTICE, asks_for_scripts
from extraction.article.purposes import COMMENTS, HIDDEN, MARKED_HIDDEN, MENU, Purpose, describe
from extraction.article.values import HEADING, PARAGRAPH, PREFORMATTED, TextRole
from extraction.plaintext import one_line, printable

LONGEST_CELL = 600  # bytes; a table with more in a cell lays out the page, and its rows are not rows of data
MOST_CELLS = 200  # in a row of data; a wider one is read as running text, which takes far less memory
SHORTEST_PROSE = 90  # bytes from which a line is running text even without a full stop
LINKED_SHARE = 0.7  # of a line, from which it is a link
MENU_SHARE = 0.8  # of a menu's characters are in its links
LONGEST_MENU_ENTRY = 24  # bytes, on average; lists of headlines have more
MOST_MENU_TRIES = 40  # that fail; each reads a whole box, and hostile pages nest hundreds
MOST_THREAD_LINES = 8  # are read of the comments under a text: enough to know them for what they are
LEAST_COMMENTED = 1000  # bytes of paragraphs before a thread, with which the page is more than its comments
MOST_SPAN_PIECES = 20  # of text are read of a span: a date or a name has a few
MOST_NOSCRIPTS = 100  # each is sought in the whole page
MOST_DEPTH = 600  # of elements; the parser stops nesting at 512, and Python recursing at 1000

_UNSEEN = ("script", "style", "template", "noframes", "title", "rt")
_CONTROLS = ("select", "button", "textarea", "video", "audio")
_PICTURES = frozenset({"img", "iframe", "embed", "object"})
_NO_PART = "code:not([hidden], [style]), tt, tbody"  # common, and whatever their class, no part of the page
_BLOCKS = frozenset(
    "address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure footer"  # noqa: SIM905
    " form h1 h2 h3 h4 h5 h6 header hgroup legend li main marquee menu nav ol p pre section summary table td th tr"
    " ul".split()
)
_BEYOND_CODE = ", ".join(["a[href]", "br", *sorted(_BLOCKS)])
_ROLES = {f"h{level}": TextRole.HEADING for level in range(1, 7)} | {"li": TextRole.ITEM, "pre": TextRole.PREFORMATTED}
_FULL_STOPS = frozenset(".!?。！？；…")
_CLOSING_MARKS = "\"'”’)）」"
_SENTENCE_END = re.compile(r"[。，；]|[a-z]{4}\.(?![a-z\d])")
_FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|wps|ofd|rtf|csv|zip|rar|7z)\b")
_DOWNLOAD = re.compile(r"/(?:download|attach)[\w.]*\?")


def flatten(body: Element, *, whole: bool = False) -> Layout:
    """Takes what is never shown out of `body`, and some tags that tell nothing.

    Menus and long threads of comments are most of a page, and so are passed over unless it is wanted `whole`.
    """
    for element in list(body.iter_elements(_UNSEEN + _CONTROLS)):
        element.extract()
    _keep_drawn_sentences(body)
    _keep_what_only_noscript_says(body)
    layout = _Walk(set(body.strip_tags(_NO_PART).select(MARKED_HIDDEN)), whole).through(body)
    has_files = _name_a_file(layout.linked_lines)
    for number, line in enumerate(layout.lines):
        line.number, text = number, line.text
        if line.linked:
            line.is_link = line.linked >= LINKED_SHARE * line.size
            line.is_attachment = "附件" in text[:4] or (has_files and _name_a_file([line]))
        if line.is_link or line.role is HEADING:
            continue
        if line.size >= SHORTEST_PROSE or "，" in text or text[-2:].rstrip(_CLOSING_MARKS)[-1:] in _FULL_STOPS:
            line.prose = line.size - line.linked
    return layout


def _keep_what_only_noscript_says(body: Element) -> None:
    """Mostly it holds a picture, a plea to turn scripts on, or a copy of what they show."""
    if not (texts := {each: _tidy(each.text) for each in body.select("noscript:not(noscript *)")}):
        return
    page = "".join(body.text.split()) if any(texts.values()) else ""
    for count, (element, text) in enumerate(sorted(texts.items(), key=lambda each: -len(each[1]))):
        is_plea = len(text) < LONGEST_NOTICE and asks_for_scripts(text)
        if not text or is_plea or count >= MOST_NOSCRIPTS or page.count("".join(text.split())[:SHORTEST_PROSE]) > 1:
            element.extract()


def _keep_drawn_sentences(body: Element) -> None:
    """Most drawings are icons, or charts with labels. But a viewer may draw a notice's pages."""
    for drawing in body.select("svg:not(svg *)"):
        for note in list(drawing.iter_elements(("desc", "metadata"))):
            note.extract()
        if _SENTENCE_END.search(text := drawing.text) and size_of(_tidy(text)) >= SHORTEST_PROSE:
            for line in list(drawing.iter_elements("text")):
                line.append(Element("br"))
        else:
            drawing.extract()


def _name_a_file(lines: list[Line]) -> bool:
    text = " ".join([line.text for line in lines] + [each.raw for line in lines for each in line.anchors]).lower()
    return bool(_FILE.search(text) or ("?" in text and _DOWNLOAD.search(text)))


def _is_menu(element: Element) -> bool:
    if element.select_one("h1, h2, main, time") is not None:
        return False
    entries = [link.text for link in element.iter_elements("a")]
    linked = size_of("".join("".join(entries).split()))
    if element.tag != "nav" and linked >= LONGEST_MENU_ENTRY * len(entries):
        return False
    return linked >= MENU_SHARE * size_of("".join(element.text.split()))


def _tidy(text: str) -> str:
    text = text.strip()
    return text if text.isprintable() and "  " not in text else one_line(text)


def _tidy_listing(text: str) -> str:
    return "\n".join(filter(None, map(str.rstrip, printable(text).splitlines())))


class _Walk:
    def __init__(self, hidden: set[Element], whole: bool) -> None:
        self._hidden = hidden
        self._whole = whole
        self._menu_tries = 0 if whole else MOST_MENU_TRIES
        self._box = Box("body", "", Purpose.NONE, None, PARAGRAPH, 0)
        self._boxes = [self._box]
        self._lines: list[Line] = []
        self._pictures: list[Picture] = []
        self._pieces: list[str] = []  # of the line that is being gathered, like its anchors and spans
        self._anchors: list[Anchor] = []
        self._spans: list[NamedSpan] = []
        self._link: Anchor | None = None  # the one that is open
        self._link_start = 0  # its first piece
        self._cell_starts: list[list[int]] = []  # for each open table row, the line at which each cell began
        self._thread: Box | None = None  # the outermost box of comments that is open
        self._written = 0  # bytes of long lines without links, outside comments

    def through(self, body: Element) -> Layout:
        self._read(body, 0)
        self._close_box()
        return Layout(self._box, self._lines, self._boxes, self._pictures)

    def _read(self, parent: Element, depth: int) -> None:
        """It alone recurses, so that a level of the page takes one frame of the stack."""
        if depth > MOST_DEPTH:
            self._pieces.append(parent.text)
            return
        for node in parent:
            if type(node) is Text:
                data = node.data
                if self._pieces or not data.isspace() or self._box.role is PREFORMATTED:
                    self._pieces.append(data)
            elif type(node) is Element:
                tag = node.tag
                if tag in _BLOCKS or ("-" in tag and self._box.tag != "p"):
                    if not self._open_box(node, tag):
                        continue
                    if tag == "pre" and node.select_one(_BEYOND_CODE) is None:
                        self._pieces.append(node.text)  # at once, since a highlighter makes an element of each word
                    else:
                        self._read(node, depth + 1)
                    self._close_box()
                elif tag == "a" and (raw := node.attr("href")) is not None:
                    if self._link:
                        self._close_link()
                    self._link, self._link_start = Anchor(node, raw), len(self._pieces)
                    self._read(node, depth + 1)
                    self._close_link()
                elif tag in _PICTURES:
                    self._pictures.append(
                        Picture(node, self._box, len(self._lines), self._link.raw if self._link else "")
                    )
                elif tag == "br" or tag == "hr":
                    self._break_line(tag)
                elif self._box.role is not PREFORMATTED and (span := self._open_span(node, tag)):
                    pieces, start = self._pieces, len(self._pieces)
                    self._read(node, depth + 1)
                    self._close_span(span, pieces, start)
                else:
                    self._read(node, depth + 1)

    def _break_line(self, tag: str) -> None:
        if self._box.role is not PREFORMATTED:
            self._end_line()
        elif tag == "br":
            self._pieces.append("\n")

    def _open_span(self, element: Element, tag: str) -> NamedSpan | None:
        name, purpose = describe(tag, element.attr("class") or element.attr("itemprop"), element.attr("id"))
        if self._hidden and element in self._hidden:
            purpose = HIDDEN
        if not purpose:
            return None
        span = NamedSpan(
            name, purpose, "", element.attr("datetime") or element.attr("content") or element.attr("title") or ""
        )
        if purpose is not HIDDEN:
            self._spans.append(span)
        return span

    def _close_span(self, span: NamedSpan, pieces: list[str], start: int) -> None:
        if pieces is not self._pieces:
            return  # it wraps whole lines
        if span.purpose is HIDDEN:
            del pieces[start:]
        else:
            span.text = _tidy("".join(pieces[start : start + MOST_SPAN_PIECES]))

    def _close_link(self) -> None:
        if self._link:
            self._link.text = _tidy("".join(self._pieces[self._link_start :]))
            self._anchors.append(self._link)
            self._link = None

    def _open_box(self, element: Element, tag: str) -> bool:
        outer = self._box
        is_cell = outer.tag == "tr"
        if is_cell and len(self._cell_starts[-1]) > MOST_CELLS:
            self._pieces.append(f"{element.text} ")
            return False
        if self._pieces:
            self._end_line()
        name, purpose = describe(tag, element.attr("class"), element.attr("id"), element.attr("role"))
        if purpose and not is_cell and self._passes_over(element, tag, purpose):
            return False
        if self._hidden and element in self._hidden and purpose is not MENU and tag != "nav":
            purpose = max(purpose, HIDDEN)
        role = outer.role if tag == "p" or outer.role is PREFORMATTED else _ROLES.get(tag, PARAGRAPH)
        self._box = box = Box(tag, name, purpose, outer, role, len(self._lines), 0, element)
        self._boxes.append(box)
        if is_cell:
            self._cell_starts[-1].append(box.start)
        if tag == "tr":
            self._cell_starts.append([])
        if purpose is COMMENTS and not self._thread:
            self._thread = box
        return True

    def _passes_over(self, element: Element, tag: str, purpose: Purpose) -> bool:
        if self._menu_tries and (purpose is MENU or tag == "nav"):
            if _is_menu(element):
                return True
            self._menu_tries -= 1
        if not self._thread or self._whole or self._written < LEAST_COMMENTED:
            return False
        return purpose is COMMENTS and len(self._lines) - self._thread.start >= MOST_THREAD_LINES

    def _close_box(self) -> None:
        if self._pieces:
            self._end_line()
        box = self._box
        if box.tag == "tr":
            self._join_cells(box, self._cell_starts.pop())
        if box is self._thread:
            self._thread = None
        box.end = len(self._lines)
        if box.parent:
            self._box = box.parent
            if box.end == box.start:
                self._boxes.pop()

    def _end_line(self) -> None:
        if link := self._link:
            self._close_link()
            self._link, self._link_start = Anchor(link.element, link.raw), 0
        box, text, self._pieces = self._box, "".join(self._pieces), []
        if not (text := _tidy_listing(text) if box.role is PREFORMATTED else _tidy(text)):
            return
        line = Line(text, box, box.role, size_of(text))
        self._lines.append(line)
        if self._anchors:
            for anchor in self._anchors:
                line.linked += size_of(anchor.text)
            line.anchors, self._anchors = tuple(self._anchors), []
        elif line.size >= SHORTEST_PROSE and not self._thread:
            self._written += line.size
        if self._spans:
            line.spans, self._spans = tuple(self._spans), []

    def _join_cells(self, row: Box, starts: list[int]) -> None:
        """Make one line of a row whose cells have at most one each."""
        lines, boxes = self._lines, self._boxes
        if len(starts) < 2 or not 0 < len(lines) - starts[0] <= len(starts):
            return
        cells: list[str] = []
        for start, end in pairwise([*starts, len(lines)]):
            if end - start > 1:
                return
            cells.append(lines[start].text if end > start else "")
        joined = Line(text := " ".join(filter(None, cells)), row, TextRole.ROW, size_of(text), cells=tuple(cells))
        for part in lines[row.start :]:
            if part.size > LONGEST_CELL or part.cells or part.role is PREFORMATTED:
                return
            joined.linked += part.linked
            joined.anchors += part.anchors
            joined.spans += part.spans
        lines[row.start :] = [joined]
        while boxes[-1] is not row:
            boxes.pop()
