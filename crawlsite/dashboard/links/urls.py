from django.urls import path

from crawlsite.dashboard.links import inspector, legacy, page

urlpatterns = [
    path("inspector/", inspector.inspector, name="inspector"),
    path("crawls/<int:crawl>/pages/<int:number>/links/", page.page_links, name="page-links"),
    path("crawls/<int:crawl>/legacy/", legacy.legacy, name="crawl-legacy"),
    path("crawls/<int:crawl>/legacy/start/", legacy.start, name="crawl-legacy-start"),
    path("crawls/<int:crawl>/legacy.csv", legacy.spreadsheet, name="crawl-legacy-csv"),
]
