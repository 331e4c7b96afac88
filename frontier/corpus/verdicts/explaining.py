"""A verdict as a sentence, with the words as the page has them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from extraction.reasons import Reason
from frontier.corpus.snippets import Highlighter
from frontier.corpus.verdicts import reasons
from frontier.corpus.verdicts.criteria import Criteria
from frontier.corpus.verdicts.rows import rows_by_digest, texts_of
from frontier.corpus.verdicts.weighing import Verdict, weigh
from frontier.models import Document, Topic
from frontier.reading.members import Scored
from frontier.relevance.keywords import Keyword
from frontier.relevance.queries import Term
from frontier.relevance.scale import is_plain, passes
from frontier.relevance.words import STOP_WORDS, TOKEN, is_han, roots
from frontier.wording import enumerated

MOST_KEYWORDS, MOST_FORMS = 4, 3  # in one sentence, and of one keyword
SAMPLE = 200_000  # characters searched for the forms of a keyword; one that comes later is given as it was typed


def explain(document: Document) -> Reason:
    return explain_all([document])[document.pk]


def explain_all(documents: Iterable[Document]) -> dict[int, Reason]:
    """By id. Far cheaper than one at a time."""
    found, documents = {}, sorted(documents, key=lambda each: each.topic_id)
    topics = Topic.objects.defer("seeds").in_bulk({each.topic_id for each in documents})
    for topic_id, own in groupby(documents, lambda each: each.topic_id):
        criteria = Criteria(topics[topic_id])
        by_digest = {document.digest: document for document in own}
        verdicts = weigh(criteria, rows_by_digest(topic_id, list(by_digest)))
        texts = texts_of({verdict.decided_by.body_id for verdict in verdicts}, criteria.keywords)
        for verdict in verdicts:
            heading = verdict.decided_by.heading
            text, member = texts.get(verdict.decided_by.body_id, Scored(""))
            shown = text if text.startswith(heading) else f"{heading}\n{text}"  # so that its words count once
            reason = _reason(criteria, verdict, shown[:SAMPLE], member)
            if reason == reasons.NO_KEYWORD() and by_digest[verdict.row.digest].unread:
                reason = reasons.NO_KEYWORD_IN_PART()
            found[verdict.row.id] = reason
    return found


def _reason(criteria: Criteria, verdict: Verdict, text: str, member: str) -> Reason:
    row, decider, terms, keywords = verdict.row, verdict.decided_by, verdict.terms, criteria.keywords
    if row.withheld:
        return reasons.WITHHELD()
    by_file = bool(decider.file_name) and decider != row
    for each in (row,) if by_file else (row, decider):
        if each.mark is not None:
            return reasons.MARKED() if each.mark else reasons.MARKED_AGAINST()
        if criteria.word_on(each):
            return reasons.EXAMPLE()
    terms = criteria.senses.meant(terms) if terms.senses else terms
    found = sorted(_among(keywords.wanted, terms.matches), key=lambda keyword: -terms.matches[keyword.typed])
    words = _each_once(
        said for each in found[:MOST_KEYWORDS] for said in _counted(each, text, terms.matches[each.typed])
    )
    if words and member and not any(_as_written(each, decider.heading) for each in found):
        words = _("%(words)s in “%(name)s”") % {"words": words, "name": member}
    if by_file and verdict.relevant:
        if words and not decider.mark:
            return reasons.BY_ATTACHMENT(name=decider.heading, words=words)
        return reasons.WITH_ATTACHMENT(name=decider.heading)
    if terms.excluded:
        return reasons.EXCLUDED(words=_listed(_among(keywords.excluded, terms.excluded), text))
    if terms.missing:
        return reasons.LACKING(keywords=enumerated(f"“{typed}”" for typed in terms.missing[:MOST_KEYWORDS]))
    if not keywords.wanted:
        return reasons.EVERYTHING()
    if is_plain(terms):
        return reasons.HEADLINE(words=_listed(_among(keywords.wanted, terms.in_headline), decider.heading))
    threshold = criteria.topic.threshold
    would_pass = passes(criteria.untaught_score(decider, terms), threshold)
    if verdict.relevant:
        if not would_pass:
            return reasons.LIKE_WANTED()
        return reasons.ENOUGH(words=words) if words else reasons.NO_THRESHOLD()
    if not words and (misread := _among(keywords.wanted, verdict.terms.matches)):
        return reasons.OTHER_SENSE(words=_listed(misread, text), keyword=misread[0].typed)
    if not words:
        return reasons.NO_KEYWORD()
    if would_pass:
        return reasons.UNLIKE_WANTED(words=words)
    return reasons.TOO_LITTLE(words=words, score=_rounded_down(verdict.score), threshold=f"{threshold:g}")


def _among(keywords: Sequence[Keyword], typed: Iterable[str]) -> list[Keyword]:
    return [keyword for keyword in keywords if keyword.typed in typed]


def _listed(keywords: Sequence[Keyword], text: str) -> str:
    return _each_once(_joined(_as_written(keyword, text) or [keyword.typed]) for keyword in keywords[:MOST_KEYWORDS])


def _each_once(words: Iterable[str]) -> str:
    """Two keywords may have one translation."""
    return enumerated(dict.fromkeys(words))


def _counted(keyword: Keyword, text: str, matches: int) -> list[str]:
    """Spellings of the keyword share its count. Different words, such as those of its translation, have their own."""
    forms = _as_written(keyword, text)
    if len(set(map(roots, forms))) > 1:
        return [f"“{form}” ×{count}" for form, count in forms.items()]
    count = sum(forms.values()) if forms and len(text) < SAMPLE else matches
    return [f"{_joined(forms or [keyword.typed])} ×{count}"]


def _joined(forms: Iterable[str]) -> str:
    return "/".join(f"“{form}”" for form in forms)


def _as_written(keyword: Keyword, text: str) -> dict[str, int]:
    """The commonest forms in which the text has the whole keyword, or failing that its words; and how often."""
    spellings = list(keyword.spellings)
    words = [word for each in spellings for word in TOKEN.findall(each) if word.lower() not in STOP_WORDS]
    words += [part for form in keyword.forms for part in form.parts if is_han(part)]
    for sought in (spellings, words):
        pieces = Highlighter(map(Term.of, sought)).whole(text)
        if forms := Counter(" ".join(piece.text.split()) for piece in pieces if piece.marked):
            shown: dict[str, str] = {}
            counts: Counter[str] = Counter()
            for form, count in forms.most_common():
                counts[shown.setdefault(form.casefold(), form)] += count
            return dict(counts.most_common(MOST_FORMS))
    return {}


def _rounded_down(score: float) -> str:
    """So that it never reads as the threshold that it fell short of."""
    return f"{int(score * 10_000) / 10_000:g}"
