"""jieba's dictionary, which takes seconds to prepare and so is kept in the data folder.

jieba's own cache is no quicker than preparing anew, and lies in a folder that anyone can write to.
"""

import sys
from array import array
from collections import Counter
from importlib.util import find_spec
from io import BytesIO
from itertools import accumulate, repeat
from math import inf, log
from pathlib import Path
from typing import Any

from isal.isal_zlib import crc32

from frontier.relevance.prepared import prepared

# jieba's tags for particles, prepositions, conjunctions, pronouns, interjections and modal words.
FUNCTION_TAGS = ("u", "ud", "ug", "uj", "ul", "uv", "uz", "p", "c", "r", "rr", "rz", "e", "y")
CACHE = "jieba-0.42.1"  # under any other name, the file that a data folder already has would be left behind


class Dictionary:
    """The words as a tree of their beginnings, in flat arrays: these load at once, in a tenth of a dict's memory.

    The beginnings are numbered by length, then in order, so those that go on from any one stand together.
    """

    def __init__(self, endings: str, branches: bytes, weights: bytes, lone_weight: float) -> None:
        self._endings = endings  # each one's last character
        self._branches = array("I", branches)  # the number of the first that goes on from it
        self._weights = array("d", weights)  # the logarithm of its likelihood as a word
        self._lone_weight = lone_weight  # of a character at which no word starts
        self._firsts = dict(zip(endings, range(self._branches[0]), strict=False))

    @staticmethod
    def packed(frequencies: dict[str, int], total: int) -> tuple[str, bytes, bytes, float]:
        """What one is made from. jieba's `frequencies` hold 0 for what only begins a word."""
        beginnings = sorted(sorted(frequencies), key=len)
        forks = Counter([each[:-1] for each in beginnings])
        branches = array("I", accumulate(map(forks.get, beginnings, repeat(0)), initial=forks[""]))
        weight_of = {each: log(each) - log(total) if each else -inf for each in set(frequencies.values())}
        weights = array("d", [weight_of[frequencies[each]] for each in beginnings])
        return "".join([each[-1] for each in beginnings]), branches.tobytes(), weights.tobytes(), -log(total)

    def cut(self, run: str) -> list[str]:
        """The likeliest row of words: what jieba's own `cut` gives, in under half the time."""
        firsts, endings, branches, weights = self._firsts, self._endings, self._branches, self._weights
        size, characters, never = len(run), [*run, " "], -inf  # no word goes on with a space
        likelihoods, ends = [0.0] * (size + 1), [*range(1, size + 1)]  # of the rest from each place; of its first word
        for start in range(size - 1, -1, -1):
            best, end, number = never, start + 1, firsts.get(characters[start], -1)
            while number >= 0:
                likelihood = weights[number] + likelihoods[end]
                if likelihood >= best and likelihood > never:
                    best, ends[start] = likelihood, end
                number = endings.find(characters[end], branches[number], branches[number + 1])
                end += 1
            likelihoods[start] = best if best > never else self._lone_weight + likelihoods[start + 1]
        words, start = [], 0
        while start < size:
            words.append(run[start : (start := ends[start])])
        return words


def load(folder: Path | None) -> tuple[Dictionary, list[str]]:
    """With the function words."""
    packed, function_words = prepared(folder, CACHE, (FUNCTION_TAGS, crc32(word_list()), sys.byteorder), _prepare)
    return Dictionary(*packed), function_words


def word_list() -> bytes:
    """A line has a word, its frequency and its tag. To import jieba would take longer than all else in `load`."""
    jieba = find_spec("jieba")
    assert jieba
    return Path(str(jieba.origin)).with_name("dict.txt").read_bytes()


def _prepare() -> tuple[Any, list[str]]:
    listed = word_list()
    fields = listed.decode().split()
    function_words = [word for word, tag in zip(fields[0::3], fields[2::3], strict=True) if tag in FUNCTION_TAGS]
    return Dictionary.packed(*_import_jieba().Tokenizer.gen_pfdict(BytesIO(listed))), function_words


def _import_jieba() -> Any:
    """It does without `pkg_resources` if that is missing, and otherwise spends most of its import on it."""
    hidden = sys.modules.setdefault("pkg_resources", None) is None  # type: ignore[arg-type]
    try:
        import jieba
    finally:
        if hidden:
            sys.modules.pop("pkg_resources", None)
    return jieba
