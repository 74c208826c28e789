from collections.abc import Iterable

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from games.players import names
from games.players.models import DELETED_PLAYER, Player


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff", "groups"]
    search_fields = ["folded_name", "username", "email"]
    show_full_result_count = False
    actions = ["make_reset_links"]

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

    @admin.action(description="Make password reset links", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[Player]) -> HttpResponse:
        links = []
        for player in queryset.filter(is_guest=False, is_active=True):
            self.log_change(request, player, "Made a password reset link.")
            parts = [user_pk_to_url_str(player), default_token_generator.make_token(player)]
            path = reverse("account_reset_password_from_key", args=parts)
            links.append((player, request.build_absolute_uri(path)))
        context = self.admin_site.each_context(request) | {"title": "Reset links", "links": links}
        return TemplateResponse(request, "admin/players/reset_links.html", context)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        # A queryset would not call `Player.delete`.
        for player in queryset:
            player.delete()
