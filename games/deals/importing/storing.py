"""Puts a rated batch into the catalogue, exactly once."""

from collections import defaultdict

from games.deals import curating
from games.deals.importing import outcomes
from games.deals.importing.orders import Details
from games.deals.importing.outcomes import Outcome
from games.deals.models import Batch, Deal, DealImport
from games.deals.pacing import brief_transaction
from games.deals.signals import deals_added
from games.runtime.solving import Rated
from games.runtime.sql import insert_rows
from games.solver.results import level_of

_COLUMNS = (
    *("number", "layout", "name", "note", "verdict", "rating", "par"),
    *("level", "status", "shipped", "added_by_id", "draw"),
)


def store(batch: Batch, entries: dict[int, Details], ratings: dict[int, Rated]) -> None:
    deals = [_new_deal(batch, rated, entries[number]) for number, rated in ratings.items()]
    rows = [[getattr(deal, column) for column in _COLUMNS] for deal in deals]
    # A layout that turns out to be one of Microsoft's deals goes by that deal's number.
    asked = [(ratings[n].number if n in ratings else n, each) for n, each in entries.items()]
    with brief_transaction():
        if not Batch.objects.filter(pk=batch.pk).delete()[0]:
            return
        job = DealImport.objects.select_for_update().get(pk=batch.job_id)
        tail = "ON CONFLICT (number) DO NOTHING RETURNING number"
        added = {number for (number,) in insert_rows(Deal, _COLUMNS, rows, tail)} if rows else set()
        unreported = {deal.number: deal for deal in deals if deal.number in added}
        fates: dict[Outcome, list[int]] = defaultdict(list)
        edits = {}
        for number, details in asked:
            if deal := unreported.pop(number, None):
                fates[_outcome(deal, details)].append(number)
            elif details.status:
                edits[number] = _edit(details)
            else:
                fates[Outcome.UNCHANGED].append(number)
        if edits:
            effects = curating.change(list(edits), lambda deal: edits[deal.number], job.admin_id)
            for effect, numbers in effects.items():
                fates[Outcome(effect)] += numbers
        for outcome, numbers in fates.items():
            outcomes.record(job, outcome, numbers)
        job.done += len(entries)
        job.save(update_fields=["done", "outcomes"])
    deals_added.send(Deal, numbers=list(added))


def _new_deal(batch: Batch, rated: Rated, details: Details) -> Deal:
    deal = Deal(**rated._asdict(), name=details.name, note=details.note, added_by_id=batch.job_id)
    deal.status = details.status or deal.natural_status
    if rated.rating is not None:
        deal.level = details.level or level_of(rated.rating)
    elif deal.status == Deal.Status.ROTATION:
        deal.status = Deal.Status.RESERVE
    return deal


def _outcome(deal: Deal, details: Details) -> Outcome:
    if deal.verdict != Deal.Verdict.WINNABLE:
        return Outcome(deal.verdict)
    if deal.status == Deal.Status.ROTATION:
        return Outcome.ROTATION
    if details.status:
        return Outcome.WITHHELD
    return Outcome.PART_PLAYED if deal.is_part_played else Outcome.NEAR_EDGE


def _edit(details: Details) -> curating.Edit:
    edit = {"name": details.name, "note": details.note, "status": details.status}
    return edit | {"level": details.level} if details.level else edit
