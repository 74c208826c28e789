"""Passwords are hashed in turn, so that a class signing up leaves room for those who play."""

import os
import threading

from django.contrib.auth import hashers
from django.db import connection

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.runtime.database import contention

_LONGEST_WAIT_SECONDS = 120
_turns = threading.Semaphore(max(1, (os.cpu_count() or 1) // 2))


class Hasher(hashers.PBKDF2PasswordHasher):
    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if connection.in_atomic_block:
            # Others are waiting for this transaction, so it must not wait itself.
            return super().encode(password, salt, iterations)
        contention.release_connection()
        if not _turns.acquire(timeout=_LONGEST_WAIT_SECONDS):
            raise Refusal(
                "unavailable", phrase("Many people are signing in. Try again in a minute.")
            )
        try:
            return super().encode(password, salt, iterations)
        finally:
            _turns.release()
