"""Building heroes, weapons and relics with XP under Aaron Councilman's rules."""

import pytest

from solo.rules.councilman.terms import SPECIALIZATIONS

RULES = ("--rules", "councilman")
RICH = "veteran = true\nbudget = 0\nxp = 500"


@pytest.fixture
def ada(write):
    return lambda text="": write("ada.toml", f'rules = "councilman"\nname = "Ada"\n{text}')


def numbers(solo, path):
    return solo.one("hero", "show", path)["numbers"]


def test_six_verbs_and_ten_nouns_make_sixty_specializations(solo, ada):
    table = "\n".join(f"{key} = 1" for key in SPECIALIZATIONS)
    assert numbers(solo, ada(f"budget = 60\n[specializations]\n{table}"))["budget left"] == 0


def test_a_blank_character_has_the_starting_numbers_and_one_free_item(solo, ada):
    found = numbers(solo, ada('budget = 0\n[[items]]\nname = "club"\nuses = "melee"'))
    keys = ("Strength", "Life", "Recovery", "Block", "Speed", "budget left")
    assert [found[key] for key in keys] == [0, 20, 10, 0, "Normal", 0]


@pytest.mark.parametrize(
    ("what", "steps"),
    [
        ("take the advantage", {1: 2, 2: 3}),
        ("strength", {1: 3, 2: 6, 3: 9}),
        ("block", {1: 5, 2: 10, 3: 15, 4: 20, 5: 25}),
        ("know fire", {1: 1, 2: 2}),
        ("experience Night watch", {1: 1, 2: 2}),
        ("speed", {1: 2}),
    ],
)
def test_each_level_costs_what_the_book_says(solo, ada, what, steps):
    path = ada(RICH)
    assert {level: solo.one("advance", what, "--hero", path, "--save")["xp"] for level in steps} == steps


@pytest.mark.parametrize(
    ("what", "by", "xp"),
    [
        *[("life", 20, 30), ("life", 30, 60), ("life", 40, 100), ("life", -10, -10), ("life", -19, -28)],
        *[("recovery", 10, 30), ("recovery", 15, 60), ("recovery", 20, 100), ("recovery", -9, -26)],
        *[("wisdom", -1, -3), ("speed", -1, -2)],
        *[("know fire superhuman", 1, 3), ("know fire simple", 1, 2), ("know fire complex & powerful", 1, 2)],
    ],
)
def test_life_recovery_weaknesses_and_tags_have_their_prices(solo, ada, what, by, xp):
    assert solo.one("advance", what, "--by", by, "--hero", ada(RICH if by > 0 else ""))["xp"] == xp


def test_buying_back_a_weakness_costs_what_it_gave(solo, ada):
    assert solo.one("advance", "wisdom", "--hero", ada("attributes = { wisdom = -1 }"))["xp"] == 3


def test_the_budget_goes_first_and_earned_xp_lift_the_limits(solo, ada):
    path = ada("budget = 30\nattributes = { strength = 2 }")
    assert "for a new hero" in solo.refusal("advance", "strength", "--hero", path)
    path = ada("budget = 11\nxp = 8\nattributes = { strength = 2 }")
    solo("advance", "strength", "--hero", path, "--save")
    assert [numbers(solo, path)[key] for key in ("Strength", "xp", "budget left", "veteran")] == [3, 1, 0, "yes"]
    assert "costs 3 XP, and Ada has 1" in solo.refusal("advance", "wisdom", "--hero", path)
    assert "Only a new hero" in solo.refusal("advance", "life", "--by", -1, "--hero", path)


def test_a_veteran_tags_only_what_is_still_untrained(solo, ada):
    path = ada("veteran = true\nspecializations = { know_fire = 1 }")
    assert "still Human and +0" in solo.refusal("advance", "know fire simple", "--hero", path)


@pytest.mark.parametrize(
    ("features", "beyond_the_basic"),
    [
        ("defensive, defend 2", 3),
        ("melee, defensive", 2),
        ("melee, defensive, attack 2", 2 + 3),
        ("melee, melee dice 2", 4),
        ("ranged, ranged dice 2, ranged d8", 6),
        ("ranged, far", 2),
        ("melee, reach, innate", 5),
        ("experience Old road, life 3, recovery 1, wisdom 1", 6 + 4 + 2),
        ("experience Old road, take the advantage 2", 5),
    ],
)
def test_an_items_features_have_their_prices(solo, features, beyond_the_basic):
    assert solo.one("forge", "thing", *RULES, "--with", features)["xp"] == 1 + beyond_the_basic


def test_defensive_added_to_melee_blocks_but_does_not_defend(solo):
    text = solo.one("forge", "staff", *RULES, "--with", "melee, defensive")["item"]
    assert text == "melee 1d8 by Strength, defensive, attack +1, Block +1"


