"""What a topic knows across its crawls."""

import zlib
from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from extraction.reasons import Reason
from frontier.models.topics import Topic
from frontier.reading.transcripts import Transcript
from frontier.wording import in_words

# Lists are filtered and counted within the index that orders them: reading the rows takes a second.
LISTED_BY = ("relevant", "duplicate_group", "host", "kind", "joined")
DOCUMENTS_LISTED_BY = ("withheld", "moved_to_id", *LISTED_BY)
BY_ID = ("-id", *DOCUMENTS_LISTED_BY, "published", "first_seen", "gone")
BY_DATE = ("-published", *DOCUMENTS_LISTED_BY, "id", "first_seen", "gone")
ACROSS_BY = ("topic", "digest")  # what a list of several topics needs besides


class Body(models.Model):
    """A page's bytes and the text that was read off them, compressed, and stored once for all who got the same."""

    digest = models.CharField(max_length=64, primary_key=True)  # see `corpus.bodies.key`
    size = models.PositiveIntegerField()  # of its values, as stored; ahead of them, so SQLite reads it alone
    data = models.BinaryField()
    text_data = models.BinaryField()
    layout_data = models.BinaryField(null=True, blank=True)  # the rest of its `Transcript`
    rendered_data = models.BinaryField(null=True, blank=True)  # the page after its scripts, if that is what was read

    def __str__(self) -> str:
        return self.digest

    @property
    def content(self) -> bytes:
        return zlib.decompress(self.data)

    @property
    def rendered(self) -> bytes:
        return zlib.decompress(self.rendered_data) if self.rendered_data else b""

    @property
    def text(self) -> str:
        return self.text_in(self.text_data)

    @staticmethod
    def text_in(text_data: bytes | memoryview) -> str:
        return zlib.decompress(text_data).decode()

    @property
    def transcript(self) -> Transcript:
        return Transcript.unpacked(self.text, self.layout_data)


class KindChoice(models.TextChoices):
    """The values of `PageKind`, with their labels."""

    ARTICLE = "article", _("Article")
    LIST = "list", _("List")
    FILE = "file", _("File")
    OTHER = "other", _("Other")


class Described(models.Model):
    """What was read off a copy of a page."""

    language = models.CharField(_("language"), max_length=3, blank=True)
    published = models.DateField(_("published"), null=True, blank=True)
    published_inferred = models.BooleanField(default=False)  # from its list row or its address
    kind = models.CharField(_("kind"), max_length=10, choices=KindChoice, blank=True)  # empty until it is classified
    headline = models.TextField(_("headline"), blank=True)
    author = models.TextField(_("author"), blank=True)
    credit = models.TextField(_("credit"), blank=True)
    document_number = models.TextField(_("document number"), blank=True)
    part = models.PositiveSmallIntegerField(default=1)  # of an article in parts
    part_of = models.BigIntegerField(null=True, blank=True)  # the digest of part 1, on the later ones
    joined = models.BooleanField(default=False)  # whether part 1 holds this one's text, and stands for it
    attachments = models.JSONField(_("attachments"), default=list, blank=True)  # each with `url`, `name` and `kind`
    file_name = models.TextField(blank=True, db_default="")  # to save a file under; empty for a page
    unread = models.JSONField(null=True, blank=True)  # the code and parameters of why a file's text is not whole
    recognised = models.BooleanField(default=False, db_default=False)  # whether any of its text was read off pictures
    notice = models.BigIntegerField(null=True, blank=True)  # the digest of the page that a file is attached to
    own_score = models.FloatField(null=True, blank=True)  # a notice's, while `score` is an attachment's
    duplicate_group = models.BigIntegerField(null=True, blank=True)  # shared by copies of one text; see `Fingerprint`

    class Meta:
        abstract = True

    @property
    def why_unread(self) -> str:
        return in_words(Reason(self.unread["code"], self.unread["params"])) if self.unread else ""

    @property
    def is_only_listed(self) -> bool:
        """Whether its page could not be read, so that it holds only what its list said of it."""
        return bool(self.unread) and not self.content_type and not self.file_name  # type: ignore[attr-defined]

    @property
    def heading(self) -> str:
        """What to call it in a list."""
        return self.headline or self.title  # type: ignore[attr-defined]


