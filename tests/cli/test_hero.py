import json
import sys
import tomllib
from pathlib import Path

import pytest

from solo.rules.vocabulary import SKILLS

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "hero-version-1.toml"
# As a player might type one: halves of names, any case, comments, and much left out.
SHEET = """\
# My first hero
name = "Ada"  # after Gran
Ancestry = "Human"
coins = 40  # in the left boot
inventory = [
  "rope",  # frayed
  # from Bo
  { name = "soft boots", skill = "stealth", bonus = 1 },
  "torch",  # the last one
]

[[recipes]]
name = "fog flask"
craft = "alchemy"  # smelly
impact = 2

[skills]
"melee / protect" = 3  # from the militia
throw = 2
CLIMB = 3
perception = 3
stealth = 3
lore = 2
bargain = 2
alchemy = 3
animals = 2
intuition = 2
"""
# The skills that a young alchemist's fifteen answers raise.
ANSWERS = "alchemy etiquette animals climb alchemy track melee stealth bargain alchemy stealth perception intuition"
ANSWERS += " machinery bargain"


@pytest.fixture
def ada(write):
    return write("ada.toml", SHEET)


def test_a_version_1_sheet_opens_with_nothing_lost(solo):
    shown, written = solo.one("hero", "show", VERSION_1), tomllib.loads(VERSION_1.read_text(encoding="utf-8"))
    assert {key: shown[key] for key in written} == written
    assert [shown["numbers"][meter] for meter in ("stamina", "composure", "wealth", "resilience")] == [3, 3, 2, 2]


def test_a_sheet_prints_for_the_terminal_and_as_markdown(solo):
    text, markdown = (solo("hero", "show", VERSION_1, "--format", form) for form in ("text", "markdown"))
    for words in ("Odile Brannock", "3 of 4", "torch × 3", "bruised ribs", "fog flask", "taproot", "frost-chill"):
        assert words in text and words in markdown
    assert "## Brawn\n\n- **Shoot/Throw:** 2\n" in markdown


