"""The default models, pulled from Hugging Face as a user would."""

import os
import urllib.request

import comparison
import pytest

pytestmark = pytest.mark.slow

BERT = "dslim/bert-base-NER"
EMBED = "sentence-transformers/all-MiniLM-L6-v2"
ALL_STAGES = ("--stages", "spacy,rules,bert")


@pytest.fixture(scope="module", autouse=True)
def installed(module_memx):
    for name in (BERT, EMBED):
        if module_memx("models", "path", name, status=None).status != 0:
            module_memx("models", "pull", name, timeout=900)


def piece_digests(probe, model):
    pieces = probe("pieces", model, comparison.mixed_turns())
    return comparison.digests([[piece[0] for piece in turn] for turn in pieces])


@pytest.mark.parametrize(("model", "name"), [(BERT, "default-bert"), (EMBED, "default-embed")])
def test_token_ids_are_identical(probe, reference, model, name):
    assert piece_digests(probe, model) == reference("pieces", name)


def test_token_ids_of_a_published_unigram_tokenizer_are_identical(memx, probe, reference):
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
    for file in ("tokenizer.json", "tokenizer_config.json"):
        url = f"{hub}/{comparison.MULTILINGUAL}/resolve/main/{file}"
        with urllib.request.urlopen(url, timeout=300) as reply:
            memx.file(f"multilingual/{file}", reply.read())
    assert piece_digests(probe, memx.folder / "multilingual") == reference("pieces", "multilingual")


def test_logits(probe, reference):
    ours = probe("logits", BERT, comparison.SENTENCES)
    assert max(map(comparison.largest_gap, ours, reference("logits", "default-bert"))) < 1e-3


@pytest.mark.parametrize(("precision", "floor"), [("float32", 0.9999), ("int8", 0.99)])
def test_embeddings(embed, reference, precision, floor):
    ours = embed(comparison.EMBEDDED, "--precision", precision)
    assert min(map(comparison.cosine, ours, reference("embeddings", "default-embed"))) > floor


def test_embeddings_lie_close_when_the_meaning_does(embed):
    question, answer, other = embed(["What pet does she have?", "Maya adopted a beagle.", "Maya uses Vim."])
    assert comparison.cosine(question, answer) > comparison.cosine(question, other) + 0.1


def test_bert_finds_whole_names_and_none_inside_an_address(memx):
    turn = "😀 Zoë O'Brien left Siemens for São Paulo, says https://example.org/Berlin/Angela_Merkel"
    assert memx("--stages", "bert", stdin=[turn]).entities == [
        ("person", "Zoë O'Brien"),
        ("organization", "Siemens"),
        ("location", "São Paulo"),
    ]


def test_no_name_is_lost_or_doubled_where_windows_meet(memx):
    turn = "and then Angela Merkel flew on to Buenos Aires, " * 150
    found = memx("--stages", "bert", stdin=[turn]).entities
    assert found == [("person", "Angela Merkel"), ("location", "Buenos Aires")] * 150


def test_agreement_with_bert_shows_in_the_stages(memx):
    [entity] = memx(*ALL_STAGES, "--kinds", "entity", stdin=["I moved to Lisbon last year."]).records
    assert (entity["name"], entity["stages"]) == ("Lisbon", ["spacy", "rules", "bert"])
    assert entity["confidence"] > 0.9


def test_bert_cannot_overrule_the_gazetteer_or_a_mention(memx):
    names = memx.file("names.csv", "name,type\nParis,person\n")
    run = memx(*ALL_STAGES, "--gazetteer", names, stdin=["We flew to Paris in May, @zq_7 knows."])
    assert [(kind, name.lstrip("@")) for kind, name in run.entities] == [
        ("person", "Paris"),
        ("person", "zq_7"),
    ]


def test_misc_supports_other_kinds_of_name_and_is_written_only_when_asked_for(memx):
    turn = ["My French teacher bought an iPhone."]
    [phone] = memx(*ALL_STAGES, "--kinds", "entity", stdin=turn).records
    assert (phone["type"], phone["name"], phone["stages"][-1]) == ("product", "iPhone", "bert")
    assert ("misc", "French") in memx(*ALL_STAGES, "--entity-types", "misc", stdin=turn).entities
