"""When a crawl is over, and in what state."""

from typing import Any

from django.utils import timezone

from extraction.reasons import Reason
from frontier.engine import reasons
from frontier.engine.ledger import Ledger
from frontier.models import Candidate, CandidateState, CrawlState, Role, reason_fields

LEAST_DRY_RUN = 200  # pages without a relevant one; a longer crawl is given a third of its length


def ending(ledger: Ledger, stopped_at: str) -> Reason | None:
    """Why no more pages are wanted, even if there are more."""
    crawl, progress = ledger.crawl, ledger.progress
    if stopped_at:
        return reasons.STOP_TEXT(url=stopped_at)
    if progress.errand:
        return Reason(**progress.ending) if progress.ending else crawl.reason
    if crawl.downloaded >= crawl.max_pages:
        return reasons.PAGE_LIMIT(limit=crawl.max_pages)
    if crawl.stop_when_dry and progress.barren >= max(LEAST_DRY_RUN, crawl.downloaded / 3):
        return reasons.DRIED_UP(pages=progress.barren)
    return None


def ended_fields(ledger: Ledger, reason: Reason) -> dict[str, Any]:
    state = CrawlState.STOPPED if reason.code == reasons.STOPPED.code else CrawlState.FINISHED
    read = Candidate.objects.filter(crawl=ledger.crawl, role=Role.SEED, state=CandidateState.DONE)
    if state == CrawlState.FINISHED and not ledger.crawl.downloaded and not read.exists():
        state, reason = CrawlState.FAILED, reasons.NO_SEED()
    return {"state": state, "ended_at": timezone.now(), "claimed": False, "runner": "", **reason_fields(reason)}
