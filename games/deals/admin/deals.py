from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from games.deals import curating, flags, hooks
from games.deals.admin import actions, listing
from games.deals.admin.forms import DealForm
from games.deals.models import Deal
from games.engine.refusal import Refusal
from games.engine.shared.rules.cards import RANKS, SUITS
from games.engine.shared.rules.position import STANDARD_CELLS, Position
from games.engine.wording import card_name
from games.players.models import Player


@admin.register(Deal)
class DealAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = [
        *("deal", "name", "level_or_verdict", "status", "rating", "par", "par_proved"),
        *("played", "won", "median_time", "flag"),
    ]
    sortable_by = ["deal", "rating", "par", "played", "won", "median_time"]
    ordering = ["number"]
    list_filter = listing.FILTERS
    list_per_page = 30
    paginator = listing.CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["name"]
    search_help_text = "A number, a range such as 1-500, or words from a name or a note."
    actions = actions.ACTIONS
    form = DealForm
    fields = ["name", "note", "level", "status"]
    view_on_site = False

    @admin.display(ordering="number")
    def deal(self, deal: Deal) -> str:
        return str(deal.number)

    @admin.display(description="level")
    def level_or_verdict(self, deal: Deal) -> str:
        return deal.get_level_display() or deal.get_verdict_display()

    @admin.display(description="proved")
    def par_proved(self, deal: Deal) -> str | None:
        if deal.par is None:
            return None
        return "Yes" if deal.proved else "No"

    @admin.display(description="win rate", ordering="win_rate")
    def won(self, deal: Deal) -> str | None:
        return None if deal.win_rate is None else f"{deal.win_rate}%"

    @admin.display(ordering="median_ms")
    def median_time(self, deal: Deal) -> str | None:
        if deal.median_ms is None:
            return None
        minutes, seconds = divmod(deal.median_ms // 1000, 60)
        return f"{minutes}:{seconds:02}"

    def flag(self, deal: Deal) -> str | None:
        return flags.flag_of(deal)

    # The list

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[listing.DealList]:
        return listing.DealList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Deal], search_term: str
    ) -> tuple[QuerySet[Deal], bool]:
        return listing.search(queryset, search_term), False

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        offered = super().get_actions(request)
        offered.pop("delete_selected", None)
        return offered

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("export/", view(self.export_view), name="deals_deal_export"),
            path("export/xlsx/", view(self.export_view), {"as_xlsx": True}, "deals_deal_xlsx"),
            path("<int:number>/solution/", view(self.solution_view), name="deals_deal_solution"),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest, *, as_xlsx: bool = False) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            deals = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters as error:
            raise Http404 from error
        return actions.download_xlsx(request, deals) if as_xlsx else actions.download_csv(deals)

    # One deal

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:deals_dealimport_add")

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        deal = self._show(request, object_id)
        site = settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
        context = {
            **_named_cards(deal.position),
            "title": str(deal),
            "subtitle": None,
            "link": site + deal.get_absolute_url(),
            "proved": self.par_proved(deal),
            "win_rate": self.won(deal),
            "median_time": self.median_time(deal),
            "flag": self.flag(deal),
        }
        return super().change_view(request, object_id, extra_context=context)

    def solution_view(self, request: HttpRequest, number: int) -> HttpResponse:
        deal = self._show(request, str(number))
        if not (line := deal.par_line):
            raise Refusal("not_found", "No solution is stored for this deal.")
        if deal.cells != STANDARD_CELLS:
            line = f"{deal.cells} cells\n{line}"
        return redirect(f"/replay/?{urlencode({'deal': deal.number, 'moves': line})}")

    def _show(self, request: HttpRequest, object_id: str) -> Deal:
        if not self.has_view_permission(request):
            raise PermissionDenied
        deal: Deal | None = self.get_object(request, object_id)
        if not deal:
            raise Refusal("not_found", "That deal is not in the catalogue.")
        assert isinstance(request.user, Player)
        hooks.deal_shown(request.user, deal.number)
        return deal

    def get_readonly_fields(self, request: HttpRequest, obj: Deal | None = None) -> list[str]:
        return [] if obj and obj.verdict == Deal.Verdict.WINNABLE else ["level"]

    def save_model(self, request: HttpRequest, obj: Deal, form: DealForm, change: bool) -> None:
        curating.change([obj.number], lambda _: form.edit, request.user.pk)

    def log_change(self, request: HttpRequest, obj: Deal, message: Any) -> Any:
        """`curating.change` has entered it, with the old and the new values."""

    def has_delete_permission(self, request: HttpRequest, obj: Deal | None = None) -> bool:
        # The next start would bring a shipped deal back.
        kept = obj is not None and (obj.shipped or obj.played > 0)
        return not kept and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        deleted, counts, needed, protected = super().get_deleted_objects(objs, request)
        # Django asks for confirmation outside any transaction.
        with transaction.atomic():
            if not curating.Rotation().lets_go(objs[0]):
                protected = [*protected, curating.OBJECTIONS["last"]]
        return deleted, counts, needed, protected


def _named_cards(position: Position) -> dict[str, object]:
    def named(cards: Iterable[str | None]) -> list[tuple[str, str]]:
        return [(card, card_name(card)) for card in cards if card]

    heights = zip(SUITS, position.foundations, strict=True)
    return {
        "columns": [named(column) for column in position.columns],
        "cells": named(position.cells),
        "home": named(RANKS[height - 1] + suit for suit, height in heights if height),
    }
