"""A pytest plugin that chooses the tests for the database in use."""

from django.db import connection

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}
# Slow, and about what sites and mail servers do, or what texts and screens say. Others make most of their queries.
NOT_ABOUT_SQL = {
    "crawlsite": "roles sample",
    "crawlsite/api": "assistant",
    "crawlsite/collection": "verdict_screens",
    "crawlsite/dashboard": "crawl_screens inbox keyword_translations launching marks_and_lists navigation refining",
    "crawlsite/dashboard/steering": "queue_screen true_messages",
    "crawlsite/sharing": "copies",
    "frontier": "reader",
    "frontier/admin": "admin_screens later_decisions rejected_list",
    "frontier/briefings": "channels editions mail",
    "frontier/commands": "crawl",
    "frontier/corpus": "recrawls",
    "frontier/engine": "fetching_cases files forwarding large_crawls last_tries manners named_hosts outages overlooked"
    " scripts shares sitemaps_and_feeds standins steering trap_cases",
    "frontier/events": "grouping templates",
    "frontier/news": "keeping",
    "frontier/sources": "chance health losses sharing",
}
SKIPPED = (
    "tests/browser/",
    *(f"tests/{folder}/test_{name}.py" for folder, names in NOT_ABOUT_SQL.items() for name in names.split()),
)


def pytest_addoption(parser):
    parser.addoption("--database-only", action="store_true", help="run only the tests that try the database")


def pytest_collection_modifyitems(config, items):
    other = "postgresql" if connection.vendor == "sqlite" else "sqlite"
    kept, dropped = [], []
    for item in items:
        needless = config.getoption("--database-only") and not _tries_the_database(item)
        (dropped if needless or item.get_closest_marker(other) else kept).append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


def _tries_the_database(item):
    uses_it = item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames)
    return item.get_closest_marker(connection.vendor) or (uses_it and not item.nodeid.startswith(SKIPPED))
