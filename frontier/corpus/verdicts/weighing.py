"""The one place where a document's verdict is worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from frontier.corpus.notices import files_of_wholes, wholes_of
from frontier.corpus.verdicts.criteria import Criteria
from frontier.corpus.verdicts.rows import Row, rows_by_digest, rows_of_later_parts
from frontier.reading.readings import Content
from frontier.relevance.scale import passes
from frontier.relevance.terms import Terms


@dataclass(frozen=True, slots=True)
class Verdict:
    row: Row
    relevant: bool
    score: float
    terms: Terms  # of the text that decides
    decided_by: Row  # itself, its first part, or its best attachment
    own_score: float | None = None  # a notice's, if an attachment's is higher
    nearness: float | None = None  # if it has keywords and yet is not relevant, and no user has said so

    @property
    def is_stored(self) -> bool:
        row, figures = self.row, (self.score, self.own_score, self.nearness)
        return self.relevant == row.relevant and figures == (row.score, row.own_score, row.nearness)


def weigh(criteria: Criteria, rows: Sequence[Row], at_hand: Mapping[bytes, Content] = {}) -> list[Verdict]:
    """A notice is as relevant as its best attachment, and a later part as its whole article. Nothing is written.

    No stored verdict is read, so the order in which documents are judged makes no difference.
    """
    topic_id, known = criteria.topic.pk, {row.digest: row for row in rows}
    firsts = {row.part_of for row in rows if row.joined and row.part_of}
    attached = files_of_wholes(topic_id, {*known, *firsts})
    others = {*firsts, *(file for files in attached.values() for file in files)} - known.keys()
    known |= {row.digest: row for row in rows_by_digest(topic_id, others)}

    terms = criteria.terms.of(known.values(), at_hand)
    read = [known[digest] for digest in terms]
    unbarred = [replace(each, missing=(), excluded=()) if each.barred else each for each in terms.values()]
    alone = {
        row.digest: _alone(criteria, row, score, terms[row.digest])
        for row, score in zip(read, criteria.scores(read, unbarred), strict=True)
    }
    verdicts = []
    for row in rows:
        if whole := alone.get(row.part_of if row.joined and row.part_of in alone else row.digest):
            files = [alone[file] for file in attached.get(whole.row.digest, ()) if file in alone]
            verdicts.append(_together(criteria, row, whole, [file for file in files if _counts(file.row)]))
    return verdicts


def with_dependants(topic_id: int, rows: Sequence[Row]) -> list[Row]:
    """These, the notices of those that are files, and all parts of the articles that any of them is a part of."""
    known = {row.digest: row for row in rows}
    notices = wholes_of(topic_id, [row.digest for row in rows if row.file_name])
    leading = {*(row.part_of for row in rows if row.part_of), *notices}
    known |= {row.digest: row for row in rows_by_digest(topic_id, leading - known.keys())}
    known |= {row.digest: row for row in rows_of_later_parts(topic_id, known)}
    return list(known.values())


def _alone(criteria: Criteria, row: Row, unbarred_score: float, terms: Terms) -> Verdict:
    word, score = criteria.word_on(row), 0.0 if terms.barred else unbarred_score
    relevant = not terms.barred and passes(score, criteria.topic.threshold) if word is None else word
    is_near = word is None and not relevant and (terms.matches or not criteria.keywords.wanted)
    return Verdict(row, relevant, score, terms, row, nearness=unbarred_score if is_near else None)


def _counts(file: Row) -> bool:
    return bool(file.file_name) and not (file.withheld or file.gone or file.mark is False)


def _together(criteria: Criteria, row: Row, whole: Verdict, files: list[Verdict]) -> Verdict:
    candidates = [whole, *files] if criteria.word_on(whole.row) is None else [whole]
    best = max(candidates, key=lambda each: (each.relevant, each.score))
    score, word = max(each.score for each in (whole, *files)), criteria.word_on(row)
    relevant = not row.withheld and (best.relevant if word is None else word)
    own_score, nearness = whole.score if score > whole.score else None, best.nearness if word is None else None
    return Verdict(row, relevant, score, best.terms, best.row, own_score, nearness)
