from django.contrib import admin
from django.urls import re_path

from crawlsite.operations.health import health
from crawlsite.operations.logins import ThrottledAdminLoginForm

admin.site.login_form = ThrottledAdminLoginForm

# Monitors seldom follow a redirect to the closing slash.
urlpatterns = [re_path(r"^health/?$", health, name="health")]
