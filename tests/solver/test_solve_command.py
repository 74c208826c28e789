import io
import json
import re

import pytest
from django.core.management import CommandError, call_command

from games.engine.formats.layouts import write_layout
from games.engine.formats.notation import read_line
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position


def solve(*arguments):
    output = io.StringIO()
    call_command("solve", *arguments, stdout=output)
    return output.getvalue()


def answers(*arguments):
    return [json.loads(line) for line in solve(*arguments, "--json").splitlines()]


@pytest.mark.parametrize("options", [[], ["--shortest"], ["--cells", "3"]])
def test_a_printed_line_wins(options, wins):
    (answer,) = answers("#1", *options)
    assert (answer["deal"], answer["result"]) == (1, "winnable")
    assert wins(deal(1), read_line(deal(1), answer["moves"]).moves)


def test_plain_answers():
    won, lost = solve("1,11982").splitlines()
    assert re.fullmatch(r"Deal 1 is winnable in \d+ moves:( \w+)+", won)
    assert lost == "Deal 11982 is unwinnable."


def test_the_shortest_line_is_no_longer_than_the_plain_one_and_says_if_it_is_proved():
    plain = answers("2100018-2100027")
    shortest = answers("2100018-2100027", "--shortest", "--budget", "1", "--jobs", "2")
    assert {answer["proved"] for answer in shortest} == {True, False}
    for short, other in zip(shortest, plain, strict=True):
        assert len(short["moves"].split()) <= len(other["moves"].split())
    proved, unproved, lost = solve("2100019-2100020,11982", "--shortest", "--budget=1").splitlines()
    assert proved.startswith("Deal 2100019 is winnable in 30 moves, the proved minimum: ")
    assert unproved.startswith("Deal 2100020 is winnable in 34 moves, not proved the minimum: ")
    assert lost == "Deal 11982 is unwinnable."


def test_without_autoplay_every_card_is_written_home(wins):
    (answer,) = answers("1", "--shortest", "--no-autoplay")
    assert answer["moves"].count("h") == 52
    assert answer["proved"] is False
    assert wins(deal(1), read_line(deal(1), answer["moves"]).moves, autoplay=False)


def test_several_workers_answer_in_order():
    assert answers("1-401", "--jobs", "2") == answers("1-401", "--jobs", "1")


def test_a_summary_has_only_counts():
    assert solve("3001-12000", "--summary") == "8999 winnable, 1 unwinnable, 0 unknown\n"
    assert answers("1", "--cells", "2", "--summary") == [
        {"winnable": 0, "unwinnable": 1, "unknown": 0}
    ]


def test_a_layout_that_is_a_deal_is_given_its_number(tmp_path):
    (file := tmp_path / "layout.txt").write_text(write_layout(deal(617)))
    assert answers(str(file)) == answers("617")


def test_a_file_may_list_deals(tmp_path):
    (file := tmp_path / "list.txt").write_text("My list\n1. 617 (hard)\n2. 1-2\n")
    assert answers(str(file)) == answers("617", "1-2")


def test_a_mid_game_layout_on_standard_input(monkeypatch):
    layout = write_layout(Position(((),) * 8, (None, None, "KS", None), (13, 13, 13, 12)))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(layout.encode())))
    (answer,) = answers("-", "--shortest")
    assert re.fullmatch("c[1h]", answer.pop("moves"))
    assert answer == {"deal": None, "result": "winnable", "proved": True}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["0"], "There is no deal 0"),
        (["9-3"], "runs backwards"),
        (["1-32,000"], "can be read two ways"),
        (["no-such-file"], "or a file that exists"),
        (["1", "--jobs", "0"], "at least 1"),
        (["1", "--budget", "0"], "from 1 to 2000"),
        (["1", "--cells", "5"], "invalid choice"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(CommandError, match=message):
        solve(*arguments)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (write_layout(deal(1)).replace("JD", "KD").encode(), "Repeated: KD. Missing: JD."),
        (write_layout(deal(1)).encode("utf-16"), "Save the file as UTF-8"),
        (b" " * 7_000_000, "larger than 6 MB"),
    ],
    ids=["wrong card", "UTF-16", "huge"],
)
def test_a_bad_layout_file_is_explained(content, message, tmp_path):
    (file := tmp_path / "layout.txt").write_bytes(content)
    with pytest.raises(CommandError, match=message):
        solve(str(file))
