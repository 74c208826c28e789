"""Shared with the admin's browser tests."""

from collections import defaultdict
from functools import cache

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from games.deals.managers import GROUP
from games.deals.models import Deal, DealImport
from games.engine.formats.layouts import write_layout
from games.engine.formats.notation import read_line
from games.engine.shared.rules import dealing, is_trivial, play
from games.engine.shared.rules.position import Position
from games.play.models import GameRecord
from games.runtime.database.sql import execute
from games.scores.models import DailyDeal
from tests.harness.accounts import make_player

DEALS = "/admin/deals/deal/"
ADD = "/admin/deals/dealimport/add/"
# Past the shipped deals.
NEW = 5_000_000

_CURATED = ("name", "note", "level", "status", "retired_from")


@cache
def _untouched():
    return _curation()


def _curation():
    return set(Deal.objects.filter(shipped=True).values_list("number", *_CURATED))


@pytest.fixture
def catalogue(server):
    """Puts the catalogue back as it was, for the other tests on this database."""
    before = _untouched()
    yield
    DealImport.objects.update(accepted=False)
    DailyDeal.objects.filter(day__gt=timezone.localdate()).delete()
    DailyDeal.objects.filter(deal__shipped=False).delete()
    execute(f"DELETE FROM {Deal._meta.db_table} WHERE NOT shipped", [])
    changed = defaultdict(list)
    for number, *values in before - _curation():
        changed[*values].append(number)
    for values, numbers in changed.items():
        Deal.objects.filter(pk__in=numbers).update(**dict(zip(_CURATED, values, strict=True)))


@pytest.fixture
def manager(catalogue):
    player = make_player()
    player.groups.add(Group.objects.get(name=GROUP))
    return player


def custom_layout(number=1):
    """One of Microsoft's deals with its last two columns exchanged, which makes it no longer so."""
    *others, seventh, eighth = dealing.deal(number).columns
    return write_layout(Position((*others, eighth, seventh)))


def make_deal(number, **fields):
    rated = {"verdict": "winnable", "rating": 95, "par": 30, "level": "easy", "status": "rotation"}
    return Deal.objects.create(number=number, **rated | fields)


def line_wins_in_par(deal):
    position = deal.position
    line = read_line(position, deal.par_line)
    for move in line.moves:
        position, _ = play(position, move, autoplay=True)
    return line.autoplay and len(line.moves) == deal.par and is_trivial(position)


def leave_in_rotation(level, count):
    """Retire all but a few deals of a level, and give their numbers."""
    rotation = Deal.objects.filter(level=level, status="rotation")
    kept = list(rotation.order_by("number").values_list("number", flat=True)[:count])
    rotation.exclude(pk__in=kept).update(status="retired")
    return kept


def finish_games(number, won_in_seconds=(), lost=0, **fields):
    outcomes = [("won", seconds) for seconds in won_in_seconds] + [("abandoned", 1)] * lost
    fields = {
        "player": make_player(),
        "moved_at": timezone.now(),
        "ended_at": timezone.now(),
    } | fields
    GameRecord.objects.bulk_create(
        GameRecord(deal_id=number, status=status, elapsed_ms=seconds * 1000, **fields)
        for status, seconds in outcomes
    )
