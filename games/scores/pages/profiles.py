"""A player's public page. It holds only what the boards already show."""

from typing import NamedTuple, get_args

from django.db.models import Count, QuerySet

from games.deals.models import Level
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.players.models import Player
from games.scores.boards import definitions, ranking
from games.scores.boards.entries import is_listed
from games.scores.hands import streaks
from games.scores.models import Result
from games.scores.perfect import names_perfect_game

_LATEST_WINS = 10


class LevelRecord(NamedTuple):
    level: str
    label: str
    wins: int
    streak: int
    best_streak: int
    form_ms: int | None
    # On the all-time board, by time.
    rank: int | None
    fastest: Result | None
    fewest_moves: Result | None


def find(name: str) -> Player:
    player = Player.objects.named(name) if name.isprintable() else None
    if not player or player.is_guest or player.deleted_at:
        raise Refusal("not_found", phrase("There is no player of that name."))
    return player


def levels_of(player: Player) -> list[LevelRecord]:
    """Each level at which they have a listed win or a streak."""
    wins = dict(_listed_wins(player).values_list("level").annotate(count=Count("*")))
    keys = {
        (level, measure): definitions.level_board(level, measure=measure).key
        for level in Level.values
        for measure in get_args(definitions.Measure)
    }
    best_ids = dict(player.bests.filter(board__in=keys.values()).values_list("board", "result"))
    results = _with_perfect(Result.objects.all()).in_bulk(best_ids.values())
    bests = {board: results.get(result_id) for board, result_id in best_ids.items()}
    form_keys = {level: definitions.form_board(level).key for level in Level.values}
    forms = dict(player.bests.filter(board__in=form_keys.values()).values_list("board", "score"))
    lengths = streaks.lengths_of(player) if is_listed(player) else {}
    records = []
    for level, label in Level.choices:
        current, best = lengths.get(level, streaks.Lengths())
        if level in wins or best:
            rank = ranking.rank_of(definitions.level_board(level), player)
            fastest, fewest = bests.get(keys[level, "time"]), bests.get(keys[level, "moves"])
            records.append(
                LevelRecord(
                    level,
                    str(label),
                    wins.get(level, 0),
                    current,
                    best,
                    forms.get(form_keys[level]),
                    rank[0] if rank else None,
                    fastest,
                    fewest,
                )
            )
    return records


def latest_wins(player: Player) -> list[Result]:
    return list(_with_perfect(_listed_wins(player)).order_by("-won_at")[:_LATEST_WINS])


def _with_perfect(results: QuerySet[Result]) -> QuerySet[Result]:
    return results.annotate(perfect=names_perfect_game("pk"))


def _listed_wins(player: Player) -> QuerySet[Result]:
    listed = player.results.filter(standing=Result.Standing.LISTED)
    return listed if is_listed(player) else listed.none()
