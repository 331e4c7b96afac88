"""An archive is one document, but it is judged by its best member, as a notice is by its best attachment."""

from collections.abc import Collection
from math import sqrt
from typing import NamedTuple

from frontier.relevance.keywords import Keywords
from frontier.relevance.terms import Terms

SHORT = 100  # words added to every length, so that a name alone is not the best


class Scored(NamedTuple):
    """What a document is judged by."""

    text: str
    member: str = ""  # its name, if the text is only that one's


def best_member(text: str, names: Collection[str], keywords: Keywords) -> Scored:
    """The one that dwells most on the keywords. Its text stands under its name. A PDF's own text counts as one."""
    if not names:
        return Scored(text)
    sections: list[list[str]] = [[]]
    for line in text.split("\n"):
        if line in names:
            sections.append([])
        sections[-1].append(line)
    members = (Scored("\n".join(lines), lines[0] if lines[0] in names else "") for lines in sections if lines)
    return max(members, key=lambda each: _density(each.text, keywords))


def _density(text: str, keywords: Keywords) -> float:
    terms = Terms.of("", text, keywords)
    return 0 if terms.barred else sum(sqrt(terms.uses(each) / (terms.length + SHORT)) for each in keywords.wanted)
