"""The filter above a list of pages or documents. Its export links carry the same query string."""

from collections.abc import Iterable
from typing import Any, Self

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from crawlsite.dashboard.lists import LARGEST_ID
from crawlsite.dashboard.widgets import LongSelect
from frontier.corpus.filters import ANY_CHANGE, READABLE, DateOrder, Filter, Verdict, typed_host
from frontier.inputs.scope import site_of
from frontier.models import Change, Crawl, CrawlHost, KindChoice, Source, Topic
from frontier.relevance.queries import LONGEST_QUERY
from frontier.sources import library

SUGGESTED_HOSTS = 100
DAY = forms.DateInput({"type": "date"})
KINDS = [(READABLE, _("Articles and files")), *KindChoice.choices, ("", _("All pages"))]
CHANGES = [(ANY_CHANGE, _("New, changed or gone")), *Change.choices]
BOUNDS = {"since": _("From %(day)s"), "until": _("Until %(day)s")}


class DaysForm(forms.Form):
    since = forms.DateField(label=_("From"), required=False, widget=DAY)
    until = forms.DateField(label=_("Until"), required=False, widget=DAY)

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The last day comes before the first."))
        return self.cleaned_data


class FilterForm(DaysForm):
    q = forms.CharField(label=_("Words"), required=False, max_length=LONGEST_QUERY, widget=forms.SearchInput)
    verdict = forms.ChoiceField(label=_("Verdict"), required=False, choices=[("", _("Any")), *Verdict.choices])
    host = forms.CharField(label=_("Host"), required=False, max_length=300)
    source = forms.ModelChoiceField(
        Source.objects.filter(is_draft=False).defer("days", "faults").order_by("name"),
        label=_("Source"),
        required=False,
        empty_label=_("Any"),
        widget=LongSelect,
    )
    change = forms.ChoiceField(
        label=pgettext_lazy("noun", "Change"), required=False, choices=[("", _("Any")), *CHANGES]
    )
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=KINDS, initial=READABLE)
    order = forms.ChoiceField(label=_("Order"), required=False, choices=[("", _("Best match")), *DateOrder.choices])
    moved_by = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID, widget=forms.HiddenInput)
    hosts: Iterable[str] | None = None  # the field is shown only where some are offered
    has_sources = False  # likewise

    @classmethod
    def of_screen(cls, request: HttpRequest, **defaults: str) -> Self:
        """A screen starts with articles and files. Its links, exports included, take its filter from the request."""
        query = request.GET.copy()
        for name, value in {"kind": READABLE, **defaults}.items():
            query.setdefault(name, value)
        request.GET = query  # type: ignore[assignment]
        return cls(query)

    def clean_host(self) -> str:
        return typed_host(self.cleaned_data["host"])

    def offer_hosts(self, crawl: Crawl | None) -> None:
        """Those that gave it the most pages are suggested."""
        hosts = CrawlHost.objects.filter(crawl=crawl, pages__gt=0).order_by("-pages")
        self.hosts = hosts.values_list("name", flat=True)[:SUGGESTED_HOSTS]
        self.fields["host"].widget.attrs["list"] = "hosts"

    def offer_sources(self, topics: list[int]) -> None:
        """After `offer_hosts`: a host is then asked for only where the sources do not cover them all."""
        offered, chosen = library.origins_of(topics), self.filter.source
        labels = library.labels(offered)
        if chosen:
            labels.setdefault(chosen.pk, chosen.name)
        self.fields["source"].widget.choices, self.has_sources = [("", _("Any")), *labels.items()], bool(labels)
        covered = set(offered.values_list("host", flat=True))
        if not self["host"].value() and covered.issuperset(map(site_of, self.hosts or ())):
            self.hosts = None

    @property
    def summary(self) -> list[object]:
        """What is chosen in the fields that a phone folds away."""
        self.is_valid()
        unfolded = ("q", "verdict", "moved_by")
        chosen = {name: value for name, value in self.cleaned_data.items() if value and name not in unfolded}
        return [self._in_words(name, value) for name, value in chosen.items()]

    def _in_words(self, name: str, value: object) -> object:
        if name in BOUNDS:
            return BOUNDS[name] % {"day": value}
        return dict(getattr(self.fields[name], "choices", ())).get(value, value) if isinstance(value, str) else value

    @property
    def filter(self) -> Filter:
        """Of the fields that are valid. A screen shows the others' errors, and lists nothing."""
        self.is_valid()
        given = {"query" if name == "q" else name: value for name, value in self.cleaned_data.items()}
        return Filter(**{name: value for name, value in given.items() if name not in ("order", "topic")})

    @property
    def date_order(self) -> str:
        """Empty for the list's own order."""
        self.is_valid()
        return str(self.cleaned_data.get("order", ""))


class SearchForm(FilterForm):
    """Of a search across topics."""

    topic = forms.ModelChoiceField(
        Topic.objects.filter(deleting=False).only("name").order_by("name"),
        label=_("Topic"),
        required=False,
        empty_label=_("Any"),
        widget=LongSelect,
    )

    @property
    def topics(self) -> list[Topic]:
        """The one that is chosen, or else all."""
        self.is_valid()
        chosen = self.cleaned_data.get("topic")
        return [chosen] if chosen else list(Topic.objects.filter(deleting=False).only("name").order_by("pk"))

    @property
    def asks_something(self) -> bool:
        """Whether any field differs from how the screen opens."""
        self.is_valid()
        is_other_kind = self.data.get("kind", READABLE) != READABLE
        return is_other_kind or any(value for name, value in self.cleaned_data.items() if name != "kind")
