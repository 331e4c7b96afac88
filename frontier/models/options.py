"""The settings that a topic saves and that each of its crawls copies."""

import math
from collections.abc import Callable, Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from extraction.reasons import RefusedError
from frontier.inputs.searches import is_search, with_keywords
from frontier.inputs.seeds import parse_seeds
from frontier.relevance import glossary
from frontier.relevance.keywords import Keywords
from frontier.wording import in_words

MOST_EXAMPLES = 50  # the classifier is trained again as each arrives


def _accepted_by(parse: Callable[[Any], Any], text: object) -> Any:
    try:
        return parse(text)
    except RefusedError as error:
        raise ValidationError(in_words(error.reason), code=error.reason.code) from error


def validate_seeds(text: str) -> None:
    _accepted_by(parse_seeds, text)


def validate_keywords(text: str) -> None:
    _accepted_by(Keywords.parse, text)


def validate_translations(translations: object) -> None:
    _accepted_by(glossary.check, translations)


def validate_examples(text: str) -> None:
    if len(_accepted_by(parse_seeds, text)) > MOST_EXAMPLES:
        raise ValidationError(_("Give at most %(limit)s example pages."), params={"limit": MOST_EXAMPLES})


def validate_number(value: float) -> None:
    """NaN is neither too small nor too large."""
    if math.isnan(value):
        raise ValidationError(_("Enter a number."), code="invalid")


def between(least: float, most: float) -> list[Callable[[Any], None]]:
    return [validate_number, MinValueValidator(least), MaxValueValidator(most)]


class StrategyName(models.TextChoices):
    ADAPTIVE = "adaptive", _("Adaptive")
    CHAINS = "chains", _("Directory chains")
    BEST_FIRST = "best-first", _("Best first")
    BFS = "bfs", _("Breadth first")


class ScopeKind(models.TextChoices):
    DIRECTORY = "directory", _("The seeds' directories")
    HOST = "host", _("The seeds' hosts")
    DOMAIN = "domain", _("The seeds' domains")
    WEB = "web", _("The whole web")


class Translate(models.TextChoices):
    MISSING = "missing", _("Into a language that has no keywords")
    ALWAYS = "always", _("Always")
    NEVER = "never", _("Never")
    OFFERED = "offered", _("Not decided yet")  # of a topic that is older than translations. It has none meanwhile


