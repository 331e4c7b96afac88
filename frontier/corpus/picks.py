"""Which pick a document is. A pick follows its article to a new address, and to another topic if its own is deleted."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from frontier.models import Document, FolderEntry, Highlight, Note, Pick, PickAddress, Star, Topic
from frontier.storage import bulk


def existing(documents: Iterable[Document]) -> dict[int, int]:
    """The ids of their picks, by the ids of those that have one."""
    digests = {each.id: each.digest for each in documents}
    picks = dict(PickAddress.objects.filter(digest__in=bulk.listed(digests.values())).values_list("digest", "pick"))
    return {pk: picks[digest] for pk, digest in digests.items() if digest in picks}


@transaction.atomic
def pick_of(document: Document) -> Pick:
    """It is made if there is none."""
    if known := Pick.objects.filter(addresses=document.digest).first():
        return known
    pick = Pick.objects.create(document=latest(document))
    for digest in sorted(_addresses_of(document)):
        pick = _add_address(pick, digest)
    return pick


def copies(picks: QuerySet[Pick]) -> QuerySet[Document]:
    """Every topic's documents of these, at all their addresses."""
    return _in_live_topics().filter(digest__in=PickAddress.objects.filter(pick__in=picks).values("digest"))


def latest(document: Document) -> Document:
    """Itself, or what it has become by moving."""
    passed = {document.pk}
    while document.moved_to and document.moved_to.pk not in passed:
        document = document.moved_to
        passed.add(document.pk)
    return document


def follow_move(old: Document, new_digest: int) -> None:
    """Once the topic has the article at its new address. If both addresses were picked, they become one pick."""
    if pick := Pick.objects.filter(addresses__in=(old.digest, new_digest)).order_by("pk").first():
        pick = _add_address(_add_address(pick, old.digest), new_digest)
        pick.document = Document.objects.only("pk").get(topic=old.topic_id, digest=new_digest)
        pick.save()


def only_in(topics: Collection[int]) -> QuerySet[Pick]:
    """Those that no other topic has, and that would go with these."""
    return Pick.objects.filter(~Exists(_copies_outside(topics)), document__topic__in=topics)


def leave(topic: Topic) -> None:
    """Before it is deleted. Another topic's copy stands for each pick, and a pick that has none goes."""
    for chunk in bulk.chunks(list(only_in([topic.pk]).values_list("pk", flat=True))):
        Pick.objects.filter(pk__in=chunk).delete()
    best = _copies_outside([topic.pk]).order_by("withheld", "gone", "-last_seen").values("pk")[:1]
    Pick.objects.filter(document__topic=topic).update(document=Subquery(best))


def _in_live_topics() -> QuerySet[Document]:
    """Not named one by one, or SQLite would seek each digest in each of them."""
    return Document.objects.exclude(topic__in=Topic.objects.filter(deleting=True).values("pk"))


def _copies_outside(topics: Collection[int]) -> QuerySet[Document]:
    """Of the outer query's pick."""
    digests = PickAddress.objects.filter(pick=OuterRef(OuterRef("pk"))).values("digest")
    return _in_live_topics().filter(digest__in=digests).exclude(topic__in=topics)


def _addresses_of(document: Document) -> set[int]:
    """Its digest, and those that any topic has seen it move from or to."""
    found: set[int] = set()
    last = {document.digest}
    while last:
        found |= last
        known = _in_live_topics().filter(digest__in=last)
        moved = Document.objects.filter(Q(pk__in=known.values("moved_to")) | Q(moved_to__in=known.values("pk")))
        last = set(moved.values_list("digest", flat=True)) - found
    return found


def _add_address(pick: Pick, digest: int) -> Pick:
    """Returns the pick that then has it: one that had it already takes over all that is this one's."""
    other = PickAddress.objects.get_or_create(digest=digest, defaults={"pick": pick})[0].pick
    if other != pick:
        pick.stars.filter(user__in=other.stars.values("user")).delete()
        pick.entries.filter(folder__in=other.entries.values("folder")).delete()
        for model in (PickAddress, Star, Note, Highlight, FolderEntry):
            model.objects.filter(pick=pick).update(pick=other)
        pick.delete()
    return other
