"""Where briefings go, and how their messages fared. Only an administrator sets a destination."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from crawlsite.dashboard.access import administrators_only, can_change, can_view
from crawlsite.dashboard.briefings.destination_forms import form_for
from crawlsite.dashboard.lists import paginate
from frontier.models import Channel, Destination, Message
from frontier.news.briefings import composing, delivery, drafting
from frontier.wording import enumerated


@administrators_only
@sensitive_post_parameters()
def add(request: HttpRequest, channel: str) -> HttpResponse:
    if channel not in Channel.values:
        raise Http404
    return _edit(request, Destination(channel=channel))


@administrators_only
@sensitive_post_parameters()
def edit(request: HttpRequest, destination: int) -> HttpResponse:
    return _edit(request, get_object_or_404(Destination, pk=destination))


@can_view
def log(request: HttpRequest, destination: int) -> HttpResponse:
    found = get_object_or_404(Destination, pk=destination)
    context = {
        "tab": "briefings",
        "destination": found,
        "has_failed": delivery.waiting().filter(destination=found, attempts__gt=0).exists(),
        **log_of(request, found.messages.all(), size=50),
    }
    return render(request, "dashboard/briefings/destination.html", context)


@can_change
@require_POST
def test(request: HttpRequest, destination: int) -> HttpResponse:
    composing.compose_test(get_object_or_404(Destination, pk=destination))
    return redirect("destination", destination)


@can_change
@require_POST
def retry(request: HttpRequest, destination: int) -> HttpResponse:
    delivery.retry_now(get_object_or_404(Destination, pk=destination))
    return redirect("destination", destination)


@can_change
@require_POST
def drop(request: HttpRequest, destination: int, message: int) -> HttpResponse:
    delivery.give_up(get_object_or_404(Destination, pk=destination).messages.filter(pk=message))
    return redirect("destination", destination)


@administrators_only
@transaction.atomic
def delete(request: HttpRequest, destination: int) -> HttpResponse:
    """Unsent news is owed to destinations, so a briefing would lose its own with the last of them."""
    found = get_object_or_404(Destination, pk=destination)
    drafting.lock(destinations=found.pk)
    dependent = (each for each in found.briefings.all() if each.destinations.count() == 1)
    if names := [_("“%(name)s”") % {"name": each.name} for each in dependent]:
        said = _(
            "Not deleted: it is the only destination of %(briefings)s, whose unsent news would be lost. "
            "First add another destination there, or delete the briefing."
        )
        messages.error(request, said % {"briefings": enumerated(names)})
        return redirect("destination", destination)
    if request.method != "POST":
        loss = _("Its secrets go with it, and so do the messages that are waiting for it.")
        return render(request, "dashboard/briefings/delete.html", {"name": found.name, "loss": loss})
    found.delete()
    messages.success(request, _("“%(name)s” is deleted.") % {"name": found.name})
    return redirect("briefings")


def log_of(request: HttpRequest, sent: QuerySet[Message], size: int) -> dict[str, Any]:
    """For `briefings/messages.html`."""
    rows = sent.select_related("destination").defer(*delivery.BULKY).order_by("-pk")
    return {"listed": paginate(request, rows, size=size), "is_sending": (sent & delivery.due()).exists()}


def _edit(request: HttpRequest, destination: Destination) -> HttpResponse:
    form, before = form_for(destination, request.POST or None), destination.recipients.split()
    if not form.is_valid():
        context = {"form": form, "destination": destination, "tab": "briefings"}
        return render(request, "dashboard/briefings/destination_form.html", context)
    with transaction.atomic():
        form.save()
        delivery.readdress(destination, before)
        delivery.retry_now(destination)
    messages.success(request, _("Saved. Send a test to see whether it works."))
    return redirect("destination", destination.pk)
