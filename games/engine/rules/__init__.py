"""Dealing, legal moves and autoplay.

These modules also run in the browser, so they keep to the Python that PScript compiles: no
generators, decorators, slice steps, keyword arguments in calls, or imports from elsewhere.
There, they share one namespace, numbers are doubles, and a comprehension's `if` takes an empty
list as true.
"""

from games.engine.rules.guessing import sensible_move
from games.engine.rules.legality import Options, capacity, destination, is_legal, options
from games.engine.rules.playing import (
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
