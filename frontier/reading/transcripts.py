"""What one copy of a page says: the part of a reading that is stored with its body, and compared with the next."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from typing import Any, Self

from extraction.article.inline import INLINE
from extraction.article.values import Article, Paragraph, TextRole
from extraction.files.filetext import Member
from extraction.reasons import Reason
from frontier.reading.members import Scored, best_member
from frontier.relevance.keywords import Keywords

COMPRESSION = 1  # zlib's fastest. isal is faster, but its bytes may differ by processor, and these make a body's key

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass(frozen=True, slots=True)
class Transcript:
    headline: str = ""  # only if the page shows it
    paragraphs: tuple[Paragraph, ...] = ()
    files: tuple[str, ...] = ()  # the keys of those that it links to as its own
    first_part: int | None = None  # how many of the paragraphs are part 1's, if later parts were added
    members: tuple[Member, ...] = ()  # of an archive
    by_itself: Self | None = None  # what the page says with no knowledge of its site, if that differs

    @classmethod
    def of(cls, article: Article, *, shows_headline: bool = True, files: Iterable[str] = ()) -> Self:
        return cls(article.headline * shows_headline, article.paragraphs, tuple(dict.fromkeys(files)))

    @property
    def text(self) -> str:
        return "\n".join([paragraph.text for paragraph in self.paragraphs])

    @property
    def lines(self) -> list[str]:
        """All that can change."""
        return [line for line in (self.headline, *self.text.splitlines(), *self.files) if line]

    @property
    def inline_pictures(self) -> list[str]:
        """The keys of those that are its body, and are written into its page."""
        return [key for key in self.files if key.startswith(INLINE)]

    @property
    def alone(self) -> Self:
        """Without later parts, and without what other pages told. Only so are two copies sure to be read alike."""
        return self.by_itself or self.unjoined

    @property
    def unjoined(self) -> Self:
        """Without the text of later parts and pictures."""
        return replace(self, paragraphs=self.paragraphs[: self.first_part], first_part=None)

    def packed(self) -> tuple[bytes, bytes]:
        """The text, which most readers need alone, and all else."""
        layout = _to_json(self._layout())
        return zlib.compress(self.text.encode(), COMPRESSION), zlib.compress(layout.encode(), COMPRESSION)

    def _layout(self) -> list[Any]:
        plain = TextRole.PARAGRAPH
        blocks = [
            text.count("\n") if role == plain else (text.count("\n"), role, cells)
            for text, role, cells in self.paragraphs
        ]
        other = [{"text": self.by_itself.text, "layout": self.by_itself._layout()}] if self.by_itself else []
        return [self.headline, self.files, self.first_part, blocks, *map(astuple, self.members), *other]

    @classmethod
    def unpacked(cls, text: str, layout_data: bytes | memoryview | None) -> Self:
        if not layout_data:  # stored by release 0.1
            return cls(paragraphs=tuple(map(Paragraph, text.splitlines())))
        return cls._laid_out(text, json.loads(zlib.decompress(layout_data)))

    @classmethod
    def _laid_out(cls, text: str, layout: list[Any]) -> Self:
        headline, files, first_part, blocks, *listed = layout
        by_itself = cls._laid_out(**listed.pop()) if listed and isinstance(listed[-1], dict) else None
        lines, paragraphs = iter(text.split("\n")), []
        for block in blocks:
            breaks, role, cells = (block, TextRole.PARAGRAPH, ()) if isinstance(block, int) else block
            paragraphs.append(
                Paragraph("\n".join(next(lines) for _ in range(breaks + 1)), TextRole(role), tuple(cells))
            )
        members = (Member(name, extension, fault and Reason(*fault)) for name, extension, fault in listed)
        return cls(headline, tuple(paragraphs), tuple(files), first_part, tuple(members), by_itself)


def scored_text(text: str, layout_data: bytes | memoryview | None, keywords: Keywords) -> Scored:
    """A stored text under its headline, if it shows one, or an archive's best member. Far quicker than to unpack it."""
    layout = json.loads(zlib.decompress(layout_data)) if layout_data else [""]
    members = {member[0] for member in layout[4:] if isinstance(member, list)}
    best = best_member(text, members, keywords)
    return best._replace(text="\n".join(filter(None, (layout[0], best.text))))
