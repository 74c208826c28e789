import msgspec


class Clock(msgspec.Struct, frozen=True, gc=False):
    """Playing time, in milliseconds."""

    banked: int = 0
    running_since: int | None = None

    def elapsed(self, now: int) -> int:
        if self.running_since is None:
            return self.banked
        return self.banked + max(0, now - self.running_since)

    def stopped(self, at: int) -> "Clock":
        return Clock(self.elapsed(at))

    def started(self, at: int) -> "Clock":
        return Clock(self.elapsed(at), at)

    def showing(self, elapsed: int, at: int) -> "Clock":
        return Clock(elapsed, None if self.running_since is None else at)

    def shifted(self, by: int) -> "Clock":
        """The same playing time, once the system clock has been set forward by this much."""
        return self if self.running_since is None else Clock(self.banked, self.running_since + by)

    def reaches(self, elapsed: int) -> int | None:
        """When a running clock will show this much."""
        return None if self.running_since is None else self.running_since + elapsed - self.banked
