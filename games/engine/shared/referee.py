"""What each command may do, and what it does. `wording` puts each objection into a sentence."""

from typing import assert_never

from games.engine.shared import commands, events, rules
from games.engine.shared.commands import ReportedCommand
from games.engine.shared.game import Game
from games.engine.shared.opening import restarts_in_place
from games.engine.shared.rules.position import Pile


def objection_to(game: Game, command: ReportedCommand) -> str:
    """Why the command is refused. Empty if it is allowed."""
    if game.is_over and not isinstance(command, commands.AbandonCommand | commands.ReopenCommand):
        return "game_over"
    match command:
        case commands.MoveCommand():
            return (
                _unless_playing(game)
                or _unless(not game.is_out_of_moves, "out_of_moves")
                or _unless(_destination(game, command), "illegal_move")
            )
        case commands.UndoCommand():
            return _unless_playing(game) or _unless(game.step.previous, "nothing_to_undo")
        case commands.RedoCommand():
            return _unless_playing(game) or _unless(game.undone, "nothing_to_redo")
        case commands.RewindCommand():
            return _unless_playing(game) or _unless(command.moves < game.step.moves, "not_earlier")
        case commands.FinishCommand():
            return _unless_playing(game) or _unless(game.can_finish, "not_finished")
        case commands.HintCommand():
            return objection_to_help(game)
        case commands.PauseCommand():
            return _unless(game.terms.pausable, "no_pause") or _unless(
                game.status == "playing" or game.away, "already_paused"
            )
        case commands.ResumeCommand():
            return _unless(game.status == "paused", "not_paused")
        case commands.ResignCommand():
            return ""
        case commands.AutoplayCommand():
            return _unless(not game.terms.most_moves, "fixed_autoplay")
        case commands.AbandonCommand():
            return _unless(not restarts_in_place(game), "stays_open") or _unless(
                not (game.successor or game.followed_by), "game_over"
            )
        case commands.ReopenCommand():
            return _unless(game.successor, "not_replaced")
        case commands.ExpireCommand():
            return _unless(game.terms.time_limit_ms, "no_limit")
        case _:
            assert_never(command)


def objection_to_help(game: Game) -> str:
    return (
        _unless(game.terms.coachable, "no_help")
        or _unless(not game.is_over, "game_over")
        or _unless_playing(game)
    )


def action_for(game: Game, command: ReportedCommand) -> events.Action:
    """Of a command that is allowed. A hint is a guess, for when the solver cannot be asked."""
    match command:
        case commands.MoveCommand():
            return events.Moved(command.card, command.to or _destination(game, command))
        case commands.UndoCommand():
            return events.Undone()
        case commands.RedoCommand():
            return events.Redone()
        case commands.RewindCommand():
            return events.Rewound(command.moves)
        case commands.FinishCommand():
            return events.Finished()
        case commands.HintCommand():
            return events.Hinted("unchecked", game.sensible_move())
        case commands.PauseCommand():
            return events.Paused()
        case commands.ResumeCommand():
            return events.Resumed()
        case commands.ResignCommand():
            return events.Resigned()
        case commands.AutoplayCommand():
            return events.AutoplaySet(command.on)
        case commands.AbandonCommand():
            successor = command.successor
            return events.Followed(successor) if game.is_over else events.Abandoned(successor)
        case commands.ReopenCommand():
            return events.Reopened(game.was_paused)
        case commands.ExpireCommand():
            return events.Expired()
        case _:
            assert_never(command)


def moves_cards(command: ReportedCommand) -> bool:
    """Whether the command means something else once the cards lie differently."""
    return isinstance(
        command,
        commands.MoveCommand
        | commands.UndoCommand
        | commands.RedoCommand
        | commands.RewindCommand
        | commands.FinishCommand,
    )


def ends_pause(game: Game, command: ReportedCommand) -> bool:
    """A waiting move resumes a paused game, since it was made with the cards on show."""
    needs_cards = moves_cards(command) or isinstance(command, commands.HintCommand)
    return needs_cards and game.status == "paused"


def _destination(game: Game, command: commands.MoveCommand) -> Pile:
    return rules.destination(game.options(command.card), command.card, command.to) or ""


def _unless_playing(game: Game) -> str:
    return _unless(game.status == "playing", "paused")


def _unless(condition: object, objection: str) -> str:
    return "" if condition else objection
