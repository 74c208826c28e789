"""Keeps moves that no longer fit their game, as a practice game of their own."""

from collections.abc import Sequence
from functools import reduce

from games.deals.pacing import brief_transaction, chunks
from games.engine import rulings
from games.engine.shared import commands, events, referee
from games.engine.shared.events import Event
from games.engine.shared.game import Game
from games.engine.shared.views import line_of, write_step
from games.play import pasting, starting
from games.play.live import log
from games.play.models import GameRecord, Practice
from games.play.offline import storing
from games.play.offline.judging import Gap, Judgement
from games.play.offline.reports import Copy, Waiting
from games.runtime import limits
from games.runtime.slugs import slug_from
from games.runtime.timestamps import now_ms

_EVENTS_A_WRITE = 500
# A fork must stay playable, so it leaves out commands that abandon, reopen or expire a game.
_LEFT_OUT = (commands.AbandonCommand, commands.ReopenCommand, commands.ExpireCommand)


def id_for(game_id: str, waiting: Sequence[Waiting]) -> str | None:
    """The same however often the commands are sent. None if they move no cards."""
    moves_cards = any(referee.moves_cards(each.command) for each in waiting)
    return slug_from(game_id, waiting[0].command.id) if moves_cards else None


def copy_of(game: Game) -> Copy:
    return Copy(None, line_of(game).steps, game.step.moves, game.autoplay)


def branch(
    fork_id: str, original: GameRecord, seen: Copy, waiting: Sequence[Waiting]
) -> tuple[storing.Known, str | None]:
    """A game with the line that the device had seen, and then its moves. Also any refusal."""
    fork = original.player.games.filter(pk=fork_id).first() or _unsaved(fork_id, original)
    happened = log.read_events(fork.pk)
    if not any(event.command_id for event in happened):
        happened = _lay_out(fork, happened, seen)
    game = reduce(Game.after, happened, fork.begin())
    rest = [
        each
        for each in storing.split(happened, waiting)[1]
        if not isinstance(each.command, _LEFT_OUT)
    ]
    judged = Judgement(game, Gap.DEVICES_TIME, now_ms())
    if rest and game.successor:
        judged.add(events.Reopened(), game.changed_at)
    if rest and judged.play(rest).game.status == "playing":
        judged.add(events.Left(), judged.game.changed_at)
    storing.append(fork, game, judged.events, judged.game)
    return storing.known(fork, judged.game, with_line=judged.game.is_over), judged.refusal


def _unsaved(fork_id: str, original: GameRecord) -> GameRecord:
    limits.NEW_GAMES.charge(original.player_id)
    copied = ("lead_in", "cells", "rules_version", "autoplay", "started_at")
    fields = {name: getattr(original, name) for name in copied}
    # Without a level, it stays out of the statistics.
    fields |= {"id": fork_id, "asked_for": Practice.FORK, "level": ""}
    fields["helped_at"] = original.helped_at or original.hinted_at
    # Its deal stays as secret as that of the game that it came from.
    fields["sealed_until"] = original.sealed_until if original.number_is_hidden else None
    return starting.new_record(original.player, pasting.deal_of(original), **fields)


def _lay_out(fork: GameRecord, stored: list[Event], seen: Copy) -> list[Event]:
    """Stores a long line a piece at a time. After a crash, it goes on from what is stored."""
    game = reduce(Game.after, stored, fork.begin())
    missing = _retrace(fork.begin(), seen)[len(stored) :]
    for piece in chunks(missing, _EVENTS_A_WRITE):
        before, game = game, reduce(Game.after, piece, game)
        with brief_transaction():
            if not before.version:
                storing.create(fork, len(missing))
            storing.append(fork, before, piece, game)
    return stored + missing


def _retrace(game: Game, seen: Copy) -> list[Event]:
    """The events that lead along a line. It may be a device's copy, so each move is judged."""
    judged = Judgement(game, Gap.NONE, game.changed_at)

    def set_autoplay(on: bool) -> None:
        if on != judged.game.autoplay:
            judged.add(events.AutoplaySet(on), judged.now)

    for step in seen.steps:
        command = commands.MoveCommand(id="", version=0, card=step[:2], to=step[2])
        move = rulings.judge(judged.game, command)
        if write_step(judged.game.after(Event(judged.now, move)).step) != step:
            set_autoplay(not judged.game.autoplay)
        judged.add(move, judged.now)
    if seen.moves < len(seen.steps):
        judged.add(rulings.judge(judged.game, _rewind_to(seen.moves)), judged.now)
    set_autoplay(seen.autoplay)
    # Paused from the first, so that nothing takes it for the game in progress.
    return [Event(judged.now, events.Left()), *judged.events]


def _rewind_to(moves: int) -> commands.RewindCommand:
    return commands.RewindCommand(id="", version=0, moves=moves)
