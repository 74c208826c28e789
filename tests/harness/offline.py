"""What a device that was cut off would send."""

from collections.abc import Iterable
from typing import Any

from games.engine.shared.move import Move
from games.runtime.slugs import random_slug
from tests.harness.client import Json, command


def report(state: Json, steps: Iterable[Move | Json], **fields: Any) -> Json:
    """A second between commands, the last of them made just now."""
    made = [
        step if isinstance(step, dict) else {"type": "move", **step._asdict()} for step in steps
    ]
    waiting = [
        {
            "command": command(state, each["type"]) | each,
            "elapsed_ms": state["elapsed_ms"] + 1000 * place,
            "age_ms": 1000 * (len(made) - place),
        }
        for place, each in enumerate(made, 1)
    ]
    elapsed_ms = state["elapsed_ms"] + 1000 * len(made)
    known = {"id": state["id"], "version": state["version"], "elapsed_ms": elapsed_ms}
    return known | {"waiting": waiting} | fields


def begun_offline(steps: Iterable[Move | Json], **opening: Any) -> Json:
    made = report({"id": random_slug(), "version": 0, "elapsed_ms": 0}, steps)
    return made | {"opening": {"age_ms": made["elapsed_ms"]} | opening}