class Options(models.Model):
    seeds = models.TextField(
        _("seeds"),
        validators=[validate_seeds],
        help_text=_(
            "Where to start, one address a line. index_{1..50}.html stands for fifty pages, "
            "and search?q={keyword} for one search a keyword."
        ),
    )
    keywords = models.TextField(
        _("keywords"),
        blank=True,
        validators=[validate_keywords],
        help_text=_(
            'Separated by commas. A "quoted phrase" counts only whole; a +word must occur; (a | b) is either of two.'
        ),
    )
    translate = models.CharField(
        _("translate the keywords"), max_length=10, choices=Translate, default=Translate.MISSING
    )
    translations = models.JSONField(
        _("translations"),
        blank=True,
        default=dict,
        validators=[validate_translations],
        help_text=_("Each word of the keywords, with its senses in the other language."),
    )
    dictionary_senses = models.JSONField(default=dict, blank=True, editable=False)  # the translations that it supplied
    excluded_words = models.TextField(
        _("words to exclude"),
        blank=True,
        validators=[validate_keywords],
        help_text=_("A page that holds one of these is not relevant."),
    )
    examples = models.TextField(
        _("example pages"),
        blank=True,
        validators=[validate_examples],
        help_text=_("Addresses of pages like those you want, one a line."),
    )
    strategy = models.CharField(_("strategy"), max_length=20, choices=StrategyName, default=StrategyName.ADAPTIVE)
    scope = models.CharField(_("scope"), max_length=20, choices=ScopeKind, default=ScopeKind.DOMAIN)
    max_pages = models.PositiveIntegerField(_("page limit"), default=1000, validators=between(1, 100_000_000))
    max_host_pages = models.PositiveIntegerField(
        _("page limit per host"),
        null=True,
        blank=True,
        validators=between(1, 100_000_000),
        help_text=_("Empty lets each host earn its share."),
    )
    max_depth = models.PositiveIntegerField(
        _("depth limit"),
        null=True,
        blank=True,
        validators=between(0, 1_000_000),
        help_text=_("Links from a seed. Empty means no limit."),
    )
    threshold = models.FloatField(
        _("threshold"), default=0.02, validators=between(0, 1), help_text=_("The least score of a relevant page.")
    )
    stop_at = models.CharField(
        _("stop at text"), max_length=500, blank=True, help_text=_("End at the first page that holds this text.")
    )
    stop_when_dry = models.BooleanField(_("stop when the harvest dries up"), default=False)
    sitemaps = models.BooleanField(_("read sitemaps and feeds"), default=False)
    scripts = models.BooleanField(
        _("run scripts"), default=False, help_text=_("Opens pages in a browser, where that shows more links or text.")
    )
    files = models.BooleanField(
        _("read attached files"),
        default=False,
        help_text=_(
            "Downloads documents (PDF, Office, WPS, OpenDocument, OFD) and archives, and recognises the text "
            "of scans and pictures. Each file counts as a page."
        ),
    )
    delay = models.FloatField(
        _("delay"), default=1, validators=between(0, 3600), help_text=_("Seconds between two requests to one host.")
    )
    concurrency = models.PositiveIntegerField(
        _("concurrency"), default=8, validators=between(1, 256), help_text=_("The most requests in flight.")
    )
    timeout = models.FloatField(
        _("timeout"), default=30, validators=between(0.1, 120), help_text=_("Seconds for one whole request.")
    )
    allow_private = models.BooleanField(
        _("allow private addresses"),
        default=False,
        help_text=_("Opens the seeds' own hosts and ports on a private network, and nothing else."),
    )

    class Meta:
        abstract = True

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """Words to exclude, and seeds that hold `{keyword}`, can be judged only together with the keywords."""
        super().clean_fields(exclude)
        for name, parse in (("seeds", lambda: self.seed_urls), ("excluded_words", self.parsed_keywords)):
            if not {name, "keywords"}.intersection(exclude or ()):
                try:
                    parse()
                except RefusedError as error:
                    raise ValidationError({name: in_words(error.reason)}) from error

    @property
    def seed_urls(self) -> list[str]:
        return self.urls_of(self.seeds)

    @property
    def example_urls(self) -> list[str]:
        return parse_seeds(self.examples, routes=self.scripts) if self.examples.strip() else []

    def urls_of(self, seeds: str) -> list[str]:
        """Raises RefusedError."""
        urls = parse_seeds(seeds, routes=self.scripts)
        if not any(map(is_search, urls)):
            return urls
        forms = Keywords.parse(self.keywords, translations=self.translations if self.is_translated else None).forms
        return with_keywords(urls, [form.typed for form in forms], [form.in_translation for form in forms])

    def default_name(self, length: int) -> str:
        """Its keywords, or else its first seed."""
        first = next(iter(self.seeds.split()), "").split("://")[-1].rstrip("/")
        return Truncator(" ".join(self.keywords.split()) or first).chars(length)

    @property
    def is_translated(self) -> bool:
        return self.translate in (Translate.MISSING, Translate.ALWAYS)

    @property
    def translated_words(self) -> list[glossary.Word]:
        keywords = self.parsed_keywords()
        words = (word for form in (*keywords.forms, *keywords.excluded) for word in form.translation)
        return [word for word in dict.fromkeys(words) if word.senses]

    @property
    def unconfirmed_words(self) -> set[str]:
        """Those whose senses stand as the dictionary supplied them, in whatever order."""
        supplied = self.dictionary_senses
        return {
            word for word in supplied if word in self.translations and {*supplied[word]} == {*self.translations[word]}
        }

    def parsed_keywords(self) -> Keywords:
        translations = self.translations if self.is_translated else None
        return Keywords.parse(self.keywords, self.excluded_words, translations, self.unconfirmed_words)

    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*OPTION_NAMES, "dictionary_senses")}


OPTION_NAMES = tuple(field.name for field in Options._meta.fields if field.editable)
