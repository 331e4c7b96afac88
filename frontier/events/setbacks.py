"""Headlines which say that a matter no longer stands as it was first told."""

import re

from frontier.events.sentences import terms_of
from frontier.relevance.words import fold

_SETBACK = re.compile(
    r"\b(?:withdrawn|retracted|revoked|repealed|rescinded|cancell?ed|postponed|suspended|superseded|amended|corrected"
    r"|correction)\b|撤回|撤销|废止|作废|失效|取消|终止|中止|暂停|延期|推迟|更正|变更"
)


def tells_of_setback(headline: str, first: str) -> bool:
    """By a word that the `first` headline lacks. A label or a site's name, which reprints add, is none."""
    return any(word not in fold(first) for word in _SETBACK.findall(fold(headline)))


def is_same_matter(headline: str, first: str) -> bool:
    """Unless each names something that the other lacks, as two tenders do their towns."""
    one, other = (terms_of(_SETBACK.sub(" ", fold(each))) for each in (headline, first))
    return one <= other or other <= one
