"""The baseline: the consumer that a Channels tutorial would lead to, with pooled connections.

It checks no rule and no sign-in. Run by plain Daphne.
"""

import json
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.db import transaction

django.setup()

from games.play.models import EventRecord, GameRecord  # noqa: E402
from games.players.models import Player  # noqa: E402


class Textbook(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        player, _ = await Player.objects.aget_or_create(username="textbook")
        self.game_id = (await GameRecord.objects.acreate(player=player, deal_id=1)).pk
        await self.channel_layer.group_add(self.game_id, self.channel_name)
        await self.accept()
        await self.state({"reply_to": None, "version": 0})

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        version = await self.save(content)
        news = {"type": "state", "reply_to": content["id"], "version": version}
        await self.channel_layer.group_send(self.game_id, news)

    @database_sync_to_async
    def save(self, content: Any) -> int:
        with transaction.atomic():
            game = GameRecord.objects.select_for_update().get(pk=self.game_id)
            game.moves += 1
            EventRecord.objects.create(
                game=game, sequence=game.moves, at=0, action=json.dumps(content)
            )
            game.save(update_fields=["moves"])
        return game.moves

    async def state(self, news: dict[str, Any]) -> None:
        game = {"version": news["version"], "moves": 1, "status": "playing"}
        await self.send_json({"type": "state", "reply_to": news["reply_to"], "game": game})


application = Textbook.as_asgi()
