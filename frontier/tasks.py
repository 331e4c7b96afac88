"""What django-q runs for a crawl. A task takes ids, and does nothing if its work is gone."""

from contextlib import suppress

from django.db import transaction

from frontier.engine.generations import SupersededError, lock
from frontier.engine.ledger import Ledger
from frontier.engine.scoring import Scoring
from frontier.engine.slices import run_slice
from frontier.models import ACTIVE, Crawl


def crawl_slice(crawl_id: int, generation: int) -> None:
    run_slice(crawl_id, generation)


def refresh_scores(crawl_id: int) -> None:
    """Score a resting crawl's pages again. Whoever changes it meanwhile enqueues this anew, if need be."""
    crawl = Crawl.objects.filter(pk=crawl_id, claimed=False, topic__deleting=False).exclude(state__in=ACTIVE).first()
    if crawl is None or crawl.progress.get("refreshed") is None:
        return
    ledger = Ledger(crawl)
    scoring = Scoring(ledger)
    with suppress(SupersededError):
        while ledger.progress.refreshed is not None:
            scoring.refresh_some()
            with transaction.atomic():
                lock(crawl)
                scoring.save()
                ledger.save()
                # Raising the generation makes a second task for this crawl give way.
                crawl.generation += 1
                Crawl.objects.filter(pk=crawl.pk).update(generation=crawl.generation)
