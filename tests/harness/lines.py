"""Lines of play for a state, found by the solver in this process."""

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


def play(socket: Socket, moves: tuple[Move, ...]) -> Json:
    for card, to in moves:
        socket.do("move", card=card, to=to)
    return socket.state


def win(socket: Socket) -> Json:
    return play(socket, winning_line(socket.state))


def any_move(state: Json) -> Json:
    card, piles = next(iter(state["legal"].items()))
    return {"card": card, "to": piles[0]}
