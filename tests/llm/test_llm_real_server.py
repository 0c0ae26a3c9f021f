"""The ordinary path against llama.cpp. Its tiny model proves the protocols, and says nothing of quality."""

import json
import math
import shutil
import socket
import subprocess
import time
import urllib.request
from types import SimpleNamespace

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not shutil.which("llama-server") and not shutil.which("micromamba"),
        reason="needs llama-server, or micromamba to install it",
    ),
]

KEY = "key-of-the-test-server"

# The model cannot write JSON unaided, so a call without a schema is held to this answer. That is every call
# in Anthropic's protocol, where the server ignores the schema.
FIXED = json.dumps({"entities": [{"turn": 1, "name": "Chen", "type": "person", "confidence": 0.9}]})
SHORT = ["--kinds", "entity", "--entity-types", "person", "--llm-temperature", "0", "--llm-max-tokens", "100"]
WITH_KEY = {"MEMX_LLM_API_KEY": KEY, "MEMX_EMBED_API_KEY": KEY}


@pytest.fixture(scope="module")
def server(root, tmp_path_factory):
    script = root / "scripts/llama-server"
    subprocess.run([script, "--install-only"], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("llama") / "log"
    flags = f"--port {port} --api-key {KEY} -c 1024 -np 1 -t 1 --embeddings --pooling mean".split()
    flags += ["--grammar", f"root ::= {json.dumps(FIXED)}"]
    with log.open("w") as out, subprocess.Popen([script, *flags], stdout=out, stderr=out) as process:
        try:
            while True:
                assert process.poll() is None, log.read_text()
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/health").close()
                    break
                except OSError:
                    time.sleep(0.1)
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}/v1")
        finally:
            process.kill()


def test_chat_completions_obey_the_schema(ask):
    turns = ["Dr. Okafor works at MIT."]
    estimate = ask(turns, *SHORT, "--dry-run").usage
    run = ask(turns, *SHORT, env=WITH_KEY)
    assert "Chen" not in str(run.records + run.rejected)
    assert (run.usage["calls"], run.usage["fallbacks"]) == (1, 0)
    assert run.usage["output_tokens"] > 0
    assert estimate["input_tokens"] == pytest.approx(run.usage["input_tokens"], rel=0.25)

    again = ask(turns, *SHORT, env=WITH_KEY)
    assert (again.usage["calls"], again.stdout) == (0, run.stdout)


def test_messages_give_a_grounded_record(ask):
    run = ask(["Dr. Chen works at MIT."], *SHORT, "--llm-provider", "anthropic", env=WITH_KEY)
    [chen] = run.records
    assert (chen["name"], chen["stages"], chen["evidence"][0]["start"]) == ("Chen", ["llm"], 4)
    assert run.usage["input_tokens"] > 200 and run.usage["output_tokens"] > 20


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
class TestFaults:
    def test_a_wrong_key_ends_the_run(self, ask, provider):
        run = ask(["Hi, Chen."], "--llm-provider", provider, env={"MEMX_LLM_API_KEY": "wrong"}, status=2)
        assert "does not accept the key in MEMX_LLM_API_KEY" in run.stderr

    def test_a_batch_past_the_context_is_split(self, ask, provider):
        run = ask(["7 " * 490] * 2, *SHORT, "--llm-provider", provider, env=WITH_KEY, status=1)
        assert "finds the request too long" in run.stderr
        assert (run.usage["calls"], run.usage["fallbacks"]) == (3, 2)

    def test_an_answer_cut_short_is_no_answer(self, ask, provider):
        flags = [*SHORT[:-1], "2", "--llm-provider", provider]
        run = ask(["Dr. Chen works at MIT."], *flags, env=WITH_KEY, status=1)
        assert "stopped at the token limit" in run.stderr
        assert run.records[0]["stages"] == ["rules"]


def test_embeddings(memx, server):
    flags = ["--stages", "rules", "--embed", "--embed-url", server.url, "--embed-model", "tiny"]
    run = memx(*flags, stdin=["Dr. Chen", "https://example.org"], env=WITH_KEY)
    first, second = (record["embedding"] for record in run.records)
    assert len(first) == 576 and first != second
    assert math.hypot(*first) == pytest.approx(1, abs=1e-3)
