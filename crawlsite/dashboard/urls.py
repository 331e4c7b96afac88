from django.contrib.auth import views as auth
from django.urls import include, path
from django.views.generic import TemplateView

_soon = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", _soon, name="home"),
    path("login/", auth.LoginView.as_view(template_name="base.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", _soon, name="password"),
    path("topics/new/", _soon, name="launch"),
    path("topics/<int:topic>/", _soon, name="topic"),
    path("topics/<int:topic>/edit/", _soon, name="topic-edit"),
    path("topics/<int:topic>/copy/", _soon, name="topic-copy"),
    path("crawls/<int:crawl>/", _soon, name="crawl"),
    path("crawls/<int:crawl>/results/", _soon, name="crawl-results"),
    path("crawls/<int:crawl>/directories/", _soon, name="crawl-tree"),
    path("crawls/<int:crawl>/pages/<int:number>/", _soon, name="page"),
    path("", include("crawlsite.dashboard.links.urls")),
    path("", include("crawlsite.dashboard.steering.urls")),
    path("", include("crawlsite.dashboard.collection.urls")),
    path("", include("crawlsite.dashboard.comparing.urls")),
]
