"""The examples for GNU parallel and Spark give what one process gives."""

import json
import random
import sys

import pytest

# Answers and pronouns need their conversation, and moves without a time need the order of the input.
EXCHANGES = [
    ["Where do you work?", "{company}."],
    ["Any news?", "I moved to {city}."],
    ["Tell me more.", "My sister Zoë Müller lives in {city}.", "She works at {company}."],
    ["Anything else?", "I prefer tea to coffee 🙂\u2028Write to ann@example.org."],
]


@pytest.fixture
def chats(memx):
    rng = random.Random(1)
    conversations = []
    for n in range(24):
        turns = []
        for exchange in rng.choices(EXCHANGES, k=3):
            city = rng.choice(["Seattle", "Denver", "São Paulo"])
            company = rng.choice(["Acme Corp", "Google", "Siemens"])
            for place, words in enumerate(exchange):
                turn = {"conversation": f'"chat"\t{n}', "tenant": "ab"[n % 2]}
                turn |= {"speaker": "user", "owner": f"o{n % 3}"} if place else {"speaker": "assistant"}
                turns.append(turn | {"content": words.format(city=city, company=company)})
        conversations.append(turns)
    order = [turns for turns in conversations for _ in turns]
    rng.shuffle(order)
    return memx.file("chats.jsonl", [turns.pop(0) for turns in order])


@pytest.fixture
def parallel(shell):
    return lambda arguments, **options: shell(f"examples/recipes/parallel.sh {arguments}", **options)


def records_of(text):
    return [json.loads(line) for line in text.split("\n") if line]


def test_gnu_parallel(memx, parallel, chats):
    expected = memx(chats)
    assert "User works at Siemens." in expected.memories
    assert records_of(parallel(f"3 {chats}").stdout) == expected.records


def test_gnu_parallel_fails_when_a_shard_does(parallel):
    done = parallel("2 examples/chat.jsonl", status=None, env={"MEMX_SPACY_MODEL": "absent"})
    assert done.returncode != 0 and "absent is not installed" in done.stderr


@pytest.mark.slow
def test_spark(memx, shell, chats):
    # Two executors, each a process of its own, on loopback alone.
    shell(
        f"memx turns {chats} > turns.jsonl\n"
        "spark-submit --master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false"
        " examples/recipes/spark.py turns.jsonl resolved 3",
        env={
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
            "SPARK_LOCAL_DIRS": str(memx.folder),
            "PYSPARK_PYTHON": sys.executable,
            "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",  # for a short life
        },
    )
    parts = [records_of(part.read_text()) for part in (memx.folder / "resolved").glob("part-*")]
    expected = memx("--resolve", chats).records
    assert sum(map(bool, parts)) > 1 and any("valid_until" in record for record in expected)
    assert sorted(sum(parts, []), key=lambda r: r["id"]) == sorted(expected, key=lambda r: r["id"])
