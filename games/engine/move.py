from typing import NamedTuple

from games.engine.rules.cards import Card
from games.engine.rules.position import Pile


class Move(NamedTuple):
    """A card, with the run that lies on it, and the pile it goes to."""

    card: Card
    to: Pile
