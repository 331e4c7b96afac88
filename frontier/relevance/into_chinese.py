"""An English keyword's words in Chinese. The dictionary runs the other way, so its entries are ranked by their fit."""

import re
from collections import Counter
from collections.abc import Collection
from math import log

from frontier.relevance import cedict
from frontier.relevance.cedict import Entry
from frontier.relevance.supplement import SUPPLEMENT
from frontier.relevance.words import STOP_WORDS, TOKEN, is_han, roots

MOST_SENSES = 8
LONGEST_PHRASE = 4  # words that are looked up together
LONGEST_NAME = 8  # letters of an ordinary word that serves as a name, like Envoy or Spring
COMPOUND_LENGTHS = range(6, 17)  # letters of a word that may be two
SHORTLIST = 24  # senses whose frequency is looked up
LEAST_SHARE = 0.2  # of the best sense's worth
RARE = 10  # added to every frequency: jieba's word list is older than many technical words

INFLECTED = 0.6  # the fit of `educate` to `education`, and of `make a tender` to `tender`
NARROWER = 0.3  # of `town bus` to `bus`
LATER, VAGUER = 0.25, 0.05  # what an entry loses for each meaning before the one that fits, and for each that it has
SHARED = 2  # what it gains if it also means another of the keywords
UNLIKELY = 0.4  # what is left to a name, or to a lone character, which is part of many other words
LEAST_COMPOUNDS, MOST_PIECES = 3, 8
LEAST_OF_USES = 0.2  # of all the words that hold a piece; 电池 is in those for solar cells, but mostly in others
MAIN_MEANINGS = 2  # of an entry
FAR_COMMONER = 8  # times
ADJECTIVES = ("a", "z")  # jieba's tags

PLURAL = ("s", "es")
VERB_ENDINGS = (*PLURAL, "ed", "ing")
ACTION_ENDINGS = (*VERB_ENDINGS, "ion", "ment")  # `regulate` also asks for `regulation`

AMERICAN = {r"(?<=\w{3})our": "or", r"(?<=\w{3})is(?=e|ation|ing)": "iz", r"(?<=[tb])re\b": "er", r"ence\b": "ense"}
AMERICAN |= {r"mme\b": "m", r"\btyre": "tire"}


def into_chinese(typed: str, subject: Collection[str]) -> dict[str, list[str]]:
    """In the longest pieces that the dictionary knows. `subject` holds the roots of all the topic's keywords."""
    found: dict[str, list[str]] = {}
    tokens = TOKEN.findall(typed)
    while tokens:
        for length in range(min(LONGEST_PHRASE, len(tokens)), 0, -1):
            phrase, senses = " ".join(piece := tokens[:length]), []
            is_hyphenated = length > 1 and "-".join(piece) in typed  # like `plug-in`
            if ({piece[0], piece[-1]} & STOP_WORDS and not is_hyphenated) or phrase.isdigit():
                continue
            if any(_is_ordinary(token, typed) for token in piece):
                senses = _in_any_spelling(phrase, is_hyphenated, subject)
            else:
                senses = _names(phrase)
            if senses or length == 1:
                found[phrase] = senses
                break
        del tokens[:length]
    return found


def is_english_name(typed: str) -> bool:
    return not any(_is_ordinary(token, typed) for token in TOKEN.findall(typed))


def is_title_case(typed: str) -> bool:
    """Whether it is several ordinary words that merely have capitals, like `Electric Bus` or `Solar, Wind`."""
    tokens = [token for token in TOKEN.findall(typed) if token not in STOP_WORDS]
    is_plain = (token.istitle() and _senses(token.lower(), ()) and not _names(token) for token in tokens)
    return len(tokens) > 1 and all(is_plain)


def _is_ordinary(token: str, typed: str) -> bool:
    """A capital makes a name of a word, unless the word is long or merely opens a phrase."""
    opens_a_phrase = typed.startswith(token) and typed.split()[-1].islower()
    return token.isalpha() and (token.islower() or (token.istitle() and (len(token) > LONGEST_NAME or opens_a_phrase)))


