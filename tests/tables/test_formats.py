import json

import pytest

from solo.dice.roller import Roller
from solo.tables.drawing import Drawer
from solo.tables.library import Library
from solo.tables.rolling import TableRoller
from solo.tables.writing import as_toml

TREES = "| d4 | Tree |\n|---|---|\n| 1–2 | Café ash |\n| 3–4 | “Elm” |\n"


def rolls(path, *, quickly=True):
    library, results = Library([path]), {}
    for key, table in library.file(path.stem).items():
        roller = TableRoller(Drawer(library, Roller("rows")), table, (), (), unique=False)
        roller.expander, dice = roller.expander if quickly else None, Roller("dice")
        results[key] = [roller.roll(dice).text for _ in range(12)]
    return results


def test_a_file_is_read_as_its_author_meant(sample, write, reading):
    assert reading(write(sample.name, sample.source)) == sample.reading


def test_it_is_read_the_same_as_windows_saves_it(sound_sample, write, reading):
    source = "".join(f"{line}\r\n" for line in ["", *sound_sample.source.split("\n"), ""])
    saved = source.lstrip() if "sep=" in source else source
    assert reading(write(sound_sample.name, saved.encode("utf-16"))) == sound_sample.reading


def test_what_is_imported_rolls_the_same(sound_sample, write):
    path = write(sound_sample.name, sound_sample.source)
    imported = write("out/imported.toml", as_toml(Library([path]).file(path.stem).values()))
    assert rolls(imported) == rolls(path)


def test_the_quick_way_to_roll_gives_what_the_full_way_does(write):
    grammar = {
        "origin": ["#[who:#pet#,#pet#]tale# and #who.a#", "#pet.s# [mood:#pet#]#mood##mood#"],
        "tale": ["#who# meets #pet.a# called #who.replace(o,0)#"],
        "pet": ["owl", "eel", "old #pet#"],
    }
    path = write("g.json", json.dumps(grammar))
    assert rolls(path) == rolls(path, quickly=False)
    assert len(set(rolls(path)["origin"])) > 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end_will_do(write, reading, encoding, end):
    path = write("T.MD", TREES.replace("\n", end).encode(encoding))
    assert reading(path) == "t (d4): 1..2 Café ash / 3..4 “Elm”"


def test_another_encoding_can_be_named(solo, write):
    path = write("t.txt", "ясень\n".encode("cp1251"))
    assert solo("roll", path, "--encoding", "cp1251") == "ясень\n"
    assert "no encoding 'klingon'" in solo.refusal("roll", path, "--encoding", "klingon")


def test_toml_is_read_as_it_is_pasted_and_typed(write, reading):
    rows = 'ROWS = [{ Roll = "01\u201250", Text = "a" }, { roll = "51-00", text = "b" }]'
    source = f'```toml\n[sky]\nDice\xa0= "d100"\n{rows}\n```'
    assert reading(write("t.toml", source)) == "sky (d100): 1..50 a / 51..100 b"


def test_a_push_lasts_for_its_tag_and_gives_the_same_word_each_time(solo, write):
    grammar = {"origin": "#[pet:#animal#]twice# #pet#", "twice": "#pet#=#pet#", "pet": "none", "animal": ["a", "b"]}
    texts = {
        result["text"] for result in solo.json("roll", write("g.json", json.dumps(grammar)), "-n", 30, "--seed", 1)
    }
    assert texts == {"a=a none", "b=b none"}


def test_a_symbol_that_has_only_one_push_keeps_it_after_the_tag(solo, write):
    grammar = {"origin": "#[pet:owl]tale#, said the #pet#", "tale": "I am #pet.a#"}
    assert solo("roll", write("g.json", json.dumps(grammar))) == "I am an owl, said the owl\n"


def test_tracerys_modifiers_inflect(solo, write):
    rule = "#w.a#|#w.s#|#v.ed#|#w.capitalize#|#w.capitalizeAll#|#w.firstS#|#w.uppercase#|#w.inQuotes#|#w.comma#|#e.s#"
    path = write("g.json", json.dumps({"origin": rule, "w": "old fox", "v": "carry", "e": ""}))
    assert solo("roll", path) == 'an old fox|old foxes|carried|Old fox|Old Fox|olds fox|OLD FOX|"old fox"|old fox,|\n'


def test_roll_twice_gives_two_different_rows(solo, write):
    rows = [{"min": n, "max": n, "text": text} for n, text in enumerate(["Ash", "Elm", "Twice"], 1)]
    rows[2]["oracle_rolls"] = [{"oracle": None, "number_of_rolls": 2, "duplicates": "reroll"}]
    path = write("d.json", json.dumps({"datasworn_version": "0.0.10", "dice": "1d3", "rows": rows}))
    texts = {solo.one("roll", path, "--dice", 3, "--seed", seed)["text"] for seed in range(12)}
    assert texts == {"Twice: Ash; Elm", "Twice: Elm; Ash"}


