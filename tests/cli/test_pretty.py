"""--pretty: records as short lines for people."""

import os
import pty

import pytest

TURN = {"conversation": "c", "id": "7", "speaker": "user", "content": "I live in Seattle."}


def test_each_record_is_one_line(memx):
    entity, memory, relation = (record["confidence"] for record in memx(stdin=[TURN]).records)
    assert memx("--pretty", stdin=[TURN]).stdout.splitlines() == [
        f"location      Seattle  [{entity:.2f}, c:7]",
        f"fact          User lives in Seattle.  [{memory:.2f}, c:7]",
        f"lives_in      User → Seattle  [{relation:.2f}, c:7]",
    ]


def test_the_place_and_the_owner_are_shown(memx):
    run = memx("-p", "--tenant", "acme", "--owner", "ann", stdin=[{"text": "Ask a@example.org"}])
    assert run.stdout.endswith(", stdin:1, tenant acme, owner ann]\n")


def test_the_day_is_shown_and_a_uuid_is_cut_short(memx):
    uuid = "5715d5ec-31ca-47dc-871b-dee2479b0304"
    turn = TURN | {"conversation": uuid, "id": uuid + "-2", "timestamp": "2025-03-12T10:00:00Z"}
    assert memx("-p", stdin=[turn]).stdout.endswith(f", 2025-03-12, 5715d5ec:{uuid}-2]\n")


def test_the_input_cannot_drive_the_terminal(memx):
    run = memx("-p", "--kinds", "entity", stdin=[TURN | {"conversation": "é\x1b[2J\x9b1m\nb\x7f"}])
    assert run.stdout.endswith(", é?[2J?1m b?:7]\n")


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_on_a_terminal(memx, env, coloured):
    screen, terminal = pty.openpty()
    with memx.start("-p", memx.file("in.jsonl", [TURN]), stdout=terminal, env={"TERM": "xterm"} | env) as run:
        assert run.wait(60) == 0
    assert os.read(screen, 4096).startswith(b"\x1b[36mlocation" if coloured else b"location")


def test_colour_can_be_forced_into_a_pipe(memx):
    assert memx("-p", stdin=[TURN], env={"CLICOLOR_FORCE": "1"}).stdout.startswith("\x1b[36mlocation")
