"""A text that is folded and split once, for its terms, its lexemes and its signature, and only when one needs that."""

from functools import cached_property

from frontier.relevance.lexemes import LONGEST_TEXT
from frontier.relevance.pieces import Split
from frontier.relevance.traditional import Simplifier
from frontier.relevance.words import fold_characters


class Text:
    def __init__(self, given: str) -> None:
        self.given = given

    def start(self, length: int) -> "Text":
        return self if len(self.given) <= length else Text(self.given[:length])

    def under(self, headline: "Text") -> "Text":
        return _Headed(headline, self)

    @cached_property
    def folded(self) -> str:
        """As by `fold`, from parts that its lexemes need too."""
        simple = self._simplifier.where_traditional()
        return self._by_character if simple == self.given else fold_characters(simple)

    @cached_property
    def split(self) -> Split:
        return Split.of(self.folded)

    def lexemes(self) -> str:
        """With spaces between. Lines that read otherwise word by word than character by character stand both ways."""
        if len(self.given) > LONGEST_TEXT:
            return self.start(LONGEST_TEXT).lexemes()
        if self.given.isascii() or (simple := self._simplifier.everywhere()) == self.given:
            return self.split.lexemes()
        split = self.split if self.folded == self._by_character else Split.of(self._by_character)
        lines = zip(self.given.split("\n"), self._by_character.split("\n"), simple.split("\n"), strict=True)
        others = [other for old, folded, new in lines if new != old and (other := fold_characters(new)) != folded]
        return " ".join(filter(None, (split.lexemes(), Split.of("\n".join(others)).lexemes())))

    @cached_property
    def _simplifier(self) -> Simplifier:
        return Simplifier(self.given)

    @cached_property
    def _by_character(self) -> str:
        return fold_characters(self.given)


class _Headed(Text):
    """No word reaches over the end of a line, so what was done for the two parts serves for the whole."""

    def __init__(self, headline: Text, text: Text) -> None:
        super().__init__(f"{headline.given}\n{text.given}")
        self._headline, self._text = headline, text

    @cached_property
    def folded(self) -> str:
        return f"{self._headline.folded}\n{self._text.folded}"

    @cached_property
    def split(self) -> Split:
        first, second = self._headline.split, self._text.split
        return Split(first.pieces + second.pieces, first.runs + second.runs)


def text_lexemes(text: Text, *byline: str) -> str:
    """With what a result shows beside its text: the document's number, its author and its credit."""
    return " ".join(filter(None, [each.lexemes() for each in (*map(Text, filter(None, byline)), text)]))


def title_lexemes(title: str, headline: Text) -> str:
    """A title that only adds the site's name is left out: it would make every page match that."""
    return (headline if headline.given in title else Text(f"{headline.given}\n{title}")).lexemes()
