"""memx forget."""

import pytest
from store_chats import (
    add,
    asked,
    bytes_on_disk,
    current,
    everything,
    homes,
    in_any_order,
    random_chat,
    said,
    sql,
)


def id_of(memx, query, kind):
    return memx("search", "m.db", query, "--kinds", kind, "--history").records[0]["id"]


def fill(memx, way, *options, log="log.jsonl"):
    if way == "turns":
        add(memx, *options, log)
    else:
        memx("store", "m.db", stdin=memx(*options, log).stdout)


@pytest.mark.parametrize("marks", [("id", "timestamp"), ()])
@pytest.mark.parametrize("way", ["turns", "records"])
@pytest.mark.parametrize("option", ["--conversation", "--owner"])
def test_it_leaves_no_trace_and_stays_away(memx, option, way, marks):
    turns = random_chat(1, 80, marks)
    private = {"conversation": "hushed", "owner": "hushed"}
    secret = [said("I live in Zanzibar.", **private), asked("Does Maya Chen like Zanzibar?", **private)]
    memx.file("log.jsonl", turns + secret)
    fill(memx, way)
    assert b"zanzibar" in bytes_on_disk(memx)
    memx("forget", "m.db", option, "hushed")
    for options in (None, [], ["--context", "20"], []):
        if options is not None:
            fill(memx, way, *options)
        assert b"zanzib" not in bytes_on_disk(memx) and b"hushed" not in bytes_on_disk(memx)
    assert in_any_order(everything(memx)) == in_any_order(memx("--resolve", stdin=turns).records)
    assert sql(memx, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("way", ["turns", "records"])
@pytest.mark.parametrize("kind", ["entity", "memory", "relation"])
def test_one_fact_goes_in_all_its_forms_and_its_neighbour_stays(memx, kind, way):
    memx.file("log.jsonl", ["I live in Zanzibar and I work at Acme Corp.", "I love jazz."])
    fill(memx, way, "--context", "50")
    memx("forget", "m.db", "--id", id_of(memx, "Zanzibar", kind))
    for options in (None, ["--context", "50"], ["--context", "60"]):
        if options is not None:
            fill(memx, way, *options)
        assert b"zanzib" not in bytes_on_disk(memx)
        left = memx("search", "m.db")
        assert left.memories == ["User works at Acme Corp.", "User loves jazz."]
        assert left.relations == [("User", "works_at", "Acme Corp")]
        assert left.entities == [("organization", "Acme Corp")]


def test_the_same_fact_in_a_later_wording_stays_away(memx):
    [mention] = memx("--kinds", "memory", stdin=["I love jazz."]).records
    memx("store", "m.db", stdin=[mention])
    memx("forget", "m.db", "--id", mention["id"])
    memx("store", "m.db", stdin=[mention | {"id": "m_2", "content": "User adores jazz."}])
    assert everything(memx) == []


def test_what_is_said_again_later_is_remembered(memx):
    turns = [
        said("I love jazz.", conversation="c", timestamp=f"2025-03-{day}T10:00:00Z") for day in (11, 12, 13)
    ]
    add(memx, stdin=turns[:1])
    memx("forget", "m.db", "--id", id_of(memx, "jazz", "memory"))
    add(memx, stdin=turns[:2])
    memx("forget", "m.db", "--owner", "default")
    add(memx, stdin=turns)
    [record] = everything(memx)
    assert [piece["timestamp"] for piece in record["evidence"]] == ["2025-03-13T10:00:00Z"]


def test_the_rest_is_resolved_as_if_it_had_never_been_said(memx):
    add(
        memx,
        stdin=[said("I live in Denver.", conversation="a"), said("I moved to Seattle.", conversation="b,c")],
    )
    memx("forget", "m.db", "--conversation", "b,c")
    assert homes(memx) == ["Denver"]


def test_a_namesake_keeps_what_is_said_of_them(memx):
    add(
        memx,
        stdin=[
            said("I met Maya Chen. Chen loves sushi.", conversation="a"),
            said("I met David Chen. Chen loves jazz.", conversation="b"),
        ],
    )
    memx("forget", "m.db", "--id", id_of(memx, "Maya", "entity"))
    assert current(memx) == ["User met David Chen.", "Chen loves jazz."]


def test_the_log_is_emptied_while_another_process_has_the_store_open(memx):
    add(memx, stdin=[said("I love jazz.", conversation="a")])
    with memx.start("store", "m.db"):
        add(memx, stdin=[said("I live in Zanzibar.", conversation="b")])
        memx("forget", "m.db", "--conversation", "b")
        assert b"zanzib" not in bytes_on_disk(memx)


def test_it_erases_only_what_the_command_line_names(memx):
    add(memx, stdin=["I love jazz."])
    assert "say what to erase" in memx("forget", "m.db", env={"MEMX_OWNER": "default"}, status=2).stderr
    assert "there is no id m_0" in memx("forget", "m.db", "--id", "m_0", status=1).stderr
    memx("forget", "m.db", "--conversation", "stdin", "--owner", "another", status=1)
    assert current(memx) == ["User loves jazz."]


@pytest.mark.parametrize("source", ["variable", "file"])
def test_a_configured_owner_only_says_where_to_look(memx, source):
    add(memx, stdin=[said("I love sushi.", conversation="c", owner=owner) for owner in ("maya", "bob")])
    [bobs] = memx("search", "m.db", "--owner", "bob", "--kinds", "memory").records
    config = memx.file("c.yaml", "owner: maya")
    env = {"MEMX_OWNER": "maya"} if source == "variable" else {"MEMX_CONFIG": config}
    assert "say what to erase" in memx("forget", "m.db", env=env, status=2).stderr
    assert "there is no id" in memx("forget", "m.db", "--id", bobs["id"], env=env, status=1).stderr
    assert len(current(memx)) == 2
    memx("forget", "m.db", "--conversation", "c", env=env)
    assert sql(memx, "SELECT owner FROM memories") == [("bob",)]
