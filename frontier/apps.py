from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from frontier.relevance import words


class FrontierConfig(AppConfig):
    name = "frontier"
    verbose_name = _("Crawling")

    def ready(self) -> None:
        words.configure(settings.CRAWLSITE_HOME, settings.CRAWLSITE_SEGMENTER)
