"""Finds the wanted tags in a page, as the HTML standard's tokenizer would. It builds no tree."""

import re
from collections.abc import Collection, Mapping

from extraction.lexer import grammar
from extraction.lexer.attributes import as_name
from extraction.lexer.context import SWITCHES, Context
from extraction.lexer.grammar import compiled
from extraction.lexer.skipping import next_token, next_wanted

# A tag's name, the source of its attributes, its content, and its offset. Only `a` and raw-text elements have content.
# A comment is named "#comment", and its whole source is its content.
Token = tuple[str, str, str, int]

_RAW_TEXT = {name: compiled(pattern) for name, pattern in grammar.RAW_TEXT.items()}
_ANCHOR = compiled(f"<[aA]{grammar.ATTRIBUTES}>({grammar.ANCHOR_CONTENT})")
_COMMENT_EDGE = compiled(r"<!(?=--)|--!?>")


class Lexer:
    """Finds the start tags of the wanted elements or, if none are named, every tag and comment.

    An element may be wanted with clues: words in lower case, without one of which a tag is left out.
    """

    def __init__(self, wanted: Mapping[str, Collection[str]] | None = None, *, nested_comments: bool = False) -> None:
        self._nested_comments = nested_comments
        self._names = None if wanted is None else frozenset(wanted)
        self._in_foreign = next_token(foreign=True, names=self._names)
        self._ordinary = self._in_hidden = next_token(foreign=False)
        if self._names is not None:
            self._ordinary = next_wanted(self._names, nested_comments=nested_comments)
        # A character reference could spell any clue.
        self._clues = {
            name: compiled("|".join(map(re.escape, [*clues, "&#"])) if clues else "")
            for name, clues in (wanted or {}).items()
        }
        # The wanted elements that change nothing for the tags after them.
        self._simple = frozenset(self._clues).difference(SWITCHES, _RAW_TEXT)

    def tokens(self, html: str) -> list[Token]:
        tokens: list[Token] = []
        context, position = Context(html), 0
        while True:
            if context.is_ordinary:
                pattern, simple = self._ordinary, self._simple
            else:
                pattern, simple = self._in_foreign if context.is_foreign else self._in_hidden, frozenset()
            for match in pattern.finditer(html, position):
                _, name, _, attributes, content, _ = match.groups()
                if name not in simple:
                    break
                if self._clues[name].search(attributes.lower()):
                    tokens.append((name, attributes, content, match.start("start")))
            if match["name"]:
                token, position = _tag(match, context)
            elif match["comment"]:
                token, position = self._comment(match)
            else:
                return tokens
            if self._names is None or (token[0] in self._names and self._clues[token[0]].search(token[1].lower())):
                tokens.append(token)

    def _comment(self, match: re.Match[str]) -> tuple[Token, int]:
        start, end = match.start("start"), match.end()
        if self._nested_comments and match["comment"].startswith("!--"):
            end = _end_of_nested_comment(match.string, start)
        return ("#comment", "", match.string[start:end], start), end


def _tag(match: re.Match[str], context: Context) -> tuple[Token, int]:
    """The token, and where to read on."""
    name, attributes, offset, end = as_name(match["name"]), match["attributes"], match.start("start"), match.end()
    qualified, is_html = context.qualify(name, attributes, offset)
    if is_html and name in _RAW_TEXT and (raw_text := _RAW_TEXT[name].match(match.string, end)):
        return (qualified, attributes, raw_text[0], offset), raw_text.end()
    return (qualified, attributes, match["content"], offset), end


def anchor_content_at(html: str, offset: int) -> str:
    """The source inside the `a` that starts here."""
    anchor = _ANCHOR.match(html, offset)
    return anchor[1] if anchor else ""


def _end_of_nested_comment(html: str, start: int) -> int:
    depth = 0
    for edge in _COMMENT_EDGE.finditer(html, start):
        depth += 1 if edge[0] == "<!" else -1
        if not depth:
            return edge.end()
    return len(html)
