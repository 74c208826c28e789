"""What a legal move does, and which cards autoplay then sends home."""

from games.engine.shared.rules.cards import OPPOSITE_SUITS, RANK, SUIT, Card
from games.engine.shared.rules.position import CELLS, COLUMNS, HOME, Pile, Position


def make_move(position: Position, move: tuple[Card, Pile]) -> Position:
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
        foundations = foundations[:suit] + (RANK[card],) + foundations[suit + 1 :]
    elif to in CELLS:
        cells[CELLS.index(to)] = card
    else:
        index = COLUMNS.index(to)
        columns[index] = columns[index] + run
    return Position(tuple(columns), tuple(cells), foundations)


def _is_unneeded(card: Card, foundations: tuple[int, ...]) -> bool:
    """Whether no card still in play could need to lie on this one."""
    one, other = OPPOSITE_SUITS[SUIT[card]]
    return RANK[card] <= max(1, min(foundations[one], foundations[other])) + 1


# A stored game is replayed under the version that it recorded, so no entry may ever change.
# A different autoplay is a new entry.
AUTOPLAY_BY_VERSION = {1: _is_unneeded}
RULES_VERSION = 1


def _safe_card(position: Position, version: int) -> Card | None:
    foundations, is_safe = position.foundations, AUTOPLAY_BY_VERSION[version]
    for card in [column[-1] for column in position.columns if len(column) > 0] + list(
        position.cells
    ):
        if card and foundations[SUIT[card]] == RANK[card] - 1 and is_safe(card, foundations):
            return card
    return None


def send_safe_cards_home(
    position: Position, version: int = RULES_VERSION
) -> tuple[Position, tuple[Card, ...]]:
    sent = []
    card = _safe_card(position, version)
    while card:
        position = make_move(position, (card, HOME))
        sent.append(card)
        card = _safe_card(position, version)
    return position, tuple(sent)


def play(
    position: Position, move: tuple[Card, Pile], autoplay: bool, version: int = RULES_VERSION
) -> tuple[Position, tuple[Card, ...]]:
    """One step of a game: the position after a legal move, and the cards autoplay sent home."""
    position = make_move(position, move)
    return send_safe_cards_home(position, version) if autoplay else (position, ())


def is_trivial(position: Position, version: int = RULES_VERSION) -> bool:
    """Whether safe moves alone win from here."""
    return send_safe_cards_home(position, version)[0].is_won
