"""Lines of play for a state, found by the solver in this process."""

from random import Random

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import SUITS
from games.engine.shared.rules.position import Position
from tests.harness.client import Json, Socket


def position_of(state: Json) -> Position:
    foundations = tuple(state["foundations"][suit] for suit in SUITS)
    return Position(tuple(map(tuple, state["columns"])), tuple(state["cells"]), foundations)


def winning_line(state: Json) -> tuple[Move, ...]:
    from games.solver.api import hint_line

    return hint_line(position_of(state), autoplay=state["autoplay"]).moves


def sloppy_win(
    position: Position, chance: Random, slips: int, line: tuple[Move, ...] = ()
) -> tuple[Move, ...]:
    """Follows a line, but for a few moves at random."""
    from games.solver.api import solve

    line, moves = line or solve(position).moves, []
    slips_at = chance.sample(range(len(line)), slips)
    while line:
        move, line = line[0], line[1:]
        if len(moves) in slips_at:
            legal = rules.options(position).legal
            slip = Move(card := chance.choice(sorted(legal)), chance.choice(legal[card]))
            if way_on := solve(rules.play(position, slip, True)[0]).moves:
                move, line = slip, way_on
        position, _ = rules.play(position, move, True)
        moves.append(move)
    return tuple(moves)


def play(socket: Socket, moves: tuple[Move, ...]) -> Json:
    for card, to in moves:
        socket.do("move", card=card, to=to)
    return socket.state


def win(socket: Socket) -> Json:
    return play(socket, winning_line(socket.state))


def any_move(state: Json) -> Json:
    card, piles = next(iter(state["legal"].items()))
    return {"card": card, "to": piles[0]}
