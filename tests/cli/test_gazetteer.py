"""--gazetteer: the user's own names."""

import pytest

TURN = ["The blue falcon rollout is led by Ñandú, Inc."]
LISTED = [("project", "Blue Falcon"), ("organization", "Ñandú, Inc.")]
CLEAN = 'Blue Falcon,project\n"Ñandú, Inc.",organization\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.encode("utf-16"),
        "Blue Falcon\tProject\nÑandú, Inc.\tORG",
        "Blue Falcon;project\nÑandú, Inc.;company\n",
        "Our names\n\nType|Name|Notes\nproject|Blue Falcon|new\norg|Ñandú, Inc.|\n",
    ],
)
def test_lists_as_people_save_them(memx, content):
    run = memx("--stages", "rules", "--gazetteer", memx.file("names.csv", content), stdin=TURN)
    assert run.entities == LISTED


def test_a_listed_name_outranks_the_model(memx):
    names = memx.file("names.csv", "Seattle,project\nJordan,server\n")
    run = memx(
        "--kinds", "entity", "--gazetteer", names, stdin=["We moved to Seattle.", "I met Michael Jordan."]
    )
    assert run.entities == [("project", "Seattle"), ("person", "Michael Jordan")]


def test_the_longest_name_wins_and_everyday_words_are_not_names(memx):
    names = memx.file("names.csv", "Blue,team\nBlue Falcon,project\nIT,team\n")
    run = memx("--stages", "rules", "--gazetteer", names, stdin=["Ask IT if it is blue, or Blue Falcon."])
    assert run.entities == [("team", "IT"), ("project", "Blue Falcon")]


def test_a_hundred_thousand_names(memx):
    names = memx.file("names.csv", "".join(f"Widget {n:x},part\n" for n in range(100_000)))
    run = memx(
        "--stages",
        "rules",
        "--gazetteer",
        names,
        stdin=["Order widget 1869f and widget 0, not widget fffff."],
    )
    assert run.entities == [("part", "Widget 1869f"), ("part", "Widget 0")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Blue Falcon,project\nRed Kite\n", "names.csv:2: a gazetteer line needs a name and a type"),
        ("Blue Falcon,project\nAcme, Inc.,org\n", 'names.csv:2: "Inc." is not a type'),
        (CLEAN.encode("latin-1"), "names.csv:2: not UTF-8"),
    ],
)
def test_a_bad_line_is_named(memx, content, message):
    assert message in memx("--gazetteer", memx.file("names.csv", content), stdin=TURN, status=2).stderr


def test_a_missing_list_is_named(memx):
    assert "absent.csv: cannot read" in memx("--gazetteer", "absent.csv", stdin=TURN, status=2).stderr
