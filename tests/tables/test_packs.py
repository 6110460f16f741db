import re
import shutil
from pathlib import Path

import pytest

PACKS = Path(__file__).parents[2] / "examples" / "packs"
SPACE = PACKS / "space"


def texts(solo, *command, count=30):
    return {result["text"] for result in solo.json(*command, "-n", count, "--seed", "s")}


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("solo.cli.context.own_folder", lambda: tmp_path / "own")
    return tmp_path / "own"


@pytest.mark.parametrize("pack", sorted(PACKS.iterdir()), ids=lambda pack: pack.name)
def test_an_example_pack_has_no_faults(solo, pack):
    assert "No faults" in solo("tables", "check", pack)


def test_a_pack_replaces_a_table(solo):
    assert texts(solo, "complication", "--tables", PACKS / "replace") == {
        "It begins to snow.",
        "You lose a mitten.",
        "A sledge goes by with nobody on it.",
    }


def test_a_pack_extends_a_table(solo):
    themes = texts(solo, "roll", "muse.themes", "--tables", PACKS / "extend")
    assert themes > {"the tide", "a shipwreck"}


def test_a_pack_translates_tables(solo):
    assert all(
        re.fullmatch(r"\w+n · (eine?|die) \w+", text) for text in texts(solo, "muse", "--tables", PACKS / "translate")
    )
    assert solo.one("ask", "how far", "--dice", "1,1", "--tables", PACKS / "translate")["text"] == "Zum Greifen nah."


def test_a_pack_adds_a_scheme(solo):
    made = solo.json("adventure", "--scheme", "fog-bell", "--tables", PACKS / "scheme", "-n", 5, "--seed", "s")
    assert {(adventure["title"], adventure["shape"]) for adventure in made} == {("The Silent Pass", "gauntlet")}


def test_packs_stack_from_the_built_in_to_the_named(solo, write, tmp_path, own_folder):
    solo("new", tmp_path / "game", "--freeform")
    layers = [
        write(f"{folder}/muse.toml", f'[actions]\nrows = ["{folder}"]\n[themes]\nextend = true\nrows = ["x"]')
        for folder in ("own/tables", "game/tables", "named")
    ]
    campaign, named = ("--campaign", tmp_path / "game"), ("--tables", tmp_path / "named")
    tops = [texts(solo, "roll", "muse.actions", *options) for options in ((), campaign, (*campaign, *named))]
    assert tops == [{"own/tables"}, {"game/tables"}, {"named"}]
    assert solo.one("tables", "list", "muse.themes", *campaign, *named)["files"] == ["built-in", *map(str, layers)]


def test_a_table_is_replaced_in_any_letter_case(solo, write):
    pack = write("Complications.TOML", '[Fun]\nrows = ["{WIND}"]\n[wind]\nrows = ["It blows."]')
    assert solo("complication", "--tables", pack) == "It blows.\n"


def test_a_table_in_another_format_replaces_a_built_in_one(solo, write):
    pack = write("muse.md", "## Actions\n- dock\n- dock\n\n## Themes\n- rust\n- rust\n")
    assert solo.one("muse", "--tables", pack)["text"].casefold() == "dock · rust"


def test_files_in_a_folder_that_hold_no_tables_are_passed_over(solo, write):
    write("vault/diary.md", "We went to the mill.\n\nIt was shut.\n")
    write("vault/broken.json", "{")
    result = solo.run("tables", "list", "quince", "--tables", write("vault/deep/fruit.txt", "quince\n").parent.parent)
    assert "fruit.fruit" in result.stdout
    assert "broken.json" in result.stderr and "diary" not in result.stderr


def test_the_generators_draw_on_the_tables_that_they_are_pointed_at(solo):
    assert texts(solo, "place", "--tables", SPACE) == {
        "Relay Nine",
        "the ice docks of Tarn",
        "a drifting hulk",
        "Lantern Station",
    }
    assert {text.split(" · ")[0] for text in texts(solo, "muse", "--tables", SPACE)} == {"Salvage", "Signal", "Board"}
    assert "The air begins to thin." in texts(solo, "complication", "--tables", SPACE)
    for npc in solo.json("npc", "--tables", SPACE, "-n", 10):
        assert all(f"- {name}\n" in (SPACE / "crew.md").read_text("utf-8") for name in npc["name"].split())
        assert npc["trade"] in ("pilot", "hull welder", "medic", "smuggler")


