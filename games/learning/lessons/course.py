"""The lessons: a small position each, and the moves that it asks for."""

import msgspec

from games.engine.phrases import phrase
from games.engine.shared.rules.cards import RANKS, SUITS, Card
from games.engine.shared.rules.position import CELLS, COLUMNS, HOME, Pile, Position
from games.engine.shared.views import Cards, cards_of


class Task(msgspec.Struct, frozen=True):
    """Each card of `moves` is to go to one of its piles, in any order."""

    text: str
    moves: dict[Card, tuple[Pile, ...]]
    # The answer to every other legal move, so it must be true of them all.
    why_not: str
    autoplay: bool = False


class Lesson(msgspec.Struct, frozen=True):
    title: str
    start: Cards
    tasks: list[Task]
    moral: str
    # The piles that it is the first to name, which are outlined.
    shows: tuple[Pile, ...] = ()


def _endgame(columns: str, cells: str = "") -> Cards:
    """Commas part the columns. Every card that is not named is home."""
    piles = [tuple(column.split()) for column in columns.split(",")]
    parked = cells.split()
    suits = [card[1] for pile in (*piles, parked) for card in pile]
    return cards_of(
        Position(
            (*piles, *[()] * (len(COLUMNS) - len(piles))),
            (*parked, *[None] * (len(CELLS) - len(parked))),
            tuple(len(RANKS) - suits.count(suit) for suit in SUITS),
        )
    )


LESSONS = [
    Lesson(
        phrase("Going home"),
        _endgame(", , , KS QS, KH"),
        [
            Task(
                phrase(
                    "You win by sending every card home to its suit’s foundation, from ace to "
                    "king. Three are left: click or tap each, or use the arrow keys and Enter."
                ),
                {"QS": (HOME,), "KS": (HOME,), "KH": (HOME,)},
                phrase("That is allowed, but only a card on a foundation counts towards the win."),
            )
        ],
        phrase("That is a win. Every other move only clears the way home."),
        shows=(HOME,),
    ),
    Lesson(
        phrase("Building down"),
        _endgame("KC, TH QS, JD QD, 9S TS, KS JH, QC KH, JS KD, QH"),
        [
            Task(
                phrase(
                    "A column’s last card can go on a card one rank higher, of the other colour. "
                    "Find a place for the jack of hearts."
                ),
                {"JH": ("2",)},
                phrase("That is allowed, but the red jack still needs a black queen to lie on."),
            ),
            Task(
                phrase("Now find the card that fits on that jack. Cards can also be dragged."),
                {"TS": ("2",)},
                phrase("That is allowed, but the red jack is waiting for a black ten."),
            ),
        ],
        phrase("Cards in order like these are a run. Building runs uncovers other cards."),
    ),
    Lesson(
        phrase("A free cell"),
        _endgame("KS QC, TC JC, QS KD, KC JS QH, TD JD, KH, TH JH, QD"),
        [
            Task(
                phrase(
                    "Each of the four free cells holds any one card. The queen of hearts is in "
                    "the way and fits nowhere, so put her in one."
                ),
                {"QH": CELLS},
                phrase("That is allowed, but the queen still covers the next spade to go home."),
            ),
            Task(
                phrase("Send the jack of spades home. Then bring the queen back out."),
                {"JS": (HOME,), "QH": ("4",)},
                phrase(
                    "That is allowed, but it frees no cell. The queen fits on the king of clubs, "
                    "once he is uncovered."
                ),
            ),
        ],
        phrase("Cells run out quickly, so plan how a parked card will get out again."),
        shows=CELLS,
    ),
    Lesson(
        phrase("An empty column"),
        _endgame("TC JC, KS QC, TH QH, JS KD, TD QD, QS KH, JD KC, JH"),
        [
            Task(
                phrase("One column has a single card. Empty it, without using a cell."),
                {"JH": ("2",)},
                phrase(
                    "That is allowed, but the lone jack fits on a black queen, which empties its "
                    "column and costs no cell."
                ),
            ),
            Task(
                phrase("An empty column takes any card. Use it to uncover the jack of spades."),
                {"KD": ("8",)},
                phrase(
                    "That is allowed, but the king of diamonds is in the way, and in the empty "
                    "column he can be built on."
                ),
            ),
        ],
        phrase("A column is worth more than a cell, since it can hold a whole run."),
    ),
    Lesson(
        phrase("Moving a run"),
        _endgame("KC, 9D QH JS TD, JC QC, 9H JH, KS QD, JD, TS QS, TH", cells="KD KH TC"),
        [
            Task(
                phrase(
                    "A run can move together: one card, plus one for each empty cell. The queen "
                    "of hearts heads a run of three, so first free a second cell."
                ),
                {"TC": (HOME, "4", "6")},
                phrase("That is allowed, but it frees no cell. The ten of clubs can come out."),
            ),
            Task(
                phrase("Now three cards can move. Play the queen of hearts onto the black king."),
                {"QH": ("1",)},
                phrase("That is allowed, but the whole run can go at once, from its queen."),
            ),
        ],
        phrase("Each empty column doubles that limit, unless the run is moving into it."),
    ),
    Lesson(
        phrase("Digging for an ace"),
        _endgame("KC, QC JH 7S, KS 9S 3S, AS QH KD, QD JC 6S, KH TS 2S, QS JD 5S, JS 8S 4S"),
        [
            Task(
                phrase("No spade can go home before the ace. Find it, and start to uncover it."),
                {"KD": CELLS},
                phrase("That is allowed, but the ace stays buried under the king of diamonds."),
            ),
            Task(
                phrase("One card still covers the ace. Can you move it without using a cell?"),
                {"QH": ("1",)},
                phrase("That is allowed, but the queen fits on a black king, which costs no cell."),
            ),
            Task(
                phrase("Now send the ace home."),
                {"AS": (HOME,)},
                phrase("That is allowed, but an ace is never needed anywhere except at home."),
                autoplay=True,
            ),
        ],
        phrase("In a game, cards that nothing else needs go home by themselves, as these did."),
    ),
]
