"""Everything stored about a player, as one JSON file."""

from collections.abc import Iterable

import msgspec
from allauth.account.models import EmailAddress

from games.players import hooks, notices
from games.players.models import Player


def write_download(player: Player) -> bytes:
    account = {
        "name": player.name,
        "email": player.email,
        "joined": player.date_joined,
        "last_sign_in": player.last_login,
        "preferences": player.preferences,
    }
    sections: dict[str, Iterable[object]] = {
        "email_addresses": EmailAddress.objects.filter(user=player).values("email", "verified"),
        "tokens": player.tokens.values("name", "created_at"),
    }
    sections |= notices.download(player) | hooks.sections_of_download(player)
    # Each row is written as it comes, on its own line. Its text is far smaller than its objects,
    # and laying out the whole in one call would hold up every move.
    encoded = {
        name: [msgspec.Raw(b"\n" + msgspec.json.encode(row)) for row in rows]
        for name, rows in sections.items()
    }
    return msgspec.json.encode({"account": account, **encoded})
