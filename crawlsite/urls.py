from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from crawlsite.adminsite import register_screens

register_screens()

urlpatterns = [
    path("", include("crawlsite.dashboard.urls")),
    path("", include("crawlsite.operations.urls")),
    path("api/v1/", include("crawlsite.api.urls")),
    path("language/", login_not_required(set_language), name="set_language"),
    path("admin/", admin.site.urls),
]
