"""What an admin can do to many deals at once."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import Any, TypeAlias

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.deals import curating, spreadsheets
from games.deals.admin.listing import MOST_COUNTED, count_up_to
from games.deals.models import Deal, levels_with
from games.deals.pacing import brief_transaction, chunks
from games.engine.shared.rules.position import STANDARD_CELLS

Action: TypeAlias = Callable[[Any, HttpRequest, QuerySet[Deal]], None]

_DEALS_A_WRITE = 10
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _editing(name: str, description: str, edit_for: Callable[[Deal], curating.Edit]) -> Action:
    @admin.action(description=description, permissions=["change"])
    def act(_: Any, request: HttpRequest, selected: QuerySet[Deal]) -> None:
        numbers = list(selected.values_list("number", flat=True)[: MOST_COUNTED + 1])
        if len(numbers) > MOST_COUNTED:
            messages.error(request, f"Nothing was changed. Select at most {MOST_COUNTED:,} deals.")
            return
        counts: Counter[str] = Counter()
        in_bulk = len(numbers) > 1
        for part in chunks(numbers, _DEALS_A_WRITE):
            with brief_transaction():
                effects = curating.change(part, edit_for, request.user.pk, in_bulk=in_bulk)
            counts.update({effect: len(deals) for effect, deals in effects.items()})
        outcome = f"Changed {counts['changed']:,} of {len(numbers):,} selected."
        if in_bulk and counts["changed"] and request.user.pk:
            LogEntry.objects.create(
                user_id=request.user.pk,
                content_type=ContentType.objects.get_for_model(Deal),
                object_repr=f"{len(numbers):,} deals, from {min(numbers)} to {max(numbers)}",
                action_flag=CHANGE,
                change_message=f"{description}. {outcome}",
            )
        messages.success(request, outcome)
        for objection, reason in curating.OBJECTIONS.items():
            if counts[objection]:
                messages.warning(request, f"{reason} Not changed: {counts[objection]:,}.")

    act.__name__ = name
    return act


def _setting(name: str, description: str, **edit: str) -> Action:
    return _editing(name, description, lambda _: edit)


@admin.action(description="Export as CSV", permissions=["view"])
def export(_: Any, request: HttpRequest, selected: QuerySet[Deal]) -> HttpResponse:
    return download_csv(selected)


@admin.action(description="Export as .xlsx", permissions=["view"])
def export_xlsx(_: Any, request: HttpRequest, selected: QuerySet[Deal]) -> HttpResponse:
    return download_xlsx(request, selected)


def download_xlsx(request: HttpRequest, deals: QuerySet[Deal]) -> HttpResponse:
    most = spreadsheets.MOST_WORKBOOK_ROWS
    if count_up_to(most + 1, deals) > most:
        messages.error(request, f"An .xlsx takes {most:,} deals. Search for a range, or use CSV.")
        return redirect("admin:deals_deal_changelist")
    headers = {"Content-Disposition": 'attachment; filename="deals.xlsx"'}
    return HttpResponse(spreadsheets.write_xlsx(deals), _XLSX, headers=headers)


def download_csv(deals: QuerySet[Deal]) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="deals.csv"'}
    # Joined on disk: the allocator gives one large block back, but would keep many small ones.
    with TemporaryFile() as file:
        # Excel reads a file without this mark in the local code page.
        file.write(BOM_UTF8)
        file.writelines(part.encode() for part in spreadsheets.write_csv(deals))
        file.seek(0)
        # Not streamed: Django gzips each part of a stream alone, and clients stop after the first.
        return HttpResponse(file.read(), "text/csv; charset=utf-8", headers=headers)


ACTIONS: list[Any] = [
    _setting("retire", "Retire", status=Deal.Status.RETIRED),
    _editing("restore", "Restore", curating.restoration),
    _setting("rotate", "Put in rotation", status=Deal.Status.ROTATION),
    _setting("reserve", "Put in reserve", status=Deal.Status.RESERVE),
    *(
        _setting(f"make_{level}", f"Set the level to {level.label}", level=level)
        for level in levels_with(STANDARD_CELLS)
    ),
    export_xlsx,
    export,
]
