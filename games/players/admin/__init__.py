from games.players.admin import announcements, groups, invitations, players  # noqa: F401
