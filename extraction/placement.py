"""Where on its page a link stands: in which block, among which words, and whether in the site's navigation."""

from dataclasses import dataclass
from functools import cached_property

from turbohtml import Element, Node

BLOCKS = "ul, ol, dl, table, p, div, section, nav, body"
CONTEXT = 60  # characters either side of a link: about eight English words, or a Chinese clause or two
CONTEXT_NODES = 4  # how many neighbours are read for them


@dataclass(frozen=True, slots=True)
class Block:
    """The links, by their raw values, that share a list, table, paragraph or box."""

    links: tuple[str, ...]
    navigation: bool


class Placements:
    def __init__(self, anchors: list[Element], content: Element) -> None:
        self._anchors = anchors
        self._content = content

    @cached_property
    def blocks(self) -> list[Block]:
        """In page order. A link that stands in several places is in several blocks."""
        groups: dict[Element | None, list[Element]] = {}
        for anchor in self._anchors:
            groups.setdefault(anchor.closest(BLOCKS), []).append(anchor)
        inside = set(self._content.select("a[href]"))
        return [Block(tuple(map(_raw, group)), group[0] not in inside) for group in groups.values()]

    def context(self, raw: str) -> str:
        """The words either side of a link in the main text; nothing for one in the navigation."""
        anchor = self._inside.get(raw)
        if anchor is None:
            return ""
        before = after = ""
        left: Node | None = anchor
        right: Node | None = anchor
        for _ in range(CONTEXT_NODES):
            if left and len(before) < CONTEXT and (left := left.previous_sibling):
                before = left.text[-CONTEXT:] + before
            if right and len(after) < CONTEXT and (right := right.next_sibling):
                after += right.text[:CONTEXT]
        return f"{before[-CONTEXT:]} {after[:CONTEXT]}"

    @cached_property
    def _inside(self) -> dict[str, Element]:
        return {_raw(anchor): anchor for anchor in reversed(self._content.select("a[href]"))}


def _raw(anchor: Element) -> str:
    return anchor.attr("href") or ""
