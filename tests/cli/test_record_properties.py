"""What holds for every record, on seeded turns that mix prose with awkward characters."""

import json
import random
import string
import time

import jsonschema
import pytest

SENTENCES = [
    "I live in São Paulo and work at Acme Corp.",
    "My sister Zoë Müller moved to Kraków last month.",
    "She loves it there.",
    "Dr. Chen works at MIT in Cambridge",
    "I prefer dark mode interfaces",
    "Actually, I don't like tea.",
    "We decided to use Postgres.",
    "Where do you work?",
    "Yesterday I met @sam.",
    "Write to ann.lee@example.org or see https://example.org/a?b=1.",
]
# Characters whose bytes, UTF-16 units and code points differ in number, and what JSON must escape.
NOISE = [
    *'🙂é\u0301İß中א\u200d\u202e\ufeff\u00a0\u2028\0\x1b\x7f\x85\t\n"\\`<>*([',
    "👩‍👩‍👧",
    "\r\n",
    "```",
    "'s",
]
OPTIONS = [[], ["--merge", "union"], ["--merge", "cascade"], ["--stages", "rules"]]


def noisy_text(rng):
    words = " ".join(rng.choices(SENTENCES, k=rng.randint(1, 3))).split(" ")
    if rng.random() < 0.15:
        rng.shuffle(words)
    text = rng.choice([str, str, str, str.lower, str.upper])(" ".join(words))
    for _ in range(rng.choice([0, 1, 2, 8])):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(NOISE) + text[at:]
    return text


def noisy_turns(seed):
    rng = random.Random(seed)
    return [
        {
            "conversation": f"c{rng.randrange(3)}",
            "id": n,
            "tenant": rng.choice("ab"),
            "owner": rng.choice("xy"),
            "speaker": rng.choice(["user", "user", "assistant", "Zoë", None]),
            "timestamp": rng.choice([1741773600 + n, "2024-02-29T23:59:59+05:30", None]),
            "content": noisy_text(rng),
        }
        for n in range(200)
    ]


@pytest.fixture(scope="module")
def schema(root):
    schema = json.loads((root / "docs/record.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return schema


@pytest.fixture(scope="module", params=range(len(OPTIONS)))
def extracted(request, module_memx):
    """The turns, the options, the run, and its records with the rejected ones."""
    turns, options = noisy_turns(request.param), [*OPTIONS[request.param], "--context", 3]
    run = module_memx(*options, "--jobs", 1, "--rejected", "rejected.jsonl", stdin=turns)
    rejected = (module_memx.folder / "rejected.jsonl").read_bytes().splitlines()
    assert len(run.entities) > 100 and run.memories
    return turns, options, run, run.records + [json.loads(line) for line in rejected]


def test_the_schema_holds_and_names_every_field(extracted, schema):
    validator, definitions = jsonschema.Draft202012Validator(schema), schema["$defs"]
    for record in extracted[-1]:
        validator.validate(record)
        named = {"kind", *definitions["common"]["properties"], *definitions[record["kind"]]["properties"]}
        assert set(record) <= named
        assert set(record["evidence"][0]) <= set(definitions["evidence"]["properties"])


@pytest.mark.parametrize("damage", [{"name": ""}, {"id": "m_0"}, {"evidence": [{}]}, {"kind": "memory"}])
def test_the_schema_refuses_a_damaged_record(memx, schema, damage):
    [record] = memx("--stages", "rules", stdin=["Ask a@example.org"]).records
    validator = jsonschema.Draft202012Validator(schema)
    assert validator.is_valid(record) and not validator.is_valid(record | damage)


def test_evidence_leads_back_to_its_words_and_their_owner(extracted):
    turns, _, _, records = extracted
    for record in records:
        [evidence] = record["evidence"]
        turn, start, end = turns[int(evidence["turn"])], evidence["start"], evidence["end"]
        assert evidence["text"] == turn["content"][start:end]
        assert evidence.get("before", "") == turn["content"][max(start - 3, 0) : start]
        assert evidence.get("after", "") == turn["content"][end : end + 3]
        assert (record["tenant"], record["owner"]) == (turn["tenant"], turn["owner"])


def test_the_bytes_are_the_same_on_more_threads(memx, extracted):
    turns, options, run, _ = extracted
    assert memx(*options, "--jobs", 3, stdin=turns).stdout == run.stdout


def test_the_bytes_are_the_same_when_the_input_trickles(memx, extracted):
    turns, options, run, _ = extracted
    data = "".join(json.dumps(turn, ensure_ascii=False) + "\n" for turn in turns).encode()
    cuts = sorted({0, 1, len(data), *random.Random(1).sample(range(len(data)), 150)})
    with open(memx.folder / "out", "wb") as out, memx.start(*options, stdout=out, bufsize=0) as process:
        for start, end in zip(cuts, cuts[1:], strict=False):
            process.stdin.write(data[start:end])
            time.sleep(0.001)  # so that the pipe falls idle, at times inside a character
    assert (memx.folder / "out").read_bytes().decode() == run.stdout


def test_later_turns_change_nothing(memx, extracted):
    turns, options, run, _ = extracted
    earlier = [record for record in run.records if int(record["evidence"][0]["turn"]) < 77]
    assert memx(*options, stdin=turns[:77]).records == earlier


def test_no_context_passes_between_tenants_or_owners(memx, extracted):
    turns, options, run, _ = extracted
    turns, records = (
        [x for x in xs if (x["tenant"], x["owner"]) == ("a", "x")] for xs in (turns, run.records)
    )
    assert memx(*options, stdin=turns).records == records


# Each gives the words around a secret, and the letters and length of the part that must not come out.
SECRETS = [
    ("sk-proj-{}", string.ascii_letters + string.digits, 48),
    ("ghp_{}", string.ascii_letters + string.digits, 36),
    ("AKIA{}", string.ascii_uppercase, 16),
    ("My password is {}7!", string.ascii_letters, 12),
    ("https://ann:{}@example.org/a", string.ascii_letters + string.digits, 14),
    ("https://example.org/a?access_token={}", string.hexdigits, 32),
    ("Authorization: Bearer {}", string.ascii_letters + string.digits, 40),
]


@pytest.mark.parametrize("options", [*OPTIONS, ["--pretty"], ["--resolve"]])
def test_no_planted_secret_comes_out(memx, options):
    rng, turns, planted = random.Random(5), noisy_turns(5), []
    for turn in turns:
        shape, letters, length = rng.choice(SECRETS)
        planted.append("".join(rng.choices(letters, k=length)))
        secret = shape.format(planted[-1])
        turn |= {"content": f"{turn['content']} {secret} {noisy_text(rng)}", "note": secret}
    turns[9]["timestamp"] = turns[9]["note"]  # a message quotes it
    shown = ["--context", 200, "--keep", "note,content", "--rejected", "rejected.jsonl"]
    run = memx(*options, *shown, stdin=turns, status=1)
    written = run.stdout + run.stderr + (memx.folder / "rejected.jsonl").read_text()
    assert "Kraków" in written
    assert [secret for secret in planted if secret[:8] in written or secret[-8:] in written] == []
