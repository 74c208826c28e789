"""What the rest of the program asks of the solver. Budgets count positions, so answers repeat."""

import zlib
from collections.abc import Iterable, Iterator

from games.engine import rules
from games.engine.formats.layouts import write_layout
from games.engine.move import Move
from games.engine.rules.dealing import deal
from games.engine.rules.position import HOME, Position
from games.solver import playouts, starts
from games.solver.attempts import Attempt, beam, decide_each, deciding_attempts
from games.solver.lines import leave_to_autoplay, winning_line
from games.solver.results import Appraisal, Solution, Verdict
from games.solver.weights import weights_named
from games.solver.workspace import workspace_for

# The most positions that one search may hold.
DEFAULT_BUDGET = 4_000_000
INTERACTIVE_BUDGET = 600_000

SHORTEST_WIDTH = 1_000
HINT_WIDTH = 300
PAR_WIDTH = 64
PLAYER_ERROR = 100

# In the order of the numbers that `search` gives them.
_VERDICTS: tuple[Verdict, ...] = ("winnable", "unwinnable", "unknown")


def solve(
    position: Position,
    *,
    cells: int = 4,
    shortest: bool = False,
    budget: int = DEFAULT_BUDGET,
) -> Solution:
    """A verdict and, if there is one, a line that wins with autoplay on.

    `shortest` looks for few moves in all, whether the player or autoplay makes them.
    """
    position = with_cells(position, cells)
    if shortest:
        return _shortest(position, budget)
    return _first_answer(position, deciding_attempts(budget), autoplay=True)


def hint_line(position: Position, *, autoplay: bool) -> Solution:
    """A line that takes the player few moves."""
    attempts = _beams_first(HINT_WIDTH, INTERACTIVE_BUDGET, home_moves_count=autoplay)
    return _first_answer(position, attempts, autoplay=autoplay)


def verdict(position: Position) -> Verdict:
    return _VERDICTS[int(decide_each(starts.from_position(position), INTERACTIVE_BUDGET)[0])]


def deal_verdicts(numbers: Iterable[int], *, cells: int = 4) -> list[Verdict]:
    """The fastest way to decide many deals."""
    codes = decide_each(starts.from_deals(numbers, cells), DEFAULT_BUDGET)
    return [_VERDICTS[code] for code in codes.tolist()]


def appraise(position: Position, *, budget: int = DEFAULT_BUDGET) -> Appraisal:
    attempts = _beams_first(PAR_WIDTH, budget, home_moves_count=True)
    result, moves = _first_answer(position, attempts, autoplay=True)
    if result != "winnable":
        return Appraisal(result, None, None, ())
    return Appraisal(result, _rate(position), len(moves), moves)


def warm_up() -> None:
    """Load the machine code, or compile it if this is the first run."""
    appraise(deal(1))


def with_cells(position: Position, cells: int) -> Position:
    """The same position in a game with this many free cells."""
    if not 0 <= cells <= 4:
        raise ValueError("A game has from 0 to 4 free cells.")
    kept = list(position.cells)
    if (held := len(kept) - kept.count(None)) > cells:
        raise ValueError(f"The board uses {held} of its free cells, and only {cells} may be used.")
    while len(kept) > cells:
        del kept[max(place for place, card in enumerate(kept) if card is None)]
    return Position(position.columns, (*kept, *[None] * (cells - len(kept))), position.foundations)


def _shortest(position: Position, budget: int) -> Solution:
    attempts = _beams_first(SHORTEST_WIDTH, budget, home_moves_count=False)
    result, moves = _first_answer(position, attempts, autoplay=True)
    # A second opinion from other weights saves more moves than a beam twice as wide.
    second = beam(SHORTEST_WIDTH, home_moves_count=False)._replace(weights=weights_named("par"))
    if moves and second.budget <= budget:
        other = _first_answer(position, [second], autoplay=True).moves or moves
        moves = min(moves, other, key=lambda line: sum(move.to != HOME for move in line))
    return Solution(result, leave_to_autoplay(position, moves))


def _beams_first(width: int, budget: int, *, home_moves_count: bool) -> Iterator[Attempt]:
    for factor in (1, 4):
        if (attempt := beam(width * factor, home_moves_count=home_moves_count)).budget <= budget:
            yield attempt
    yield from deciding_attempts(budget)


def _first_answer(position: Position, attempts: Iterable[Attempt], *, autoplay: bool) -> Solution:
    opening: tuple[Move, ...] = ()
    if not autoplay:
        position, sent_home = rules.send_safe_cards_home(position)
        opening = tuple(Move(card, HOME) for card in sent_home)
    start = starts.from_position(position)
    for attempt in attempts:
        outcomes, workspace = attempt.run(start)
        code, nodes, _ = outcomes.item(0)
        if _VERDICTS[code] == "winnable":
            line = winning_line(position, workspace, nodes - 1, autoplay=autoplay)
            return Solution("winnable", opening + line)
        if _VERDICTS[code] == "unwinnable":
            return Solution("unwinnable", ())
    return Solution("unknown", ())


def _rate(position: Position) -> int:
    if position.is_won:
        return 100
    wins = playouts.count_wins(
        starts.from_position(position),
        weights_named("par"),
        PLAYER_ERROR,
        zlib.crc32(write_layout(position).encode()),
        workspace_for(playouts.LONGEST_GAME + 1),
    )
    return round(100 * wins / playouts.GAMES)
