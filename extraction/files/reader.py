"""Bytes in, a file's text out, or the reason why not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from extraction.decoding import decode
from extraction.files import limits, markup, reasons
from extraction.files.archives import Entry, embedded_objects, zipped_files
from extraction.files.confinement import Allowance, confined
from extraction.files.containers import PICTURES, without_preamble
from extraction.files.drawings import read_drawing
from extraction.files.filetext import FileText, Member, tidy
from extraction.files.formats import OFFICE, OPENDOCUMENT, RAR_AND_7Z, FileFormat, format_of
from extraction.files.names import LONGEST_NAME
from extraction.files.ofd import attached_files, read_ofd
from extraction.files.office import read_office
from extraction.files.opendocument import read_opendocument
from extraction.files.pdf import embedded_files, read_pdf
from extraction.files.pictures import read_picture
from extraction.files.scans import Recognised, Scans
from extraction.files.sevenzip import packed_files, read_archive
from extraction.files.titles import own_title
from extraction.reasons import Reason, RefusedError

READERS: dict[FileFormat, Callable[[bytes, Scans], FileText]] = {
    FileFormat.PDF: read_pdf,
    FileFormat.OFD: read_ofd,
    **{kind: partial(read_office, kind=kind) for kind in OFFICE},
    **dict.fromkeys(OPENDOCUMENT, read_opendocument),
    **dict.fromkeys(map(FileFormat, PICTURES), read_picture),
    FileFormat.SVG: read_drawing,
    FileFormat.ZIP: lambda body, _: FileText(),
    **dict.fromkeys(RAR_AND_7Z, lambda body, _: read_archive(body)),
    FileFormat.RTF: markup.read_rtf,
    FileFormat.OFFICE_XML: markup.read_office_xml,
    FileFormat.MHTML: markup.read_mhtml,
    FileFormat.HTML: lambda body, _: markup.read_html(body),
    FileFormat.TEXT: lambda body, _: FileText(decode(body)[1]),
}
UNPACKERS: dict[FileFormat, Callable[[bytes], list[Entry]]] = {
    FileFormat.ZIP: zipped_files,
    **dict.fromkeys(RAR_AND_7Z, packed_files),
    FileFormat.PDF: embedded_files,
    FileFormat.OFD: attached_files,
    **dict.fromkeys((FileFormat.DOCX, FileFormat.XLSX, FileFormat.PPTX), embedded_objects),
}


def read_file(body: bytes) -> FileText:
    """Never raises for a file's sake. A file with no text always has a fault. Scanned pages are only counted."""
    if len(body) > limits.MOST_BYTES:
        return FileText(fault=_too_large())
    allowed = Allowance(limits.MOST_SECONDS, limits.MOST_MEMORY, limits.LONGEST_WAIT)
    try:
        return confined(lambda: _Reader(Scans()).whole(body), allowed)
    except RefusedError as error:
        return FileText(fault=error.reason)


def read_next_scan(body: bytes, known: Sequence[Recognised]) -> tuple[FileText, list[Recognised]]:
    """Recognise one more page, which takes seconds. Gives the file's text so far, and all that is now known.

    If the machine is too busy even for the long wait of this, the text's fault says so, and no more is known.
    """
    from extraction.files.recognition import recognise  # a second to load

    def read(scans: Scans) -> tuple[FileText, list[Recognised]]:
        allowed = Allowance(limits.SCAN_SECONDS, limits.SCAN_MEMORY, limits.SCAN_WAIT)
        return confined(lambda: (_Reader(scans).whole(body), scans.known), allowed)

    try:
        try:
            return read(Scans(list(known), recognise))
        except RefusedError as error:
            if error.reason.code == reasons.TIMED_OUT.code:
                raise
            return read(Scans([*known, error.reason]))  # one page's ruin is not the others'
    except RefusedError as error:
        return FileText(fault=error.reason), list(known)


