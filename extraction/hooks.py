"""What a hook is: a function that is shown each tag of some element, and yields the links in it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Tag(NamedTuple):
    """A start tag. `content` is the source inside an `a` or a raw-text element such as `script`; others have none."""

    name: str
    attributes: dict[str, str]
    content: str = ""
    rel: frozenset[str] = frozenset()


class Found(NamedTuple):
    """A link in a tag. Give a `value` if the address is not simply the attribute's value."""

    tag: Tag
    attribute: str
    kind: str
    text: str = ""
    value: str | None = None


Finder = Callable[[Tag], Iterable[Found]]


@dataclass(frozen=True, slots=True)
class Hook:
    elements: frozenset[str]
    kinds: frozenset[str]
    clues: frozenset[str]
    find: Finder

    def serves(self, kinds: frozenset[str] | None) -> bool:
        return kinds is None or not self.kinds or not self.kinds.isdisjoint(kinds)


def hook(*elements: str, kinds: Iterable[str] = (), clues: Iterable[str] = ()) -> Callable[[Finder], Hook]:
    """Make a hook for these elements. Its answer must depend on the tag alone, because it is remembered.

    The options only save time. A hook that names the `kinds` it finds is not run when none of them is asked for.
    One with `clues`, words in lower case, need not be shown a tag whose attributes hold none of them.
    """
    names = frozenset(element.lower() for element in elements)
    return lambda find: Hook(names, frozenset(kinds), frozenset(clues), find)
