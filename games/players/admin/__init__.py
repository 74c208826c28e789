from games.players.admin import invitations, players  # noqa: F401
