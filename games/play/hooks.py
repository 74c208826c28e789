"""What playing needs of the apps above it."""

from collections.abc import Awaitable

from games.engine.shared.events import Hinted
from games.engine.shared.game import Game
from games.play.kinds import PuzzleOpening, Seal
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.hooks import Hook

find_hint: Hook[[int, Game], Awaitable[Hinted]] = Hook()
puzzle_opening: Hook[[int], PuzzleOpening] = Hook()
# What those who watch or replay a player's game call them.
shown_name: Hook[[Player], str] = Hook()
# Given a deal's number: the contests that keep it secret in everyone's games.
seals_on_deal: Hook[[int], list[Seal]] = Hook()
# Takes a player's ID and a deal's number.
streak_rests_on: Hook[[int, int], bool] = Hook()
# Takes a level and a new game's ID. None unless the player has an open hand at that level.
stake_if_overtaking: Hook[[Player, str, str], object] = Hook()
# A player's hand on a deal may have changed. This may run in the writer, so it only makes a note.
note_hand: Hook[[int, int], None] = Hook()
# Once that is committed: bring the player's scores up to date.
score: Hook[[int], None] = Hook()
# A fork has been opened or has ended, which is a second look at its original's deal.
fork_opened: Hook[[GameRecord], None] = Hook()
