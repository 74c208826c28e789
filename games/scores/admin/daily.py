"""Choosing a coming day's deal."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import DELETION, LogEntry
from django.http import HttpRequest

from games.deals.models import Deal
from games.engine.formats.numbers import read_number
from games.engine.shared.rules.position import STANDARD_CELLS
from games.runtime.forms import EditsOnlyForm
from games.scores.daily.planning import is_open
from games.scores.models import DailyDeal


class DealNumberField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def to_python(self, value: Any) -> Any:
        try:
            number = read_number(value) if value else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        return super().to_python(number)


class DailyDealForm(EditsOnlyForm):
    class Meta:
        model = DailyDeal
        fields = ["day", "deal"]
        field_classes = {"deal": DealNumberField}
        help_texts = {
            "day": "As YYYY-MM-DD, in the site’s time zone.",
            "deal": "Its number. Anyone who has seen it plays that day unranked.",
        }
        error_messages = {
            "day": {"unique": "That day already has a deal. Open it from the list to change it."},
            "deal": {"invalid_choice": "That deal is not in the catalogue. Add it first."},
        }

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not is_open(day):
            raise forms.ValidationError("Choose a coming day, or today if nobody has started it.")
        return day

    def clean_deal(self) -> Deal:
        deal: Deal = self.cleaned_data["deal"]
        if deal.verdict != Deal.Verdict.WINNABLE or not deal.level:
            raise forms.ValidationError("A daily deal must be winnable, and have a level.")
        if deal.cells != STANDARD_CELLS:
            raise forms.ValidationError("A daily deal has four free cells. Choose another.")
        if deal.status == Deal.Status.RETIRED:
            raise forms.ValidationError("That deal is retired. Restore it, or choose another.")
        if deal.is_part_played:
            raise forms.ValidationError("A daily deal must be a whole deal, in eight even columns.")
        if other := deal.days.exclude(pk=self.instance.pk).first():
            raise forms.ValidationError(f"That is the daily deal of {other.day}. Choose another.")
        self.instance.fixed_level = ""
        return deal


@admin.register(DailyDeal)
class DailyDealAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = DailyDealForm
    list_display = ["day", "number", "name", "level"]
    list_select_related = ["deal"]
    ordering = ["-day"]
    raw_id_fields = ["deal"]
    actions = None

    @admin.display(description="deal", ordering="deal")
    def number(self, daily: DailyDeal) -> str:
        return str(daily.deal_id)

    def name(self, daily: DailyDeal) -> str:
        return daily.deal.name

    def level(self, daily: DailyDeal) -> str:
        return str(daily.level.label)

    def has_change_permission(self, request: HttpRequest, obj: DailyDeal | None = None) -> bool:
        return super().has_change_permission(request, obj) and (not obj or is_open(obj.day))

    def has_delete_permission(self, request: HttpRequest, obj: DailyDeal | None = None) -> bool:
        return super().has_delete_permission(request, obj) and (not obj or is_open(obj.day))

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        daily, earlier = form.instance, form.initial.get("deal")
        replaced = "" if add or earlier == daily.deal_id else f" Deal {earlier} was replaced."
        return _in_words(daily) + replaced

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        assert request.user.pk
        (daily,) = queryset
        return LogEntry.objects.log_actions(request.user.pk, queryset, DELETION, _in_words(daily))


def _in_words(daily: DailyDeal) -> str:
    """A search of the history for a deal finds its days by these words."""
    return f"Deal {daily.deal_id} on {daily.day}."
