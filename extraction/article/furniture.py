"""The boxes that seem to be a site's furniture: menus, sidebars, footers, bylines, comments."""

from collections import defaultdict

from extraction.article import phrases
from extraction.article.flattening import SHORTEST_PROSE
from extraction.article.layout import Box, Layout, Line, totals
from extraction.article.purposes import (
    BYLINE,
    CAPTION,
    COMMENTS,
    FOREIGN,
    FURNITURE,
    MENU,
    is_sidebar,
    is_small_print,
)
from extraction.article.values import HEADING, TextRole

MENU_SHARE = 0.3  # running text seldom has more than this share of its characters inside links
TEXT_SHARE = 0.05  # and teasers never have less than this
LONGEST_BYLINE_BOX = 600  # bytes; a larger box with such a name holds more than a byline
SURE_TEXT = 1000  # bytes of prose in one box, which no footer or offer has
LIKELY_TEXT = 400  # bytes are enough where there is no offer among them
LINES_TO_TEXT = 15  # at most, under a headline or a paragraph: a byline, an advertisement and some buttons
LINES_TO_SIGNATURE = 4  # under a heading, within which a name or a date stands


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
    misnamed = _with_the_text(suspects, layout, headline)
    return [box for box in suspects if box not in misnamed] + _unnamed_comments(layout, headline)


def _with_the_text(suspects: list[Box], layout: Layout, headline: Line | None) -> set[Box]:
    """Whatever their name, boxes hold the text if they have running text that goes on from the headline.

    So do a form around a page, a folded half, and a part for subscribers. Boxes of one name, as slides, count together.
    """
    namesakes: dict[str, list[Box]] = defaultdict(list)
    for box in suspects:
        if FURNITURE <= box.purpose < COMMENTS and not is_small_print(box.tag, box.name):
            namesakes[box.name or box.tag].append(box)
    top = headline.number if headline else 0

    def is_next(box: Box) -> bool:
        return box.start <= top + LINES_TO_SIGNATURE and layout.size(box) >= SHORTEST_PROSE

    groups = [boxes for boxes in namesakes.values() if boxes[0].start >= top]
    groups = [boxes for boxes in groups if is_next(boxes[0]) or sum(map(layout.prose, boxes)) >= LIKELY_TEXT]
    if not groups:
        return set()
    doubted, first = layout.covered(suspects), {line.text: line for line in reversed(layout.lines)}
    comments = layout.covered([box for box in suspects if box.purpose is COMMENTS])
    # A page may hold its text twice, for two sizes of screen.
    fresh = totals([line.prose * (first[line.text] is line and not comments[line.number]) for line in layout.lines])
    is_bare = not any(line.prose and not doubted[line.number] for line in layout.lines[top:])

    def is_text(boxes: list[Box]) -> bool:
        prose, linked, start = sum(map(fresh, boxes)), sum(map(layout.linked, boxes)), boxes[0].start
        if start - LINES_TO_TEXT > top:
            above = layout.lines[start - LINES_TO_TEXT : start]
            if not any(line.prose >= SHORTEST_PROSE and not doubted[line.number] for line in above):
                return False
        if boxes[0].purpose is FOREIGN and linked >= TEXT_SHARE * prose:
            return False
        if is_bare and is_next(boxes[0]) and 2 * linked < sum(map(layout.size, boxes)):
            return True  # all that the page has to say
        if is_sidebar(boxes[0].tag, boxes[0].name) or prose < LIKELY_TEXT:
            return False
        lines = (line for box in boxes for line in layout.within(box))
        return prose >= SURE_TEXT or not (boxes[0].purpose is FOREIGN or any(map(phrases.addresses_reader, lines)))

    return {box for boxes in groups if is_text(boxes) for box in boxes}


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
