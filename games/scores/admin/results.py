from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ActionForm
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Greatest
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.players.models import Notice, Player
from games.runtime.forms import EditsOnlyForm
from games.scores.boards import entries, results, strikes
from games.scores.models import Result, StruckPlayer
from games.scores.pages.figures import clock


class ReasonForm(ActionForm):
    reason = forms.CharField(
        required=False,
        max_length=Notice.LONGEST,
        label="Reason:",
        widget=forms.TextInput({"placeholder": "Of a strike. Its player sees this.", "size": 32}),
    )


class ResultForm(EditsOnlyForm):
    reason = forms.CharField(
        required=False,
        max_length=Notice.LONGEST,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text="Of a strike. The player sees this.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["reason"] = strikes.reason_for(self.instance)


@admin.register(Result)
class ResultAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = ResultForm
    action_form = ReasonForm
    _measures = ["time", "moves", "pace", "moves_over_par"]
    list_display = ["won_at", "player", "level", *_measures, "status", "replay"]
    list_filter = ["standing", "level"]
    # A join would come before the sort, and so take in every result.
    list_select_related = ()
    search_fields = ["player__username__exact", "game__id__exact"]
    search_help_text = "A whole username, or a game's ID."
    ordering = ["-won_at"]
    show_full_result_count = False
    readonly_fields = ["player", "won_at", "level", "daily", *_measures, "replay"]
    fields = [*readonly_fields, "standing", "reason"]
    radio_fields = {"standing": admin.HORIZONTAL}
    actions = ["list_results", "strike_results", "strike_players"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return super().get_queryset(request).prefetch_related("player__struck")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Result], search_term: str
    ) -> tuple[QuerySet[Result], bool]:
        """Django's own search tests both fields across a join, which no index serves."""
        if term := search_term.strip():
            named = Player.objects.named(term)
            queryset = queryset.filter(Q(player=named) | Q(pk=term))
        return queryset, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """A result is struck, not deleted. It goes only with its player."""
        own_page = request.path.startswith(reverse("admin:scores_result_changelist"))
        return not own_page and super().has_delete_permission(request)

    def save_model(self, request: HttpRequest, obj: Result, form: Any, change: bool) -> None:
        if form.changed_data:
            results.set_standing([obj], Result.Standing(obj.standing), form.cleaned_data["reason"])

    def reason(self, result: Result) -> str:
        """For an admin who may only view."""
        return strikes.reason_for(result)

    @admin.display(description="standing", ordering="standing")
    def status(self, result: Result) -> str:
        standing = result.get_standing_display()
        if entries.is_listed(result.player):
            return standing
        if not result.player.is_active:
            return f"{standing}, but its player is deactivated"
        return f"{standing}, but its player is {'a guest' if result.player.is_guest else 'struck'}"

    @admin.display(ordering="elapsed_ms")
    def time(self, result: Result) -> str:
        return clock(result.elapsed_ms)

    @admin.display(
        description="moves a second", ordering=F("moves") * 1.0 / Greatest("elapsed_ms", 1)
    )
    def pace(self, result: Result) -> str:
        return f"{result.moves * 1000 / max(result.elapsed_ms, 1):.1f}"

    @admin.display(description="over par", ordering="over_par")
    def moves_over_par(self, result: Result) -> str:
        return f"{result.over_par:+}" if result.over_par else "0"

    def replay(self, result: Result) -> str:
        return format_html('<a href="/games/{}/">Replay</a>', result.pk)

    @admin.action(description="List the selected results", permissions=["change"])
    def list_results(self, request: HttpRequest, selected: QuerySet[Result]) -> None:
        self._set_standing(request, list(selected), Result.Standing.LISTED)

    @admin.action(description="Strike the selected results", permissions=["change"])
    def strike_results(self, request: HttpRequest, selected: QuerySet[Result]) -> None:
        self._set_standing(request, list(selected), Result.Standing.STRUCK)

    @admin.action(description="Strike their players from every board", permissions=["change"])
    def strike_players(self, request: HttpRequest, selected: QuerySet[Result]) -> None:
        reason = _typed_reason(request)
        for player_id in set(selected.values_list("player", flat=True)):
            struck, added = StruckPlayer.objects.get_or_create(
                {"reason": reason}, player_id=player_id
            )
            if added:
                self.log_addition(request, struck, "Struck.")
            elif reason:
                struck.reason = reason
                struck.save(update_fields=["reason"])
        self.message_user(request, "Struck. To undo it, delete the entry under Struck players.")

    def _set_standing(
        self, request: HttpRequest, selected: list[Result], standing: Result.Standing
    ) -> None:
        reason = _typed_reason(request)
        # Striking again, with no reason, leaves the first one.
        changing = [result for result in selected if reason or result.standing != standing]
        results.set_standing(changing, standing, reason)
        for result in selected:
            self.log_change(request, result, f"{standing.label}.")
        self.message_user(request, f"{standing.label}: {len(selected)}.")


def _typed_reason(request: HttpRequest) -> str:
    """Django has checked it against `ReasonForm` before it calls an action."""
    return request.POST.get("reason", "").strip()


@admin.register(StruckPlayer)
class StruckPlayerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = EditsOnlyForm
    list_display = ["player", "reason", "note"]
    autocomplete_fields = ["player"]

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> list[str]:
        return ["player"] if obj else []
