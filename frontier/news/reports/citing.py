"""A report's numbered references."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from frontier.news.reports.blocks import Citation, Line, References, Span
from frontier.news.stories import Article, Story
from frontier.wording import decoded

SEPARATOR = " · "
MOST_CITED = 6  # in a row; a story's other articles follow these in the references
MOST_FILES = 3  # named under one reference


class Citations:
    """Each article has a number, in the order of the stories' days. So a week's articles stand together."""

    def __init__(self, stories: Iterable[Story]) -> None:
        self._articles = [article for story in stories for article in story.articles]
        self._numbers = {each.document.digest: number for number, each in enumerate(self._articles, 1)}

    def of(self, article: Article, story: Story) -> Citation:
        """An attached file is cited by its notice."""
        digests = (article.document.digest, article.document.notice, story.lead.document.digest)
        return Citation(next(self._numbers[each] for each in digests if each in self._numbers))

    def of_story(self, story: Story) -> list[Citation]:
        return [self.of(each, story) for each in story.articles[:MOST_CITED]]

    def references(self) -> References:
        return References([_reference(each) for each in self._articles])


def particulars(*parts: object) -> str:
    return SEPARATOR.join(str(part) for part in parts if part)


def _reference(article: Article) -> Line:
    document = article.document
    credit = article.credit and _("Credit: %(name)s") % {"name": article.credit}
    told = particulars(document.document_number, article.source_name, article.dated, credit, *article.caveats)
    address = Span(f" {decoded(article.url)}", is_muted=True, is_for_paper=True)
    return [Span(article.headline, article.url), Span(SEPARATOR + told), address, *_files(article)]


def _files(article: Article) -> Iterator[Span]:
    files = article.attachments
    for file in files[:MOST_FILES]:
        yield from (Span(SEPARATOR), Span(_("Attachment: %(file)s") % {"file": file["name"]}, file["url"]))
    if more := files[MOST_FILES:]:
        yield Span(SEPARATOR + _("More attachments: %(count)s") % {"count": len(more)})
