"""A cache that is bounded in size, not in entries: a page chooses the keys, and one of them can be megabytes long."""

from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")
Question = tuple[str, str, str]

# In characters of the keys. About 20,000 usual links, which is some 15 MB and covers a large site's menus.
CAPACITY = 6_000_000
_PER_ENTRY = 200


class Memo(dict[Question, Answer]):
    """`memo[a, b, c]` is `compute(a, b, c)`. When full it starts afresh, so that a hit costs only a dict lookup."""

    def __init__(self, compute: Callable[[str, str, str], Answer]) -> None:
        self._compute = compute
        self._size = 0

    def __missing__(self, question: Question) -> Answer:
        first, second, third = question
        answer = self[question] = self._compute(first, second, third)
        self._size += len(first) + len(second) + len(third) + _PER_ENTRY
        if self._size > CAPACITY:
            self.clear()
            self._size = 0
        return answer
