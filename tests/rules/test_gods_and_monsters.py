"""Gods & Monsters: the rulebook's worked examples, and its rules one by one."""

import pytest

from solo.dice.roller import ScriptedRoller
from solo.rules.gods_and_monsters.ailments import Course, Route
from solo.rules.gods_and_monsters.book import Book
from solo.rules.gods_and_monsters.rolls import Record
from solo.rules.gods_and_monsters.sheet import ordinary
from solo.tables.library import Library

RULES = ("--rules", "gods-and-monsters")
ABILITIES = dict.fromkeys(("charisma", "intelligence", "wisdom", "endurance", "agility", "strength"), 10)
# The rulebook's own warrior.
WARRIOR = {"strength": 18, "endurance": 15, "intelligence": 12}


@pytest.fixture
def hero(write):
    """A sheet with every ability at 10, so every reaction but the archetype's own at 4, and survival 5."""

    def hero(more="", name="Ada", archetype="warrior", **abilities):
        scores = "".join(f"{key} = {value}\n" for key, value in (ABILITIES | abilities).items())
        head = f'rules = "gods-and-monsters"\nname = "{name}"\narchetype = "{archetype}"\n'
        return write(f"{name}.toml", f"{head}{more}\n[abilities]\n{scores}")

    return hero


@pytest.fixture
def run(solo):
    def run(line, *sheets):
        heroes = [word for sheet in sheets for word in ("--hero", sheet)]
        return solo.one(*(word.replace("_", " ") for word in line.split()), *RULES, *heroes, "--seed", "s")

    return run


@pytest.fixture
def numbers(solo):
    return lambda sheet: solo.one("hero", "show", sheet)["numbers"]


def targets(result):
    return [each["target"] for each in result["rolls"]]


def after(result):
    return {change["what"]: change["after"] for change in result["changes"]}


@pytest.mark.parametrize(("face", "success", "margin"), [(11, True, 2), (13, True, 0), (18, False, -5)])
def test_strength_13_succeeds_at_or_under_13(run, face, success, margin):
    result = run(f"check --rating 13 --dice {face}")
    assert (result["success"], result["margin"], result["dice"]) == (success, margin, [face])


def test_a_bonus_raises_the_target_and_no_face_is_automatic(run):
    assert run("check --rating 13 --bonus 2 --odds")["odds"] == {"success": "3/4", "failure": "1/4"}
    assert run("check --rating 12 --difficulty a-snap --dice 20")["success"]
    assert not run("check --rating 2 --retries 1 --dice 1")["success"]


def test_a_base_of_6_with_major_15_and_minor_8_is_8(run, hero):
    assert run("check --rating 6 --major 15 --minor 8")["target"] == 8
    assert run("check wisdom --major endurance", hero(endurance=15))["target"] == 12


def test_contributors_go_on_past_the_end_of_their_table():
    book = Book(Library())
    rows = [(book.major(n), book.minor(n), book.special(n)) for n in (1, 12, 18, 22, 23, 25, 26)]
    assert rows == [(-5, -3, 0), (1, 0, 3), (4, 2, 5), (8, 3, 6), (9, 4, 6), (11, 4, 7), (12, 5, 7)]


def test_walls_of_20_40_and_80_feet_cost_1_2_and_3(run):
    assert [run(f"check --rating 10 --obstacle {feet}")["target"] for feet in (19, 20, 40, 80)] == [10, 9, 8, 7]


def test_a_group_rolls_its_median_with_a_bonus_for_each_doubling(run, hero):
    party = [hero(name=name, strength=score) for name, score in (("A", 8), ("B", 10), ("C", 14), ("D", 18))]
    assert run("check strength", *party)["target"] == 12 + 2
    assert run("check --rating 5 --group 1024")["target"] == 15


@pytest.mark.parametrize(("faces", "outcome"), [("5,15", "won"), ("15,5", "lost"), ("1,9", "unsettled")])
def test_only_a_lone_success_settles_a_contest(run, faces, outcome):
    assert run(f"check --rating 10 --against 10 --dice {faces}")["outcome"] == outcome


def test_the_strong_warrior_has_survival_7_and_verve_7(hero, numbers):
    sheet = numbers(hero(**WARRIOR))
    assert [sheet[key] for key in ("survival", "verve", "movement", "fortitude", "health")] == [7, 7, 12, 10, 8]


