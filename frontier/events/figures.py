"""The figures in a text, by their values: 4.77亿元, 47700万元 and ¥477m are one figure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from frontier.relevance.words import STOP_WORDS, fold_characters

KEY_DIGITS = 3  # reports round a figure to as few as these

_POWERS = {
    "千": 3,
    "万": 4,
    "百万": 6,
    "千万": 7,
    "亿": 8,
    "万亿": 12,
    "thousand": 3,
    "million": 6,
    "billion": 9,
    "trillion": 12,
}
_SHORT_POWERS = {"k": 3, "m": 6, "mn": 6, "mln": 6, "b": 9, "bn": 9, "tn": 12}  # of money: 12m alone is a length
_DIGITS = {
    digit: value for digits in ("零一二三四五六七八九", "〇壹贰叁肆伍陆柒捌玖") for value, digit in enumerate(digits)
} | {"两": 2}
_PLACES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000, "万": 10**4, "亿": 10**8}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|ember|ober)?\b\.?"
_DATE = re.compile(
    r"(?=\d)(?:\d{4} ?[-/.] ?\d\d? ?[-/.] ?\d\d?|\d\d?/\d\d?/\d{2,4}|(?:\d{4} ?年 ?)?\d\d? ?月(?: ?\d\d? ?[日号])?"
    rf"|\b\d\d?(?:st|nd|rd|th)? {_MONTH}(?:,? \d{{4}})?)|\b{_MONTH} \d\d?(?:st|nd|rd|th)?\b(?:,? \d{{4}})?"
)
_DIGIT, _CLAUSE_END = re.compile(r"\d"), re.compile(r"[。;\n]|[,.](?<=[^\d]{2}.)(?! ?\d)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_CURRENCY = r"[$¥€£]|\b(?:rmb|cny|usd|eur|gbp|hkd)"
_MONEY = r"[美欧日港]?元|yuan\b|rmb\b|dollars?\b|euros?\b|pounds?\b"
_MEASURE = (
    r"台(?![湾北])|[辆个家人名户项件套座条次起架艘份所例笔位篇种倍股只吨亩米瓦度]"
    r"|公[里斤顷]|[平立]方|[千兆吉]瓦|千[米克]"
)
_POWER = rf"万亿|[百千]万|[万亿]|千(?![瓦米克])|(?:{'|'.join(filter(str.isascii, _POWERS | _SHORT_POWERS))})\b"
_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,6})?(?![.:]?\d)"
_IN_NO_CODE = r"(?<![a-z\d./#第])(?<!\d:)(?<![a-z]-)(?<!no\. )"
_FIGURE = re.compile(
    rf"(?:(?P<currency>{_CURRENCY}) ?|{_IN_NO_CODE})(?:(?P<upper>\d{{1,4}})亿(?=\d{{1,4}}万))?(?P<number>{_NUMBER})"
    rf"[ -]?[多余]?(?P<power>{_POWER})?[ -]?[多余]?"
    rf"(?:(?P<share>%|per ?cent)|(?P<money>{_MONEY})|(?P<measure>{_MEASURE})|(?P<word>[a-z]{{2,}}))?"
)
_IN_CHARACTERS = re.compile(
    rf"(?<![第\d])[{''.join(_DIGITS)}十][{''.join(_DIGITS | _PLACES)}]{{1,20}}(?={_MONEY}|{_MEASURE})"
)
_NO_UNITS = (STOP_WORDS - {"of", "more"}) | {"st", "nd", "rd", "th", "pm"}


@dataclass(frozen=True)
class Figure:
    value: Decimal
    is_share: bool = False
    is_money: bool = False

    @property
    def rarity(self) -> float:
        """1 if two texts hardly have it by chance, as ¥477m or 318 buses. 58 is half as telling, and 300 less."""
        if self.value < 100 and not (self.is_money or self.is_share) and (self.value < 20 or self.value % 1):
            return 0  # sizes and versions, such as 10.5 metres, and the small counts that any text has
        return {1: 0.25, 2: 0.5}.get(self.digits, 1.0)

    @cached_property
    def digits(self) -> int:
        """The significant ones."""
        return len(self.value.normalize().as_tuple().digits)

    @cached_property
    def key(self) -> str:
        return self._rounded(KEY_DIGITS)

    def agrees_with(self, other: "Figure") -> bool:
        digits = max(min(self.digits, other.digits), KEY_DIGITS)
        return self.key == other.key if digits == KEY_DIGITS else self._rounded(digits) == other._rounded(digits)

    def _rounded(self, digits: int) -> str:
        return f"{self.value:.{digits - 1}e}{'%' * self.is_share}"


def figures(text: str) -> list[Figure]:
    """Its amounts, counts and shares. A date, a telephone number, a model or a reference is none."""
    return list(figures_in(fold_characters(text)))


def has_date(folded: str) -> bool:
    return bool(_DIGIT.search(folded) and _DATE.search(folded))


def figures_in(folded: str) -> Iterator[Figure]:
    passages = _CLAUSE_END.split(folded) if _DIGIT.search(folded) else ()
    for passage in filter(_DIGIT.search, passages):  # the patterns are slow to find nothing
        yield from filter(None, map(_figure, _FIGURE.finditer(_DATE.sub(";", passage))))
    for written in () if folded.isascii() else _IN_CHARACTERS.findall(folded):
        if _PLACES.keys() & set(written):
            yield Figure(Decimal(_value_of(written)))


def _figure(match: re.Match[str]) -> Figure | None:
    is_money = match["currency"] or match["money"]
    power = _POWERS.get(match["power"]) or (_SHORT_POWERS.get(match["power"], 0) if is_money else 0)
    counts = match["word"] and match["word"] not in _NO_UNITS and not _YEAR.fullmatch(match["number"])
    if not (is_money or power or match["share"] or match["measure"] or counts):
        return None
    value = Decimal(match["number"].replace(",", "")).scaleb(power) + int(match["upper"] or 0) * _PLACES["亿"]
    return Figure(value, bool(match["share"]), bool(is_money))


def _value_of(characters: str) -> int:
    """Of a number such as 四亿七千七百万."""
    for place in "亿万千仟百佰十拾":
        times, found, rest = characters.partition(place)
        if found:
            return (_value_of(times) or 1) * _PLACES[place] + _value_of(rest)
    return _DIGITS.get(characters[-1:], 0)
