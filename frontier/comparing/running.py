"""A comparison's runs go one after another, so that each can replay what those before it downloaded."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django_q.tasks import async_task

from frontier.engine.control import launch, resume, stop
from frontier.models import ACTIVE, ENDED, Comparison, Crawl, Topic

MOST_PAGES = 10_000  # in one run, so that the judge gets through all of them within one task
JUDGE_PATIENCE = timedelta(minutes=2)  # without a heartbeat for this long, the judge is called for again


@transaction.atomic
def compare(topic: Topic, strategies: Sequence[str], *, max_pages: int, stop_at: str = "") -> Comparison:
    comparison = Comparison.objects.create(topic=topic)
    for strategy in strategies:
        launch(
            topic,
            comparison=comparison,
            paused=True,
            strategy=strategy,
            max_pages=max_pages,
            stop_at=stop_at,
            stop_when_dry=False,  # every strategy gets the whole budget
        )
    _advance(comparison.pk)
    return comparison


def cut_short(comparison: Comparison) -> None:
    """Stop every run, the last first so that none is started. What they have so far is judged."""
    for run in comparison.crawls.order_by("-pk"):
        stop(run)


def after_crawl(crawl: Crawl, **_: Any) -> None:
    """A run that was taken up again after the verdict has made the results stale."""
    if crawl.comparison_id:
        Comparison.objects.filter(pk=crawl.comparison_id).update(results=None, heartbeat=None)
        _advance(crawl.comparison_id)


def advance_comparisons() -> None:
    """Take the next step wherever a crash came between two runs, or killed the judge."""
    idle = Comparison.objects.filter(results__isnull=True, topic__deleting=False).exclude(crawls__state__in=ACTIVE)
    due = Q(heartbeat=None) | Q(heartbeat__lt=timezone.now() - JUDGE_PATIENCE)
    for comparison_id in idle.filter(due).values_list("pk", flat=True):
        _advance(comparison_id)


def is_waiting(run: Crawl) -> bool:
    """Whether its turn is still to come. A run that was paused on its way has a reason."""
    return run.state == Crawl.State.PAUSED and not run.code


@transaction.atomic
def _advance(comparison_id: int) -> None:
    unjudged = Comparison.objects.filter(pk=comparison_id, results__isnull=True, topic__deleting=False)
    comparison = unjudged.select_for_update(of=["self"]).first()
    if not comparison:
        return
    unfinished = list(comparison.crawls.exclude(state__in=ENDED).order_by("pk"))
    if not unfinished:
        comparison.heartbeat = timezone.now()
        comparison.save(update_fields=["heartbeat"])
        async_task("frontier.comparing.judging.judge_comparison", comparison_id)
    elif all(map(is_waiting, unfinished)):
        resume(unfinished[0])
