import pytest

TWINS = '[top]\nrows = [\n"A goose is loose in the bell tower.",\n"Rain.",\n"A swan is loose in the bell tower."]'
MOSTLY_BY_DAY = "[top]\nrows = [" + "".join(f'{{ text = "{n}", unless = "night" }}, ' for n in range(9)) + '"Owls."]'


def extending(key, row):
    return f"[{key}]\nextend = true\nrows = [{row}]"


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("t.toml", TWINS, "line 5, table t.top, row 3: It is nearly the same as row 1"),
        ("t.toml", '[top]\nrows = ["Rain.", "rain."]', "nearly the same as row 1"),
        ("t.toml", '[top]\nrows = ["x", { text = "y", when = "wet", unless = "wet" }]', "never hold together"),
        ("t.toml", MOSTLY_BY_DAY, "nearly empty when the facts are night: 1 of 10"),
        ("people.toml", extending("looks", '{ text = "Glows.", when = "yuong" }'), "Did you mean 'young'?"),
        ("people.toml", extending("looks", '{ text = "Glows.", when = ["old", "child"] }'), "never hold together"),
        ("people.toml", '[loks]\nrows = ["Glows."]', "Did you mean 'looks'?"),
    ],
)
def test_a_weak_table_gets_a_warning_which_strict_makes_a_fault(solo, write, name, source, said):
    path = write(name, source)
    result = solo.run("tables", "check", path)
    assert result.exit_code == 0
    assert result.stderr.startswith("Warning: ")
    assert said in result.stderr
    assert said in solo.refusal("tables", "check", "--strict", path)
    assert solo.one("tables", "check", path)["level"] == "warning"


@pytest.mark.parametrize(
    "source",
    [
        '[top]\ndice = "d2"\nrows = ["Rain.", "Rain."]',
        '[top]\nrows = [{ text = "It is cold in here.", when = "a" }, { text = "It is cold in here.", when = "b" }]',
        '[top]\nrows = ["A goose is loose in the tower.", "The tower has been sold to a goose."]',
    ],
)
def test_rows_that_are_alike_for_a_reason_are_let_off(solo, write, source):
    assert solo.json("tables", "check", write("t.toml", source)) == []
