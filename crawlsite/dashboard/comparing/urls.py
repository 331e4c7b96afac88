from django.urls import path

from crawlsite.dashboard.comparing import launch, outcome

urlpatterns = [
    path("topics/<int:topic>/compare/", launch.compare_strategies, name="topic-compare"),
    path("comparisons/<int:comparison>/", outcome.outcome, name="comparison"),
    path("comparisons/<int:comparison>/stop/", outcome.stop, name="comparison-stop"),
]
