"""What the scores need of the apps above them."""

from typing import TYPE_CHECKING, NamedTuple

from games.runtime.hooks import Hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from games.play.models import GameRecord
    from games.players.models import Player
    from games.scores.pages.history import RaceResult

# An admin has struck a contest's win, or with False, listed it.
win_struck: "Hook[[GameRecord, bool], None]" = Hook()
# For tournaments/podiums.html.
podiums_of: "Hook[[Player], Sequence[object]]" = Hook()


class OpenContest(NamedTuple):
    """A link in the home page's strip. Its words are phrases, or else text to show as it is."""

    title: str
    detail: str
    address: str


# The few that the home page shows, in order. Each open home page asks again every 10 s.
open_contests: Hook[[], list[OpenContest]] = Hook()
# Takes game IDs, and gives the result of each that was in a race, by ID.
race_results: "Hook[[list[str]], dict[str, RaceResult]]" = Hook()
