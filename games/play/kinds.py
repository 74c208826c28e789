"""The kinds of game. Each supplies the terms that its games are played on."""

from datetime import date
from typing import ClassVar

import msgspec

from games.engine.shared.game import Terms
from games.engine.shared.opening import terms_of_puzzle


class Kind(msgspec.Struct, frozen=True):
    name: ClassVar[str]
    # Whether it must be won before its deal is unsealed, to be ranked.
    ranked_while_sealed: ClassVar[bool] = False
    # Whether others play it at the same time. They wait for it, and may watch it afterwards.
    has_rivals: ClassVar[bool] = False

    @property
    def terms(self) -> Terms:
        return Terms()

    @property
    def contest(self) -> str:
        """As stored, and in the API: `daily:DATE`, `race:ID`, `puzzle:12:5` and so on, or empty."""
        return ":".join(map(str, (self.name, *msgspec.structs.astuple(self))))


class Ordinary(Kind, frozen=True):
    name = ""


class Daily(Kind, frozen=True):
    day: date

    name = "daily"
    ranked_while_sealed = True

    @property
    def terms(self) -> Terms:
        return Terms(pausable=False, one_try=True)


class Race(Kind, frozen=True):
    race_id: str

    name = "race"
    has_rivals = True

    @property
    def terms(self) -> Terms:
        return Terms(pausable=False, coachable=False, one_try=True)


class Challenge(Race, frozen=True):
    """Beat my time: a race's terms, for one player at a time."""

    name = "challenge"


class Puzzle(Kind, frozen=True):
    """A position to win in so many moves, with autoplay on."""

    number: int
    moves: int

    name = "puzzle"

    @property
    def terms(self) -> Terms:
        return terms_of_puzzle(self.moves)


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
