"""What the scores need of the apps above them."""

from typing import TYPE_CHECKING

from games.runtime.hooks import Hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from games.players.models import Player
    from games.scores.pages.history import RaceResult

# For tournaments/podiums.html.
podiums_of: "Hook[[Player], Sequence[object]]" = Hook()
# Takes game IDs, and gives the result of each that was in a race, by ID.
race_results: "Hook[[list[str]], dict[str, RaceResult]]" = Hook()
