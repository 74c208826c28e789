from typing import Any

from django.contrib.auth.management.commands import changepassword

from games.players.models import Player


class Command(changepassword.Command):
    help = "Set a player's password."

    def handle(self, *args: Any, **options: Any) -> Any:
        if player := Player.objects.named(options["username"] or ""):
            options["username"] = player.username
        return super().handle(*args, **options)
