"""Ties between notices and the files that are attached to them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Count

from frontier.corpus.downloads import Download
from frontier.models import Attached, Crawl, Document, KindChoice, Page
from frontier.storage import bulk

MOST_NOTICES = 10  # a file that more pages link to is the site's, such as a form in a sidebar, and none of theirs


def tie(topic_id: int, downloads: Sequence[Download], crawl: Crawl | None) -> None:
    """Note the attachments of a batch that has been filed, and give each file its notice and that one's date."""
    topic = ("topic_id", topic_id)
    pages = [one for one in downloads if one.content and not one.content.file_name]
    files = [one for one in downloads if one.content and one.content.file_name]
    wanted = [(page.digest, file) for page in pages if not page.withheld for file in page.attached]
    wanted += _unannounced(crawl, files) if crawl else []
    known = bulk.select(Attached, ("id", "notice", "file"), topic, "notice", [page.digest for page in pages])
    kept = set(wanted)
    dropped = {pk: file for pk, notice, file in known if (notice, file) not in kept}
    for ids in bulk.chunks(dropped):
        Attached.objects.filter(pk__in=ids).delete()
    rows = [{"topic_id": topic_id, "notice": notice, "file": file} for notice, file in dict.fromkeys(wanted)]
    bulk.upsert(Attached, rows, unique=("topic_id", "notice", "file"))
    _place(topic_id, crawl, {*dropped.values(), *(file for _, file in wanted), *(file.digest for file in files)})


def notices_of(topic_id: int, files: Collection[int]) -> dict[int, list[int]]:
    """By file, the earliest first. A file that is the whole site's has none."""
    found = defaultdict(list)
    for chunk in bulk.chunks(files):
        counts = Attached.objects.filter(topic_id=topic_id, file__in=chunk).values("file").annotate(count=Count("file"))
        own = [row["file"] for row in counts if row["count"] <= MOST_NOTICES]
        for _, file, notice in sorted(
            bulk.select(Attached, ("id", "file", "notice"), ("topic_id", topic_id), "file", own)
        ):
            found[file].append(notice)
    return dict(found)


def files_of(topic_id: int, notices: Collection[int]) -> dict[int, list[int]]:
    """By notice."""
    rows = sorted(bulk.select(Attached, ("id", "notice", "file"), ("topic_id", topic_id), "notice", notices))
    own = notices_of(topic_id, {file for _, _, file in rows})
    found = defaultdict(list)
    for _, notice, file in rows:
        if file in own:
            found[notice].append(file)
    return dict(found)


def files_of_wholes(topic_id: int, notices: Collection[int]) -> dict[int, list[int]]:
    """As `files_of`, with those of each one's later parts: attachments mostly stand under the last."""
    firsts = later_parts(topic_id, notices)
    found = files_of(topic_id, {*notices, *firsts})
    for part, first in firsts.items():
        if part in found:
            found[first] = list(dict.fromkeys([*found.get(first, ()), *found[part]]))
    return found


def wholes_of(topic_id: int, files: Collection[int]) -> set[int]:
    """The pages whose verdicts these count for: their notices, and the first part of any that is a later one."""
    notices = {notice for each in notices_of(topic_id, files).values() for notice in each}
    return notices.union(_joined(topic_id, "digest", notices).values())


def later_parts(topic_id: int, firsts: Collection[int]) -> dict[int, int]:
    """Those whose text is in one of these, each with that one."""
    return _joined(topic_id, "part_of", firsts)


def _joined(topic_id: int, column: str, digests: Collection[int]) -> dict[int, int]:
    rows = bulk.select(Document, ("digest", "part_of", "joined"), ("topic_id", topic_id), column, digests)
    return {part: first for part, first, is_joined in rows if is_joined and first}


def _unannounced(crawl: Crawl, files: Sequence[Download]) -> list[tuple[int, int]]:
    """A file whose link gave no sign of it belongs to the page that it was found on."""
    found_on = {file.digest: file.found_on for file in files if file.is_unannounced and file.found_on}
    pages = Page.objects.filter(crawl=crawl, number__in=found_on.values(), code="")
    notices = dict(pages.exclude(kind=KindChoice.LIST).values_list("number", "digest"))
    return [(notices[number], file) for file, number in found_on.items() if number in notices]


def _place(topic_id: int, crawl: Crawl | None, digests: Collection[int]) -> None:
    for chunk in bulk.chunks(digests):
        documents = Document.objects.filter(topic_id=topic_id)
        files = list(documents.filter(digest__in=chunk).exclude(file_name="").values_list("digest", "notice"))
        first = {file: notices[0] for file, notices in notices_of(topic_id, [file for file, _ in files]).items()}
        dates = dict(documents.filter(digest__in=first.values()).values_list("digest", "published"))
        for file, was in files:
            notice = first.get(file)
            day = dates.get(notice) if notice else None
            fields = {"notice": notice, **({"published": day, "published_inferred": True} if day else {})}
            if notice or was:
                documents.filter(digest=file).update(**fields)
                Page.objects.filter(crawl=crawl, digest=file).update(**fields)
