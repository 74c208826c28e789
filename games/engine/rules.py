"""Which moves are legal, and what they do."""

from functools import lru_cache
from typing import NamedTuple

from games.engine.cards import CHILDREN, OPPOSITE_SUITS, RANK, RANKS, SUIT, SUITS, Card
from games.engine.position import CELLS, COLUMNS, HOME, Move, Pile, Position


class Options(NamedTuple):
    # Every movable card, and every pile that takes it, best first. A click takes the first.
    legal: dict[Card, list[Pile]]
    # Cards whose only moves change nothing that matters, so that a click leaves them be.
    drag_only: list[Card]


def capacity(position: Position, *, into_empty_column: bool = False) -> int:
    """The longest run that can move at once."""
    longest = (position.cells.count(None) + 1) << position.columns.count(())
    return longest // 2 if into_empty_column else longest


def options(position: Position, only: Card | None = None) -> Options:
    """Given ``only``, columns without that card are passed over."""
    foundations = position.foundations
    takers: dict[Card, list[Pile]] = {}
    empty_columns = []
    for pile, column in zip(COLUMNS, position.columns, strict=True):
        if column:
            for child in CHILDREN[column[-1]]:
                takers.setdefault(child, []).append(pile)
        else:
            empty_columns.append(pile)
    empty_cells = [pile for pile, card in zip(CELLS, position.cells, strict=False) if not card]
    onto_card = capacity(position)
    into_empty = capacity(position, into_empty_column=True)

    legal: dict[Card, list[Pile]] = {}
    drag_only: list[Card] = []

    def offer(card: Card, useful: list[Pile], idle: list[Pile]) -> None:
        if useful or idle:
            legal[card] = useful + idle
            if not useful:
                drag_only.append(card)

    for column in position.columns:
        if only and only not in column:
            continue
        for length, card in enumerate(column[: -onto_card - 1 : -1], 1):
            if length > 1 and column[1 - length] not in CHILDREN[card]:
                break
            piles = [HOME] if length == 1 and foundations[SUIT[card]] == RANK[card] - 1 else []
            piles += takers.get(card, ())
            spaces = empty_columns if length <= into_empty else []
            cells = empty_cells if length == 1 else []
            if length == len(column):
                offer(card, piles + cells, spaces)
            else:
                offer(card, piles + spaces + cells, [])
    for held in position.cells:
        if held:
            piles = [HOME] if foundations[SUIT[held]] == RANK[held] - 1 else []
            offer(held, [*piles, *takers.get(held, ()), *empty_columns], empty_cells)
    return Options(legal, drag_only)


def is_legal(position: Position, move: Move) -> bool:
    return move.to in options(position, move.card).legal.get(move.card, ())


def make_move(position: Position, move: Move) -> Position:
    """The position after a legal move, before any autoplay."""
    card, to = move
    columns, cells = list(position.columns), list(position.cells)
    foundations = position.foundations
    source, run = position.locate(card)
    if source in CELLS:
        cells[CELLS.index(source)] = None
    else:
        index = COLUMNS.index(source)
        columns[index] = columns[index][: -len(run)]
    if to == HOME:
        suit = SUIT[card]
        foundations = (*foundations[:suit], RANK[card], *foundations[suit + 1 :])
    elif to in CELLS:
        cells[CELLS.index(to)] = card
    else:
        columns[COLUMNS.index(to)] += run
    return Position(tuple(columns), tuple(cells), foundations)


def safe_card(position: Position) -> Card | None:
    """A free card that can go home and that no card still in play could need to lie on."""
    safe = _safe_to_send(position.foundations)
    for column in position.columns:
        if column and column[-1] in safe:
            return column[-1]
    for card in position.cells:
        if card in safe:
            return card
    return None


@lru_cache(maxsize=4096)
def _safe_to_send(foundations: tuple[int, ...]) -> frozenset[Card]:
    return frozenset(
        RANKS[height] + suit
        for suit, height, (one, other) in zip(SUITS, foundations, OPPOSITE_SUITS, strict=True)
        if height < 13 and height <= max(1, min(foundations[one], foundations[other]))
    )


def send_safe_cards_home(position: Position) -> tuple[Position, tuple[Card, ...]]:
    sent: tuple[Card, ...] = ()
    while card := safe_card(position):
        position = make_move(position, Move(card, HOME))
        sent += (card,)
    return position, sent


def play(position: Position, move: Move, *, autoplay: bool) -> tuple[Position, tuple[Card, ...]]:
    """One step of a game: the position after a legal move, and the cards autoplay sent home."""
    position = make_move(position, move)
    return send_safe_cards_home(position) if autoplay else (position, ())


def is_trivial(position: Position) -> bool:
    """Whether safe moves alone win from here."""
    return send_safe_cards_home(position)[0].is_won
