"""The legacy link matcher against ours, over a whole crawl."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from frontier.models.crawls import Crawl

# A step takes seconds, but may wait behind a few slices for a worker.
PATIENCE = timedelta(minutes=3)


class LegacyStatistics(models.Model):
    crawl = models.OneToOneField(Crawl, models.CASCADE, primary_key=True, related_name="legacy_statistics")
    through = models.PositiveIntegerField(default=0)  # the number of the last page compared
    running = models.BooleanField(default=False)
    totals = models.JSONField(default=dict)  # a `linkreports.statistics.Totals`
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.crawl)

    @property
    def is_under_way(self) -> bool:
        """False too once its task seems to have been lost, so that it can be started again."""
        return self.running and timezone.now() - self.updated_at < PATIENCE


class ComparedPage(models.Model):
    crawl = models.ForeignKey(Crawl, models.CASCADE, related_name="compared_pages", db_index=False)
    number = models.PositiveIntegerField()  # the page's
    url = models.TextField()
    title = models.TextField(blank=True)
    totals = models.JSONField()  # a `Totals` of this page alone
    differences = models.PositiveIntegerField()  # wrong and missed links

    class Meta:
        constraints = [models.UniqueConstraint(fields=["crawl", "number"], name="one_comparison_per_page")]
        indexes = [models.Index(fields=["crawl", "-differences", "number"], name="pages_that_differ_most")]

    def __str__(self) -> str:
        return self.url


class WastedRequest(models.Model):
    """A URL that only the legacy method finds on some page, and that the crawl would have admitted."""

    crawl = models.ForeignKey(Crawl, models.CASCADE, related_name="wasted_requests", db_index=False)
    digest = models.BigIntegerField()  # of its key
    url = models.TextField()
    code = models.CharField(max_length=60)  # of its cause
    found_on = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["crawl", "digest"], name="one_wasted_request_per_key")]

    def __str__(self) -> str:
        return self.url
