"""The listening socket, and the allowance of open files that its connections need."""

import socket
import sys
from contextlib import suppress

from django.core.management import CommandError

# macOS reports no limit, and then refuses one that is too high. 10,240 it always accepts.
_FILE_LIMITS = (1_048_576, 65_536, 24_576, 10_240)


def bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    if sys.platform == "win32":
        # There, SO_REUSEADDR would let a second server take the same port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
    return listener


def raise_file_limit() -> None:
    """Each socket is an open file, and the usual limit is 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    for soft in (hard, *_FILE_LIMITS):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
            return
