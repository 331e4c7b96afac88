"""FTS5, with a token for each Chinese character: a Chinese word is then a phrase, wherever it stands."""

import re
from collections.abc import Sequence

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from frontier.models import Document
from frontier.relevance.lexemes import beginning, lexeme
from frontier.relevance.queries import Condition, Either, Query, Term
from frontier.relevance.words import split_at_han
from frontier.storage.index.base import Index, IndexedText, Match, rows

# Private-use characters, which FTS5 takes for letters.
END_OF_RUN = "\ue000"  # so that 人民 is not found in 中国人，民主
TOPIC = "\ue001"
TITLE_WEIGHT = 8  # a word in the title says about as much as one that runs through the text


class SqliteIndex(Index):
    key = "rowid"

    def add(self, topic_id: int, entries: Sequence[IndexedText]) -> None:
        # FTS5 writes a segment of its own whenever a row comes out of order.
        ordered = sorted(entries, key=lambda entry: entry.document_id)
        with connection.cursor() as cursor:
            cursor.executemany(
                "INSERT OR REPLACE INTO frontier_search (rowid, title, text, topic) VALUES (%s, %s, %s, %s)",
                [(one.document_id, _spaced(one.title), _spaced(one.text), f"{TOPIC}{topic_id}") for one in ordered],
            )

    def ranked(
        self, topic_id: int | None, query: Query, among: QuerySet[Document], limit: int, *, titles_only: bool = False
    ) -> list[Match]:
        condition, params = self._is_among(among)
        sql = (
            f"SELECT {self._identity}, -bm25(frontier_search, {TITLE_WEIGHT}, 1, 0) FROM frontier_search"
            f" WHERE frontier_search MATCH %s AND {condition} ORDER BY rowid DESC LIMIT %s"
        )
        return [
            Match(*row)
            for row in rows(sql, [_expression(topic_id, query, "title : " if titles_only else ""), *params, limit])
        ]

    def matching(self, topic_id: int | None, query: Query) -> RawSQL:
        return RawSQL(
            "SELECT rowid FROM frontier_search WHERE frontier_search MATCH %s", [_expression(topic_id, query)]
        )


def _spaced(words: str) -> str:
    parts = split_at_han(words)
    parts[1::2] = [run.replace("", " ")[1:] + END_OF_RUN for run in parts[1::2]]  # quicker than `" ".join(run)`
    return "".join(parts)


def _expression(topic_id: int | None, query: Query, column: str = "") -> str:
    """`column` confines the words that are wanted."""
    everything = f'"{TOPIC}" *' if topic_id is None else f'"{TOPIC}{topic_id}"'

    def written(condition: Condition, column: str) -> str:
        match condition:
            case Term():
                return f"{column}({' OR '.join(_phrases(condition))})"
            case Either(choices):
                return f"({' OR '.join(written(each, column) for each in choices)})"
            case Query(wanted, unwanted):
                kept = " AND ".join(written(each, column) for each in wanted) or everything
                return f"({' NOT '.join([kept, *(written(each, '') for each in unwanted)])})"

    return written(query, column) if topic_id is None else f"{everything} AND {written(query, column)}"


def _phrases(term: Term) -> list[str]:
    """Tokens hold no quotes, so within them they can only be text."""

    def quoted(words: str) -> str:
        return f'"{_spaced(words)}"'

    def sought(token: str) -> str:
        start = beginning(token, exact=term.exact)
        return f"{quoted(start)} *" if start else quoted(lexeme(token))

    phrases = [" + ".join(map(sought, tokens)) for tokens in term.spellings]
    return list(dict.fromkeys(re.sub(f' {END_OF_RUN}"$', '"', phrase) for phrase in phrases))
