"""Where on its page a link stands: in which block, among which words, and whether in the site's navigation."""

from itertools import islice
from typing import NamedTuple

from turbohtml import Element, Node, Text

from extraction.article.layout import Line

BLOCKS = "ul, ol, dl, table, p, div, section, nav, body"
CONTEXT = 200  # characters either side of a link, within its paragraph: a sentence or two
EXCERPT = 400  # characters of the summary under a headline
LINES_BELOW = 6  # a headline, in which its summary stands
LOOKAHEAD = 5000  # characters searched for a link's words after the link before it
PROSE = 80  # a line longer than this is running text, not a heading or an entry of a list
SHORTEST_SUMMARY = 80  # bytes; less is a date or a byline


class Block(NamedTuple):
    """The links, by their raw values, that share a list, table, paragraph or box."""

    links: tuple[str, ...]
    navigation: bool


class Placements:
    """Holds nothing of the tree, and only built-in types, which are several times faster to pickle."""

    def __init__(self, body: Element, main: list[Line]) -> None:
        inside = {anchor.element: anchor.raw for line in main for anchor in line.anchors}
        self.in_text = frozenset(inside.values())  # the raw values of the links in the text; others are navigation
        groups: dict[Element | None, tuple[list[str], bool]] = {}  # a block's first link tells if it is navigation
        for link in body.select("a[href]"):
            if (box := link.closest(BLOCKS)) not in groups:
                groups[box] = [], link not in inside
            groups[box][0].append(inside.get(link) or link.attr("href") or "")
        self._labels = {(tuple(raws), navigation): _label(box) for box, (raws, navigation) in groups.items()}
        self._spots: dict[str, tuple[int, int, int]] = {}  # line, start and end of a link's first anchor with words
        for number, line in enumerate(main):
            end = 0
            for anchor in line.anchors:
                if anchor.text and (start := line.text.find(anchor.text, end, end + LOOKAHEAD)) >= 0:
                    end = start + len(anchor.text)
                    self._spots.setdefault(anchor.raw, (number, start, end))
        self._lines = {number: main[number].text for number, _, _ in self._spots.values()}
        self._summaries = {number: _summary(main, number) for number in self._lines if _is_all_linked(main[number])}

    @property
    def blocks(self) -> list[Block]:
        """A link that stands in several places is in several blocks."""
        return list(map(Block._make, self._labels))

    def label(self, block: Block) -> str:
        """The heading or entry that introduces a block, if one does."""
        return self._labels[block]

    def context(self, raw: str) -> str:
        """The rest of a link's paragraph, or the summary under it if it is a headline. Navigation has none."""
        if raw not in self._spots:
            return ""
        number, start, end = self._spots[raw]
        line = self._lines[number]
        around = f"{line[max(0, start - CONTEXT) : start]} {line[end : end + CONTEXT]}".strip()
        return around or self._summaries.get(number, "")


def _is_all_linked(line: Line) -> bool:
    return line.linked >= line.size


def _summary(main: list[Line], headline: int) -> str:
    """The lines under a headline, as far as the next one."""
    texts, size = [], 0
    for line in main[headline + 1 : headline + 1 + LINES_BELOW]:
        if _is_all_linked(line):
            break
        texts.append(line.text[:EXCERPT])
        size += line.size
    return " ".join(texts)[:EXCERPT] if size >= SHORTEST_SUMMARY else ""


def _label(box: Node | None) -> str:
    for node in (box, box and box.parent):  # a list often has a wrapper
        for _ in range(3):
            if node is None or (node := node.previous_sibling) is None:
                break
            if text := (node.data if type(node) is Text else "".join(islice(node.strings, 10))).strip():
                return text if len(text) <= PROSE else ""
    return ""
