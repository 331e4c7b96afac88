"""Bodies are shared by all crawls of all topics, so one crawl may take up a body just as another lets it go."""

import hashlib
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef

from frontier.corpus.downloads import Packed
from frontier.models import Body, Document, Page, Scan
from frontier.reading.readings import Content
from frontier.storage import bulk
from frontier.storage.bodies import hold_bodies


def key(body: Packed, content: Content) -> str:
    """The same bytes can give another text: to a better reader, after their scripts, or with their later parts."""
    return hashlib.sha256(body.digest.encode() + content.text_data + content.layout_data).hexdigest()


def has_bytes(stored: Body, body: Packed) -> bool:
    """Whether it was read off these bytes, whatever text they gave then."""
    texts = bytes(stored.text_data) + bytes(stored.layout_data or b"")
    return stored.digest == hashlib.sha256(body.digest.encode() + texts).hexdigest()


def store(readings: Iterable[tuple[Packed, Content]]) -> None:
    """Make sure that these bodies exist until the caller's transaction ends. A scan's are tied to it."""
    readings = list(readings)
    wanted = {
        key(body, content): (body.data, content.text_data, content.layout_data, body.rendered_data)
        for body, content in readings
    }
    missing = sorted(wanted.keys() - hold_bodies(wanted))  # in one order, or two crawls could deadlock
    rows = [(digest, sum(map(len, filter(None, wanted[digest]))), *wanted[digest]) for digest in missing]
    columns = ("digest", "size", "data", "text_data", "layout_data", "rendered_data")
    bulk.upsert_values(Body, columns, rows, unique=("digest",))
    scanned = {
        (key(body, content), digest)
        for body, content in readings
        for digest in ([body.digest] if content.file_name else content.inline_pictures)
    }
    for chunk in bulk.chunks(sorted(scanned)):
        scans = dict(Scan.objects.filter(digest__in=[each for _, each in chunk]).values_list("digest", "pk"))
        ties = [{"scan_id": scans[each], "body_id": stored} for stored, each in chunk if each in scans]
        bulk.upsert(Scan.bodies.through, ties, unique=("scan_id", "body_id"))


def without_bytes(digests: Collection[str]) -> dict[str, Body]:
    return Body.objects.defer("data", "rendered_data").in_bulk(digests)


def texts(digests: Collection[str]) -> dict[str, str]:
    rows = Body.objects.filter(pk__in=digests).values_list("pk", "text_data") if digests else ()
    return {digest: Body.text_in(packed) for digest, packed in rows}


@transaction.atomic
def release(digests: Collection[str]) -> None:
    """Delete those of these bodies that no page and no document uses, and that no crawl is about to."""
    for chunk in bulk.chunks(digests):
        locked = Body.objects.filter(pk__in=chunk).select_for_update(skip_locked=True).values_list("pk", flat=True)
        # A second statement, so that it sees whatever was committed before the locks were taken.
        unused = Body.objects.filter(
            ~Exists(Page.objects.filter(body=OuterRef("pk"))),
            ~Exists(Page.objects.filter(previous_body=OuterRef("pk"))),
            ~Exists(Document.objects.filter(body=OuterRef("pk"))),
            pk__in=list(locked),
        )
        scans = list(Scan.objects.filter(bodies__in=chunk).values_list("pk", flat=True))
        unused.only("pk").delete()
        if scans:
            free = Scan.objects.filter(pk__in=scans).select_for_update(skip_locked=True).values_list("pk", flat=True)
            Scan.objects.filter(pk__in=list(free), bodies=None).only("pk").delete()
