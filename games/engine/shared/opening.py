"""How a game begins, on the server or on a device that is cut off from it."""

from msgspec.structs import replace

from games.engine.shared import rules
from games.engine.shared.clock import Clock
from games.engine.shared.game import Game, Step, Terms
from games.engine.shared.rules.position import Position


def terms_of_puzzle(most_moves: int) -> Terms:
    return Terms(pausable=False, coachable=False, one_try=True, most_moves=most_moves)


def practice_reason(midway: bool, restarts: bool, chosen: bool) -> str:
    """Why a game is practice, when the server did not draw its deal."""
    if midway:
        return "midway"
    if restarts:
        return "seen"
    return "chosen" if chosen else "offline"


def begin(
    position: Position,
    at: int,
    terms: Terms,
    autoplay: bool,
    practice: str,
    rules_version: int = rules.RULES_VERSION,
) -> Game:
    """A game before its first event."""
    if terms.most_moves:
        terms, autoplay = replace(terms, time_limit_ms=None), True
    return Game(rules_version, terms, Step(position), Clock(0, at), autoplay, practice, at, at, at)


def restarts_in_place(game: Game) -> bool:
    """Whether Restart only takes back every move, and a new hand leaves the game open."""
    return game.terms.one_try and not game.is_over
