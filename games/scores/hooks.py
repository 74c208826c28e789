"""What the scores need of the apps above them."""

from typing import TYPE_CHECKING

from games.runtime.hooks import Hook

if TYPE_CHECKING:
    from games.scores.pages.history import RaceResult

# For those of these games that were raced, by game.
race_results: "Hook[[list[str]], dict[str, RaceResult]]" = Hook()
