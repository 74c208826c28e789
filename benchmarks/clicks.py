"""How many moves of a short winning line need no drag."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.figures import Row
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import CELLS, COLUMNS, Pile, Position
from games.solver import api

# The rule for two parents was chosen on deals 1 to 100.
FIRST_UNTUNED_DEAL = 700_001


def measure(quick: bool) -> Iterator[Row]:
    deals = 500 if quick else 5_000
    made: Counter[str] = Counter()
    for number in range(FIRST_UNTUNED_DEAL, FIRST_UNTUNED_DEAL + deals):
        position = deal(number)
        for move in api.solve(position).moves:
            made.update(way for way, works in _ways_to_make(position, move).items() if works)
            position = rules.play(position, move, True)[0]

    def share(part: str, whole: str = "move") -> str:
        return f"{made[part] / made[whole]:.1%}"

    what = f"Of {made['move']:,} moves in {deals:,} short lines, those that one click makes"
    yield what, share("click"), ""
    yield "The same if it always took the left of two parents", share("left click"), ""
    yield "Those that a click or a flick makes", share("click or flick"), ""
    figure = f"{share('parent', 'choice')}; the left one {share('left parent', 'choice')}"
    yield f"Of {made['choice']:,} choices between two parents, a click's is the line's", figure, ""


def _ways_to_make(position: Position, move: Move) -> dict[str, bool]:
    found = rules.options(position)
    click = rules.destination(found, move.card)
    parents = [p for p in found.legal[move.card] if p in COLUMNS and position.cards_in(p)]
    left_click = min(parents) if click in parents else click
    is_choice = len(parents) == 2 and click in parents and move.to in parents
    return {
        "move": True,
        "click": _alike(position, click, move.to),
        "left click": _alike(position, left_click, move.to),
        "click or flick": _alike(position, click, move.to) or move.to in CELLS,
        "choice": is_choice,
        "parent": is_choice and click == move.to,
        "left parent": is_choice and left_click == move.to,
    }


def _alike(position: Position, one: Pile | None, other: Pile) -> bool:
    """Any free cell is as good as another, and so is any empty column."""
    spaces = [pile for pile in COLUMNS if not position.cards_in(pile)]
    return one == other or any(one in kind and other in kind for kind in (CELLS, spaces))
