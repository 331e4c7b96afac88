"""A folded text in pieces: what lies between spaces, Chinese and ASCII punctuation.

Pieces recur, so to look each one up is several times faster than to find and stem a text's words by a pattern.
"""

import re
import string
from dataclasses import dataclass
from typing import NamedTuple, Self

from frontier.relevance.lexemes import lexeme, tokens
from frontier.relevance.words import LONGEST_WORD, SPACED_WORD, STOP_WORDS, singular, split_at_han, stem

MOST_PIECES = 100_000  # remembered
RUN_MARK = "文"  # the piece for any run of Chinese; itself Chinese, so that no other piece can hold it
PUNCTUATION = string.punctuation.replace("+", "").replace("#", "").encode()
PUNCTUATION_TO_SPACE = bytes.maketrans(PUNCTUATION, b" " * len(PUNCTUATION))

# A figure's signs part nothing: they pass as twins that no folded text has.
_POINT, _PER_CENT = re.compile(r"\.(?<=\d\.)(?=\d)"), re.compile(r"%(?<=\d%)")
_POINT_TWIN, _PER_CENT_TWIN = "\u2024", "\ufe6a"


@dataclass(slots=True)
class Piece:
    text: str
    stems: str  # each with a space after it, as are its lexemes
    meaningful: tuple[str, ...]  # the stems of all but stop words and numbers
    lexemes: str | None = None  # not made for a text that is only scored

    @classmethod
    def of(cls, text: str) -> Self:
        if text.isalnum():  # one word, as most are
            root = singular(stem(text))
            return cls(text, f"{root} ", (root,) if _is_meaningful(text) else ())
        words = [(word, singular(stem(word))) for word in SPACED_WORD.findall(text)]
        meaningful = tuple([root for word, root in words if _is_meaningful(word)])
        return cls(text, "".join([f"{root} " for _, root in words]), meaningful)

    def make_lexemes(self) -> str:
        plain = self.text.replace(_POINT_TWIN, ".").replace(_PER_CENT_TWIN, "%")
        self.lexemes = "".join([f"{lexeme(token)} " for token in ([plain] if plain.isalpha() else tokens(plain))])
        return self.lexemes


class Split(NamedTuple):
    pieces: list[Piece]
    runs: list[str]  # of Chinese

    @classmethod
    def of(cls, folded: str) -> Self:
        if "%" in folded:
            folded = _PER_CENT.sub(_PER_CENT_TWIN, folded.replace(" %", "%"))
        parts = split_at_han(_POINT.sub(_POINT_TWIN, folded))
        marked = f" {RUN_MARK} ".join(parts[::2]).encode(errors="replace")
        return cls([*map(_known.__getitem__, marked.translate(PUNCTUATION_TO_SPACE).split())], parts[1::2])

    def meaningful(self) -> list[str]:
        stems: list[str] = []
        for piece in self.pieces:
            stems += piece.meaningful
        return stems

    def stems(self) -> str:
        """With the runs in their places, and spaces between."""
        return self._joined([piece.stems for piece in self.pieces])

    def lexemes(self) -> str:
        return self._joined([piece.make_lexemes() if piece.lexemes is None else piece.lexemes for piece in self.pieces])

    def _joined(self, words: list[str]) -> str:
        joined = "".join(words)[:-1]
        return joined % tuple(self.runs) if self.runs else joined


def _is_meaningful(word: str) -> bool:
    return not (word in STOP_WORDS or word.isdigit())


_RUN = Piece(RUN_MARK, "%s ", (), "%s ")  # no other stem or lexeme holds a per cent sign


class _Known(dict[bytes, Piece]):
    """`lru_cache` would be slower."""

    def __missing__(self, data: bytes) -> Piece:
        text = data.decode()
        piece = _RUN if text == RUN_MARK else Piece.of(text)
        if len(self) >= MOST_PIECES:
            self.clear()
        if len(data) <= LONGEST_WORD:
            self[data] = piece
        return piece


_known = _Known()
