from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.races.tournaments import organising
from games.races.tournaments.models import Schedule, Tournament
from games.runtime.forms import EditsOnlyForm


@admin.register(Schedule)
class ScheduleAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = EditsOnlyForm
    list_display = ["__str__", "level", "deals", "minutes", "every", "enabled"]

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        """A tournament that someone has entered runs to its end."""
        super().save_model(request, obj, form, change)
        if form.changed_data:
            organising.unfinished().filter(schedule=obj, entries=None).delete()
        organising.open_scheduled()


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = EditsOnlyForm
    fields = ["name", "listed"]
    list_display = ["__str__", "level", "deals", "starts_at", "status", "listed", "organiser"]
    list_filter = ["listed"]
    list_select_related = ["organiser"]
    ordering = ["-starts_at"]
    search_fields = ["name"]
    actions = ["cancel"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Cancel the selected tournaments", permissions=["change"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> None:
        for tournament in queryset & organising.unfinished():
            organising.cancel(tournament)
            self.log_change(request, tournament, "Cancelled.")
