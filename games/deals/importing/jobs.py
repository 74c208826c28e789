"""Imports as queues of batches in the database, which any process may work on."""

import logging
import random
import time
from datetime import timedelta

import msgspec
from django.db.models import F
from django.utils import timezone

from games.deals.importing import outcomes, storing
from games.deals.importing.orders import Details
from games.deals.importing.previews import Plan
from games.deals.models import Batch, Deal, DealImport
from games.deals.pacing import brief_transaction, chunks
from games.engine.refusal import Refusal
from games.runtime.database.pools import ThreadPool
from games.runtime.solving import solver

CHANGES_KEPT = 1_000
# A batch is stored in one transaction, which on SQLite every move waits for.
_DEALS_A_BATCH = 20
_BATCHES_A_WRITE = 50
# Processes choose at random among this many, so that two seldom rate the same batch.
_CHOICE = 32
_DESERTED_AFTER = timedelta(days=1)
_REST_SECONDS = 60

# Its own thread, so that no move ever queues behind an import.
_pool = ThreadPool("imports", 1)
# When each import that stopped the solver may be tried again.
_resting: dict[int, float] = {}

logger = logging.getLogger(__name__)


def submit(plan: Plan, source: str, admin_id: int | None) -> DealImport:
    """Store the work. None of it is done until `accept`."""
    long_ago = timezone.now() - _DESERTED_AFTER
    for deserted in DealImport.objects.filter(accepted=False, started_at__lt=long_ago):
        cancel(deserted)
    job = DealImport(
        source=source[:200],
        admin_id=admin_id,
        total=len(plan.work) + len(plan.unchanged),
        done=len(plan.unchanged),
        remarks="\n".join(plan.preview.remarks),
        preview=msgspec.to_builtins(plan.preview),
    )
    outcomes.record(job, outcomes.Outcome.REPEATED, plan.repeated)
    outcomes.record(job, outcomes.Outcome.UNCHANGED, plan.unchanged)
    job.save()
    for withdraws in (False, True):
        work = (each for each in plan.work.by_number() if _withdraws(each[1]) == withdraws)
        for parts in chunks(map(dict, chunks(work, _DEALS_A_BATCH)), _BATCHES_A_WRITE):
            batches = [
                Batch(job=job, entries=msgspec.json.encode(part).decode(), withdraws=withdraws)
                for part in parts
            ]
            with brief_transaction():
                Batch.objects.bulk_create(batches)
    return job


def accept(job: DealImport) -> bool:
    """False if it was accepted or cancelled before."""
    waiting = DealImport.objects.filter(pk=job.pk, accepted=False, preview__isnull=False)
    return bool(waiting.update(accepted=True))


def cancel(job: DealImport) -> bool:
    """False if it was accepted or deleted before."""
    row = DealImport.objects.filter(pk=job.pk, accepted=False)
    # Without its preview it cannot be accepted, so its batches can go a few at a time.
    if not row.update(preview=None):
        return False
    for part in chunks(job.batches.values_list("pk", flat=True), _BATCHES_A_WRITE):
        with brief_transaction():
            Batch.objects.filter(pk__in=part).delete()
    row.delete()
    return True


def advance(job_id: int) -> None:
    """Rate and store one batch. It is safe to interrupt, and to run twice at once."""
    waiting = list(Batch.objects.filter(job=job_id).order_by("pk")[:_CHOICE])
    if not waiting:
        return
    batch = random.choice([each for each in waiting if each.withdraws == waiting[0].withdraws])
    entries = msgspec.json.decode(batch.entries, type=dict[int, Details])
    known = set(Deal.objects.filter(pk__in=entries).values_list("number", flat=True))
    new = {n: each.layout for n, each in entries.items() if n not in known and not each.was}
    ratings = solver.rate(new).result() if new else {}
    storing.store(batch, entries, ratings)


def _withdraws(details: Details) -> bool:
    return details.status in (Deal.Status.RESERVE, Deal.Status.RETIRED)


def _advance_smallest() -> bool:
    """The smallest first, so that one pasted deal does not wait for a range."""
    unfinished = DealImport.objects.filter(accepted=True, done__lt=F("total"))
    for job in unfinished.order_by("total", "pk"):
        if time.monotonic() < _resting.get(job.pk, 0):
            continue
        try:
            advance(job.pk)
        except Refusal as refusal:
            # A deal that runs the solver out of memory must not hold up the other imports.
            logger.warning("Import %d is held up: %s", job.pk, refusal)
            _resting[job.pk] = time.monotonic() + _REST_SECONDS
        else:
            return True
    return False


async def work_on_imports() -> None:
    while await _pool.run(_advance_smallest):
        pass
