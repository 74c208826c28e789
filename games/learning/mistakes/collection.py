"""Which mistakes a player has: collected from their recent games, and kept until got right."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from math import inf

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine.formats.notation import MOST_MOVES
from games.engine.refusal import Refusal
from games.engine.shared.move import Move
from games.engine.shared.rules.position import CELLS, Position
from games.learning.analysis import survey
from games.learning.analysis.findings import Played
from games.learning.analysis.report import report
from games.learning.models import CheckedGame, Mistake
from games.play import replacing, replays
from games.play.live import log
from games.play.models import IS_PASTED, IS_PUZZLE, GameRecord, Practice
from games.players.models import Player
from games.runtime import api
from games.runtime.timestamps import now_ms

RECENT_GAMES = 10
MOST_FROM_A_GAME = 3


class Mistakes(msgspec.Struct):
    """`due` has the IDs of those not yet got right: the worst first, and the skipped ones last.

    Of the recent `games`, `games_left` have yet to be searched for more.
    """

    due: list[int]
    solved: int
    games: int
    games_left: int


def summary_of(player: Player) -> Mistakes:
    games = _recent_games(player)
    due = (
        on_offer(player)
        .filter(solved_at=None)
        .order_by(F("put_off_at").asc(nulls_first=True), F("cost").desc(nulls_first=True), "pk")
    )
    solved = player.mistakes.exclude(solved_at=None).count()
    return Mistakes(
        list(due.values_list("pk", flat=True)), solved, len(games), len(_unchecked(player, games))
    )


def on_offer(player: Player) -> QuerySet[Mistake]:
    return player.mistakes.exclude(_is_withheld(player, "game__deal_id"))


def collect_next(player: Player) -> None:
    """Analyses one more recent game, the newest first, if one is left."""
    for record in _unchecked(player, _recent_games(player))[:1]:
        _store(record, _worst_moves(player, record))


def adopt(guest: Player, player: Player) -> None:
    guest.mistakes.filter(digest__in=player.mistakes.values("digest")).delete()
    guest.mistakes.update(player=player)


def download(player: Player) -> dict[str, Iterable[object]]:
    rows = player.mistakes.order_by("pk")
    checked = CheckedGame.objects.filter(game__player=player)
    return {
        "mistakes": rows.values("game", "number", "cost", "put_off_at", "solved_at"),
        "games_searched_for_mistakes": checked.values_list("game", flat=True),
    }


def steps_in(stretches: list[Played]) -> list[tuple[Position, Move]]:
    """Each move, with the position before it."""
    return [step for each in stretches for step in zip(each.positions, each.moves, strict=False)]


def _is_withheld(player: Player, deal: str) -> Exists:
    """Whether a deal is still a secret, or still being played. A restart may be a ranked hand's."""
    unfinished = Q(ended_at=None) & ~Q(opened_as=Practice.MIDWAY)
    on_deal = player.games.filter(deal_id=OuterRef(deal))
    return Exists(on_deal.filter(unfinished | Q(sealed_until__gt=timezone.now())))


def _recent_games(player: Player) -> list[GameRecord]:
    finished = player.games.filter(ended_at__isnull=False, moves__range=(1, MOST_MOVES))
    shown = finished.exclude(IS_PUZZLE | IS_PASTED).exclude(_is_withheld(player, "deal_id"))
    return list(shown.order_by("-started_at")[:RECENT_GAMES])


def _unchecked(player: Player, games: list[GameRecord]) -> list[GameRecord]:
    """An analysis would spoil a hand that can still be taken back, so that deal has to wait."""
    checked = CheckedGame.objects.in_bulk([game.pk for game in games])
    waiting = [game for game in games if game.pk not in checked]
    on_deals = player.games.filter(deal_id__in=[game.deal_id for game in waiting])
    spared = {game.deal_id for game in on_deals.exclude(successor="") if _can_be_taken_back(game)}
    return [game for game in waiting if game.deal_id not in spared]


def _can_be_taken_back(record: GameRecord) -> bool:
    try:
        replacing.reopening(record, log.read_game(record), now_ms())
    except Refusal:
        return False
    return True


def _worst_moves(player: Player, record: GameRecord) -> list[Mistake]:
    opened, stretches = survey.open_line(player, replays.Source(record.pk))
    surveyed, steps = survey.of(opened, stretches, player.pk), steps_in(stretches)
    if not survey.is_kept(record):
        raise api.unavailable()
    marked = [
        Mistake(
            player=player,
            game=record,
            number=number,
            digest=_digest(*steps[number - 1]),
            cost=None if move.mark == "lost" else move.cost,
        )
        for number, move in enumerate(report(surveyed).moves, 1)
        if move.mark
    ]
    return sorted(marked, key=lambda mistake: -(mistake.cost or inf))[:MOST_FROM_A_GAME]


def _digest(position: Position, move: Move) -> str:
    """One free cell is as good as another."""
    card, to = move
    in_cells = sorted(held or "" for held in position.cells)
    facts = position.columns, in_cells, card, "cell" if to in CELLS else to
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()


def _store(record: GameRecord, mistakes: list[Mistake]) -> None:
    # Another device may have collected the same, or the game may have been deleted.
    with suppress(IntegrityError), transaction.atomic():
        CheckedGame.objects.create(game=record)
        # One that the player already has is left out.
        Mistake.objects.bulk_create(mistakes, ignore_conflicts=True)
