"""What the rest of the program asks of the solver. Budgets count nodes, so answers repeat."""

import zlib
from collections.abc import Iterable

from games.engine.formats.layouts import write_layout
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import HOME, Position
from games.solver.core import starts
from games.solver.core.lines import leave_to_autoplay, winning_line
from games.solver.core.workspace import workspace_for
from games.solver.par import paths
from games.solver.par.paths import Effort, Found
from games.solver.results import Appraisal, Shortest, Solution, Verdict
from games.solver.search import playouts
from games.solver.search.attempts import decide_each, plain_beam
from games.solver.search.best_first import VERDICTS
from games.solver.search.weights import weights_named

# The most nodes that one search may hold: on the command line, and in a server.
DEFAULT_BUDGET = 4_000_000
INTERACTIVE_BUDGET = 600_000

SOLVE = Effort(16, (12, 14))
HINT = Effort(64, (10, 12))
PAR = Effort(200, (5, 7))
# A rare long line is the likeliest to be poor, so it gets a far wider search. By number of cells.
DOUBTED_PAR_OVER = (68, 62, 56, 50, 44)
SECOND_PAR = Effort(6_000, (5, 7))
# Where every card that goes home counts as a move, the cheaper plain beam does the work.
SHORTEST_WIDTH = 1_000
NO_AUTOPLAY_HINT_WIDTH = 300
PLAYER_ERROR = 100


def solve(
    position: Position,
    *,
    cells: int | None = None,
    shortest: bool = False,
    budget: int = DEFAULT_BUDGET,
) -> Solution:
    """A verdict and, if there is one, a fairly short line that wins with autoplay on.

    `cells` replaces the position's own number of free cells. `shortest` looks for few moves in all,
    whether the player or autoplay makes them.
    """
    if cells is not None:
        position = with_cells(position, cells)
    if shortest:
        return _shortest(position, budget)
    return _solution(position, paths.short_path(starts.from_position(position), SOLVE, budget))


def hint_line(position: Position, *, autoplay: bool) -> Solution:
    """A line that takes the player few moves."""
    if autoplay:
        start = starts.from_position(position)
        return _solution(position, paths.short_path(start, HINT, INTERACTIVE_BUDGET))
    position, sent_home = rules.send_safe_cards_home(position)
    found = _few_moves_in_all(position, NO_AUTOPLAY_HINT_WIDTH, INTERACTIVE_BUDGET)
    if found.verdict != "winnable":
        return Solution(found.verdict, ())
    opening = tuple(Move(card, HOME) for card in sent_home)
    return Solution("winnable", opening + winning_line(position, found.path, autoplay=False))


def par_line(position: Position) -> Solution:
    """The line whose length is the position's par, with autoplay on."""
    start = starts.from_position(position)
    line = _solution(position, paths.short_path(start, PAR, INTERACTIVE_BUDGET))
    if len(line.moves) <= DOUBTED_PAR_OVER[len(position.cells)]:
        return line
    second = _solution(position, paths.short_path(start, SECOND_PAR, INTERACTIVE_BUDGET))
    return second if 0 < len(second.moves) < len(line.moves) else line


def shortest_line(position: Position) -> Shortest:
    """The fewest moves of the player's that a server's search finds, with autoplay on."""
    found = par_line(position)
    if found.verdict != "winnable" or len(found.moves) <= 1:
        return Shortest(*found, proved=found.verdict == "winnable")
    shorter = line_within(position, len(found.moves) - 1)
    best = shorter if shorter.verdict == "winnable" else found
    return Shortest(*best, proved=shorter.verdict != "unknown")


def line_within(position: Position, moves: int) -> Solution:
    """A shortest line of all, with autoplay on, by exhaustive search. It suits up to ten moves.

    Here "unwinnable" is a proof that no line has so few moves.
    """
    start = starts.from_position(position)
    return _solution(position, paths.path_within(start, moves, INTERACTIVE_BUDGET))


def verdict(position: Position) -> Verdict:
    return VERDICTS[int(decide_each(starts.from_position(position), INTERACTIVE_BUDGET)[0])]


def deal_verdicts(
    numbers: Iterable[int], *, cells: int = 4, budget: int = DEFAULT_BUDGET
) -> list[Verdict]:
    """The fastest way to decide many deals."""
    return [VERDICTS[code] for code in decide_each(starts.from_deals(numbers, cells), budget)]


def appraise(position: Position) -> Appraisal:
    result, moves = par_line(position)
    if result != "winnable":
        return Appraisal(result, None, None, ())
    return Appraisal(result, _rate(position), len(moves), moves)


def warm_up() -> None:
    """Load the machine code, or compile it if this is the first run."""
    verdict(deal(1))
    start = starts.from_position(deal(1))
    paths.shortened(start, paths.short_path(start, SOLVE, INTERACTIVE_BUDGET).path, budget=100)
    _rate(deal(1))


def with_cells(position: Position, cells: int) -> Position:
    """The same position in a game with this many free cells."""
    if not 0 <= cells <= 4:
        raise ValueError("A game has from 0 to 4 free cells.")
    kept = list(position.cells)
    if (used := len(kept) - kept.count(None)) > cells:
        raise ValueError(
            f"The position uses {used} of its free cells, and only {cells} may be used."
        )
    while len(kept) > cells:
        del kept[max(place for place, card in enumerate(kept) if card is None)]
    return Position(position.columns, (*kept, *[None] * (cells - len(kept))), position.foundations)


def _shortest(position: Position, budget: int) -> Solution:
    result, moves = _solution(position, _few_moves_in_all(position, SHORTEST_WIDTH, budget))
    # A second opinion from other weights saves more moves than a beam twice as wide.
    second = plain_beam(SHORTEST_WIDTH, home_moves_count=False)
    if moves and second.budget <= budget:
        second = second._replace(weights=weights_named("par"))
        other = _solution(position, paths.first_path(starts.from_position(position), [second]))
        moves = min(moves, other.moves or moves, key=lambda line: sum(m.to != HOME for m in line))
    return Solution(result, leave_to_autoplay(position, moves))


def _few_moves_in_all(position: Position, width: int, budget: int) -> Found:
    start = starts.from_position(position)
    beams = [plain_beam(each, home_moves_count=False) for each in (width, 4 * width)]
    found = paths.first_path(start, [beam for beam in beams if beam.budget <= budget])
    return paths.short_path(start, HINT, budget) if found.verdict == "unknown" else found


def _solution(position: Position, found: Found) -> Solution:
    if found.verdict != "winnable":
        return Solution(found.verdict, ())
    return Solution("winnable", winning_line(position, found.path, autoplay=True))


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
