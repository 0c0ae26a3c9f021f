"""Files that name their own conversation are known however their paths are spelt."""

import pytest
from store_chats import add, current, everything, in_any_order

MAYA = "Maya Chen lives in Denver.\n\n"
DAVID = "David Park works at Google.\n\n"
CUE = "00:00:0{0}.000 --> 00:00:0{0}.900\n{1}\n\n"
FILES = {
    "a.md": MAYA * 2 + DAVID,
    "a.srt": "1\n" + CUE.format(1, MAYA.strip()).replace(".000", ",000").replace(".900", ",900"),
    "a.vtt": "WEBVTT\n\n" + CUE.format(1, "<v Ann>I live in Denver.") + CUE.format(2, "<v Bo>I love jazz."),
}


def other_paths(memx):
    yield from ("./notes", memx.folder / "notes", "notes/../notes/")
    (memx.folder / "link").symlink_to("notes")
    yield "link"
    (memx.folder / "notes").rename(memx.folder / "moved")
    yield "moved"


@pytest.mark.parametrize("forgotten", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_another_path_adds_nothing(memx, name, forgotten):
    memx.file(f"notes/{name}", FILES[name])
    add(memx, "notes")
    assert "Denver" in str(current(memx))
    if forgotten:
        memx("forget", "m.db", "--conversation", f"notes/{name}")
    before = [] if forgotten else everything(memx)
    for path in other_paths(memx):
        assert add(memx, path)["turns"] == 0
        assert everything(memx) == before


def test_two_documents_each_keep_a_paragraph_that_they_share(memx):
    add(memx, memx.file("b.md", MAYA))
    add(memx, memx.file("a.md", MAYA + DAVID), "b.md")
    assert in_any_order(everything(memx)) == in_any_order(memx("--resolve", "b.md", "a.md").records)
    memx("forget", "m.db", "--conversation", "a.md")
    assert current(memx) == [MAYA.strip()]


def test_a_document_that_grew_under_another_path_is_forgotten_whole(memx):
    add(memx, memx.file("a.md", MAYA), memx.file("other/a.md", "Priya Raman lives in Austin."))
    add(memx, memx.folder / memx.file("a.md", MAYA + DAVID))
    memx("forget", "m.db", "--conversation", "./a.md")
    assert current(memx) == ["Priya Raman lives in Austin."]
