"""memx search."""

import pytest
from store_chats import add, current, homes, memory, said

LIFE = [
    said("I live in Denver.", timestamp="2024-01-10T09:00:00Z"),
    said("Maya Chen works at Acme Corp.", timestamp="2024-02-01T09:00:00Z"),
    said("Maya loves sushi.", timestamp="2024-02-02T09:00:00Z"),
    said("David Park works at Google.", timestamp="2024-02-03T09:00:00Z"),
    said("I moved to Seattle.", timestamp="2025-03-12T10:00:00Z"),
]


@pytest.fixture(scope="module")
def life(module_memx):
    add(module_memx, stdin=LIFE)
    return module_memx


def test_a_question_finds_its_answer_first(life):
    assert current(life, "where does Maya work?")[0] == "Maya Chen works at Acme Corp."
    assert life("search", "m.db", "Where do I live?", "--limit", "1").relations == [
        ("User", "lives_in", "Seattle")
    ]
    assert life("search", "m.db", "maya", "chen").records[0]["name"] == "Maya Chen"
    assert current(life, "zebra") == []


def test_naming_the_user_is_no_answer(life):
    assert life("search", "m.db", "what is my blood type?").records == []
    assert current(life, "what do you know about me?") == ["User moved to Seattle."]


def test_a_kindred_word_is_found_after_the_word_itself(memx):
    facts = ["User has two kids.", "User teaches children.", "User works at Initech.", "User has a piano."]
    memx("store", "m.db", stdin=[memory(fact, turn=str(n)) for n, fact in enumerate(facts)])
    assert current(memx, "what's my job?") == ["User works at Initech."]
    assert current(memx, "children") == ["User teaches children.", "User has two kids."]


def test_an_empty_answer_gets_a_remark(life):
    assert "m.db: nothing found; --history" in life("search", "m.db", "zebra").stderr
    assert life("search", "m.db", "zebra", "--history").stderr == "memx: m.db: nothing found\n"
    assert life("search", "m.db", "zebra", "--quiet").stderr == life("search", "m.db", "sushi").stderr == ""


def test_a_store_given_to_a_filter_is_named_once(life):
    first, _ = life("export", "--to", "csv", "m.db", status=2).stderr.splitlines()
    assert "m.db: a database, not records; `memx search DB`" in first


@pytest.mark.parametrize(
    ("date", "places"),
    [
        ("2023", []),
        ("2024-01-10", ["Denver"]),
        ("2025-02", ["Denver"]),
        ("2025-03-12T09:59:59Z", ["Denver"]),
        ("2025-03-12T12:00:00+02:00", ["Seattle"]),
        ("12 March 2025", ["Seattle"]),
    ],
)
def test_as_of(life, date, places):
    assert homes(life, "--as-of", date) == places


def test_only_what_holds_is_found_unless_asked(life):
    assert (homes(life), homes(life, "--history")) == (["Seattle"], ["Denver", "Seattle"])
    assert (current(life, "Denver"), current(life, "Denver", "--history")) == ([], ["User lives in Denver."])
    assert "--as-of: 'soon'" in life("search", "m.db", "--as-of", "soon", status=2).stderr


def test_an_expired_memory_is_not_current(memx):
    memx(
        "store",
        "m.db",
        stdin=[memory("User has a cold.", timestamp="2020-01-01T00:00:00Z", expires_at="2020-01-08")],
    )
    assert current(memx) == current(memx, "--as-of", "2020-01-09") == []
    assert current(memx, "--history") == current(memx, "--as-of", "2020-01-08") == ["User has a cold."]


def test_filters(life):
    assert life("search", "m.db", "--kinds", "entity", "--types", "Person").entities == [
        ("person", "Maya Chen"),
        ("person", "David Park"),
    ]
    assert current(life, "--entity", "maya") == ["Maya Chen works at Acme Corp.", "Maya loves sushi."]
    assert current(life, "works", "--entity", "Google") == ["David Park works at Google."]
    assert current(life, "--entity", "User") == ["User moved to Seattle."]
    assert current(life, "--entity", "Nobody") == []


@pytest.mark.parametrize(
    "query",
    [
        '"sushi',
        "sushi*",
        "NEAR(sushi, 2)",
        "NOT sushi",
        "sushi AND",
        "words:sushi",
        "^sushi -",
        "sushi'; DROP TABLE records;--",
    ],
)
def test_operators_in_a_query_are_text(life, query):
    assert current(life, query) == ["Maya loves sushi."]
    for option in ("--entity", "--owner", "--tenant", "--types"):
        assert current(life, option, query) == []


