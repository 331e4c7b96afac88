"""A page as lines of text and the boxes around them.

A box covers a range of lines, so whatever is asked of it later is a subtraction of running totals.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from zlib import crc32

from turbohtml import Element

from extraction.article.purposes import Purpose
from extraction.article.values import PREFORMATTED, TextRole

_start = attrgetter("start")


@dataclass(slots=True, eq=False)
class Box:
    """A block element, which holds the lines from `start` up to `end`."""

    tag: str
    name: str
    purpose: Purpose
    parent: "Box | None"
    role: TextRole
    start: int
    end: int = 0
    element: Element | None = None

    @property
    def height(self) -> int:
        return self.end - self.start

    def holds(self, line: "Line") -> bool:
        return self.start <= line.number < self.end

    def wraps(self, other: "Box") -> bool:
        return self.start <= other.start and other.end <= self.end

    def outwards(self) -> Iterator["Box"]:
        """This box, and then each that it lies in."""
        box: Box | None = self
        while box:
            yield box
            box = box.parent

    def nearest(self, count: int) -> list["Box"]:
        """The first `count` of those."""
        boxes = [box := self]
        while box.parent and len(boxes) < count:
            boxes.append(box := box.parent)
        return boxes


@dataclass(slots=True, eq=False)
class Anchor:
    """A link. One that wraps several lines has an anchor in each; one around a picture has no text."""

    element: Element
    raw: str
    text: str = ""


@dataclass(slots=True, eq=False)
class NamedSpan:
    """An inline element whose tag or name tells its purpose, such as a `<time>`."""

    name: str
    purpose: Purpose
    text: str
    stamp: str  # a date for machines, if it carries one


@dataclass(slots=True, eq=False)
class Line:
    """Sizes are in UTF-8 bytes, in which a Chinese sentence weighs about as much as its English translation."""

    text: str
    box: Box
    role: TextRole
    size: int
    linked: int = 0
    anchors: tuple[Anchor, ...] = ()
    spans: tuple[NamedSpan, ...] = ()
    cells: tuple[str, ...] = ()
    number: int = 0
    prose: int = 0  # its size outside links, if it is running text
    is_link: bool = False  # and not a sentence with links in it
    is_attachment: bool = False  # it links to a file

    @property
    def fingerprint(self) -> int:
        """Of its words and its box, since a sidebar may quote what is the text of another page."""
        return fingerprint(f"{self.box.tag} {self.box.name} {self.text}")


@dataclass(slots=True, eq=False)
class Picture:
    """An image, or a frame that shows a document. It stands in or just over the line numbered `place`."""

    element: Element
    box: Box
    place: int
    link: str  # the raw value of the link around it


@dataclass
class Layout:
    root: Box
    lines: list[Line] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)  # those with lines, each before the boxes inside it
    pictures: list[Picture] = field(default_factory=list)

    @cached_property
    def linked_lines(self) -> list[Line]:
        return [line for line in self.lines if line.linked]

    @cached_property
    def prose(self) -> Callable[[Box], float]:
        return totals([line.prose for line in self.lines])

    @cached_property
    def size(self) -> Callable[[Box], float]:
        return totals([line.size for line in self.lines])

    @cached_property
    def linked(self) -> Callable[[Box], float]:
        return totals([line.linked for line in self.lines])

    @cached_property
    def code(self) -> Callable[[Box], float]:
        return totals([line.size if line.role is PREFORMATTED else 0 for line in self.lines])

    @cached_property
    def exhibits(self) -> Callable[[Box], float]:
        """How many of a box's lines are listings or rows of tables."""
        return totals([bool(line.cells) or line.role is PREFORMATTED for line in self.lines])

    def within(self, box: Box) -> list[Line]:
        return self.lines[box.start : box.end]

    def covered(self, boxes: list[Box]) -> list[bool]:
        """For each line, whether one of `boxes` holds it."""
        marks, reached = [False] * len(self.lines), 0
        for box in sorted(boxes, key=_start):
            if box.end > reached:
                start, reached = box.start if box.start > reached else reached, box.end
                marks[start:reached] = [True] * (reached - start)
        return marks


def totals(amounts: Iterable[float]) -> Callable[[Box], float]:
    """Given an amount for each line, a function that sums them over any box at once."""
    running = list(accumulate(amounts, initial=0))
    return lambda box: running[box.end] - running[box.start]


def counts(lines: Iterable[Line]) -> Callable[[Box], int]:
    """Given a few lines in the page's order, a function that tells how many of them any box holds."""
    numbers = [line.number for line in lines]
    return lambda box: bisect_left(numbers, box.end) - bisect_left(numbers, box.start)


def fingerprint(text: str) -> int:
    """By which it is known again on another page, in any process."""
    return crc32(text.encode(errors="replace"))


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "replace"))
