"""Each test process has one database and one real server on it. Tests make their own players."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from hypothesis import settings as hypothesis_settings

from games.scores.models import Result
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.server import Server
from tests.harness.services import MissingProgram

LONGEST_TESTS = (
    "test_axe_finds_nothing_on_any_page_in_any_theme",
    "test_nothing_is_cut_off_or_overlaps_on_any_page",
)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--faults", type=int, default=10, help="faults in the seeded fault test")
    parser.addoption(
        "--cut-seconds", type=int, default=1, help="more time offline in the ranked cut"
    )
    parser.addoption("--fault-seed", type=int, default=1)
    parser.addoption("--sequences", type=int, default=300, help="random sequences to simulate")
    parser.addoption("--first-seed", type=int, default=1, help="of those sequences")
    parser.addoption("--keep-going", action="store_true", help="after a sequence has failed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A missing program skips a test, except in CI."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(MissingProgram) and not os.environ.get("CI"):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], f"Skipped: {call.excinfo.value}")
    return report


def pytest_collection_modifyitems(items):
    # Each worker starts on an equal share of the list. A long test leads each share, or the run
    # would end with one of them alone.
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    longest = [item for item in items if item.originalname in LONGEST_TESTS]
    items[:] = [item for item in items if item not in longest]
    share = (len(items) + len(longest)) // workers
    for place, item in enumerate(longest):
        items.insert(place * share, item)
    for item in items:
        if "server" in item.fixturenames and item.path.parent.name != "browser":
            item.add_marker("database")


@pytest.fixture(scope="session")
def _running_server(django_db_blocker):
    with ExitStack() as stack:
        for service in settings.TEST_SERVICES:
            stack.enter_context(service)
        server = stack.enter_context(Server())
        stack.enter_context(django_db_blocker.unblock())
        stack.callback(getattr(connection, "close_pool", connection.close))
        yield server


@pytest.fixture
def server(_running_server):
    """Fails any test during which the server logged an error."""
    earlier = len(_running_server.log)
    yield _running_server
    logged = _running_server.log[earlier:]
    if "Traceback" in logged:
        pytest.fail(logged[logged.index("Traceback") :][:6000], pytrace=False)


@pytest.fixture
def device(server):
    """Makes a client: signed in as a player, or with a token, or anonymous."""
    clients = []

    def make(player=None, *, on=server, token=None):
        clients.append(Client(on.url, session_for(player) if player else None, token))
        return clients[-1]

    yield make
    for client in clients:
        client.close()


@pytest.fixture
def player(server):
    return make_player()


@pytest.fixture
def owner(device, player):
    return device(player)


@pytest.fixture
def stranger(device):
    return device(make_player())


@pytest.fixture
def no_earlier_wins(server):
    """Other tests' wins would be offered as ghosts."""
    listed = list(Result.objects.filter(standing="listed").values_list("pk", flat=True))
    earlier = Result.objects.filter(pk__in=listed)
    earlier.update(standing="held")
    yield
    earlier.update(standing="listed")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test data is not in ../shared/data")
    return folder
