"""What a user sees of the spaCy model: its files, its instruction sets and its memory."""

import random
import shutil
import string
import subprocess
from pathlib import Path

import pytest

TURNS = ["Dr. Chen works at MIT in Cambridge", "I moved to Lisbon with Maya last spring, and I love it."]


@pytest.fixture
def model(memx, models_folder):
    """A folder of links to the installed model's files."""
    source = (models_folder / "en_core_web_md").resolve()
    shutil.copytree(
        source, memx.folder / "model", copy_function=lambda file, link: Path(link).symlink_to(file)
    )
    return memx.folder / "model"


def damage(file, change):
    content = file.read_bytes()
    file.unlink()
    file.write_bytes(change(content))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda content: b"", "it has only 0 bytes"),
        (lambda content: content[:100_000], "it has 100000 bytes, not"),
        (lambda content: b"<html>" * 100, "it does not start as a memx model does"),
        (lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:], "its checksum is wrong"),
    ],
)
def test_a_damaged_model_file_is_named_with_the_cause_and_the_cure(memx, model, change, reason):
    for file in model.glob("*.memx"):
        damage(file, change)
    run = memx("--spacy-model", model, stdin=TURNS, status=2)
    assert f".memx is damaged: {reason}" in run.stderr
    assert str(model) in run.stderr and "memx models" in run.stderr
    assert run.stdout == ""


@pytest.mark.parametrize("name", ["tokenizer", "vocab/vectors", "parser/model", "ner/moves", "tagger/cfg"])
def test_a_file_of_spacys_that_is_cut_short_is_named(memx, model, name):
    for file in model.glob("*.memx"):
        file.unlink()
    damage(model / name, lambda content: content[: len(content) // 2])
    assert f"model/{name}: " in memx("--spacy-model", model, stdin=TURNS, status=2).stderr


def test_the_records_are_the_same_without_vector_instructions(memx):
    run = memx(stdin=TURNS)
    assert ("location", "Lisbon") in run.entities
    assert memx(stdin=TURNS, env={"MEMX_ISA": "portable"}).stdout == run.stdout


def test_an_unknown_instruction_set_is_refused_with_the_choices(memx):
    error = memx(stdin=TURNS, env={"MEMX_ISA": "avx9"}, status=2).stderr
    assert "MEMX_ISA=avx9: this CPU can run" in error and "portable" in error


@pytest.mark.footprint
def test_memory_stays_under_150_mb_on_words_that_never_repeat(memx):
    rng = random.Random(1)

    def words(count):
        return " ".join(
            "I saw the " + "".join(rng.choices(string.ascii_lowercase, k=8)) for _ in range(count)
        )

    turns = memx.file("turns.jsonl", [words(10) for _ in range(5000)] + [words(50_000)])
    command = ["time", "--format=%M", memx.binary, "--jobs", "2", turns]
    done = subprocess.run(command, cwd=memx.folder, env=memx.env, capture_output=True, check=True)
    assert int(done.stderr) * 1024 < 150e6
