"""A topic's keywords, as people type them: `machine learning, "低空经济"，+C++, +(光伏 | solar)`."""

import pickle
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from extraction.reasons import RefusedError
from frontier.relevance import reasons
from frontier.relevance.glossary import Glossary, Translations, Word
from frontier.relevance.words import HAN_RUN, TOKEN, Language, is_han, term_of, words

MOST_KEYWORDS = 200  # each is looked for on every page and in every link
LONGEST_KEYWORD = 100  # characters; more is a pasted paragraph
LOOSE_WEIGHT = 0.5  # what a keyword's words are worth together when they stand apart

OPENING, CLOSING = '"“”＂「『', '"“”＂」』'
SEPARATORS = ",，、;；､﹐﹑﹔\r\n\t"
QUOTED = rf"[{OPENING}][^{CLOSING}\r\n]{{0,{LONGEST_KEYWORD}}}[{CLOSING}]"
ENTRY = re.compile(rf"(?:{QUOTED}|[^{SEPARATORS}])+")
PLUS = rf"(?<![^\s{SEPARATORS})）])[+＋] *"  # not the end of `C++`
BRACKETS = re.compile(rf"{QUOTED}|(?P<plus>{PLUS})?[(（](?P<inside>(?:[^()（）]|[(（][^()（）]*[)）])*)[)）]")
BAR = re.compile(rf"({QUOTED})|[|｜]|(?<=\s)OR(?=\s)")
# Within an entry, quotes and a plus sign start a keyword of their own, as they do in a search box.
KEYWORD = re.compile(
    rf"(?P<plus>[+＋] *)?(?:[{OPENING}](?P<quoted>[^{CLOSING}]*)[{CLOSING}]?"
    rf"|(?P<bare>[^\s{OPENING}](?:(?!\s[+＋]\S)[^{OPENING}])*))"
)


class Sought(NamedTuple):
    """What is counted for a term: the commoner of these two, of which either may be empty."""

    term: str
    translation: tuple[tuple[str, ...], ...] = ()  # words that must stand together, each by its terms


@dataclass(frozen=True)
class Keyword:
    typed: str
    whole: str  # the term for all of it: its stems and Chinese runs, with a space between
    parts: tuple[str, ...]  # the words that also count on their own; none if it is quoted or a single word
    required: bool
    alternatives: tuple["Keyword", ...] = ()  # if it is a group, in which any of these counts as the whole
    quoted: bool = False
    translation: tuple[Word, ...] = ()  # its words, as they are sought on a page in the other language

    @cached_property
    def language(self) -> Language:
        return Language.CHINESE if HAN_RUN.search(self.whole) else Language.ENGLISH

    @cached_property
    def languages(self) -> frozenset[Language]:
        """Those whose pages can be expected to use it. A name like `Linux` is written so in Chinese."""
        if any(
            form.translation or (form.language == Language.ENGLISH and not form.typed.islower()) for form in self.forms
        ):
            return frozenset(Language)
        return frozenset(form.language for form in self.forms)

    @property
    def spellings(self) -> tuple[str, ...]:
        """All that stands for it or for one of its words, unstemmed."""
        senses = (sense for form in self.forms for word in form.translation for sense in word.senses)
        return tuple(dict.fromkeys([*(form.typed for form in self.forms), *senses]))

    @property
    def in_translation(self) -> list[str]:
        """As someone would type it in the other language: a word's senses, or a phrase by its words' first ones."""
        if len(self.translation) == 1:
            return list(self.translation[0].senses)
        return [" ".join((*word.senses, word.typed)[0] for word in self.translation)] if self.translation else []

    @cached_property
    def doubtful_words(self) -> list[Word]:
        """Those with several senses that stand for it alone. In a phrase, the other words show which is meant."""
        alone = [form.translation[0] for form in self.forms if len(form.translation) == 1]
        return [word for word in alone if len(word.senses) > 1]

    @cached_property
    def wordings(self) -> list[tuple[str, ...]]:
        """The terms for the words of each phrase that stands for it."""
        translated = [tuple(word.key for word in form.translation) for form in self.forms if len(form.translation) > 1]
        return [form.parts for form in self.forms if form.parts] + translated

    @property
    def sought(self) -> Sought:
        return Sought(self.whole, tuple(word.terms for word in self.translation))

    @property
    def forms(self) -> tuple["Keyword", ...]:
        """What is sought in a text."""
        return self.alternatives or (self,)

    @property
    def weights(self) -> dict[str, float]:
        return {self.whole: 1.0} | {part: LOOSE_WEIGHT / len(parts) for parts in self.wordings for part in parts}

    def translated(self, glossary: Glossary) -> "Keyword":
        if self.alternatives:
            return replace(self, alternatives=tuple(form.translated(glossary) for form in self.alternatives))
        found = () if self.quoted else glossary.words_of(self.typed)
        return replace(self, translation=found) if any(word.senses for word in found) else self

    def on_page_in(self, language: Language) -> "Keyword":
        """A page in its own language needs no translation."""
        if self.alternatives:
            return replace(self, alternatives=tuple(form.on_page_in(language) for form in self.alternatives))
        return replace(self, translation=()) if self.language == language else self


