"""Cut a text into whole sentences, in Chinese and in English."""

import re
from collections.abc import Iterator
from operator import add

from frontier.relevance.traditional import HAN
from frontier.relevance.words import SPACED_WORD, STOP_WORDS, fold_characters, split_at_han, stem

LONGEST_QUOTE = 400  # characters; a longer one is cut into its sentences

_PAIRS = ("“”", "「」", "『』", "《》", "（）", "()", '""')
_ENCLOSED = re.compile("|".join(rf"[{pair[0]}][^{pair}]{{0,{LONGEST_QUOTE}}}[{pair[1]}]" for pair in _PAIRS))
_STOP = re.compile(r"(?P<mark>[。！？!?.]+)[”’」』）)\"']*")
_LIST_MARK = re.compile(
    r"\s*(?:[-•·●*]|[(（](?:\d{1,2}|[一二三四五六七八九十]{1,3}|[a-z])[)）]|(?:\d{1,2}|[一二三四五六七八九十]{1,3})[、.．)）](?!\d))?\s*"
)
_SPEAKER = re.compile(r"[^。！？，“「]{0,30}(?:[说說道称稱]|表示|介[绍紹]|指出)。")  # after a Chinese quotation
_HAN = re.compile(f"[{HAN}]")
_NEXT_WORD = re.compile(r"\s+[“\"‘(\[]?(\w*)")
_LAST_WORD = re.compile(r"[A-Za-z.]*$")
_INITIALS = re.compile(r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]")  # J., U.S., p.m., Ph.D.

# Something always follows the first sort. The second may also stand last.
_TITLES = frozenset("Mr Mrs Ms Dr Prof Gov Sen Rep Gen Lt Col Sgt Capt Rev Hon Supt Mt Ft vs v e.g i.e cf".split())  # noqa: SIM905
_ABBREVIATIONS = frozenset(
    """
    Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Thu Thurs Fri Inc Ltd Co Corp Bros Pty Pte Jr Sr
    No Nos Art Sec Fig Vol Ch Ref Doc Tel Dept Univ Assn St Ave Blvd Rd Calif Fla Okla Mass
    etc al approx est ext incl pp para sq ft
    """.split()  # noqa: SIM905
)


def sentences(text: str) -> Iterator[str]:
    """In order. A heading, a caption, or a passage that breaks off, does not end as a sentence does and is left out."""
    for line in text.splitlines():
        start = mark.end() if (mark := _LIST_MARK.match(line)) else 0
        enclosed = {place for match in _ENCLOSED.finditer(line) for place in range(match.start() + 1, match.end())}
        for stop in _STOP.finditer(line, start):
            if stop.end() not in enclosed and _ends_sentence(line, stop):
                yield line[start : stop.end()].strip()
                start = stop.end()


def _ends_sentence(line: str, stop: re.Match[str]) -> bool:
    mark, before, after = stop["mark"], line[max(stop.start() - 12, 0) : stop.start()], line[stop.end() :][:40]
    if ".." in mark or not before:
        return False
    if not after.strip():
        return True
    if after[0] in "，,、；;：:的":  # it was a quotation within one
        return False
    if not mark.isascii() or (_HAN.match(before[-1]) and _HAN.match(after.lstrip())):
        return stop[0] == mark or not _SPEAKER.match(after)
    if not (following := _NEXT_WORD.match(after)) or following[1].islower():
        return False
    word = match[0] if mark == "." and (match := _LAST_WORD.search(before)) else ""
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word) or word in _TITLES:
        return (
            word not in _TITLES and following[1].lower() in STOP_WORDS and not after[following.end() :].startswith(".")
        )
    return True


def terms_of(text: str) -> set[str]:
    """English stems, and pairs of Chinese characters, for which no dictionary has to be loaded."""
    return terms_in(fold_characters(text))


def terms_in(folded: str) -> set[str]:
    parts = split_at_han(folded)
    terms = set(map(stem, set(SPACED_WORD.findall(" ".join(parts[::2]))) - STOP_WORDS))
    for run in parts[1::2]:
        terms.update(map(add, run, run[1:]))
    return terms
