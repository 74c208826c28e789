"""Puts a rated batch into the catalogue, exactly once."""

from collections import defaultdict

from games.deals import curating, hooks
from games.deals.importing import outcomes
from games.deals.importing.orders import Details
from games.deals.importing.outcomes import Outcome
from games.deals.models import Batch, Deal, DealImport
from games.deals.pacing import brief_transaction
from games.runtime.solving import Rated
from games.solver.results import level_of


def store(batch: Batch, entries: dict[int, Details], ratings: dict[int, Rated]) -> None:
    deals = {rated.number: _new_deal(batch, rated, entries[n]) for n, rated in ratings.items()}
    # A layout that turns out to be a numbered deal goes by that deal's number.
    asked = [(ratings[n].number if n in ratings else n, each) for n, each in entries.items()]
    with brief_transaction():
        if not Batch.objects.filter(pk=batch.pk).delete()[0]:
            return
        curating.lock_catalogue()
        job = DealImport.objects.get(pk=batch.job_id)
        known = Deal.objects.in_bulk([number for number, _ in asked])
        added = {number: deal for number, deal in deals.items() if number not in known}
        Deal.objects.bulk_create(added.values())
        unreported = dict(added)
        fates: dict[Outcome, list[int]] = defaultdict(list)
        edits = {}
        for number, details in asked:
            if deal := unreported.pop(number, None):
                fates[_outcome(deal, details)].append(number)
            elif details.was and _is_overtaken(known.get(number), details.was):
                fates[Outcome.OVERTAKEN].append(number)
            elif details.was or details.status:
                edits[number] = details.values
            else:
                fates[Outcome.UNCHANGED].append(number)
        if edits:
            effects = curating.change(
                list(edits), lambda deal: edits[deal.number], job.admin_id, in_bulk=True
            )
            for effect, numbers in effects.items():
                fates[Outcome(effect)] += numbers
        for outcome, numbers in fates.items():
            outcomes.record(job, outcome, numbers)
        job.done += len(entries)
        job.save(update_fields=["done", "outcomes"])
    hooks.deals_added(list(added))


def _is_overtaken(deal: Deal | None, was: curating.Edit) -> bool:
    return not deal or any(getattr(deal, field) != old for field, old in was.items())


def _new_deal(batch: Batch, rated: Rated, details: Details) -> Deal:
    deal = Deal(**rated._asdict(), added_by_id=batch.job_id)
    deal.name, deal.note = details.name or "", details.note or ""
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
