"""Turns a command into the action to log, or refuses it."""

from typing import assert_never

from games.engine import commands, events, rules
from games.engine.game import Game
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.wording import explain_refusal


def judge(game: Game, command: commands.Command) -> events.Action | None:
    """The action for a command. None for a hint that is allowed, but needs the solver."""
    if game.is_over:
        raise Refusal("game_over", phrase("This game is over."))
    match command:
        case commands.MoveCommand():
            return _move(game, command)
        case commands.UndoCommand():
            _require_playing(game)
            _require(game.step.previous, "nothing_to_undo", phrase("There is nothing to undo."))
            return events.Undone()
        case commands.RedoCommand():
            _require_playing(game)
            _require(game.undone, "nothing_to_redo", phrase("There is nothing to redo."))
            return events.Redone()
        case commands.RewindCommand():
            _require_playing(game)
            _require(
                command.moves < game.step.moves, "nothing_to_undo", phrase("You are already there.")
            )
            return events.Rewound(command.moves)
        case commands.FinishCommand():
            _require_playing(game)
            _require(game.can_finish, "not_finished", phrase("There is more to play."))
            return events.Finished()
        case commands.HintCommand():
            require_coachable(game)
            return events.Hinted("winnable", game.plan[0]) if game.plan else None
        case commands.PauseCommand():
            _require(
                game.terms.pausable, "not_allowed", phrase("This game's clock cannot be stopped.")
            )
            _require(
                game.status == "playing" or game.away,
                "paused",
                phrase("The game is already paused."),
            )
            return events.Paused()
        case commands.ResumeCommand():
            _require(game.status == "paused", "not_paused", phrase("The game is not paused."))
            return events.Resumed()
        case commands.ResignCommand():
            return events.Resigned()
        case commands.AutoplayCommand():
            _require(
                not game.terms.most_moves, "not_allowed", phrase("A puzzle keeps autoplay on.")
            )
            return events.AutoplaySet(command.on)
        case _:
            assert_never(command)


def require_coachable(game: Game) -> None:
    _require(game.terms.coachable, "not_allowed", phrase("This game is played without help."))
    _require(not game.is_over, "game_over", phrase("This game is over."))
    _require_playing(game)


def _move(game: Game, command: commands.MoveCommand) -> events.Moved:
    _require_playing(game)
    _require(not game.is_out_of_moves, "not_allowed", phrase("No moves are left. Undo, or retry."))
    card, to = command.card, command.to
    if pile := rules.destination(game.options(only=card), card, to):
        return events.Moved(card, pile)
    raise Refusal("illegal_move", explain_refusal(game.position, card, to))


def _require_playing(game: Game) -> None:
    _require(game.status == "playing", "paused", phrase("The game is paused. Resume it first."))


def _require(condition: object, code: str, message: str) -> None:
    if not condition:
        raise Refusal(code, message)
