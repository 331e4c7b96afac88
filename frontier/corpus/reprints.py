"""Whether one article is a true copy of another. Two decisions from one template are not."""

from collections.abc import Mapping
from datetime import timedelta

from frontier.events.facts import Facts
from frontier.events.sentences import terms_of
from frontier.events.templates import adds_a_clause, are_other_files, are_other_headlines
from frontier.events.wording import is_passage_of, words
from frontier.models import Document
from frontier.relevance.words import fold

REPRINT_WITHIN = timedelta(days=14)  # a text that comes again after longer is told again


def is_reprint(one: Document, other: Document, facts: Mapping[int, Facts], *, same_source: bool) -> bool:
    """The one has the other's text and headline. Another source may cut it, or give the credit and a new headline.

    It may add no sentence, and its headline no clause: a reprint is not sent, and that may be the outcome.
    `facts` has both, by digest.
    """
    if one.digest == other.digest:
        return True
    numbers = {_plain(each.document_number) for each in (one, other)} - {""}
    if len(numbers) > 1 or are_other_files(*([file["url"] for file in each.attachments] for each in (one, other))):
        return False
    has_one_headline = have_one_headline(one, other)
    if same_source:
        has_one_text = has_one_headline and _plain(one.body.text) == _plain(other.body.text)
        return has_one_text and one.attachments == other.attachments
    if not (has_one_headline or one.credit or other.credit) or adds_a_clause(one.heading, other.heading):
        return False
    return is_passage_of(facts[one.digest].statements, facts[other.digest].statements) and (
        has_one_headline or not are_other_headlines(one.heading, other.heading, terms_of(one.body.text))
    )


def have_one_headline(one: Document, other: Document) -> bool:
    return _plain(one.heading) == _plain(other.heading)


def _plain(text: str) -> str:
    return "".join(words(fold(text)))
