"""Stores each hand with the outcome that 530bd53 gave it, so that no streak is lowered.

That release counted contests, and hands that were only looked at. It let a hand stay open while
newer ones were played, and such a hand now counts for nothing.
"""

from collections import defaultdict
from itertools import chain, groupby
from operator import attrgetter
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery

FREE_LOOK_MS = 15_000
READ = (
    "id player_id deal_id cells level contest opened_as practice status moved_at hinted_at moves"
    " elapsed_ms started_at ended_at successor standing studied_at taken_back"
)


def in_ms(moment: Any) -> int | None:
    return round(moment.timestamp() * 1000) if moment else None


def tries_from(first: Any, on_deal: dict[str, Any]) -> list[Any]:
    tries = [first]
    while (restart := on_deal.get(tries[-1].successor)) and restart not in tries:
        if restart.cells != first.cells or restart.opened_as == "midway":
            break
        tries.append(restart)
    return tries


def outcome_of(tries: list[Any], on_deal: dict[str, Any]) -> str | None:
    """None for a hand that did not count, and whose outcome can no longer change."""
    first, last = tries[0], tries[-1]
    is_too_fast = last.moves * 1000 > 6 * last.elapsed_ms
    if first.practice in ("late", "seen"):
        return None
    if first.status == "won" and not first.practice:
        standing = first.standing or ("held" if is_too_fast else "listed")
        return {"listed": "won", "held": "held", "struck": "lost"}[standing]
    aids = [game.started_at for game in on_deal.values() if game.hinted_at]
    aids += [first.studied_at] if first.studied_at else []
    was_aided = any(not last.ended_at or at <= last.ended_at for at in aids)
    if first.practice in ("helped", "token") or was_aided or last.status == "lost":
        return "lost"
    if last.status == "won":
        return "held" if is_too_fast else "won"
    moved = any(game.moved_at for game in tries)
    if last.status == "abandoned":
        looked = sum(game.elapsed_ms for game in tries) > FREE_LOOK_MS and not last.taken_back
        return "lost" if moved or looked else None
    return "open" if moved and not first.contest else None


def keep_longest_stretches(hands: list[dict[str, Any]]) -> None:
    """An open hand divided the wins between two losses, and only the longest part counted."""
    for _, unbeaten in groupby(hands, lambda hand: hand["outcome"] == "lost"):
        parts = groupby(unbeaten, lambda hand: hand["outcome"] == "void")
        stretches = [[hand for hand in part if hand["outcome"] == "won"] for _, part in parts]
        stretches.remove(max(stretches, key=len))
        for hand in chain.from_iterable(stretches):
            hand["outcome"] = "held"


def hands_of(games: list[Any]) -> list[dict[str, Any]]:
    """`games` are one player's, oldest first."""
    by_deal: dict[int, dict[str, Any]] = defaultdict(dict)
    for game in games:
        by_deal[game.deal_id][game.id] = game
    hands, newest = [], {}
    for first in games:
        if not first.level or first.opened_as:
            continue
        tries = tries_from(first, by_deal[first.deal_id])
        if outcome := outcome_of(tries, by_deal[first.deal_id]):
            hand = {
                "game_id": first.id,
                "player_id": first.player_id,
                "level": first.level,
                "began_at": in_ms(first.started_at),
                "ended_at": in_ms(tries[-1].ended_at),
                "last_game": tries[-1].id,
                "outcome": "void" if outcome == "open" else outcome,
                "fixed": True,
            }
            hands.append(hand)
            is_unended = tries[-1].status not in ("won", "lost") and not first.contest
            can_change = is_unended and any(game.moved_at for game in tries)
            newest[first.level] = hand, outcome, can_change
    for level in newest:
        keep_longest_stretches([hand for hand in hands if hand["level"] == level])
    # A level's newest hand can still be finished or taken back.
    for hand, outcome, can_change in newest.values():
        if can_change:
            hand.update(outcome=outcome, fixed=False)
    return hands


def store_hands(apps: Any, schema_editor: Any) -> None:
    HandRecord, Streak = (apps.get_model("scores", name) for name in ("HandRecord", "Streak"))
    games, studies = (apps.get_model("play", name).objects for name in ("GameRecord", "Study"))
    study = studies.filter(player=OuterRef("player"), deal_number=OuterRef("deal_id"))
    older = games.filter(pk=OuterRef("successor"), started_at__lt=OuterRef("started_at"))
    rows = games.order_by("player_id", "started_at").annotate(
        standing=F("result__standing"),
        studied_at=Subquery(study.values("first_at")),
        taken_back=Exists(older),
    )
    waiting: list[Any] = []
    summaries = rows.values_list(*READ.split(), named=True).iterator()
    for _, own in groupby(summaries, attrgetter("player_id")):
        waiting += [HandRecord(**hand) for hand in hands_of(list(own))]
        if len(waiting) > 5000:
            HandRecord.objects.bulk_create(waiting, batch_size=1000)
            waiting.clear()
    HandRecord.objects.bulk_create(waiting, batch_size=1000)
    for streak in Streak.objects.iterator():
        lengths = {name: streak.tally[name]["length"] for name in ("current", "best")}
        Streak.objects.filter(pk=streak.pk).update(**lengths)


class Migration(migrations.Migration):
    dependencies = [("scores", "0011_hands")]

    operations = [migrations.RunPython(store_hands)]
