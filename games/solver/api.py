"""What the rest of the program asks of the solver. Budgets count nodes, so answers repeat."""

import zlib
from collections.abc import Iterable

from games.engine.formats.layouts import write_layout
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import HOME, Position
from games.solver.core import starts
from games.solver.core.compiling import Array
from games.solver.core.lines import winning_line
from games.solver.core.workspace import workspace_for
from games.solver.par import exact, paths
from games.solver.par.arrangements import pile_for
from games.solver.par.exact import Progress
from games.solver.par.paths import Effort, Found
from games.solver.results import Appraisal, Shortest, Solution, Verdict
from games.solver.search import playouts
from games.solver.search.attempts import decide_each, plain_beam
from games.solver.search.best_first import VERDICTS
from games.solver.search.weights import weights_named

# The most nodes that one search may hold: on the command line, and in a server.
DEFAULT_BUDGET = 4_000_000
INTERACTIVE_BUDGET = 600_000
# The most positions that a proof may hold: on the command line, in a server, and for an import.
MILLION = 1_000_000
DEFAULT_PROOF = 30 * MILLION
INTERACTIVE_PROOF = 2 * MILLION
IMPORT_PROOF = 20_000
# A line one move too long makes a proof three times the work, so a wide beam precedes a large one.
_PROOF_PER_WIDTH = 60_000

SOLVE = Effort(16, (12, 14))
HINT = Effort(64, (10, 12))
PAR = Effort(200, (5, 7))
# A rare long line is the likeliest to be poor, so it gets a far wider search. By number of cells.
DOUBTED_PAR_OVER = (68, 62, 56, 50, 44)
SECOND_PAR = Effort(6_000, (5, 7))
# Where every card that goes home counts as a move, the cheaper plain beam does the work.
NO_AUTOPLAY_WIDTH = 1_000
NO_AUTOPLAY_HINT_WIDTH = 300
PLAYER_ERROR = 100


def solve(
    position: Position, *, cells: int | None = None, budget: int = DEFAULT_BUDGET
) -> Solution:
    """A verdict and, if there is one, a fairly short line that wins with autoplay on.

    `cells` replaces the position's own number of free cells.
    """
    if cells is not None:
        position = with_cells(position, cells)
    return _solution(position, paths.short_path(starts.from_position(position), SOLVE, budget))


def solve_without_autoplay(position: Position, *, budget: int = DEFAULT_BUDGET) -> Solution:
    """A line of few moves in all, which sends every card home itself."""
    first = _without_autoplay(position, NO_AUTOPLAY_WIDTH, budget)
    if not first.moves:
        return first
    # A second opinion from other weights saves more moves than a beam twice as wide.
    second = _without_autoplay(position, NO_AUTOPLAY_WIDTH, budget, weights_named("par"))
    return second if 0 < len(second.moves) < len(first.moves) else first


def hint_line(position: Position, *, autoplay: bool) -> Solution:
    """A line that takes the player few moves."""
    if autoplay:
        start = starts.from_position(position)
        return _solution(position, paths.short_path(start, HINT, INTERACTIVE_BUDGET))
    return _without_autoplay(position, NO_AUTOPLAY_HINT_WIDTH, INTERACTIVE_BUDGET)


def par_line(position: Position) -> Solution:
    """A line within a move or so of the shortest, with autoplay on. A proof starts from it."""
    start = starts.from_position(position)
    line = _solution(position, paths.short_path(start, PAR, INTERACTIVE_BUDGET))
    if len(line.moves) <= DOUBTED_PAR_OVER[len(position.cells)]:
        return line
    second = _solution(position, paths.short_path(start, SECOND_PAR, INTERACTIVE_BUDGET))
    return second if 0 < len(second.moves) < len(line.moves) else line


def shortest_line(
    position: Position, budget: int = INTERACTIVE_PROOF, progress: Progress | None = None
) -> Shortest:
    """The fewest moves of the player's that can be found, with autoplay on, and if none are fewer.

    `budget` is the most positions that the proof may hold.
    """
    result, moves = par_line(position)
    if not moves:
        return Shortest(result, moves, proved=result == "winnable")
    if (width := budget // _PROOF_PER_WIDTH) > PAR.width:
        found = paths.beam_path(starts.from_position(position), width, width * paths.MOST_ROUNDS)
        if 0 < len(found.path) < len(moves):
            moves = _solution(position, found).moves
    shorter = line_within(position, len(moves) - 1, budget, progress)
    return Shortest(result, shorter.moves or moves, proved=shorter.verdict != "unknown")


def line_within(
    position: Position,
    moves: int,
    budget: int = INTERACTIVE_PROOF,
    progress: Progress | None = None,
) -> Solution:
    """A shortest line of all, with autoplay on, by exhaustive search.

    Here "unwinnable" is a proof that no line has so few moves.
    """
    found = exact.path_within(starts.from_position(position), moves, budget, progress)
    if found.verdict != "winnable":
        return Solution(found.verdict, ())
    return Solution("winnable", winning_line(position, found.path, pile_for, autoplay=True))


def verdict(position: Position) -> Verdict:
    return VERDICTS[int(decide_each(starts.from_position(position), INTERACTIVE_BUDGET)[0])]


def deal_verdicts(
    numbers: Iterable[int], *, cells: int = 4, budget: int = DEFAULT_BUDGET
) -> list[Verdict]:
    """The fastest way to decide many deals."""
    return [VERDICTS[code] for code in decide_each(starts.from_deals(numbers, cells), budget)]


def appraise(position: Position) -> Appraisal:
    result, moves, proved = shortest_line(position, IMPORT_PROOF)
    if result != "winnable":
        return Appraisal(result, None, None, ())
    return Appraisal(result, rate(position), len(moves), moves, proved)


def rate(position: Position) -> int:
    """The percentage of its games that a simulated player wins."""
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


def warm_up() -> None:
    """Load the machine code, or compile it if this is the first run."""
    verdict(deal(1))
    start = starts.from_position(deal(1))
    paths.shortened(start, paths.short_path(start, SOLVE, INTERACTIVE_BUDGET).path, budget=100)
    rate(deal(1))
    line_within(deal(1), 1, IMPORT_PROOF)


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


def _without_autoplay(
    position: Position, width: int, budget: int, weights: Array | None = None
) -> Solution:
    position, sent_home = rules.send_safe_cards_home(position)
    start = starts.from_position(position)
    beams = [plain_beam(each, home_moves_count=False) for each in (width, 4 * width)]
    if weights is not None:
        beams = [beam._replace(weights=weights) for beam in beams]
    found = paths.first_path(start, [beam for beam in beams if beam.budget <= budget])
    if found.verdict == "unknown":
        found = paths.short_path(start, HINT, budget)
    if found.verdict != "winnable":
        return Solution(found.verdict, ())
    opening = tuple(Move(card, HOME) for card in sent_home)
    return Solution("winnable", opening + winning_line(position, found.path, autoplay=False))


def _solution(position: Position, found: Found) -> Solution:
    if found.verdict != "winnable":
        return Solution(found.verdict, ())
    return Solution("winnable", winning_line(position, found.path, autoplay=True))
