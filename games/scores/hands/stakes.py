"""What a game means for its player's streak, for the table and the screen at its end."""

import msgspec

from games.deals.models import Level
from games.engine.phrases import phrase
from games.play.models import GameRecord
from games.scores.hands import streaks
from games.scores.hands.outcomes import FREE_LOOK_MS, Hand, Outcome, Tally


class Stake(msgspec.Struct):
    """The player's streaks at the game's level.

    `at_stake` says that help or a loss in this game would end the streak. So would replacing it,
    if it is `played` or its clock is past `free_look_ms`.
    `text` is what the game did to the streak, and `record` whether it set one.
    `waits_for` is an earlier, unfinished game that keeps later wins from joining the streak.
    """

    streak: int = 0
    best_streak: int = 0
    at_stake: bool = False
    played: bool = False
    free_look_ms: int = FREE_LOOK_MS
    record: bool = False
    text: str = ""
    waits_for: str | None = None


def stake_in(record: GameRecord) -> Stake:
    hand = streaks.hand_on(record.player, record.deal_id)
    hand = hand if hand and hand.game == record.pk else None
    tally = streaks.tallies_of(record.player).get(hand.level if hand else record.level, Tally())
    stake = Stake(tally.current.length, tally.best.length, waits_for=tally.waits_for)
    if hand:
        stake.at_stake, stake.played = _is_at_stake(hand, tally), hand.played
        stake.record = tally.best.length > 1 and tally.best.game == record.pk
        stake.text = _describe(hand, tally, is_record=stake.record)
    return stake


def streak_rests_on(record: GameRecord) -> bool:
    """Whether the player's hand on this game's deal is still open, with a streak at stake."""
    hand = streaks.hand_on(record.player, record.deal_id)
    tallies = streaks.tallies_of(record.player)
    return hand is not None and _is_at_stake(hand, tallies.get(hand.level, Tally()))


def _is_at_stake(hand: Hand, tally: Tally) -> bool:
    is_recent = all(loss.at < hand.started_at for loss in tally.losses)
    return hand.outcome is Outcome.OPEN and is_recent and tally.current.length > 0


def _describe(hand: Hand, tally: Tally, *, is_record: bool) -> str:
    level, length = Level(hand.level).label, tally.current.length
    if is_record:
        return phrase(
            "A new record: a streak of %(best)d on %(level)s!", best=tally.best.length, level=level
        )
    if ended := next((loss.ended for loss in tally.losses if loss.at == hand.started_at), 0):
        return phrase("That ends your streak of %(ended)d on %(level)s.", ended=ended, level=level)
    if hand.outcome is not Outcome.WON or not length:
        return ""
    if tally.best.length > length:
        return phrase(
            "Your streak on %(level)s is %(length)d. Your best is %(best)d.",
            level=level,
            length=length,
            best=tally.best.length,
        )
    return phrase("Your streak on %(level)s is %(length)d.", level=level, length=length)
