"""Keeps a layout from being a way to get help with a ranked or sealed game.

A layout has no deal's number to go by, so its cards are compared with each deal that matters.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Literal, TypeAlias

from django.db.models import Q

from games.deals import hooks as deal_hooks
from games.deals.models import Deal
from games.engine import origins
from games.engine.formats.layouts import opening, write_layout
from games.engine.formats.numbers import CUSTOM_NUMBERS, number_for
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.game import Game
from games.engine.shared.rules.position import STANDARD_CELLS, Position
from games.play import access, hooks, ranked
from games.play.live import log
from games.play.models import GameRecord, Practice
from games.players.models import Player
from games.runtime import limits

# What the asker would rather be refused than lose: a streak or a daily try, or any ranked game.
Spare: TypeAlias = Literal["streak", "ranking"]

_REPLACED_GAMES_COMPARED = 200


def before_help(
    player: Player | None,
    position: Position,
    spare: Spare | None = None,
    reason: Practice = Practice.STUDIED,
) -> bool:
    """Call before showing moves from a layout. Returns whether that cost a ranked game."""
    own = [game for game in _open_games(player) if _is_from(position, game)] if player else []
    if any(not (game.ended_at or game.kind.terms.coachable) for game in own):
        raise Refusal(
            "not_allowed",
            phrase("This position is from a game that you play without help. Finish it first."),
        )
    numbers = {game.deal_id for game in own} | set(_deals_behind(position))
    for number in numbers:
        access.require_no_secret(player, number)
    if not player:
        return False
    for number in numbers:
        refuse_if_at_stake(player, number, spare)
    costs = any(_ranked_game_on(player, number) for number in numbers)
    for number in numbers:
        ranked.study(player, number, reason)
    return costs


def before_showing(player: Player | None, record: GameRecord, spare: Spare | None = None) -> None:
    """Call before showing a pasted line, or a game that is not the player's own."""
    if record.is_pasted:
        # Nothing in the link to a stored game says whose deal its layout is from.
        before_help(player, record.dealt, spare if record._state.adding else "ranking")
    elif player:
        refuse_if_at_stake(player, record.deal_id, spare)
        ranked.study(player, record.deal_id)


def before_using(record: GameRecord) -> None:
    """Call before help in a player's own game. Its layout may be from a game dealt since."""
    if record.is_pasted:
        limits.SOLVER.charge(record.player_id)
        before_help(record.player, record.dealt, "ranking")


def refuse_if_at_stake(player: Player, number: int, spare: Spare | None) -> None:
    if not spare:
        return
    game = _ranked_game_on(player, number)
    if hooks.streak_rests_on(player.pk, number):
        cost = phrase("This is from your unfinished hand. Help with it ends your streak.")
    elif game and game.kind.daily:
        cost = phrase(
            "This is from today’s deal. Help makes your one try practice, "
            "and ends any daily streak."
        )
    elif game and spare == "ranking":
        cost = phrase("This is from your ranked game. Help with it makes that game practice.")
    else:
        return
    raise Refusal("at_stake", cost)


def _ranked_game_on(player: Player, number: int) -> GameRecord | None:
    """One that is unfinished, or that Take back would reopen."""
    games = player.games.filter(deal_id=number, practice="")
    if player.studies.filter(deal_number=number).exists():
        return games.filter(ended_at=None).first()
    unplayed = player.games.filter(ended_at=None, moved_at=None).values("pk")
    return games.filter(Q(ended_at=None) | Q(successor__in=unplayed)).first()


def _open_games(player: Player) -> list[GameRecord]:
    """With those that were replaced lately, since Take back may reopen one."""
    replaced = player.games.filter(status=GameRecord.Status.ABANDONED).order_by("-started_at")
    games = [*player.games.filter(ended_at=None), *replaced[:_REPLACED_GAMES_COMPARED]]
    return [game for game in games if not game.is_pasted]


def _is_from(position: Position, record: GameRecord) -> bool:
    if not origins.could_come_from(position, record.dealt):
        return False
    start = record.begin()
    # A puzzle is only the end of its deal.
    if record.kind.puzzle and _disorder(position) > _disorder(start.position):
        return False
    # Only an endgame needs the log.
    if origins.comes_from(position, record.dealt):
        return True
    games = accumulate(log.read_events(record.pk), Game.after, initial=start)
    furthest = min((game.position for game in games), key=_disorder)
    return origins.comes_from(position, record.dealt, furthest)


def _disorder(position: Position) -> int:
    return len(origins.out_of_sequence(position))


def _deals_behind(position: Position) -> Iterator[int]:
    """The deal that starts with this position, and any contest's deal that leads to it."""
    if numbered := _number_of(position):
        yield numbered
    vacant = (None,) * (STANDARD_CELLS - len(position.cells))
    layout = write_layout(Position(position.columns, position.cells + vacant, position.foundations))
    custom = Deal.objects.filter(pk=number_for(layout, CUSTOM_NUMBERS))
    yield from custom.values_list("pk", flat=True)
    promised = Deal.objects.filter(pk__in=deal_hooks.promised_deals())
    for number, written in promised.values_list("pk", "layout"):
        if origins.comes_from(position, opening(number, written)):
            yield number


@lru_cache(maxsize=1_000)
def _number_of(position: Position) -> int | None:
    # Only this needs NumPy.
    from games.engine.numbering import deal_number

    return deal_number(position)
