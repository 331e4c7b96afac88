"""An article in parts (a.html, a_2.html) is one result: the first part's page and document get the whole text."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from extraction.article.values import Article, PageKind
from frontier.corpus import bodies
from frontier.corpus.downloads import repack
from frontier.corpus.duplicates import assign_groups
from frontier.corpus.identity import digest_of
from frontier.models import Change, Crawl, Document, Page
from frontier.reading import process
from frontier.reading.readings import Content
from frontier.reading.transcripts import Transcript
from frontier.storage.bulk import chunks
from frontier.storage.index import IndexedText, search_index

LONGEST_WHOLE = 2_000_000  # characters; the parts of a longer one stay results of their own


def first_of(own_digest: int, content: Content) -> int | None:
    """The digest of part 1, if this page is any part of an article."""
    article = content.article
    if article.first_part:
        return digest_of(article.first_part)
    return own_digest if article.next_part else None


def join(topic_id: int, firsts: Collection[int], crawl: Crawl | None = None) -> None:
    """With whatever parts the topic has, in whichever order they came. The next sweep scores the whole."""
    if not firsts:
        return
    documents = Document.objects.filter(topic_id=topic_id, withheld=False).select_related("body")
    for first in documents.filter(digest__in=firsts, part_of=None):
        later = documents.filter(part_of=first.digest)
        if not (others := list(later.defer("body__data").order_by("part", "pk"))):
            continue
        page = crawl and crawl.pages.filter(digest=first.digest).exclude(change=Change.GONE).first()
        keywords = crawl.parsed_keywords() if crawl and page and page.terms else None
        article = Article(PageKind.ARTICLE, first.headline, document_number=first.document_number)
        whole = _whole(first.body.transcript.alone, [other.body.transcript for other in others])
        if len(whole.text) > LONGEST_WHOLE:
            continue
        content = process.call(partial(Content.of, url=first.url), first.title, article, keywords, whole)
        body = repack(first.body)

        bodies.store([(body, content)])
        (group,) = assign_groups(topic_id, [(first.url, content)])
        files = {file["url"]: file for part in (first, *others) for file in part.attachments}
        fields = {"body": bodies.key(body, content), "duplicate_group": group, "attachments": list(files.values())}
        Document.objects.filter(pk=first.pk).update(**fields)
        later.update(joined=True)
        if page:
            Page.objects.filter(pk=page.pk).update(**fields, terms=content.terms_data)
            Page.objects.filter(crawl=crawl, document__in=others).update(joined=True)
        search_index().add(
            topic_id, [IndexedText(first.pk, content.lookups.title_lexemes, content.lookups.text_lexemes)]
        )
        bodies.release([first.body_id])


def wholes_among(topic_id: int, digests: Collection[int]) -> set[int | None]:
    """The first parts that have been given the text of later ones."""
    firsts = Document.objects.filter(topic_id=topic_id, joined=True).values_list("part_of", flat=True)
    return {first for chunk in chunks(digests) for first in firsts.filter(part_of__in=chunk)}


def _whole(first: Transcript, later: list[Transcript]) -> Transcript:
    """A summary or a note that heads every part is kept once."""
    paragraphs = list(first.paragraphs)
    for part in later:
        said = set(paragraphs)
        paragraphs += [paragraph for paragraph in part.paragraphs if paragraph not in said]
    return replace(first, paragraphs=tuple(paragraphs), first_part=len(first.paragraphs))
