"""The searches of an analysis. Only the solver's child imports this."""

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.position import HOME, Position
from games.learning.analysis.findings import Findings, Line, Played, cost_of, most_wasteful
from games.learning.analysis.following import adapt, along
from games.solver import api
from games.solver.results import Shortest, Solution

_MOST_SECOND_OPINIONS = 10


def quick_lines(positions: tuple[Position, ...], autoplay: bool) -> list[Line | None]:
    """With autoplay on, by a narrower search than a hint's, at under half the cost."""
    solutions = [
        api.solve(position, budget=api.INTERACTIVE_BUDGET)
        if autoplay
        else api.hint_line(position, autoplay=False)
        for position in positions
    ]
    return [
        _line_in(solution, position, autoplay)
        for solution, position in zip(solutions, positions, strict=True)
    ]


def best_line(position: Position, autoplay: bool, nearby: Line) -> Shortest:
    """A stronger search, or a line from a position one move away if that does better.

    With autoplay on it is par's search, or a move as good as par's would be blamed for the gap.
    """
    found = (
        api.shortest_line(position)
        if autoplay
        else Shortest(*api.hint_line(position, autoplay=False))
    )
    line = _shortest(_line_in(found, position, autoplay), adapt(nearby, position, autoplay))
    return found if line is None else Shortest("winnable", line, found.proved)


def reconcile(
    played: Played, lines: list[Line | None], lost_from: int | None, par_line: Line
) -> Findings:
    """Make the lines agree with each other, and pick the moves to mark.

    `lines` has one for each position. A move is marked only once a second search has failed to
    excuse it.
    """
    for number, rest in enumerate(on_par := along(played, par_line)):
        lines[number] = _shortest(rest, lines[number])
    for number in range(1, len(lines) if lost_from is None else lost_from):
        _carry_forward(played, lines, number)
    # For each move searched again, whether the win after it is proved the shortest.
    checked: dict[int, bool] = {}
    while True:
        to_win = _carry_backward(lines)
        costs = {number: cost_of(to_win, number) or 0 for number in range(1, len(lines))}
        worst = most_wasteful(costs, is_lost=lost_from is not None)
        doubted = next((number for number in worst if number not in checked), None)
        if doubted is None or len(checked) == _MOST_SECOND_OPINIONS:
            break
        second = best_line(played.positions[doubted], played.autoplay, lines[doubted - 1] or ())
        checked[doubted] = second.proved
        if second.verdict == "winnable":
            lines[doubted] = _shortest(lines[doubted], second.moves)
        while (doubted := doubted + 1) < len(lines) and _carry_forward(played, lines, doubted):
            pass

    losing = [lost_from] if lost_from else []
    # Par has had a far larger search, which alone can explain a cost of one.
    unsure = len(on_par) if on_par and not checked.get(len(on_par)) else None
    marks = [each for each in worst if each in checked and (each != unsure or costs[each] > 1)]
    faulty = [number for number, cost in costs.items() if cost] + losing
    instead = {number: line for number in faulty if (line := lines[number - 1])}
    return Findings(
        to_win,
        lost_from,
        {number: line[0] for number, line in instead.items()},
        {number: instead[number] for number in sorted(marks + losing) if number in instead},
    )


def _carry_backward(lines: list[Line | None]) -> list[int | None]:
    """The player's move followed by the next position's line is also a winning line."""
    lengths: list[int | None] = []
    for line in reversed(lines):
        known = [] if line is None else [len(line)]
        if lengths and lengths[-1] is not None:
            known.append(lengths[-1] + 1)
        lengths.append(min(known, default=None))
    return lengths[::-1]


def _carry_forward(played: Played, lines: list[Line | None], number: int) -> bool:
    """Try the line from before a move on the position after it. Returns whether that helped."""
    earlier, own = lines[number - 1 : number + 1]
    if not earlier or (own is not None and len(own) < len(earlier)):
        return False
    before, after = played.positions[number - 1 : number + 1]
    best = _shortest(own, adapt(earlier, after, played.autoplay))
    if best is None or len(best) > len(earlier) + 1:
        card = played.moves[number - 1].card
        back = Move(card, before.locate(card)[0])
        best = _shortest(best, adapt((back, *earlier), after, played.autoplay))
    lines[number] = best
    return best is not own


def _line_in(solution: Solution | Shortest, position: Position, autoplay: bool) -> Line | None:
    if solution.verdict != "winnable":
        return None
    return solution.moves if autoplay else _until_finish(solution.moves, position)


def _until_finish(line: Line, position: Position) -> Line:
    # Finish makes only moves home.
    last = max((place for place, move in enumerate(line) if move.to != HOME), default=0)
    for place, move in enumerate(line):
        if place >= last and rules.is_trivial(position):
            return line[:place]
        position = rules.make_move(position, move)
    return line


def _shortest(*lines: Line | None) -> Line | None:
    return min((line for line in lines if line is not None), key=len, default=None)
