"""The kinds of game. Each supplies the terms that its games are played on."""

from datetime import date
from typing import ClassVar

import msgspec


class Kind(msgspec.Struct, frozen=True):
    name: ClassVar[str]
    pausable: ClassVar[bool] = True
    coachable: ClassVar[bool] = True
    # Restart then takes back every move in place, and a new hand leaves the game open.
    one_try: ClassVar[bool] = False
    # Whether it must be won before its deal is unsealed, to be ranked.
    ranked_while_sealed: ClassVar[bool] = False
    # Whether others play it at the same time. They wait for it, and may watch it afterwards.
    has_rivals: ClassVar[bool] = False

    @property
    def most_moves(self) -> int | None:
        return None

    @property
    def contest(self) -> str:
        """As stored, and in the API: `daily:DATE`, `race:ID`, `puzzle:12:5` and so on, or empty."""
        return ":".join(map(str, (self.name, *msgspec.structs.astuple(self))))


class Ordinary(Kind, frozen=True):
    name = ""


class Daily(Kind, frozen=True):
    day: date

    name = "daily"
    pausable = False
    one_try = True
    ranked_while_sealed = True


class Race(Kind, frozen=True):
    race_id: str

    name = "race"
    pausable = False
    coachable = False
    one_try = True
    has_rivals = True


class Challenge(Race, frozen=True):
    """Beat my time: a race's terms, for one player at a time."""

    name = "challenge"


class Puzzle(Kind, frozen=True):
    """A position to win in so many moves, with autoplay on."""

    number: int
    moves: int

    name = "puzzle"
    pausable = False
    coachable = False
    one_try = True

    @property
    def most_moves(self) -> int:
        return self.moves


def kind_of(contest: str) -> Kind:
    match contest.partition(":"):
        case Daily.name, _, day:
            return Daily(date.fromisoformat(day))
        case Race.name, _, race_id:
            return Race(race_id)
        case Challenge.name, _, race_id:
            return Challenge(race_id)
        case Puzzle.name, _, terms:
            return Puzzle(*map(int, terms.split(":")))
    return Ordinary()
