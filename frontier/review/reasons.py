"""Why a decision cannot be carried out, and why a URL was never seen."""

from extraction.reasons import define, gettext_noop

IN_A_COMPARISON = define(
    "in-a-comparison", gettext_noop("It is a run of a comparison, whose strategies must all get the same start.")
)
NOT_ONE_ADDRESS = define("not-one-address", gettext_noop("Give one web address, such as https://example.com/news/."))

WOULD_BE_BLOCKED = define("would-be-blocked", gettext_noop("If it were found, the rule “%(pattern)s” would block it."))
WOULD_BE_OUT_OF_SCOPE = define("would-be-out-of-scope", gettext_noop("If it were found, it would be out of scope."))
HOST_NOT_VISITED = define("host-not-visited", gettext_noop("No page has been downloaded from %(host)s."))
QUEUE_NOT_EMPTY = define(
    "queue-not-empty", gettext_noop("One of the pages still in the queue may link to it. Pages queued: %(count)s.")
)
