import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("dice", "faces", "shown"),
    [
        ("d20", "17", "17   [17]"),
        ("2d6+1", "3,4", "8   [3 4] + 1"),
        ("4D6 KH 3", "6,1,4,3", "13   [6 (1) 4 3]"),
        ("2d20kl1", "15,4", "4   [(15) 4]"),
        ("3d6!", "6,6,2,1,3", "18   [6!6!2 1 3]"),
        ("d%", "00", "100   [100]"),
        ("d66", "3,5", "35   [3,5]"),
        ("4dF", "+,-,0,+", "1   [+ - 0 +]"),
        ("(d4 + 2) x 10", "3", "50   ([3] + 2) * 10"),
        ("2 + 3 * d4 - (1 - d6)", "2,5", "12   2 + 3 * [2] - (1 - [5])"),
    ],
)
def test_a_roll_shows_each_die(solo, dice, faces, shown):
    assert solo("roll", dice, "--dice", faces) == f"{dice} = {shown}\n"


def test_dice_need_no_quotes(solo):
    assert solo.one("roll", "2d6", "-1", "+", "d4", "--dice", "1,2,3")["total"] == 5


def test_the_seed_shown_repeats_the_roll(solo):
    first = solo.run("roll", "20d20")
    assert solo("roll", "20d20", "--seed", first.stderr.split()[-1]) == first.stdout


def test_a_batch_rolls_independently(solo):
    assert {result["total"] for result in solo.json("roll", "d6", "-n", 100, "--seed", "s")} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("d1!", "never end"),
        ("999999999d6", "too many dice"),
        ("d99999999999999999999", "too large"),
        ("d0", "0 sides"),
        ("2d6kh3", "keep 3 of 2"),
        ("(2d6", "never closes"),
        ("2d6 3", "only a space"),
        ("2d6+", "ends too soon"),
        ("4d6 drop lowest", "cannot be read"),
        ("(" * 500 + "d6", "deep"),
        ("+".join(["1"] * 5000), "parts"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(solo, dice, cause):
    assert cause in solo.refusal("roll", dice)


def test_wrong_faces_name_the_dice_needed(solo):
    assert "d4, d6, d6" in solo.refusal("roll", "d4+2d6", "--dice", "1,2")
    assert "no face 5" in solo.refusal("roll", "d4", "--dice", "5")


def test_a_mistyped_option_is_wrong_usage(solo):
    assert "'--odds'" in solo.refusal("roll", "d6", "--ods", status=2)


def test_odds_are_exact_in_json_and_charted_in_text(solo):
    assert solo.one("roll", "2d2", "--odds") == {"odds": {"2": "1/4", "3": "1/2", "4": "1/4"}}
    assert solo.one("roll", "d6!", "--odds")["odds"]["19+"] == "1/216"
    bars = [line.count("█") for line in solo("roll", "2d2", "--odds").splitlines()[2:]]
    assert bars == [10, 20, 10]


@pytest.mark.parametrize(("options", "unused"), [([], {"rich"}), (["--json"], {"rich", "jinja2"})])
def test_rolling_dice_imports_no_heavy_package_that_it_does_not_use(options, unused):
    command = [sys.executable, "-X", "importtime", "-m", "solo", "roll", "2d6", *options]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.split("|")[-1].strip() for line in lines}
    assert "click" in imported
    assert not imported & {*unused, "solo.story.adventure"}


SEVERAL = "## Red hats\n| d2 | Hat |\n|-|-|\n| 1-2 | Cap |\n\n## Red boots\n| d2 | Boot |\n|-|-|\n| 1-2 | Clog |\n"


def test_a_file_of_several_tables_lists_them(solo, write):
    path = write("kit.md", SEVERAL)
    assert "red-hats, red-boots" in solo.refusal("roll", path)
    assert [table["id"] for table in solo.json("tables", "list", path)] == ["kit.red-hats", "kit.red-boots"]


@pytest.mark.parametrize("words", [["--table", "red-boots"], ["--table", "2"], ["RED", "Boots"], ["boot"]])
def test_one_is_named_by_key_number_name_or_part(solo, write, words):
    assert solo.one("roll", write("kit.md", SEVERAL), *words)["text"] == "Clog"


def test_a_name_that_fits_two_tables_or_none_is_refused(solo, write):
    path = write("kit.md", SEVERAL)
    assert "could be several" in solo.refusal("roll", path, "red")
    assert "Did you mean 'red-hats'?" in solo.refusal("roll", path, "red-hast")


def test_a_dash_reads_standard_input(solo):
    assert solo.run("roll", "-", "--dice", 3, input="1-2 Ash\n3-4 Elm\n").stdout == "Elm   [d4 = 3]\n"


def test_an_edit_shows_in_the_very_next_roll(solo, write):
    assert [solo("roll", write("t.txt", row)) for row in ("Ash\n", "Elm\n")] == ["Ash\n", "Elm\n"]


def test_the_shell_keeps_its_standard_input(solo, tmp_path):
    solo("new", tmp_path, "--freeform")
    _, refused, rolled = solo.play(tmp_path, "roll -", "roll d1")
    assert "standard input" in refused["error"]
    assert rolled["result"]["total"] == 1


def test_faces_on_a_table_that_counts_from_nought_get_a_warning(solo, write):
    result = solo.run("roll", write("t.txt", "0-4 Ash\n5-9 Elm\n"), "--dice", 5)
    assert result.stdout == "Ash   [d10-1 = 4]\n"
    assert "counts from 0" in result.stderr


@pytest.mark.parametrize("what", ["4d6kh3+2", "3d6!", "4dF", "d66", "t.txt", "g.json"])
def test_a_long_run_begins_as_a_single_roll_does(solo, write, monkeypatch, what):
    write("g.json", '{"origin": ["#a# [x] #a.s#"], "a": ["owl", "eel", "fox"]}')
    monkeypatch.chdir(write("t.txt", "1-2 {Ash}\n3-4 [/elm]\n").parent)
    many = solo("roll", what, "--seed", "s", "-n", 250).splitlines(keepends=True)
    assert (len(many), many[0]) == (250, solo("roll", what, "--seed", "s"))


def test_import_writes_toml_that_rolls_the_same_and_replaces_nothing(solo, write, tmp_path):
    path, out = write("t.csv", "d6,Tree\n1-2,{Ash}\n4-6,Elm\n"), tmp_path / "out.toml"
    solo("tables", "import", path, "-o", out)
    assert '{ roll = "1-2", text = "{{Ash}}" },' in out.read_text("utf-8")
    assert solo("roll", out, "-n", 20, "--seed", "s") == solo("roll", path, "-n", 20, "--seed", "s")
    assert "--force" in solo.refusal("tables", "import", path, "-o", out)
    assert ".toml" in solo.refusal("tables", "import", path, "-o", tmp_path / "out.csv", status=2)
