"""What a topic knows across its crawls."""

import zlib

from django.db import models
from django.utils.translation import gettext_lazy as _

from frontier.models.topics import Topic


class Body(models.Model):
    """A page's bytes and main text, compressed, once per content hash."""

    digest = models.CharField(max_length=64, primary_key=True)  # SHA-256 of the bytes
    size = models.PositiveIntegerField()  # of both values, as stored; ahead of them, so SQLite reads it alone
    data = models.BinaryField()
    text_data = models.BinaryField()

    def __str__(self) -> str:
        return self.digest

    @property
    def content(self) -> bytes:
        return zlib.decompress(self.data)

    @property
    def text(self) -> str:
        return zlib.decompress(self.text_data).decode()


class Described(models.Model):
    """What was read off a copy of a page."""

    language = models.CharField(_("language"), max_length=3, blank=True)
    published = models.DateField(_("published"), null=True, blank=True)  # only if the page states it
    attachments = models.JSONField(_("attachments"), default=list, blank=True)  # each with `url`, `name` and `kind`
    duplicate_group = models.BigIntegerField(null=True, blank=True)  # shared by copies of one text; see `Fingerprint`

    class Meta:
        abstract = True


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
    withheld = models.BooleanField(default=False)  # noindex or a soft 404: known to recrawls, but never shown

    # What a recrawl plans by.
    depth = models.PositiveIntegerField(default=0)
    parent = models.TextField(blank=True)
    visits = models.PositiveIntegerField(default=0)
    changes = models.PositiveIntegerField(default=0)
    revealed = models.PositiveIntegerField(default=0)  # the most new URLs that one visit brought: a hub has many

    # Copied from its latest page whenever that is judged.
    score = models.FloatField(_("score"), null=True, blank=True)
    relevant = models.BooleanField(_("relevant"), default=False)

    mark = models.BooleanField(null=True, blank=True)  # the user's verdict, which overrides ours
    marked_at = models.DateTimeField(null=True, blank=True)
    lesson = models.BinaryField(null=True, blank=True)  # its `Terms`, while it is marked

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "digest"], name="one_document_per_key")]
        indexes = [
            models.Index(fields=["topic"], condition=models.Q(mark__isnull=False), name="marked_documents"),
            models.Index(fields=["topic", "-id", "withheld", "relevant", "duplicate_group"], name="documents_in_order"),
            models.Index(fields=["duplicate_group", "topic"], name="duplicate_documents"),
        ]

    def __str__(self) -> str:
        return self.url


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
