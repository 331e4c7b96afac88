"""Finds the wanted tags in a page. All others are skipped inside the regex engine, and no tree is built."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from extraction import grammar
from extraction.attributes import as_name
from extraction.context import SWITCHES, Context
from extraction.grammar import compiled, named, repeated

# A tag's name, the source of its attributes, its content, and its offset. Only `a` and raw-text elements have content.
# A comment is named "#comment", and its whole source is its content.
Token = tuple[str, str, str, int]

_RAW_TEXT = {name: compiled(pattern) for name, pattern in grammar.RAW_TEXT.items()}
_COMMENT_EDGE = compiled(r"<!(?=--)|--!?>")


def _next_token(skipped: list[str], name: str, comment: str) -> re.Pattern[str]:
    """Pass over text and `skipped` markup, then take one tag or comment. It takes neither at the end of the page."""
    passed = repeated(f"{grammar.TEXT}<(?:{'|'.join([*skipped, grammar.NOT_MARKUP])})") + grammar.TEXT
    anchor = f"(?=(?P<anchor>{named('a')})|)"
    content = f"(?(anchor)(?=(?P<content>{grammar.ANCHOR_CONTENT})))"
    tag = f"{anchor}(?P<name>{name})(?P<attributes>{grammar.ATTRIBUTES})>{content}"
    return compiled(f"{passed}(?:<{tag}|(?P<comment><(?:{comment}))|)")


@cache
def _any_token(foreign: bool) -> re.Pattern[str]:
    comments = [grammar.CDATA] * foreign + [grammar.COMMENT, grammar.BOGUS_COMMENT]
    return _next_token([], f"/?{grammar.TAG_NAME}", "|".join(comments))


def _wanted_token(names: frozenset[str], nested_comments: bool) -> re.Pattern[str]:
    starts = named(name for name in names if not name.startswith("/"))
    ends = named(name[1:] for name in names if name.startswith("/"))
    skipped = [
        f"/(?!{ends}){grammar.TAG_NAME}{grammar.REST_OF_TAG}",
        f"(?!{starts}){grammar.TAG_NAME}{grammar.REST_OF_TAG}",
        grammar.BOGUS_COMMENT,
        *([] if nested_comments else [grammar.COMMENT]),
    ]
    return _next_token(skipped, f"/?{grammar.TAG_NAME}", grammar.COMMENT)


class Lexer:
    """Yields the start tags with these names, or, if there are no names, every tag and comment."""

    def __init__(self, names: Iterable[str] | None = None, *, nested_comments: bool = False) -> None:
        self._names = None if names is None else frozenset(names)
        self._nested_comments = nested_comments
        special = SWITCHES.union(_RAW_TEXT)
        # Wanted tags that change nothing for those after them: nearly every token, so they get a short cut.
        self._simple = (self._names or frozenset()) - special
        self._pattern = _any_token(False) if names is None else _wanted_token(self._simple | special, nested_comments)

    def tokens(self, html: str) -> Iterator[Token]:
        context = Context(html)
        pattern, simple, position = self._pattern, self._simple, 0
        while match := pattern.match(html, position):
            _, name, attributes, content, comment = match.groups("")
            position = match.end()
            if name in simple:
                yield name, attributes, content, match.start("name") - 1
                continue
            if name:
                name, offset = as_name(name), match.start("name") - 1
                qualified, is_html = context.qualify(name, attributes, offset)
                if is_html and name in _RAW_TEXT and (raw_text := _RAW_TEXT[name].match(html, position)):
                    content, position = raw_text[0], raw_text.end()
                pattern = _any_token(True) if context.is_foreign else self._pattern
                simple = self._simple if context.is_ordinary else frozenset()
            elif comment:
                qualified, offset = "#comment", match.start("comment")
                if self._nested_comments and comment.startswith("<!--"):
                    position = _end_of_nested_comment(html, offset)
                content = html[offset:position]
            else:
                return
            if self._names is None or qualified in self._names:
                yield qualified, attributes, content, offset


def _end_of_nested_comment(html: str, start: int) -> int:
    depth = 0
    for edge in _COMMENT_EDGE.finditer(html, start):
        depth += 1 if edge[0] == "<!" else -1
        if not depth:
            return edge.end()
    return len(html)
