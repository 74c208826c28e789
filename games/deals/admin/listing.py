"""Filters, search, order and paging for the list of deals, shaped to its indexes."""

import re
from functools import cached_property
from itertools import pairwise
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.deals import flags
from games.deals.models import ANNOTATED, PLAYED, RESULTS, Deal
from games.engine.formats.numbers import read_range
from games.engine.shared.rules.dealing import LAST_DEAL

# The most deals that the list counts, and that one action takes.
MOST_COUNTED = 50_000
_FEW_TO_SORT = 10_000
_WIDEST_SORTED = 200_000
# An upper bound for open ranges: SQLite uses an index for a range only if it has both ends.
_BEYOND_ANY = 30_000
_CUSTOM = Q(number__gt=LAST_DEAL)


def count_up_to(most: int, deals: QuerySet[Any]) -> int:
    return deals.order_by().values("pk")[:most].count()


class CappedPaginator(Paginator):  # type: ignore[type-arg]
    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return count_up_to(MOST_COUNTED + 1, self.object_list)


class DealList(ChangeList):
    most_counted = MOST_COUNTED

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Deal]:
        deals: QuerySet[Deal] = super().get_queryset(request, exclude_parameters)
        # When sorting by a result, leave out the many deals that have none.
        first = str(deals.query.order_by[0]).lstrip("-")
        self.only_played = first in RESULTS
        if first == "median_ms":
            deals = deals.filter(median_ms__isnull=False)
        return deals.filter(PLAYED) if self.only_played else deals

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Deal]) -> list[Any]:
        """One column, with ties in the same direction: the only order that an index holds."""
        first = str(super().get_ordering(request, queryset)[0])
        return [first, "-number" if first.startswith("-") else "number"]

    def get_ordering_field_columns(self) -> dict[int, Any]:
        return dict(list(super().get_ordering_field_columns().items())[:1])


def containing(term: str, *fields: str) -> Q:
    """Like `icontains`, which on SQLite ignores the case of ASCII letters only."""
    pattern = "".join(
        f"(?:{each.lower()}|{each.upper()})" if each.isalpha() else re.escape(each) for each in term
    )
    return Q(*[(f"{field}__regex", pattern) for field in fields], _connector=Q.OR)


def search(deals: QuerySet[Deal], term: str) -> QuerySet[Deal]:
    if not (term := term.strip()):
        return deals
    try:
        numbers = read_range(term, or_custom=True)
    except ValueError:
        return deals.filter(pk__in=Deal.objects.filter(ANNOTATED, containing(term, "name", "note")))
    if len(numbers) == 1:
        # A name may be a number too, such as 007.
        named = Deal.objects.filter(ANNOTATED, name__iexact=term).values_list("number", flat=True)
        return deals.filter(number__in=[numbers[0], *named])
    if len(numbers) > _WIDEST_SORTED:
        # Written as exclusions, so that SQLite uses the sort order's index and does not sort.
        return deals.exclude(number__lt=numbers[0]).exclude(number__gt=numbers[-1])
    return deals.filter(number__range=(numbers[0], numbers[-1]))


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(Deal.Status.choices)

    def queryset(self, request: HttpRequest, deals: QuerySet[Deal]) -> QuerySet[Deal]:
        if (status := self.value()) not in Deal.Status.values:
            return deals
        if Deal.objects.filter(status=status).values("status")[_FEW_TO_SORT:].exists():
            # Given `status =`, SQLite fetches every such deal and sorts them: over a second.
            return deals.exclude(status__in=set(Deal.Status.values) - {status})
        return deals.filter(status=status)


def _filter(name: str, options: dict[str, tuple[str, Q]]) -> type[admin.SimpleListFilter]:
    class Options(admin.SimpleListFilter):
        title, parameter_name = name, name.replace(" ", "_")

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, label) for value, (label, _) in options.items()]

        def queryset(self, request: HttpRequest, deals: QuerySet[Deal]) -> QuerySet[Deal]:
            chosen = options.get(self.value() or "")
            return deals.filter(chosen[1]) if chosen else deals

    return Options


def _bands(field: str, edges: list[int], also: Q, unit: str = "", scale: int = 1) -> dict[str, Any]:
    bands = {}
    for low, high in pairwise([0, *edges, _BEYOND_ANY]):
        label = f"{low} to {high - 1}{unit}" if low else f"Under {high}{unit}"
        within = Q((f"{field}__range", (low * scale, high * scale - 1)))
        bands[str(low)] = f"{low}{unit} or more" if high == _BEYOND_ANY else label, also & within
    return bands


FILTERS: list[Any] = [
    "level",
    StatusFilter,
    _filter(
        "results",
        {
            "played": ("Played", PLAYED),
            "often": (f"{flags.FEWEST_GAMES} games or more", flags.ENOUGH_GAMES),
            "flagged": ("Flagged", flags.FLAGGED),
            "harder": ("Plays harder", flags.PLAYS_HARDER),
            "easier": ("Plays easier", flags.PLAYS_EASIER),
        },
    ),
    _filter(
        "kind",
        {
            "custom": ("Custom", _CUSTOM),
            "annotated": ("With a name or a note", Q(pk__in=Deal.objects.filter(ANNOTATED))),
            # Only these have no rating, which an index can find.
            "unwinnable": ("Unwinnable", Q(rating=None, verdict=Deal.Verdict.UNWINNABLE)),
            "unknown": ("Undecided", Q(rating=None, verdict=Deal.Verdict.UNKNOWN)),
        },
    ),
    _filter("rating", _bands("rating", [10, 25, 50, 75, 90], Q())),
    _filter("par", _bands("par", [30, 40, 50], Q())),
    _filter(
        "proved",
        {"yes": ("Yes", Q(proved=True)), "no": ("No", Q(proved=False, par__isnull=False))},
    ),
    _filter("win rate", _bands("win_rate", [25, 50, 75], PLAYED, "%")),
    _filter("median time", _bands("median_ms", [2, 5, 10], PLAYED, " min", 60_000)),
]
