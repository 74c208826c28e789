from collections.abc import Iterable

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.players import names
from games.players.models import DELETED_PLAYER, Player


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff", "groups"]
    search_fields = ["folded_name", "username", "email"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return (
            super().get_queryset(request).filter(deleted_at=None).exclude(username=DELETED_PLAYER)
        )

    def get_deleted_objects(
        self, objs: Iterable[Player], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Django would load and list every move, in a transaction that other moves wait for."""
        lines = [f"{player.name}, with every game, result and replay" for player in objs]
        return lines, {"players": len(lines)}, set(), []

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return ["username"] if obj and obj.is_guest else []

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return super().get_search_results(request, queryset, names.fold(search_term))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        # A queryset would not call `Player.delete`.
        for player in queryset:
            player.delete()
