from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone

from games.players.models import Announcement, Notice
from games.runtime.forms import EditsOnlyForm


class AnnouncementForm(EditsOnlyForm):
    text = forms.CharField(
        max_length=Notice.LONGEST,
        widget=forms.Textarea({"rows": 3}),
        help_text=f"Plain text, of at most {Notice.LONGEST} characters. Everyone sees it until "
        "they dismiss it. An edit does not show it to them again.",
    )

    def clean(self) -> None:
        super().clean()
        ends_at = self.cleaned_data.get("ends_at")
        if self.instance._state.adding and ends_at and ends_at <= timezone.now():
            self.add_error("ends_at", "That time has passed, so nobody would see it.")


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = AnnouncementForm
    fields = ["text", "ends_at"]
    list_display = ["text", "showing", "ends_at"]
    ordering = ["-created_at"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"ends_at": timezone.now().replace(second=0, microsecond=0) + timedelta(weeks=1)}

    def get_deleted_objects(
        self, objs: Iterable[Announcement], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Django would list every dismissal."""
        lines = [announcement.text for announcement in objs]
        return lines, {"announcements": len(lines)}, set(), []

    @admin.display(boolean=True)
    def showing(self, announcement: Announcement) -> bool:
        return bool(announcement.ends_at and announcement.ends_at > timezone.now())
