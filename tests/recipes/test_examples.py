"""Runs every example of the README, the recipes and the manual pages, as it is printed."""

import os
import re
import select
import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

ROFF_ESCAPES = {r"\e": "\\", r"\-": "-", r"\(aq": "'", r"\(ga": "`", r"\(ti": "~", r"\(ha": "^", r"\(dq": '"'}

# test_installing.py and test_sharding.py run these, and scripts/test is what runs this file.
RUN_ELSEWHERE = re.compile(r"^scripts/(run|test)\b|scripts/package|spark-submit")
# These ask a public service. Here they get as far as a stand-in that has nothing; their own tests go further.
ONLINE = re.compile(r"models pull|\benrich\b")
ENDLESS = re.compile(r"^tail -f")
SILENT = re.compile(r"(?<!\d)> ?\S|--store |memx (store|forget|mcp) ")
CONFIDENCE = re.compile(r"(?<=\[)[01]\.\d\d")  # moves with every refit of the weights
LARGE_MODELS = re.compile(r"(?<!pull )(?<!pull bert )\b(embed|bert)\b")


def manual_examples(page):
    for text in re.findall(r"^\.EX\n(.*?)\n\.EE$", page.read_text(), re.MULTILINE | re.DOTALL):
        yield re.sub(r"\\(\(..|.)", lambda escape: ROFF_ESCAPES.get(escape[0], ""), text), None


def markdown_examples(page):
    """Each line of an `sh` block, and each `$ command` of a `console` block with the output below it."""
    for kind, block in re.findall(
        r"^```(sh|console)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL
    ):
        if kind == "sh":
            yield from ((line, None) for line in re.split(r"(?<![\\|])\n", block) if line)
        else:
            yield from (tuple(part.split("\n", 1)) for part in re.split(r"(?m)^\$ ", block)[1:])


def examples():
    pages = [(page, manual_examples) for page in sorted(ROOT.glob("man/*"))]
    for page, read in [
        *((ROOT / name, markdown_examples) for name in ("README.md", "docs/recipes.md")),
        *pages,
    ]:
        found = list(read(page))
        assert found, f"{page.name} has no example"
        for number, (command, output) in enumerate(found, 1):
            if not RUN_ELSEWHERE.search(command):
                marks = [pytest.mark.slow] if LARGE_MODELS.search(command) else []
                yield pytest.param(command, output, id=f"{page.name}-{number}", marks=marks)


class HasNothing(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked = True
        self.send_error(404)

    do_HEAD = do_POST = do_CONNECT = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    with HTTPServer(("127.0.0.1", 0), HasNothing) as server:
        server.asked = False
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def prepare(memx, command, models_folder, service):
    """Provides what an example takes for granted, and keeps it away from the network and the real models."""
    for name in LARGE_MODELS.findall(command):
        if memx("models", "path", name, status=None).status != 0:
            memx("models", "pull", name, timeout=900)
    for folder in ("models", "build"):
        (memx.folder / folder).mkdir()
    for model in models_folder.glob("[!.]*"):
        (memx.folder / "models" / model.name).symlink_to(model)
    (memx.folder / "build/memx").symlink_to(memx.binary)
    url = f"http://127.0.0.1:{service.server_port}"
    memx.env |= {
        "MEMX_MODELS": str(memx.folder / "models"),
        "CONDA_PREFIX": str(models_folder / "en_core_web_md"),
        **{f"MEMX_{name}": url for name in ("MIRROR", "LLM_URL", "WIKIPEDIA_URL", "WIKIDATA_URL")},
        **dict.fromkeys(("http_proxy", "https_proxy"), url),
        "no_proxy": "127.0.0.1",
    }
    if re.search(r"memx (search|forget) ", command) and "--store" not in command:
        memx("--store", "memory.db", "examples/chat.jsonl")


def first_line_of(memx, command):
    with subprocess.Popen(
        ["bash", "-c", command], cwd=memx.folder, env=memx.env, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        try:
            return select.select([process.stdout], [], [], 60)[0] and process.stdout.readline()
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@pytest.mark.parametrize(("command", "output"), list(examples()))
def test_example(memx, shell, models_folder, service, command, output):
    prepare(memx, command, models_folder, service)
    if ENDLESS.search(command):
        assert first_line_of(memx, command)
    elif ONLINE.search(command):
        done = shell(command, status=None)
        assert service.asked, done.stderr
    elif output is not None:
        done = shell(command)
        assert CONFIDENCE.sub("", done.stdout + done.stderr) == CONFIDENCE.sub("", output)
    else:
        done = shell(command)
        assert done.stdout or done.stderr or SILENT.search(command), "it shows nothing"
        assert not service.asked