@pytest.mark.parametrize("query", ["*", '"', "", "sus*", "\udcff"])
def test_a_query_without_a_known_word_finds_nothing(life, query):
    assert life("search", "m.db", query).stdout == ""


def test_letter_case_accents_and_endings_do_not_count(memx):
    memx("store", "m.db", stdin=[memory("Zoë paints in Málaga."), memory("Ivan lives in Москва.", turn="t2")])
    assert current(memx, "ZOE painting") == current(memx, "malaga") == ["Zoë paints in Málaga."]
    assert current(memx, "МОСКВА") == ["Ivan lives in Москва."]


def test_tenants_and_owners_stay_apart(memx):
    whose = [("t1", "ann", "Denver"), ("t1", "bob", "Austin"), ("t2", "ann", "Seattle")]
    add(
        memx,
        stdin=[said(f"I live in {place}.", tenant=tenant, owner=owner) for tenant, owner, place in whose],
    )
    for command in (["search", "m.db"], ["forget", "m.db", "--owner", "ann"]):
        assert "--tenant" in memx(*command, status=2).stderr
    assert sorted(homes(memx, "--tenant", "t1", "lives")) == ["Austin", "Denver"]
    assert homes(memx, "--tenant", "t1", "--owner", "ann", "lives") == ["Denver"]
    foreign = memx("search", "m.db", "--tenant", "t2").records[0]["id"]
    assert memx("search", "m.db", "--tenant", "t1", foreign).stdout == ""
    memx("forget", "m.db", "--tenant", "t1", "--id", foreign, status=1)
    assert homes(memx, "--tenant", "t2") == ["Seattle"]


def test_an_old_match_of_common_words_is_found_among_many_newer(memx):
    old = [memory("Maya grows red tulips."), {"kind": "entity", "type": "product", "name": "Red"}]
    newer = [
        memory(f"Shop {n} sells {word}.", turn=str(n)) for n, word in enumerate(["red", "tulips"] * 1100)
    ]
    memx("store", "m.db", stdin=old + newer)
    assert current(memx, "red tulips")[0] == "Maya grows red tulips."
    assert memx("search", "m.db", "red").records[0]["name"] == "Red"
    assert len(current(memx, "tulips", "--limit", "5000")) == 1101


def test_embeddings_come_back_and_words_serve_without_their_model(memx):
    vector = {"embedding_model": "nobody/none", "embedding": [0.25, -0.0123, 1]}
    memx("store", "m.db", stdin=[memory("Maya keeps bees.", **vector)])
    assert memx("search", "m.db").records[0].items() >= vector.items()
    run = memx("search", "m.db", "bees", status=1)
    assert run.memories == ["Maya keeps bees."] and "by words alone" in run.stderr
    assert "embedding" not in memx("search", "m.db", "bees", "--no-vectors").records[0]


@pytest.mark.slow
def test_vectors_find_what_shares_no_word(memx):
    model = "sentence-transformers/all-MiniLM-L6-v2"
    if memx("models", "path", model, status=None).status != 0:
        memx("models", "pull", model, timeout=900)
    log = memx.file(
        "log.jsonl", ["Maya adopted a beagle.", "Maya plays the violin.", "Maya hates mushrooms."]
    )
    add(memx, log)
    assert current(memx, "hound") == []
    assert add(memx, "--embed", log)["turns"] == 3
    assert current(memx, "hound")[0] == "Maya adopted a beagle."
    assert current(memx, "which musical instrument does Maya know?")[0] == "Maya plays the violin."


def test_an_entity_is_found_without_its_accents_title_or_suffix(memx):
    jose, globex = "José Álvarez lives in Madrid.", "Maya Chen works at Globex Corporation."
    memx("--store", "m.db", stdin=[jose, globex, {"speaker": "Zoë", "content": "I love jazz."}])
    for name in ("Jose Alvarez", "Dr. JOSE ALVAREZ"):
        assert current(memx, "--entity", name) == [jose]
    for name in ("Globex", "Globex Corp.", "the Globex, Inc"):
        assert current(memx, "--entity", name) == [globex]
    assert current(memx, "--entity", "Zoe") == ["Zoë loves jazz."]
    for name in ("Corporation", "Globex Labs", "Jose Alvarez Jr."):
        assert current(memx, "--entity", name) == []
