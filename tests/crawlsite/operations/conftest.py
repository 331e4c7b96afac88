import pytest

from tests.drills import Gate, Installation, plant_tree
from tests.postgres import INITDB, running_postgres


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path / "home")


@pytest.fixture
def urls(site):
    return plant_tree(site, 100)


@pytest.fixture
def gate(site, urls):
    """Closes after more than one batch of pages."""
    gate = Gate(site, after=70)
    yield gate
    gate.open()


@pytest.fixture
def postgres():
    """A server of the test's own, which it may stop."""
    if not INITDB:
        pytest.skip("PostgreSQL is not installed")
    with running_postgres() as server:
        yield server
