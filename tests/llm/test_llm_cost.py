"""The cache, the cap, the dry run, and calls at once."""

import json
import stat
import threading
import time

import pytest
from llm_server import echo, memory

TURNS = [f"line {n}" for n in range(25)]
SAID = [f"User said {turn}" for turn in TURNS]


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_second_run_makes_no_calls_and_gives_the_same_bytes(ask, server):
    # Like a real model, this one never answers the same way twice; and the turns repeat.
    server.script = lambda call: {
        "memories": [
            memory("I sing", "User sings.", turn=turn["turn"], confidence=0.7 + len(server.calls) / 100)
            for turn in call.turns
        ]
    }
    first, second = (ask(["I sing"] * 60, "--llm-jobs", jobs) for jobs in (1, 8))
    assert len(first.records) == 60
    assert (second.stdout, second.usage["calls"], second.usage["cache_hits"]) == (first.stdout, 0, 60)


def test_the_cache_is_for_the_user_alone(ask):
    ask(TURNS[:2])
    top = ask.memx.folder / "xdg-cache/memx/llm"
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in [top, *top.rglob("*")]}
    assert modes == {(True, 0o700), (False, 0o600)}


@pytest.mark.parametrize(
    ("flags", "asked"),
    [
        (["--min-confidence", "0.1", "--batch-size", "2"], 0),
        (["--no-cache"], 3),
        (["--llm-model", "other"], 3),
        (["--llm-provider", "anthropic"], 3),
        (["--llm-temperature", "0"], 3),
        (["--llm-instructions", "extra.txt"], 3),
        (["--memory-types", "fact"], 3),
        (["--tenant", "other"], 3),
        (["--owner", "other"], 3),
    ],
)
def test_the_cache_is_keyed_by_what_changes_the_answer(ask, server, flags, asked):
    ask.memx.file("extra.txt", "Be brief.")
    ask(TURNS[:3])
    ask(TURNS[:3], *flags)
    assert len(server.texts) == 3 + asked


def test_a_grown_file_costs_its_new_turns_and_an_edit_those_after_it(ask, server):
    ask(TURNS[:3])
    ask(TURNS[:5])
    ask([*TURNS[:3], "edited", TURNS[4]])
    assert [call.texts for call in server.calls] == [TURNS[:3], TURNS[3:5], ["edited", TURNS[4]]]


def test_no_cache_writes_nothing(ask):
    assert ask(TURNS, "--no-cache").memories == SAID
    assert ask.cache_files == []


def test_a_damaged_answer_is_asked_for_again(ask):
    ask(TURNS[:3])
    cut, changed, _ = ask.cache_files
    cut.write_bytes(cut.read_bytes()[:60])
    changed.write_text(changed.read_text().replace("said", "sang"))
    run = ask(TURNS[:3])
    assert (run.memories, run.usage["cache_hits"]) == (SAID[:3], 1)


def test_a_cache_that_cannot_be_written_stops_the_run_before_any_call(ask, server):
    ask.memx.file("xdg-cache", "a file in the way")
    assert "--no-cache" in ask(TURNS, status=2).stderr
    assert server.calls == []


def test_a_killed_run_pays_only_for_what_was_not_finished(ask, server):
    # The first call hangs, so that the answers after it were never written as records.
    server.script = lambda call: "hang" if TURNS[0] in call.texts else echo(call)
    with ask.memx.start(*ask.flags(), ask.memx.file("chat.jsonl", TURNS)) as process:
        wait_until(lambda: len(server.calls) == 3 and sum(not file.suffix for file in ask.cache_files) == 15)
        process.kill()
    server.script = echo
    assert ask(TURNS).memories == SAID
    assert [call.texts for call in server.calls[3:]] == [TURNS[:10]]


def test_a_dry_run_counts_and_sends_nothing(ask, server):
    dry = ask(TURNS, "--dry-run")
    assert (server.calls, dry.stdout, dry.rejected, ask.cache_files) == ([], "", None, [])
    assert dry.stderr.startswith("memx: a run would make 3 calls for 25 of 25 turns (0 cached), with about ")
    assert ask(TURNS).usage["calls"] == dry.usage["calls"]
    sent = sum(len(message["content"]) for call in server.calls for message in call.body["messages"])
    assert dry.usage["input_tokens"] == pytest.approx(sent / 4, rel=0.02)
    assert "0 calls for 25 of 25 turns (25 cached)" in ask(TURNS, "--dry-run").stderr


def test_past_the_cap_turns_get_their_local_results(ask, server):
    turns = [*TURNS[:20], "I live in Seattle", "I sing"]
    run = ask(turns, "--max-calls", "2", "--llm-jobs", "8", status=1)
    assert (len(server.calls), run.memories) == (2, [*SAID[:20], "User lives in Seattle."])
    assert "chat.jsonl:21: --max-calls 2 is reached" in run.stderr
    assert "left 2 of 22 turns to the local stages" in run.stderr
    assert ask(turns, "--max-calls", "0", status=1).stdout == run.stdout
    assert ask(turns, "--max-calls", "1").usage["calls"] == 1


def test_retries_count_against_the_cap(ask, server):
    server.script = "drop"
    assert "--max-calls allows no retry" in ask(TURNS[:1], "--max-calls", "2", status=1).stderr
    assert len(server.calls) == 2


def test_calls_run_at_once_and_the_output_stays_in_order(ask, server):
    together = threading.Barrier(16, timeout=60)

    def in_any_order(call):
        time.sleep(together.wait() % 5 / 100)
        return echo(call)

    server.script = in_any_order
    turns = [{"conversation": f"c{n}", "speaker": "user", "content": f"line {n}"} for n in range(32)]
    assert ask(turns, "--llm-jobs", "16").memories == [f"User said line {n}" for n in range(32)]
    assert len({call.port for call in server.calls}) == 16


def test_an_idle_pipe_gets_its_answer(ask, server):
    with ask.memx.start(*ask.flags(), text=True) as process:
        for turn, expected in zip(TURNS[:2], SAID, strict=False):
            process.stdin.write(ask.memx.jsonl([turn]))
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["content"] == expected
    assert (process.returncode, len(server.calls)) == (0, 2)


def test_a_batch_that_holds_up_much_output_is_closed(ask, server):
    foreign = {
        "conversation": "de",
        "speaker": "user",
        "content": "Ich wohne seit Jahren in München und mag es",
    }
    ask([foreign, *["ok"] * 3000, foreign], stages="rules,llm")
    assert [len(call.turns) for call in server.calls] == [1, 1]
