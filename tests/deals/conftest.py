import pytest

from tests.deals.fixtures import catalogue, manager  # noqa: F401


@pytest.fixture
def admin(device, manager):  # noqa: F811
    return device(manager)
