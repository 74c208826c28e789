"""Ties a database to one secret key. A host with another key would sign out its visitors."""

import os

from django.conf import settings
from django.core.management import CommandError
from django.utils.crypto import salted_hmac

from freecell_site import environment
from freecell_site.models import SiteKey


def fits_database() -> bool:
    return not SiteKey.objects.exclude(fingerprint=_fingerprint()).exists()


def claim_database(*, replacing: bool) -> None:
    generated = "" if environment.text("FREECELL_SECRET_KEY") else settings.SECRET_KEY
    own = {"fingerprint": _fingerprint(), "generated": generated}
    if replacing:
        SiteKey.objects.update(**own)
    stored, _ = SiteKey.objects.get_or_create(pk=1, defaults=own)
    if stored.fingerprint == own["fingerprint"]:
        return
    if not (generated and stored.generated):
        raise CommandError(
            "This database was last used with another secret key. Give every host the same "
            "FREECELL_SECRET_KEY, or none. To change the key on purpose, which signs everyone out "
            "and parts guests from their games, run: freecell prepare --new-key"
        )
    _adopt(stored.generated)


def _adopt(key: str) -> None:
    """Use this key now, and save it for the workers and for later commands."""
    environment.write_secret(settings.DATA_DIR, key, os.replace)
    settings.SECRET_KEY = key


def _fingerprint() -> str:
    return salted_hmac("freecell.fingerprint", "", algorithm="sha256").hexdigest()
