"""The client's typedefs have the same fields as the server's types, and accept their values."""

import json
import re

import msgspec
import pytest

from games.engine.shared import commands, views
from games.engine.shared.game import Terms
from games.learning.coach import Review
from games.learning.puzzles import progress
from games.play import states
from games.play.offline import receiving, reports, storing
from games.players.preferences import Preferences
from games.scores.collection.api import OwnDeal
from games.scores.hands.stakes import Stake
from games.solver.results import LevelName
from tests.client.node import run_node
from tests.client.typescript import write_field_checks, write_type
from tests.harness.server import ROOT
from tests.harness.services import MissingProgram

TYPES_JS = ROOT / "frontend/static/js/common/types.js"
# Each typedef of types.js, and the server's type that it describes.
SERVER_TYPES = {
    "Level": LevelName,
    "Cards": views.Cards,
    "Advice": states.Advice,
    "Terms": Terms,
    "View": views.View,
    "Copy": reports.Copy,
    "State": states.State,
    "Command": commands.ReportedCommand,
    "Reply": states.Update | states.ErrorMessage,
    "Line": views.Line,
    "Opening": reports.Opening,
    "Known": storing.Known,
    "Receipt": receiving.Receipt,
    "Preferences": Preferences,
    "Review": Review,
    "Stake": Stake,
    "OwnDeal": OwnDeal,
    "Puzzle": progress.OfferedPuzzle,
    "PuzzleProgress": progress.Progress,
}
# Plain strings, parts of the typedefs above, and what has no msgspec type.
UNPAIRED = {"Card", "Pile", "ViewFields", "StateFields", "Mistake", "Boot", "Words", "Report"}


def is_left_out(owner, field):
    """Whether a typedef leaves out a server's field on purpose."""
    if owner == "Command":
        # The session adds these as it sends.
        return field in ("id", "version", "after", "elapsed_ms")
    # Of the many kinds of event, the client looks inside only a move.
    return owner == "last" and field not in ("type", "card", "to")


def write_checks(name, server_type):
    kind, typedef = msgspec.inspect.type_info(server_type), f"client.{name}"
    # A command leaves out a field where the server would also take null.
    value = f"NoNulls<{write_type(kind)}>" if name == "Command" else write_type(kind)
    yield f"(null! as {value}) satisfies {typedef};"
    yield from write_field_checks(kind, typedef, name, is_left_out)


@pytest.fixture
def mismatches(tmp_path):
    """Compiles the checks of (typedef, server type) pairs, and gives tsc's errors for each."""
    tsc = ROOT / "node_modules/typescript/bin/tsc"
    if not tsc.exists():
        raise MissingProgram("TypeScript is not installed: run make node_modules")

    def compile_checks(pairs):
        head = [
            f"import type * as client from {json.dumps(str(TYPES_JS))};",
            "type NoNulls<T> = { [K in keyof T]: NonNullable<T[K]> };",
        ]
        for index, pair in enumerate(pairs):
            (tmp_path / f"{index}.ts").write_text("\n".join([*head, *write_checks(*pair)]))
        config = {"extends": str(ROOT / "tsconfig.json"), "include": ["*.ts"]}
        (tmp_path / "tsconfig.json").write_text(json.dumps(config))
        result = run_node(tsc, "--pretty", "false", cwd=tmp_path)
        errors = re.findall(r"^(\d+)\.ts\S+ (.*(?:\n .*)*)", result.stdout, re.MULTILINE)
        assert errors or result.returncode == 0, result.stdout
        return [[text for at, text in errors if int(at) == index] for index in range(len(pairs))]

    return compile_checks


def test_each_typedef_matches_its_server_type(mismatches):
    errors = zip(SERVER_TYPES, mismatches(SERVER_TYPES.items()), strict=True)
    assert not [f"{name}: {error}" for name, found in errors for error in found]


def test_no_typedef_goes_unchecked():
    typedefs = re.findall(r"@typedef \{.*?\} (\w+)$", TYPES_JS.read_text(), re.MULTILINE)
    assert set(typedefs) - UNPAIRED == SERVER_TYPES.keys()


def test_a_difference_is_noticed(mismatches):
    def changed(struct, **changes):
        fields = {field.name: field.type for field in msgspec.structs.fields(struct)} | changes
        return msgspec.defstruct("Changed", [pair for pair in fields.items() if pair[1]])

    pairs = [
        ("Advice", changed(states.Advice)),
        ("Advice", changed(states.Advice, added=int)),
        ("Advice", changed(states.Advice, text=None)),
        ("Advice", changed(states.Advice, text=int)),
        ("Advice", changed(states.Advice, text=str | None)),
        ("State", changed(states.State, hint=changed(views.Hint, added=int) | None)),
    ]
    assert list(map(bool, mismatches(pairs))) == [False] + [True] * 5
