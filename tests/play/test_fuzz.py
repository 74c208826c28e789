import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine.shared.game import Game
from games.engine.shared.rules.cards import DECK
from games.play.live import log
from games.play.models import GameRecord
from tests.harness.lines import position_of

KINDS = ["move"] * 8 + ["undo", "redo", "rewind", "pause", "resume", "resume", "finish", "autoplay"]
anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(exclude_categories=())),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=5,
)
plausible = st.fixed_dictionaries(
    {
        "type": st.sampled_from(KINDS),
        "card": st.sampled_from(DECK),
        "moves": st.integers(0, 3),
        "on": st.booleans(),
    },
    optional={"to": st.sampled_from("12345678abcdh")},
)
damage = st.dictionaries(
    st.sampled_from(["id", "version", "type", "card", "to", "after", "moves"]), anything, max_size=1
)


def test_any_command_is_answered_and_the_log_replays_to_the_state(owner):
    socket = owner.sit(owner.new_game())

    @settings(max_examples=400, suppress_health_check=list(HealthCheck), phases=["generate"])
    @given(plausible, damage, st.uuids())
    def send(fields, damaged, command_id):
        version = socket.state["version"]
        socket.connection.send(
            json.dumps({"id": command_id.hex, "version": version} | fields | damaged)
        )
        reply = socket.receive(10)
        assert reply["type"] == "state" or (
            reply["message"] and reply["game"]["version"] == version
        )

    send()
    socket.send("resume")
    game = GameRecord.objects.get(pk=socket.state["id"]).begin()
    for event in log.read_events(socket.state["id"]):
        game = Game.after(game, event)
    assert game.version == socket.state["version"] > 10
    assert game.position == position_of(socket.state)
