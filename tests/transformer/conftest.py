import json
from pathlib import Path

import comparison
import pytest
import seeded


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """The folder of one of the seeded models. Tests that damage it work on a copy."""
    parent = tmp_path_factory.mktemp("seeded")
    return lambda name: seeded.make(name, parent)


@pytest.fixture(scope="session")
def reference():
    """What the Python libraries gave, as scripts/transformer-reference recorded it."""
    folder = Path(__file__).parent / "references"
    return lambda job, name: json.loads((folder / f"{job}.json").read_text())[name]


@pytest.fixture
def probe(memx):
    def run(action, model, requests, precision="float32", isa=""):
        requests = [{"text": one} if isinstance(one, str) else one for one in requests]
        command = [memx.binary.parent / "tests/transformer_probe", action, model, precision]
        return comparison.run_lines(command, requests, memx.env | {"MEMX_ISA": isa})

    return run


@pytest.fixture
def embed(memx):
    def run(texts, *options):
        records = [{"kind": "memory", "id": "m", "type": "fact", "content": text} for text in texts]
        return [record["embedding"] for record in memx("embed", *options, stdin=records).records]

    return run
