"""The admin's front page and its history, which draw on every app."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from freecell_site.models import LastBackup
from games.deals import flags
from games.deals.admin.listing import containing
from games.deals.curating import PART_OF_BULK
from games.deals.models import Deal, DealImport, Level
from games.engine.formats.numbers import read_number
from games.play.models import GameRecord
from games.players.models import DELETED_PLAYER, Player
from games.scores.daily import days
from games.scores.models import DailyDeal, Result, StruckPlayer

# A game played over HTTP never pauses itself, so one left this long is not counted as being played.
_DESERTED_AFTER = timedelta(hours=3)

# The list of deals needs the width. The header has the links instead.
admin.site.enable_nav_sidebar = False


@admin.site.admin_view
def front_page(request: HttpRequest) -> HttpResponse:
    summary = _summary() if request.user.has_perm("deals.view_deal") else {}
    return admin.site.index(request, {"title": "Overview", **summary})


def _summary() -> dict[str, Any]:
    now = timezone.now()
    midnight = days.start_of(days.today())
    games = GameRecord.objects
    unfinished = games.filter(ended_at=None, active_at__gte=now - _DESERTED_AFTER)
    return {
        "playing": unfinished.filter(status=GameRecord.Status.PLAYING).count(),
        "wins": games.filter(ended_at__gte=midnight, status=GameRecord.Status.WON).count(),
        "held": Result.objects.filter(standing=Result.Standing.HELD).count(),
        "flagged": Deal.objects.filter(flags.FLAGGED).count(),
        "backup": LastBackup.objects.first(),
        "statuses": Deal.Status.labels,
        "levels": {
            level: {
                status: Deal.objects.filter(status=status, level=level).count()
                for status in Deal.Status.values
            }
            for level in Level
        },
    }


@receiver(pre_delete, sender=StruckPlayer)
def _remember_whose(instance: StruckPlayer, **_: Any) -> None:
    """A strike that is undone leaves no row for its history to be known by."""
    kind = ContentType.objects.get_for_model(StruckPlayer)
    history = LogEntry.objects.filter(content_type=kind, object_id=str(instance.pk))
    history.update(object_id=f"of player {instance.player_id}")


def keep_history_of(player: Player) -> None:
    """Django deletes an admin's entries with their account, and an entry must have an author."""
    if (entries := LogEntry.objects.filter(user=player)).exists():
        locked = {"is_active": False, "password": make_password(None)}
        entries.update(user=Player.objects.get_or_create(locked, username=DELETED_PLAYER)[0])


def forget_name_of(player: Player) -> None:
    """The history keeps what admins did to a deleted player, but not who that was."""
    kind = ContentType.objects.get_for_models(Player, Result, StruckPlayer)
    standing = StruckPlayer.objects.filter(player=player).values_list("pk", flat=True)
    strikes = [*map(str, standing), f"of player {player.pk}"]
    LogEntry.objects.filter(
        Q(content_type=kind[Player], object_id=str(player.pk))
        | Q(content_type=kind[Result], object_id__in=player.results.values("pk"))
        | Q(content_type=kind[StruckPlayer], object_id__in=strikes)
    ).update(object_repr="A deleted player")


def _about_deal(number: int) -> Q:
    """Its own changes, the days for which it was chosen, and the import that added it."""
    kind = ContentType.objects.get_for_models(Deal, DailyDeal, DealImport)
    imports = Deal.objects.filter(pk=number).values_list("added_by", flat=True)
    return (
        Q(content_type=kind[Deal], object_id=str(number))
        | Q(content_type=kind[DailyDeal], change_message__contains=f"Deal {number} ")
        | Q(content_type=kind[DealImport], object_id__in=[str(pk) for pk in imports])
    )


@admin.register(LogEntry)
class HistoryAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Each admin sees the changes to the kinds of thing that they may view."""

    list_display = ["action_time", "user", "action", "subject", "get_change_message"]
    list_filter = ["action_flag"]
    list_select_related = ["user"]
    list_per_page = 50
    search_fields = ["object_repr"]
    search_help_text = "A deal’s number, an admin’s name, or words from a change."
    ordering = ["-pk"]
    sortable_by = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        entries = super().get_queryset(request)
        if request.user.is_superuser:
            return entries
        visible = [
            model
            for model, model_admin in self.admin_site._registry.items()
            if model_admin.has_view_permission(request)
        ]
        kinds = ContentType.objects.get_for_models(*visible).values()
        return entries.filter(content_type__in=kinds)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LogEntry], search_term: str
    ) -> tuple[QuerySet[LogEntry], bool]:
        if not (term := search_term.strip()):
            return queryset.exclude(action_flag=PART_OF_BULK), False
        try:
            return queryset.filter(_about_deal(read_number(term))), False
        except ValueError:
            found = containing(term, "object_repr", "user__username", "change_message")
            whole_actions = queryset.exclude(action_flag=PART_OF_BULK)
            return whole_actions.filter(found | Q(object_id=term)), False

    def action(self, entry: LogEntry) -> str:
        return "Change" if entry.action_flag == PART_OF_BULK else entry.get_action_flag_display()

    def subject(self, entry: LogEntry) -> str:
        return str(entry.object_repr)

    @admin.display(description="change")
    def get_change_message(self, entry: LogEntry) -> str:
        return entry.get_change_message()

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm("deals.view_deal")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
