"""Which lines of a page are its article: those of the core, and those that carry it on above and below."""

from collections.abc import Iterator
from itertools import takewhile

from extraction.article import phrases
from extraction.article.flattening import SHORTEST_PROSE
from extraction.article.layout import Box, Line
from extraction.article.purposes import CAPTION, MENU
from extraction.article.regions import Regions
from extraction.article.trimming import trimmed
from extraction.article.values import HEADING

LEAST_SEQUEL = 400  # bytes of prose with which a text goes on after an interruption; most biographies have less
SEQUEL_LINES = 20  # within which that prose must stand
PREAMBLE_SHARE = 1 / 3  # of the core's prose; with more than this above it, the headline is only a section's


def article_lines(regions: Regions) -> list[Line]:
    if not (core := regions.core):
        return []
    inside = regions.layout.within(core)
    if (headline := regions.headline) and core.holds(headline):
        above = inside[: headline.number - core.start]
        if sum(line.prose for line in above) < PREAMBLE_SHARE * regions.layout.prose(core):
            inside = inside[len(above) :]
    opening = regions.layout.lines[headline.number + 1 if headline else 0 : core.start]
    lines = [line for line in opening if not regions.teasers[line.number]] + inside + list(_below(regions, core))
    return trimmed([line for line in lines if line is not headline], regions, core)


def _below(regions: Regions, core: Box) -> Iterator[Line]:
    """Down to the first sign that the article is over; past it, only long passages and boxes like the core."""
    layout, frame = regions.layout, regions.frame
    if core.end == frame.end:
        return
    alike = layout.covered(_boxes_like(core, regions))
    passage: list[Line] = []
    interrupted = over = False
    for line in layout.lines[core.end : frame.end]:
        number = line.number
        if regions.comments[number] or phrases.heads_comments(line):
            over = True
        elif regions.furniture[number]:
            interrupted = interrupted or line.box.purpose is not CAPTION
        elif regions.teasers[number] or line in regions.other_headlines:
            interrupted, passage = True, []
        elif alike[number] or (line.is_attachment and not over):
            yield line
        elif _is_sign_of_end(line):
            interrupted, passage = True, []
        elif not over:
            passage.append(line)
            if not interrupted or (line.prose and _is_sequel(passage, core)):
                yield from passage
                interrupted, passage = False, []


def _is_sign_of_end(line: Line) -> bool:
    is_button = line.is_link and line.box.tag == "div"
    return is_button or phrases.heads_other_stories(line) or phrases.is_notice(line) or phrases.is_byline(line)


def _is_sequel(passage: list[Line], core: Box) -> bool:
    """A core that is named as a header holds a summary, and the text under it may be shorter still."""
    least = SHORTEST_PROSE if core.purpose is MENU else LEAST_SEQUEL
    return sum(line.prose for line in passage[-SEQUEL_LINES:]) >= least


def _boxes_like(core: Box, regions: Regions) -> list[Box]:
    """Those built like the core, and if that lies in one of a document's sections, the other sections."""

    def heading(box: Box) -> str:
        first = regions.layout.lines[box.start]
        return first.box.tag if first.role is HEADING and not first.is_link else ""

    def shape(box: Box) -> tuple[str, ...]:
        return box.tag, box.name, box.parent.name if box.parent else ""

    inner = takewhile(lambda box: box is not regions.frame, core.outwards())
    sections = {(box.parent, box.tag, box.name.partition(" ")[0], heading(box)) for box in inner if heading(box)}

    def is_like(box: Box) -> bool:
        is_section = bool(sections) and (box.parent, box.tag, box.name.partition(" ")[0], heading(box)) in sections
        if regions.layout.prose(box):
            return is_section or (bool(core.name) and shape(box) == shape(core))
        # One without a sentence, such as an address under "Contact", must also be named as a section.
        return is_section and (box.tag == "section" or box.name.startswith("sect"))

    tags, end = {core.tag, *(tag for _, tag, _, _ in sections)}, regions.frame.end
    return [box for box in regions.layout.boxes if core.end <= box.start < end and box.tag in tags and is_like(box)]