def test_four_archetypal_hits_drain_verve_then_survival_and_a_night_restores_2(run, hero, numbers):
    sheet = hero("level = 2\ngained_verve = 10", **WARRIOR)
    for points in (5, 6, 7, 4):
        run(f"harm {points} --archetypal --save", sheet)
    assert (numbers(sheet)["verve"], numbers(sheet)["survival"]) == (0, 2)
    assert after(run("rest --dice 1", sheet)) == {"verve": 17, "survival": 4}
    assert after(run("rest --dice 20", sheet)) == {"verve": 17, "survival": 3}


def test_whole_days_of_rest_need_no_roll_and_leave_old_injuries(run, hero):
    result = run("rest --days 3", hero('survival = 4\ninjuries = 3\nold_injuries = 1\nstate = "shock"'))
    assert (result["rolls"], after(result)) == ([], {"survival": 5, "injuries": 1, "state": "awake"})


@pytest.mark.parametrize(
    ("faces", "state"),
    [("2,4", "awake"), ("3,4", "unconscious"), ("2,3,8", "awake"), ("2,3,9", "dying"), ("3,3,10", "unconscious")],
)
def test_injuries_past_survival_call_for_consciousness_and_death_rolls(run, hero, faces, state):
    assert run(f"harm 8 --dice {faces}", hero())["state"] == state


def test_injuries_within_survival_cannot_kill_but_hinder_every_roll(run, hero):
    assert len(run("harm 2 --injuries --save --dice 1", sheet := hero())["rolls"]) == 1
    assert run("check wisdom", sheet)["target"] == 8


def test_food_poisoning_and_three_failed_rolls_make_4_injuries(run, hero):
    result = run("ailment food poisoning --wait 3 --dice 20,20,20,20", hero(endurance=18))
    health = [each["modifiers"] for each in result["rolls"] if each["what"] == "health"]
    assert (result["injuries"], result["ailing"]) == (4, True)
    assert [(each.get("potency", 0), each.get("taken", 0)) for each in health] == [(-3, -4), (-2, 0), (-1, 0), (0, 0)]


def test_five_rounds_of_sleep_gas_with_three_failures_are_6d10_minutes(run):
    assert run("ailment sleep gas --inescapable 5 --dice 20,1,20,1,20")["doses"] == 3
    book, d20s, d10s = Book(Library()), ScriptedRoller([20, 1, 20, 1, 20]), ScriptedRoller([10, 9, 8, 7, 6, 5])
    course = Course(Record(book, d20s, d10s), ordinary(book), book.ailments["sleep gas"], d20s)
    course.expose(Route.TAKEN, 5)
    d10s.finish()
    assert course.minutes == 45


def test_a_chronic_inescapable_ailment_grows_then_needs_no_roll_then_fades(run, hero):
    result = run("ailment common cold --how forced --inescapable 5 --wait 1 --dice 1,1,20,4", hero())
    assert (targets(result), result["doses"], result["ailing"]) == ([3, 2, 1, 4], 3, False)


def test_drink_hinders_agility_and_the_mind_until_it_is_thrown_off(run, hero):
    run("ailment alcohol --wait 1 --dice 20,20 --save", sheet := hero())
    rolls = ("agility", "wisdom", "evasion", "strength")
    assert [run(f"check {what}", sheet)["target"] for what in rolls] == [8, 8, 2, 10]
    assert targets(run("ailment alcohol --dice 7 --save", sheet)) == [7]
    assert run("check agility", sheet)["target"] == 10


@pytest.mark.parametrize(("feet", "dice", "seconds"), [(20, 3, 3), (319, 6, 6), (450, 7, 7), (600, 7, 8)])
def test_a_long_fall_tops_out_at_7d6(run, feet, dice, seconds):
    result = run(f"fall {feet}")
    assert (len(result["dice"]), result["seconds"]) == (dice, seconds)


@pytest.mark.parametrize(
    ("line", "survival", "injuries"),
    [("9 --dice 4,1", 0, 0), ("9 --dice 4,20", 3, 1), ("15 --dice 3,4,1", 3, 0), ("15 --dice 3,4,20", 5, 2)],
)
def test_evasion_softens_a_short_fall_and_spares_the_injuries(run, hero, line, survival, injuries):
    assert run(f"fall {line}", hero())["loss"] == {"verve": 0, "survival": survival, "injuries": injuries}


