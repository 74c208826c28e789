"""Removes the email addresses that an admin replaced, which could still reset a password.

A reset link is signed with all of its player's addresses, so this also ends those already sent.
"""

from typing import Any

from django.db import migrations
from django.db.models import F
from django.db.models.functions import Lower


def remove_replaced_addresses(apps: Any, _: Any) -> None:
    players = apps.get_model("players", "Player").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    edits = apps.get_model("admin", "LogEntry").objects.filter(
        change_message__contains='"Email address"'
    )

    def last_edit(model: str, pk: int) -> int:
        entries = edits.filter(content_type__model=model, object_id=str(pk))
        return max(entries.values_list("pk", flat=True), default=0)

    # allauth looks for an address in lower case.
    players.exclude(email=Lower("email")).update(email=Lower("email"))
    for player in list(
        players.filter(pk__in=addresses.exclude(email=F("user__email")).values("user"))
    ):
        own, edited = addresses.filter(user=player), last_edit("player", player.pk)
        primary = own.filter(primary=True).exclude(email=player.email).first()
        if primary and last_edit("emailaddress", primary.pk) > edited:
            # It was changed under Email addresses, so the player's field has the old one.
            player.email = primary.email
            player.save(update_fields=["email"])
        # Otherwise the other address is one that the player gave, and has yet to confirm.
        if primary or edited:
            own.exclude(email=player.email).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_stored_answers"),
        ("account", "0009_emailaddress_unique_primary_email"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [migrations.RunPython(remove_replaced_addresses, migrations.RunPython.noop)]
