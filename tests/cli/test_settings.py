"""Flags, MEMX_* variables and the config file."""

import pytest

CONFIG = "xdg-config/memx/config.yaml"


def tenant(memx, *args, **options):
    return memx("turns", *args, stdin=["hello"], **options).records[0]["tenant"]


def test_flag_then_variable_then_file(memx):
    assert tenant(memx) == "default"
    memx.file(CONFIG, "tenant: file\n")
    assert tenant(memx) == "file"
    assert tenant(memx, env={"MEMX_TENANT": ""}) == "file"
    assert tenant(memx, env={"MEMX_TENANT": "variable"}) == "variable"
    assert tenant(memx, "--tenant=first", "--tenant", "flag", env={"MEMX_TENANT": "variable"}) == "flag"


def test_a_named_config_file_replaces_the_usual_one(memx):
    memx.file(CONFIG, "not: valid\n")
    name = memx.file("other.yaml", "\ufeff# mine\r\nTenant: other\r\n")
    assert tenant(memx, "--config", name) == "other"
    assert tenant(memx, env={"MEMX_CONFIG": name}) == "other"
    assert tenant(memx, "--config", "/dev/null") == "default"


def test_no_config_is_read_from_the_working_folder(memx):
    for name in ("config.yaml", "memx.yaml", "memx/config.yaml"):
        memx.file(name, "tenant: planted\n")
    assert tenant(memx, env={"XDG_CONFIG_HOME": ".", "HOME": str(memx.folder)}) == "default"


def test_a_verbs_section_outranks_the_top_level_and_binds_no_other_verb(memx):
    memx.file(CONFIG, "turns:\n  tenant: section\ntenant: top\nmerge: union\n")
    assert tenant(memx) == "section"
    assert memx("--stages", "rules", stdin=["mail a@example.org"]).records[0]["tenant"] == "top"


@pytest.mark.parametrize("roles", ["[user, tool]", "user, tool", "\n  - User\n  - tool"])
def test_lists_and_mappings_in_the_file(memx, roles):
    memx.file(CONFIG, f"roles: {roles}\nmin_length: 2\nfield:\n  content: body\n")
    turns = [{"role": role, "body": role} for role in ("user", "bot", "tool")] + [
        {"role": "user", "body": "x"}
    ]
    assert [turn["content"] for turn in memx("turns", stdin=turns).records] == ["user", "tool"]


def test_a_flag_turns_off_a_switch_that_the_file_set(memx):
    memx.file(CONFIG, "strict: yes\n")
    memx("turns", stdin='{"text":"a"}\n{', status=2)
    memx("turns", "--strict=false", stdin='{"text":"a"}\n{', status=1)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--min-confidense", "1"], "unknown option '--min-confidense'; did you mean '--min-confidence'?"),
        (["-stats"], "did you mean '--stats'?"),
        (["--zzzzzz"], "unknown option '--zzzzzz'; see --help"),
        (["--min-confidence", "70"], "--min-confidence: '70' is not a number from 0 to 1"),
        (["--min-confidence", "nan"], "not a number from 0 to 1"),
        (["--jobs", "0"], "--jobs: '0' is not a whole number of 1 or more"),
        (["--context", "-3"], "not a whole number"),
        (["--merge", "casade"], "did you mean 'cascade'?"),
        (["--stages", "rules,spicy"], "did you mean 'spacy'?"),
        (["--stages", "rules,rules"], "named twice"),
        (["--tenant"], "--tenant"),
        (["--tenant", "--strict"], "--tenant: the value is missing before --strict"),
        (["help", "trns"], "did you mean 'turns'?"),
        (["--tenant", ""], "--tenant: the value is empty"),
        (["--config", "gone.yaml"], "gone.yaml: No such file"),
        (["--config", "."], "Is a directory"),
        (["trns"], "did you mean 'turns'?"),
        (["--quiet", "turns"], "the verb 'turns' must come first"),
    ],
)
def test_wrong_usage_names_its_cause(memx, args, message):
    run = memx(*args, status=2)
    assert message in run.stderr
    assert run.stdout == ""


def test_a_wrong_variable_is_named(memx):
    assert "MEMX_JOBS: 'many' is not" in memx(env={"MEMX_JOBS": "many"}, status=2).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "jobs: 1\nmin_confidense: 1\n",
            "c.yaml:2: unknown key 'min_confidense'; did you mean 'min-confidence'?",
        ),
        ("turns:\n  merge: union\n", "c.yaml:2: unknown key 'merge'"),
        ("extrct:\n  jobs: 1\n", "did you mean 'extract'?"),
        ("stages: []\n", "c.yaml:1: stages: the value is empty"),
        ("tenant: ''\n", "c.yaml:1: tenant: the value is empty"),
        ("jobs: lots\n", "c.yaml:1: jobs: 'lots' is not a whole number"),
        ("tenant: [a, b]\n", "c.yaml:1: tenant: expected a single value"),
        ("kinds: [entity\n", "not YAML"),
        ("jobs = 2\n", "c.yaml:1: expected lines of the form 'key: value'"),
    ],
)
def test_a_wrong_config_file_is_named_with_its_line(memx, text, message):
    assert message in memx("--config", memx.file("c.yaml", text), status=2).stderr


def test_the_example_config_takes_effect(memx, root):
    records = memx("--config", root / "examples/config.yaml", stdin=["Hello. I live in Seattle."]).records
    assert [(r["kind"], r["tenant"]) for r in records] == [("memory", "acme"), ("relation", "acme")]
    assert records[0]["evidence"][0]["before"] == "Hello. "


def test_a_section_may_be_empty(memx):
    memx.file(CONFIG, "tenant: top\nturns:\n  # tenant: section\n")
    assert tenant(memx) == "top"
