"""Take out of an article's lines those that the site put among them."""

from collections.abc import Iterator
from itertools import pairwise

from extraction.article import phrases
from extraction.article.layout import Box, Line
from extraction.article.purposes import MENU
from extraction.article.regions import Regions
from extraction.article.rows import LEAST_SERIES, is_address
from extraction.article.values import HEADING, PARAGRAPH, PREFORMATTED, TextRole

SHORTEST_CAPTION = 90  # bytes; a shorter one only names the photographer or the place
SPAN_SHARE = 0.8  # of a line, from which it is what a span in it is named: a caption, a date
BYLINE_LINES = 6  # at either end of a text, among which a byline may stand beyond a summary or a notice

_TEXT_TAGS = frozenset({"p", "pre", "dt", "dd", "h2", "h3", "h4"})


def trimmed(lines: list[Line], regions: Regions, core: Box) -> list[Line]:
    lines = [line for line in lines if not _is_furniture(line, regions, core)]
    if any(regions.teasers):
        lines = _without_closing_teasers(lines, regions)
    return _without_edges(list(_without_other_stories(lines, regions)), regions, core)


def _is_furniture(line: Line, regions: Regions, core: Box) -> bool:
    """In the core, attachments and captions that tell something belong to the text, whatever their box."""
    number = line.number
    if line.is_attachment and core.holds(line) and not regions.comments[number]:
        return False
    if regions.furniture[number]:
        is_caption = regions.captions[number] and not regions.aside[number]
        return not is_caption or line.prose < SHORTEST_CAPTION
    if line.spans and any(span.purpose > MENU and len(span.text) > SPAN_SHARE * len(line.text) for span in line.spans):
        return not line.cells
    return phrases.is_prompt(line) and not line.is_attachment


def _without_closing_teasers(lines: list[Line], regions: Regions) -> list[Line]:
    """Teasers with a summary each. If they have more, they are the article's own linked sections."""
    own = [index for index, line in enumerate(lines) if line.prose and not regions.teasers[line.number]]
    if not own:
        return lines
    rest = lines[own[-1] + 1 :]
    headlines = [line for line in rest if line in regions.other_headlines]
    if sum(bool(line.prose) for line in rest) > len(headlines) or _are_sections(headlines):
        return lines
    return lines[: own[-1] + 1] + [line for line in rest if not regions.teasers[line.number]]


def _are_sections(headlines: list[Line]) -> bool:
    """A site's other stories are on one host. The things that an article picks, each under its link, are on several."""
    hosts = {line.anchors[0].raw.partition("//")[2].partition("/")[0] for line in headlines}
    return len(hosts) >= LEAST_SERIES


def _without_other_stories(lines: list[Line], regions: Regions) -> Iterator[Line]:
    """A linked headline is another story's, unless the text leads up to it with a colon or goes on under it."""
    labelled = introduced = False
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if phrases.heads_other_stories(line) and not _heads_text(line, below):
            labelled = True
        elif line in regions.other_headlines:
            stands_alone = line.is_link or phrases.is_dateline(line)
            if not labelled and (introduced or line.cells or line.role is HEADING or not stands_alone):
                yield line
        elif not (labelled and line.is_link) or line.is_attachment:
            labelled, introduced = False, line.text.endswith((":", "：")) or (introduced and line.is_link)
            yield line


def _heads_text(line: Line, below: Line | None) -> bool:
    return line.role is not PARAGRAPH and below is not None and not below.is_link


def _without_edges(lines: list[Line], regions: Regions, core: Box) -> list[Line]:
    """Without the bylines, notices, buttons and stray links before its first sentence and after its last."""

    def is_text(line: Line) -> bool:
        is_salutation = line.number == core.start - 1 and line.text.endswith("：")
        in_place = core.holds(line) or line.box.tag in _TEXT_TAGS or is_salutation
        return in_place and (not line.is_link or is_address(line)) and not phrases.is_notice(line)

    first = next((index for index, line in enumerate(lines) if _is_solid(line)), len(lines))
    last = next((index for index in reversed(range(first, len(lines))) if _is_solid(lines[index])), len(lines))
    head = [line for line in lines[:first] if is_text(line)]
    head = [line for line in head if not phrases.is_byline_or_date(line) or _is_figure(line, regions)]
    bylines = set(filter(phrases.is_byline, lines[first : first + BYLINE_LINES] + lines[-BYLINE_LINES:]))
    bylines = {line for line in bylines if not _is_figure(line, regions)}
    tail: list[Line] = []
    for above, line in pairwise(lines[last:]):
        if (phrases.is_byline(line) and not _is_figure(line, regions)) or any(
            regions.aside[above.number + 1 : line.number]
        ):
            break
        if is_text(line) or (line.box.tag == "p" and above.role is HEADING):
            tail.append(line)
    while tail and tail[-1].role is HEADING:
        tail.pop()
    return head + [line for line in lines[first : last + 1] if line not in bylines] + tail


def _is_figure(line: Line, regions: Regions) -> bool:
    """What reads like a counter is the writer's, in a list or a table that has other figures and is no byline."""
    if line.role not in (TextRole.ITEM, TextRole.ROW) or not line.box.parent or not phrases.is_counter(line):
        return False
    near = regions.layout.lines[max(0, line.number - BYLINE_LINES) : line.number + BYLINE_LINES]
    others = [each for each in near if line.box.parent.holds(each) and not phrases.is_counter(each)]
    is_data = any(not each.linked and (each.cells or any(map(str.isdigit, each.text))) for each in others)
    return is_data and not any(map(phrases.is_byline_or_date, others))


def _is_solid(line: Line) -> bool:
    if line.role is PREFORMATTED or line.is_attachment:
        return True
    has_content = line.prose or (line.cells and not line.is_link)
    return bool(has_content) and not phrases.is_byline_or_date(line) and not phrases.is_notice(line)
