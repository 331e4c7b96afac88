"""The words of a text as search knows them. The index and the highlighter both go by this, and so they agree.

A Chinese run is its own lexeme. Any other word is its stem, a mark and its ending: `panels` is `panelǂs0`. All forms
of a word then begin alike, and each can still be asked for alone.

A number is parted from its unit, and its ending says what stands beside it: `42.5%` is `42ǂd 5ǂfp`. So a figure finds
only that figure, while `2025` still finds the item `1.2025年申报表`.
"""

import re
import unicodedata
from functools import lru_cache

from frontier.relevance.traditional import HAN
from frontier.relevance.words import HAN_RUN, LETTER, LONGEST_WORD, is_han, singular, stem

LONGEST_TEXT = 2_000_000  # characters indexed and scored: the most that a file or an article in parts can have
END_OF_STEM = "ǂ"  # a letter to any database, and to hardly any language
END_OF_WORD = "0"  # keeps SQLite's own stemmer from taking the ending off
ACCENTS = "\u0300-\u036f"
_ACCENT = re.compile(f"[{ACCENTS}]")

ALPHABETIC = rf"[^\W\d_{HAN}]"
WORD = re.compile(rf"{ALPHABETIC}+(?:\+\+|#(?<=[a-z]#)(?<!{LETTER}.#)(?!{LETTER}))?")  # C++ and C# keep their signs
_NUMBER = r"(?:(?<=\d)\.)?\d+(?: ?%|(?=(?P<point>\.)\d))?"
_TOKEN = re.compile(f"{HAN_RUN.pattern}|{WORD.pattern}|{_NUMBER}")


def tokens(folded: str) -> list[str]:
    """A decimal point belongs to the numbers on both its sides: `42.5%` gives `42.` and `.5%`."""
    return [match[0].replace(" ", "") + (match["point"] or "") for match in _TOKEN.finditer(folded)]


def is_number(token: str) -> bool:
    return token.strip(".%").isdecimal()


@lru_cache(maxsize=50_000)
def lexeme(token: str) -> str:
    """Of a folded token."""
    if is_han(token):
        return token
    if is_number(token):
        ending = "f" * token.startswith(".") + "d" * token.endswith(".") + "p" * token.endswith("%")
        return token.strip(".%")[:LONGEST_WORD] + END_OF_STEM + ending
    word = token.replace("++", "plusplus").replace("#", "sharp")[:LONGEST_WORD]  # an index knows only letters
    if not word.isascii():
        word = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word)))
    root = singular(stem(word))
    return root + END_OF_STEM + ("" if word == root else word.removeprefix(root) + END_OF_WORD)


def beginning(token: str, *, exact: bool) -> str:
    """What all the lexemes that this token finds begin with. Empty if it finds only its own, as Chinese does."""
    if is_number(token):
        return lexeme(token)
    return "" if exact else lexeme(token)[: lexeme(token).find(END_OF_STEM) + 1]
