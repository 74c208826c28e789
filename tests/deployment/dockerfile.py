"""Reads the Dockerfile, so that tests run its commands rather than copies of them."""

import json
import shlex

from tests.harness.server import ROOT


def instructions(keyword: str) -> list[str]:
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    return [line.removeprefix(keyword).strip() for line in lines if line.startswith(f"{keyword} ")]


def uv_steps() -> list[list[str]]:
    return [shlex.split(step)[1:] for step in instructions("RUN") if step.startswith("uv ")]


def health_check() -> list[str]:
    [check] = instructions("HEALTHCHECK")
    return json.loads(check.partition(" CMD ")[2])


def context() -> list[str]:
    """What .dockerignore lets in."""
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    return [line[1:] for line in lines if line.startswith("!")]
