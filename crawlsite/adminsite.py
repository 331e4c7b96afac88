"""Django's admin, with the dashboard's name, login and groups."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.apps import SimpleAdminConfig
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _


class Site(admin.AdminSite):
    site_header = site_title = "Crawlsite"
    index_title = _("Review and administration")
    enable_nav_sidebar = False  # the lists need the width

    def has_permission(self, request: HttpRequest) -> bool:
        """Being in one of the groups is enough: nobody has to be marked as staff as well."""
        return super().has_permission(request) or request.user.has_perm("frontier.view_rejectedlink")

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """There is one login page, the dashboard's."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        onward = urlencode({"next": request.GET.get("next") or reverse("admin:index")})
        return redirect(f"{resolve_url(settings.LOGIN_URL)}?{onward}")


class Config(SimpleAdminConfig):
    default_site = "crawlsite.adminsite.Site"


def register_screens() -> None:
    """Left until the routes are loaded, which a crawl never needs."""
    admin.autodiscover()
    # django-q2's own admin would let staff schedule any Python function.
    for model in apps.get_app_config("django_q").get_models():
        if admin.site.is_registered(model):
            admin.site.unregister(model)
