"""The LLM stage with a store."""

import json

from llm_server import error


def turn(content, id, speaker="user"):
    return {"conversation": "c", "id": id, "speaker": speaker, "content": content}


QUESTION, ANSWER = turn("Where do you work?", "1", "assistant"), turn("At Zanzibar Shipping.", "2")
LATER = turn("I live in Denver.", "3")


def context_of(call):
    return [shown["context"] for shown in call.shown if "context" in shown]


def stored(memx):
    return memx("search", "m.db", "--history").memories


def test_the_llm_is_shown_the_question_of_the_run_before(ask, server):
    ask([QUESTION], "--store", "m.db")
    ask([ANSWER], "--store", "m.db")
    assert context_of(server.calls[-1]) == [QUESTION["content"]]
    assert server.calls[-1].texts == [ANSWER["content"]]


def test_only_a_turn_that_fell_back_is_asked_again_and_its_records_are_replaced(ask, server, memx):
    ask([ANSWER], "--store", "m.db", "--no-cache")
    server.first = [error(400, "no")] * 3
    ask([ANSWER, LATER], "--store", "m.db", "--no-cache", status=1)
    assert "User lives in Denver." in stored(memx)
    server.first, server.calls = [], []
    for _ in range(2):
        ask([ANSWER, LATER], "--store", "m.db", "--no-cache")
    assert server.texts == [LATER["content"]]
    assert context_of(server.calls[0]) == [ANSWER["content"]]
    assert stored(memx) == [f"User said {said['content']}" for said in (ANSWER, LATER)]


def test_what_is_forgotten_leaves_the_cache_and_stays_out(ask, memx):
    def traces():
        files = [*ask.cache_files, *memx.folder.glob("m.db*")]
        return [file.name for file in files if b"Zanzibar" in file.read_bytes()]

    ask([ANSWER, LATER], "--store", "m.db")
    assert len(traces()) == 2
    memx("forget", "m.db", "--id", memx("search", "m.db", "Zanzibar").records[0]["id"])
    assert traces() == []
    for options in ([], ["--llm-temperature", "0"]):
        ask([ANSWER, LATER], "--store", "m.db", *options)
        assert traces() == []
    assert stored(memx) == ["User said I live in Denver."]


def test_an_agent_s_llm_is_shown_the_call_before(ask, server, memx):
    def remember(said):
        arguments = {"speaker": said["speaker"], "text": said["content"]}
        return {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": "remember", "arguments": arguments},
        }

    run = memx("mcp", "m.db", *ask.flags(), stdin=[remember(QUESTION), remember(ANSWER)])
    assert "User said At Zanzibar" in json.dumps(run.records[1])
    assert context_of(server.calls[-1]) == [QUESTION["content"]]
