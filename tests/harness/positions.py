"""Named positions that several tests share."""

from functools import reduce

from games.engine.shared.move import Move
from games.engine.shared.rules import make_move
from games.engine.shared.rules.dealing import deal

# Deal 1 can still be won with three cells filled. Filling the fourth leaves no move at all.
ONE_MOVE_FROM_STUCK = reduce(
    make_move, [Move("2H", "a"), Move("9C", "b"), Move("6C", "c")], deal(1)
)
THE_LOSING_MOVE = {"card": "6S", "to": "d"}
