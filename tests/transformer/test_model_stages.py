"""The bert and gliner stages and `memx embed`, on small models."""

import json
import math
import shutil
import struct

import comparison
import pytest
import seeded

ANY = ("--min-entity-confidence", "0", "--min-confidence", "0")
TURN = "Maya moved to Paris and takes aspirin for a fever"


def tagger(memx, tags):
    seeded.tagger(memx.folder / "tagger", tags)
    return ("--bert-model", "tagger")


@pytest.mark.parametrize(
    ("tags", "names"),
    [
        (["B-Drug", "I-Drug", "B-Drug"], ["maya chen", "acme"]),
        (["I-Drug", "I-Drug", "O"], ["maya chen"]),
        (["Drug", "Drug", "Drug"], ["maya chen acme"]),
        (["B-Drug", "E-Drug", "I-Drug"], ["maya chen", "acme"]),
        (["U-Drug", "B-Drug", "L-Drug"], ["maya", "chen acme"]),
        (["S_Drug", "S_Drug", "O"], ["maya", "chen"]),
    ],
)
def test_each_tagging_scheme_is_read(memx, tags, names):
    model = tagger(memx, dict(zip(["maya", "chen", "acme"], tags, strict=True)))
    run = memx("--stages", "bert", *model, stdin=["the maya chen acme said"])
    assert run.entities == [("drug", name) for name in names]


def test_known_labels_become_memx_types_and_others_their_own(memx):
    model = tagger(memx, {"maya": "B-PER", "paris": "I-GPE", "aspirin": "I-Drug", "fever": "I-Sign symptom"})
    run = memx("--stages", "bert", *model, stdin=["😀 Maya Paris aspirins fever"])
    kinds = [("person", "Maya"), ("location", "Paris"), ("drug", "aspirins"), ("sign_symptom", "fever")]
    assert run.entities == kinds
    assert [(e["start"], e["end"]) for e in run.records[2]["evidence"]] == [(13, 21)]


def test_a_model_says_nothing_against_types_that_it_does_not_know(memx):
    model = tagger(memx, {"aspirin": "B-Drug"})
    before = memx("--kinds", "entity", stdin=[TURN]).records
    after = memx("--kinds", "entity", "--stages", "spacy,rules,bert", *model, stdin=[TURN])
    assert len(before) >= 2
    assert after.records[:2] == before[:2]
    assert after.entities[2] == ("drug", "aspirin")


def test_a_type_that_the_user_names_beats_a_built_in_one(memx):
    seeded.tagger(memx.folder / "tagger", {"paris": "B-City"}, sureness=1.5)
    options = ("--stages", "spacy,rules,bert", "--bert-model", "tagger", "--kinds", "entity")
    turn = ["I live in Paris."]
    assert memx(*options, stdin=turn).entities == [("location", "Paris")]
    assert memx(*options, "--entity-types", "city,location", stdin=turn).entities == [("city", "Paris")]


def test_a_longer_name_that_is_wanted_too_keeps_its_words(memx):
    seeded.tagger(memx.folder / "tagger", {"acme": "B-Drug"}, sureness=1.5)
    options = (
        "--stages",
        "spacy,rules,bert",
        "--bert-model",
        "tagger",
        "--kinds",
        "entity",
        "--entity-types",
    )
    turn = ["I work at Acme Corp."]
    assert memx(*options, "drug,organization", stdin=turn).entities == [("organization", "Acme Corp")]
    assert memx(*options, "drug", stdin=turn).entities == [("drug", "Acme")]


def test_a_classifier_raises_a_name_by_agreeing_and_lowers_it_by_silence(memx):
    model = tagger(memx, {"maya": "B-PER", "chen": "B-LOC"})
    turn = ["Maya moved to Paris."]
    maya, paris = memx("--kinds", "entity", stdin=turn).records
    options = ("--kinds", "entity", "--stages", "spacy,rules,bert", *model, *ANY)
    agreed, doubted = memx(*options, stdin=turn).records
    assert (agreed["name"], agreed["stages"][-1]) == ("Maya", "bert")
    assert agreed["confidence"] > maya["confidence"]
    assert (doubted["name"], doubted["stages"]) == ("Paris", paris["stages"])
    assert doubted["confidence"] < paris["confidence"]


@pytest.mark.parametrize("merge", ["confidence", "union", "cascade"])
def test_a_classifiers_certainty_is_tempered(memx, merge):
    seeded.tagger(memx.folder / "tagger", {"aspirin": "B-Drug"}, sureness=math.log(81))
    [drug] = memx("--stages", "bert", "--bert-model", "tagger", "--merge", merge, stdin=[TURN]).records
    assert drug["confidence"] == pytest.approx(0.75, abs=0.02)  # odds of 81 become odds of 3


