"""The rule for streaks, worked out from the summaries of a player's games.

A hand is a game that began as ranked, together with its restarts.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import Enum, auto
from typing import Any, NamedTuple

import msgspec
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from games.runtime.timestamps import to_ms

# For this long, a hand with no move in it can be replaced at no cost.
FREE_LOOK_MS = 15_000
MOST_MOVES_A_SECOND = 6
_LOSSES_KEPT = 5
# The latest hands are the likeliest to change, so a checkpoint stays this many behind.
_HANDS_PAST_A_CHECKPOINT = 10
# Reasons for which a ranked game became practice. With any other, its hand goes on as before.
_HELP = ("helped", "token")
_CALLED_OFF = ("late", "seen")


class Outcome(Enum):
    WON = auto()
    LOST = auto()
    OPEN = auto()
    # It neither adds to a streak nor ends one.
    VOID = auto()


class Summary(NamedTuple):
    """What the rule reads of a game."""

    id: str
    player_id: int
    deal_id: int
    cells: int
    level: str
    opened_as: str
    practice: str
    status: str
    moved: bool
    hinted: bool
    moves: int
    elapsed_ms: int
    started_at: datetime
    ended_at: datetime | None
    successor: str
    standing: str
    studied_at: datetime | None
    taken_back: bool


class Hand(NamedTuple):
    level: str
    started_at: datetime
    outcome: Outcome
    # Whether replacing it would end a streak.
    played: bool
    # Its last game, and when that ended.
    game: str
    ended_at: datetime | None


class Wins(msgspec.Struct, frozen=True):
    """Hands won in a row, and the last of them."""

    length: int = 0
    won_at: int = 0
    game: str = ""


class Loss(msgspec.Struct, frozen=True):
    """A lost hand: when it began, the streak that it ended, and the best until then."""

    at: datetime
    ended: int
    best: Wins


class Checkpoint(msgspec.Struct, frozen=True):
    """The streak as of the hand that began `at`. Every hand from the last loss to it has ended."""

    at: datetime
    wins: Wins = msgspec.field(name="run")  # The key in stored tallies.


class Tally(msgspec.Struct, frozen=True):
    current: Wins = Wins()
    best: Wins = Wins()
    # An unfinished game between two streaks. Winning it joins them into one.
    waits_for: str | None = None
    # The latest few, oldest first. No later hand changes one, so counting can resume from it.
    losses: tuple[Loss, ...] = ()
    checkpoint: Checkpoint | None = None


def is_too_fast(moves: int, elapsed_ms: int) -> bool:
    return moves * 1000 > MOST_MOVES_A_SECOND * elapsed_ms


def summaries(games: QuerySet[Any], studies: QuerySet[Any]) -> QuerySet[Any, Any]:
    """A row for each game, with the fields of a `Summary`."""
    study = studies.filter(player=OuterRef("player"), deal_number=OuterRef("deal_id"))
    older = games.model.objects.filter(
        pk=OuterRef("successor"), started_at__lt=OuterRef("started_at")
    )
    rows: QuerySet[Any, Any] = games.annotate(
        standing=F("result__standing"),
        studied_at=Subquery(study.values("first_at")),
        taken_back=Exists(older),
    ).values_list(*Summary._fields, named=True)
    return rows


def hands_in(games: Iterable[tuple[Any, ...]]) -> list[Hand]:
    """One player's hands, oldest first. `games` must hold all of theirs on each hand's deal."""
    by_deal: dict[int, dict[str, Summary]] = defaultdict(dict)
    for game in map(Summary._make, games):
        by_deal[game.deal_id][game.id] = game
    hands = [
        _hand(game, on_deal)
        for on_deal in by_deal.values()
        for game in on_deal.values()
        if game.level and not game.opened_as
    ]
    return sorted(hands, key=lambda hand: hand.started_at)


def _hand(first: Summary, on_deal: dict[str, Summary]) -> Hand:
    tries, last = {first.id: first}, first
    while (restart := on_deal.get(last.successor)) and restart.id not in tries:
        if restart.cells != first.cells or restart.opened_as == "midway":
            break
        tries[restart.id] = last = restart
    looked = sum(game.elapsed_ms for game in tries.values()) > FREE_LOOK_MS
    played = any(game.moved for game in tries.values()) or (looked and not last.taken_back)
    outcome = _outcome(first, last, on_deal.values(), played=played)
    return Hand(first.level, first.started_at, outcome, played, last.id, last.ended_at)


def _outcome(first: Summary, last: Summary, on_deal: Iterable[Summary], *, played: bool) -> Outcome:
    if first.practice in _CALLED_OFF:
        return Outcome.VOID
    if first.status == "won" and not first.practice:
        # A win has no standing until its result is stored.
        standing = first.standing or ("held" if is_too_fast(first.moves, first.elapsed_ms) else "")
        return {"held": Outcome.VOID, "struck": Outcome.LOST}.get(standing, Outcome.WON)
    aids = [game.started_at for game in on_deal if game.hinted]
    aids += [first.studied_at] if first.studied_at else []
    if first.practice in _HELP or any(not last.ended_at or at <= last.ended_at for at in aids):
        return Outcome.LOST
    match last.status:
        case "won":
            return Outcome.VOID if is_too_fast(last.moves, last.elapsed_ms) else Outcome.WON
        case "lost":
            return Outcome.LOST
        case "abandoned":
            return Outcome.LOST if played else Outcome.VOID
    return Outcome.OPEN


def tallies(hands: Sequence[Hand]) -> dict[str, Tally]:
    levels = {hand.level for hand in hands}
    return {level: tally([hand for hand in hands if hand.level == level]) for level in levels}


def tally(
    hands: Sequence[Hand], earlier: Sequence[Loss] = (), checkpoint: Checkpoint | None = None
) -> Tally:
    """Of one level's hands: all, or those after some `earlier` losses and any `checkpoint`."""
    losses, best = list(earlier), earlier[-1].best if earlier else Wins()
    # An unfinished hand splits the streak. Otherwise a hard hand could be left open at no cost.
    stretches, unfinished = [checkpoint.wins if checkpoint else Wins()], list[str]()
    all_ended = True
    for place, hand in enumerate(hands):
        if hand.outcome is Outcome.WON:
            assert hand.ended_at
            stretches[-1] = Wins(stretches[-1].length + 1, to_ms(hand.ended_at), hand.game)
        elif hand.outcome is Outcome.LOST:
            best = _longest([best, *stretches])
            losses.append(Loss(hand.started_at, _longest(stretches).length, best))
            stretches, unfinished, checkpoint, all_ended = [Wins()], [], None, True
            continue
        elif hand.outcome is Outcome.OPEN and hand.played and stretches != [Wins()]:
            stretches.append(Wins())
            unfinished.append(hand.game)
        all_ended &= hand.outcome is not Outcome.OPEN
        if all_ended and place < len(hands) - _HANDS_PAST_A_CHECKPOINT:
            checkpoint = Checkpoint(hand.started_at, stretches[0])
    waits_for = unfinished[0] if any(wins.length for wins in stretches[1:]) else None
    kept = tuple(losses[-_LOSSES_KEPT:])
    return Tally(_longest(stretches), _longest([best, *stretches]), waits_for, kept, checkpoint)


def _longest(stretches: Sequence[Wins]) -> Wins:
    """The earliest, if several are as long."""
    return max(stretches, key=lambda wins: wins.length)
