"""A crawl's named counters, as strategies and trap detection see them."""

from collections.abc import Callable, Collection, Iterable, Mapping

Tally = tuple[float, float]  # how many were counted, and the sum of their values
EMPTY: Tally = (0.0, 0.0)
Source = Callable[[Collection[str]], Mapping[str, Tally]]


class Tallies(dict[str, Tally]):
    """Counters that are read from `source` on demand and remember which of them changed.

    Reading an unloaded name costs a query, so `load` all that a page needs first.
    """

    def __init__(self, source: Source | None = None) -> None:
        super().__init__()
        self._source = source
        self._changed: set[str] = set()

    def __missing__(self, name: str) -> Tally:
        if self._source is None:
            return EMPTY
        self.load([name])
        return self[name]

    def complete(self, stored: Mapping[str, Tally]) -> None:
        """Take all that the source holds, and ask it no more."""
        self.update({**stored, **self})
        self._source = None

    def load(self, names: Iterable[str]) -> None:
        if self._source and (missing := {name for name in names if name not in self}):
            self.update(dict.fromkeys(missing, EMPTY))
            self.update(self._source(missing))

    def add(self, names: Collection[str], value: float, count: float = 1) -> None:
        self.load(names)
        for name in names:
            counted, total = self[name]
            self[name] = counted + count, total + value
        self._changed.update(names)

    def put(self, name: str, tally: Tally) -> None:
        self[name] = tally
        self._changed.add(name)

    def take_changes(self) -> dict[str, Tally]:
        changes = {name: self[name] for name in self._changed}
        self._changed.clear()
        return changes
