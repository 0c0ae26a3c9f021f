"""memx eval. A gazetteer and the rules stage make what is found known in advance."""

import csv
import io
import json
import subprocess

import pytest

NAMES = "person\tmaya chen\nlocation\toslo\nlocation\tlima\n"


def turn(content, **gold):
    return {"speaker": "user", "content": content, "gold": gold}


@pytest.fixture
def evaluate(memx):
    memx.file("names.tsv", NAMES)
    return lambda turns, *args, **options: memx(
        "eval", "--stages", "rules", "--gazetteer", "names.tsv", *args, stdin=turns, **options
    )


def counts(row):
    return row["right"], row["missed"], row["extra"]


def score(evaluate, turns, *args):
    return evaluate(turns, "--json", *args).records[0]


MIXED = [
    turn("maya chen is in oslo", entities=[{"text": "Maya Chen", "type": "person"}]),
    turn("then lima and there", entities=[[5, 9, "LOC"], [14, 19, "GPE"]]),
    {"speaker": "user", "content": "oslo again"},
]


def test_the_scores_and_the_mistakes(evaluate):
    assert evaluate(MIXED).stdout.splitlines() == [
        "stdin:1: extra location: oslo [16-20]",
        "stdin:2: missed location: there [14-19]",
        "",
        "            precision  recall     f1   right  missed   extra",
        "entity          0.667   0.667  0.667       2       1       1",
        "  location      0.500   0.500  0.500       1       1       1",
        "  person        1.000   1.000  1.000       1       0       0",
        "all             0.667   0.667  0.667       2       1       1",
        "",
        "2 of 3 turns have labels.",
    ]
    report = score(evaluate, MIXED)
    assert report["entity"]["types"]["location"]["f1"] == 0.5
    assert [(miss["turn"], miss["text"], miss["start"]) for miss in report["missed"]] == [("2", "there", 14)]
    assert counts(score(evaluate, MIXED, "--entity-types", "person")["all"]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("bars", "status", "message"),
    [
        ("0.667", 0, ""),
        ("0.67", 1, "all.f1 is 0.667, under 0.67"),
        ("person=1,entity.precision=0.6,recall=0.6", 0, ""),
        ("0.5,location.recall=0.6", 1, "location.recall is 0.500, under 0.6"),
        ("persn=0.1", 1, "persn.f1 cannot be measured"),
        ("80", 2, "not a number from 0 to 1"),
        ("person.accuracy=0.5", 2, "not a number from 0 to 1"),
    ],
)
def test_fail_under(evaluate, bars, status, message):
    assert message in evaluate(MIXED, "--strict", "--fail-under", bars, status=status).stderr


def test_a_closed_pipe_does_not_open_the_gate(memx):
    process = memx.start("eval", "--stages", "rules", "--fail-under", "1", stderr=subprocess.DEVNULL)
    process.stdout.close()
    process.stdin.write(memx.jsonl(MIXED).encode())
    process.stdin.close()
    assert process.wait() == 1


@pytest.mark.parametrize(
    ("labels", "exact", "overlap"),
    [
        (["maya chen", "oslo"], (2, 0, 0), (2, 0, 0)),
        (["Chen", "oslo"], (1, 1, 1), (2, 0, 0)),
        (["hen", "oslo"], (1, 1, 1), (1, 1, 1)),
        ([[7, 11, "person"], "oslo"], (1, 1, 1), (2, 0, 0)),
        (["maya chen", [18, 22, "location"]], (2, 0, 1), (2, 0, 1)),
        ([[2, 11, "location"], "oslo"], (1, 1, 1), (1, 1, 1)),
    ],
)
def test_how_entities_match(evaluate, labels, exact, overlap):
    turns = [turn("😀 maya chen loves oslo and only oslo", entities=labels)]
    assert counts(score(evaluate, turns)["all"]) == exact
    assert counts(score(evaluate, turns, "--match", "overlap")["all"]) == overlap


@pytest.mark.parametrize(
    ("said", "label", "right"),
    [
        ("I live in Seattle.", "The user is living in seattle", 1),
        ("I live in Seattle.", "User lives in Denver.", 0),
        ("I live in Seattle.", {"type": "fact"}, 1),
        ("I live in Seattle.", {"type": "decision", "text": "Seattle"}, 0),
        ("I don't like olives.", "likes olives", 0),
        ("I don't like olives.", "doesn't like olives", 1),
    ],
)
def test_how_memories_match(memx, said, label, right):
    run = memx("eval", "--json", "--min-confidence", "0", stdin=[turn(said, memories=[label])])
    assert counts(run.records[0]["memory"]) == (right, 1 - right, 1 - right)


def test_a_relation_has_a_direction(memx):
    labels = [{"subject": "user", "type": "lives_in", "object": "Seattle"}]
    turns = [
        turn("I live in Seattle.", relations=labels),
        turn("I live in Denver.", relations=[{"subject": "Denver", "object": "User"}]),
    ]
    assert counts(memx("eval", "--json", stdin=turns).records[0]["relation"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ({"entities": [[0, 99, "person"]]}, "not a span of the turn's 7 characters"),
        ({"entities": [{"start": 2, "end": 6, "text": "oslo"}]}, "offsets count code points"),
        ({"entities": [{"type": "person"}]}, 'needs a "text"'),
        ({"entities": "oslo"}, "is not a list"),
        ({"entites": []}, "did you mean 'entities'?"),
        ({"memories": [{"type": "preferance"}]}, "did you mean 'preference'?"),
        ({"relations": [{"subject": "User"}]}, 'needs a "subject" and an "object"'),
        (["oslo"], "not a JSON object"),
    ],
)
def test_bad_labels_are_named_and_the_rest_is_scored(evaluate, gold, message):
    run = evaluate([{"content": "in oslo", "gold": gold}, *MIXED], "--json", status=1)
    assert run.stderr.startswith("memx: stdin:1: ") and message in run.stderr
    assert counts(run.records[0]["all"]) == (2, 1, 1)


def test_turns_without_labels_are_an_error(evaluate):
    assert "--labels" in evaluate(["in oslo"], status=2).stderr


def test_labels_in_a_spreadsheet_column(evaluate):
    sheet = io.StringIO()
    rows = [(item["content"], json.dumps(item["gold"]) if "gold" in item else "") for item in MIXED]
    csv.writer(sheet, delimiter=";").writerows([("Text", "Expected"), *rows])
    assert counts(score(evaluate, sheet.getvalue(), "--labels", "expected")["all"]) == (2, 1, 1)


def test_labels_stay_with_their_turns_across_windows_and_threads(evaluate):
    long = "oslo is cold. " + "nothing here. " * 900 + "lima is warm."
    turns = [turn(long, entities=["oslo", "lima"]), *MIXED * 200] * 3
    assert counts(score(evaluate, turns, "--jobs", "3")["all"]) == (1206, 600, 600)


def test_a_missed_label_shows_no_secret(evaluate):
    run = evaluate([turn("my password is hunter2x9!", entities=[[15, 24, "product"]])])
    assert "missed product: *********" in run.stdout


def test_the_example(memx, root):
    memx("eval", "--fail-under", "0.8,person.recall=0.9", root / "examples/labelled.jsonl")