@pytest.mark.parametrize(("damage", "lasting"), [(1, 1), (10, 1), (11, 2)])
def test_a_tenth_of_phantasmal_damage_outlasts_disbelief(run, hero, numbers, damage, lasting):
    sheet = hero("level = 3\ngained_survival = 10")
    run(f"harm {damage} --phantasm --save", sheet)
    run("disbelieve --dice 1 --save", sheet)
    assert (numbers(sheet)["survival"], numbers(sheet)["phantasmal"]) == (15 - lasting, 0)


def test_an_illusion_that_kills_leaves_its_victim_in_shock(run, hero):
    assert after(run("harm 20 --phantasm --dice 20,1,20", hero())) == {"survival": 3, "state": "shock"}


def test_willpower_halves_an_illusions_penalty(run):
    flags = ("", "--willpower", "--shown", "--unseen")
    assert [run(f"disbelieve --rating 10 --penalty 5 {flag}")["target"] for flag in flags] == [5, 8, 7, 15]


def test_glass_gains_1_to_4_from_a_quarter_inch_to_two_inches(run):
    assert [run(f"withstand glass --inches {n}")["target"] - 4 for n in ("1/8", "1/4", "0.5", 1, 2)] == [0, 1, 2, 3, 4]


def test_an_item_that_fails_loses_survival_from_its_weight(run):
    result = run("withstand paper --against fire --pounds 5 --damage 2 --dice 3")
    assert (result["target"], result["survival"]) == (2, 3)


def test_jumps_of_1_to_7_feet_double_their_penalty(run):
    assert [run(f"jump {feet}")["target"] - 18 for feet in range(1, 8)] == [0, -1, -2, -4, -8, -16, -32]


def test_a_failed_jump_falls_short_and_size_scales_it(run):
    assert run("jump 6 --dice 12")["cleared"] == 4
    assert run("jump 12 --size large --dice 12")["cleared"] == 8
    assert run("jump 6 --across --running --dice 12")["cleared"] == 6


def test_outdoors_a_walk_is_free_and_a_jog_is_like_a_walk_indoors(run):
    speeds = {each["speed"]: (each["reactions"], each["attack"]) for each in run("pace --outdoors")["speeds"]}
    assert [speeds[key] for key in ("walk", "jog", "dash")] == [(0, 0), (-2, 2), (-1, 4)]
    assert run("check evasion --rating 10 --speed jog")["target"] == 6


def test_movement_12_walks_4_mph_for_5_hours_and_24_12_or_6_miles_a_day(run):
    pace = run("pace --movement 12")
    [walk] = [each for each in pace["speeds"] if each["speed"] == "walk"]
    assert (pace["miles_an_hour"], walk["rest_after"], walk["yards_a_minute"]) == (4, "5 hours", 120)
    ways = ("--terrain road", "--terrain hills", "--terrain bog", "--flying", "--light night", "--forced --dice 1")
    assert [run(f"march --movement 12 {way}")["miles"] for way in ways] == [24, 12, 6, 192, 12, 36]


def test_darkness_and_casting_slow_a_character(run):
    assert [run(f"pace --movement 12 {flag}")["movement"] for flag in ("--light dark", "--casting 12")] == [3, 0]


def test_each_skipped_rest_is_harder_and_going_slower_helps(run):
    assert targets(run("push --rests 3 --slower 2 --thirst 1 --dice 1,1,1")) == [7, 5, 3]
    assert (run("march 5")["rolls"], targets(run("march 11 --dice 1,1"))) == ([], [4, 2])


def test_the_faster_side_of_a_chase_gains_1_for_every_3_of_movement(run):
    result = run("chase --foe hare,_movement_17 --dice 11,12")
    assert (targets(result), result["outcome"], result["success"]) == ([10, 12], "escaped", False)
    assert run("chase --foe 4_guards --flee --dice 10,13")["success"]


def test_harm_breaks_concentration_unless_it_is_evaded(solo, run, hero):
    assert after(run("concentrate --save", sheet := hero())) == {"concentrating": "yes", "movement": 5, "defense": -1}
    assert "concentrating" in solo.refusal("jump", 2, "--hero", sheet)
    assert [after(run(f"harm 1 --dice {face}", sheet)).get("concentrating") for face in (4, 5)] == [None, "no"]


