import pytest

from tests.deployment.hosts import Host
from tests.harness.client import Client
from tests.harness.services import Postgres, Redis


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path / "data")


@pytest.fixture(scope="session")
def spare_postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def spare_redis():
    with Redis() as redis:
        yield redis


@pytest.fixture
def visit():
    """Makes a client of the server at an address."""
    clients = []

    def make(url, session=None):
        clients.append(Client(url, session))
        return clients[-1]

    yield make
    for client in clients:
        client.close()
