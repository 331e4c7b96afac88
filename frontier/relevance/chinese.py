"""Cut runs of Chinese characters into words. Nothing is loaded until the first run is met."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from frontier.relevance import dictionary

SEGMENTERS = ("jieba", "rjieba")
LONGEST_RUN = 100  # characters; a clause is far shorter, and jieba slows down on endless ones
# Tagged as verbs, adverbs or numbers, but just as empty.
EMPTY_WORDS = frozenset("是有也就都不很还又要会能个一") | {"一个", "一些", "没有", "已经", "可以", "就是", "不是"}

_segmenter = "jieba"
_folder: Path | None = None


def choose(segmenter: str, folder: Path | str | None = None) -> None:
    """`folder` is where the prepared dictionaries may be kept."""
    global _segmenter, _folder
    if segmenter not in SEGMENTERS:
        raise ValueError(f"The segmenter must be one of {', '.join(SEGMENTERS)}, not {segmenter!r}.")
    if find_spec(segmenter) is None:
        raise ValueError(f"The segmenter {segmenter} is not installed. Run: pip install {segmenter}")
    if folder:
        _folder = Path(folder)
    if segmenter != _segmenter:
        _segmenter = segmenter
        _load.cache_clear()
        _cut.cache_clear()


def chosen() -> str:
    return _segmenter


def folder() -> Path | None:
    return _folder


def choices() -> tuple[str, str]:
    """What another process passes to `choose`, to do as this one does."""
    return _segmenter, str(_folder or "")


def cut(run: str) -> tuple[str, ...]:
    """The run's words, less the function words."""
    if len(run) <= LONGEST_RUN:
        return _cut(run)
    return tuple(word for start in range(0, len(run), LONGEST_RUN) for word in _cut(run[start : start + LONGEST_RUN]))


@lru_cache(maxsize=20_000)  # a site repeats its headings, anchors and stock phrases
def _cut(run: str) -> tuple[str, ...]:
    segment, function_words = _load()
    return tuple([word for word in segment(run) if word not in function_words])


@cache
def _load() -> tuple[Callable[[str], Iterable[str]], frozenset[str]]:
    """Guessing at unknown words (the HMM) is off: it doubles the time, and keywords are matched without cutting."""
    words, function_words = dictionary.load(_folder)
    if _segmenter == "rjieba":
        import rjieba

        return lambda run: rjieba.cut(run, False), EMPTY_WORDS.union(function_words)
    return words.cut, EMPTY_WORDS.union(function_words)
