"""What a game means for its player's streak and form, for the table and the screen at its end."""

import msgspec
from django.db.models import QuerySet

from games.deals.models import Level
from games.engine.phrases import counted, phrase
from games.play.models import GameRecord
from games.players.models import Player
from games.scores import scoring
from games.scores.daily import days, tries
from games.scores.hands import form, outcomes, streaks
from games.scores.hands.outcomes import Hand
from games.scores.models import HandRecord, Outcome
from games.scores.pages.figures import clock


class Stake(msgspec.Struct):
    """The player's streaks at the game's level, or for today's daily deal, the daily streak.

    `at_stake` says that help in this game would end the streak. So would losing or replacing it,
    if it is the game that `counts`, once its hand has been `played`.
    `move_ends_it` says that a first move would: this hand has had help, or another is `unfinished`.
    `text` is what the game did to the streak, and `record` whether that announces a record.
    `form_text` is what its hand, once decided, did to the player's form.
    """

    streak: int = 0
    best_streak: int = 0
    at_stake: bool = False
    counts: bool = False
    played: bool = False
    move_ends_it: bool = False
    unfinished: str | None = None
    record: bool = False
    text: str = ""
    form_text: str = ""


def stake_in(record: GameRecord) -> Stake:
    if record.kind.daily == days.today():
        return _in_daily_deal(record)
    hand = streaks.hand_on(record.player_id, record.deal_id)
    if not hand:
        lengths = streaks.lengths_of(record.player)[record.level]
        return Stake(lengths.current, lengths.best)
    hands = streaks.hands_at(record.player_id, hand.level)
    current, best = outcomes.tally(hands)
    stored = next((each for each in reversed(hands) if each.game_id == hand.game_id), None)
    stake = Stake(current.length, best.length, counts=hand.last_game == record.pk)
    is_risky = bool(current.length) and not record.ended_at
    stake.at_stake = is_risky and (stored or hand).outcome == Outcome.OPEN
    if stake.counts and stored:
        stake.played = True
        stake.record = best.game == record.pk and _is_milestone(best.length, hands)
        was_overtaken = stored.outcome != hand.outcome and not stored.fixed
        stake.text = _describe(stored, hands, stake, was_overtaken=was_overtaken)
        stake.form_text = _describe_form(stored, hands[: hands.index(stored)])
    elif stake.counts and is_risky:
        stake.unfinished = next((h.last_game for h in hands if h.outcome == Outcome.OPEN), None)
        stake.move_ends_it = bool(stake.unfinished) or hand.outcome == Outcome.LOST
    return stake


def stake_if_overtaking(player: Player, level: str, game_id: str) -> Stake | None:
    if not _open_hands(player.pk).filter(level=level).exists():
        return None
    stake = stake_in(player.games.get(pk=game_id))
    return stake if stake.move_ends_it else None


def streak_rests_on(player_id: int, number: int) -> bool:
    """Whether the player has an open hand on this deal, whose loss would end a streak."""
    levels = _open_hands(player_id).filter(game__deal_id=number).values_list("level", flat=True)
    return any(outcomes.tally(streaks.hands_at(player_id, each)).current.length for each in levels)


def _open_hands(player_id: int) -> QuerySet[HandRecord]:
    # A first move is answered before its hand is stored.
    scoring.catch_up(player_id)
    return HandRecord.objects.filter(player=player_id, outcome=Outcome.OPEN)


def _is_milestone(best: int, hands: list[Hand]) -> bool:
    """A record is announced as it passes an earlier streak, and at 3, 5, 10 and every tenth win."""
    losses = [place for place, hand in enumerate(hands) if hand.outcome == Outcome.LOST]
    earlier = outcomes.tally(hands[: max(losses, default=0)]).best.length
    return best in (3, 5) or best % 10 == 0 or 1 < best == earlier + 1


def _describe(hand: Hand, hands: list[Hand], stake: Stake, *, was_overtaken: bool) -> str:
    level = Level(hand.level).label
    if stake.record:
        return phrase(
            "A new record: a streak of %(best)d on %(level)s!", best=stake.best_streak, level=level
        )
    if was_overtaken:
        return phrase("This hand counts as a loss, since you moved in a newer one.")
    before = hands[: hands.index(hand)]
    if hand.outcome == Outcome.LOST and (ended := outcomes.tally(before).current.length):
        return phrase("That ends your streak of %(ended)d on %(level)s.", ended=ended, level=level)
    if hand.outcome != Outcome.WON or not stake.streak:
        return ""
    if stake.best_streak > stake.streak:
        return phrase(
            "Your streak on %(level)s is %(length)d. Your best is %(best)d.",
            level=level,
            length=stake.streak,
            best=stake.best_streak,
        )
    return phrase("Your streak on %(level)s is %(length)d.", level=level, length=stake.streak)


def _describe_form(hand: Hand, earlier: list[Hand]) -> str:
    hands = [*earlier, hand]
    if not (form.counts(hand) and form.last_ten(hands)):
        return ""
    before, after = form.form_of(earlier), form.form_of(hands)
    if not after:
        needs_word = before or hand.outcome == Outcome.WON
        return phrase("Form needs six wins in your last ten hands.") if needs_word else ""
    new = clock(after.ms)
    if not before:
        return phrase("Your form, the median of your last ten hands, is %(new)s.", new=new)
    old = clock(before.ms)
    if old == new:
        return phrase("Your form stays at %(new)s.", new=new)
    if after.ms < before.ms:
        return phrase("Your form improves from %(old)s to %(new)s.", old=old, new=new)
    return phrase("Your form slips from %(old)s to %(new)s.", old=old, new=new)


def _in_daily_deal(record: GameRecord) -> Stake:
    length = tries.streak(record.player)
    stake = Stake(length, at_stake=bool(length) and not record.ended_at, counts=True, played=True)
    if length and record.ended_at:
        stake.text = counted(
            "Your daily streak is %(count)d day.", "Your daily streak is %(count)d days.", length
        )
    return stake