def test_a_gap_is_rolled_again_and_an_overlap_gives_either(solo, write):
    path = write("t.txt", "d6\n1-2 Ash\n2-3 Elm\n6 Yew\n")
    assert solo.one("roll", path, "--odds")["odds"] == {"Ash": "3/8", "Elm": "3/8", "Yew": "1/4"}
    result = solo.run("roll", path, "-n", 60, "--seed", "s", "--json")
    assert {json.loads(line)["total"] for line in result.stdout.splitlines()} == {1, 2, 3, 6}
    assert result.stderr == (
        "Warning: in t.t, no row has 4-5, so that is rolled again; 2 is in more than one row, and gives either.\n"
    )


def test_sixty_six_numbered_rows_are_equally_likely(solo, write):
    path = write("t.txt", "".join(f"{number}. row {number}\n" for number in range(1, 67)))
    assert list(solo.one("roll", path, "--odds")["odds"].values()) == ["1/66"] * 66


def test_a_call_reaches_another_note_of_the_vault_and_is_imported_with_it(solo, write, tmp_path):
    write("vault/.obsidian/app.json", "{}")
    write("vault/beasts/Pets.md", "| Pet |\n|---|\n| Owl |\n^pet\n")
    path = write("vault/camp/Camp.md", "| dice: 1d2 | Camp |\n|---|---|\n| 1-2 | A `dice: [[Pets#^pet]]` |\n")
    assert solo.one("roll", path)["text"] == "A Owl"
    solo("tables", "import", path, "-o", tmp_path / "camp.toml")
    assert solo.one("roll", tmp_path / "camp.toml")["text"] == "A Owl"


def test_a_link_amid_words_is_rolled_only_if_its_note_is_just_a_table(solo, write):
    write("colour.md", "- red\n- red\n")
    write("goblin.md", f"# Goblin\nSmall.\n\nGreen.\n\nRude.\n\n{TREES}")
    path = write("t.md", "| d2 | Foe |\n|---|---|\n| 1-2 | A [colour](colour.md) [goblin](goblin.md) |\n")
    assert solo.one("roll", path)["text"] == "A red goblin"


def test_a_note_that_was_renamed_still_finds_its_own_blocks(solo, write):
    path = write("new.md", "| d2 | A |\n|---|---|\n| 1-2 | `dice: [[Old#^b]]` |\n\n| B |\n|---|\n| Owl |\n^b\n")
    result = solo.run("roll", path)
    assert result.stdout.startswith("Owl")
    assert "there is no note 'Old'" in result.stderr


@pytest.mark.parametrize("own_id", ["abc", "changed-by-the-export"])
def test_a_foundry_link_finds_its_table_in_the_next_file(solo, write, own_id):
    write("hats.json", json.dumps({"_id": own_id, "name": "Hats", "results": [{"text": "Cap", "range": [1, 1]}]}))
    link = {"type": "document", "name": "Hats", "documentUuid": "RollTable.abc", "range": [1, 1]}
    path = write("kit.json", json.dumps({"name": "Kit", "results": [link]}))
    assert solo.one("roll", path)["text"] == "Cap"
    assert solo.one("tables", "show", path)["rows"] == [{"min": 1, "max": 1, "text": "Hats"}]


def test_an_expansion_finds_the_oracles_of_its_ruleset(solo, write):
    def book(id, row):
        return json.dumps({"datasworn_version": "0.1.0", "_id": id, "rows": [{"roll": {"min": 1, "max": 100}, **row}]})

    write("base.json", book("oracle_rollable:base/verb", {"text": "Seek"}))
    path = write("more.json", book("oracle_rollable:more/x", {"text": "[Verb](datasworn:oracle_rollable:base/verb)"}))
    assert solo.one("roll", path)["text"] == "Seek"


def test_a_datasworn_link_that_leaves_out_a_collection_is_followed_if_only_one_table_can_be_meant(solo, write):
    def book(*paths):
        def table(path, **row):
            return {"_id": f"b/oracles/{path}", "dice": "1d1", "rows": [{"min": 1, "max": 1, "text": "Azure", **row}]}

        top = table("ships/top", template={"text": "The {{text:b/oracles/ships/colour}}"})
        oracles = dict(enumerate([top, *map(table, paths)]))
        return write("b.json", json.dumps({"datasworn_version": "0.0.10", "oracles": oracles}))

    assert solo.one("roll", book("ships/name/colour"), "--table", "ships-top")["text"] == "The Azure"
    assert (
        solo.one("roll", book("ships/name/colour", "ships/hull/colour"), "--table", "ships-top")["text"] == "The colour"
    )
