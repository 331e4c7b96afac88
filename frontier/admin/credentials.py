"""Cookies and headers for sites that an administrator has an account on. They go in, and are never shown."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from extraction.reasons import RefusedError
from frontier.admin.base import AdministratorsAdmin
from frontier.fetching.http.headers import SENDABLE_VALUE, may_be_added
from frontier.inputs.scope import origin_of
from frontier.models import HostCredential, Topic
from frontier.models.encrypted import Locked
from frontier.review.addresses import one_address
from frontier.wording import enumerated

LONGEST = 8000  # characters; servers refuse a longer header
ADVICE = _(
    "Use an account that can only read. A crawl leaves links to log out or delete alone, but cannot know every link "
    "that changes something. Everyone who can open these topics sees what the account sees."
)


class _WriteOnlyTextarea(forms.Textarea):
    def format_value(self, value: Any) -> None:
        return None


def _secret_field(label: Any, help_text: Any) -> forms.CharField:
    widget = _WriteOnlyTextarea({"rows": 3, "cols": 80, "autocomplete": "off", "spellcheck": "false"})
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=LONGEST, widget=widget)


class CredentialForm(forms.ModelForm[HostCredential]):
    cookie = _secret_field(_("Cookie"), _("The Cookie header that your browser sends there, such as id=1; token=2."))
    headers = _secret_field(
        _("Headers"),
        _(
            "One a line, such as Authorization: Bearer 123. What you enter replaces both; "
            "leave both empty to keep them."
        ),
    )
    topics = forms.ModelMultipleChoiceField(
        Topic.objects.filter(deleting=False).order_by("name"),
        label=_("Topics"),
        help_text=_("Only these topics use it."),
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        help_texts = {"origin": _("It is sent only over HTTPS, to this one host and port. www. makes another host.")}

    def clean_origin(self) -> str:
        text = self.cleaned_data["origin"]
        try:
            origin = origin_of(one_address(text if "://" in text else f"https://{text}"))
        except RefusedError:
            origin = ""
        if not origin.startswith("https:"):
            raise forms.ValidationError(_("Give one HTTPS site, such as https://www.example.com."))
        return origin

    def clean_cookie(self) -> str:
        cookie: str = self.cleaned_data["cookie"]
        if cookie.lower().startswith("cookie:"):
            cookie = cookie.partition(":")[2].strip()
        if cookie and not ("=" in cookie and SENDABLE_VALUE.fullmatch(cookie)):
            raise forms.ValidationError(_("Give one line of name=value pairs, with semicolons between them."))
        return cookie

    def clean_headers(self) -> list[tuple[str, str]]:
        pairs = []
        for number, line in enumerate(self.cleaned_data["headers"].split("\n"), start=1):
            name, _colon, value = map(str.strip, line.partition(":"))
            if value and may_be_added(name, value):
                pairs.append((name, value))
            elif line.strip():
                message = _(
                    "Line %(line)s is not “Name: value”, or names a header that Crawlsite sets itself, such as Host, "
                    "Cookie or User-Agent."
                )
                raise forms.ValidationError(message % {"line": number})
        return pairs

    def clean(self) -> None:
        super().clean()
        if not (self.instance.pk or self.data.get("cookie", "").strip() or self.data.get("headers", "").strip()):
            raise forms.ValidationError(_("Give a cookie or a header."))

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and (self.data.get("cookie") or self.data.get("headers")):
            self.add_error(None, _("Enter the cookie and the headers again: they are never shown."))


@admin.register(HostCredential)
class HostCredentialAdmin(AdministratorsAdmin[HostCredential]):
    form = CredentialForm
    list_display = ("origin", "holds", "used_in", "note", "given_by", "given_at")
    list_select_related = ["given_by"]
    search_fields = ["origin", "note"]
    ordering = ["origin"]

    def get_fieldsets(self, request: HttpRequest, obj: HostCredential | None = None) -> Any:
        known = ["holds", "given_by", "given_at"] if obj else []
        return [(None, {"description": ADVICE, "fields": ["origin", *known, "cookie", "headers", "topics", "note"]})]

    def get_readonly_fields(self, request: HttpRequest, obj: HostCredential | None = None) -> list[str]:
        """With another site, the secret would go where its giver did not send it."""
        return ["origin", "holds", "given_by", "given_at"] if obj else []

    @method_decorator(sensitive_post_parameters("cookie", "headers"))
    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: HostCredential, form: CredentialForm, change: bool) -> None:
        if form.cleaned_data["cookie"] or form.cleaned_data["headers"]:
            obj.secret_cookie, obj.secret_headers = form.cleaned_data["cookie"], form.cleaned_data["headers"]
            obj.given_by_id, obj.given_at = request.user.pk, timezone.now()
        obj.save()

    @admin.display(description=_("holds"))
    def holds(self, credential: HostCredential) -> str:
        parts = (gettext("Cookie"), credential.secret_cookie), (gettext("Headers"), credential.secret_headers)
        if any(isinstance(secret, Locked) for _name, secret in parts):
            return gettext("Nothing that this secret key opens. Enter it again.")
        return enumerated(name for name, secret in parts if secret)

    @admin.display(description=_("topics"))
    def used_in(self, credential: HostCredential) -> str:
        return enumerated(credential.topics.filter(deleting=False).values_list("name", flat=True))
