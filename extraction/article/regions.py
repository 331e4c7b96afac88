"""A map of a page: where its own text lies, and what each other line is part of."""

from collections.abc import Set
from functools import cached_property
from itertools import takewhile

from extraction.article import phrases
from extraction.article.asides import find_asides
from extraction.article.core import find_core
from extraction.article.flattening import SHORTEST_PROSE
from extraction.article.furniture import LIKELY_TEXT, find_suspects
from extraction.article.layout import Box, Layout, Line
from extraction.article.pictures import box_of_pictures
from extraction.article.purposes import CAPTION, COMMENTS, FOREIGN, FURNITURE, MENU, is_sidebar
from extraction.article.rows import find_listed

LINES_TO_MORE_TEXT = 4  # under a box with the opening: an advertisement or a heading may stand between


class Survey:
    """What a page's lines and its headline tell by themselves. Nothing that is learned of the site changes it."""

    def __init__(self, layout: Layout, headline: Line | None) -> None:
        self.layout, self.headline = layout, headline
        self.suspects = find_suspects(layout, headline)
        comments = layout.covered([box for box in self.suspects if box.purpose is COMMENTS])
        self.listed = find_listed(layout, headline, comments)
        self.stories = [each for each in self.listed if not each.line.is_attachment]
        self.teasers = [each.box for each in self.stories if each.box and each.is_teaser]
        self.in_series = {line for each in self.listed if each.in_series for line in each.lines(layout)}
        self.pictured = box_of_pictures(layout, headline) if headline else None

    @cached_property
    def beside(self) -> list[bool]:
        return find_asides(self.layout, self.headline)


class Regions:
    """The `frame` holds the `core`, the headline and little else. Lists of flags go by a line's number."""

    def __init__(self, survey: Survey, repeated: Set[Line]) -> None:
        """`repeated` are the lines that all the site's pages show."""
        layout, headline, teasers = survey.layout, survey.headline, survey.teasers
        self.survey, self.layout = survey, layout
        self.other_headlines = {each.line for each in survey.stories}
        self.teasers = layout.covered(teasers)
        suspects = survey.suspects + [
            Box("p", "", FOREIGN, line.box, line.role, line.number, line.number + 1) for line in repeated
        ]

        core = find_core(layout, headline, suspects + teasers)
        if survey.pictured and not _is_under(core, survey.pictured, layout):
            core = survey.pictured
        # Then the page is a list, or an article made of linked sections.
        around = next((box for box in teasers if core and box.wraps(core)), None)
        self.core = core = around.parent if around else core
        # A title may be repeated below the text, where it heads nothing.
        self.headline = headline = None if headline and core and headline.number >= core.end else headline
        self.frame = _frame(layout, core, headline) if core and headline else layout.root

        # Layouts name their outer boxes after the furniture beside the content: `<div class="sidebar-layout">`.
        furniture = [box for box in suspects if not (core and box.wraps(core))]
        self.furniture = layout.covered(furniture)
        self.comments = layout.covered([box for box in furniture if box.purpose is COMMENTS])
        self.captions = layout.covered([box for box in furniture if box.purpose is CAPTION])
        self.aside = layout.covered([box for box in furniture if box.purpose >= FURNITURE])  # what is surely furniture
        self._sidebars = [box for box in furniture if is_sidebar(box.tag, box.name)]
        self._foreign = layout.covered([box for box in furniture if box.purpose >= FOREIGN] + self._sidebars + teasers)

    @property
    def beside(self) -> list[bool]:
        """Worked out when first asked for: a long text with no list has no need of it."""
        return self.survey.beside

    def is_own(self, line: Line) -> bool:
        """Whether a date or a name in this line could be the page's own. An article's footer may hold its byline."""
        if self._foreign[line.number] or line in self.survey.in_series:
            return False
        own_box = self.frame if self.frame.parent else self.core
        return not self.aside[line.number] or (own_box is not None and own_box.holds(line))

    def spanned(self, text: list[Line]) -> list[Line]:
        """The `text`, with the links that are listed around it in the article's own box, such as its contents."""
        box = self.frame if self.frame.parent else self.core or self.frame
        start = min(box.start, text[0].number) if text else box.start
        end = max(box.end, text[-1].number + 1) if text else box.end
        kept = set(text)
        return [line for line in self.layout.lines[start:end] if line in kept or not self.furniture[line.number]]

    def unfurnished(self) -> list[Line]:
        """What a page that is no article shows of its own. Its list may lie in a box that is named as furniture."""
        lines = self.layout.lines
        entries = [line for line in lines if line in self.other_headlines or self.teasers[line.number]]
        listed = {line for line in entries if not self.aside[line.number]}
        if 2 * len(listed) < len(entries):
            sidebars = self.layout.covered(self._sidebars)
            listed.update(line for line in entries if not sidebars[line.number])
        return [line for line in lines if line in listed or not self.furniture[line.number]] or lines


def _is_under(core: Box | None, pictured: Box, layout: Layout) -> bool:
    """Whether the pictures only lead up to a text. A few sentences beyond other links are a footer's."""
    if not core:
        return False
    is_next = core.start >= pictured.end and not any(line.is_link for line in layout.lines[pictured.end : core.start])
    return layout.prose(core) >= LIKELY_TEXT or (is_next and layout.prose(core) > 0)


def _frame(layout: Layout, core: Box, headline: Line) -> Box:
    """A headline may share its box with only a summary, or with the opening of a text that goes on outside it."""
    frame = next(box for box in core.outwards() if box.holds(headline))
    for box in frame.outwards():
        if box.end > frame.end:
            following = layout.lines[frame.end : min(box.end, frame.end + LINES_TO_MORE_TEXT)]
            return box if _count_paragraphs(following, box) >= (1 if frame.purpose is MENU else 2) else frame
        if box.tag in ("article", "main"):
            break
    return frame


def _count_paragraphs(lines: list[Line], outer: Box) -> int:
    """Those that nothing marks as other than text. Beside an offer there are none."""

    def is_plain(line: Line) -> bool:
        return not any(box.purpose for box in takewhile(lambda box: box is not outer, line.box.outwards()))

    lines = list(filter(is_plain, lines))
    if any(map(phrases.addresses_reader, lines)):
        return 0
    return sum(line.prose >= SHORTEST_PROSE for line in lines)
