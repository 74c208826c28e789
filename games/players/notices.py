"""All that admins tell a player: announcements, and what was done to their wins or their name."""

from collections.abc import Iterable

import msgspec
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine.phrases import counted, phrase
from games.players import names
from games.players.models import Notice, Player
from games.runtime.languages import translate

_MOST_SHOWN = 10


class ShownNotice(msgspec.Struct):
    id: str
    text: str
    # Only an announcement ends by itself.
    ends_in_ms: int | None


def tell(player_id: int, kind: Notice.Kind, text: str = "", *, about: str = "") -> None:
    """Replaces an earlier notice on the same matter, unless that says the same."""
    earlier = Notice.objects.filter(player=player_id, kind=kind, about=about)
    if not earlier.filter(text=text).exists():
        earlier.delete()
        Notice.objects.create(player_id=player_id, kind=kind, about=about, text=text)


def withdraw(player_id: int, kind: Notice.Kind, *, about: str = "") -> None:
    Notice.objects.filter(player=player_id, kind=kind, about=about).delete()


def tell_of_renaming(player: Player, old_name: str) -> None:
    withdraw(player.pk, Notice.Kind.RENAMED, about=names.fold(old_name))
    tell(player.pk, Notice.Kind.RENAMED, about=names.fold(old_name))


def name_to_sign_in(typed: str) -> str:
    """A player whom an admin has renamed knows only their old name, until they have been told."""
    if Player.objects.named(typed):
        return typed
    unread = Notice.objects.filter(kind=Notice.Kind.RENAMED, dismissed_by=None)
    renamed = unread.filter(about=names.fold(typed)).order_by("-created_at")
    return renamed.values_list("player__username", flat=True).first() or typed


def _addressed_to(player: Player | None) -> QuerySet[Notice]:
    announced = Q(kind=Notice.Kind.ANNOUNCEMENT, ends_at__gt=timezone.now())
    return Notice.objects.filter(announced | Q(player=player) if player else announced)


def waiting_for(player: Player | None) -> list[ShownNotice]:
    """The newest first. Notices that would read alike, as after a strike of many wins, are one."""
    waiting = _addressed_to(player).order_by("-created_at")
    alike: dict[object, list[Notice]] = {}
    for notice in waiting.exclude(dismissed_by=player) if player else waiting:
        key = (notice.kind, notice.text) if notice.player_id else notice.pk
        alike.setdefault(key, []).append(notice)
    return [_shown(group[0], len(group), player) for group in alike.values()][:_MOST_SHOWN]


def _shown(notice: Notice, count: int, player: Player | None) -> ShownNotice:
    if notice.ends_at:
        left = notice.ends_at - timezone.now()
        return ShownNotice(notice.pk, notice.text, int(left.total_seconds() * 1000))
    if notice.kind == Notice.Kind.RENAMED and player:
        text = phrase(
            "An admin has changed your name to %(name)s. Sign in with that from now on.",
            name=player.username,
        )
    elif notice.kind == Notice.Kind.PLAYER_STRUCK:
        text = phrase("An admin has taken your account off the leaderboards.")
    else:
        text = counted(
            "An admin has taken %(count)s win of yours off the leaderboards.",
            "An admin has taken %(count)s wins of yours off the leaderboards.",
            count,
        )
    if notice.text:
        text = phrase("%(what)s Reason: %(reason)s", what=text, reason=notice.text)
    return ShownNotice(notice.pk, translate(text), None)


def dismiss(player: Player, notice_id: str) -> None:
    """With those that were shown as one with it. One that has ended or gone needs nothing."""
    if notice := _addressed_to(player).filter(pk=notice_id).first():
        alike = player.notices.filter(
            kind=notice.kind, text=notice.text, created_at__lte=notice.created_at
        )
        player.dismissed_notices.add(notice, *alike)


def adopt(guest: Player, player: Player) -> None:
    guest.notices.update(player=player)
    player.dismissed_notices.add(*guest.dismissed_notices.all())


def download(player: Player) -> dict[str, Iterable[object]]:
    return {
        "notices": player.notices.values("id", "kind", "about", "text", "created_at"),
        "dismissed_notices": player.dismissed_notices.values("id", "text"),
    }
