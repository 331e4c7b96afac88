"""The score of every strategy but the paper's two: how much a page dwells on the keywords, and the company it keeps."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, filterfalse, islice
from math import log, sqrt

import numpy as np
from isal import isal_zlib

from frontier.relevance.judge import Judge
from frontier.relevance.keywords import Keywords
from frontier.relevance.scale import BEST_DOUBTFUL, PLAIN, is_plain
from frontier.relevance.senses import Senses
from frontier.relevance.terms import Terms
from frontier.relevance.vectors import FEATURES, Vector, Vectors, chance, log_odds

SLOTS = 2**16  # words and directories are hashed, so the state has one size however large the crawl grows
EVERYONE = SLOTS  # the slot that all pages share
WORDS = 40  # a page's commonest words are taken as what it is about
PRIOR_PAGES = 2  # a record's prior weighs as much as this many pages
USUAL_THRESHOLD = 0.02  # the score of a page that is as likely relevant as not
USUAL_KEYWORDS = 5  # the numbers below were found with topics of about so many
SHORT = 100  # words added to every length, so that one mention in a caption is not a subject
EVEN_DENSITY = 0.16  # at which a page in ordinary company is as likely relevant as not
STEEPNESS = 1.5  # log-odds for each factor of e in density
BY_LENGTH = 0.45  # log-odds lost for each factor of e in length: a long text touches on everything
USUAL_LENGTH = 700  # words
BY_WORDS = 35.0  # log-odds for the lead that the pages using its words have over all pages
BY_DIRECTORY = 15.0  # and the pages in its directory
MOST_SWAY = 2.5  # log-odds; no company outweighs a text that is plainly on the subject
TRACE = 1e-6  # the least score of a page that uses a sense which is set aside for now: one of 0 would be final
NUMBER = re.compile(r"[\d_-]+")


class CompanyJudge(Judge):
    """A passing mention counts on a page like the topic's best, or filed with them, and not elsewhere.

    One with a whole keyword in its headline is a plain case, at the top of the scale whatever its company or the marks.
    A page without a keyword scores 0. One without a place, such as a list, keeps no company and gets the cosine.
    """

    def __init__(self, keywords: Keywords, state: bytes = b"", lessons: Sequence[tuple[Terms, bool]] = ()) -> None:
        super().__init__(keywords, state, lessons)
        self._records = np.zeros((2, SLOTS + 1))  # pages, and the sum of their chances
        if stored := state and isal_zlib.decompress(state)[4 * (FEATURES + 1) :]:
            self._records[:] = np.frombuffer(stored, "<f8", self._records.size).reshape(2, -1)
        self.senses = Senses(keywords, stored[self._records.nbytes :])

    def count(self, terms: Terms) -> None:
        super().count(terms)
        if terms.place is not None:
            slots = np.array([EVERYONE, *self._word_slots(terms), *_directory_slots(terms)])
            pages, chances = self._records
            pages[slots] += 1
            self.senses.count(terms)
            if terms.matches:
                chances[slots] += chance(self._odds(terms))

    def state(self) -> bytes:
        records = self._records.astype("<f8").tobytes()
        return isal_zlib.compress(self._frequencies.tobytes() + records + self.senses.state())

    def scores(self, pages: Sequence[Terms], *, counted: bool = True, taught: bool = True) -> list[float]:
        meant = list(map(self.senses.meant, pages))
        scores = super().scores(meant, counted=counted, taught=taught)
        if not self._topic:
            return scores
        floors = [0.0 if own is page or page.barred else TRACE for own, page in zip(meant, pages, strict=True)]
        return [
            PLAIN + (1 - PLAIN) * score if is_plain(page) else min(max(floor, score), BEST_DOUBTFUL)
            for page, score, floor in zip(meant, scores, floors, strict=True)
        ]

    def _traits(self, pages: Sequence[Terms]) -> Vectors:
        """Less the words that the topic's pages commonly use: one that half of them do counts for nothing."""
        vectors, chances = super()._traits(pages), self._records[1]
        shares = chances[vectors.columns % SLOTS] / (chances[EVERYONE] + 1)
        return replace(vectors, weights=vectors.weights * np.maximum(0, 1 - 2 * shares))

    def _untaught(self, pages: Sequence[Terms], vectors: Vectors | None, counted: bool) -> Vector:
        scores = np.zeros(len(pages))
        if placeless := [number for number, page in enumerate(pages) if page.matches and page.place is None]:
            scores[placeless] = super()._untaught([pages[number] for number in placeless], None, counted)
        for number, page in enumerate(pages):
            if page.matches and page.place is not None:
                odds = self._odds(page)
                by_words, by_directory = self._leads(page, chance(odds) if counted else None)
                sway = max(-MOST_SWAY, min(MOST_SWAY, BY_WORDS * by_words + BY_DIRECTORY * by_directory))
                brevity = BY_LENGTH * log(USUAL_LENGTH / (page.length + SHORT))
                scores[number] = chance(odds + sway + brevity + log_odds(USUAL_THRESHOLD))
        return scores

    def _odds(self, page: Terms) -> float:
        """By its own text. Several keywords count for more than one that is repeated."""
        wanted = page.judged_by(self._keywords)
        density = sum([sqrt(page.uses(keyword) / (page.length + SHORT)) for keyword in wanted])
        # Few keywords leave fewer ways to name the subject; many are not all meant to occur at once.
        scale = USUAL_KEYWORDS / len(wanted)
        density *= scale ** (0.5 if scale > 1 else 0.25)
        return STEEPNESS * log(density / EVEN_DENSITY) if density and not page.barred else -np.inf

    def _leads(self, page: Terms, own: float | None) -> tuple[float, float]:
        """How far the others that use its words, and those in its directory, lie above the mean of all pages."""
        words, directories = self._word_slots(page), _directory_slots(page)
        records = self._records[:, [EVERYONE, *words, *directories]]
        pages, chances = records if own is None else np.maximum(0, records - [[1], [own]])
        chances = np.minimum(chances, pages)
        expected = mean = float(chances[0] / max(1, pages[0]))
        leads = (chances - pages * mean) / (pages + PRIOR_PAGES)
        for at in range(1 + len(words), len(pages)):
            expected = (chances[at] + PRIOR_PAGES * expected) / (pages[at] + PRIOR_PAGES)
        return float(leads[1 : 1 + len(words)].sum()) / WORDS, float(expected - mean)

    def _word_slots(self, page: Terms) -> list[int]:
        words = filterfalse(self._topic.__contains__, islice(page.counts, WORDS))
        return [number % SLOTS for number in map(zlib.crc32, map(str.encode, words))]


def _directory_slots(page: Terms) -> list[int]:
    """From the host down. One that is named for a date or a number is no other subject than the one above it."""
    names = filterfalse(NUMBER.fullmatch, page.place.split("/")) if page.place else ()
    paths = accumulate(names, "{}/{}".format)
    return [zlib.crc32(f"/{path}".encode()) % SLOTS for path in paths]
