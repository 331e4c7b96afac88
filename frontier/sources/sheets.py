"""Sources in a spreadsheet or a text file: a file of seeds, whose other columns may give names and groups."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from extraction.reasons import RefusedError
from frontier.corpus.exports.spreadsheets import FORMULA, csv_lines
from frontier.inputs import reasons
from frontier.inputs.scope import site_of_address
from frontier.inputs.seedfile import SeedFile, faults_of, open_seed_file
from frontier.inputs.seeds import expand
from frontier.sources.entries import Entry, SourceFile, is_yes, yes_or_no
from frontier.wording import enumerated, in_words

COLUMNS = ("url", "name", "groups", "paused", "ticked_off", "whole_site", "key_source")
# The headings that may stand for each, the surest first.
HEADINGS = {
    "key_source": (r"key source|is key|(?:是否)?重[点點](?:信息源|[来來]源)?",),
    "groups": (
        r"(?:source )?groups?|分[组組]|[组組][别別]?",
        r"categor(?:y|ies)|folders?|tags?|分[类類]|[类類][别別]|[标標][签籤]",
    ),
    "name": (
        r"name|名[称稱字]",
        r"(?:\w+ )name|\w*名[称稱]?",
        r"title|source|(?:web ?)?site|organi[sz]ation|[来來]源|[网網]站|[单單]位|机构",
    ),
    "paused": (r"paused|已?暂停",),
    "ticked_off": (r"ticked off",),
    "whole_site": (r"whole site",),
}
_ASIDE = re.compile(r"[(（].*|[\W\d]+$")  # of a heading, as in "Name (optional)" and "名称："
_BETWEEN_GROUPS = ",;|，；、\n"
_GROUP = re.compile(rf'\s*"((?:[^"]|"")*)"|([^{_BETWEEN_GROUPS}]+)')


def read_sheet(data: bytes) -> SourceFile:
    """Raises ValidationError, which names every row with a bad address."""
    try:
        seeds = open_seed_file(data)
        columns = _columns(seeds)
        entries = list(_entries(seeds, columns))
    except RefusedError as error:
        raise ValidationError([in_words(fault) for fault in faults_of(error)]) from error
    read = {seeds.heading[column].strip()[:50] for column in columns.values()}
    left_out = [in_words(each) for each in seeds.account[1:] if each.params.get("column") not in read]
    others = {column for row in seeds.cells.values() for column, cell in enumerate(row) if cell.strip()}
    named = {each.params.get("column") for each in seeds.left_out if each.code == reasons.SEED_COLUMN_LEFT_OUT.code}
    unread = [_title(seeds, column) for column in sorted(others - {*seeds.columns, *columns.values()})]
    if (unread := [title for title in unread if title not in named]) and not {"name", "groups"} <= columns.keys():
        message = _("Columns that were not read: %(columns)s. If one holds names or groups, head it “Name” or “Group”.")
        left_out.append(message % {"columns": enumerated(map(str, unread))})
    return SourceFile(entries, left_out)


def sheet_lines(entries: Iterable[Entry]) -> Iterator[str]:
    return csv_lines(COLUMNS, map(_cells, entries))


def split_groups(text: str) -> list[str]:
    """A name that holds a comma or the like stands in quotation marks."""
    names = (quoted.replace('""', '"') or plain.strip() for quoted, plain in _GROUP.findall(text))
    return list(filter(None, names))


def join_groups(names: Iterable[str]) -> str:
    return "; ".join(
        '"{}"'.format(name.replace('"', '""')) if set(name) & {'"', *_BETWEEN_GROUPS} else name for name in names
    )


def _cells(entry: Entry) -> list[str]:
    said = " ".join(entry.addresses), entry.name, join_groups(entry.groups)
    return [*said, yes_or_no(entry.paused), " ".join(entry.ignored), *map(yes_or_no, (entry.whole_site, entry.is_key))]


def _columns(seeds: SeedFile) -> dict[str, int]:
    free = {column: _ASIDE.sub("", text[:100].replace("_", " ").strip()) for column, text in enumerate(seeds.heading)}
    free = {column: " ".join(text.split()) for column, text in free.items() if column not in seeds.columns}
    found = {}
    for name, patterns in HEADINGS.items():
        matches = (column for each in patterns for column, text in free.items() if re.fullmatch(each, text, re.I))
        if (column := next(matches, None)) is not None:
            found[name] = column
            del free[column]
    return found


def _title(seeds: SeedFile, column: int) -> str | int:
    return "".join(seeds.heading[column : column + 1]).strip()[:50] or column + 1


def _entries(seeds: SeedFile, columns: dict[str, int]) -> Iterator[Entry]:
    """A row with a name is one source. Without one, its addresses make a source for each host."""
    rows = defaultdict(list)
    for line, seed in seeds.lines:
        rows[line].append((line, seed))
    for line, own in rows.items():
        cells = seeds.cells.get(line, [])
        said = {name: _plain("".join(cells[column : column + 1])) for name, column in columns.items()}
        by_site = defaultdict(list)
        for url in expand(own):
            by_site["" if said.get("name") else site_of_address(url)].append(url)
        for addresses in by_site.values():
            entry = Entry(addresses, said.get("name", ""), split_groups(said.get("groups", "")), line)
            entry.paused, entry.is_key = is_yes(said.get("paused", "")), is_yes(said.get("key_source", ""))
            entry.ignored = expand((line, url) for url in said.get("ticked_off", "").split())
            entry.whole_site = is_yes(said["whole_site"]) if said.get("whole_site") else None
            yield entry


def _plain(cell: str) -> str:
    """Less the apostrophe that kept an exported cell from being a formula."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
