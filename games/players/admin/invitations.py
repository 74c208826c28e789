from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from games.players.models import Invitation
from games.runtime.forms import EditsOnlyForm


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = EditsOnlyForm
    fields = ["note", "places", "expires_at", "revoked"]
    actions = ["revoke"]
    ordering = ["-pk"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        def link(invitation: Invitation) -> str:
            if invitation.revoked:
                return "Revoked"
            if invitation.used >= invitation.places:
                return "Used up"
            if invitation.expires_at <= timezone.now():
                return "Expired"
            address = request.build_absolute_uri(reverse("invitation", args=[invitation.key]))
            return format_html('<input readonly size="56" aria-label="Link" value="{}">', address)

        return ["note", link, "used", "places", "expires_at"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"expires_at": timezone.now().replace(second=0, microsecond=0) + timedelta(weeks=2)}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if settings.SIGNUP != "invite" and request.method == "GET":
            messages.warning(request, "Invitations count only while FREECELL_SIGNUP is “invite”.")
        return super().changelist_view(request, extra_context)

    @admin.action(description="Revoke selected invitations", permissions=["change"])
    def revoke(self, request: HttpRequest, queryset: QuerySet[Invitation]) -> None:
        for invitation in queryset.filter(revoked=False):
            self.log_change(request, invitation, "Revoked.")
        queryset.update(revoked=True)
        messages.success(request, "Revoked. Accounts that were already made remain.")
