"""What is typed on the steering screens."""

from django import forms
from django.utils.translation import gettext_lazy as _

from extraction.validation import MAX_URL_LENGTH
from frontier.models.options import validate_seeds
from frontier.review.fields import PatternField


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Part of a URL"), required=False, max_length=MAX_URL_LENGTH, widget=forms.SearchInput)
    host = forms.CharField(required=False, widget=forms.HiddenInput)
    thorough = forms.BooleanField(required=False)


class SeedsForm(forms.Form):
    seeds = forms.CharField(
        label=_("More seeds"),
        help_text=_("One address a line. They go first in the queue, and widen the scope as seeds do."),
        validators=[validate_seeds],
        widget=forms.Textarea(attrs={"rows": 3, "spellcheck": "false"}),
    )


class ExclusionForm(forms.Form):
    pattern = PatternField()


class TraceForm(forms.Form):
    url = forms.CharField(label=_("What happened to this URL?"), widget=forms.SearchInput)


class HostSearchForm(forms.Form):
    q = forms.CharField(label=_("Part of a host's name"), required=False, max_length=300, widget=forms.SearchInput)
