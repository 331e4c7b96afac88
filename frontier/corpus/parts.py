"""An article in parts (a.html, a_2.html) is one result: the first part's page and document get the whole text.

So is an article whose body is pictures. Each of them is a file of its own, or a scan if it is written into the
page, and their text follows the article's.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from extraction.article.values import Article, PageKind, Paragraph
from extraction.files import reasons
from extraction.files.filetext import FileText
from extraction.files.names import is_picture_name
from extraction.reasons import Reason
from frontier.corpus import bodies
from frontier.corpus.downloads import repack
from frontier.corpus.duplicates import assign_groups
from frontier.corpus.identity import digest_of
from frontier.corpus.notices import files_of, later_parts, notices_of
from frontier.models import Change, Crawl, Document, Page, Scan, reason_fields
from frontier.reading import process
from frontier.reading.readings import Content
from frontier.reading.scans import file_text
from frontier.reading.transcripts import Transcript
from frontier.storage.bulk import chunks, select
from frontier.storage.index import IndexedText, search_index

LONGEST_WHOLE = 2_000_000  # characters; the parts of a longer one stay results of their own


def first_of(own_digest: int, content: Content) -> int | None:
    """The digest of part 1, if this page is any part of an article, or has pictures in it to be joined."""
    article = content.article
    if article.first_part:
        return digest_of(article.first_part)
    return own_digest if article.next_part or content.inline_pictures else None


def firsts_with_pictures(topic_id: int, digests: Collection[int]) -> set[int]:
    """Of the articles that these are pictures of, and of those among these that have pictures."""
    notices = {*digests, *(notice for each in notices_of(topic_id, digests).values() for notice in each)}
    pictured = Document.objects.filter(topic_id=topic_id, digest__in=_pictures_of(topic_id, notices))
    return {part_of or digest for digest, part_of in pictured.values_list("digest", "part_of")}


def join(topic_id: int, firsts: Collection[int], crawl: Crawl | None = None) -> None:
    """With whatever parts and pictures the topic has, in whichever order they came. The next sweep scores the whole.

    The `crawl`'s pages follow their documents. Without one, those do that had the same text until now.
    """
    if not firsts:
        return
    documents = Document.objects.filter(topic_id=topic_id, withheld=False).select_related("body")
    for first in documents.filter(digest__in=firsts, part_of=None):
        later = list(documents.filter(part_of=first.digest).defer("body__data").order_by("part", "pk"))
        shown = _pictures_of(topic_id, [part.digest for part in (first, *later)])
        others = [each for part in (first, *later) for each in (part, *shown.get(part.digest, ()))][1:]
        keys = [key for part in (first, *later) for key in part.body.transcript.inline_pictures]
        inline = _inline_texts(keys)
        if not others and not inline:
            continue
        added = [other.body.transcript.unjoined for other in others]
        added += [Transcript(paragraphs=tuple(map(Paragraph, each.text.splitlines()))) for each in inline]
        whole = _whole(first.body.transcript.unjoined, added)
        if len(whole.text) > LONGEST_WHOLE:
            continue
        byline = {name: getattr(first, name) for name in ("author", "credit", "document_number")}
        article = Article(PageKind.ARTICLE, first.headline, **byline)
        read = partial(process.call, partial(Content.of, url=first.url, stated_language=first.language), first.title)
        pages = crawl.pages.filter(digest=first.digest) if crawl else first.pages.filter(body=first.body_id)
        followers = list(pages.exclude(change=Change.GONE).select_related("crawl"))
        keywords = [page.crawl.parsed_keywords() if page.terms else None for page in followers]
        contents = [read(article, each, whole) for each in keywords or [None]]
        content, body = contents[0], repack(first.body)

        # With that reason, the new body is tied to the scans of the pictures in it.
        bodies.store([(body, replace(content, unread=reasons.INLINE_PICTURES()))])
        (group,) = assign_groups(topic_id, [(first.url, content)])
        files = {file["url"]: file for part in (first, *later) for file in part.attachments}
        faults = [other.unread and other.unread["code"] for other in others if other.file_name]
        faults += [each.fault and each.fault.code for each in inline]
        unread = _unread(faults, whole.text) or (reasons.INLINE_PICTURES() if len(inline) < len(keys) else None)
        fields: dict[str, Any] = {
            "body": bodies.key(body, content),
            "duplicate_group": group,
            "attachments": list(files.values()),
            "language": content.language,
            "unread": unread and reason_fields(unread),
            "recognised": any(each.recognised for each in [*others, *inline]),
        }
        Document.objects.filter(pk=first.pk).update(**fields)
        Document.objects.filter(pk__in=[other.pk for other in others]).update(joined=True)
        for page, own in zip(followers, contents, strict=False):
            Page.objects.filter(pk=page.pk).update(**fields, terms=own.terms_data)
            Page.objects.filter(crawl=page.crawl_id, document__in=others).update(joined=True)
        search_index().add(
            topic_id, [IndexedText(first.pk, content.lookups.title_lexemes, content.lookups.text_lexemes)]
        )
        bodies.release([first.body_id])


def wholes_among(topic_id: int, digests: Collection[int]) -> set[int]:
    """Those that have been given more text than was first read: that of later parts, or what was recognised."""
    rows = select(Document, ("digest", "recognised"), ("topic_id", topic_id), "digest", digests)
    return {digest for digest, is_recognised in rows if is_recognised}.union(later_parts(topic_id, digests).values())


def _pictures_of(topic_id: int, notices: Collection[int]) -> dict[int, list[Document]]:
    """By notice, in the order of its page."""
    if not (attached := files_of(topic_id, notices)):
        return {}
    documents = Document.objects.filter(topic_id=topic_id, withheld=False)
    files = (
        documents.filter(digest__in=chunk) for chunk in chunks({file for each in attached.values() for file in each})
    )
    found = {file.digest: file for some in files for file in some if is_picture_name(file.file_name)}
    pictures = {notice: [found[file] for file in each if file in found] for notice, each in attached.items()}
    pictures = {notice: each for notice, each in pictures.items() if each}
    for notice, listed in documents.filter(digest__in=pictures).values_list("digest", "attachments"):
        places = {digest_of(link["url"]): place for place, link in enumerate(listed)}
        pictures[notice].sort(key=lambda picture: places.get(picture.digest, len(listed)))
    return pictures


def _inline_texts(keys: Sequence[str]) -> list[FileText]:
    """Of those that have been queued. A topic that reads no files queues none."""
    texts = dict(Scan.objects.filter(digest__in=keys).values_list("digest", "text_data")) if keys else {}
    waiting = FileText(fault=reasons.WAITING(pages=1))
    return [file_text(bytes(texts[key])) if texts[key] else waiting for key in keys if key in texts]


def _unread(faults: Sequence[Any], text: str) -> Reason | None:
    """From each picture's code, if it has one. One with no text is no fault of its article, nor an icon by a `text`."""
    codes = list(filter(None, faults))
    if waiting := sum(code in reasons.PENDING for code in codes):
        return reasons.WAITING(pages=waiting)
    harmless = (reasons.BLANK.code, reasons.SCAN.code, *([reasons.TOO_FEW_PIXELS.code] if text else []))
    unread = sum(code not in harmless for code in codes)
    return reasons.PAGES_UNREAD(unread=unread, pages=len(faults)) if unread else None


def _whole(first: Transcript, later: list[Transcript]) -> Transcript:
    """A summary or a note that heads every part is kept once."""
    paragraphs = list(first.paragraphs)
    for part in later:
        said = set(paragraphs)
        paragraphs += [paragraph for paragraph in part.paragraphs if paragraph not in said]
    return replace(first, paragraphs=tuple(paragraphs), first_part=len(first.paragraphs))
