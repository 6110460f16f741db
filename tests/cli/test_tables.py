import pytest


def ranges(dice, *rolls):
    rows = "".join(f'  {{ roll = "{roll}", text = "row {roll}" }},\n' for roll in rolls)
    return f'[top]\ndice = "{dice}"\nrows = [\n{rows}]'


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        (ranges("2d6", "2-4", "7-12"), 1, "no row for 5-6"),
        (ranges("d6", "1-4", "4-6"), 5, "overlaps row 1 on 4"),
        (ranges("d6", "1-3", "4-8"), 5, "cannot roll 8"),
        (ranges("d6", "1-3", "6-4"), 5, "runs backwards"),
        (ranges("d66", "11-36", "42-66"), 1, "no row for 41"),
        (ranges("d6!", "1-5", "7-11"), 1, "or more"),
        ('[top]\nrows = [\n"fine",\n"{wnid}"]\n[wind]\nrows = ["x"]', 4, "Did you mean 'wind'?"),
        ('[top]\nrows = ["{patron.thye}"]', 2, "Did you mean 'patron.they'?"),
        ('[top]\nrows = ["{b}"]\n[b]\nrows = ["{top}"]', 1, "t.top -> t.b -> t.top"),
        ('[top]\nrows = [\n{ text = "x", wieght = 2 }]', 3, "Did you mean 'weight'?"),
        ('[top]\nrows = [{ txet = "x" }]', 2, "Did you mean 'text'?"),
        ('[top]\ndcie = "d6"\nrows = ["x"]', 2, "Did you mean 'dice'?"),
        ('[top]\nrows = ["x",\n"y]', 3, "straight quote"),
        ('[top]\nrows = ["{top|plurl}", "x"]', 2, "Did you mean 'plural'?"),
        ('[top]\nrows = ["a { b"]', 2, "no partner"),
        ('[top]\nrows = ["{d1!}"]', 2, "never end"),
        ('[top]\nrows = [{ text = "x", weight = 0 }]', 2, "above 0"),
        ('[top]\nrows = ["{b#cost}"]\n[b]\nrows = [{ text = "x", tags = ["coast"] }]', 2, "Did you mean 'coast'?"),
        ('[top]\nextend = true\nrows = ["x"]', 1, "no earlier table"),
        ("[top]\nrows = []", 1, "no list of rows"),
    ],
)
def test_a_fault_is_reported_with_its_file_line_and_mend(solo, write, source, line, said):
    path = write("t.toml", source)
    message = solo.refusal("tables", "check", path)
    assert f"{path}, line {line}" in message
    assert said in message


def test_every_fault_of_a_folder_is_reported_at_once(solo, write):
    write("pack/a.toml", '[top]\nrows = ["{x}", "{y}"]')
    folder = write("pack/b.toml", "[top").parent
    assert "3 faults" in solo.refusal("tables", "check", folder)


def test_a_field_of_ones_own_is_no_fault(solo, write):
    source = '[top]\nfields = ["weigh"]\nrows = [{ text = "x", smell = "tar", role = "cook", height = 2, weigh = 2 }]'
    assert "No faults" in solo("tables", "check", write("t.toml", source))


def test_the_shipped_tables_are_clean(solo):
    assert "No faults" in solo("tables", "check", "--strict")


def test_show_gives_each_rows_range(solo, write):
    path = write("t.toml", ranges("2d6", "<=6", "7+") + '\n[bare]\nrows = ["x", "y"]')
    top, bare = solo.json("tables", "show", path)
    assert (top["id"], top["name"], top["dice"], bare["dice"]) == ("t.top", "top", "2d6", None)
    assert [(row["min"], row["max"]) for row in top["rows"] + bare["rows"]] == [(None, 6), (7, None), (1, 1), (2, 2)]
    assert "7+  row 7+" in solo("tables", "show", path)


def test_list_says_where_a_table_comes_from(solo, write):
    path = write("people.toml", '[looks]\nextend = true\nrows = ["Glows."]')
    assert solo.one("tables", "list", "people.looks", "--tables", path)["files"] == ["built-in", str(path)]
    assert "mother-dough" in solo("tables", "list")


def test_a_mistyped_table_or_command_gets_the_nearest_match(solo):
    assert "'people.looks'" in solo.refusal("tables", "show", "people.lokos")
    assert "'adventure'" in solo.refusal("advneture", status=2)


def test_a_file_of_unrelated_tables_says_how_to_name_one(solo, write):
    assert "t.toml --table a" in solo.refusal("roll", write("t.toml", '[a]\nrows = ["x"]\n[b]\nrows = ["y"]'))


def test_a_missing_pack_is_named(solo, tmp_path):
    assert "nowhere" in solo.refusal("tables", "list", "--tables", tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("countdown.toml", '[rule]\nrows = [{ text = "x", ad = 2, dice = "d6" }]', "Did you mean 'add'?"),
        ("countdown.toml", '[rule]\nrows = [{ text = "x", add = 1, dice = "dd" }]', "Write dice like"),
        ("places.toml", '[kinds]\nrows = ["A barn."]', "'key' is missing"),
        ("oracle.toml", '[pools]\nrows = [{ key = 0, text = "x", sides = [4] }]', "No row has the key '1'"),
        ("lives.toml", '[secrets]\nrows = [{ text = "Is old.", when = "old" }]', "No row fits"),
    ],
)
def test_check_holds_an_override_to_what_its_generator_needs(solo, write, name, source, said):
    assert said in solo.refusal("tables", "check", write(name, source))


def test_a_generators_simpler_tables_can_be_replaced_by_bare_rows(solo, write):
    pack = write("complications.toml", '[fun]\nrows = ["It rains."]')
    assert solo("complication", "--tables", pack) == "It rains.\n"


def test_too_few_names_for_a_cast_are_refused(solo, write):
    assert "too few names" in solo.refusal(
        "adventure", "--tables", write("names.toml", '[given]\nrows = ["Ann", "Bo"]')
    )
