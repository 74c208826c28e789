"""Reads what the settings need from the machine, and fails loudly on a bad value."""

import hashlib
import os
import secrets
import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import ifaddr
import tzdata
from django.core.exceptions import ImproperlyConfigured

# In the data directory.
DATABASE_FILE = "freecell.sqlite3"
SECRET_FILE = "secret_key"

_SHORTEST_SECRET = 32
_SYSTEM_ZONES = Path("/usr/share/zoneinfo")


def text(name: str) -> str:
    """An empty variable is an unset one, as Compose leaves them. NAME_FILE may hold the value."""
    value, path = os.environ.get(name, "").strip(), os.environ.get(f"{name}_FILE")
    if value and path:
        raise ImproperlyConfigured(f"Set {name} or {name}_FILE, not both.")
    return _read_value(Path(path), f"{name}_FILE") if path else value


def _read_value(path: Path, what: str) -> str:
    try:
        value = path.read_text().strip()
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"{what} cannot be read: {error}") from error
    if not value:
        raise ImproperlyConfigured(f"{what} is empty: {path}")
    return value


def whole_number(name: str, default: int, allowed: range) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) not in allowed:
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not {value!r}."
        )
    return int(value)


def choice(name: str, default: str, *others: str) -> str:
    value = text(name).lower() or default
    if value not in (default, *others):
        allowed = " or ".join((default, *others))
        raise ImproperlyConfigured(f"{name} must be {allowed}, not {value!r}.")
    return value


def site_name() -> str:
    name = text("FREECELL_SITE_NAME") or "FreeCell"
    if len(name) > 40 or len(name.splitlines()) > 1:
        raise ImproperlyConfigured("FREECELL_SITE_NAME must be one line of at most 40 characters.")
    return name


def time_zone() -> str:
    name = text("FREECELL_TIME_ZONE") or "UTC"
    try:
        return _as_the_system_names(ZoneInfo(name).key)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"FREECELL_TIME_ZONE must be a name such as Europe/Berlin, not {name!r}."
        ) from None


def _as_the_system_names(zone: str) -> str:
    """Django refuses a name that the system's zone data lacks, as Debian 13's lacks US/Eastern."""
    if not _SYSTEM_ZONES.exists() or (_SYSTEM_ZONES / zone).exists():
        return zone
    rules = files(tzdata) / "zoneinfo"
    wanted = (rules / zone).read_bytes()
    for other in (files(tzdata) / "zones").read_text().split():
        if (_SYSTEM_ZONES / other).exists() and (rules / other).read_bytes() == wanted:
            return other
    raise ZoneInfoNotFoundError(zone)


def url(name: str, *schemes: str) -> str:
    if value := text(name):
        _check_url(name, value, schemes)
    return value


def _check_url(name: str, value: str, schemes: tuple[str, ...]) -> None:
    if value.partition("://")[0] not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}.")
    try:
        parts = urlsplit(value)
        # PostgreSQL takes a list of hosts.
        for host in parts.netloc.rpartition("@")[2].split(","):
            urlsplit(f"//{host}").port  # noqa: B018
    except ValueError:
        # The error would quote the text, which may be part of a password.
        raise ImproperlyConfigured(
            f"{name} has a bad host or port. Percent-encode any punctuation in a password."
        ) from None
    if parts.scheme == "sqlite" and (parts.netloc or not parts.path.strip("/")):
        raise ImproperlyConfigured(f"{name} must name a file, as in sqlite:////srv/cards.sqlite3.")


def public_urls() -> list[SplitResult]:
    values = text("FREECELL_URL").lower().replace(",", " ").split()
    urls = [_public_url(value.rstrip("/")) for value in values]
    if any(url.scheme == "https" for url in urls) and urls[0].scheme != "https":
        raise ImproperlyConfigured("FREECELL_URL must list an https address first: links use it.")
    return urls


def _public_url(value: str) -> SplitResult:
    _check_url("FREECELL_URL", value, ("http", "https"))
    # Browsers leave a default port out of the origin they send.
    parts = urlsplit(value.removesuffix(":443" if value.startswith("https") else ":80"))
    if not parts.hostname or parts.path or parts.query or parts.fragment or parts.username:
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


def given_secret() -> str:
    key = text("FREECELL_SECRET_KEY")
    if 0 < len(key) < _SHORTEST_SECRET:
        raise ImproperlyConfigured(
            f"FREECELL_SECRET_KEY must have at least {_SHORTEST_SECRET} characters. Set a random "
            "one or unset it, and then run: freecell prepare --new-key"
        )
    return key


def stored_secret(directory: Path) -> str:
    path = directory / SECRET_FILE
    try:
        if not path.exists():
            # A link never overwrites, so processes that start together agree on one key.
            with suppress(FileExistsError):
                write_secret(directory, secrets.token_urlsafe(50), os.link)
    except OSError as error:
        raise ImproperlyConfigured(f"FREECELL_DATA_DIR cannot hold the secret: {error}") from error
    return _read_value(path, "The secret key")


def write_secret(directory: Path, key: str, put_in_place: Callable[[Path, Path], None]) -> None:
    """Writes a temporary file and then moves it, so that a crash leaves no partial key."""
    with tempfile.TemporaryDirectory(dir=directory) as scratch:
        draft = Path(scratch, SECRET_FILE)
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(key)
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, directory / SECRET_FILE)


def own_addresses() -> list[str]:
    """This machine's IP addresses, written as in a URL."""
    return [
        address.ip if isinstance(address.ip, str) else f"[{address.ip[0]}]"
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
    ]


def own_hosts() -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *own_addresses()]


def static_version(*directories: Path) -> str:
    """A hash of all static files, so that a page never mixes two releases' scripts."""
    libraries = ("django", "drf-spectacular-sidecar", "pscript")
    digest = hashlib.sha256(" ".join(map(version, libraries)).encode())
    for directory in directories:
        for path in sorted(directory.rglob("*.*")):
            if path.suffix != ".pyc":
                digest.update(path.relative_to(directory).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
