"""Group copies of one text, at a cost that does not grow with the collection.

A text is the set of its clauses. Its sketch is their smallest hashes (a bottom-k MinHash), from which come a few
keys that a near copy very probably shares. A key leads to one group, whose sketch then confirms the likeness.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self
from zlib import crc32

from frontier import bulk
from frontier.models import Fingerprint

SKETCH = 64  # hashes kept: the likeness is then known to within about 0.05
LIKENESS = 0.8  # the share of clauses that two texts must have in common
BANDS, BAND = 4, 2  # keys, and hashes in each: one of them is shared by 98% of the pairs at that likeness
SHORTEST_CLAUSE = 12  # bytes; shorter ones are labels, dates and bits of code that any two pages share
FEWEST_CLAUSES = 5  # with fewer, only the same title and text make a duplicate
_CLAUSE_ENDS = bytes.maketrans(b".,;:!?", b"\n" * 6)  # folding has made the full-width ones plain


@dataclass(frozen=True, slots=True)
class Signature:
    exact: int
    keys: tuple[int, ...] = ()
    sketch: tuple[int, ...] = ()

    @classmethod
    def of(cls, title: str, text: str) -> Self:
        """Both are folded, so that a Traditional reprint is a copy too."""
        plain = text.encode().replace("。".encode(), b".").translate(_CLAUSE_ENDS, b" \t")
        hashes = {crc32(clause) for clause in plain.split(b"\n") if len(clause) >= SHORTEST_CLAUSE}
        if len(hashes) < FEWEST_CLAUSES:
            return cls(_key(f"{title}\n{text}".encode()))
        sketch = sorted(hashes)[:SKETCH]
        bands = [[value for value in sketch if value % BANDS == band][:BAND] for band in range(BANDS)]
        return cls(_key(plain), tuple(_key(_packed(band)) for band in bands if band), tuple(sketch))


def assign_groups(topic_id: int, signatures: Sequence[Signature]) -> list[int]:
    """Each text's group: that of a text like it, or else a new one."""
    topic = ("topic_id", topic_id)
    keys = {key for signature in signatures for key in (signature.exact, *signature.keys)}
    group_of: dict[int, int] = dict(bulk.select(Fingerprint, ("key", "group"), topic, "key", keys))
    stored = bulk.select(Fingerprint, ("key", "sketch"), topic, "key", set(group_of.values()))
    sketches = {group: struct.unpack(f"<{len(sketch) // 4}I", sketch) for group, sketch in stored}
    groups, rows = [], []
    for signature in signatures:
        near = (group_of[key] for key in signature.keys if key in group_of)
        alike = (group for group in near if likeness(signature.sketch, sketches.get(group, ())) >= LIKENESS)
        group = group_of.get(signature.exact) or next(alike, None)
        if group is None:
            group = signature.exact
            sketches[group] = signature.sketch
            for key in (group, *signature.keys):
                group_of.setdefault(key, group)
                sketch = _packed(signature.sketch) if key == group else None
                rows.append({"topic_id": topic_id, "key": key, "group": group, "sketch": sketch})
        groups.append(group)
    bulk.upsert(Fingerprint, rows, unique=("topic_id", "key"))
    return groups


def likeness(first: Sequence[int], second: Sequence[int]) -> float:
    """An estimate, from two sketches, of the share of clauses that both texts have."""
    sample = sorted({*first, *second})[:SKETCH]
    return len(set(first).intersection(second, sample)) / len(sample)


def _packed(hashes: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(hashes)}I", *hashes)


def _key(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)
