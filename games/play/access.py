"""Who may see a game. A private game looks the same as one that does not exist."""

from django.db.models import F, OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.engine.refusal import Refusal
from games.play.models import EventRecord, GameRecord
from games.players.models import Player
from games.runtime import batches
from games.runtime.sql import find_rows
from games.runtime.timestamps import to_ms

_MOST_GAMES_AT_ONCE = 20


def _not_found() -> Refusal:
    return Refusal("not_found", "There is no such game, or it is private.")


def owned(player: Player | None, game_id: str) -> GameRecord:
    return _require_owner(player, GameRecord.objects.filter(pk=game_id).first())


async def owned_on_loop(player: Player | None, game_id: str) -> GameRecord:
    return _require_owner(player, await _records.add(game_id))


@batches.of_reads
def _records(game_ids: list[str]) -> list[GameRecord | None]:
    return list(map(find_rows(GameRecord, game_ids).get, game_ids))


def _require_owner(player: Player | None, record: GameRecord | None) -> GameRecord:
    if not record or not is_owner(player, record):
        raise _not_found()
    return record


def viewable(viewer: Player | None, game_id: str, share_key: str = "") -> GameRecord:
    record = GameRecord.objects.filter(pk=game_id, player__deleted_at=None).first()
    if not record:
        raise _not_found()
    if is_owner(viewer, record):
        return record
    ranked_win = record.status == "won" and not record.practice
    has_key = share_key and constant_time_compare(share_key, record.share_key)
    if not (ranked_win or has_key or (record.kind.has_rivals and _both_finished(viewer, record))):
        raise _not_found()
    # A reviewer must be able to judge a daily win on the day it counts. A race is over in minutes.
    if not (ranked_win and _reviews_results(viewer) and not record.kind.has_rivals):
        _require_unsealed(viewer, record)
    return record


def shared(viewer: Player | None, share_key: str) -> GameRecord:
    record = GameRecord.objects.filter(share_key=share_key, player__deleted_at=None).first()
    if not record:
        raise Refusal("not_found", "This link has been revoked, or never led to a game.")
    _require_unsealed(viewer, record)
    return record


def current(player: Player) -> GameRecord | None:
    """The game played most recently, unless rivals are waiting on another."""
    past_day = Q(sealed_until__lte=timezone.now(), active_at__lt=F("sealed_until"))
    commands = EventRecord.objects.filter(game=OuterRef("pk")).exclude(command_id="")
    unfinished = (
        player.games.filter(ended_at=None)
        .exclude(past_day)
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


def _reviews_results(viewer: Player | None) -> bool:
    permissions = ("scores.view_result", "scores.change_result")
    return viewer is not None and viewer.is_staff and any(map(viewer.has_perm, permissions))


def _both_finished(viewer: Player | None, record: GameRecord) -> bool:
    """Whether a contest's game has ended, and the viewer's own in that contest too."""
    if not viewer or not record.ended_at:
        return False
    own = viewer.games.filter(deal_id=record.deal_id, contest=record.contest)
    return own.exclude(ended_at=None).exists()


def _require_unsealed(viewer: Player | None, record: GameRecord) -> None:
    if record.is_sealed and not _both_finished(viewer, record):
        raise Refusal(
            "forbidden",
            "This deal is still being played, in a race or as today's daily deal. You can watch "
            "once you and this player have both finished it, or once play closes.",
        )
