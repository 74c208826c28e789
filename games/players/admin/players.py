from collections.abc import Iterable, Iterator
from typing import Any

from allauth.account.admin import EmailAddress
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html

from games.players import hooks, names, notices
from games.players.models import DELETED_PLAYER, Player
from games.runtime.forms import EditsOnlyForm

# An address is changed on its player's page alone, so that the two cannot disagree.
admin.site.unregister(EmailAddress)


class PlayerForm(EditsOnlyForm, UserChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "email" in self.fields and (pending := _other_addresses(self.instance).first()):
            self.fields["email"].help_text = format_html(
                "The player has given {}, and not confirmed it. A change here removes it.", pending
            )

    def clean(self) -> None:
        super().clean()
        # allauth sends an address's reset links only for whoever has confirmed it.
        holders = EmailAddress.objects.get_users_for(self.cleaned_data.get("email", ""))
        if "email" in self.changed_data and set(holders) - {self.instance}:
            self.add_error("email", "Another player has confirmed that address.")


def _other_addresses(player: Player) -> Any:
    """allauth keeps addresses of its own, and sends reset links to each."""
    return EmailAddress.objects.filter(user=player).exclude(email=player.email)


class GuestFilter(admin.SimpleListFilter):
    """Guests far outnumber accounts, so the list leaves them out until asked."""

    title = "kind"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("guests", "Guests"), ("all", "All")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from (default | {"display": "Accounts"}, *others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        if self.value() == "all":
            return queryset
        return queryset.filter(is_guest=self.value() == "guests")


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "date_joined"]
    list_filter = [GuestFilter, "is_active", "is_staff", "groups"]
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

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            _other_addresses(obj).delete()
        if change and "username" in form.changed_data and obj != request.user:
            notices.tell_of_renaming(obj, form.initial["username"])
        if change and {"username", "is_active"} & set(form.changed_data):
            hooks.relist(obj)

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