def test_a_space_campaign_meets_no_guilds_and_no_clockwork(solo, tmp_path):
    game, town = tmp_path / "game", re.compile(r"(?i)guild|clockwork|baker|\binn\b|market")
    shutil.copytree(SPACE, game / "tables")
    assert re.search(r" is a (pilot|hull welder|medic|smuggler)\.", solo("new", game, "--freeform", "--seed", "s"))
    moves = ["npc", "keep", "place", "scene", "complication", "muse", "ask is it so", "countdown", "next the airlock"]
    played = solo.play(game, *moves * 6)
    assert not [each["error"] for each in played if "error" in each]
    assert not town.search(" ".join(each["text"] for each in played))
    for command in ("npc", "scene", "complication", "muse"):
        assert not town.search(solo(command, "-n", 60, "--seed", "s", "--campaign", game))
    assert town.search(solo("npc", "-n", 60, "--seed", "s"))


@pytest.mark.parametrize(("command", "said"), [("job", 'jobs = "'), ("adventure", "--freeform"), ("prompts", "town")])
def test_with_the_town_off_a_generator_that_has_no_table_says_so(solo, command, said):
    assert said in solo.refusal(command, "--tables", SPACE)


def test_with_the_town_on_only_what_is_pointed_changes(solo, write):
    write("pack/crew.txt", "Zed\n")
    npc = solo.one("npc", "--tables", write("pack/setting.toml", '[generators]\nnames = "{crew}"').parent)
    assert npc["name"] == "Zed" and npc["says"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ('[generators]\nnmes = "{a.b}"', "Did you mean 'names'?"),
        ('[generators]\nnames = "crew.given"', 'names = "{crew.given}"'),
        ('[generators]\nnames = "{crew.given}"', "no table 'crew.given'"),
        ('[generators]\ntown = "of"', "town = false"),
        ("[generator]\ntown = false", "no table [generators]"),
    ],
)
def test_a_slip_in_the_setting_is_named(solo, write, source, said):
    assert said in solo.refusal("name", "--tables", write("setting.toml", source))


def test_the_guide_works_as_it_is_written(solo, write, tmp_path, monkeypatch):
    guide = (PACKS.parents[1] / "docs" / "importing.md").read_text("utf-8").partition("## From a first table")[2]
    files = re.findall(r"(?s)`(marsh/\w+\.\w+)`.*?```\w+\n(.*?)```", guide)
    assert [write(name, text).name for name, text in files] == ["sounds.txt", "night.toml", "complications.toml"]
    monkeypatch.chdir(tmp_path)
    shutil.copy(PACKS / "scheme" / "scheme-fog-bell.toml", "marsh/scheme-marsh.toml")
    commands = re.findall(r"`solo ([^`]*)`", guide.partition("## Speed")[0])
    assert len(commands) == 5 and all(solo(*command.split()) for command in commands)
    assert any(text.endswith(", very close.") for text in texts(solo, "complication", "--tables", "marsh"))


def test_with_the_town_off_surprises_come_from_the_pack_and_every_offered_move_works(solo, tmp_path):
    shutil.copytree(SPACE, tmp_path / "tables")
    solo("new", tmp_path, "--freeform", "--seed", "s")
    own = {each["text"] for each in solo.json("complication", "-n", 200, "--seed", "s", "--tables", SPACE)}
    start, _, *scenes = solo.play(tmp_path, "settings surprises 100", *["next the dock"] * 12)
    assert {scene["result"]["outcome"] for scene in scenes} == {"altered", "interrupted"}
    assert all(scene["result"]["text"].endswith(tuple(own)) for scene in scenes)
    assert not [each for each in solo.play(tmp_path, *(o["command"] for o in start["options"])) if "error" in each]
