from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.play.models import GameRecord
from games.players.models import Player
from games.scores.boards import entries
from games.scores.models import Result
from tests.harness.accounts import make_player
from tests.harness.games import empty_boards


@pytest.fixture(autouse=True)
def _empty_boards(server):
    empty_boards()


@pytest.fixture
def enter():
    """Puts a win straight on the easy boards."""

    def enter(player=None, *, seconds=60, moves=50, par=45, days_ago=0, unbroken=True, daily=None):
        player = player or make_player()
        won_at = timezone.now() - timedelta(days=days_ago)
        measures = {"player": player, "level": "easy", "elapsed_ms": seconds * 1000, "moves": moves}
        game = GameRecord.objects.create(
            deal_id=1, status="won", moved_at=won_at, ended_at=won_at, **measures
        )
        result = Result.objects.create(
            game=game,
            over_par=moves - par,
            unbroken=unbroken,
            won_at=won_at,
            daily=daily,
            standing="listed",
            **measures,
        )
        with transaction.atomic():
            # In the product, a player's notes keep two threads from scoring at once.
            Player.objects.select_for_update(no_key=True).get(pk=player.pk)
            entries.place(player.pk, entries.improved(player.pk, [result]))
        return game.pk

    return enter
