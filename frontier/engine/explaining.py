"""Why a candidate has its place, a page its verdict, and a crawl so little to show."""

from collections import Counter
from collections.abc import Callable

from django.db.models import Count, Max

from extraction.reasons import Reason
from frontier.engine import reasons
from frontier.engine.download.overlooked import overlooked_sources, pages_by_source
from frontier.engine.download.shares import Sources
from frontier.engine.lifecycle.missed import describe_missed
from frontier.engine.lifecycle.progress import Progress
from frontier.engine.queue.entries import COLUMNS, Entry, Tier
from frontier.engine.score.notices import best_attachment
from frontier.engine.writer import OpenCrawl
from frontier.fetching import reasons as fetching
from frontier.fetching.browser.finding import find_browser, no_browser
from frontier.fetching.browser.reasons import SCRIPT_FAULTS
from frontier.models import Candidate, CandidateState, Crawl, KindChoice, Page, RejectedLink, Role, Stage
from frontier.relevance.terms import Terms, score_reasons
from frontier.wording import enumerated

FEW_PAGES = 10
MOST_NAMED = 3  # seeds or hosts in a piece of advice
MOST_LISTED = 10  # the same, in one sentence
SAMPLED_PAGES = 5000  # among which attachments are looked for
LONGEST_PATH = 100
TIERS = {
    Tier.LAST_TRY: reasons.FIRST_LAST_TRY,
    Tier.FORCED: reasons.FIRST_FORCED,
    Tier.EXAMPLE: reasons.FIRST_EXAMPLE,
    Tier.SEED: reasons.FIRST_SEED,
    Tier.BOOSTED: reasons.FIRST_BOOSTED,
    Tier.ATTACHMENT: reasons.FIRST_ATTACHMENT,
    Tier.PART: reasons.FIRST_PART,
    Tier.LISTING: reasons.FIRST_LISTING,
    Tier.HUB: reasons.FIRST_HUB,
    Tier.FRESH: reasons.FIRST_FRESH,
    Tier.KNOWN: reasons.FIRST_KNOWN,
    Tier.KNOWN_LATER: reasons.LAST_KNOWN,
}
SEED_ADVICE = {
    fetching.PRIVATE_ADDRESS.code: reasons.TRY_PRIVATE,
    fetching.ROBOTS_FORBIDS.code: reasons.TRY_OTHER_SEED,
    fetching.ROBOTS_UNREACHABLE.code: reasons.TRY_OTHER_SEED,
}
STAGE_ADVICE = {Stage.SCOPE: reasons.TRY_SCOPE, Stage.ROBOTS: reasons.TRY_ROBOTS, Stage.THRESHOLD: reasons.TRY_STRATEGY}


def explain_priority(candidate: Candidate) -> list[Reason]:
    entry = Entry.from_row([getattr(candidate, name) for name in COLUMNS])
    ahead = [TIERS[next(tier for tier in TIERS if entry.tier >= tier)]()] if entry.tier else []
    return ahead + OpenCrawl(candidate.crawl).strategy.explain(entry)


def explain_score(page: Page) -> list[Reason]:
    crawl = page.crawl
    if page.reason:
        verdict = page.reason
    elif page.mark is not None:
        verdict = reasons.MARKED_RELEVANT() if page.mark else reasons.MARKED_NOT_RELEVANT()
    elif page.score is None:
        verdict = reasons.NOT_SCORED()
    else:
        cause = reasons.REACHES if page.relevant else reasons.FALLS_SHORT
        verdict = cause(score=round(page.score, 4), threshold=crawl.threshold)
    words = score_reasons(Terms.from_bytes(page.terms), crawl.parsed_keywords()) if page.terms else []
    if file := best_attachment(page):
        by_file = reasons.BY_ATTACHMENT(name=file.headline)
        return [by_file, *words] if file.mark else [by_file, verdict, *words]
    return [verdict, *words]


def path_from_seed(page: Page) -> list[Page]:
    """The pages that led to this one, and itself; of a very long path, the end."""
    pages = Page.objects.filter(crawl_id=page.crawl_id).defer("terms", "headers")
    path = [page]
    while len(path) < LONGEST_PATH and (number := path[-1].found_on):
        if (parent := pages.filter(number=number).first()) is None:
            break
        path.append(parent)
    return path[::-1]


