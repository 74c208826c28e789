"""A player's mark on each of the 32,000 deals."""

from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from django.db.models import Case, When

from games.engine.shared.rules.dealing import KNOWN_UNWINNABLE, LAST_DEAL
from games.players.models import Player
from games.scores.collection import wins
from games.scores.perfect import IS_PERFECT

DEALS = range(1, 32_001)
UNWINNABLE = [number for number in KNOWN_UNWINNABLE if number in DEALS]
WINNABLE = len(DEALS) - len(UNWINNABLE)


class Mark(IntEnum):
    """A deal has the highest mark that any of its games has earned."""

    UNTOUCHED = 0
    TRIED = 1
    WON = 2
    PERFECT = 3


_WON_AS_DIGIT = bytes(ord("1" if mark >= Mark.WON else "0") for mark in range(256))


class Marks(NamedTuple):
    """One byte for each deal, at its number."""

    by_number: bytes = bytes(DEALS.stop)

    def at_least(self, mark: Mark, deals: range = DEALS) -> int:
        part = self.by_number[deals.start : deals.stop]
        return sum(map(part.count, range(mark, len(Mark))))

    @property
    def won(self) -> int:
        return self.at_least(Mark.WON)

    @property
    def perfect(self) -> int:
        return self.at_least(Mark.PERFECT)

    @property
    def won_bits(self) -> int:
        return int(self.by_number.translate(_WON_AS_DIGIT)[::-1], 2)

    def next_after(self, number: int = 0) -> int | None:
        """The next deal to win, going round from 32,000 to 1. `js/sync/deals.js` does the same."""
        if number >= DEALS.stop:
            beyond = range(number + 1, LAST_DEAL + 1)
            return next((each for each in beyond if each not in KNOWN_UNWINNABLE), None)
        in_turn = chain(DEALS[number:], range(1, number))
        left = (each for each in in_turn if self.by_number[each] < Mark.WON)
        return next((each for each in left if each not in UNWINNABLE), None)


def marks_of(player: Player) -> Marks:
    played = wins.whole_games(player).filter(deal_id__lt=DEALS.stop, moved_at__isnull=False)
    earned = Case(
        When(IS_PERFECT, then=Mark.PERFECT.value),
        When(wins.WON_UNAIDED, then=Mark.WON.value),
        default=Mark.TRIED.value,
    )
    marks = bytearray(DEALS.stop)
    for number, mark in played.values_list("deal", earned):
        if mark > marks[number]:
            marks[number] = mark
    return Marks(bytes(marks))
