"""Who may see a game. A private game looks the same as one that does not exist."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import hooks, sharing
from games.play.kinds import Seal
from games.play.models import IS_PUZZLE, EventRecord, GameRecord, Practice
from games.players.models import Player
from games.runtime.database import batches
from games.runtime.database.prepared import find_row, find_rows, prepared
from games.runtime.languages import time_left
from games.runtime.timestamps import to_ms

_MOST_GAMES_AT_ONCE = 20


class Sealed(Refusal):
    """The viewer will be able to see the game, but not yet."""

    def __init__(self, message: str) -> None:
        super().__init__("forbidden", message)


def not_found() -> Refusal:
    return Refusal("not_found", phrase("There is no such game, or it is private."))


def owned(player: Player | None, game_id: str) -> GameRecord:
    return _require_owner(player, find_row(GameRecord, game_id))


async def owned_on_loop(player: Player | None, game_id: str) -> GameRecord:
    return _require_owner(player, await _records.add(game_id))


@batches.of_reads
def _records(game_ids: list[str]) -> list[GameRecord | None]:
    return list(map(find_rows(GameRecord, game_ids).get, game_ids))


def _require_owner(player: Player | None, record: GameRecord | None) -> GameRecord:
    if not (player and record and is_owner(player, record)):
        raise not_found()
    if record.is_fork and record.is_sealed:
        raise Sealed(
            phrase("These moves are from a deal that is still secret. They open when it closes.")
        )
    record.player = player
    return record


def viewable(viewer: Player | None, game_id: str, share_key: str = "") -> GameRecord:
    record = GameRecord.objects.filter(pk=game_id, player__deleted_at=None).first()
    if not record:
        raise not_found()
    if is_owner(viewer, record):
        return _require_owner(viewer, record)
    ranked_win = record.status == "won" and not record.practice
    has_key = share_key and constant_time_compare(share_key, record.share_key)
    is_public = ranked_win or (record.ended_at and record.kind.is_public)
    if not (is_public or has_key or (record.ended_at and _is_finished_rival(viewer, record))):
        raise not_found()
    # A reviewer must be able to judge a daily win on the day it counts. A race is over in minutes.
    if not (ranked_win and _reviews_results(viewer) and not record.kind.has_rivals):
        require_unsealed(viewer, record)
    return record


def shared(viewer: Player | None, share_key: str) -> GameRecord:
    record = sharing.games_shown_by([share_key]).get(share_key)
    if not record:
        raise Refusal(
            "not_found", phrase("The player has stopped sharing this game, or never shared it.")
        )
    require_unsealed(viewer, record)
    return record


def require_unsealed(viewer: Player | None, record: GameRecord) -> None:
    """While a deal is a secret, others' games on it open only to those who have finished it."""
    if is_owner(viewer, record):
        return
    own = _contests_of(viewer, record)
    finished = [game.kind for game in own if game.ended_at]
    for kind, until in _seals_on(record):
        if kind not in finished and not _is_finished_rival(viewer, record):
            raise Sealed(kind.when_it_opens(time_left(until)))
    if any(game.is_sealed and not game.ended_at for game in own):
        raise Sealed(
            phrase("You are playing this deal without help. It opens when you have finished.")
        )


def require_no_secret(viewer: Player | None, number: int) -> None:
    """A daily or tournament deal is closed to whoever has not been dealt it there."""
    for kind, until in hooks.seals_on_deal(number):
        if not (viewer and viewer.games.filter(deal_id=number, contest=kind.contest).exists()):
            raise Sealed(kind.when_it_opens(time_left(until)))


def current(player: Player) -> GameRecord | None:
    """The game played most recently, unless rivals are waiting on another."""
    past_day = Q(sealed_until__lte=timezone.now(), active_at__lt=F("sealed_until"))
    commands = EventRecord.objects.filter(game=OuterRef("pk")).exclude(command_id="")
    unfinished = (
        player.games.filter(ended_at=None)
        # Opening a fork would make its original practice, so that is for the player to choose.
        .exclude(past_day | IS_PUZZLE | Q(opened_as=Practice.FORK, status="paused"))
        # An ordinary move is in the log alone, so `active_at` may be behind.
        .annotate(commanded_at=Subquery(commands.order_by("-sequence").values("at")[:1]))
    )
    return max(
        unfinished.order_by("-active_at")[:_MOST_GAMES_AT_ONCE],
        key=lambda game: (game.kind.has_rivals, max(to_ms(game.active_at), game.commanded_at or 0)),
        default=None,
    )


def is_owner(player: Player | None, record: GameRecord) -> bool:
    return player is not None and player.pk == record.player_id


def can_be_sent(record: GameRecord) -> bool:
    """Whether it can be sent as Beat my time: a whole game, won, whose deal is no secret."""
    is_whole_win = record.status == "won" and not record.is_midway
    return is_whole_win and not _sealed_games(record.player_id, record.deal_id, timezone.now())


@prepared
def _sealed_games(player_id: int, number: int, now: datetime) -> QuerySet[GameRecord]:
    return GameRecord.objects.filter(player=player_id, deal_id=number, sealed_until__gt=now)


def _reviews_results(viewer: Player | None) -> bool:
    permissions = ("scores.view_result", "scores.change_result")
    return viewer is not None and viewer.is_staff and any(map(viewer.has_perm, permissions))


def _contests_of(viewer: Player | None, record: GameRecord) -> list[GameRecord]:
    """The viewer's own games on the record's deal that are not ordinary."""
    return list(viewer.games.filter(deal_id=record.deal_id).exclude(contest="")) if viewer else []


def _is_finished_rival(viewer: Player | None, record: GameRecord) -> bool:
    # Either game may be an ordinary win that was sent as a challenge.
    kinds = {game.kind for game in (record, *_contests_of(viewer, record))}
    return viewer is not None and any(kind.opens_to(viewer, record) for kind in kinds)


def _seals_on(record: GameRecord) -> Iterator[Seal]:
    """A daily or tournament deal is a secret in anyone's game, and a race's in its racers'."""
    yield from hooks.seals_on_deal(record.deal_id)
    for game in _sealed_games(record.player_id, record.deal_id, timezone.now()):
        is_shared_secret = game.contest and not game.kind.unsealed_by_its_end
        if game.sealed_until and (is_shared_secret or game == record):
            yield Seal(game.kind, game.sealed_until)
