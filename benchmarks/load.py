"""Signed-in players who make the moves of winning lines, and time the replies."""

import asyncio
import gc
import random
import time
from collections.abc import Sequence
from functools import cache

import msgspec
from django.db import transaction

from benchmarks.wire import Wire
from games.deals.models import Deal
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.play.models import GameRecord
from games.solver.api import hint_line
from tests.harness.accounts import make_player, session_for


class _Game(msgspec.Struct):
    version: int
    moves: int
    status: str


class _Message(msgspec.Struct):
    type: str
    reply_to: str | None = None
    game: _Game | None = None
    code: str = ""


_decode = msgspec.json.Decoder(_Message).decode


@cache
def line_of(number: int) -> tuple[Move, ...]:
    return hint_line(deal(number), autoplay=True).moves


class Player(Wire):
    """Stops one move short of the win and rewinds, so that a run needs no new games."""

    game: _Game

    def __init__(self, session: str, game_id: str, line: Sequence[Move]) -> None:
        self.session, self.path, self.line = session, f"/ws/games/{game_id}/", line[:-1]
        self.delays: list[float] = []
        self.eager = False
        self.sent_at = self.heard_at = self.pinged_at = 0.0
        self.waiting = False

    async def sit(self, port: int) -> None:
        self.waiting = False
        await self.open(port, self.path, self.session)

    def move(self) -> None:
        version, moves = self.game.version, self.game.moves
        if moves < len(self.line):
            action = '"move","card":"{}","to":"{}"'.format(*self.line[moves])
        else:
            action = '"rewind","moves":0'
        self.waiting, self.sent_at = True, time.perf_counter()
        self.send(f'{{"id":"k{version}","version":{version},"type":{action}}}'.encode())

    def heard(self, message: bytes) -> None:
        self.heard_at = time.perf_counter()
        reply = _decode(message)
        assert reply.type != "error", reply.code
        self.game = reply.game or self.game
        if reply.reply_to:
            self.waiting = False
            if self.game.moves:
                self.delays.append(self.heard_at - self.sent_at)
            if self.eager:
                self.move()


def make_players(count: int) -> list[Player]:
    """Each with a ranked game in progress."""
    deals = list(Deal.objects.filter(status="rotation").order_by("draw")[:100])
    lines = [line_of(each.number) for each in deals]
    players = []
    with transaction.atomic():
        for index in range(count):
            account = make_player()
            record = GameRecord.on_deal(deals[index % 100], player=account)
            record.save(force_insert=True)
            players.append(Player(session_for(account), record.pk, lines[index % 100]))
    return players


async def seat(players: Sequence[Player], port: int) -> None:
    for start in range(0, len(players), 100):
        await asyncio.gather(*(player.sit(port) for player in players[start : start + 100]))
    # A collection here would be timed as the server's delay.
    gc.collect()
    gc.freeze()


def take_delays(players: Sequence[Player]) -> list[float]:
    delays = [delay for player in players for delay in player.delays]
    for player in players:
        player.delays = []
    return delays


async def flat_out(players: Sequence[Player], seconds: float) -> float:
    """Moves a second, with each socket sending its next move as soon as the last is answered."""
    for player in players:
        player.eager = True
        player.move()
    await asyncio.sleep(1)
    take_delays(players)
    began = time.perf_counter()
    await asyncio.sleep(seconds)
    rate = len(take_delays(players)) / (time.perf_counter() - began)
    for player in players:
        player.eager = False
    while any(player.waiting for player in players):
        await asyncio.sleep(0.05)
    take_delays(players)
    return rate


async def paced(players: Sequence[Player], rate: float, seconds: float) -> list[float]:
    """Delays of moves that arrive at random, `rate` a second, however the server is coping."""
    chance = random.Random(1)
    due = time.perf_counter()
    end = due + seconds
    while (due := due + chance.expovariate(rate)) < end:
        if (wait := due - time.perf_counter()) > 0:
            await asyncio.sleep(wait)
        for _ in range(20):
            if not (player := chance.choice(players)).waiting:
                player.move()
                break
    await asyncio.sleep(1)
    return take_delays(players)


async def heartbeats(players: Sequence[Player]) -> None:
    """As the browser sends them: after 6 to 10 quiet seconds."""
    patience = [random.uniform(6, 10) for _ in players]
    while True:
        for start in range(50):
            now = time.perf_counter()
            for player, quiet in zip(players[start::50], patience[start::50], strict=True):
                if now - max(player.heard_at, player.pinged_at) > quiet and not player.waiting:
                    player.pinged_at = now
                    player.send(b'{"type":"ping"}')
            await asyncio.sleep(0.01)
