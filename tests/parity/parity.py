#!/usr/bin/env python3
"""Records what spaCy makes of some turns, and prints how far the native model agrees.

Usage: tests/parity/parity.py [MODEL [FILE.jsonl...]]. Without files it generates 2,000 turns.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from parity_turns import make_turns

ROOT = Path(__file__).resolve().parents[2]
DUMP = Path(os.environ.get("MEMX_BINARY", ROOT / "build/memx")).resolve().parent / "tests/spacy_dump"
FIELDS = {"tags": 3, "pos": 4, "labels": 5, "heads": 6, "sentences": 7, "lemmas": 8, "vectors": 9}


def lines_from(command, texts, env=None):
    stdin = b"".join((text if isinstance(text, bytes) else text.encode()) + b"\0" for text in texts)
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, env=env, check=True, timeout=900)
    return done.stdout.decode(errors="replace").split("\n")[:-1]


def record_spacy(model, texts):
    """The model's folder, and spaCy's documents."""
    command = [ROOT / "scripts/spacy-python", Path(__file__).with_name("record_spacy.py"), model]
    folder, *docs = lines_from(command, texts)
    return Path(folder), [json.loads(doc) for doc in docs]


def convert(folder, file):
    subprocess.run([DUMP, "convert", folder, file], check=True)
    return file


def annotate(file, precision, texts, batch=256, isa=None):
    env = os.environ | ({"MEMX_ISA": isa} if isa else {})
    return [
        json.loads(doc) for doc in lines_from([DUMP, "annotate", file, precision, str(batch)], texts, env)
    ]


def agreement(expected, found):
    """The share of texts cut into the same tokens, of tokens alike in each field, and the entities' F1."""
    docs = list(zip(expected, found, strict=True))
    alike = [(a, b) for a, b in docs if [t[:3] for t in a["tokens"]] == [t[:3] for t in b["tokens"]]]
    pairs = [pair for a, b in alike for pair in zip(a["tokens"], b["tokens"], strict=True)]
    wanted, given = (
        {(index, *entity[:3]) for index, doc in enumerate(side) for entity in doc["entities"]}
        for side in (expected, found)
    )
    return {
        "tokens": len(alike) / len(docs),
        **{name: sum(a[at] == b[at] for a, b in pairs) / len(pairs) for name, at in FIELDS.items()},
        "entities": 2 * len(wanted & given) / (len(wanted) + len(given)),
    }


def main(model="en_core_web_md", *files):
    lines = [line for file in files for line in Path(file).read_bytes().splitlines()]
    texts = [json.loads(line)["content"] for line in lines] or make_turns(2000)
    folder, expected = record_spacy(model, texts)
    with tempfile.TemporaryDirectory() as scratch:
        file = convert(folder, Path(scratch, "model"))
        exact, fast = (annotate(file, precision, texts) for precision in ("float32", "int8"))
    counts = (f"{sum(len(doc[part]) for doc in expected):,} {part}" for part in ("tokens", "entities"))
    print(f"{model}, {len(texts):,} turns,", ", ".join(counts))
    for title, pair in {
        "float32 against spaCy": (expected, exact),
        "int8 against float32": (exact, fast),
    }.items():
        print(f"{title}:", ", ".join(f"{name} {share:.3%}" for name, share in agreement(*pair).items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
