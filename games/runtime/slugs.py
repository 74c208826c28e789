"""Random names for things that appear in links."""

import hashlib
from collections.abc import Callable
from functools import partial

from django.utils.crypto import get_random_string

# No 0/O or 1/l/I, since people read these aloud.
_ALPHABET = "23456789abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"


def random_slug(length: int = 12) -> str:
    return get_random_string(length, _ALPHABET)


def slug_default(length: int) -> Callable[[], str]:
    """For a model's field. A migration can write this out without importing our code."""
    return partial(get_random_string, length, _ALPHABET)


def slug_from(*parts: str) -> str:
    """The same for the same parts, so that a repeated request names the same thing."""
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:12]
