"""A player's tournaments: on their page, in their download, and when a guest signs in."""

from collections.abc import Iterable

from games.players.models import Player
from games.races.tournaments.models import Entry

_MOST_PODIUMS = 20


def podiums_of(player: Player) -> list[Entry]:
    placed = player.entries.exclude(place=None).select_related("tournament")
    return list(placed.order_by("-tournament__ends_at")[:_MOST_PODIUMS])


def adopt_entries(guest: Player, player: Player) -> None:
    """Where both took part, the account's entry stands."""
    guest.entries.exclude(tournament__entries__player=player).update(player=player)


def download(player: Player) -> dict[str, Iterable[object]]:
    return {
        "tournaments_entered": player.entries.values(
            "tournament", "wins", "elapsed_ms", "place", "removed", "results"
        ).iterator(),
        "tournaments_organised": player.organised.values().iterator(),
    }
