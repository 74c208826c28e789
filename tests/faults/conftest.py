from contextlib import ExitStack
from typing import NamedTuple

import pytest

from tests.harness.server import Server
from tests.harness.services import Postgres, Redis


class Cluster(NamedTuple):
    postgres: Postgres
    redis: Redis
    servers: list[Server]


@pytest.fixture(scope="module")
def cluster_environment():
    return {}


@pytest.fixture(scope="module")
def cluster(cluster_environment):
    """Two processes on a PostgreSQL and a Redis of their own, which a test may break."""
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url} | cluster_environment
        yield Cluster(postgres, redis, [stack.enter_context(Server(**shared)) for _ in range(2)])
