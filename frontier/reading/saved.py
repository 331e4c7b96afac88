"""What was read off a copy, kept with its document so that the same bytes need not be read twice.

It is a stamp, the compressed fields, and the compressed terms. The text is not in it: that is stored with the body.
"""

import zlib
from dataclasses import fields
from datetime import date
from hashlib import blake2b

import orjson
from isal import isal_zlib

from extraction.article.values import READER, Article, DatedEntry, PageKind, Pager, RawRow
from frontier.reading.readings import Content
from frontier.relevance import chinese
from frontier.relevance.terms import Terms

STAMP = 16  # bytes
OF_ARTICLE = [each.name for each in fields(Article)]


def stamp(*inputs: object) -> bytes:
    """Of all that a reading depends on. One that was saved with another stamp is of no use."""
    return blake2b(repr((READER, chinese.chosen(), inputs)).encode(errors="replace"), digest_size=STAMP).digest()


def save(content: Content, stamped: bytes) -> bytes:
    article = {name: getattr(content.article, name) for name in OF_ARTICLE}
    head = content.headed_text.removesuffix(content.text)
    noted = [content.title, article, head, content.language, content.needs_javascript, content.file_name]
    data = orjson.dumps(noted, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS)
    return stamped + isal_zlib.compress(data) + (content.terms_data or b"")


def recall(saved: bytes, stamped: bytes, text_data: bytes, layout_data: bytes) -> Content | None:
    return unpacked(saved, text_data, layout_data) if saved.startswith(stamped) else None


def unpacked(saved: bytes, text_data: bytes, layout_data: bytes) -> Content:
    """Whatever its stamp. Its terms may be those of other keywords."""
    unpacker = zlib.decompressobj()
    title, article, head, language, needs_javascript, file_name = orjson.loads(unpacker.decompress(saved[STAMP:]))
    article |= {
        "kind": PageKind(article["kind"]),
        "published": _day(article["published"]),
        "paragraphs": (),
        "links": (),
        "rows": tuple(RawRow(raw, headline, _day(day), *rest) for raw, headline, day, *rest in article["rows"]),
        "pager": Pager(article["pager"][0], tuple(article["pager"][1])),
        "entries": tuple(DatedEntry(name, date.fromisoformat(day), *rest) for name, day, *rest in article["entries"]),
        "pictures": tuple(article["pictures"]),
    }
    text, terms_data = zlib.decompress(text_data).decode(), unpacker.unused_data or None
    return Content(
        title,
        Article(**article),
        text,
        head + text,
        language,
        needs_javascript,
        Terms.from_bytes(terms_data) if terms_data else None,
        text_data,
        layout_data,
        terms_data,
        file_name=file_name,
    )


def _plain(value: RawRow | Pager | DatedEntry) -> list[object]:
    return list(vars(value).values())


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
