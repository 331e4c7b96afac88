"""Text in, comparable words out: folded, stemmed, and cut apart where the script has no spaces."""

import re
import threading
import unicodedata
from enum import StrEnum
from functools import lru_cache

import Stemmer

from frontier.relevance import chinese
from frontier.relevance.traditional import HAN, Simplifier, converter, may_hold_han

HAN_RUN = re.compile(f"[{HAN}][{HAN}]*")  # `re` seeks the start of this faster than that of `[…]+`
_HAN_RUN_KEPT = re.compile(f"({HAN_RUN.pattern})")
LETTER = rf"[^\W_{HAN}]"  # or a digit
SIGNS = rf"(?:\+\+|#(?<=[a-z]#)(?<!{LETTER}.#)(?!{LETTER}))?"  # C++ and C# keep theirs
SPACED_WORD = re.compile(f"{LETTER}+{SIGNS}")
TOKEN = re.compile(f"{HAN_RUN.pattern}|{SPACED_WORD.pattern}")
LONGEST_WORD = 40  # characters; anything longer is a hash or encoded data

STOP_WORDS = frozenset(
    """
    a about above after again all also am an and any are as at be because been before being below between both but by
    can could did do does doing during each for from further had has have having he her here hers him his how i if in
    into is it its itself just may me might more most must my no nor not of on once only or other our ours out over own
    s same shall she should so some such t than that the their theirs them then there these they this those through to
    too under until up upon very was we were what when where which while who whom whose why will with would you your
    """.split()  # noqa: SIM905
)

PLURAL_STEMS = {"buse": "bus", "buss": "bus", "gase": "gas"}  # the stemmer parts these from their singulars


class Language(StrEnum):
    """All that is not Chinese is read as English."""

    CHINESE = "zh"
    ENGLISH = "en"


_stemmer = Stemmer.Stemmer("english", 0)
_stemming = threading.Lock()  # a stemmer must not be used by two threads at once


def fold(text: str) -> str:
    """Make letter case, character width and Traditional or Simplified words all alike."""
    return text.lower() if text.isascii() else fold_characters(Simplifier(text).where_traditional())


def fold_characters(text: str) -> str:
    """Like `fold`, but each character on its own, so that a word folds the same way whatever stands around it."""
    if text.isascii():
        return text.lower()
    return "\n".join([line.lower() if line.isascii() else _fold_line(line) for line in text.split("\n")])


def _fold_line(line: str) -> str:
    """A table is far quicker on Chinese than NFKC is."""
    return unicodedata.normalize("NFC", line.translate(_FOLDED))


def words(text: str) -> list[str]:
    """The words that carry meaning, in order."""
    if text.isascii():
        return [stem(token) for token in SPACED_WORD.findall(text.lower()) if token not in STOP_WORDS]
    found: list[str] = []
    for token in TOKEN.findall(fold(text)):
        if is_han(token):
            found += chinese.cut(token)
        elif token not in STOP_WORDS:
            found.append(stem(token))
    return found


def term_of(text: str) -> str:
    """A phrase as it is sought: its stems and its runs of Chinese, with a space between."""
    return " ".join(token if is_han(token) else stem(token) for token in TOKEN.findall(fold(text)))


def split_at_han(text: str) -> list[str]:
    """The runs of Chinese are in the odd places."""
    return _HAN_RUN_KEPT.split(text) if may_hold_han(text) else [text]


def is_han(token: str) -> bool:
    return HAN_RUN.match(token) is not None


@lru_cache(maxsize=100_000)
def stem(token: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(token[:LONGEST_WORD]))


def singular(stemmed: str) -> str:
    """A step apart from `stem`, on which the index and the names of stored terms rest."""
    return PLURAL_STEMS.get(stemmed, stemmed)


@lru_cache(maxsize=20_000)
def roots(phrase: str) -> tuple[str, ...]:
    """Of English words, so that their forms compare equal."""
    return tuple([singular(stem(token)) for token in TOKEN.findall(phrase.lower())])


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKC", chr(code)).casefold()
        self[code] = "".join(converter("t2s")(each) if is_han(each) else each for each in plain)
        return self[code]


_FOLDED = _Folded()
