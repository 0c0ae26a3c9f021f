"""Small seeded models give in memx what they gave in the Python libraries."""

import comparison
import pytest

CLASSIFIERS = ["bert", "distilbert", "deberta"]


@pytest.mark.parametrize("name", ["bert", "deberta"])
def test_token_ids_are_identical_and_offsets_run_forwards(probe, small_model, reference, name):
    turns = comparison.mixed_turns()
    pieces = probe("pieces", small_model(name), turns)
    assert comparison.digests([[piece[0] for piece in turn] for turn in pieces]) == reference("pieces", name)
    for text, turn in zip(turns, pieces, strict=True):
        assert [piece[1] for piece in turn] == sorted(piece[1] for piece in turn)
        for _, begin, end in turn:
            assert begin <= end <= len(text.encode())
            text.encode()[begin:end].decode()


def test_offsets_survive_normalisation(probe, small_model):
    text = "İ\u200b  PARI\u0301S 中"
    [pieces] = probe("pieces", small_model("bert"), [text])
    assert [text.encode()[begin:end].decode() for _, begin, end in pieces] == ["İ", "PARI\u0301S", "中"]


@pytest.mark.parametrize("isa", ["", "portable"])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_logits_in_float32(probe, small_model, reference, name, isa):
    ours = probe("logits", small_model(name), comparison.SENTENCES, isa=isa)
    assert max(map(comparison.largest_gap, ours, reference("logits", name))) < 1e-3


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_logits_in_int8(probe, small_model, reference, name):
    ours = probe("logits", small_model(name), comparison.SENTENCES, "int8")
    assert min(map(comparison.cosine, ours, reference("logits", name))) > 0.99


@pytest.mark.parametrize(("precision", "floor"), [("float32", 0.9999), ("int8", 0.99)])
@pytest.mark.parametrize("name", ["sentences", "sentences-joined"])
def test_embeddings(embed, small_model, reference, name, precision, floor):
    ours = embed(comparison.EMBEDDED, "--embed-model", small_model(name), "--precision", precision)
    theirs = reference("embeddings", name)
    assert min(map(comparison.cosine, ours, theirs)) > floor
    if precision == "float32":  # a cosine cannot see the length
        assert max(map(comparison.largest_gap, ours, theirs)) < 2e-3


@pytest.mark.parametrize("name", ["gliner", "gliner-lstm"])
def test_gliner_finds_the_same_spans_with_the_same_scores(probe, small_model, reference, name):
    requests = comparison.gliner_requests()
    theirs = reference("gliner", name)
    assert len(probe("pieces", small_model(name), requests[-1:])[0]) > 512
    assert len(theirs[-1]) > 20
    ours = probe("gliner", small_model(name), requests)
    gaps = [comparison.gliner_gap(*pair) for pair in zip(ours, theirs, strict=True)]
    assert max(gaps) < 1e-3, gaps
