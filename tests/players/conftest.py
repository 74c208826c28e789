import pytest
from django.test import Client

from games.players.hashing import Hasher
from games.runtime.limits import Limit
from games.runtime.slugs import random_slug
from tests.harness.accounts import make_player


@pytest.fixture
def browse(server, settings, monkeypatch):
    """Makes a browser whose requests run in this process, with limits on and a quick hash."""
    settings.RATE_LIMITS = True
    # Each test counts in one window of its own, which never turns.
    window = random_slug()
    monkeypatch.setattr(Limit, "key", lambda limit, who, _: f"{window}{id(limit)}{who}")
    monkeypatch.setattr("games.players.crowds._LONGEST_DELAY", 0)
    monkeypatch.setattr(Hasher, "iterations", 1)
    monkeypatch.setattr(Hasher, "must_update", lambda *_: False)

    def make(player=None):
        client = Client()
        if player:
            client.force_login(player)
        return client

    return make


@pytest.fixture
def admin(browse):
    return browse(make_player(is_staff=True, is_superuser=True))
