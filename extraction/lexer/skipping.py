"""Patterns that pass over unwanted markup inside the regex engine, and stop at the next tag that matters."""

import re

from extraction.lexer import grammar
from extraction.lexer.context import SWITCHES
from extraction.lexer.grammar import ATTRIBUTES, RAW_TEXT, REST_OF_TAG, TAG_NAME, TEXT, compiled, named, repeated

# The commonest tags, commonest first, and what icons are drawn with. Both lists only make skipping quicker.
_COMMON = ("div", "li", "span", "td", "p", "img", "ul", "br", "input", "tr", "option", "i", "em", "h3", "strong", "h2")
_SHAPES = ("path", "use", "g", "symbol", "circle", "rect", "polygon", "polyline", "line", "defs", "stop")
_NEVER = "(?!)"


def next_token(*, foreign: bool, names: frozenset[str] | None = None) -> re.Pattern[str]:
    """Stops at every tag and comment; in a drawing, given the wanted names, at all but the unwanted shapes."""
    comments = [grammar.CDATA] * foreign + [grammar.COMMENT, grammar.BOGUS_COMMENT]
    return _stop_after([_shape(names)] if foreign and names else [], "|".join(comments))


def next_wanted(names: frozenset[str], *, nested_comments: bool) -> re.Pattern[str]:
    """Stops at wanted tags, and at those that change how the rest is read."""
    stops = names.union(SWITCHES, RAW_TEXT)
    starts = named(name for name in stops if not name.startswith("/"))
    ends = named(name[1:] for name in stops if name.startswith("/"))
    icon = repeated("[^<]++", f"<{_shape(names)}", _NEVER if "svg:title" in names else f"<title>{TEXT}</title>")
    others = [
        grammar.whole_element(name for name in ("script", "style") if name not in names),
        "" if nested_comments else grammar.COMMENT,
        f"(?!{starts}){TAG_NAME}{REST_OF_TAG}",
        f"/(?!{ends}){TAG_NAME}{REST_OF_TAG}",
        "" if "svg:svg" in names else f"svg(?=[ >]){REST_OF_TAG}{icon}</svg>",
        grammar.BOGUS_COMMENT,
    ]
    skipped = [
        "/[a-z0-9]++>(?<!/template>)",
        *(f"{name}{repeated(grammar.USUAL_ATTRIBUTE)}[ /]*+>" for name in _COMMON if name not in names),
        f"(?!{'a ' if 'a' in names else _NEVER})(?:{'|'.join(filter(None, others))})",
    ]
    return _stop_after(skipped, grammar.COMMENT)


def _shape(names: frozenset[str]) -> str:
    shapes = "|".join(name for name in _SHAPES if f"svg:{name}" not in names) or _NEVER
    return f"/?(?:{shapes})(?=[ />]){REST_OF_TAG}"


def _stop_after(skipped: list[str], comment: str) -> re.Pattern[str]:
    """Groups: start, then name, attributes and an anchor's content, or comment. The page's end has only a start."""
    passed = TEXT + repeated(f"<(?:{'|'.join([*skipped, grammar.NOT_MARKUP])}){TEXT}")
    name = f"(?P<name>(?P<anchor>{named('a')})|/?{TAG_NAME})"
    tag = f"{name}(?P<attributes>{ATTRIBUTES})>(?=(?P<content>(?(anchor){grammar.ANCHOR_CONTENT})))"
    return compiled(f"{passed}(?P<start>)(?:<(?:{tag}|(?P<comment>{comment}))|)")
