"""The boxes that seem to be a site's furniture: menus, sidebars, footers, bylines, comments."""

from collections import defaultdict

from extraction.article import phrases
from extraction.article.layout import Box, Layout, Line, totals
from extraction.article.purposes import (
    BYLINE,
    CAPTION,
    COMMENTS,
    FOREIGN,
    FURNITURE,
    HIDDEN,
    MENU,
    may_hold_text,
)
from extraction.article.values import HEADING, TextRole

MENU_SHARE = 0.3  # running text seldom has more than this share of its characters inside links
TEXT_SHARE = 0.05  # and teasers never have less than this
LONGEST_BYLINE_BOX = 600  # bytes; a larger box with such a name holds more than a byline
SURE_TEXT = 1000  # bytes of prose in one box, which no footer or offer has
LIKELY_TEXT = 400  # bytes are enough in a box that has only paragraphs, and no offer among them
MOST_LIKELY_LINES = 30  # of such a box; so many paragraphs would be sure text, and hostile pages nest thousands
LINES_TO_TEXT = 15  # at most, under a headline: a byline and some buttons
LINES_TO_SHORT_TEXT = 3  # a short text must follow more closely to be believed
LINES_TO_SEQUEL = 5  # at most, under the core: an advertisement and some buttons
PROSE_PER_LINK = 300  # bytes; a box with less for each linked headline sums up other stories
LINES_TO_SIGNATURE = 4  # under the heading of a thread, within which its first comment shows a name or a date


def find_suspects(layout: Layout, headline: Line | None) -> list[Box]:
    def is_suspect(box: Box) -> bool:
        if headline and box.holds(headline):
            return False
        if box.purpose is MENU:
            return layout.linked(box) >= MENU_SHARE * layout.size(box)
        if box.purpose is CAPTION:
            return not layout.exhibits(box)  # a figure may be a table or a listing
        if box.purpose is FURNITURE and 2 * layout.code(box) > layout.size(box):
            return False  # a listing, named after the buttons over it
        return box.purpose is not BYLINE or layout.size(box) < LONGEST_BYLINE_BOX

    suspects = [box for box in layout.boxes if box.purpose and is_suspect(box)]
    namesakes: dict[str, list[Box]] = defaultdict(list)
    for box in suspects:
        if box.purpose in (FURNITURE, HIDDEN) and box.tag not in ("aside", "footer", "nav"):
            namesakes[box.name or box.tag].append(box)
        elif box.purpose is FOREIGN and may_hold_text(box.tag, box.name) and _has_few_links(box, layout):
            namesakes[box.name].append(box)
    foreign = layout.covered(box for box in suspects if box.purpose >= FOREIGN)
    whole = sum([line.prose for line in layout.lines if not foreign[line.number]])
    misnamed = {box for boxes in namesakes.values() if _hold_the_text(boxes, whole, layout, headline) for box in boxes}
    misnamed.update(_opinions(suspects, layout, headline))
    return [box for box in suspects if box not in misnamed] + _unnamed_comments(layout, headline)


def find_sequels(
    layout: Layout, suspects: list[Box], core: Box, frame: Box, teasers: list[bool], other_headlines: set[Line]
) -> set[Box]:
    """Suspects of one name that go on from the core with much text: slides, a folded half, a part for subscribers."""
    namesakes: dict[str, list[Box]] = defaultdict(list)
    for box in suspects:
        if core.start <= box.start < frame.end and CAPTION <= box.purpose < COMMENTS:
            namesakes[box.name] += [box] if may_hold_text(box.tag, box.name) else []
    groups = [boxes for boxes in namesakes.values() if boxes and boxes[0].start <= core.end + LINES_TO_SEQUEL]
    if not (groups := [boxes for boxes in groups if sum(map(layout.prose, boxes)) >= LIKELY_TEXT]):
        return set()
    comments = layout.covered(box for box in suspects if box.purpose is COMMENTS)
    first = {line.text: line for line in reversed(layout.lines)}  # a page may hold its text twice, for two screens

    def worth(line: Line) -> int:
        if line in other_headlines:
            return -PROSE_PER_LINK
        return 0 if teasers[line.number] or comments[line.number] or first[line.text] is not line else line.prose

    prose = totals(map(worth, layout.lines))
    essay = max(SURE_TEXT, 2 * layout.prose(core))  # captions are the text only where they outweigh the rest

    def least(boxes: list[Box]) -> float:
        if boxes[0].purpose is CAPTION:
            return essay
        return LIKELY_TEXT if _read_like_text(boxes, layout) else SURE_TEXT

    return {box for boxes in groups if sum(map(prose, boxes)) >= least(boxes) for box in boxes}


def _has_few_links(box: Box, layout: Layout) -> bool:
    """No list of other stories has so few."""
    return layout.linked(box) < TEXT_SHARE * layout.size(box)


def _read_like_text(boxes: list[Box], layout: Layout) -> bool:
    """Several paragraphs and little else, none of which makes the reader an offer."""
    if sum(box.height for box in boxes) > MOST_LIKELY_LINES:
        return False
    lines = [line for box in boxes for line in layout.within(box)]
    written = [line for line in lines if line.prose and line.box.tag == "p"]
    if len(written) < 2 or 2 * len(written) <= len(lines) or boxes[0].purpose is FOREIGN:
        return False
    return not any(map(phrases.addresses_reader, lines))


def _hold_the_text(boxes: list[Box], whole: int, layout: Layout, headline: Line | None) -> bool:
    """Whatever their name, boxes with most of the `whole` prose, and the first under the headline, hold its text."""
    prose, first = sum(map(layout.prose, boxes)), boxes[0]
    if 2 * prose <= whole or "foot" in first.name.split() or first.name.startswith("footer"):
        return False
    if not headline:
        return first.tag == "form" or prose >= max(whole, phrases.LONGEST_BYLINE + 1)
    between = layout.lines[headline.number : first.start]
    lead = sum(line.prose for line in between)
    if prose >= SURE_TEXT:
        return 0 < len(between) <= LINES_TO_TEXT and lead <= phrases.LONGEST_BYLINE
    return 0 < len(between) <= LINES_TO_SHORT_TEXT and not lead


def _opinions(suspects: list[Box], layout: Layout, headline: Line | None) -> list[Box]:
    """Newspapers call their own opinions "comment". Readers' comments are several, and each is signed."""
    named = [box for box in suspects if box.purpose is COMMENTS]
    if not named or not headline or layout.prose(first := named[0]) < SURE_TEXT or any(map(first.wraps, named[1:2])):
        return []
    is_signed = any(map(phrases.is_byline_or_date, layout.within(first)))
    return [first] if not is_signed and _hold_the_text([first], 0, layout, headline) else []


def _unnamed_comments(layout: Layout, headline: Line | None) -> list[Box]:
    """All that follows a heading such as "Comments" with a signed entry under it, once the text has begun."""
    lines, prose = layout.lines, 0
    for line in lines[headline.number if headline else 0 :]:
        prose += line.prose
        # Near the top, "3 comments" is a counter in the byline.
        is_late = prose > SURE_TEXT / 2 or (prose and line.box.role is HEADING and line.text.isalpha())
        if is_late and phrases.heads_comments(line):
            under = lines[line.number + 1 : line.number + 1 + LINES_TO_SIGNATURE]
            if any(map(phrases.is_byline_or_date, under)):
                return [Box("div", "", COMMENTS, layout.root, TextRole.PARAGRAPH, line.number, len(lines))]
    return []
