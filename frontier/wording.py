"""Reasons in the reader's language, and others' words made fit to print."""

import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from urllib.parse import unquote_to_bytes

from django.utils.translation import gettext, pgettext

from extraction.configured import configured_profile
from extraction.reasons import Reason

# A stored code has a sentence only once the module that defines it has been imported.
CATALOGUES = (
    "extraction.files.reasons",
    "extraction.legacy.reasons",
    "frontier.topics.reasons",
    "frontier.corpus.verdicts.reasons",
    "frontier.engine.reasons",
    "frontier.fetching.browser.reasons",
    "frontier.fetching.reasons",
    "frontier.inputs.reasons",
    "frontier.linkreports.reasons",
    "frontier.news.briefings.reasons",
    "frontier.reading.reasons",
    "frontier.relevance.reasons",
    "frontier.review.reasons",
    "frontier.sources.reasons",
    "frontier.strategies.reasons",
    "frontier.traps.reasons",
)
ADDRESSES = ("url", "pattern")  # among a reason's parameters
ESCAPED_TEXT = re.compile(r"(?:%[89a-f][0-9a-f])+", re.IGNORECASE)  # an escaped ASCII sign has a meaning: it stays


def in_words(reason: Reason | None) -> str:
    if not reason:
        return ""
    load_sentences()
    readable = {name: decoded(str(reason.params[name])) for name in ADDRESSES if name in reason.params}
    return (Reason(reason.code, {**reason.params, **readable}) if readable else reason).words(gettext)


def enumerated(names: Iterable[str]) -> str:
    """With the comma that the reader's language puts between the items of a list."""
    return pgettext("between names", ", ").join(names)


def decoded(url: str) -> str:
    """`/%E6%96%B0` as `/新`. Escapes that are not UTF-8, or that hide invisible characters, stay as they are."""

    def readable(escapes: re.Match[str]) -> str:
        text = unquote_to_bytes(escapes[0]).decode(errors="surrogateescape")
        return text if text.isprintable() else escapes[0]

    return ESCAPED_TEXT.sub(readable, url) if "%" in url else url


def printable(text: str) -> str:
    """On one line, and without the control codes by which a page could steer a terminal or forge a log's line."""
    return "".join(character if character.isprintable() else " " for character in text)


@cache
def load_sentences() -> None:
    configured_profile()  # users' own rules define reasons too
    for module in CATALOGUES:
        import_module(module)
