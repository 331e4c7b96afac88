"""The pictures and viewers in an article's body, which may be all the body that it has."""

import re
from itertools import islice

from extraction.article.flattening import SHORTEST_PROSE
from extraction.article.inline import source_of
from extraction.article.layout import Box, Layout, Line, Picture
from extraction.article.phrases import is_byline
from extraction.article.purposes import FURNITURE

LEAST_SIDE = 200  # pixels; icons, buttons and QR codes have less
MOST_PICTURES = 200
LINES_TO_PICTURE = 6  # under a headline with no text: a byline's fields
LINKS_OF_LIST = 3  # lines in a row; two may be an article's "previous" and "next"

_EMBLEM = re.compile(r"(?<![a-z])(?:icons?|logo|avatar|qr_?code|ewm|emoji)(?![a-z])", re.IGNORECASE)
_ORNAMENT = re.compile(rf"^data:|\.(?:gif|svg)\b|(?<![a-z])banner(?![a-z])|{_EMBLEM.pattern}", re.IGNORECASE)
_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|webp)\b", re.IGNORECASE)


def box_of_pictures(layout: Layout, headline: Line) -> Box | None:
    """The box of an article whose body is only pictures or a viewer: it holds those, the headline and no sentence."""
    if not (near := _between(layout, headline, headline.number + 1, headline.number + 1 + LINES_TO_PICTURE)):
        return None
    box = next(box for box in near[0].box.outwards() if box.holds(headline))
    told = (line for line in layout.lines[headline.number + 1 : box.end] if line.prose)
    return box if all(map(is_byline, told)) else None


def pictures_in_body(layout: Layout, headline: Line | None, core: Box | None, text: list[Line]) -> list[Picture]:
    """From the headline to the end of the text's box. One that is named as an emblem must be all that there is."""
    if not layout.pictures or not core or not (first := headline or next(iter(text), None)):
        return []
    end = max(core.end, text[-1].number + 1 if text else 0)
    frame = next((box for box in core.outwards() if box.holds(first) and box.end >= end), layout.root)
    near = _between(layout, first, first.number + 1 if headline else core.start, end)
    near = [each for each in near if frame in each.box.outwards()]
    plain = [each for each in near if not _EMBLEM.search(source_of(each.element))]
    return plain if plain or sum(line.size for line in text) >= SHORTEST_PROSE else near


def _between(layout: Layout, headline: Line, start: int, end: int) -> list[Picture]:
    def is_content(each: Picture) -> bool:
        return _is_sizeable(each) and not _adorns_links(each, layout, headline) and not _in_furniture(each, headline)

    near = [each for each in layout.pictures if start <= each.place <= end]
    return list(islice(filter(is_content, near), MOST_PICTURES))


def sizeable(pictures: list[Picture]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([source_of(each.element) for each in pictures if each.element.tag == "img"]))


def is_picture(raw: str) -> bool:
    return _PICTURE_FILE.search(raw) is not None


def _in_furniture(picture: Picture, headline: Line) -> bool:
    return any(box.purpose >= FURNITURE and not box.holds(headline) for box in picture.box.outwards())


def _adorns_links(picture: Picture, layout: Layout, headline: Line) -> bool:
    """A link's bullet or icon stands beside it, and a banner over a list. Elsewhere such a picture may be a notice."""
    following = layout.lines[picture.place : picture.place + LINKS_OF_LIST]
    if not following or not _ORNAMENT.search(source_of(picture.element)):
        return False
    beside = picture.box.parent if picture.box.tag == "td" and picture.box.parent else picture.box
    if following[0].anchors and following[0].box.end <= beside.end and not beside.holds(headline):
        return True
    box = next(box for box in picture.box.outwards() if box.holds(headline) or not box.parent)
    return sum(line.is_link and not line.is_attachment and box.holds(line) for line in following) == LINKS_OF_LIST


def _is_sizeable(picture: Picture) -> bool:
    """One that states no size may be large. One that links to a page is a teaser or a button."""
    if picture.link and not is_picture(picture.link):
        return False
    sides = [(picture.element.attr(side) or "").removesuffix("px")[:9] for side in ("width", "height")]
    if any(side.isdecimal() and int(side) < LEAST_SIDE for side in sides):
        return False
    return bool(source_of(picture.element))
