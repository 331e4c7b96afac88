"""A page's score: the cosine between its TF-IDF vector and the topic's, corrected by the user's marks."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from frontier.relevance.keywords import Keyword, Keywords
from frontier.relevance.terms import Terms
from frontier.relevance.vectors import FEATURES, Vector, Vectors, chance, log_odds

PAGES = FEATURES  # the place in the state that counts the pages themselves
TRUST = 30  # the classifier's C: there are few lessons, and each is meant
GAIN = 2  # pages share few words, so the log-odds of an unmarked one are timid; doubled, they sorted real pages best
MIDDLING = 0.15  # an ordinary page's log-odds, as a share of the lessons' own
FOOTHOLD = 0.005  # where lessons start from on a page without keywords, so that one much like an example can pass
DISLIKE = 12  # log-odds lost for a likeness of 1 to an unwanted page
MOST_DISLIKE = 2.5  # log-odds; no mark on another page outweighs a text that dwells on the keywords
ORDINARY = 0.1  # the likeness that any two pages on a subject have


class Judge:
    """Scores pages from 0 to 1. Document frequencies come from the crawl itself, through `count` and `state`.

    Wanted lessons train a logistic regression, which only adds, to the log-odds of the pages like them. Unwanted ones
    only take away, from the pages that share what sets them apart. So a mark moves other pages only its own way, and
    one against a page leaves alone those that have only the subject in common with it.
    """

    def __init__(self, keywords: Keywords, state: bytes = b"", lessons: Sequence[tuple[Terms, bool]] = ()) -> None:
        self._keywords = keywords
        self._topic = keywords.weights
        self._topic_vector = np.zeros(FEATURES)
        self._frequencies = np.zeros(FEATURES + 1, "<u4")
        if state:
            self._frequencies[:] = np.frombuffer(isal_zlib.decompress(state), "<u4", FEATURES + 1)
        self._wanted, self._unwanted = ([terms for terms, word in lessons if word == side] for side in (True, False))
        self._taught = _learn(self._vectors([*(each.counts for each in self._wanted), {}])) if self._wanted else None

    @property
    def keeps_zeros(self) -> bool:
        """Whether a score of 0 is final. Only a wanted lesson can lift a page that has no keyword."""
        return self._taught is None

    @property
    def pages(self) -> int:
        return int(self._frequencies[PAGES])

    def count(self, terms: Terms) -> None:
        self._frequencies[columns_of(terms.counts)] += 1
        self._frequencies[PAGES] += 1

    def state(self) -> bytes:
        return isal_zlib.compress(self._frequencies.tobytes())

    def scores(self, pages: Sequence[Terms], *, counted: bool = True, taught: bool = True) -> list[float]:
        """`counted` says whether these pages are among those counted. Without keywords, every page scores 1."""
        if not self._topic:
            return [float(not page.barred) for page in pages]
        vectors = self._vectors([page.counts for page in pages]) if taught and self._wanted and pages else None
        scores: Vector = np.minimum(1, self._untaught(pages, vectors, counted))
        if vectors is not None and self._taught is not None:
            weights, offset = self._taught
            lift = GAIN * (vectors @ weights - offset)
            lifted = chance(log_odds(np.clip(scores, FOOTHOLD, 1 - FOOTHOLD)) + lift)
            scores = np.where(lift > 0, np.maximum(scores, lifted), scores)
        if taught and self._unwanted and (scored := np.flatnonzero(scores)).size:
            kept = np.exp(-self._dislike([pages[at] for at in scored.tolist()]))
            scores[scored] *= kept / (1 - scores[scored] * (1 - kept))  # the same share of the odds
        return [0.0 if page.barred else float(score) for page, score in zip(pages, scores, strict=True)]

    def _dislike(self, pages: Sequence[Terms]) -> Vector:
        """In log-odds. A page is excused as far as it is like a wanted one."""
        traits, (wanted, unwanted) = self._traits(pages), self._lessons_traits
        excused = np.maximum(ORDINARY, _likeness(traits, wanted)) if wanted.count else ORDINARY
        return np.clip(DISLIKE * (_likeness(traits, unwanted) - excused), 0, MOST_DISLIKE)

    @cached_property
    def _lessons_traits(self) -> tuple[Vectors, Vectors]:
        return self._traits(self._wanted), self._traits(self._unwanted)

    def _traits(self, pages: Sequence[Terms]) -> Vectors:
        """What sets each page apart from others on the subject: its words but the keywords."""
        return self._vectors([{w: n for w, n in page.counts.items() if w not in self._topic} for page in pages])

    def _untaught(self, pages: Sequence[Terms], vectors: Vectors | None, counted: bool) -> Vector:
        """The cosine. The pages' `vectors` are given if they are at hand."""
        vectors = self._vectors([page.counts for page in pages]) if vectors is None else vectors
        columns = columns_of(self._topic)
        self._topic_vector[columns] = self._rarity(columns) * list(self._topic.values())
        # Two terms may share a column, which must not give a score to a page that has no keyword.
        length = cache(self._length)
        lengths = [length(page.judged_by(self._keywords)) if page.matches else np.inf for page in pages]
        scores: Vector = (vectors @ self._topic_vector) / lengths
        return scores

    def _length(self, wanted: tuple[Keyword, ...]) -> float:
        """Of the topic's vector, as far as these keywords make it."""
        weights = Keywords(wanted).weights
        return float(np.linalg.norm(self._rarity(columns_of(weights)) * list(weights.values())))

    def _vectors(self, rows: Sequence[Mapping[str, int]]) -> Vectors:
        """Of unit length, with counts damped by their logarithm.

        `TfidfTransformer` gives the same, but it cannot be fitted page by page and takes a second to import.
        """
        columns = columns_of(chain.from_iterable(rows))
        counts = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float64)
        weights, owners = (
            (1 + np.log(counts)) * self._rarity(columns),
            np.repeat(np.arange(len(rows)), [*map(len, rows)]),
        )
        lengths = np.sqrt(np.bincount(owners, weights**2))
        return Vectors(len(rows), owners, columns, weights / lengths[owners])

    def _rarity(self, columns: NDArray[np.int32]) -> Vector:
        rarity: Vector = 1 + np.log((1.0 + self._frequencies[PAGES]) / (1.0 + self._frequencies[columns]))
        return rarity


def _learn(vectors: Vectors) -> tuple[Vector, float]:
    """From wanted pages and a last, empty one: each term's weight, and the log-odds that leave a score as it is."""
    from sklearn.linear_model import LogisticRegression  # slow to import, and most crawls have no lessons

    weights, verdicts = np.zeros(FEATURES), [*[True] * (vectors.count - 1), False]
    if (used := np.unique(vectors.columns)).size:
        classifier = LogisticRegression(C=TRUST, fit_intercept=False)
        weights[used] = classifier.fit(vectors.matrix()[:, used], verdicts).coef_[0]
    # They would push every page of the site upwards, so a middling likeness counts as none.
    return weights, MIDDLING * float(np.mean((vectors @ weights)[:-1]))


def _likeness(vectors: Vectors, lessons: Vectors) -> Vector:
    """Each page's cosine with the lesson nearest to it."""
    likeness: Vector = (lessons.matrix() @ vectors.matrix().T).toarray().max(axis=0)
    return likeness


def columns_of(terms: Iterable[str]) -> NDArray[np.int32]:
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, terms)), np.int64)
    return (hashes % FEATURES).astype(np.int32)
