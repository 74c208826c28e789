"""Hands by number: the tries at a four-cell deal, from choosing it until it is won."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from games.engine.formats.numbers import PASTED_NUMBERS
from games.play.models import Practice
from games.players.models import Player
from games.runtime.timestamps import to_ms
from games.scores.collection.wins import WON_UNAIDED, whole_games
from games.scores.hands.recent import CHARTED, PlayedHand, Recent, compare
from games.scores.models import Outcome

# Stands where a level's name would.
NUMBERED = "numbered"
GAMES_SEARCHED = 500


class _Try(NamedTuple):
    id: str
    deal_id: int
    opened_as: str
    status: str
    unaided: bool
    moved_at: datetime | None
    ended_at: datetime | None
    elapsed_ms: int
    par: int | None
    moves: int
    undos: int


def by_number(player: Player) -> Recent | None:
    decided = [tries for tries in _hands_in(_latest_tries(player)) if tries[-1].ended_at]
    hands = sorted(filter(None, map(_added_up, decided)), key=lambda hand: hand.began_at)
    return compare(hands[-CHARTED:])


def _latest_tries(player: Player) -> list[_Try]:
    """Oldest first. A restart opens as "seen"."""
    starts = player.games.order_by("-started_at").values_list("started_at", flat=True)
    games = whole_games(player).filter(
        opened_as__in=[Practice.CHOSEN, Practice.SEEN], contest="", unwinnable=False
    )
    for earliest in starts[GAMES_SEARCHED - 1 : GAMES_SEARCHED]:
        games = games.filter(started_at__gte=earliest)
    rows = games.annotate(unaided=WON_UNAIDED).order_by("started_at").values_list(*_Try._fields)
    return [game for game in map(_Try._make, rows) if game.deal_id not in PASTED_NUMBERS]


def _hands_in(games: list[_Try]) -> Iterator[list[_Try]]:
    not_won: dict[int, list[_Try]] = {}
    for game in games:
        if game.opened_as == Practice.CHOSEN or game.deal_id in not_won:
            not_won.setdefault(game.deal_id, []).append(game)
            if game.status == "won":
                yield not_won.pop(game.deal_id)
    yield from not_won.values()


def _added_up(tries: list[_Try]) -> PlayedHand | None:
    """Dated by its latest try, so that going back to an old deal is recent. None with no move."""
    moved_at = [game.moved_at for game in tries if game.moved_at]
    if not moved_at:
        return None
    last = tries[-1]
    return PlayedHand(
        began_at=to_ms(moved_at[-1]),
        outcome=Outcome.WON if last.unaided else Outcome.LOST,
        elapsed_ms=sum(game.elapsed_ms for game in tries),
        game_id=tries[0].id,
        last_game=last.id,
        deal=last.deal_id,
        par=last.par,
        moves=last.moves,
        undos=sum(game.undos for game in tries),
    )
