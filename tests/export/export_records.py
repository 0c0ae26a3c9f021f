"""Records for the tests of the exports, written out so that they do not depend on the extractor."""

AWKWARD = [
    'O\'Neil "the Rock"',
    "back\\slash\\",
    "two\nlines\r\nand\ta tab",
    "</script><script>document.title='ran'</script>",
    "<!--<script>",
    "<img src=x onerror=\"document.title='ran'\">&amp;",
    "=cmd|' /C calc'!A0",
    "=1+1",
    " +1+1",
    "@SUM(1,2)",
    "a;=1+1,b",
    "'}) DETACH DELETE n; //",
    "`:Admin` \\u0027 \\u0060 \\\\u005C",
    "x;\n:exit /* $row {0}",
    "__proto__",
    "Zoë 😀 \u2028 \x1b[0m",
]


def said(text, turn="1", day="2025-03-12", start=0, **more):
    place = {"conversation": "c1", "turn": turn, "speaker": "user", "timestamp": f"{day}T10:00:00Z"}
    return place | {"start": start, "end": start + len(text), "text": text} | more


def record(kind, id, type, evidence, **fields):
    common = {"confidence": 0.9, "stages": ["rules"], "tenant": "default", "owner": "default"}
    return {"kind": kind, "id": id, "type": type, "evidence": evidence} | common | fields


def entity(name, type="person", evidence=None, **fields):
    return record("entity", f"e_{name}", type, evidence or [said(name)], name=name) | fields


def memory(content, type="fact", evidence=None, **fields):
    base = record("memory", f"m_{content}", type, evidence or [said(content)], content=content)
    return base | {"subject": "User"} | fields


def relation(subject, type, object, evidence=None, **fields):
    ends = {"subject": subject, "object": object, "subject_id": f"e_{subject}", "object_id": f"e_{object}"}
    return record("relation", f"r_{subject}{object}", type, evidence or [said(object)], **ends) | fields


def awkward_records():
    """Each awkward text as a name, an alias, a type, a memory, a relation, a speaker and a conversation."""
    for number, text in enumerate(AWKWARD):
        evidence = [said(text, turn=str(number), speaker=text, conversation=text, meta={text: text})]
        yield entity(text, evidence=evidence, aliases=[text + "!"])
        yield entity(f"thing {number}", type=text, evidence=evidence)
        yield memory(text, "preference", evidence, subject=text, category=text, entities=[f"e_{text}"])
        yield relation(text, text, f"thing {number}", evidence)


DENVER = said("I live in Denver", day="2024-05-02", start=4, before="Hi! ", after=", near Maya.")
SEATTLE = said("I moved to Seattle", turn="2")
# A move from Denver to Seattle, as resolve and enrich leave it.
STORY = [
    entity("Denver", "location", [said("Denver", day="2024-05-02", start=14)]),
    entity("Maya Chen", evidence=[said("Maya", day="2024-05-02", start=27)], aliases=["Maya"]),
    entity(
        "Seattle",
        "location",
        [said("Seattle", turn="2", start=11)],
        description="city in Washington",
        wikipedia="https://en.wikipedia.org/wiki/Seattle",
        coordinates={"lat": 47.6, "lon": -122.3},
    ),
    memory(
        "User lives in Denver.",
        evidence=[DENVER],
        predicate="lives in",
        object="Denver",
        entities=["e_Denver"],
        valid_from="2024-05-02T10:00:00Z",
        valid_until="2025-02",
    ),
    memory(
        "User lives in Seattle.",
        evidence=[SEATTLE],
        predicate="lives in",
        object="Seattle",
        entities=["e_Seattle"],
        valid_from="2025-02",
        supersedes=["m_User lives in Denver."],
        embedding=[1, -0.5, 1e-07],
        embedding_model="mini",
    ),
    memory(
        "Maya loves Thai food.",
        "preference",
        [said("She loves Thai food", turn="10", start=20)],
        subject="Maya",
        category="food",
        importance="high",
        tags=["food", "thai"],
        entities=["e_Maya Chen"],
    ),
    relation("User", "lives_in", "Denver", [DENVER], valid_until="2025-02"),
    relation("User", "lives_in", "Seattle", [SEATTLE], valid_from="2025-02"),
]