def test_the_semi_conscious_lose_agility_and_are_slow_to_answer(run, hero, numbers):
    sheet = hero('state = "semi-conscious"', agility=18)
    assert numbers(sheet)["defense"] == 0
    assert "to respond" in run("check willpower --dice 20", sheet)["text"]


def test_suffocation_rolls_each_minute_once_the_air_is_gone(run, hero):
    assert run("suffocate 10 --breath")["rolls"] == []
    assert targets(run("suffocate 23 --breath --dice 1,1,1")) == [4, 3, 2]
    assert targets(run("suffocate 32 --breath --still --dice 1")) == [4]
    assert run("suffocate 1 --dice 1,20", hero(endurance=3))["buffer"] == 0


def test_searching_takes_two_minutes_a_patch(run):
    result = run("seek --area 250 --speed walk")
    assert (result["minutes"], result["target"]) == (6, 2)


def test_tracking_counts_days_numbers_distance_and_covering(run):
    assert run("track --rating 10 --days 2 --quarry 8 --yards 1760 --covered 1")["target"] == 8
    assert run("track --rating 10 --yards 400 --urban")["target"] == 8
    assert run("track --rating 10 --cover --dice 7")["penalty"] == 3


def test_old_age_begins_at_40_plus_endurance_and_can_be_traded(solo, run, hero):
    sheet = hero("age = 49", wisdom=3)
    assert [run(f"age {years}", sheet)["injuries"] for years in (1, 3, 4)] == [1, 1, 2]
    traded = after(run("age 1 --trade strength", sheet))
    assert (traded["strength"], "old injuries" in traded) == (8, False)
    assert "below 2" in solo.refusal("age", 1, "--trade", "wisdom", "--hero", sheet)


def test_upkeep_charges_weapons_by_the_year_and_armor_by_the_month(solo, run, hero):
    sheet = hero('coins = 400\narmor = "heavy"\nweapon = { name = "axe", die = 8, cost = 50 }')
    month = run("upkeep 30 --mounts 100 --animals 20", sheet)
    assert (month["bill"]["armor"], month["total"], after(month)) == (4, 46, {"coins": 354})
    assert run("upkeep 365 --living poor", sheet)["bill"]["weapon"] == 5
    assert "has 400" in solo.refusal("upkeep", 30, "--living", "lavish", "--hero", sheet)


def test_a_low_face_earns_a_clue_and_an_exact_one_sets_up_a_big_bonus(run, hero):
    sheet = hero()
    assert [after(run(f"check wisdom --dice {face}", sheet)) for face in (3, 4)] == [{"clues": 1}, {}]
    run("check wisdom --dice 10 --save", sheet)
    run("spend set-up --save", sheet)
    assert [run("check wisdom --dice 20 --save", sheet)["target"] for _ in range(2)] == [14, 10]


def test_a_tool_helps_and_a_sure_skill_needs_no_roll_once(run, hero):
    sheet = hero('sure = "Climb"\ninventory = [{ name = "rope", skill = "Climb" }]\nskills = { Climb = 2 }')
    assert run("check climb --save", sheet)["dice"] == []
    assert run("check climb", sheet)["target"] == 13


def test_levels_cost_xp_and_bring_verve_then_survival(solo, run, hero, numbers):
    sheet = hero("xp = 3000")
    run("advance stealth --dice 6 --save", sheet)
    run("advance --dice 4 --save", sheet)
    assert [numbers(sheet)[key] for key in ("level", "verve", "survival", "stealth skill", "xp")] == [3, 11, 9, 2, 0]
    assert "3,000 XP" in solo.refusal("advance", "--hero", sheet)


@pytest.mark.parametrize(
    ("more", "abilities", "rule"),
    [
        ("", {"strength": 19}, "from 3 to 18"),
        ("", {"luck": 9}, "no ability 'luck'"),
        ("", {"archetype": "bard"}, "no archetype 'bard'"),
        ("survival = 9", {}, "from 0 to 5"),
        ("gained_verve = 3", {}, "0 at level 1"),
        ("skills = { lore = 3 }", {}, "from 0 to 2"),
        ("skills = { lore = 2, climb = 2, melee = 2, shoot = 2, throw = 1 }", {}, "has 8 points"),
        ('ailments = [{ name = "sleep gas" }]', {}, "no chronic ailment"),
        ('level = "two"', {}, "whole number"),
    ],
)
def test_an_illegal_sheet_is_refused_with_its_rule(solo, hero, more, abilities, rule):
    assert rule in solo.refusal("hero", "show", hero(more, **abilities))