def test_a_name_that_only_bert_found_takes_part_in_relations(memx):
    model = tagger(memx, {"fever": "B-ORG"})
    turn = ["I work at fever."]
    options = ("--merge", "cascade", *ANY[2:], "--min-entity-confidence", "0.8")
    assert memx(*options, stdin=turn).entities == []
    run = memx("--stages", "spacy,rules,bert", *model, *options, stdin=turn)
    assert run.relations == [("User", "works_at", "fever")]
    assert run.of_kind("entity")[0]["id"] in run.of_kind("memory")[0]["entities"]


def test_a_long_turn_is_read_in_windows_without_loss(memx):
    model = tagger(memx, {"maya": "B-Drug", "chen": "I-Drug"})
    run = memx("--stages", "bert", *model, stdin=["the maya chens said " * 300])
    assert run.entities == [("drug", "maya chens")] * 300


@pytest.mark.parametrize(("stage", "name"), [("bert", "bert"), ("bert", "deberta"), ("gliner", "gliner")])
def test_a_turn_gives_the_same_bytes_alone_and_in_any_batch(memx, small_model, stage, name):
    turns = [{"id": n, "conversation": n, "content": t} for n, t in enumerate(comparison.mixed_turns(250))]
    options = ("--stages", stage, f"--{stage}-model", small_model(name), *ANY)
    whole = memx(*options, "--jobs", "1", stdin=turns).stdout
    assert whole.count("\n") > 100
    parts = [memx(*options, "--jobs", "3", stdin=part).stdout for part in (turns[:1], turns[1:4], turns[4:])]
    assert "".join(parts) == whole


def library_entities(spans, text):
    return sorted(
        (name, text.encode()[o[0] : o[1]].decode(), round(s[0], 2)) for name, o, s in spans if len(o) == 2
    )


def test_gliner_takes_types_and_descriptions_from_the_config(memx, small_model, reference):
    memx.file(
        "c.yaml", "entity-types:\n  drug: A medicine, such as Aspirin\n  city:\n  Symptom: what is felt\n"
    )
    options = ("--stages", "gliner", "--gliner-model", small_model("gliner-lstm"), "--merge", "union")
    records = memx(*options, "--config", "c.yaml", stdin=[TURN]).records
    found = sorted((record["type"], record["name"], round(record["confidence"], 2)) for record in records)
    assert found == library_entities(reference("gliner", "gliner-lstm")[8], TURN) != []


def test_gliner_relations_join_entities_that_are_written(memx, small_model):
    options = ("--stages", "gliner", "--gliner-model", small_model("gliner"), "--entity-types", "person,city")
    run = memx(*options, "--relation-types", "takes,met", *ANY, stdin=comparison.SENTENCES)
    names = {entity["id"]: entity["name"] for entity in run.of_kind("entity")}
    assert set() < {kind for _, kind, _ in run.relations} <= {"takes", "met"}
    for relation in run.of_kind("relation"):
        assert relation["subject"] != relation["object"]
        assert [names[relation[f"{end}_id"]] for end in ("subject", "object")] == [
            relation["subject"],
            relation["object"],
        ]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--entity-types", "person,drug"], "no chosen stage finds 'drug'; add gliner or llm"),
        (["--entity-types", "organisation"], "did you mean 'organization'?"),
        (["--stages", "spacy", "--entity-types", "email"], "add rules"),
        (["--relation-types", "treats"], "add gliner"),
    ],
)
def test_a_type_that_no_stage_finds_names_the_stage_that_would(memx, options, advice):
    assert advice in memx(*options, stdin=[TURN], status=2).stderr


def test_a_gazetteer_makes_its_types_findable(memx):
    names = memx.file("names.csv", "name,type\naspirin,drug\n")
    assert memx("--gazetteer", names, "--entity-types", "drug", stdin=[TURN]).entities == [
        ("drug", "aspirin")
    ]


@pytest.mark.parametrize("options", [["--stages", "bert"], ["--stages", "gliner"], ["embed"]])
def test_a_missing_model_says_how_to_get_it(memx, options):
    assert "memx models pull" in memx(*options, env={"MEMX_MODELS": "none"}, status=2).stderr


@pytest.mark.parametrize(
    ("options", "name", "reason"),
    [
        (["--stages", "gliner", "--gliner-model"], "bert", "the architecture is 'bert', not GLiNER2"),
        (["--stages", "bert", "--bert-model"], "sentences", "not a token classifier"),
        (["embed", "--embed-model"], "bert", "not a sentence-transformers model"),
    ],
)
def test_another_kind_of_model_is_refused(memx, small_model, options, name, reason):
    assert reason in memx(*options, small_model(name), status=2).stderr


