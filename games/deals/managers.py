"""Joining the Deal managers group is enough to open the admin."""

from typing import Any

from django.contrib.auth.models import Group
from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from games.players.models import Player

GROUP = "Deal managers"


@receiver(m2m_changed, sender=Player.groups.through)
def _admit(instance: Player | Group, action: str, pk_set: set[int] | None, **_: Any) -> None:
    if action == "post_add":
        added = (pk_set or ()) if isinstance(instance, Group) else [instance.pk]
        Player.objects.filter(pk__in=added, groups__name=GROUP).update(is_staff=True)
