"""Rate limits, counted in fixed windows in the shared cache."""

import ipaddress
import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

from games.engine.phrases import counted, phrase
from games.engine.refusal import Refusal
from games.runtime.cache import Increment, add_to_counts


class RateLimited(Refusal):
    def __init__(self, what: str, wait: int) -> None:
        if wait < 120:
            advice = phrase("Try again in %(seconds)s s.", seconds=wait)
        else:
            minutes = math.ceil(wait / 60)
            advice = counted(
                "Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes
            )
        super().__init__("rate_limited", phrase("%(what)s %(advice)s", what=what, advice=advice))
        self.what, self.wait = what, wait


class Limit(NamedTuple):
    # The sentence that refuses, which also names the count.
    what: str
    most: int
    seconds: int
    # A wider limit, which every charge to this one also counts against.
    within: "Limit | None" = None

    def key(self, who: object, now: float) -> str:
        return f"limit:{self.what.replace(' ', '-')}:{who}:{int(now) // self.seconds}"

    def count(self, who: object, amount: int = 1) -> int:
        """Add to this window's count, and return it."""
        return self._count_each([who], amount)[0]

    def _count_each(self, whom: Sequence[object], amount: int) -> list[int]:
        if not settings.RATE_LIMITS:
            return [0] * len(whom)
        now = time.time()
        return add_to_counts([Increment(self.key(who, now), amount, self.seconds) for who in whom])

    def charge_each(self, whom: Sequence[object], amount: int = 1) -> list[RateLimited | None]:
        """For each, a refusal or None. Unlike `charge`, it ignores the wider limit."""
        wait = self.seconds - int(time.time()) % self.seconds
        counts = self._count_each(whom, amount)
        return [RateLimited(self.what, wait) if count > self.most else None for count in counts]

    def charge(self, who: object, amount: int = 1) -> None:
        if refusal := self.charge_each([who], amount)[0]:
            raise refusal
        if self.within:
            self.within.charge(who, amount)


# For each address.
GUESTS = Limit(phrase("Too many new guests from your network."), 600, 3600)
SOCKETS_FROM_ADDRESS = Limit(phrase("Too many connections from your network."), 3000, 60)
READS = Limit(phrase("Too many replays from your network."), 300, 60)
# With room for a class or two behind one address.
SIGN_UPS = Limit(phrase("Too many sign-ups from your network."), 200, 600)
PROMPT_ARRIVALS = Limit("sign-up and sign-in pages served without delay", 5, 3)
SIGN_INS = Limit(phrase("Too many sign-ins from your network."), 300, 60)
WRONG_PASSWORDS_FROM_ADDRESS = Limit(
    phrase("Too many wrong passwords from your network."), 600, 1800
)
EMAILS_FROM_ADDRESS = Limit(phrase("Too many emails from your network."), 200, 600)
KEPT_ANSWERS = Limit("bytes of answers kept for a second press", 20_000_000, 3600)
# For each name, and each mailbox.
WRONG_PASSWORDS = Limit(phrase("Too many wrong passwords for that name."), 10, 300)
EMAILS = Limit(phrase("Too many emails to that address."), 5, 600)
# For each player.
SOCKETS = Limit(phrase("Too many connections."), 240, 60)
NEW_GAMES = Limit(phrase("Too many new games."), 120, 60)
# Bounds what one player adds to the database, at about 20 MB a day.
STORED_MOVES = Limit(phrase("Too many moves for one day."), 200_000, 86_400)
MOVES_IN_A_NEW_GAME = 10
COMMANDS = Limit(phrase("Too many commands."), 1000, 10, STORED_MOVES)
OFFLINE_COMMANDS = Limit(phrase("Too many moves made offline."), 20_000, 600, STORED_MOVES)
SOLVER = Limit(phrase("Too many requests for help."), 600, 60)
RACES = Limit(phrase("Too many new races."), 30, 60)
RENAMES = Limit(phrase("Too many changes of name."), 3, 3600)
DOWNLOADS = Limit(phrase("Too many downloads."), 10, 3600)


def client_address(request: HttpRequest) -> str:
    """Proxies are counted from the right, because a client can forge the entries on the left."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    hops = [*forwarded, request.META.get("REMOTE_ADDR", "")]
    for hop in (hops[max(0, len(hops) - 1 - settings.PROXIES)], hops[-1]):
        try:
            address = ipaddress.ip_address(hop.strip())
        except ValueError:
            continue
        if isinstance(address, ipaddress.IPv6Address):
            # One household holds a whole /64.
            return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
        return str(address)
    return "0.0.0.0"
