"""Games set up in the database, for what would take too long to play into being."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.engine.formats.layouts import write_layout
from games.engine.shared.events import Moved
from games.engine.shared.rules.cards import DECK, RANK, SUIT
from games.engine.shared.rules.position import Position
from games.play.live import log
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.timestamps import to_ms
from games.scores.models import Band, Best
from tests.harness.client import Client, Json
from tests.harness.lines import win


def arrange(*columns: str, cells: str = "", rest_in: int | None = None) -> Position:
    """Cards not named are home or, given `rest_in`, buried under that column."""
    piles = [tuple(column.split()) for column in columns] + [()] * (8 - len(columns))
    held = [None if word == "-" else word for word in cells.split()]
    unnamed = [
        card for card in DECK if card not in held and not any(card in pile for pile in piles)
    ]
    foundations = [0, 0, 0, 0]
    if rest_in is None:
        for card in unnamed:
            assert foundations[SUIT[card]] == RANK[card] - 1, f"{card} is neither named nor home"
            foundations[SUIT[card]] += 1
    else:
        piles[rest_in - 1] = (*unnamed, *piles[rest_in - 1])
    return Position(tuple(piles), (*held, *[None] * (4 - len(held))), tuple(foundations))


def game_at(player: Player, position: Position, **fields: Any) -> Json:
    fields = {
        "deal_id": 10**12,
        "layout": write_layout(position),
        "opened_as": "chosen",
        "practice": "chosen",
    } | fields
    return {"id": GameRecord.objects.create(player=player, **fields).pk, "version": 0}


def write_long_game(player: Player, length: int) -> Json:
    """Deal 1, with a card taken back and forth between two cells."""
    game_id = GameRecord.objects.create(player=player, deal_id=1).pk
    return write_moves({"id": game_id}, [("6S", "ab"[n % 2]) for n in range(length)])


def write_moves(state: Json, moves: Sequence[tuple[str, str]]) -> Json:
    """Log these as made at the start of a game that the server has not opened yet."""
    at = to_ms(GameRecord.objects.get(pk=state["id"]).started_at)
    rows = [
        log.Row(state["id"], n, at, log.write_action(Moved(*move)), str(n))
        for n, move in enumerate(moves, 1)
    ]
    for start in range(0, len(rows), 500):
        log.append_rows(rows[start : start + 500])
    return {"id": state["id"], "version": len(rows)}


def age(state: Json, seconds: float) -> Json:
    """Make a game that the server has not opened yet have begun this long ago."""
    record = GameRecord.objects.get(pk=state["id"])
    record.started_at = timezone.now() - timedelta(seconds=seconds)
    if record.time_limit_ms:
        record.deadline = record.started_at + timedelta(milliseconds=record.time_limit_ms)
    record.save(update_fields=["started_at", "deadline"])
    return state


def empty_boards() -> None:
    Best.objects.all().delete()
    Band.objects.all().delete()


def ranked_win(client: Client, level: str = "easy", seconds: float = 60) -> Json:
    with client.sit(age(client.new_game(difficulty=level), seconds)) as socket:
        return win(socket)
