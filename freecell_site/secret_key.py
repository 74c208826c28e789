"""Ties a database to one secret key. A host with another would sign out whoever reached it."""

from django.conf import settings
from django.core.management import CommandError
from django.utils.crypto import salted_hmac

from freecell_site.models import KeyFingerprint


def fits_database() -> bool:
    return not KeyFingerprint.objects.exclude(digest=_digest()).exists()


def claim_database(*, replacing: bool) -> None:
    if replacing:
        KeyFingerprint.objects.update(digest=_digest())
    KeyFingerprint.objects.get_or_create(pk=1, defaults={"digest": _digest()})
    if not fits_database():
        raise CommandError(
            "This database was last used with another secret key. Copy that key to "
            f"{settings.DATA_DIR / 'secret_key'} or set it as FREECELL_SECRET_KEY, on every host. "
            "To change the key on purpose, which signs everyone out and parts guests from their "
            "games, run: freecell prepare --new-key"
        )


def _digest() -> str:
    return salted_hmac("freecell.fingerprint", "", algorithm="sha256").hexdigest()
