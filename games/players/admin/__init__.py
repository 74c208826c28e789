from games.players.admin import groups, invitations, players  # noqa: F401
