"""Random names for things that appear in links."""

from django.utils.crypto import get_random_string

# No 0/O or 1/l/I, since people read these aloud.
_ALPHABET = "23456789abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"


def random_slug(length: int = 12) -> str:
    return get_random_string(length, _ALPHABET)