def test_a_typed_sheet_needs_only_what_differs_from_the_usual(solo, ada):
    shown = solo.one("hero", "show", ada)
    assert [shown["skills"][name] for name in ("Melee/Protect", "Acrobatics/Climb", "Musing")] == [3, 3, 1]
    assert shown["talents"] == {"Intuition/Hearthwork": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_saved_on_windows_opens(solo, write, encoding):
    path = write("zoe.toml", SHEET.replace("Ada", "Zoë").replace("\n", "\r\n").encode(encoding))
    assert solo.one("hero", "show", path)["name"] == "Zoë"


def test_a_fighter_with_four_skills_at_4_has_a_point_too_many(solo, write):
    skills = "shoot=4\nclimb=4\nmelee=4\nwrestle=4\nperception=3\nanimals=2\nstealth=2"
    refusal = solo.refusal("hero", "show", write("fighter.toml", f'name = "Hob"\n[skills]\n{skills}'))
    assert "The skills total 31, but a new hero has 30 points" in refusal


@pytest.mark.parametrize(
    ("top", "end", "rule"),
    [
        ("", "musing = 5", "rated from 1 to 4"),
        ("", "musing = 0", "rated from 1 to 4"),
        ("", "protect = 1", "given twice"),
        ("", "musnig = 1", "Did you mean 'Musing'"),
        ("", 'musing = "1"', "whole number"),
        ("", "[advances]\nskills = 2", "Add 2 more"),
        ("", "[talents]\nmelee = 1", "only the one point of an ancestry"),
        ("", "[talents]\nmusing = 2\n[advances]\ntalents = 2", "between 0 and its skill"),
        ("", "[now]\nstamina = 9", "runs from 0 to 3"),
        ("", "[now]\nluck = 1", "no meter 'luck'"),
        ('armor = ["gambeson", "haubergeon"]', "", "one suit of armor"),
        ('armor = "lether"', "", "Did you mean 'leather'"),
        ("shield = true\ntwo-handed = true", "", "no hand for a two-handed weapon"),
        ("tokens = -1", "", "fewer than no tokens"),
        ("social_armor = 7", "", "from 0 to 6"),
        ('runeblocks = ["doom"]', "", "no effect 'doom'"),
        ('pronouns = "plural"', "", "Use she, he, they or it"),
        ("tokns = 1", "", "Did you mean 'tokens'"),
        ("Coins = 1", "", "given twice"),
        ("version = 2", "", "Upgrade solo"),
        ('format = "solo-adventure"', "", "not a hero's sheet"),
    ],
)
def test_an_illegal_sheet_is_refused_with_the_rule_that_it_breaks(solo, write, top, end, rule):
    refusal = solo.refusal("hero", "show", write("bad.toml", f"{top}\n{SHEET}{end}\n"))
    assert rule in refusal and "bad.toml" in refusal


@pytest.mark.parametrize(("entry", "rule"), [("bonus = 1", "names no skill"), ("impact = 9", "impact from 0 to 8")])
def test_an_illegal_item_is_refused(solo, write, entry, rule):
    assert rule in solo.refusal("hero", "show", write("bad.toml", SHEET.replace('skill = "stealth", bonus = 1', entry)))


def test_random_heroes_have_30_points_and_their_ancestrys_talent(solo):
    heroes = solo.json("hero", "new", "-n", 40, "--seed", "s")
    assert {(sum(each["skills"].values()), *each["talents"].values()) for each in heroes} == {(30, 1)}
    assert len({tuple(each["skills"].values()) for each in heroes}) == 40
    assert heroes[:2] == solo.json("hero", "new", "-n", 2, "--seed", "s")


@pytest.mark.parametrize("rating", [1, 4])
def test_skills_that_are_fixed_leave_the_total_at_30(solo, rating):
    fixed = [word for skill in ("melee", "lore", "musing") for word in ("--set", f"{skill}={rating}")]
    for hero in solo.json("hero", "new", "-n", 10, "--seed", "s", "--set", "ancestry=swivet", *fixed):
        assert (hero["skills"]["Musing"], sum(hero["skills"].values()), hero["advances"]["skills"]) == (rating, 30, 0)
        assert hero["talents"] == {"Perception/Escape": 1}


def test_a_new_sheet_opens_as_the_same_hero_and_is_not_overwritten(solo, tmp_path):
    solo("hero", "new", "--seed", "s", "-o", tmp_path / "new.toml")
    assert solo.one("hero", "show", tmp_path / "new.toml") == solo.one("hero", "new", "--seed", "s")
    assert "already exists" in solo.refusal("hero", "new", "-o", tmp_path / "new.toml")


def interview(solo, skills, *last):
    lines = ["Nan", "she", "an alchemist", *(line for skill in skills for line in (f"I like {skill}.", skill)), *last]
    return solo.run("hero", "new", "--interview", "--json", "--seed", "s", input="\n".join(lines) + "\n")


def test_fifteen_answers_make_a_young_alchemist(solo):
    hero = json.loads(interview(solo, ANSWERS.split(), "snuffin", "gamb", "ladle", "shield", "jar, cork").stdout)
    assert list(hero["skills"].values()) == [1, 1, 2, 2, 1, 2, 4, 1, 3, 2, 2, 2, 4, 2, 1]
    assert (list(hero["skills"]), hero["talents"]) == (list(SKILLS), {"Alchemy": 1})
    assert (hero["armor"], hero["shield"], hero["inventory"]) == (["gambeson"], True, ["jar", "cork"])
    assert len(hero["background"]) == 15 and hero["background"][0].endswith("? I like alchemy.")


@pytest.mark.parametrize(("skills", "refusal"), [(["melee"] * 4, "not one of the choices"), (["s"], "could be")])
def test_an_interview_refuses_a_skill_at_4_or_an_unclear_one(solo, skills, refusal):
    result = interview(solo, skills)
    assert result.exit_code == 1 and refusal in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_a_contest_asks_for_each_move_and_again_after_a_slip(ada):
    import pexpect

    words = f"-m solo contest --hero {ada} --foe thug --first heroes --seed s --save".split()
    with pexpect.spawn(sys.executable, words, encoding="utf-8", timeout=60) as terminal:
        for shown, typed in (("Round 1. What", "flail"), ("is not a move", "2"), ("Round 2. What", "auto")):
            terminal.expect_exact(shown)
            terminal.expect_exact("A number, or a move")
            terminal.sendline(typed)
        terminal.expect("The contest is|It is a draw")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


def test_a_sheet_is_changed_only_with_save(solo, ada):
    result = solo.run("harm", "2", "--hero", ada)
    assert "--save" in result.stderr and ada.read_text() == SHEET


def test_saving_rewrites_only_what_changed(solo, ada):
    solo("gain", "2", "silver", "--hero", ada, "--save")
    assert ada.read_text() == SHEET.replace("coins = 40", "coins = 42")


def test_saving_keeps_comments_and_spellings_through_many_changes(solo, ada):
    lines = "gain torch", "gain hat", "gain 5 tokens", "advance melee", "advance lore --talent", "harm 5", "wound"
    for line in (*lines, "gain tonic --recipe alchemy --impact 1", "lose rope", "rest"):
        solo(*line.split(), "--hero", ada, "--save")
    text, shown = ada.read_text(), solo.one("hero", "show", ada)
    for comment in ("My first hero", "after Gran", "in the left boot", "from Bo", "the last one", "smelly"):
        assert f"# {comment}" in text
    assert '"melee / protect" = 4  # from the militia' in text and "rope" not in text
    assert (len(shown["recipes"]), len(shown["wounds"]), shown["advances"]) == (2, 1, {"skills": 1, "talents": 1})


def test_a_meter_written_at_its_highest_follows_a_change_of_armor(solo, write):
    path = write("full.toml", f"{SHEET}\n[now]\nheroism = 6\nstamina = 2  # winded\n")
    solo("gain", "leather", "--hero", path, "--save")
    assert solo.one("hero", "show", path)["numbers"]["heroism"] == 4
    assert path.read_text().endswith("[now]\nstamina = 2  # winded\n")


def test_a_refused_command_leaves_the_sheet_alone(solo, ada):
    solo.refusal("check", "stealth", "--hero", ada, "--spend", "flashback", "--dice", "1", "--save")
    assert ada.read_text() == SHEET


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("coins -15", "coins", 25),
        ("stamina 1", "now", {"stamina": 1}),
        ("set up true", "set_up", True),
        ("Two-Handed YES", "two_handed", True),
        ("melee talent +1", "talents", {"Intuition/Hearthwork": 1, "Melee/Protect": 1}),
        ("ancestry gloamer", "talents", {"Stealth/Track": 1}),
        ("armor leather, leg guards", "armor", ["leather", "leg guards"]),
        ("weapon spanner number 9", "weapon", "spanner number 9"),
        ("name Ada [the] Bold", "name", "Ada [the] Bold"),
    ],
)
def test_any_part_of_a_sheet_can_be_corrected(solo, ada, words, key, value):
    solo("hero", "set", *words.split(), "--hero", ada)
    assert solo.one("hero", "show", ada)[key] == value


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("melee 5", "from 1 to 4"),
        ("intuition talent 0", "The ancestry human gives"),
        ("cons 3", "Did you mean 'coins'"),
    ],
)
def test_a_correction_is_held_to_the_rules(solo, ada, words, rule):
    assert rule in solo.refusal("hero", "set", *words.split(), "--hero", ada)
    assert ada.read_text() == SHEET
