"""How the apps above this one take part in a player's life."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from games.runtime.hooks import Hook

if TYPE_CHECKING:
    from games.players.models import Player

# In a transaction: give the guest's rows to the account, before the guest is deleted.
adopt: "Hook[[Player, Player], None]" = Hook()
# In a transaction that has locked the player: take them out of view.
hide: "Hook[[Player], None]" = Hook()
# Their name has changed, or whether they are active: bring the boards up to date.
relist: "Hook[[Player], None]" = Hook()
# Delete a few of the player's rows, and say whether there were any.
delete_some: "Hook[[Player], bool]" = Hook()
# The rows of the player's download, by section.
sections_of_download: "Hook[[Player], dict[str, Iterable[object]]]" = Hook()
