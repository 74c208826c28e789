"""What the catalogue needs of the apps above it."""

from collections.abc import Sequence

from games.players.models import Player
from games.runtime.hooks import Hook

# Outside any transaction, before the admin shows a player a deal's cards or solution.
deal_shown: Hook[[Player, int], None] = Hook()
# Once deals that were new to the catalogue have been committed.
deals_added: Hook[[Sequence[int]], None] = Hook()
# The deals that are kept for an occasion. They are neither dealt nor retired before it.
promised_deals: Hook[[], list[int]] = Hook()