@dataclass(frozen=True)
class Keywords:
    wanted: tuple[Keyword, ...]
    excluded: tuple[Keyword, ...] = ()

    @classmethod
    def parse(
        cls, text: str, excluded: str = "", translations: Translations | None = None, unconfirmed: Collection[str] = ()
    ) -> Self:
        """A blank text wants everything. Raises RefusedError if nothing usable is left of any other.

        A stop word beside better keywords is passed over. The `unconfirmed` words have only the dictionary's senses.
        """
        wanted = _read(text)
        unwanted = {form.whole: form for keyword in _read(excluded).values() for form in keyword.forms}
        if translations:
            glossary = Glossary(translations, unconfirmed)
            wanted = {whole: keyword.translated(glossary) for whole, keyword in wanted.items()}
            unwanted = {whole: form.translated(glossary) for whole, form in unwanted.items()}
        if not wanted and TOKEN.search(text):
            raise RefusedError(reasons.ONLY_STOP_WORDS(keywords=" ".join(text.split())[:LONGEST_KEYWORD]))
        if not wanted and text.strip():
            raise RefusedError(reasons.NO_KEYWORDS())
        keywords = cls(tuple(wanted.values()), tuple(unwanted.values()))
        for form in keywords.forms:
            if form.whole in unwanted:
                raise RefusedError(reasons.WANTED_AND_EXCLUDED(keyword=form.typed))
        return keywords

    def of(self, language: Language | None) -> "Keywords":
        """As they are sought on a page in this language."""
        return self._by_language[language] if language else self

    @cached_property
    def _by_language(self) -> dict[Language, "Keywords"]:
        return {
            language: Keywords(
                tuple(each.on_page_in(language) for each in self.wanted),
                tuple(each.on_page_in(language) for each in self.excluded),
            )
            for language in Language
        }

    @cached_property
    def forms(self) -> tuple[Keyword, ...]:
        """The wanted keywords, with each group's alternatives in its place."""
        return tuple(form for keyword in self.wanted for form in keyword.forms)

    @cached_property
    def weights(self) -> dict[str, float]:
        """The topic as a vector of terms."""
        weights: dict[str, float] = {}
        for keyword in self.wanted:
            for term, weight in keyword.weights.items():
                weights[term] = max(weight, weights.get(term, 0))
        return weights

    @cached_property
    def sought(self) -> dict[str, Sought]:
        """For each of the topic's terms."""
        sought: dict[str, Sought] = {}
        for form in self.forms:
            for term in (form.whole, *form.parts):
                sought.setdefault(term, Sought(term))
            if form.translation:
                sought |= {word.key: Sought("", (word.terms,)) for word in form.translation}
                sought[form.whole] = form.sought
        return sought

    # They go with every page to the reader process, and into its stamp. So each form of them is made once.
    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return _unpickled, (self._pickled,)

    def __repr__(self) -> str:
        return self._written

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps((self.wanted, self.excluded))

    @cached_property
    def _written(self) -> str:
        return f"Keywords(wanted={self.wanted!r}, excluded={self.excluded!r})"


@lru_cache(maxsize=64)
def _unpickled(data: bytes) -> Keywords:
    return Keywords(*pickle.loads(data))


def _read(text: str) -> dict[str, Keyword]:
    groups = list(_groups(text))
    if (count := sum(len(matches) for matches, _ in groups)) > MOST_KEYWORDS:
        raise RefusedError(reasons.TOO_MANY_KEYWORDS(count=count, limit=MOST_KEYWORDS))
    keywords: dict[str, Keyword] = {}
    for matches, required in groups:
        keyword = _any_of(matches, required)
        if keyword and (keyword.required or keyword.whole not in keywords):
            keywords[keyword.whole] = keyword
    return keywords


def _groups(text: str) -> Iterator[tuple[list[re.Match[str]], bool]]:
    """Each keyword's alternatives, and whether one is required. Brackets without a bar are ordinary text."""
    position = 0
    for brackets in BRACKETS.finditer(text):
        if listed := _as_list(brackets):
            yield from (([match], bool(match["plus"])) for match in _matches(text[position : brackets.start()]))
            yield _matches(listed), bool(brackets["plus"])
            position = brackets.end()
    yield from (([match], bool(match["plus"])) for match in _matches(text[position:]))


def _as_list(brackets: re.Match[str]) -> str:
    """What is in the brackets, with commas for its bars and any inner group laid flat. Empty if it has no bar."""
    inside = brackets["inside"] or ""
    listed = BAR.sub(lambda bar: bar[1] or ",", BRACKETS.sub(lambda inner: _as_list(inner) or inner[0], inside))
    return "" if listed == inside else listed


def _matches(text: str) -> list[re.Match[str]]:
    return [match for entry in ENTRY.findall(text) for match in KEYWORD.finditer(entry)]


def _any_of(matches: list[re.Match[str]], required: bool) -> Keyword | None:
    forms = {form.whole: form for form in filter(None, map(_keyword, matches))}
    if len(forms) < 2:
        return next((replace(form, required=required) for form in forms.values()), None)
    typed = " | ".join(form.typed for form in forms.values())
    return Keyword(typed, "|".join(sorted(forms)), (), required, tuple(forms.values()))


def _keyword(match: re.Match[str]) -> Keyword | None:
    typed = " ".join((match["quoted"] or match["bare"] or "").replace("\0", " ").split())
    if len(typed) > LONGEST_KEYWORD:
        raise RefusedError(reasons.KEYWORD_TOO_LONG(keyword=typed[:20], limit=LONGEST_KEYWORD))
    whole = term_of(typed)
    meaningful = words(typed)
    if not (whole if match["quoted"] else meaningful):
        return None
    # A lone Chinese character is part of too many other words to count apart from its keyword.
    parts = [word for word in meaningful if word != whole and not (len(word) == 1 and is_han(word))]
    quoted = bool(match["quoted"])
    return Keyword(typed, whole, () if quoted else tuple(dict.fromkeys(parts)), required=False, quoted=quoted)
