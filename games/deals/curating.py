"""Changes to deals in the catalogue, and the rules that every way of making one obeys."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType

from games.deals import hooks
from games.deals.models import Deal, Level, cells_at

FIELDS = ("name", "note", "level", "status")
# New values for any of those fields.
Edit: TypeAlias = dict[str, str]
Objection: TypeAlias = Literal["unfit", "cells", "last", "promised"]
Effect: TypeAlias = Literal["changed", "unchanged"] | Objection

OBJECTIONS: dict[Objection, str] = {
    "unfit": "Only a winnable deal can have a level or be in rotation.",
    "cells": "A deal cannot move to a level with another number of free cells.",
    "last": "The last deal of a level must stay in rotation.",
    "promised": "A deal cannot be retired while it is the daily deal of today or a coming day, "
    "or in a running tournament.",
}
# The action flag of a deal's entry in the history, when another entry covers the whole action.
PART_OF_BULK = 4


def lock_catalogue() -> None:
    """Until this transaction ends, others that call this wait. Any one row would serve."""
    kind = ContentType.objects.get_for_model(Deal)
    ContentType.objects.select_for_update(no_key=True).get(pk=kind.pk)


class Rotation:
    """Lets deals leave a level while another remains. Use it within one transaction."""

    def __init__(self, most_leaving: int = 1) -> None:
        # Otherwise two admins could each retire one of the last two.
        lock_catalogue()
        self._enough = most_leaving + 1
        self._left: dict[str, int] = {}

    def lets_go(self, deal: Deal) -> bool:
        if deal.status != Deal.Status.ROTATION:
            return True
        if deal.level not in self._left:
            others = Deal.objects.filter(status=deal.status, level=deal.level).values("level")
            self._left[deal.level] = others[: self._enough].count()
        self._left[deal.level] -= 1
        return self._left[deal.level] > 0


def objection(deal: Deal, edit: Edit, rotation: Rotation | None = None) -> Objection | None:
    level, status = edit.get("level", deal.level), edit.get("status", deal.status)
    if deal.verdict != Deal.Verdict.WINNABLE and (level or status == Deal.Status.ROTATION):
        return "unfit"
    if cells_at(level) != deal.cells:
        return "cells"
    if edit.get("status") == Deal.Status.RETIRED and deal.number in hooks.promised_deals():
        return "promised"
    moves = (level, status) != (deal.level, deal.status)
    return "last" if moves and rotation and not rotation.lets_go(deal) else None


def change(
    numbers: Sequence[int],
    edit_for: Callable[[Deal], Edit],
    admin_id: int | None,
    *,
    in_bulk: bool = False,
) -> dict[Effect, list[int]]:
    """Within a transaction: edit each deal that may be edited, and enter it in the history."""
    rotation = Rotation(len(numbers))
    effects: dict[Effect, list[int]] = defaultdict(list)
    updates: dict[tuple[tuple[str, str], ...], list[int]] = defaultdict(list)
    history = []
    for deal in Deal.objects.filter(pk__in=numbers).order_by("number"):
        edit = {name: new for name, new in edit_for(deal).items() if new != getattr(deal, name)}
        effect: Effect = (objection(deal, edit, rotation) or "changed") if edit else "unchanged"
        effects[effect].append(deal.number)
        if effect != "changed":
            continue
        if admin_id:
            history.append(
                _history_entry(deal, edit, admin_id, PART_OF_BULK if in_bulk else CHANGE)
            )
        if edit.get("status") == Deal.Status.RETIRED:
            edit["retired_from"] = deal.status
        updates[tuple(edit.items())].append(deal.number)
    for values, alike in updates.items():
        Deal.objects.filter(pk__in=alike).update(**dict(values))
    LogEntry.objects.bulk_create(history)
    return effects


def restoration(deal: Deal) -> Edit:
    retired = deal.status == Deal.Status.RETIRED
    return {"status": deal.retired_from or deal.natural_status} if retired else {}


def _history_entry(deal: Deal, edit: Edit, admin_id: int, flag: int) -> LogEntry:
    changes = (
        f"{name.capitalize()}: {shown(name, getattr(deal, name))} → {shown(name, new)}."
        for name, new in edit.items()
    )
    return LogEntry(
        user_id=admin_id,
        content_type=ContentType.objects.get_for_model(Deal),
        object_id=str(deal.number),
        object_repr=str(deal),
        action_flag=flag,
        change_message=" ".join(changes),
    )


def shown(name: str, value: str) -> str:
    if name == "status":
        return Deal.Status(value).label
    return str(Level(value).label) if name == "level" and value else f"“{value}”"
