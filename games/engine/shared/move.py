from typing import NamedTuple

from games.engine.shared.rules.cards import Card
from games.engine.shared.rules.position import Pile


class Move(NamedTuple):
    """A card, with the run that lies on it, and the pile it goes to."""

    card: Card
    to: Pile
