"""Which turns reach the LLM, and how its candidates join the local ones."""

import pytest
from llm_server import NOTHING, entity, memory, relation

LOCAL = "spacy,rules,llm"
HOME = "I live in Seattle."
GERMAN = "Ich wohne seit zwei Jahren in München und arbeite dort bei einer Bank."


def test_alone_or_in_a_union_it_gets_every_turn(ask, server):
    turns = [HOME, "ok, thanks"]
    ask(turns, "--no-cache")
    ask(turns, "--no-cache", "--merge", "union", stages=LOCAL)
    assert server.texts == turns * 2


@pytest.mark.parametrize("merge", ["confidence", "cascade"])
def test_it_gets_only_what_the_local_stages_cannot_read(ask, server, merge):
    ask([HOME, "ok, thanks", "What time is it?", GERMAN], "--merge", merge, stages=LOCAL)
    assert server.texts == [GERMAN]


def test_a_candidate_under_the_threshold_sends_its_turn(ask, server):
    turns, flags = ["Ask Dr. Chen."], ["--kinds", "entity"]
    [chen] = ask(turns, *flags, "--escalate-below", "0", stages="rules,llm").records
    ask(turns, *flags, "--escalate-below", chen["confidence"], stages="rules,llm")
    assert server.texts == []
    ask(turns, *flags, "--escalate-below", chen["confidence"] + 0.001, stages="rules,llm")
    assert server.texts == turns


def test_a_type_that_only_the_llm_can_find_sends_every_turn_with_content(ask, server):
    server.script = NOTHING | {"entities": [entity("ibuprofen", "drug")]}
    run = ask(
        ["I took ibuprofen.", "ok, thanks"], "--entity-types", "drug", "--kinds", "entity", stages=LOCAL
    )
    assert server.texts == ["I took ibuprofen."]
    assert run.entities == [("drug", "ibuprofen")]


def test_a_long_turn_goes_in_its_doubtful_windows(ask, server):
    filler = "It was raining again and the road was wet. " * 60
    article = f"{filler}Ask Dr. Chen about it. {filler}"
    server.script = NOTHING | {"entities": [entity("Chen", "person")]}
    run = ask([article], "--kinds", "entity", "--escalate-below", "1", stages="rules,llm")
    [window] = server.texts
    assert "Dr. Chen" in window and len(window) <= 1000
    assert window.startswith(("It was", "Ask")) and window.endswith(".")
    [chen] = run.records
    assert (chen["stages"], chen["evidence"][0]["start"]) == (["rules", "llm"], article.index("Chen"))


def test_what_both_say_becomes_one_record(ask, server):
    text = "I live in Seattle and I keep bees."
    server.script = {
        "entities": [entity("Seattle", "location")],
        "memories": [
            memory("I live in Seattle", "User is living in Seattle.", subject="User", object="Seattle"),
            memory("I keep bees", "User keeps bees.", subject="User", object="bees"),
        ],
        "relations": [relation("I live in Seattle", "User", "lives_in", "Seattle")],
    }
    run = ask([text], "--escalate-below", "1", stages=LOCAL)
    assert server.texts == [text]
    assert run.entities == [("location", "Seattle")]
    assert run.relations == [("User", "lives_in", "Seattle")]
    assert [("Seattle" in words, "bees" in words) for words in run.memories] == [(True, False), (False, True)]
    for record in run.records:
        assert {"spacy", "llm"} <= set(record["stages"]) and record["confidence"] >= 0.9


def test_close_memories_of_one_sentence_stay_apart(ask, server):
    text = "I love tea and I love coffee."
    server.script = NOTHING | {
        "memories": [
            memory(text, f"User loves {drink}.", type="preference", object=drink)
            for drink in ("tea", "coffee")
        ]
    }
    run = ask([text], "--escalate-below", "1", stages=LOCAL)
    assert sorted(run.memories) == ["User loves coffee.", "User loves tea."]


def test_a_union_keeps_both(ask, server):
    server.script = NOTHING | {"entities": [entity("Chen", "person")]}
    run = ask(["Ask Dr. Chen."], "--merge", "union", stages="rules,llm")
    assert [record["stages"] for record in run.records] == [["rules"], ["llm"]]


def test_another_language_gets_its_memories_from_the_llm(ask, server):
    server.script = NOTHING | {
        "entities": [entity("München", "location")],
        "memories": [memory("Ich wohne seit zwei Jahren in München", "User lives in München.")],
    }
    run = ask([GERMAN], stages=LOCAL)
    assert run.memories == ["User lives in München."]
    assert run.of_kind("memory")[0]["entities"] == [run.of_kind("entity")[0]["id"]]


def test_a_cascade_decides_entities_and_memories_apart(ask, server):
    text = "Dr. Chen gave the old piano to me."
    server.script = NOTHING | {
        "entities": [entity("Chen", "organization")],
        "memories": [memory(text, "Chen gave the old piano to User.")],
    }
    run = ask([text], "--merge", "cascade", stages="rules,llm")
    assert [(r["type"], r["stages"]) for r in run.records] == [("person", ["rules"]), ("fact", ["llm"])]


def test_a_surer_reading_of_a_name_wins(ask, server):
    turns, flags = ["We met Morgan Stanley there."], ["--kinds", "entity", "--escalate-below", "1"]
    [local] = ask(turns, *flags, "--max-calls", "0", stages="rules,llm", status=1).records
    other = "person" if local["type"] != "person" else "organization"
    server.script = NOTHING | {"entities": [entity("Morgan Stanley", other, confidence=1)]}
    run = ask(turns, *flags, stages="rules,llm")
    assert run.entities == [(other, "Morgan Stanley")]
    assert [record["type"] for record in run.rejected] == [local["type"]]


def test_a_cascade_stops_at_what_the_parse_rules_out(ask, server):
    chatter = ["That sounds like a wonderful idea, keep going!"]
    ask(chatter, "--merge", "cascade", stages=LOCAL)
    assert server.texts == []
    ask(chatter, "--merge", "cascade", stages="rules,llm")
    assert server.texts == chatter