def diagnose(crawl: Crawl) -> list[Reason]:
    """What a user should know about a crawl: once it has ended, what it missed; if it found little, what to try."""
    if crawl.for_news:
        return []  # its sources say how they are doing
    notes = _about_scripts(crawl) + [reasons.JOINED(url=url) for url in crawl.joined[:MOST_NAMED]]
    if not crawl.has_ended:
        return notes
    is_dead_end = crawl.downloaded < FEW_PAGES and not crawl.queued and crawl.code != reasons.STOPPED.code
    sources = Sources(crawl)
    pages = pages_by_source(sources, dict(crawl.hosts.filter(pages__gt=0).values_list("name", "pages")))
    seeds = _failed_seeds(crawl, lambda host: is_dead_end or not pages[sources.of(host) or ""])
    named = {note.params.get("url") for note in seeds} - {None}
    for note, cause in describe_missed(crawl) if crawl.missed else ():
        notes += [] if note.params.get("url") in named else [note, cause]
    notes += seeds + (_dead_ends(crawl) if is_dead_end else _led_nowhere(crawl, sources, pages))
    if overlooked := [each.source for each in overlooked_sources(crawl)]:
        notes.append(reasons.BARELY_SEEN(count=len(overlooked), total=len(sources), names=_some(overlooked)))
    if crawl.code == reasons.STOPPED.code:
        return notes
    if crawl.code == reasons.PAGE_LIMIT.code:
        previous = Crawl.objects.filter(pk=Progress.of(crawl).previous or 0).only("max_pages").first()
        if previous and previous.max_pages > crawl.max_pages:
            notes.append(reasons.LIMIT_WAS_HIGHER(number=previous.pk, limit=previous.max_pages))
    if crawl.files and (unread := crawl.pages.filter(kind=KindChoice.FILE, code="", unread__isnull=False).count()):
        notes.append(reasons.FILES_UNREAD(count=unread))
    first_pages = Page.objects.filter(crawl=crawl, number__lte=SAMPLED_PAGES)
    if not crawl.files and not crawl.topic.files and first_pages.exclude(attachments=[]).exists():
        notes.append(reasons.TRY_FILES())
    if crawl.downloaded and not crawl.relevant:
        best = Page.objects.filter(crawl=crawl, code="").aggregate(best=Max("score"))["best"]
        notes.append(reasons.TRY_THRESHOLD(score=round(best, 4)) if best else reasons.TRY_KEYWORDS())
    return notes


def _about_scripts(crawl: Crawl) -> list[Reason]:
    if crawl.scripts and not find_browser():
        return [no_browser()]
    if not crawl.has_ended:
        return []
    if not crawl.scripts:
        pages = Page.objects.filter(crawl=crawl, needs_javascript=True).order_by("number")
        first = None if crawl.topic.scripts else pages.values_list("url", flat=True).first()
        return [reasons.TRY_SCRIPTS(pages=pages.count(), url=first)] if first else []
    faults = RejectedLink.objects.filter(crawl=crawl, stage=Stage.FILTERED, code__in=SCRIPT_FAULTS).order_by("pk")
    if not (fault := faults.first()):
        return []
    return [reasons.SCRIPTS_FELL_SHORT(pages=faults.count(), url=fault.url), Reason(fault.code, fault.params)]


def _failed_seeds(crawl: Crawl, matters: Callable[[str], bool]) -> list[Reason]:
    failed = (CandidateState.FAILED, CandidateState.REJECTED)
    notes, advice = [], []
    rows = Candidate.objects.filter(crawl=crawl, role=Role.SEED, state__in=failed).order_by("number")
    seeds = [seed for seed in rows.only("url", "host", "code", "params") if matters(seed.host)]
    for seed in seeds[:MOST_NAMED]:
        notes += [reasons.SEED_FAILED(url=seed.url), Reason(seed.code, seed.params)]
        advice.append(SEED_ADVICE.get(seed.code, reasons.TRY_SPELLING))
    if others := [seed.url for seed in seeds[MOST_NAMED:]]:
        notes.append(reasons.MORE_SEEDS_FAILED(count=len(others), names=_some(others)))
    return notes + [cause() for cause in dict.fromkeys(advice)]


def _led_nowhere(crawl: Crawl, sources: Sources, pages: Counter[str]) -> list[Reason]:
    """Sources where no link was found to follow: theirs may need scripts, or lie out of scope."""
    single = {source for source, count in pages.items() if count == 1}
    if not single or len(sources) < 2 or crawl.max_depth == 0:
        return []
    linked = crawl.candidates.filter(depth__gt=0).values_list("host", flat=True).distinct()
    bare = sorted(single - set(map(sources.of, linked)))
    return [reasons.LED_NOWHERE(names=_some(bare))] if bare else []


def _some(names: list[str]) -> str:
    return enumerated(names[:MOST_LISTED] + ["…"] * (len(names) > MOST_LISTED))


def _dead_ends(crawl: Crawl) -> list[Reason]:
    if not crawl.downloaded:
        return []
    rejected = RejectedLink.objects.filter(crawl=crawl)
    advice = {Stage.DEPTH: reasons.TRY_DEPTH} if crawl.code == reasons.DEPTH_LIMIT.code else STAGE_ADVICE
    blocked = rejected.filter(code__in=[reasons.BLOCKED.code, reasons.BLOCKED_NOFOLLOW.code])
    blocks = blocked.values_list("params__pattern").annotate(links=Count("*"))
    notes = [reasons.TRY_RULES(pattern=pattern, links=n) for pattern, n in blocks.order_by("-links")[:MOST_NAMED]]
    notes += [cause(links=n) for stage, cause in advice.items() if (n := rejected.filter(stage=stage).count())]
    if Page.objects.filter(crawl=crawl, needs_javascript=True).exists():
        return [*notes, reasons.TRY_SITEMAP()]
    return notes or ([reasons.TRY_MORE_SEEDS()] if crawl.max_depth is None else [])
