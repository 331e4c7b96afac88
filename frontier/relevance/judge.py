"""A page's score: the cosine between its TF-IDF vector and the topic's, corrected by the user's marks."""

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from frontier.relevance.keywords import Keywords
from frontier.relevance.terms import Terms

FEATURES = 2**18  # terms are hashed, so the state has one size however large the crawl grows
PAGES = FEATURES  # the place in the state that counts the pages themselves


class Judge:
    """Scores pages from 0 to 1. Document frequencies come from the crawl itself, through `count` and `state`."""

    def __init__(self, keywords: Keywords, state: bytes = b"", lessons: Sequence[tuple[Terms, bool]] = ()) -> None:
        self._topic = keywords.weights
        self._frequencies = np.zeros(FEATURES + 1, "<u4")
        if state:
            self._frequencies[:] = np.frombuffer(zlib.decompress(state), "<u4")
        self._taught = self._learn(lessons) if lessons else None

    def count(self, terms: Terms) -> None:
        self._frequencies[[PAGES, *map(_column, terms.counts)]] += 1

    def state(self) -> bytes:
        return zlib.compress(self._frequencies.tobytes(), 1)

    def scores(self, pages: Sequence[Terms]) -> list[float]:
        if not pages:
            return []
        vectors = self._vectors([self._topic, *map(_damped, pages)])
        topic = np.zeros(FEATURES)
        topic[vectors.indices[: len(self._topic)]] = vectors.data[: len(self._topic)]
        # Two terms may share a column, which must not give a score to a page that has no keyword.
        scores = (vectors @ topic)[1:] * [bool(page.matches) for page in pages]
        if self._taught is not None:
            scores = np.minimum(1, (scores + 0.002) * np.exp((vectors @ self._taught)[1:]))
        return [0.0 if page.barred else float(score) for page, score in zip(pages, scores, strict=True)]

    def _learn(self, lessons: Sequence[tuple[Terms, bool]]) -> NDArray[np.float64]:
        vectors = self._vectors([*(_damped(terms) for terms, _ in lessons), {}, {}])
        labels = [*(relevant for _, relevant in lessons), True, False]
        used = np.unique(vectors.indices)
        weights = np.zeros(FEATURES)
        if used.size:
            weights[used] = LogisticRegression(C=10, fit_intercept=False).fit(vectors[:, used], labels).coef_[0]
        return weights

    def _vectors(self, rows: Sequence[Mapping[str, float]]) -> csr_array:
        columns = np.array([_column(term) for row in rows for term in row], np.int32)
        weights = np.array([weight for row in rows for weight in row.values()], np.float64)
        weights *= 1 + np.log((1.0 + self._frequencies[PAGES]) / (1.0 + self._frequencies[columns]))
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        with config_context(assume_finite=True, skip_parameter_validation=True):
            return normalize(csr_array((weights, columns, starts), shape=(len(rows), FEATURES)), copy=False)


def _damped(page: Terms) -> Mapping[str, float]:
    return page.counts


@lru_cache(maxsize=100_000)
def _column(term: str) -> int:
    return zlib.crc32(term.encode()) % FEATURES
