"""Microsoft's numbered deals, and those that FreeCell Pro numbers after them."""

from games.engine.shared.rules.cards import DECK, Card
from games.engine.shared.rules.position import STANDARD_CELLS, Position, vacant_cells

LAST_DEAL = 8_589_934_591
SEEDS = 4_294_967_296
# From each first deal on, a draw is the seed's high half, modulo `span`, plus `offset`.
# As (first, span, offset): Microsoft's deals, then FreeCell Pro's two extensions.
SERIES = ((0, 32768, 0), (2_147_483_648, 32768, 32768), (SEEDS, 65536, 1))
HEIGHTS = (7, 7, 7, 7, 6, 6, 6, 6)

# Every deal up to a million that cannot be won with four free cells.
KNOWN_UNWINNABLE = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)


def deal(number: int, cells: int = STANDARD_CELLS) -> Position:
    if number < 1 or number > LAST_DEAL:
        # An f-string would bring all of PScript's formatting to the browser.
        raise ValueError("Deals are numbered from 1 to " + str(LAST_DEAL) + ".")
    deck = list(DECK)
    columns: list[list[Card]] = [[] for _ in HEIGHTS]
    _, span, offset = [series for series in SERIES if series[0] <= number][-1]
    seed = number % SEEDS
    for place in range(len(DECK)):
        # JavaScript's bit operators have only 32 bits, so this divides instead.
        seed = (seed * 214013 + 2531011) % SEEDS
        pick = (seed // 65536 % span + offset) % len(deck)
        columns[place % len(columns)].append(deck[pick])
        deck[pick] = deck[-1]
        deck.pop()
    return Position(tuple([tuple(column) for column in columns]), vacant_cells(cells))
