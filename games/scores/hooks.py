"""What the scores need of the apps above them."""

from typing import TYPE_CHECKING

from games.runtime.hooks import Hook

if TYPE_CHECKING:
    from games.scores.pages.history import RaceResult

# Takes game IDs, and gives the result of each that was in a race, by ID.
race_results: "Hook[[list[str]], dict[str, RaceResult]]" = Hook()
