"""Throttled logins.

Failures count against the address that they came from, never against an account as such, so a stranger can lock out
nobody but themselves. Refused attempts are not counted, so every block ends.
"""

import ipaddress
import logging
from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from frontier.models import LoginAttempt

WINDOW_MINUTES = 15
MOST_PER_ACCOUNT = 5  # room for slips of the finger
MOST_PER_NETWORK = 30  # room for an office behind one address

logger = logging.getLogger(__name__)


def network_of(address: str) -> str:
    """One IPv6 customer commands a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


class ThrottledLoginForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username")
        if not username or not self.cleaned_data.get("password"):
            return super().clean()
        network = network_of(self.request.META.get("REMOTE_ADDR", "") if self.request else "")
        LoginAttempt.objects.filter(at__lt=timezone.now() - timedelta(minutes=WINDOW_MINUTES)).delete()
        # Written before the password is checked, so that guesses sent side by side count each other.
        attempt = LoginAttempt.objects.create(network=network, username=username)
        from_network = LoginAttempt.objects.filter(network=network)
        for_account = from_network.filter(username=username)
        if for_account.count() > MOST_PER_ACCOUNT or from_network.count() > MOST_PER_NETWORK:
            attempt.delete()
            logger.warning("Refused a login as %r from %s after too many failures", username, network)
            raise ValidationError(
                _("Too many failed logins. Try again in %(minutes)s minutes."),
                code="throttled",
                params={"minutes": WINDOW_MINUTES},
            )
        cleaned = super().clean()
        for_account.delete()
        return cleaned
