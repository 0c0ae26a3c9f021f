import json

import pytest
from llm_server import Server

PROVIDERS = ("OPENAI_", "ANTHROPIC_", "AZURE_OPENAI_")


class Asker:
    """Runs memx against one server, with no key or address from the real environment."""

    def __init__(self, memx, server):
        self.memx, self.server = memx, server
        memx.env = {name: value for name, value in memx.env.items() if not name.startswith(PROVIDERS)}

    def flags(self, stages="llm"):
        return ["--stages", stages, "--llm-model", "tiny", "--llm-url", self.server.url]

    def __call__(self, turns, *args, stages="llm", **options):
        """The run also has `rejected`, a list of records, and `usage` if it came to an end."""
        file = self.memx.file("chat.jsonl", turns)
        run = self.memx(
            *self.flags(stages), "--rejected", "rejected.jsonl", "--stats", *args, file, **options
        )
        rejected = self.memx.folder / "rejected.jsonl"
        run.rejected = [json.loads(line) for line in rejected.open()] if rejected.exists() else None
        if run.status != 2:
            run.usage = json.loads(run.stderr.splitlines()[-1])["llm"]
        return run

    @property
    def cache_files(self):
        return [path for path in (self.memx.folder / "xdg-cache").rglob("*") if path.is_file()]


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def ask(memx, server):
    return Asker(memx, server)