@dataclass
class _Reader:
    """Reads one file, and those inside it, within one set of limits."""

    scans: Scans
    members: list[Member] = field(default_factory=list)
    unpacked: int = 0  # bytes
    entries: int = 0  # of all its archives

    def whole(self, body: bytes) -> FileText:
        content = self._file(body, "", 0)
        text, fault = content.text[: limits.MOST_CHARACTERS], content.fault
        if len(content.text) > limits.MOST_CHARACTERS and not _is_waiting(fault):
            fault = reasons.TOO_LONG()
        members, scans = tuple(self.members), self.scans
        return FileText(text, content.title, fault, content.format, members, scans.wanted, scans.gave_text())

    def _file(self, body: bytes, name: str, depth: int) -> FileText:
        found, place, icons = "", self.scans.place, self.scans.icons
        try:
            body = without_preamble(body)
            content = READERS[found := format_of(body, name)](body, self.scans)
            entries = UNPACKERS[found](body) if found in UNPACKERS else []
        except Exception as error:
            return FileText(fault=_fault_of(error), format=found)
        text, fault = tidy(content.text[: limits.MOST_CHARACTERS]), content.fault or self.scans.fault(place)
        if len(content.text.rstrip()) > limits.MOST_CHARACTERS:
            fault = reasons.TOO_LONG()
        title = own_title(tidy(content.title), text)
        if entries:
            inner = self._members(entries, f"{name}/" if name else "", depth + 1)
            text, fault = "\n".join(filter(None, (text, inner.text))), fault or inner.fault
        if _is_waiting(waiting := self.scans.fault(place)):
            fault = waiting
        elif not text and fault == reasons.PARTLY_BROKEN():
            fault = reasons.BROKEN()
        elif not text and self.scans.icons > icons:
            fault = fault or reasons.TOO_FEW_PIXELS(width=limits.LEAST_WIDTH, height=limits.LEAST_HEIGHT)
        elif not text:
            fault = fault or (reasons.SCAN() if self.scans.place > place else reasons.BLANK())
        return FileText(text, title, fault, found)

    def _members(self, entries: list[Entry], folder: str, depth: int) -> FileText:
        """Each one's text, under its name."""
        self.unpacked += sum(entry.size for entry in entries)
        if depth > limits.DEEPEST_ARCHIVE:
            return FileText(fault=reasons.NESTED_TOO_DEEP(limit=limits.DEEPEST_ARCHIVE))
        if self.unpacked > limits.MOST_UNPACKED:
            return FileText(fault=reasons.UNPACKS_TOO_LARGE(mebibytes=limits.MOST_UNPACKED // limits.MEBIBYTE))
        lines: list[str] = []
        unread = 0
        for entry in entries:
            self.entries += 1
            if self.entries > limits.MOST_MEMBERS:
                return FileText("\n".join(lines), fault=reasons.TOO_MANY_MEMBERS(limit=limits.MOST_MEMBERS))
            name, place = folder + " ".join(tidy(entry.name).split())[-LONGEST_NAME:], len(self.members)
            content = self._member(entry, name, depth)
            self.members.insert(place, Member(name, content.format, content.fault))
            lines += filter(None, (name, content.text))
            unread += content.fault not in (None, reasons.BLANK(), reasons.SCAN())
        fault = reasons.MEMBERS_UNREAD(unread=unread, files=len(entries)) if unread else None
        return FileText("\n".join(lines), fault=fault)

    def _member(self, entry: Entry, name: str, depth: int) -> FileText:
        if entry.size > limits.MOST_BYTES:
            return FileText(fault=_too_large())
        try:
            body = entry.unpack()
        except Exception as error:
            return FileText(fault=_fault_of(error))
        return self._file(body, name, depth)


def _fault_of(error: Exception) -> Reason:
    """Each library has its own ways to stumble over damaged bytes. A lack of memory, even wrapped, is none."""
    if isinstance(error, RefusedError):
        return error.reason
    if isinstance(error, MemoryError) or isinstance(error.__cause__, MemoryError):
        raise MemoryError from error
    return reasons.BROKEN()


def _is_waiting(fault: Reason | None) -> bool:
    return fault is not None and fault.code == reasons.WAITING.code


def _too_large() -> Reason:
    return reasons.TOO_LARGE(mebibytes=limits.MOST_BYTES // limits.MEBIBYTE)
