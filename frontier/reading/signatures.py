"""What copies of one text have in common.

A text is the set of its clauses. Its sketch is their smallest hashes (a bottom-k MinHash), from which come a few
keys that a near copy very probably shares.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self
from zlib import crc32

from frontier.relevance.texts import Text

SKETCH = 64  # hashes kept: the likeness is then known to within about 0.05
BANDS, BAND = 4, 2  # keys, and hashes in each: one of them is shared by 98% of the pairs that are 80% alike
SHORTEST_CLAUSE = 12  # bytes; shorter ones are labels, dates and bits of code that any two pages share
FEWEST_CLAUSES = 5  # with fewer, only the same title and text make a duplicate

_CLAUSE_ENDS = bytes.maketrans(b".,;:!?", b"\n" * 6)  # folding has made the full-width ones plain


@dataclass(frozen=True)  # with slots, it would be several times slower to pickle
class Signature:
    exact: int
    keys: tuple[int, ...] = ()
    sketch: tuple[int, ...] = ()

    @classmethod
    def of(cls, heading: Text, body: Text, number: str = "") -> Self:
        """`number` is a document's own. A Traditional reprint is a copy too."""
        headline, _, text = body.under(heading).folded.partition("\n")
        plain = text.encode().replace("。".encode(), b".").translate(_CLAUSE_ENDS, b" \t")
        hashes = {crc32(clause) for clause in plain.split(b"\n") if len(clause) >= SHORTEST_CLAUSE}
        if len(hashes) < FEWEST_CLAUSES:
            return cls(_key(f"{headline}{number}\n{text}".encode()))
        sketch = sorted(hashes)[:SKETCH]
        bands: list[list[int]] = [[] for _ in range(BANDS)]
        for value in sketch:
            bands[value % BANDS].append(value)
        # Notices from one template share the bands, so only its headline leads a reprint to the right one of them.
        keys = [packed(band[:BAND]) for band in bands if band] + [f"headline {headline}".encode()] * bool(headline)
        return cls(_key(f"{headline}{number}".encode() + plain), tuple(map(_key, keys)), tuple(sketch))


def likeness(first: Sequence[int], second: Sequence[int]) -> float:
    """An estimate, from two sketches, of the share of clauses that both texts have."""
    sample = sorted({*first, *second})[:SKETCH]
    return len(set(first).intersection(second, sample)) / len(sample)


def packed(hashes: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(hashes)}I", *hashes)


def unpacked(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 4}I", data)


def _key(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)
