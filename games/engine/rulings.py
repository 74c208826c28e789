"""The referee's decisions, as the server gives them: an action to log, or a refusal in words."""

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import commands, events, referee
from games.engine.shared.game import Game
from games.engine.wording import OBJECTIONS, explain_refusal


def judge(game: Game, command: commands.ReportedCommand) -> events.Action:
    objection = referee.objection_to(game, command)
    if objection == "illegal_move":
        assert isinstance(command, commands.MoveCommand)
        raise Refusal(objection, explain_refusal(game.position, command.card, command.to))
    _refuse_for(objection)
    return referee.action_for(game, command)


def planned_hint(game: Game) -> events.Hinted | None:
    """None if a hint is allowed, but needs the solver."""
    require_coachable(game)
    return events.Hinted("winnable", game.plan[0]) if game.plan else None


def require_coachable(game: Game) -> None:
    _refuse_for(referee.objection_to_help(game))


def _refuse_for(objection: str) -> None:
    if objection:
        code, [message] = OBJECTIONS[objection]
        raise Refusal(code, phrase(message))
