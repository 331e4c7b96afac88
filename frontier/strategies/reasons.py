"""Why a candidate has its priority, and why a page's links were not followed."""

from extraction.reasons import define, gettext_noop

LISTED = define("listed", gettext_noop("It was given to the crawl: a seed, a sitemap entry or a page already known."))
BY_DEPTH = define("by-depth", gettext_noop("Nearer pages go first. Links from a seed to this one: %(depth)s."))

BELOW_THRESHOLD = define(
    "below-threshold",
    gettext_noop("The page it stood on scored %(score)s, which is below the threshold of %(threshold)s."),
)
MARKED_IRRELEVANT = define("on-marked-page", gettext_noop("The page it stood on is marked as not relevant."))
PARENT_SCORE = define("parent-score", gettext_noop("The best page that links to it has a value of %(score)s."))

UNDER_ANCESTOR = define(
    "under-ancestor",
    gettext_noop("It lies under %(ancestor)s, the ancestor of the page it was found on, so it is kept unscored."),
)
UNDER_PARENT = define(
    "under-parent",
    gettext_noop("It lies under %(ancestor)s, the parent of the page it was found on, so it is kept unscored."),
)
UNDER_PAGE = define(
    "under-page", gettext_noop("It lies under %(ancestor)s, the page it was found on, so it is kept unscored.")
)
UNCHAINED = define("unchained", gettext_noop("It lies under no chain, so it is downloaded and scored."))