def _names(name: str) -> list[str]:
    """Only where the dictionary writes it just so: `Beijing` is 北京, but `Envoy` is no 大使. A letter is no name."""
    entries = cedict.entries_with(max(name.split(), key=len)) if len(name) > 1 else []
    return _best({each.word: 1.0 for each in entries if name in each.meanings and len(each.word) > 1})


def _senses(phrase: str, subject: Collection[str]) -> list[str]:
    sought = roots(phrase)
    longest = max(sought, key=len)
    begun = cedict.entries_with(longest.removesuffix("i") or longest)  # the stem of `energy` is `energi`
    entries = [entry for entry in begun if any(longest in roots(each) for each in entry.meanings)]
    if len(sought) == 1:
        entries = _of_the_word(phrase.lower(), entries)
    fits: dict[str, float] = {}
    for entry in entries:
        if fit := _fit(phrase, entry, subject):
            fits[entry.word] = max(fit, fits.get(entry.word, 0))
    if len(sought) == 1:
        for piece, share in _in_compounds(entries).items():
            fits[piece] = fits.get(piece, 0) + share
    return _best(fits, _misleading(sought, entries))


def _of_the_word(word: str, entries: list[Entry]) -> list[Entry]:
    """Without those that share only its stem, as `experience` does with `experiment`.

    Such an entry counts if its Chinese is part of a word that is glossed with this very one. 采购 and 拉皮条 are both
    `to procure`, but only the first is in the word for `government procurement`.
    """
    has_own_entry = any(word in entry.meanings for entry in entries)

    def is_in(meaning: str, entry: Entry) -> bool:
        # `training` is from `to train`, not from a train; but for `funding` the dictionary has only `funds`.
        endings = VERB_ENDINGS if meaning in entry.verbs or not has_own_entry else PLURAL
        tokens = TOKEN.findall(meaning.lower())
        bases = [*tokens, *(each.removesuffix("s") for each in tokens)]
        return any(_is_form(word, each, endings) or _is_form(each, word, ACTION_ENDINGS) for each in bases)

    witnesses = " ".join(entry.word for entry in entries if any(is_in(each, entry) for each in entry.meanings))
    return [entry for entry in entries if entry.word in witnesses] or entries


def _is_form(form: str, word: str, endings: tuple[str, ...]) -> bool:
    """Before an ending, a last letter may be dropped, doubled or turned to i."""
    bases = (word, word.removesuffix("e"), word + word[-1:], re.sub("y$", "i", word))
    return form == word or any(form.endswith(each) and form.removesuffix(each) in bases for each in endings)


def _in_any_spelling(phrase: str, is_hyphenated: bool, subject: Collection[str]) -> list[str]:
    """The dictionary has `start-up` as `startup`, and `healthcare` as `health care`."""
    senses = _senses(_american(phrase), subject)
    if is_hyphenated:
        return list(dict.fromkeys(_senses(phrase.replace(" ", ""), subject) + senses))[:MOST_SENSES]
    if senses or " " in phrase or len(phrase) not in COMPOUND_LENGTHS:
        return senses
    parted = (f"{phrase[:at]} {phrase[at:]}" for at in range(1, len(phrase) - 1))
    return next(filter(None, (_senses(each, subject) for each in parted)), [])


