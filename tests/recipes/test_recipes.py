"""The recipes that take more than one run to show what they are for."""

import json
import re
import shutil
import subprocess

import pytest


def recipe(root, start):
    """The command of docs/recipes.md that starts so."""
    return re.search(
        rf"^{re.escape(start)}.*?(?=\n```)", (root / "docs/recipes.md").read_text(), re.M | re.S
    )[0]


def current(memx):
    return memx("search", "memory.db", "--kinds", "memory").memories


def test_cron(memx, root):
    *_, path, entry = (root / "examples/recipes/crontab").read_text().splitlines()
    assert "%" not in entry  # cron ends the command there
    env = {
        "HOME": str(memx.folder),
        "PATH": f"{memx.binary.parent}:{path.removeprefix('PATH=')}",
        "MEMX_MODELS": memx.env["MEMX_MODELS"],
    }

    def night():
        done = subprocess.run(
            ["/bin/sh", "-c", entry.split(None, 5)[5]], env=env, capture_output=True, check=False
        )
        return done.returncode, (done.stdout + done.stderr).decode()

    memx.file("chats/log.jsonl", ["I live in Seattle."])
    assert night() == night() == (0, "")
    [memory] = memx("search", "memory.db", "--kinds", "memory").records
    assert (memory["content"], len(memory["evidence"])) == ("User lives in Seattle.", 1)

    memx.file("chats/log.jsonl", memx.jsonl(["I live in Seattle.", "I live in Denver."]) + "{\n")
    assert night() == (1, f"memx: {memx.folder}/chats/log.jsonl:3: not JSON\n")
    assert current(memx) == ["User lives in Denver."]


def test_a_turn_at_a_time(memx, shell, root):
    command = recipe(root, "jq -nc").replace("I'm vegan", "$TEXT")
    shell(command.replace('"user"', '"assistant"'), env={"TEXT": 'Where do you work?\n"Work" \\ loosely?'})
    shell(command.replace('"user"', '"assistant"'), env={"TEXT": "Where do you live?"})
    shell(command, env={"TEXT": "Seattle."})
    assert current(memx) == ["User lives in Seattle."]


@pytest.fixture
def hook(memx, shell, root):
    settings = json.loads((root / "examples/recipes/hook-settings.json").read_text())
    (memx.folder / "bin").mkdir()
    shutil.copy(root / "examples/recipes/hook.sh", memx.folder / "bin")
    command = settings["hooks"]["Stop"][0]["hooks"][0]["command"]
    event = {"hook_event_name": "Stop", "transcript_path": str(memx.folder / "the log.jsonl")}
    return lambda **options: shell(command, json.dumps(event), env={"HOME": str(memx.folder)}, **options)


def test_the_hook_follows_a_growing_log(memx, root, hook):
    lines = (root / "tests/formats/claude-code.jsonl").read_text().splitlines(keepends=True)
    for count in (len(lines) // 2, len(lines), len(lines)):
        memx.file("the log.jsonl", "".join(lines[:count]))
        assert hook().stdout == ""
    assert (
        memx("search", "memory.db", "--history").records == memx("--resolve", "the log.jsonl").records != []
    )


def test_a_failed_hook_does_not_hold_the_agent(hook):
    assert "No such file" in hook(status=1).stderr


def test_the_gate_fails_when_a_setting_loses_names(memx, shell, root):
    memx.file("xdg-config/memx/config.yaml", "min-entity-confidence: 1")
    assert "person" in shell(recipe(root, "memx eval"), status=1).stderr
