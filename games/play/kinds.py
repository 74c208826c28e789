"""The kinds of game. Each has its terms, and says who may see a game and what its end does."""

from datetime import date, datetime
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import msgspec

from games.engine.phrases import phrase
from games.engine.shared.game import Terms
from games.engine.shared.move import Move
from games.engine.shared.opening import terms_of_puzzle

if TYPE_CHECKING:
    from games.play.models import GameRecord
    from games.players.models import Player


class Kind(msgspec.Struct, frozen=True):
    """An ordinary game, and the base of the other kinds."""

    name: ClassVar[str] = ""
    # Whether a win is ranked only while the deal is still sealed.
    ranked_while_sealed: ClassVar[bool] = False
    # Whether its deal stops being a secret as soon as it ends.
    unsealed_by_its_end: ClassVar[bool] = False
    # Whether others play against it. They follow its progress, and compare its time.
    has_rivals: ClassVar[bool] = False
    # Whether, once ended, it is open to anyone from whom its deal is no secret.
    is_public: ClassVar[bool] = False

    @property
    def terms(self) -> Terms:
        return Terms()

    @property
    def contest(self) -> str:
        """As stored, and in the API: `daily:DATE`, `race:ID`, `puzzle:12:5` and so on, or empty."""
        return ":".join(map(str, (self.name, *msgspec.structs.astuple(self))))

    @property
    def daily(self) -> date | None:
        """The day on whose board a win goes."""
        return None

    @property
    def puzzle(self) -> "Puzzle | None":
        return None

    def opens_to(self, viewer: "Player", record: "GameRecord") -> bool:
        """Whether the viewer has finished against that game in this contest, and so may see it."""
        return False

    def when_it_opens(self, wait: str) -> str:
        """The refusal to show a sealed game, which opens after `wait` at the latest."""
        return phrase(
            "This deal is still a secret. The game opens when it ends, in %(wait)s at the latest.",
            wait=wait,
        )

    def on_progress(self) -> None:
        """Called in the transaction that commits a change, so it must be quick."""

    def on_end(self) -> None:
        """Called once a game's end is committed. It must be safe to repeat."""


class Daily(Kind, frozen=True):
    day: date

    name = "daily"
    ranked_while_sealed = True

    @property
    def terms(self) -> Terms:
        return Terms(pausable=False, one_try=True)

    @property
    def daily(self) -> date:
        return self.day

    def when_it_opens(self, wait: str) -> str:
        return phrase(
            "This is today’s daily deal. It opens as soon as you have finished your own "
            "try, and to everyone in %(wait)s.",
            wait=wait,
        )


class Puzzle(Kind, frozen=True):
    """A position to win in so many moves, with autoplay on."""

    number: int
    moves: int

    name = "puzzle"

    @property
    def terms(self) -> Terms:
        return terms_of_puzzle(self.moves)

    @property
    def puzzle(self) -> "Puzzle":
        return self


class Seal(NamedTuple):
    """A contest that keeps a deal secret, and until when at the latest."""

    kind: Kind
    until: datetime


class PuzzleOpening(NamedTuple):
    kind: Puzzle
    deal: int
    lead_in: list[Move]


_by_name: dict[str, type[Kind]] = {kind.name: kind for kind in (Kind, Daily, Puzzle)}


def register(*kinds: type[Kind]) -> None:
    _by_name.update({kind.name: kind for kind in kinds})


def kind_of(contest: str) -> Kind:
    name, *values = contest.split(":")
    kind = _by_name[name]
    return msgspec.convert(
        dict(zip(kind.__struct_fields__, values, strict=True)), kind, strict=False
    )
