from functools import cache
from typing import Any, cast

from django.contrib.auth.decorators import login_not_required
from django.shortcuts import render
from django.urls import URLPattern, include, path
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema

from crawlsite.api import crawls, documents, news, picks, stories, topics, verdicts
from crawlsite.api.access import viewer
from crawlsite.api.errors import UnicodeParser, explain_refusals
from crawlsite.dashboard.access import can_view


class _Api(NinjaAPI):
    def get_openapi_schema(self, *, path_prefix: str | None = None, path_params: Any = None) -> OpenAPISchema:
        return _schema(self.get_root_path(path_params or {}) if path_prefix is None else path_prefix)


@cache
def _schema(path_prefix: str) -> OpenAPISchema:
    """It takes a fifth of a second to make, and changes only with the code."""
    return NinjaAPI.get_openapi_schema(api, path_prefix=path_prefix)


api = _Api(
    title="Crawlsite",
    version="1",
    description="Make a token under “API tokens” in your account’s menu, and give it to “Authorize”.",
    urls_namespace="api",
    auth=viewer,
    parser=UnicodeParser(),
    docs_url=None,  # its own page loads from a CDN, unless every command imports it as an app
)
explain_refusals(api)
for area in (topics, crawls, documents, verdicts, news, stories, picks):
    api.add_router("", area.router)

routes, app, namespace = api.urls
for route in routes:
    login_not_required(cast(URLPattern, route).callback)  # they ask for a token instead

urlpatterns = [
    path("", can_view(render), {"template_name": "api/docs.html"}, name="api-docs"),
    path("", include((routes, app), namespace)),
]
