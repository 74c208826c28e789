"""Reads and writes the event log, and keeps each game's summary in step with it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import reduce
from itertools import chain
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.events import Action, Event
from games.engine.shared.game import Game
from games.play import hooks
from games.play.models import EventRecord, GameRecord
from games.runtime.database.sql import fetch, insert_new_rows, update_row
from games.runtime.messaging import pubsub
from games.runtime.timestamps import from_ms

_EVENTS = EventRecord._meta.db_table
_actions: msgspec.json.Decoder[Action] = msgspec.json.Decoder(Action)


class Row(NamedTuple):
    game_id: str
    sequence: int
    at: int
    action: str
    command_id: str


def write_action(action: Action) -> str:
    return msgspec.json.encode(action).decode()


def read_action(text: str) -> Action:
    return _actions.decode(text)


def row_of(game_id: str, sequence: int, event: Event) -> Row:
    return Row(game_id, sequence, event.at, write_action(event.action), event.command_id)


def game_deleted() -> Refusal:
    return Refusal("not_found", phrase("This game has been deleted."))


def read_events(game_id: str) -> list[Event]:
    return read_events_after([(game_id, 0)])[0]


def read_game(record: GameRecord) -> Game:
    return reduce(Game.after, read_events(record.pk), record.begin())


def read_events_after(versions: Sequence[tuple[str, int]]) -> list[list[Event]]:
    """For each game and version, the events that came later."""
    wanted = " OR ".join(["game_id = %s AND sequence > %s"] * len(versions))
    found = defaultdict(list)
    for game_id, sequence, at, action, command_id in fetch(
        f"SELECT {','.join(Row._fields)} FROM {_EVENTS} WHERE {wanted} ORDER BY sequence",
        list(chain.from_iterable(versions)),
    ):
        found[game_id].append((sequence, Event(at, read_action(action), command_id)))
    return [
        [event for sequence, event in found[game_id] if sequence > version]
        for game_id, version in versions
    ]


def read_versions(game_ids: Sequence[str]) -> dict[str, int]:
    latest = EventRecord.objects.filter(game=OuterRef("pk")).order_by("-sequence")
    games = GameRecord.objects.filter(pk__in=game_ids)
    return dict(games.values_list("pk", Coalesce(Subquery(latest.values("sequence")[:1]), 0)))


def amend(record: GameRecord, decide: Callable[[Game], list[Event]]) -> None:
    """From a view's thread, and in its transaction: log the events that `decide` names."""
    while True:
        game = read_game(record)
        if append_events(record, game, decide(game)):
            return


def append_events(
    record: GameRecord, before: Game, happened: Sequence[Event], after: Game | None = None
) -> bool:
    """Logs all, or none if the log has moved on from `before`. Pass `after` if it is known."""
    if not happened:
        return True
    after = after or reduce(Game.after, happened, before)
    rows = [row_of(record.pk, *each) for each in enumerate(happened, before.version + 1)]
    with transaction.atomic():
        # Once the first row is in, no other writer can take a later version.
        if not append_rows(rows[:1]):
            return False
        append_rows(rows[1:])
        write_summary(record, before, after)
        pubsub.publish("advanced", (record.pk, after.version, None))
        if needs_follow_up(record, before, after):
            transaction.on_commit(lambda: follow_up(record, after), robust=True)
    return True


def append_rows(rows: Sequence[Row]) -> set[str]:
    """Returns the games whose row went in. Any other lost its version to another process."""
    return insert_new_rows(EventRecord, Row._fields, rows)


def changes_summary(record: GameRecord, before: Game, after: Game) -> bool:
    """An ordinary move does not, and so costs one insert and nothing else."""
    return (
        after.status != before.status
        or after.moved_at != before.moved_at
        or after.hinted_at != before.hinted_at
        or after.practice != before.practice
        or after.clock != before.clock
        or (record.kind.has_rivals and after.position.foundations != before.position.foundations)
    )


def write_summary(record: GameRecord, before: Game, after: Game) -> None:
    summary: dict[str, object] = {
        "status": after.status,
        "moved_at": _moment(after.moved_at),
        "hinted_at": _moment(after.hinted_at),
        "successor": after.successor or "",
        "moves": after.step.moves,
        "cards_home": after.position.cards_home,
        "elapsed_ms": after.elapsed(after.changed_at),
        "undos": after.undos,
        "pauses": after.pauses,
        "deadline": _moment(after.due_at),
        "practice": after.practice,
        "active_at": from_ms(after.played_at),
        "ended_at": _moment(after.ended_at),
    }
    if after.is_over and not before.is_over and record.kind.unsealed_by_its_end:
        summary["sealed_until"] = summary["ended_at"]
    # A guest who signs in passes their games to the account.
    owner = update_row(GameRecord, record.pk, summary, returning="player_id")
    if owner is None:
        raise game_deleted()
    record.player_id = owner
    record.kind.on_progress()
    if _decides_hand(before, after):
        hooks.note_hand(owner, record.deal_id)


def _moment(at: int | None) -> datetime | None:
    return None if at is None else from_ms(at)


def needs_follow_up(record: GameRecord, before: Game, after: Game) -> bool:
    return _decides_hand(before, after) or (record.is_fork and after.status != before.status)


def follow_up(record: GameRecord, after: Game) -> None:
    """The work that follows a committed change. It runs outside the writer's thread."""
    if record.is_fork and after.status != "paused":
        hooks.fork_opened(record)
    if after.is_over:
        record.kind.on_end()
    hooks.score(record.player_id)


def _decides_hand(before: Game, after: Game) -> bool:
    was, now = (
        (game.is_over and game.status, game.moved_at, game.ended_at, game.practice, game.hinted_at)
        for game in (before, after)
    )
    return was != now
