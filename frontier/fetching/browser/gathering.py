"""One page of HTML, made of all that the browser showed: the first view, and what each step added to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

import turbohtml
from turbohtml import Element, Text

from extraction.article.outline import outline
from extraction.article.values import PageKind
from extraction.resolving import resolve, web_url
from extraction.routes import route_of

CLICK_LINK = "data-crawlsite-link"  # controls.js puts the key of a link with no address there
BROKEN_OFF = "data-crawlsite-broken-off"  # on the root of a page whose list has rows that were not reached
UNSEEN = "script, style, noscript, template"
HEADINGS = "h1[id], h2[id], h3[id], h4[id], h5[id], h6[id]"
SHORTEST_TEXT = 12  # characters; a shorter text, such as a date, may stand in an old row and in a new one
LONGEST_ROW = 600
SOME_TEXTS, SOME_CHARACTERS = 3, 100  # either is more than a clock or a counter changes
MOST_ADDRESSES = 20  # to which a page wanted to go by itself
LABEL = 5  # characters; a link that says no more, such as "详情", goes by its row's title


@dataclass(frozen=True, slots=True)
class Snapshot:
    html: str
    location: str
    base: str
    encoding: str
    addresses: list[str]  # where the page wanted to go since the last one
    has_router: bool = False


@dataclass(frozen=True, slots=True)
class _Landmark:
    """A link or a text, by which a part of the page is known again."""

    is_link: bool
    value: str


class Gathering:
    def __init__(self, url: str) -> None:
        self._url = url
        self._root: Element | None = None
        self._seen: set[_Landmark] = set()
        self._clicked: dict[str, str] = {}
        self._extra: dict[str, str] = {}  # links that stand nowhere in the page, with their texts
        self._place_parameter = ""
        self._is_article: bool | None = None
        self.size = 0  # in characters
        self.has_router = False

    @property
    def has_begun(self) -> bool:
        return self._root is not None

    @property
    def links(self) -> set[str]:
        return {landmark.value for landmark in self._seen if landmark.is_link} | {*self._clicked.values()}

    def begin(self, snapshot: Snapshot) -> None:
        self._root = self._parsed(snapshot)
        self._first_html, self.has_router = snapshot.html, snapshot.has_router
        self._seen = {landmark for landmark, _ in _landmarks(self._root)}
        self.size = len(snapshot.html)
        if snapshot.base != self._url and (head := self._root.find("head")):
            head.insert(0, Element("base", {"href": snapshot.base}))

    def add(self, snapshot: Snapshot, *, turned: bool, has_rows: bool) -> bool:
        """Take in what is new, if the step was fruitful, and tell whether it was. `has_rows` says so in advance."""
        landmarks = list(_landmarks(self._parsed(snapshot)))
        new = {landmark: node for landmark, node in landmarks if landmark not in self._seen}
        texts = [landmark.value for landmark in new if not landmark.is_link]
        if not (
            has_rows or len(texts) < len(new) or len(texts) >= SOME_TEXTS or len("".join(texts)) >= SOME_CHARACTERS
        ):
            return False
        if turned or not self._shows_an_article():
            old = (node for landmark, node in landmarks if landmark in self._seen)
            for piece in _pieces(new.values(), old):
                self.size += len(piece.html)
                self._counterpart(piece).append(piece)
        else:  # what comes below an article is other articles, or comments
            for landmark, node in new.items():
                if landmark.is_link:
                    self.add_link(node.attr("href") or "", node.text)
        self._seen.update(new)
        return True

    def give_address(self, key: str, address: str) -> None:
        self._clicked[key] = self._address(address)

    def add_link(self, url: str, text: str = "") -> None:
        if web_url(url):
            self._extra.setdefault(url, text)

    def add_rest(self, earlier: str) -> None:
        """Take the rows that were not gone through again from an earlier gathering, so that the list stays whole."""
        self._seen.update(_Landmark(True, address) for address in self._clicked.values())
        self.add(Snapshot(earlier, self._url, self._url, "UTF-8", []), turned=True, has_rows=True)

    def break_off(self) -> None:
        assert self._root is not None
        self._root.attrs[BROKEN_OFF] = ""

    def html(self) -> str:
        assert self._root is not None
        root = turbohtml.parse(self._root.html, positions=False, scripting=True)
        for title in root.select(f"[{CLICK_LINK}]"):
            if address := self._clicked.get(title.attr(CLICK_LINK) or ""):
                _link(title, address)
            del title.attrs[CLICK_LINK]
        present = {anchor.attr("href") for anchor in root.select("a[href]")}
        anchors = [Element("a", {"href": url}, [Text(text)]) for url, text in self._extra.items() if url not in present]
        if anchors and (body := root.find("body")):
            body.append(Element("nav", {}, anchors))
        return f"<!DOCTYPE html>{root.html}"

    def _parsed(self, snapshot: Snapshot) -> Element:
        document = turbohtml.parse(snapshot.html, positions=False, scripting=True, allow_declarative_shadow_roots=False)
        root = document.find("html")
        assert root is not None
        while shadow := root.select_one("template[shadowrootmode]"):
            shadow.insert_adjacent_html("beforebegin", shadow.inner_html)
            shadow.decompose()
        self._place_parameter = self._place_parameter or _place_parameter(root)
        # Resolved now: the address may change from step to step, and the encoding is no longer that of the page.
        for anchor in root.select("a[href]"):
            raw = anchor.attr("href") or ""
            if (route_of(raw) or not raw.startswith("#")) and (url := resolve(raw, snapshot.base, _codec(snapshot))):
                anchor.attrs["href"] = self._address(url + route_of(raw))
        for address in snapshot.addresses[:MOST_ADDRESSES]:
            self.add_link(self._address(address))
        return root

    def _address(self, url: str) -> str:
        page, mark, route = url.partition("#")
        return page + mark + route.partition(self._place_parameter)[0] if self._place_parameter else url

    def _shows_an_article(self) -> bool:
        if self._is_article is None:
            self._is_article = outline(self._first_html, self._url).article.kind == PageKind.ARTICLE
        return self._is_article

    def _counterpart(self, piece: Element) -> Element:
        """The element of the first view that stands where the piece's parent does, or as near to it as there is one."""
        assert self._root is not None
        here = self._root
        for ancestor in reversed(_lineage(piece)[1:-1]):
            position = sum(
                isinstance(each, Element) and each.tag == ancestor.tag for each in ancestor.previous_siblings
            )
            alike = [child for child in here.children if isinstance(child, Element) and child.tag == ancestor.tag]
            if position >= len(alike):
                break
            here = alike[position]
        return here


