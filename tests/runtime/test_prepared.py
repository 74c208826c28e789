"""A prepared query gives what the ORM gives for the same function."""

import random
from datetime import timedelta

from django.utils import timezone

from games.players.models import Player
from games.runtime.database.prepared import find_row, find_rows, prepared
from tests.harness.accounts import make_player

FIELDS = [field.attname for field in Player._meta.concrete_fields]


def joined_before(among, but, moment, *, most):
    players = Player.objects.filter(username__in=among, date_joined__lt=moment)
    return players.exclude(pk__in=but).order_by("pk").values_list(*FIELDS)[:most]


def test_it_agrees_with_the_orm_for_any_arguments(server):
    chance, now = random.Random(1), timezone.now()
    players = [make_player() for _ in range(6)]
    for days, player in enumerate(players):
        Player.objects.filter(pk=player.pk).update(
            date_joined=now - timedelta(days=days), saved_preferences={"autoplay": False}
        )
    names = [player.username for player in players] + ["100%s", "') OR ('a' = 'a"]
    run, sizes = prepared(joined_before), set()

    for _ in range(100):
        arguments = (
            chance.sample(names, chance.randrange(9)),
            [player.pk for player in chance.sample(players, chance.randrange(3))],
            now - timedelta(days=chance.randrange(-1, 4)),
        )
        most = chance.choice([2, 9])
        expected = list(joined_before(*arguments, most=most))
        assert run(*arguments, most=most) == expected
        sizes.add(len(expected))

    assert sizes >= {0, 1, 2, 3}


def test_rows_are_found_as_stored_models(player):
    stored, found = Player.objects.get(pk=player.pk), find_row(Player, player.pk)

    assert [getattr(found, name) for name in FIELDS] == [getattr(stored, name) for name in FIELDS]
    assert not found._state.adding
    assert find_rows(Player, [player.pk, -1]) == {player.pk: stored}
    assert (find_row(Player, -1), find_rows(Player, [])) == (None, {})
