"""A player's games, newest first."""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from django.db.models import Q

from games.deals import picking
from games.engine.shared.game import Game
from games.play import replays
from games.play.live import registry
from games.play.models import IS_PUZZLE, GameRecord, Practice, has_hidden_number
from games.players.models import Player
from games.runtime.database.pools import on_loop
from games.runtime.timestamps import now_ms
from games.scores import hooks
from games.scores.hands.outcomes import WAS_RESTARTED
from games.scores.models import UNLISTED, HandRecord, Outcome, StruckPlayer
from games.scores.perfect import IS_PERFECT
from games.solver.results import LevelName

PAGE_SIZE = 25
PageNumber = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]


class HistoryFilter(msgspec.Struct):
    difficulty: LevelName | None = None
    status: Literal["unfinished", "won", "lost"] | None = None
    ranked: bool | None = None
    # A deal's number, as people type it.
    deal: str | None = None
    page: PageNumber = 1


class RaceResult(msgspec.Struct):
    """`rivals` are the other players, the leader first."""

    id: str
    place: int | None
    rivals: list[str]
    # How many the place is out of.
    racers: int


class PastGame(msgspec.Struct):
    id: str
    deal: int | None
    title: str
    difficulty: str | None
    contest: str | None
    status: str
    # Whether it was abandoned for another try at the same deal.
    restarted: bool
    ranked: bool
    # Won without help in a proved par.
    perfect: bool
    # Whether it holds moves made offline that no longer fitted their own game.
    fork: bool
    # Set only for a ranked win that is kept off the boards.
    standing: Literal["held", "struck"] | None
    moves: int
    elapsed_ms: int
    started_at: datetime
    race: RaceResult | None = None
    # For the latest game of a hand, that hand's outcome: open, won, held, lost or void.
    hand: str | None = None


class History(msgspec.Struct):
    results: list[PastGame]
    page: int
    has_next: bool


def read_history(player: Player, wanted: HistoryFilter) -> History:
    # A hand replaced before its first move was never played.
    ends_hand = Q(pk__in=player.hands.filter(outcome=Outcome.LOST).values("last_game"))
    games = player.games.exclude(Q(status="abandoned", moved_at=None) & ~ends_hand | IS_PUZZLE)
    games = games.annotate(restarted=WAS_RESTARTED, perfect=IS_PERFECT)
    if wanted.deal:
        deal = picking.by_number(replays.number_of(wanted.deal))
        games = games.filter(deal_id=deal.number).exclude(has_hidden_number())
    if wanted.difficulty:
        games = games.filter(level=wanted.difficulty)
    order = "-started_at"
    if wanted.status == "unfinished":
        games, order = games.filter(ended_at=None), "-active_at"
    elif wanted.status == "won":
        games = games.filter(status="won")
    elif wanted.status:
        games = games.filter(Q(status__in=["lost", "abandoned"], restarted=False) | ends_hand)
    if wanted.ranked is not None:
        games = games.filter(practice="") if wanted.ranked else games.exclude(practice="")
    skipped = (wanted.page - 1) * PAGE_SIZE
    # A fork has the start time of the game that it left, and is listed after it.
    games = games.alias(forked=Q(opened_as=Practice.FORK)).order_by(order, "forked", "pk")
    found = list(games[skipped : skipped + PAGE_SIZE + 1])
    unlisted = dict(player.results.filter(UNLISTED).values_list("game_id", "standing"))
    if StruckPlayer.objects.filter(player=player).exists():
        ranked_wins = [game.pk for game in found if game.status == "won" and not game.practice]
        unlisted = dict.fromkeys(ranked_wins, "struck") | unlisted
    # An ordinary move is in the log alone, so a running game's summary may be behind.
    running = [record for record in found if record.status == "playing"]
    folds = on_loop(registry.read_games(running)) if running else {}
    shown = [
        _describe(game, unlisted.get(game.pk), folds.get(game.pk)) for game in found[:PAGE_SIZE]
    ]
    raced = hooks.race_results([game.id for game in shown])
    firsts = player.games.filter(deal_id__in=[game.deal_id for game in found]).values("pk")
    hands = dict(HandRecord.objects.filter(pk__in=firsts).values_list("last_game", "outcome"))
    for game in shown:
        game.race, game.hand = raced.get(game.id), hands.get(game.id)
    return History(shown, wanted.page, len(found) > PAGE_SIZE)


def _describe(record: GameRecord, standing: Any, game: Game | None) -> PastGame:
    return PastGame(
        id=record.pk,
        deal=None if record.number_is_hidden else record.deal_id,
        title=record.deal_title,
        difficulty=record.level or None,
        contest=record.kind.name or None,
        status=game.status if game else record.status,
        restarted=record.restarted,  # type: ignore[attr-defined]
        ranked=not (game or record).practice,
        perfect=record.perfect,  # type: ignore[attr-defined]
        fork=record.is_fork,
        standing=standing,
        moves=game.step.moves if game else record.moves,
        elapsed_ms=game.elapsed(now_ms()) if game else record.elapsed_ms,
        started_at=record.started_at,
    )