class Document(Described):
    """One URL key within a topic, with its last good copy."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="documents", db_index=False)
    digest = models.BigIntegerField()  # of its key
    url = models.TextField(_("URL"))
    host = models.CharField(_("host"), max_length=300)
    title = models.TextField(_("title"), blank=True)
    body = models.ForeignKey(Body, models.PROTECT, related_name="documents")
    content_type = models.TextField(blank=True)
    robots = models.JSONField(default=list, blank=True)  # X-Robots-Tag directives, which a 304 need not repeat
    etag = models.TextField(blank=True)
    last_modified = models.TextField(blank=True)
    first_seen = models.DateTimeField(_("first seen"))
    last_seen = models.DateTimeField(_("last seen"))
    gone = models.BooleanField(_("gone"), default=False)
    # Listed instead. Its index leaves out the nulls, or SQLite would take it for the way to those that have not moved.
    moved_to = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False)
    replaced_by = models.BigIntegerField(null=True, blank=True)  # the digest of the file that its notice now links to
    withheld = models.BooleanField(default=False)  # noindex or a soft 404: known to recrawls, but never shown
    reader = models.PositiveSmallIntegerField(default=1)  # the `READER` that read its copy
    saved_reading = models.BinaryField(null=True, blank=True)  # see `reading.saved`
    kind_as_read = models.CharField(max_length=10, null=True, blank=True)  # noqa: DJ001  # set while a user overrules it

    # What a recrawl plans by.
    depth = models.PositiveIntegerField(default=0)
    parent = models.TextField(blank=True)
    waiver = models.TextField(blank=True, db_default="")  # as on its candidate; empty once plain links have led here
    visits = models.PositiveIntegerField(default=0)
    changes = models.PositiveIntegerField(default=0)
    revealed = models.PositiveIntegerField(default=0)  # the most new URLs that one visit brought: a hub has many

    # Its verdict: see `corpus.verdicts`.
    terms = models.BinaryField(null=True, blank=True)  # a stamp, and its `Terms`
    score = models.FloatField(_("score"), null=True, blank=True)
    relevant = models.BooleanField(_("relevant"), default=False)
    nearness = models.FloatField(null=True, blank=True)  # of a near miss: its score, had no word ruled it out
    moved_by = models.BigIntegerField(null=True, blank=True)  # the id of the document whose mark last changed that

    mark = models.BooleanField(null=True, blank=True)  # the user's verdict, which overrides ours
    marked_at = models.DateTimeField(null=True, blank=True)
    dismissed = models.BooleanField(default=False, db_default=False)  # put away as news, which is no verdict

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "digest"], name="one_document_per_key")]
        indexes = [
            models.Index(fields=["topic"], condition=models.Q(mark__isnull=False), name="marked_documents"),
            models.Index(fields=["topic", *BY_ID], name="documents_in_order"),
            models.Index(fields=["topic", *BY_DATE], name="documents_by_date"),
            models.Index(fields=[*BY_ID, *ACROSS_BY], name="all_documents_in_order"),
            models.Index(fields=[*BY_DATE, *ACROSS_BY], name="all_documents_by_date"),
            models.Index(fields=["digest"], name="documents_by_address"),
            models.Index(fields=["part_of", "topic"], condition=models.Q(part_of__isnull=False), name="later_parts"),
            models.Index(fields=["moved_to"], condition=models.Q(moved_to__isnull=False), name="moved_documents"),
            models.Index(fields=["duplicate_group", "topic"], name="duplicate_documents"),
            models.Index(fields=["moved_by"], condition=models.Q(moved_by__isnull=False), name="moved_by_a_mark"),
            models.Index(fields=["topic", "-nearness"], condition=models.Q(nearness__isnull=False), name="near_misses"),
            models.Index(
                fields=["replaced_by", "topic"], condition=models.Q(replaced_by__isnull=False), name="replaced_files"
            ),
        ]

    def __str__(self) -> str:
        return self.url

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **options: Any) -> Self:
        """Django seeks each of the many fields among those loaded, which in a list is a third of the loading."""
        return super().from_db(db, set(field_names), values, **options)


class Fingerprint(models.Model):
    """A key that leads to a group of duplicates. The row whose key is the group itself holds the group's sketch."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="fingerprints", db_index=False)
    key = models.BigIntegerField()
    group = models.BigIntegerField()
    sketch = models.BinaryField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "key"], name="one_group_per_key")]

    def __str__(self) -> str:
        return str(self.key)


class Example(models.Model):
    """The words of one of a crawl's example pages."""

    crawl = models.ForeignKey("Crawl", models.CASCADE, related_name="example_pages")
    url = models.TextField()
    terms = models.BinaryField()

    def __str__(self) -> str:
        return self.url
