"""Players who keep playing through anything, as the browser client does."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.runtime.slugs import random_slug
from tests.harness.client import Client, command
from tests.harness.lines import winning_line


class Ledger:
    """What the players were told."""

    def __init__(self):
        self.acknowledged = {}
        self.moments = []
        self.refusals = Counter()
        # Seconds from each kind of database fault to its first refusal.
        self.silences = defaultdict(list)
        self.playing = True


class Bot:
    """A guest with two devices, both of which play."""

    def __init__(self, servers, ledger, chance):
        self.servers, self.ledger, self.chance = servers, ledger, chance
        self.client = Client(servers[0].url)
        self.next_id = random_slug()
        self.deal()
        self.devices = [Device(self) for _ in range(2)]

    def deal(self):
        self.client.http.base_url = self.chance.choice(self.servers).url
        # After a lost answer, the same ID gets the same game. Otherwise the first would be left
        # behind with its clock running, as a game with no socket does.
        state = self.client.new_game(difficulty="easy", stand_in=self.next_id)
        self.game, self.next_id = (state["id"], winning_line(state)), random_slug()

    async def deal_after_each_win(self):
        while self.ledger.playing:
            await asyncio.sleep(0.2)
            if any(
                d.state and (d.state["id"], d.state["status"]) == (self.game[0], "won")
                for d in self.devices
            ):
                with suppress(AssertionError, httpx.HTTPError):
                    await asyncio.to_thread(self.deal)


class Device:
    def __init__(self, bot):
        self.bot = bot
        self.state = self.pending = self.socket = None

    async def run(self):
        bot = self.bot
        headers = {"Cookie": f"sessionid={bot.client.http.cookies['sessionid']}"}
        while True:
            game, line = bot.game if not self.pending else self.last_game
            self.last_game = game, line
            url = f"{bot.chance.choice(bot.servers).url.replace('http', 'ws')}/ws/games/{game}/"
            with suppress(OSError, TimeoutError, WebSocketException):
                async with connect(url, additional_headers=headers, proxy=None) as self.socket:
                    await self.play(game, line)
            self.socket = None
            await asyncio.sleep(bot.chance.uniform(0.1, 0.5))

    async def play(self, game, line):
        bot, ledger = self.bot, self.bot.ledger
        self.state = json.loads(await self.socket.recv())["game"]
        if self.pending:
            await self.socket.send(json.dumps(self.pending))
        while self.pending or game == bot.game[0]:
            try:
                async with asyncio.timeout(bot.chance.uniform(0.02, 0.25)):
                    self.hear(json.loads(await self.socket.recv()))
            except TimeoutError:
                if ledger.playing and not self.pending and self.state["status"] == "playing":
                    if self.state["moves"] and bot.chance.random() < 0.15:
                        self.pending = command(self.state, "undo")
                    else:
                        self.pending = command(
                            self.state, "move", **line[self.state["moves"]]._asdict()
                        )
                    await self.socket.send(json.dumps(self.pending))

    def hear(self, message):
        ledger = self.bot.ledger
        self.state = message["game"]
        if self.pending and message["reply_to"] == self.pending["id"]:
            if message["type"] == "state":
                ledger.acknowledged[self.pending["id"]] = self.state["id"]
                ledger.moments.append(time.monotonic())
            else:
                ledger.refusals[message["code"]] += 1
            self.pending = None
