"""What a report quotes: the team's notes and highlights, and the sentences that hold figures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from frontier.corpus import bodies
from frontier.events.figures import figures
from frontier.events.sentences import sentences
from frontier.models import KindChoice
from frontier.news.picks.annotations import Annotations, annotations_of
from frontier.news.reports.blocks import Block, Bullets, Line, Paragraph, Role, Span
from frontier.news.reports.citing import SEPARATOR, Citations, particulars
from frontier.news.reports.setbacks import Setbacks
from frontier.news.stories import Article, Story

MOST_QUOTED, FEW_QUOTED = 12, 5  # stories
SENTENCES_SEARCHED = 300  # of a text
SENTENCES_PER_STORY = 3
LONGEST_SENTENCE = 400  # characters; a longer one is a table or a list that was run together


@dataclass(frozen=True, slots=True)
class _Quote:
    sentence: str
    line: Line
    is_key: bool  # it has a sum of money, a share, or a figure from the headline


def annotations(stories: Sequence[Story], citations: Citations) -> Iterator[Block]:
    """All of them, each once, though several topics may have its article."""
    found = annotations_of(each.document for story in stories for each in story.members)
    told = set()
    for story in stories:
        for article in story.members:
            if (own := found.get(article.document.id)) and (key := _key_of(own)) not in told:
                told.add(key)
                yield from _label(article, story, citations)
                yield from _annotated(own)


def key_figures(ranked: Sequence[Story], citations: Citations, setbacks: Setbacks) -> Iterator[Block]:
    """Stories that have only other counts are quoted where few have a key figure."""
    texts = bodies.texts([each.document.body_id for story in ranked for each in _quotable(story)])
    seen: set[str] = set()  # a site's closing paragraph comes with each of its articles
    found = []
    for story in ranked:
        if quotes := _best(each for each in _quotes(story, texts) if each.sentence not in seen):
            seen.update(each.sentence for each in quotes)
            found.append((story, quotes))
            if sum(first.is_key for _story, (first, *_rest) in found) == MOST_QUOTED:
                break
    if found:
        text = _("Quoted word for word, up to %(count)s sentences from each story.")
        yield Paragraph([Span(text % {"count": SENTENCES_PER_STORY})], Role.BYLINE)
    key, other = ([each for each in found if each[1][0].is_key == wanted] for wanted in (True, False))
    for story, quotes in key[:MOST_QUOTED] + other[: max(FEW_QUOTED - len(key), 0)]:
        yield from _label(story.lead, story, citations)
        yield from setbacks.under(story)
        yield Bullets([each.line for each in quotes])


def _label(article: Article, story: Story, citations: Citations) -> Iterator[Block]:
    origin = particulars(article.dated, article.document.document_number, article.source_name)
    yield Paragraph([Span(article.headline)], Role.LABEL)
    yield Paragraph([Span(f"{origin} "), citations.of(article, story)], Role.BYLINE)


def _key_of(own: Annotations) -> int:
    return own.notes[0].pick_id if own.notes else own.passages[0].highlight.pick_id


def _annotated(own: Annotations) -> Iterator[Block]:
    for passage in own.passages:
        gone = [Span(SEPARATOR + _("The page no longer says this"), is_muted=True)] if passage.is_gone else []
        yield Paragraph([Span(passage.highlight.text), *gone], Role.QUOTE)
    for note in own.notes:
        signature = particulars(note.author_name, timezone.localdate(note.edited_at or note.added_at))
        yield Paragraph([Span(note.text), Span(f" — {signature}", is_muted=True)])


def _quotes(story: Story, texts: Mapping[str, str]) -> Iterator[_Quote]:
    headlined = {each.key for each in figures(story.lead.headline) if each.rarity}
    for article in _quotable(story):
        file = [Span(SEPARATOR + article.headline, is_muted=True)] * (article is not story.lead)
        for sentence in dict.fromkeys(islice(sentences(texts.get(article.document.body_id, "")), SENTENCES_SEARCHED)):
            found = figures(sentence) if len(sentence) <= LONGEST_SENTENCE else []
            is_key = any(each.is_money or each.is_share or each.key in headlined for each in found)
            if is_key or any(each.rarity for each in found):
                yield _Quote(sentence, [Span(sentence), *file], is_key)


def _best(quotes: Iterable[_Quote]) -> list[_Quote]:
    found = list(quotes)
    return ([each for each in found if each.is_key] or found)[:SENTENCES_PER_STORY]


def _quotable(story: Story) -> list[Article]:
    """The lead and its attached files. The other reports would only say the same again."""
    lead = story.lead.document
    files = (each for each in story.members if each.document.kind == KindChoice.FILE)
    attached = (each for each in files if each.document.notice == lead.digest)
    return [each for each in (story.lead, *attached) if not each.document.withheld]
