"""What an import would add and change, worked out before anything is stored."""

import sys
from array import array
from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from games.deals import curating, spreadsheets
from games.deals.importing.files import Unreadable
from games.deals.importing.orders import Deals, Details, Order
from games.deals.models import Deal, cells_at
from games.deals.pacing import chunks
from games.engine.formats.numbers import as_ranges
from games.engine.shared.rules.dealing import LAST_DEAL
from games.engine.shared.rules.position import STANDARD_CELLS

_DEALS_A_QUERY = 2_000
_MOST_RANGES = 100

_NEW = "A new deal."
_KEPT = "Changed here since the export, and not edited in the file: it stays as it is."
_OVERWRITTEN = "Also changed here since the export: the file’s edit replaces that."
_ELSEWHERE = "This export is from another site, so every value in it counts as an edit."
_DELETED = "Deleted here since the export, and not added again: {}. To add one, clear its Baseline."
_REPEATED = "Given more than once, and only the first counts: {}."
_NOT_AN_EXPORT = (
    "Deals that are already here keep their names and notes. To change them, edit an export."
)


class Change(NamedTuple):
    """One field of one deal. `new` is None if it stays as it is."""

    number: int
    field: str
    old: str
    new: str | None
    remark: str = ""


class Preview(msgspec.Struct):
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    # As ranges.
    new_numbers: str = ""
    unchanged_numbers: str = ""
    changes: list[Change] = []
    changes_left_out: int = 0
    remarks: list[str] = []

    @property
    def summary(self) -> str:
        return (
            f"To add: {self.added:,}. To change: {self.changed:,}. "
            f"Already here, and not changed: {self.unchanged:,}."
        )


class Plan(NamedTuple):
    preview: Preview
    work: Deals
    unchanged: "array[int]"
    repeated: Sequence[int]


def make_plan(order: Order, most_changes: int = sys.maxsize) -> Plan:
    plan = Plan(Preview(remarks=list(order.remarks)), Deals(), array("q"), order.repeated)
    preview, site = plan.preview, spreadsheets.this_site()
    added, deleted = array("q"), array("q")
    for part in chunks(order.deals.by_number(), _DEALS_A_QUERY):
        known = Deal.objects.only("verdict", *curating.FIELDS).in_bulk([each[0] for each in part])
        for number, details in part:
            if number in known:
                _plan_edit(known[number], details, site, plan)
            elif details.baseline and details.baseline.site == site:
                deleted.append(number)
            else:
                _plan_addition(number, details, plan)
                added.append(number)
        if len(preview.changes) > most_changes:
            preview.changes.sort(key=_is_addition)
            preview.changes_left_out += len(preview.changes) - most_changes
            del preview.changes[most_changes:]
    repeated = (number for number, _ in groupby(sorted(order.repeated)))
    for remark, numbers in ((_DELETED, _in_short(deleted)), (_REPEATED, _in_short(repeated))):
        if numbers:
            preview.remarks.append(remark.format(numbers))
    preview.added, preview.new_numbers = len(added), _in_short(added)
    preview.unchanged_numbers = _in_short(plan.unchanged)
    preview.changed, preview.unchanged = len(plan.work) - len(added), len(plan.unchanged)
    preview.changes.sort(key=_is_addition)
    return plan


def _is_addition(change: Change) -> bool:
    """These go last, so that a list that is cut short loses them first."""
    return change.remark == _NEW


def _plan_addition(number: int, details: Details, plan: Plan) -> None:
    if number > LAST_DEAL and not details.layout:
        raise Unreadable(f"Custom deal {number} is not in the catalogue, so it needs its Layout.")
    if cells_at(details.level or "") != STANDARD_CELLS:
        raise Unreadable(
            f"Deal {number} is new, and a new deal is rated with four free cells. Clear its Level."
        )
    plan.work.add(number, replace(details, baseline=None))
    plan.preview.changes += (
        Change(number, field, "", curating.shown(field, value), _NEW)
        for field, value in details.values.items()
        if value
    )


def _plan_edit(deal: Deal, details: Details, site: str, plan: Plan) -> None:
    edit = {field: new for field, new in details.values.items() if new != getattr(deal, field)}
    baseline, remark = details.baseline, ""
    changed_since: list[str] = []
    if edit and not baseline:
        edit, remark = {}, _NOT_AN_EXPORT
    elif edit and baseline and baseline.site == site:
        changed_since = [field for field in edit if not baseline.holds(field, getattr(deal, field))]
        edit = {field: new for field, new in edit.items() if not baseline.holds(field, new)}
    elif edit and baseline and baseline.site:
        remark = _ELSEWHERE
    if remark and remark not in plan.preview.remarks:
        plan.preview.remarks.append(remark)

    objection = curating.objection(deal, edit) if edit else None
    for field in dict.fromkeys([*edit, *changed_since]):
        change = Change(
            deal.number, field, curating.shown(field, getattr(deal, field)), None, _KEPT
        )
        if field in edit and objection:
            change = change._replace(remark=curating.OBJECTIONS[objection])
        elif field in edit:
            remark = _OVERWRITTEN if field in changed_since else ""
            change = change._replace(new=curating.shown(field, edit[field]), remark=remark)
        plan.preview.changes.append(change)
    if edit and not objection:
        was = {field: getattr(deal, field) for field in edit}
        plan.work.add(deal.number, replace(Details(was=was), **edit))
    else:
        plan.unchanged.append(deal.number)


def _in_short(ascending: Iterable[int]) -> str:
    ranges = list(islice(as_ranges(ascending), _MOST_RANGES + 1))
    words = [f"{each[0]}-{each[-1]}" if len(each) > 1 else str(each[0]) for each in ranges]
    return ", ".join(words[:_MOST_RANGES] + ["…"] * (len(words) > _MOST_RANGES))
