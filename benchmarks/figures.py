"""Timing, and how a figure is written."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

# What was measured, the figure, and its target.
Row: TypeAlias = tuple[str, str, str]


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * share / 100))]


def spread(seconds: Sequence[float], tail: int) -> str:
    middle, slow = (percentile(seconds, share) * 1000 for share in (50, tail))
    return f"p50 {middle:.1f} ms, p{tail} {slow:.1f} ms"


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def timed(work: Callable[[], object], repeats: int = 100) -> str:
    work()
    return spread([seconds_of(work) for _ in range(repeats)], 95)


def resident_kb(process_id: int) -> int:
    return int(Path(f"/proc/{process_id}/status").read_text().split("VmRSS:")[1].split()[0])


def cpu_seconds(process_id: int) -> float:
    user, system = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
