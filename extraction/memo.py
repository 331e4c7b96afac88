"""Caches that are bounded in size, not in entries: a page chooses the keys, and one of them can be megabytes long."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

Question = TypeVar("Question")
Answer = TypeVar("Answer")

# Roughly in bytes: some 60,000 usual links, which covers the menus of a large site.
CAPACITY = 24_000_000
_PER_ENTRY = 350


@dataclass(slots=True)
class Room:
    """What several memos may still take between them."""

    left: int = CAPACITY


class Memo(dict[Question, Answer]):
    """`memo[question]` is `compute(question)`, kept while there is room. A hit costs only a dict lookup."""

    def __init__(self, compute: Callable[[Question], Answer], size: Callable[[Question], int], room: Room) -> None:
        self._compute = compute
        self._size = size
        self._room = room
        room.left -= _PER_ENTRY

    def __missing__(self, question: Question) -> Answer:
        answer = self._compute(question)
        self._room.left -= self._size(question) + _PER_ENTRY
        if self._room.left > 0:
            self[question] = answer
        return answer
