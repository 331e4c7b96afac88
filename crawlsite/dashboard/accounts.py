"""Logging in, and changing one's password."""

from django.contrib.auth import views
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from crawlsite.dashboard.setup import needs_setup
from crawlsite.operations.logins import ThrottledLoginForm


class Login(views.LoginView):
    form_class = ThrottledLoginForm
    extra_context = {"needs_setup": needs_setup}


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], views.PasswordChangeView):
    template_name = "registration/password.html"
    success_url = reverse_lazy("home")
    success_message = _("Your password has been changed.")
