"""A player's stored hands, and the streaks that they add up to."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.play.models import GameRecord, Practice
from games.players.models import Player
from games.runtime.database.prepared import prepared
from games.runtime.database.sql import upsert_rows
from games.scores.hands import outcomes
from games.scores.hands.form import Form, form_of
from games.scores.hands.outcomes import Hand, Tally
from games.scores.models import HandRecord, Outcome, Streak


class Lengths(NamedTuple):
    current: int = 0
    best: int = 0


class Changes(NamedTuple):
    hands: list[Hand]
    # The first games of stored hands that no longer count.
    dropped: list[str]
    tallies: dict[str, Tally]
    forms: dict[str, Form | None]


def lengths_of(player: Player) -> defaultdict[str, Lengths]:
    """The player's streaks, by level."""
    rows = player.streaks.values_list("level", "current", "best")
    return defaultdict(Lengths, {level: Lengths(current, best) for level, current, best in rows})


def lengths_at(level: str, names: list[str]) -> dict[str, Lengths]:
    """These players' streaks at one level, by name."""
    found = Streak.objects.filter(level=level, player__username__in=names)
    rows = found.values_list("player__username", "current", "best")
    return {name: Lengths(current, best) for name, current, best in rows}


def hands_at(player_id: int, level: str) -> list[Hand]:
    return list(map(Hand._make, _stored_hands(player_id, level)))


@prepared
def _stored_hands(player_id: int, level: str) -> QuerySet[HandRecord, tuple[Any, ...]]:
    hands = HandRecord.objects.filter(player=player_id, level=level)
    return hands.order_by("began_at", "game_id").values_list(*Hand._fields)


def hand_on(player_id: int, number: int) -> Hand | None:
    """The player's hand on a deal, judged without regard to their other hands."""
    return next(outcomes.hands_in(_games_on(player_id, [number])), None)


@prepared
def _games_on(player_id: int, numbers: list[int]) -> QuerySet[Any, tuple[Any, ...]]:
    return outcomes.summaries(GameRecord.objects.filter(player=player_id, deal_id__in=numbers))


def changes(player_id: int, numbers: list[int] | None) -> Changes:
    """What to store, now that something has happened on these deals. None means on any."""
    own = GameRecord.objects.filter(player=player_id)
    rows = outcomes.summaries(own) if numbers is None else _games_on(player_id, numbers)
    games = list(map(outcomes.Summary._make, rows))
    dealt = {game.id: game.level for game in games if not game.opened_as}
    judged = [hand for hand in outcomes.hands_in(games) if hand.began_at]
    found = Changes([], [], {}, {})
    for level in set(dealt.values()):
        before = hands_at(player_id, level)
        hands = {hand.game_id: hand for hand in judged if hand.level == level}
        hands |= {hand.game_id: hand for hand in before if hand.fixed or hand.game_id not in dealt}
        after, stored = outcomes.in_order(hands.values()), set(before)
        found.hands.extend(hand for hand in after if hand not in stored)
        found.dropped.extend(hand.game_id for hand in before if hand.game_id not in hands)
        if (tally := outcomes.tally(after)) != outcomes.tally(before) or numbers is None:
            found.tallies[level] = tally
        if (form := form_of(after)) != form_of(before) or numbers is None:
            found.forms[level] = form
    return found


def adopt_hands(guest: Player, player: Player) -> int:
    """Nobody was asked about the other's hands, so none is lost for overlapping one of them."""
    guest.hands.filter(game__practice=Practice.SEEN).delete()
    if guest.hands.exists() and player.hands.exists():
        still_open = player.hands.filter(outcome=Outcome.OPEN).values("level")
        guest.hands.filter(outcome=Outcome.OPEN, level__in=still_open).update(outcome=Outcome.VOID)
        both = HandRecord.objects.filter(player__in=[guest, player], fixed=False)
        both.exclude(outcome=Outcome.OPEN).update(fixed=True)
    return guest.hands.update(player=player)


def store(player_id: int, found: Changes) -> None:
    if found.dropped:
        HandRecord.objects.filter(pk__in=found.dropped).delete()
    key, *columns = Hand._fields
    upsert_rows(HandRecord, [key], [*columns, "player_id"], [(*h, player_id) for h in found.hands])
    rows = [(player_id, level, *(wins.length for wins in t)) for level, t in found.tallies.items()]
    upsert_rows(Streak, ("player_id", "level"), ("current", "best"), rows)
