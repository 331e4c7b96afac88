"""A pytest plugin that chooses the tests for the database in use."""

from django.db import connection

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}


def pytest_addoption(parser):
    parser.addoption("--database-only", action="store_true", help="run only the tests that use the test database")


def pytest_collection_modifyitems(config, items):
    other = "postgresql" if connection.vendor == "sqlite" else "sqlite"
    kept, dropped = [], []
    for item in items:
        needless = config.getoption("--database-only") and not _uses_the_database(item)
        (dropped if needless or item.get_closest_marker(other) else kept).append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


def _uses_the_database(item):
    marked = item.get_closest_marker("django_db") or item.get_closest_marker(connection.vendor)
    return marked or DATABASE_FIXTURES.intersection(item.fixturenames)