def edit_config(**changes):
    def edit(folder):
        seeded.write_json(folder / "config.json", json.loads((folder / "config.json").read_text()) | changes)

    return edit


def edit_file(name, change):
    return lambda folder: (folder / name).write_bytes(change((folder / name).read_bytes()))


@pytest.mark.parametrize(
    ("name", "damage", "reason"),
    [
        ("bert", edit_file("model.safetensors", lambda data: data[:-5]), "cut short"),
        ("bert", edit_file("model.safetensors", lambda data: data[:100]), "cut short"),
        ("bert", edit_file("model.safetensors", lambda data: b""), "cut short"),
        (
            "bert",
            edit_file("model.safetensors", lambda data: b"version https://git-lfs.github.com"),
            "Git LFS",
        ),
        (
            "bert",
            edit_file("model.safetensors", lambda data: data[:-4] + struct.pack("<f", math.nan)),
            "not numbers",
        ),
        ("bert", edit_file("vocab.txt", lambda data: data * 2), "do not belong together"),
        ("sentences", edit_file("vocab.txt", lambda data: data[: len(data) // 2]), "cut short"),
        ("deberta", edit_file("tokenizer.json", lambda data: data[:-40]), "tokenizer.json is damaged"),
        ("bert", edit_file("config.json", lambda data: data[:20]), "config.json is damaged"),
        (
            "bert",
            edit_file("config.json", lambda _: b'{"architectures":' + b"[" * 300_000 + b"]" * 300_000 + b"}"),
            "nested too deeply",
        ),
        (
            "bert",
            lambda folder: (folder / "added_tokens.json").write_text('{"zzqx": 1e45}'),
            "added_tokens.json is damaged: 1e+45 is not a whole number in range",
        ),
        ("bert", edit_config(hidden_size=48), "does not match"),
        ("bert", edit_config(num_hidden_layers=1), "more than 1 layers"),
        ("bert", edit_config(num_hidden_layers=3), "does not match"),
        ("bert", edit_config(id2label={"0": "O"}), "does not match"),
        ("bert", edit_config(model_type="roberta"), "the architecture is 'roberta'"),
        ("gliner", edit_config(architecture="boundary"), 'architecture is "boundary"'),
        ("gliner", edit_config(counting_layer="count_lstm"), "does not match"),
    ],
)
def test_a_damaged_model_gets_a_clear_error(memx, small_model, name, damage, reason):
    damage(shutil.copytree(small_model(name), memx.folder / "damaged"))
    stage = "gliner" if name == "gliner" else "bert"
    options = ["embed", "--embed-model"] if name == "sentences" else ["--stages", stage, f"--{stage}-model"]
    run = memx(*options, "damaged", status=2)
    assert reason in run.stderr
    assert run.stderr.count("\n") == 1


def test_embed_adds_to_memories_and_entities_and_passes_on_the_rest(memx, small_model):
    model = ("--embed-model", small_model("sentences"))
    records = [
        {"kind": "entity", "name": "Paris", "mine": [1]},
        {"kind": "relation", "subject": "Maya"},
        {"kind": "note", "content": "Paris"},
        {"kind": "memory", "content": "Paris", "embedding": [9], "embedding_model": "old"},
    ]
    run = memx("embed", *model, stdin=records * 100)
    entity, relation, note, memory = run.records[:4]
    assert run.records == run.records[:4] * 100
    assert (entity["mine"], len(entity["embedding"]), entity["embedding_model"]) == ([1], 32, str(model[1]))
    assert (memory["embedding"], memory["embedding_model"]) == (entity["embedding"], str(model[1]))
    assert "embedding" not in relation and note == records[2]
    assert '"old"' not in run.stdout


def test_the_embed_flag_equals_the_filter(memx, small_model):
    model = ("--embed-model", small_model("sentences"))
    turns = [f"I live in Seattle and met Maya Chen {n} times." for n in range(200)]
    chained = memx("--embed", *model, "--jobs", "3", stdin=turns).stdout
    assert chained.count('"embedding":') >= 400
    assert chained == memx("embed", *model, "--jobs", "1", stdin=memx(stdin=turns).stdout).stdout


def test_embed_answers_while_its_input_stays_open(memx, small_model):
    with memx.start("embed", "--embed-model", small_model("sentences"), bufsize=0) as process:
        process.stdin.write(b'{"kind":"entity","name":"Paris"}\n')
        assert len(json.loads(process.stdout.readline())["embedding"]) == 32
