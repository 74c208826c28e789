"""What a device sends when it can reach the server again."""

from typing import Annotated

import msgspec

from games.engine.shared.commands import GameId, Milliseconds, ReportedCommand
from games.engine.shared.limits import MOST_COPIED_STEPS, MOST_REPORTED_COMMANDS, MOST_REPORTS
from games.engine.shared.rules import RULES_VERSION
from games.engine.shared.rules.position import STANDARD_CELLS
from games.play.starting import Cells
from games.players.authentication import AccountId

WrittenStep = Annotated[
    str, msgspec.Meta(pattern="^[A2-9TJQK][CDHS][1-8a-dh]([A2-9TJQK][CDHS]){0,51}$", max_length=105)
]


class Waiting(msgspec.Struct, frozen=True):
    """A command, what the device's game clock showed when it was made, and how long ago that is."""

    command: ReportedCommand
    elapsed_ms: Milliseconds
    age_ms: Milliseconds


class Opening(msgspec.Struct, frozen=True):
    """How the device began a game by itself: on a `deal` or a `puzzle`, or as a restart."""

    age_ms: Milliseconds
    deal: Annotated[int, msgspec.Meta(ge=0, le=2**53)] | None = None
    puzzle: int | None = None
    restarts: GameId | None = None
    # Whether the player asked for this deal, rather than for a level.
    chosen: bool = False
    autoplay: bool = True
    time_limit_ms: Annotated[int, msgspec.Meta(ge=1000, le=86_400_000)] | None = None
    cells: Cells = STANDARD_CELLS
    rules_version: Annotated[int, msgspec.Meta(ge=1, le=RULES_VERSION)] = RULES_VERSION

    def __post_init__(self) -> None:
        if (self.deal, self.puzzle, self.restarts).count(None) != 2:
            raise ValueError("Give one of `deal`, `puzzle` and `restarts`")


class Copy(msgspec.Struct, frozen=True):
    """The game before its waiting commands, in case the server has lost it to a restored backup.

    `opening` is null while the deal is a secret. `steps` are those of a line, up to Redo's last.
    """

    opening: Opening | None
    steps: Annotated[list[WrittenStep], msgspec.Meta(max_length=MOST_COPIED_STEPS)]
    moves: Annotated[int, msgspec.Meta(ge=0)]
    autoplay: bool


class Report(msgspec.Struct, frozen=True):
    """One game. `version` is the last that the device saw, and `elapsed_ms` its clock now."""

    id: Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9]{12}$", max_length=12)]
    version: Annotated[int, msgspec.Meta(ge=0)]
    elapsed_ms: Milliseconds
    waiting: tuple[Waiting, ...] = ()
    opening: Opening | None = None
    copy: Copy | None = None
    # A socket is about to open. If none does, the game pauses itself.
    attended: bool = False


class Reports(msgspec.Struct, frozen=True):
    """Games in the order that they began. `account` is the ID of the account that played them."""

    games: Annotated[tuple[Report, ...], msgspec.Meta(max_length=MOST_REPORTS)]
    account: AccountId | None = None

    def __post_init__(self) -> None:
        if len({game.id for game in self.games}) < len(self.games):
            raise ValueError("Name each game once")
        if self.commands > MOST_REPORTED_COMMANDS:
            raise ValueError(f"Send at most {MOST_REPORTED_COMMANDS:,} commands at once")

    @property
    def commands(self) -> int:
        return sum(len(game.waiting) for game in self.games)
