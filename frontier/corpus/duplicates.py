"""Group copies of one text, at a cost that does not grow with the collection.

Each key of a text's `Signature` leads to one group. The group's sketch confirms the likeness, and the text of one of
its members that they are about the same matter.
"""

from collections.abc import Sequence

from frontier.events.particulars import Notice
from frontier.models import Body, Document, Fingerprint
from frontier.reading.readings import Content
from frontier.reading.signatures import Signature, likeness, packed, unpacked
from frontier.relevance.texts import Text
from frontier.storage import bulk

LIKENESS = 0.8  # the share of clauses that two texts must have in common
OPENING = 100_000  # characters in which their particulars are compared; a notice is far shorter


def assign_groups(topic_id: int, pages: Sequence[tuple[str, Content]]) -> list[int]:
    """For each URL and what it holds: the group of a text like it, or else a new one."""
    # Pages with no text, such as those that scripts fill in, are not copies of each other.
    signatures = [
        page.lookups.signature if page.text else Signature.of(Text(page.title), Text(url)) for url, page in pages
    ]
    topic = ("topic_id", topic_id)
    keys = {key for signature in signatures for key in (signature.exact, *signature.keys)}
    group_of: dict[int, int] = dict(bulk.select(Fingerprint, ("key", "group"), topic, "key", keys))
    stored = bulk.select(Fingerprint, ("key", "sketch"), topic, "key", set(group_of.values()))
    sketches = {group: unpacked(sketch) for group, sketch in stored}
    members = _Members(topic_id)
    groups, rows = [], []
    for signature, (_, content) in zip(signatures, pages, strict=True):
        notice = Notice(content.article.headline, content.text[:OPENING], content.article.document_number)
        near = dict.fromkeys(group_of[key] for key in signature.keys if key in group_of)
        alike = (group for group in near if likeness(signature.sketch, sketches.get(group, ())) >= LIKENESS)
        same = (group for group in alike if (member := members[group]) and not notice.differs_from(member))
        group = group_of.get(signature.exact) or next(same, None)
        if group is None:
            group = signature.exact
            sketches[group], members[group] = signature.sketch, notice
            for key in (group, *signature.keys):
                group_of.setdefault(key, group)
                sketch = packed(signature.sketch) if key == group else None
                rows.append({"topic_id": topic_id, "key": key, "group": group, "sketch": sketch})
        groups.append(group)
    bulk.upsert(Fingerprint, rows, unique=("topic_id", "key"))
    return groups


class _Members(dict[int, Notice | None]):
    """The first of each group, read when it is asked for."""

    def __init__(self, topic_id: int) -> None:
        self._topic_id = topic_id

    def __missing__(self, group: int) -> Notice | None:
        members = Document.objects.filter(topic_id=self._topic_id, duplicate_group=group).order_by("pk")
        self[group] = None
        for headline, text_data, number in members.values_list("headline", "body__text_data", "document_number")[:1]:
            self[group] = Notice(headline, Body(text_data=text_data).text[:OPENING], number)
        return self[group]