def test_a_correction_keeps_what_is_missing_and_the_sheet_legal(solo, hero, numbers):
    sheet = hero("survival = 3")
    for words in ("endurance 18", "weapon die 8", "weapon-skill shoot", "armor Heavy", "perception skill +1"):
        solo("hero", "set", *words.split(), "--hero", sheet)
    assert [numbers(sheet)[key] for key in ("survival", "defense", "perception skill")] == [7, 3, 1]
    assert "from 3 to 18" in solo.refusal("hero", "set", "endurance", "+1", "--hero", sheet)


def test_a_wished_archetype_gets_the_best_score(solo):
    abilities = solo.one("hero", "new", *RULES, "--set", "archetype=prophet", "--seed", "s")["abilities"]
    assert abilities["wisdom"] == max(abilities.values())


@pytest.mark.parametrize(
    "line",
    ["check", "check flying --rating 3", "fall high", "jump 99", "ailment gout", "withstand glass --inches 1/0",
     "chase", "march --slower 10", "rest", "contest --ally a --foe b,purple"],
)  # fmt: skip
def test_bad_input_is_refused_in_words(solo, line):
    assert solo.refusal(*line.split(), *RULES)


def test_a_pack_changes_a_house_rule_and_a_bad_one_is_reported(solo, hero, write):
    def pack(key, value):
        row = f'{{ key = "{key}", value = {value}, text = "Ours." }}'
        return "--tables", write("gods-and-monsters.toml", f"[house]\nextend = true\nrows = [{row}]")

    assert solo.one("check", "wisdom", "--hero", hero("prepared = true"), *pack("prepared", 7))["target"] == 17
    checked = solo.run("tables", "check", *RULES, pack("level-die", 0)[1])
    assert "'level-die' cannot be below 1" in checked.output


def test_an_attack_needs_11_plus_attack_less_defense(run, hero):
    def first_line(face):
        return run(f"contest --foe guard,_armor_3 --move attack --dice {face}", hero(**WARRIOR))["rounds"][0]["lines"][
            0
        ]

    assert first_line(13).startswith("Ada hits guard with 13 against 13")
    assert first_line(14).startswith("Ada misses")


def test_defending_and_a_failed_flight_change_what_a_foe_needs(run, hero):
    assert "against 9 " in run("contest --foe guard --move defend", hero())["rounds"][0]["lines"][1]
    assert "against 17 " in run("contest --foe guard --move flee --dice 20", hero())["rounds"][0]["lines"][3]


def test_a_hero_can_flee_or_yield(run, hero):
    assert run("contest --foe snail,_movement_1 --move yield", hero())["outcome"] == "yielded"
    assert (
        run("contest --foe snail" + " --move flee" * 20, hero("level = 8\ngained_verve = 40", agility=18))["outcome"]
        == "escaped"
    )


def test_losing_an_argument_costs_all_verve_and_no_survival(run, hero):
    result = run("contest social --foe judge,_master --auto", hero(charisma=3, wisdom=3))
    assert (result["outcome"], after(result)) == ("lost", {"verve": 0})


def test_venom_and_a_creatures_abilities_come_into_a_fight(run, hero):
    sheet = hero("level = 12\ngained_verve = 60\ngained_survival = 50", strength=3)
    assert "potency -2" in run("contest --foe huge_spider,_survival_99 --auto", sheet)["text"]
    assert "Doorstep lummock: " in run("contest --foe doorstep_lummock,_survival_99 --auto", sheet)["text"]


def test_a_fight_in_a_campaign_takes_up_a_corrected_sheet(solo, tmp_path):
    solo("new", folder := tmp_path / "game", *RULES, "--freeform", "--seed", "s")
    lines = ("contest --foe 'ogre, survival 99'", "hero set state unconscious", "act auto", "rest")
    *_, fought, rested = solo.play(folder, *lines)
    assert fought["result"]["outcome"] == "lost"
    assert after(rested["result"])["state"] == "awake"


def test_an_unconscious_hero_cannot_begin_a_fight(solo, hero):
    sheet = hero('state = "unconscious"')
    assert "awake" in solo.refusal("contest", "--hero", sheet, "--ally", "guard", "--foe", "bandit")