def test_items_bonuses_do_not_stack_and_a_third_ties_up_xp(solo, ada):
    path = ada("budget = 1\nxp = 0")
    for name in ("coat", "shield"):
        solo("forge", name, "--with", "defensive", "--hero", path, "--save")
    assert numbers(solo, path)["Block"] == 1
    solo("gain", "1 xp", "--hero", path, "--save")
    third = ("forge", "club", "--with", "melee", "--hero", path, "--save")
    assert "tie up" in solo.refusal(*third)
    solo(*third, "--stow")
    assert "ties up" in solo.refusal("equip", "club", "--hero", path)
    solo("gain", "1 xp", "--hero", path, "--save")
    solo("equip", "club", "--hero", path, "--save")
    assert "ties up" in solo.refusal("lose", "1 xp", "--hero", path)


def test_selling_gives_back_all_that_was_paid(solo, ada):
    path = ada(RICH)
    paid = solo.one("forge", "spear", "--with", "melee, reach", "--hero", path, "--save")["xp"]
    assert solo.one("sell", "spear", "--hero", path, "--save")["xp"] == paid == 4
    assert numbers(solo, path)["xp"] == 500


def test_only_an_innate_weapon_grows_and_each_time_costs_one_more(solo, ada):
    items = '[[items]]\nname = "claws"\nuses = ["melee"]\ninnate = true\n[[items]]\nname = "bow"\nuses = ["ranged"]'
    hero = ("--hero", ada(f"veteran = true\n{items}"), "--save")
    assert solo.one("forge", "claws", "--with", "melee dice 2", *hero)["xp"] == 4 + 1
    assert solo.one("forge", "claws", "--with", "attack 2", *hero)["xp"] == 2 + 1
    assert "Only an innate" in solo.refusal("forge", "bow", "--with", "far", *hero)
    assert "cannot be sold" in solo.refusal("sell", "claws", *hero)
    assert "more than one innate" in solo.refusal("forge", "horns", "--with", "melee, innate", *hero)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("attributes = { strength = 3 }", "from -1 to 2 for a new hero"),
        ("veteran = true\nattributes = { strength = 4 }", "from -1 to 3"),
        ("attributes = { strenth = 1 }", "Did you mean 'strength'?"),
        ("max_life = 41", "Life runs from 1 to 40"),
        ("specializations = { juggle_geese = 1 }", "a verb and a noun"),
        ("specializations = { know_fire = 1, 'Know Fire' = 2 }", "given twice"),
        ("budget = 4\nblock = 1", "costs 5 XP, and its budget is 4"),
        ("advantage = -1", "below 0"),
        ('items = [{ name = "pebble" }]', "A relic grants an experience"),
        ('items = [{ name = "bow", uses = ["ranged"], reach = true }]', "Only a melee weapon"),
        ('items = [{ name = "bow", uses = ["ranged"], attack = 0 }]', "built in"),
        ('items = [{ name = "bow", uses = ["ranged"], life = 11 }]', "from 0 to 10"),
        ('items = ["bow"]', "wrong kind of value"),
    ],
)
def test_an_illegal_sheet_is_refused_with_its_rule(solo, ada, text, rule):
    assert rule in solo.refusal("hero", "show", ada(text))


def test_corrections_are_free_and_keep_the_players_spelling(solo, ada):
    path = ada('budget = 1\n[specializations]\n"Know Fire" = 1 # from the forge')
    for words in ("know fire 2", "max life 25", "life 7", "tag know fire complex", "swim yes", "speed fast"):
        solo("hero", "set", *words.split(), "--hero", path)
    found = numbers(solo, path)
    keys = ("Know Fire", "Life", "Complex & Powerful Know Fire", "Swim", "Speed", "budget left")
    assert [found[key] for key in keys] == [2, 7, 1, 1, "Fast", 0]
    assert '"Know Fire" = 2 # from the forge' in path.read_text()


@pytest.mark.parametrize("budget", [10, 30, 60])
def test_random_heroes_spend_their_budget(solo, budget):
    heroes = solo.json("hero", "new", *RULES, "-n", 8, "--seed", "s", "--set", f"budget={budget}")
    assert all(hero["budget"] == budget and 0 <= hero["numbers"]["budget left"] <= 1 for hero in heroes)


def test_an_interview_builds_what_was_answered(solo, tmp_path):
    answers = (
        "she|a smith|str|will|cha|create|fire|complex|know|earth|human|Forge hand|good|hammer|melee|none|mod|tongs|no"
    )
    path = tmp_path / "ada.toml"
    solo.run("hero", "new", *RULES, "--interview", "--name", "Ada", "-o", path, input=answers.replace("|", "\n"))
    hero = solo.one("hero", "show", path)
    assert (hero["specializations"], hero["tags"]) == ({"create_fire": 2, "know_earth": 1}, {"create_fire": "complex"})
    assert (hero["attributes"]["charisma"], hero["wealth"], hero["numbers"]["budget left"]) == (-1, "modest", 12)
