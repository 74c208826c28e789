"""What became of each deal in an import."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import models

from games.deals.models import DealImport
from games.deals.pacing import chunks

_EXAMPLES = 20


class Outcome(models.TextChoices):
    ROTATION = "rotation", "Added to rotation"
    NEAR_EDGE = "near_edge", "Added to the reserve: rated near the edge of its level"
    PART_PLAYED = "part_played", "Added to the reserve: not a whole deal in eight even columns"
    UNWINNABLE = "unwinnable", "Added, but never dealt at random: unwinnable"
    UNKNOWN = "unknown", "Added, but never dealt at random: the solver could not decide"
    WITHHELD = "withheld", "Added as retired or in reserve, as the export says"
    CHANGED = "changed", "Already in the catalogue, and changed to match the export"
    UNFIT = "unfit", "Already in the catalogue, and not changed: it is not winnable"
    CELLS = "cells", "Already in the catalogue, and not changed: that level has other free cells"
    LAST = "last", "Already in the catalogue, and not changed: it is the last of its level"
    PROMISED = "promised", "Already in the catalogue, and not changed: it is a coming daily deal"
    OVERTAKEN = "overtaken", "Not changed: it was changed or deleted after the preview"
    UNCHANGED = "unchanged", "Not changed: already in the catalogue"
    REPEATED = "repeated", "Duplicate: given more than once"


class OutcomeRow(NamedTuple):
    label: str
    deals: int
    examples: list[int]


def record(job: DealImport, outcome: Outcome, numbers: Sequence[int]) -> None:
    for part in chunks(numbers, 10_000):
        count, examples = job.outcomes.get(outcome.value, (0, []))
        job.outcomes[outcome.value] = count + len(part), sorted({*examples, *part})[:_EXAMPLES]


def report(job: DealImport) -> list[OutcomeRow]:
    return [OutcomeRow(each.label, *job.outcomes[each]) for each in Outcome if each in job.outcomes]
