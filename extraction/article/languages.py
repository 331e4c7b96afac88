"""A page's language. Templates say `lang="en"` whatever is poured into them, so the script has the first word."""

import re

SAMPLE = 600  # characters, from each of the start and the middle
LETTERS_PER_IDEOGRAPH = 6  # a Chinese page may be mostly code and names, and still be Chinese
KANA_SHARE = 0.2  # Japanese has far more; Chinese quotes a little
ENGLISH_SHARE = 0.08  # of all words; English prose has about 0.25, and its neighbours under 0.03
ENGLISH = frozenset({"the", "of", "and", "to", "that", "with", "for", "this", "are", "from", "by", "it", "be", "you"})

# `re` seeks the start of these faster than that of `[…]+`.
_HAN = re.compile("[\u3400-\u9fff][\u3400-\u9fff]*")
_KANA = re.compile("[\u3041-\u30fa][\u3041-\u30fa]*")
_HANGUL = re.compile("[\uac00-\ud7a3][\uac00-\ud7a3]*")
_TAG = re.compile(r"[a-z]{2,3}(?![a-z])")


def language(text: str, stated: str = "") -> str:
    """A two- or three-letter code such as `zh` or `en`, or "" if there is no telling."""
    middle = max(SAMPLE, len(text) // 2)
    sample = text[:SAMPLE] + text[middle : middle + SAMPLE]
    if not sample.isascii():
        han, kana, hangul = (sum(map(len, script.findall(sample))) for script in (_HAN, _KANA, _HANGUL))
        if (han + kana + hangul) * (LETTERS_PER_IDEOGRAPH + 1) > len(sample):
            return "ko" if hangul > han + kana else "ja" if kana > KANA_SHARE * (han + kana) else "zh"
    words = sample.lower().split()
    if sum(map(ENGLISH.__contains__, words)) > ENGLISH_SHARE * len(words):
        return "en"
    tag = _TAG.match(stated.lower())
    return tag[0] if tag else ""
