"""The legacy link matcher against ours, over a whole crawl."""

from django.db import models

from frontier.models.crawls import Crawl


class LegacyStatistics(models.Model):
    crawl = models.OneToOneField(Crawl, models.CASCADE, primary_key=True, related_name="legacy_statistics")
    through = models.PositiveIntegerField(default=0)  # the number of the last page compared
    totals = models.JSONField(default=dict)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return str(self.crawl)