def links_reached(html: str) -> frozenset[str]:
    """Those of an earlier gathering. None of them count if it broke off, since new rows may lie beyond."""
    document = turbohtml.parse(html, positions=False, scripting=True)
    anchors = document.select(f"html:not([{BROKEN_OFF}]) a[href]")
    return frozenset(anchor.attr("href") or "" for anchor in anchors)


def _codec(snapshot: Snapshot) -> str:
    """Only the Chinese encodings are still met with in queries."""
    return {"GBK": "gbk", "gb18030": "gb18030", "Big5": "big5hkscs"}.get(snapshot.encoding, "utf-8")


def _place_parameter(root: Element) -> str:
    """`?id=`, if headings link to themselves as `#/guide?id=setup`. That names a place in a page, and no other page."""
    for heading in root.select(HEADINGS):
        for anchor in heading.select('a[href*="?"]'):
            name, equals, value = route_of(anchor.attr("href") or "").partition("?")[2].partition("=")
            if equals and unquote(value) == unquote(heading.attr("id") or ""):
                return f"?{name}="
    return ""


def _landmarks(root: Element) -> Iterator[tuple[_Landmark, Element]]:
    for element in root.select(f"body, body :not({UNSEEN})"):
        if key := element.attr(CLICK_LINK):
            yield _Landmark(False, key), element
        elif element.tag == "a" and (href := element.attr("href") or "").startswith("http"):
            yield _Landmark(True, href), element
        else:
            text = " ".join("".join(child.data for child in element.children if isinstance(child, Text)).split())
            if len(text) >= SHORTEST_TEXT:
                yield _Landmark(False, text), element


def _lineage(element: Element) -> list[Element]:
    return [element, *(ancestor for ancestor in element.ancestors if isinstance(ancestor, Element))]


def _pieces(new: Iterable[Element], old: Iterable[Element]) -> list[Element]:
    """The largest parts that hold something new and nothing old, but a list's row whole."""
    holding_old: set[Element] = set()
    for element in old:
        while isinstance(element, Element) and element not in holding_old:
            holding_old.add(element)
            element = element.parent  # type: ignore[assignment]
    pieces: dict[Element, None] = {}
    for element in new:
        line = [each for each in _lineage(element) if each.tag not in ("html", "body")]
        if line and not any(each in pieces for each in line):
            piece = next((each for each in reversed(line) if each not in holding_old), element)
            row = piece.closest("li, tr")
            pieces[row if row and len(row.text) < LONGEST_ROW else piece] = None
    return [piece for piece in pieces if not any(each in pieces for each in _lineage(piece)[1:])]


def _link(title: Element, address: str) -> None:
    anchor = title.closest("a")
    if anchor is None:
        title.wrap_children(Element("a"))
        anchor = title.select("a")[0]
    anchor.attrs["href"] = address
    if len(anchor.text.strip()) < LABEL and (row := anchor.closest("tr")):
        anchor.set_text(max(row.stripped_strings, key=len))
