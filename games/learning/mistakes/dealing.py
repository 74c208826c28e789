"""One mistake: its position, a try at it, and putting it off."""

from datetime import datetime

import msgspec
from django.utils import timezone

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.move import Move
from games.engine.shared.views import Cards, cards_of
from games.learning.analysis import retrying, survey
from games.learning.analysis.report import AnalysedMove, report
from games.learning.mistakes import collection
from games.learning.models import Mistake
from games.play import replays
from games.players.models import Player
from games.runtime import limits
from games.runtime.database.pools import on_loop


class DealtMistake(msgspec.Struct):
    """`cards` is the position before move `number` of `game`. `analysed` has the answer."""

    id: int
    game: str
    title: str
    ended_at: datetime | None
    number: int
    cards: Cards
    played: Move
    analysed: AnalysedMove


def deal(player: Player, mistake_id: int) -> DealtMistake:
    mistake = _find(player, mistake_id)
    record, stretches = survey.open_line(player, replays.Source(mistake.game_id))
    moves = report(survey.of(record, stretches, player.pk)).moves
    place = mistake.number - 1
    if place >= len(moves) or not moves[place].mark:
        # The game has been analysed afresh, and this move is no longer blamed.
        if survey.is_kept(record):
            mistake.delete()
        raise _not_found()
    position, played = collection.steps_in(stretches)[place]
    return DealtMistake(
        id=mistake_id,
        game=record.pk,
        title=record.deal_title,
        ended_at=record.ended_at,
        number=mistake.number,
        cards=cards_of(position),
        played=played,
        analysed=moves[place],
    )


def judge(player: Player, mistake_id: int, move: Move) -> retrying.Judgement:
    mistake = _find(player, mistake_id)
    surveyed = survey.of(*survey.open_line(player, replays.Source(mistake.game_id)), player.pk)
    limits.SOLVER.charge(player.pk)
    judgement = on_loop(retrying.judge(surveyed, mistake.number, move, player.pk))
    if judgement.good:
        Mistake.objects.filter(pk=mistake.pk, solved_at=None).update(solved_at=timezone.now())
    return judgement


def put_off(player: Player, mistake_id: int) -> None:
    Mistake.objects.filter(pk=_find(player, mistake_id).pk).update(put_off_at=timezone.now())


def _find(player: Player, mistake_id: int) -> Mistake:
    if mistake := collection.on_offer(player).filter(pk=mistake_id).first():
        return mistake
    raise _not_found()


def _not_found() -> Refusal:
    return Refusal(
        "not_found", phrase("There is no such mistake, or its deal is still being played.")
    )
