from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.players.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff", "groups"]
    search_fields = ["username", "email"]
    show_full_result_count = False

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        # A queryset would not call `Player.delete`.
        for player in queryset:
            player.delete()
