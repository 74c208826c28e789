"""Exhaustive search for the shortest win within a number of the player's moves, with autoplay on.

It takes one stage at a time, layer by layer. Every way into a stage is known by then, so it is
searched once, and its repeats are found in a small table of its own.

It passes over a position only if `moves_needed` puts it too far from a win. It tries every move
but those that only reorder the cells or the columns. Such a move can at most set off an autoplay
that waits at the start, and sending a waiting card home does the same.
"""

from collections.abc import Callable
from typing import TypeAlias

from games.solver.core.cardsets import ALL_CARDS, lowest, safe_cards
from games.solver.core.compiling import Array, Record, entry_point, inlined
from games.solver.core.nodes import set_up
from games.solver.par.arrangements import (
    TARGETS,
    TO_HOME,
    movable_cards,
    moved,
    set_up_arrangement,
)
from games.solver.par.ledger import (
    MOST_MOVES,
    NONE,
    Ledger,
    deliver,
    draft_stage,
    first_to_arrive,
    forget_visits,
    has_room,
    ledger_for,
    visit,
)
from games.solver.par.paths import Found
from games.solver.par.stages import (
    LAYERS,
    advance,
    exposed_cards,
    moves_needed,
    set_up_stage,
)

# It is told the most moves that a win may take, and how many positions are held so far.
Progress: TypeAlias = Callable[[int, int], None]

_NO_WIN, _OUT_OF_BUDGET, _PAUSED = -1, -2, -3
# Python hears Ctrl-C only while the search is paused.
_BETWEEN_PAUSES = 1_000_000


def path_within(start: Array, moves: int, budget: int, progress: Progress | None) -> Found:
    """A shortest path of all. Here "unwinnable" is a proof that none has so few moves."""
    ledger = ledger_for(budget)
    while (won := _search(start, moves, ledger)) == _PAUSED:
        if progress:
            progress(moves, int(ledger.tallies["arrangements"][0]))
    if won < 0:
        return Found("unwinnable" if won == _NO_WIN else "unknown")
    numbers = [won]
    while numbers[-1]:
        numbers.append(ledger.arrangements["origin"][numbers[-1]])
    return Found("winnable", ledger.arrangements[numbers[-2::-1]])


@entry_point
def _search(starts: Array, moves: int, ledger: Ledger) -> int:
    """Begin or carry on. The number of a won arrangement that the fewest moves reach, if any."""
    tally = ledger.tallies[0]
    if not tally.stages:
        _begin(starts[0], ledger)
    pause_at = tally.arrangements + _BETWEEN_PAUSES
    for layer in range(LAYERS):
        while tally.layers[layer] != NONE:
            stage = ledger.stages[tally.layers[layer]]
            if stage.home == ALL_CARDS:
                return first_to_arrive(ledger, stage)
            if not _search_stage(stage, starts[0].cells, moves, ledger):
                return _OUT_OF_BUDGET
            tally.layers[layer] = stage.next
            if tally.arrangements >= pause_at:
                return _PAUSED
    return _NO_WIN


@inlined
def _begin(start: Record, ledger: Ledger) -> None:
    stage, heads, node = draft_stage(ledger), ledger.heads[0], ledger.nodes[0]
    set_up(node, ledger.beds, start)
    set_up_stage(stage, heads, node, ledger.beds)
    set_up_arrangement(ledger.arrangements[0], node, ledger.beds)
    stage.needed = moves_needed(stage, heads)
    deliver(ledger, 1)


@inlined
def _search_stage(stage: Record, cells: int, moves: int, ledger: Ledger) -> bool:
    """Visit its arrangements, fewest moves first, and then leave it. False if memory runs out."""
    tally, exposed = ledger.tallies[0], exposed_cards(stage)
    # The cards that change the stage wherever they go. At the start, autoplay may be waiting.
    leavers = exposed if safe_cards(stage.home) & exposed else exposed & stage.heads
    most = moves - stage.needed
    forget_visits(ledger)
    examined = leaving = going_home = 0
    for spent in range(ledger.arrangements[first_to_arrive(ledger, stage)].spent, most + 1):
        if not _admit(stage, spent, ledger):
            return False
        level, examined = range(examined, tally.visits), tally.visits
        for place in level:
            origin = ledger.visits[place]
            movable = movable_cards(origin.first, origin.second, stage, cells)
            for target in range(TO_HOME):
                origin.cards[target] = movable[target] & leavers
                leaving |= origin.cards[target]
            origin.cards[TO_HOME] = movable[TO_HOME]
            going_home |= origin.cards[TO_HOME]
            if spent < most:
                if not has_room(ledger, MOST_MOVES, MOST_MOVES):
                    return False
                _rearrange(origin, movable, ~leavers, ledger)
    return _leave(stage, leaving, going_home, moves, ledger)


@inlined
def _admit(stage: Record, spent: int, ledger: Ledger) -> bool:
    """Visit the arrangements that arrived after this many moves."""
    arrangements, number = ledger.arrangements, stage.parcel
    while number != NONE:
        parcel = ledger.parcels[number]
        if not has_room(ledger, 0, parcel.end - parcel.start):
            return False
        start = parcel.start
        while start < parcel.end and arrangements[start].spent == spent:
            visit(ledger, arrangements[start].first, arrangements[start].second, start, spent)
            start += 1
        parcel.start, number = start, parcel.earlier
    return True


@inlined
def _rearrange(origin: Record, movable: tuple[int, ...], allowed: int, ledger: Ledger) -> None:
    """Make the moves that keep the stage."""
    tally, spent = ledger.tallies[0], origin.spent + 1
    for target in range(TO_HOME):
        cards = movable[target] & allowed
        while cards:
            card, number = lowest(cards), tally.arrangements
            made = _write(ledger.arrangements[number], origin, card, target, 0)
            reached = visit(ledger, made.first, made.second, number, spent)
            tally.arrangements += reached.number == number
            cards &= cards - 1


@inlined
def _leave(stage: Record, leaving: int, going_home: int, moves: int, ledger: Ledger) -> bool:
    """Make the moves that change the stage, a card at a time."""
    tally = ledger.tallies[0]
    while leaving | going_home:
        if not has_room(ledger, TO_HOME * tally.visits + 1, 0):
            return False
        card = lowest(leaving or going_home)
        sent_home = 0 if leaving else 1 << card
        leaving, going_home = leaving & leaving - 1, going_home ^ sent_home
        wanted = 1 << TO_HOME if sent_home else (1 << TO_HOME) - 1
        after = draft_stage(ledger)
        after.heads, after.home, after.buried = stage.heads, stage.home, stage.buried
        advance(after, ledger.heads[0], 1 << card, sent_home)
        after.needed = moves_needed(after, ledger.heads[0])
        end, most, home = tally.arrangements, moves - after.needed, after.home
        for origin in ledger.visits[: tally.visits]:
            if origin.spent >= most:
                break
            targets = 0
            for target in range(TARGETS):
                targets |= (origin.cards[target] >> card & 1) << target
            targets &= wanted
            while targets:
                _write(ledger.arrangements[end], origin, card, lowest(targets), home)
                end += 1
                targets &= targets - 1
        if end > tally.arrangements:
            deliver(ledger, end)
    return True


@inlined
def _write(made: Record, origin: Record, card: int, target: int, home: int) -> Record:
    first, second = moved(origin.first, origin.second, card, target)
    made.first, made.second = first & ~home, second & ~home
    made.origin, made.card, made.target, made.spent = origin.number, card, target, origin.spent + 1
    return made
