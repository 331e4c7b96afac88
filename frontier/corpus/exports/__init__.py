"""Take a collection elsewhere. Each format turns a stream of records into a stream of bytes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from frontier.corpus.exports.archives import warc
from frontier.corpus.exports.records import Record, of_documents, of_pages
from frontier.corpus.exports.tables import csv, json_lines

__all__ = ["FORMATS", "Format", "of_documents", "of_pages"]


@dataclass(frozen=True, slots=True)
class Format:
    write: Callable[[Iterable[Record]], Iterator[bytes]]
    content_type: str
    needs: str = ""  # the column of Body that it reads


FORMATS = {
    "csv": Format(csv, "text/csv; charset=utf-8"),
    "jsonl": Format(json_lines, "application/jsonl; charset=utf-8", "text_data"),
    "warc": Format(lambda records: warc(records, gzip=False), "application/warc", "data"),
    "warc.gz": Format(lambda records: warc(records, gzip=True), "application/gzip", "data"),
}
