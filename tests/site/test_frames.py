"""Short frames are read without Autobahn, and replies written without waiting for the loop."""

import json
import socket
import time
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from freecell_site.serving import frames
from freecell_site.serving.outlet import Outlet
from tests.harness.client import command

any_frame = st.builds(
    Frame,
    st.sampled_from([Opcode.TEXT, Opcode.BINARY, Opcode.CONT]),
    st.text(max_size=140).map(str.encode) | st.integers(120, 130).map(lambda size: b"x" * size),
    st.booleans(),
)


@settings(derandomize=True, max_examples=300)
@given(st.lists(any_frame, max_size=5), st.integers(0, 800))
def test_frames_are_split_and_read_as_another_library_wrote_them(sent, cut):
    written = [frame.serialize(mask=True) for frame in sent]
    data = b"".join(written)[:cut]

    whole, rest = frames.split(data)

    assert whole == written[: len(whole)]
    assert b"".join(whole) + rest == data
    for frame, original in zip(whole, sent, strict=False):
        is_plain = original.opcode is Opcode.TEXT and original.data.isascii()
        is_plain &= len(original.data) <= 125
        assert original.fin
        assert frames.ascii_text(frame) == (original.data if is_plain else None)
    if rest and rest.startswith(written[len(whole)]):
        assert not sent[len(whole)].fin


def test_a_frame_without_a_mask_is_left_to_autobahn():
    data = Frame(Opcode.TEXT, b"twelve bytes").serialize(mask=False)
    assert frames.split(data) == ([], data)


def text(message, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, message, fin).serialize(mask=True)


@pytest.mark.parametrize("shape", ["together", "cut", "fragments", "with a ping"])
def test_commands_arrive_however_their_bytes_are_grouped(owner, shape):
    table = owner.sit(owner.new_game(deal=1))
    pause, resume = (
        json.dumps(command({"version": version}, kind)).encode()
        for version, kind in enumerate(["pause", "resume"], table.state["version"])
    )
    both = text(pause) + text(resume)
    pieces = {
        "together": [both],
        # The second piece begins with bytes that look like a frame of their own.
        "cut": [both[:2], b"\x81\x80\0\0" + bytes(mask(pause, b"\x81\x80\0\0")), text(resume)],
        "fragments": [text(pause[:9], fin=False), text(pause[9:], Opcode.CONT), text(resume)],
        "with a ping": [text(pause) + text(b"?", Opcode.PING) + text(resume)],
    }[shape]

    wire = table.connection.socket
    wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for piece in pieces:
        wire.sendall(piece)
        time.sleep(0.02)

    assert [table.receive()["game"]["status"] for _ in range(2)] == ["paused", "playing"]


def mask(payload, key):
    return (byte ^ key[place % 4] for place, byte in enumerate(payload))


def test_nothing_overtakes_the_rest_of_a_message_that_did_not_fit():
    sent, buffered = [], []
    transport = Mock(write=buffered.append)
    transport.writeSomeData = lambda data: sent.append(data[:4]) or len(data[:4])
    transport.registerProducer = lambda producer, streaming: producer.resumeProducing()
    outlet = Outlet(transport)

    for message in (b"one", b"second", b"3"):
        outlet.write(message)
    outlet.resumeProducing()
    outlet.write(b"four")

    assert (sent, buffered) == ([b"one", b"seco", b"four"], [b"nd", b"3"])
