"""A forum's thread, or a question with its answers. Its replies are its text, as an article's comments are not."""

from extraction.article import phrases
from extraction.article.layout import Line
from extraction.article.regions import Regions
from extraction.article.values import PREFORMATTED


def thread_lines(regions: Regions, opening: list[Line]) -> list[Line]:
    """All its posts, or none if there is no reply. `opening` is what it would have as an article."""
    layout, core = regions.layout, regions.core
    alike = layout.covered([box for box in layout.boxes if core and core.name and box.name == core.name])
    posted = [line for line in layout.lines if regions.comments[line.number] or alike[line.number]]
    known = set(opening)
    if not (replies := [line for line in posted if line not in known and _is_said(line)]):
        return []
    if opening and opening[0].number > replies[-1].number:
        opening = []  # every post is named a comment, and this is the small print under them
    lines = sorted([*opening, *replies], key=lambda line: line.number)
    first = {line.text: line for line in reversed(lines)}  # a reply often quotes the post before it
    return [line for line in lines if line in known or first[line.text] is line]


def _is_said(line: Line) -> bool:
    """As a post's author, date and buttons are not."""
    if phrases.is_byline_or_date(line) or phrases.is_notice(line):
        return False
    return bool(line.prose) or line.role is PREFORMATTED or (line.box.tag == "p" and not line.linked)