def _misleading(sought: tuple[str, ...], entries: list[Entry]) -> set[str]:
    """Words that have this as a late meaning and are seldom used for it, where others have it as their first.

    汽车 is `car, automobile, bus`: far commoner than any word for a bus, and no other word pairs those meanings.
    蜿蜒 is `to wriggle, to meander, to wind`, and never a noun; but a keyword that can name a thing does.
    """
    meanings = {each: found for each in entries if sought in (found := [*map(roots, each.meanings)])}
    if not (apt := [each for each, found in meanings.items() if found[0] == sought]):
        return set()
    is_noun = any(each.meanings[0] not in each.verbs for each in apt)
    usual = max(RARE + cedict.usage(each.word).frequency for each in apt)
    paired = Counter(meaning for found in meanings.values() for meaning in set(found))
    misleading = set()
    for entry, found in meanings.items():
        if (place := found.index(sought)) >= MAIN_MEANINGS:
            usage = cedict.usage(entry.word)
            stands_apart = all(paired[meaning] == 1 for meaning in found[:place])
            is_verb = entry.meanings[place] in entry.verbs and "n" not in usage.tag
            if (stands_apart and usage.frequency > FAR_COMMONER * usual) or (is_noun and is_verb):
                misleading.add(entry.word)
    return misleading - {each.word for each in apt}


def _fit(phrase: str, entry: Entry, subject: Collection[str]) -> float:
    sought, best, is_shared = roots(phrase), 0.0, False
    for place, meaning in enumerate(entry.meanings):
        found = roots(meaning)
        if found == sought and _is_participle(meaning, phrase, entry):
            fit = 0.0
        elif found == sought:
            fit = 1.0 if _is_form(phrase.lower(), meaning.lower(), PLURAL) else INFLECTED
        elif found[1:] == ("a", *sought):
            fit = INFLECTED
        else:
            fit = NARROWER * (len(found) == 2 and found[1:] == sought)
        best = max(best, fit / (1 + LATER * place))
        is_shared |= any(root in subject and root not in sought for root in found)
    best /= 1 + VAGUER * len(entry.meanings)
    return best * (SHARED if is_shared else 1) * (UNLIKELY if len(entry.word) == 1 or entry.is_name else 1)


def _is_participle(meaning: str, phrase: str, entry: Entry) -> bool:
    """As an adjective it shares only its stem: `winding` is not about `wind`, though `mining` is about `mine`."""
    return meaning.endswith("ing") and not phrase.endswith("ing") and cedict.usage(entry.word).tag in ADJECTIVES


def _in_compounds(entries: list[Entry]) -> dict[str, float]:
    """No entry says that `solar` is 太阳能, but those for solar panels, cells and heaters all hold it."""
    words = sorted({entry.word for entry in entries})
    pieces = Counter(
        piece
        for word in words
        for piece in dict.fromkeys(word[at : at + size] for size in (2, 3) for at in range(len(word) - size + 1))
    )
    shares = {
        piece: count / cedict.count_with(piece)
        for piece, count in pieces.most_common(MOST_PIECES)
        if count >= LEAST_COMPOUNDS and cedict.entries_for(piece)
    }
    return {piece: share for piece, share in shares.items() if share >= LEAST_OF_USES}


def _best(fits: dict[str, float], misleading: Collection[str] = ()) -> list[str]:
    """By fit and frequency. One that holds a better one, or is part of it, adds nothing or too much.

    No poorer one moves up into the place of one that is misleading.
    """
    shortlist = sorted(filter(is_han, fits), key=lambda word: (-fits[word], len(word)))[:SHORTLIST]
    worth = {word: fits[word] * log(RARE + cedict.usage(word).frequency) for word in shortlist}
    best: list[str] = []
    for word in sorted(worth, key=worth.__getitem__, reverse=True):
        overlaps = any(word in each or each in word for each in best if each not in misleading)
        if worth[word] >= LEAST_SHARE * max(worth.values()) and not overlaps:
            best.append(word)
    kept = [word for word in best[:MOST_SENSES] if word not in misleading]
    return sorted(kept, key=lambda word: word not in SUPPLEMENT)  # a search takes only the first few


def _american(phrase: str) -> str:
    """The dictionary's spelling, if it has that more often."""
    for british, american in AMERICAN.items():
        if (respelt := re.sub(british, american, phrase)) != phrase:
            phrase = max(phrase, respelt, key=lambda each: len(cedict.entries_with(each)))
    return phrase
