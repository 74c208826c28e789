"""Reads what the settings need from the machine, and fails loudly on a bad value."""

import hashlib
import os
import secrets
import socket
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    """An empty variable is an unset one, as Compose leaves them."""
    return os.environ.get(name, "").strip()


def whole_number(name: str, default: int, allowed: range) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) not in allowed:
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not {value!r}."
        )
    return int(value)


def switch(name: str, default: str) -> bool:
    value = text(name).lower() or default
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value == "on"


def url(name: str, *schemes: str) -> str:
    value = text(name)
    if value and value.partition("://")[0] not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}.")
    return value


def public_url() -> SplitResult | None:
    value = url("FREECELL_URL", "http", "https").lower().rstrip("/")
    if not value:
        return None
    # Browsers leave a default port out of the origin they send.
    parts = urlsplit(value.removesuffix(":443" if value.startswith("https") else ":80"))
    if not parts.hostname or parts.path or parts.query or parts.username:
        raise ImproperlyConfigured(
            "FREECELL_URL must be an address with no path, such as https://cards.example.org."
        )
    return parts


def data_directory() -> Path:
    home = Path(text("XDG_DATA_HOME") or "~/.local/share")
    directory = Path(text("FREECELL_DATA_DIR") or home / "freecell").expanduser().resolve()
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"FREECELL_DATA_DIR cannot be made: {error}") from error
    return directory


def stored_secret(directory: Path) -> str:
    path = directory / "secret_key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=directory) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                # A link never overwrites, so processes that start together agree on one key.
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"FREECELL_DATA_DIR cannot hold the secret: {error}") from error


def own_addresses() -> list[str]:
    """This machine's IP addresses, as they stand in a URL."""
    return [
        address.ip if isinstance(address.ip, str) else f"[{address.ip[0]}]"
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
    ]


def own_hosts() -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *own_addresses()]


def static_version(directory: Path) -> str:
    """Names one exact set of static files, so that a page never mixes two releases' scripts."""
    digest = hashlib.sha256(version("django").encode())
    for path in sorted(directory.rglob("*.*")):
        digest.update(path.relative_to(directory).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
