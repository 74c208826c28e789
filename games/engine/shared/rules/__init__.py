"""Dealing, legal moves and autoplay."""

from games.engine.shared.rules.guessing import sensible_move
from games.engine.shared.rules.legality import Options, capacity, destination, is_legal, options
from games.engine.shared.rules.playing import (
    RULES_VERSION,
    is_trivial,
    make_move,
    play,
    send_safe_cards_home,
)

__all__ = [
    "RULES_VERSION",
    "Options",
    "capacity",
    "destination",
    "is_legal",
    "is_trivial",
    "make_move",
    "options",
    "play",
    "send_safe_cards_home",
    "sensible_move",
]
