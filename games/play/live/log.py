"""Reads and writes the event log, and keeps each game's summary in step with it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from games.engine.events import Event, read_action
from games.engine.game import Game
from games.engine.refusal import Refusal
from games.play.models import EventRecord, GameRecord
from games.play.signals import game_summarised
from games.runtime.sql import execute, insert_rows, placeholders, update_row
from games.runtime.timestamps import from_ms

_EVENTS = EventRecord._meta.db_table


class Row(NamedTuple):
    game_id: str
    sequence: int
    at: int
    action: str
    command_id: str

    @property
    def event(self) -> Event:
        return Event(self.at, read_action(self.action), self.command_id)


def game_deleted() -> Refusal:
    return Refusal("not_found", "This game has been deleted.")


def read_events(game_id: str) -> list[Event]:
    return read_events_after([(game_id, 0)])[0]


def read_events_after(versions: Sequence[tuple[str, int]]) -> list[list[Event]]:
    """For each game and version, the events that came later."""
    wanted = " OR ".join(["game_id = %s AND sequence > %s"] * len(versions))
    found = defaultdict(list)
    for game_id, sequence, at, action, command_id in execute(
        f"SELECT {','.join(Row._fields)} FROM {_EVENTS} WHERE {wanted} ORDER BY sequence",
        list(chain.from_iterable(versions)),
    ):
        found[game_id].append((sequence, Event(at, read_action(action), command_id)))
    return [
        [event for sequence, event in found[game_id] if sequence > version]
        for game_id, version in versions
    ]


def read_versions(game_ids: Sequence[str]) -> dict[str, int]:
    rows = execute(
        f"SELECT id, (SELECT MAX(sequence) FROM {_EVENTS} WHERE game_id = game.id) "
        f"FROM {GameRecord._meta.db_table} game WHERE id IN ({placeholders(game_ids)})",
        game_ids,
    )
    return {game_id: version or 0 for game_id, version in rows}


def append_rows(rows: Sequence[Row]) -> set[str]:
    """Returns the games whose row went in. Any other lost its version to another process."""
    tail = "ON CONFLICT DO NOTHING RETURNING game_id"
    return {game_id for (game_id,) in insert_rows(EventRecord, Row._fields, rows, tail)}


def changes_summary(before: Game, after: Game, *, in_contest: bool) -> bool:
    """An ordinary move does not, and so costs one insert and nothing else."""
    return (
        after.status != before.status
        or after.moved != before.moved
        or after.practice != before.practice
        or (in_contest and after.position.foundations != before.position.foundations)
    )


def write_summary(record: GameRecord, before: Game, after: Game) -> None:
    summary: dict[str, object] = {
        "status": after.status,
        "moved": after.moved,
        "moves": after.step.moves,
        "cards_home": after.position.cards_home,
        "elapsed_ms": after.clock.elapsed(after.changed_at),
        "undos": after.undos,
        "pauses": after.pauses,
        "deadline": None if after.deadline is None else from_ms(after.deadline),
        "ended_at": None if after.ended_at is None else from_ms(after.ended_at),
    }
    if after.practice:
        summary["practice"] = after.practice
    if after.status == "playing" and after.practice == before.practice:
        summary["active_at"] = from_ms(after.changed_at)
    if not update_row(GameRecord, record.pk, summary):
        raise game_deleted()
    game_summarised.send(
        GameRecord, game_id=record.pk, contest=record.contest, before=before, after=after
    )
