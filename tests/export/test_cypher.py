"""The cypher export, loaded over Bolt into ArcadeDB's Cypher engine and read by neo4j-agent-memory itself."""

import asyncio
import socket
from contextlib import chdir
from datetime import UTC, datetime

import pytest
from export_records import AWKWARD, STORY, awkward_records, entity, memory, relation, said

pytestmark = pytest.mark.slow

PASSWORD = "only-for-this-test"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    import arcadedb_embedded

    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        bolt, http = one.getsockname()[1], other.getsockname()[1]
    settings = {
        "host": "127.0.0.1",
        "http_port": http,
        "server_plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
        "bolt_host": "127.0.0.1",
        "bolt_port": bolt,
    }
    folder = tmp_path_factory.mktemp("graph")
    with (
        chdir(folder),  # it keeps its log there
        arcadedb_embedded.create_server(str(folder), root_password=PASSWORD, config=settings) as server,
    ):
        server.create_database("neo4j")
        yield f"bolt://127.0.0.1:{bolt}"


class Graph:
    def __init__(self, memx, session):
        self.memx, self.session = memx, session

    def load(self, records):
        """As cypher-shell does: a statement ends at a semicolon that ends a line."""
        for statement in self.memx("export", "--to", "cypher", stdin=records).stdout.split(";\n")[:-1]:
            self.session.run(statement).consume()

    def rows(self, query):
        return sorted((tuple(row) for row in self.session.run(query)), key=repr)

    def contents(self):
        nodes = self.rows("MATCH (n) RETURN n.id, labels(n), properties(n)")
        return nodes, self.rows("MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, properties(r)")


@pytest.fixture
def graph(memx, address):
    from neo4j import GraphDatabase

    with (
        GraphDatabase.driver(address, auth=("root", PASSWORD)) as driver,
        driver.session(database="neo4j") as session,
    ):
        session.run("MATCH (n) DETACH DELETE n").consume()
        yield Graph(memx, session)


def test_the_graph_and_a_second_load(graph):
    undated = memory("User is tall.", evidence=[said("I am tall", conversation="c2", timestamp=None)])
    graph.load([*STORY, undated])
    assert graph.rows("MATCH (e:Location) RETURN e.name, e.type, e.location.latitude") == [
        ("Denver", "LOCATION", None),
        ("Seattle", "LOCATION", 47.6),
    ]
    assert graph.rows("MATCH (e:Entity:Person) RETURN e.name, e.surface_keys") == [
        ("Maya Chen", "|maya chen|maya|"),
        ("User", "|user|"),
    ]
    assert graph.rows("MATCH (a)-[r:RELATED_TO]->(b) RETURN a.name, r.type, b.name, r.valid_until") == [
        ("User", "LIVES_IN", "Denver", "2025-02-01T00:00:00Z"),
        ("User", "LIVES_IN", "Seattle", None),
    ]
    assert graph.rows("MATCH (p:Preference)-[:ABOUT]->(e) RETURN p.category, e.name") == [
        ("food", "Maya Chen")
    ]
    assert graph.rows("MATCH (m)-[r:MENTIONS]->(e {name: 'Maya Chen'}) RETURN m.content, r.start_pos") == [
        ("Hi! I live in Denver, near Maya.", 27)
    ]
    chain = (
        "MATCH ()-[:FIRST_MESSAGE]->()-[:NEXT_MESSAGE]->(b)-[:NEXT_MESSAGE]->(c) RETURN b.content, c.content"
    )
    assert graph.rows(chain) == [("I moved to Seattle", "… She loves Thai food")]

    before = graph.contents()
    graph.load([*STORY, undated])
    assert graph.contents() == before


def test_the_library_reads_what_was_loaded(graph, address):
    from neo4j_agent_memory import Neo4jConfig
    from neo4j_agent_memory.graph.client import Neo4jClient
    from neo4j_agent_memory.memory.long_term import LongTermMemory
    from neo4j_agent_memory.memory.short_term import ShortTermMemory

    async def read():
        async with Neo4jClient(Neo4jConfig(uri=address, username="root", password=PASSWORD)) as client:
            known = LongTermMemory(client)
            assert (await known.get_entity_by_name("Maya")).name == "Maya Chen"
            facts = {fact.object: fact.valid_until for fact in await known.get_facts_about("User")}
            assert facts == {"Denver": datetime(2025, 2, 1, tzinfo=UTC), "Seattle": None}
            [liking] = await known.get_preferences_for("default")
            assert (liking.preference, liking.metadata["importance"]) == ("Maya loves Thai food.", "high")
            seattle = await known.get_entity_by_name("Seattle")
            [(user, tie)] = await known.get_related_entities(seattle)
            assert (user.name, tie.type) == ("User", "LIVES_IN")
            talk = await ShortTermMemory(client).get_conversation("c1")
            assert (len(talk.messages), talk.messages[0].content) == (3, "Hi! I live in Denver, near Maya.")

    graph.load(STORY)
    asyncio.run(read())


def test_text_stays_text(graph):
    graph.load([*awkward_records(), entity("note", "message", [said("note", conversation=AWKWARD[0])])])
    texts = sorted(((text,) for text in AWKWARD), key=repr)
    assert graph.rows("MATCH (e:Person) RETURN e.name") == texts
    assert graph.rows("MATCH (p:Preference) RETURN p.preference") == texts
    assert graph.rows("MATCH (e)-[:RELATED_TO]->() RETURN e.name") == texts
    assert graph.rows("MATCH (c:Conversation) RETURN c.title") == texts
    labels = {label for (found,) in graph.rows("MATCH (e:Entity) RETURN labels(e)") for label in found}
    assert labels == {"Entity", "Person", "Proto"}


def test_owners_stay_apart_and_a_later_load_adds_to_the_graph(graph):
    graph.load([record | {"tenant": tenant} for record in STORY for tenant in ("a", "b")])
    graph.load([relation("Maya Chen", "lives_in", "Denver", [said("Denver", turn="11")], tenant="a")])
    assert graph.rows("MATCH (u:User) RETURN u.identifier") == [("a/default",), ("b/default",)]
    assert graph.rows("MATCH (a)-[]->(b) WHERE a.tenant <> b.tenant RETURN count(*)") == [(0,)]
    assert graph.rows("MATCH (c)-[:FIRST_MESSAGE]->() RETURN c.session_id") == [("a/c1",), ("b/c1",)]
    assert graph.rows("MATCH (a {name: 'Maya Chen'})-[:RELATED_TO]->(b) RETURN a.surface_keys, b.type") == [
        ("|maya chen|maya|", "LOCATION")
    ]


def test_what_memx_extracts_loads(memx, graph, root):
    graph.load(memx("--kinds", "relation,memory", root / "examples/chat.jsonl").records)
    homes = graph.rows("MATCH (a:Person)-[r:RELATED_TO]->(b:Location) RETURN a.name, r.type, b.name")
    assert ("User", "LIVES_IN", "Seattle") in homes
