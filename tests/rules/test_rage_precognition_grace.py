"""Rage, Precognition, Grace, through its commands."""

import json
from fractions import Fraction

import pytest

NAME = "rage-precognition-grace"
RULES = ("--rules", NAME)
WIZARD = {"type": "wizard", "precognition": 12, "skills": {"wizard": 1}}
RACES = {
    "human": (8, 8, 8, 8), "witch": (7, 10, 10, 5), "ratling": (9, 8, 11, 4), "giant": (13, 7, 8, 4),
    "faerie": (6, 11, 11, 4),
}  # fmt: skip


@pytest.fixture
def sheet(write):
    """Unless told otherwise, a Human Warrior whose modifiers are all 0, and who has earned whatever she has."""

    def sheet(name="Ada", skills=None, **given):
        data = {"rules": NAME, "name": name, "race": "human", "type": "warrior", "spent_xp": 999}
        data |= {"rage": 10, "precognition": 10, "grace": 11} | given
        lines = [f"{key} = {json.dumps(value)}" for key, value in data.items()]
        lines += ["[skills]", *(f'"{key}" = {rank}' for key, rank in (skills or {}).items())]
        return write(f"{name}.toml", "\n".join(lines) + "\n")

    return sheet


def numbers(solo, path):
    return solo.one("hero", "show", path)["numbers"]


def changes(result):
    return {change["what"]: change["after"] for change in result["changes"]}


def test_a_wizard_just_casts_and_her_burn_makes_the_next_spell_harder(solo, sheet):
    path = sheet(**WIZARD, spells=["commune"])
    cast = solo.one("cast", "commune", "--hero", path, "--dice", "4,2", "--save")
    assert (cast["total"], cast["success"], changes(cast)["Precognition"]) == (8, True, 9)
    assert solo.one("cast", "commune", "--hero", path, "--odds")["odds"]["success"] == "7/12"
    failed = solo.one("cast", "commune", "--hero", path, "--dice", "4,2")
    assert (failed["total"], failed["success"], failed["changes"]) == (7, False, [])


def test_only_the_shortfall_of_burn_wounds_and_armor_hinders_casting(solo, sheet):
    path = sheet(**WIZARD, spells=["commune"], burn=11, armor="padded")
    cast = solo.one("cast", "commune", "--hero", path, "--dice", "6,5")
    assert (cast["total"], changes(cast)["Precognition"], changes(cast)["Rage"]) == (8, 0, 8)


@pytest.mark.parametrize("kind", ["wizard", "ranger"])
def test_a_witch_who_is_a_wizard_or_ranger_starts_at_rank_1(solo, kind):
    hero = solo.one("hero", "new", *RULES, "--set", "race=witch", "--set", f"type={kind}", "--seed", "s")
    assert (hero["skills"]["wizard"], hero["spent_xp"]) == (1, 0)


@pytest.mark.parametrize(
    ("wounds", "state"), [(9, "conscious"), (10, "unconscious"), (20, "unconscious"), (21, "dead")]
)
def test_rage_10_and_grace_11_fall_at_10_wounds_and_die_at_21_whatever_the_armor(solo, sheet, wounds, state):
    assert numbers(solo, sheet(wounds=wounds, armor="platemail"))["state"] == state


@pytest.mark.parametrize("race", RACES)
def test_every_race_totals_32(solo, race):
    *traits, points = RACES[race]
    listed = solo.one("catalog", race, *RULES)["entries"][0]["text"]
    assert listed.startswith(f"{'/'.join(map(str, traits))} and {points} points")
    for hero in solo.json("hero", "new", *RULES, "--set", f"race={race}", "-n", 4, "--seed", "s"):
        assert (hero["rage"] + hero["precognition"] + hero["grace"], hero["spent_xp"]) == (32, 0)


def test_the_ways_to_roll_each_total_or_more(solo):
    odds = [solo.one("check", *RULES, "--rating", 8 - total, "--odds")["odds"]["success"] for total in range(3, 13)]
    assert [Fraction(each) * 36 for each in odds] == [35, 33, 30, 26, 21, 15, 10, 6, 3, 1]


@pytest.mark.parametrize(
    ("dice", "damage"), [("3,3,5", 6), ("3,3,6,1,1", 7), ("3,3,6,3,3,2", 9), ("3,3,6,3,3,6,6,1", 20), ("3,2", 0)]
)
def test_a_weapons_first_6_needs_a_second_hit_and_strength_is_added_once(solo, dice, damage):
    given = ("--rating", 9, "--against", 7, "--strength", 2, "--toughness", 1)
    assert solo.one("attack", *RULES, *given, "--dice", dice)["damage"] == damage


def test_damage_adds_a_second_hand_and_the_rage_modifier_as_wounds_leave_it(solo, sheet):
    def damage(**given):
        path = sheet(rage=12, weapon="spear", **given)
        return solo.one("attack", "--hero", path, "--against", 1, "--dice", "6,6,3")["damage"]

    assert [damage(), damage(shield="buckler"), damage(wounds=4)] == [6, 5, 4]


@pytest.mark.parametrize(
    ("skills", "grace", "cv"),
    [({}, 2, 4), ({"leather armor": 0}, 5, 5), ({"leather armor": 1, "shields": 3}, 10, 7)],
)
def test_encumbrance_lowers_grace_and_only_through_it_the_combat_value(solo, sheet, skills, grace, cv):
    found = numbers(solo, sheet(armor="studded leather", shield="shield", skills=skills | {"peasant": 0}))
    assert (found["Grace"], found["CV"], found["Toughness"]) == (grace, cv, 3)


@pytest.mark.parametrize(("main", "penalties"), [("hand axe", (-6, -4, -2, 0)), ("rapier", (-6, -3, 0, 0))])
def test_ranks_lessen_the_dual_wield_penalty_and_faster_in_florentine(solo, sheet, main, penalties):
    for rank, penalty in enumerate(penalties):
        path = sheet(weapon=main, off_hand="dagger", skills={"dual wield": rank})
        assert f"Both at once  CV {penalty:+}" in solo("hero", "show", path)


def test_a_check_adds_trait_ranks_knack_and_tool_and_the_unskilled_penalty_goes_by_race(solo, sheet):
    def added(skill, **given):
        return solo.one("check", skill, "--hero", sheet(**given), "--dice", "1,2")["modifiers"]

    assert added("climb") == {"unskilled": -2}
    assert added("climb", race="giant", rage=13, skills={"barbarian": 0}) == {"Rage": 1, "unskilled": -3}
    assert added("rage", skills={"strong": 2}) == {"rank": 2}
    assert added("eagle eye") == {}
    assert added("stealth", knacks=["stalk"], prepared=True) == {"knack": 2, "prepared": 3}


def test_a_double_earns_a_clue_and_a_high_total_sets_a_hero_up(solo, sheet):
    earned = [changes(solo.one("check", "rage", "--hero", sheet(), "--dice", dice)) for dice in ("1,1", "6,5", "6,6")]
    assert earned == [{"clues": 1}, {}, {"clues": 1, "set up": "yes"}]


def test_opposed_odds_give_ties_to_the_player_and_nothing_to_two_failures(solo):
    odds = solo.one("check", *RULES, "--rating", 0, "--against", 0, "--odds")["odds"]
    success, failure, stalemate = (Fraction(odds[key]) for key in ("success", "failure", "stalemate"))
    assert (stalemate, success - failure) == (Fraction(21, 36) ** 2, Fraction(25 + 16 + 9 + 4 + 1, 36**2))


@pytest.mark.parametrize(
    ("given", "rule"),
    [
        ({"rage": 7}, "at least 8 Rage"),
        ({"race": "faerie", "precognition": 11}, "never has more than 9 Rage"),
        ({"rage": 12, "spent_xp": 0}, "trait points: 1), which costs 25 XP"),
        ({"skills": {"climb": 3}, "spent_xp": 0}, "skills or ranks: 1), which costs 10 XP"),
        ({"type": "wizard"}, "has Wizard at rank 0"),
        ({"skills": {"leather armor": 0, "chain armor": 1}}, "needs Leather Armor"),
        ({"spells": ["fireball"]}, "needs Precognition 13"),
        ({"weapon": "maul"}, "needs Rage 16"),
        ({"weapon": "short bow", "shield": "buckler"}, "takes both hands"),
        ({"off_hand": "dagger", "shield": "buckler"}, "both a second weapon and a shield"),
        ({"skills": {"snaek": 0}}, "Did you mean 'Sneak'?"),
        ({"knacks": ["archer"]}, "cannot be a knack"),
        ({"wounds": -1}, "cannot be below 0"),
    ],
)
def test_an_illegal_sheet_is_refused_with_the_rule_that_it_breaks(solo, sheet, given, rule):
    assert rule in solo.refusal("hero", "show", sheet(**given))


def test_an_interview_follows_the_answers(solo):
    answers = ["she", "a smith", "giant", "warrior", "3", "0", "barb", "leather", "chain", "swim", "cook", "none"]
    typed = "\n".join([*answers, "maul", "leather", ""])
    hero = json.loads(solo.run("hero", "new", *RULES, "--name", "Ada", "--interview", "--json", input=typed).stdout)
    assert [hero[key] for key in ("rage", "grace", "weapon", "armor", "coins")] == [16, 9, "Maul", "Leather", 6]
    assert hero["skills"] == {"barbarian": 1, "leather_armor": 0, "chain_armor": 0, "swim": 0}


@pytest.mark.parametrize(
    ("kind", "prices"), [("warrior", [10, 20, 25]), ("wizard", [20, 10, 25]), ("ranger", [25, 0, 25])]
)
def test_each_type_pays_its_own_prices(solo, tmp_path, kind, prices):
    path = tmp_path / "ada.toml"
    solo("hero", "new", *RULES, "--set", "race=witch", "--set", f"type={kind}", "--seed", "a", "-o", path)
    assert "and" in solo.refusal("advance", "grace", "--hero", path).partition("costs 25 XP")[2]
    solo("hero", "set", "xp", "60", "--hero", path)
    paid = [solo.one("advance", what, "--hero", path, "--save")["xp"] for what in ("lion heart", "flare", "grace")]
    assert (paid, numbers(solo, path)["xp"]) == (prices, 60 - sum(prices))


def test_corrections_cost_nothing_and_leave_a_sheet_that_opens(solo, sheet):
    path = sheet(spent_xp=0, skills={"Eagle-Eye": 0})
    for words in ("eagle eye +1", "precognition 13", "fireball yes", "race witch", "weapon short sword", "gold 5"):
        solo("hero", "set", *words.split(), "--hero", path)
    hero = solo.one("hero", "show", path)
    assert (hero["skills"], hero["spells"], hero["xp"]) == ({"eagle_eye": 1, "wizard": 0}, ["Fireball"], 0)
    assert (hero["weapon"], hero["coins"]) == ("Short Sword", 5)


def test_what_is_bought_is_equipped_and_what_was_in_its_way_is_stowed(solo, sheet):
    path = sheet(weapon="dagger", shield="buckler")
    assert "costs 6 gold" in solo.refusal("buy", "short bow", "--hero", path)
    for words in ("gain 7 gold", "buy short bow", "equip short bow"):
        solo(*words.split(), "--hero", path, "--save")
    hero = solo.one("hero", "show", path)
    assert (hero["coins"], hero["weapon"], hero["inventory"]) == (1, "Short Bow", ["Dagger", "Buckler"])


def test_wounds_heal_by_the_night_at_an_inn_and_by_three_in_camp(solo, sheet):
    path = sheet(wounds=6, burn=4)
    assert changes(solo.one("rest", "--hero", path, "--at", "inn", "--nights", 2, "--hungry")) == {"Rage": 6}
    assert changes(solo.one("rest", "--hero", path, "--at", "camp", "--nights", 2, "--save")) == {"Precognition": 10}
    assert changes(solo.one("rest", "--hero", path, "--at", "camp")) == {"Rage": 5}


def test_a_herbalist_nurses_each_patient_once_a_night(solo, sheet):
    party = ("--hero", sheet(wounds=1, skills={"herbalist": 6}), "--hero", sheet("Bo", wounds=1))
    night = solo.one("rest", *party, "--at", "camp")
    assert (len(night["lines"]), [change["after"] for change in night["changes"]]) == (2, [10, 10])


def test_the_dead_are_raised_within_two_nights_and_cannot_heal_for_a_day(solo, sheet):
    caster = sheet(**WIZARD | {"precognition": 19}, spells=["holy resurrection"])
    raising = ("cast", "holy resurrection", "--hero", caster, "--dice", "6,6", "--save", "--hero")
    late, dead = sheet("Cy", wounds=21), sheet("Bo", wounds=30)
    solo("rest", "--hero", late, "--at", "inn", "--nights", 3, "--save")
    assert "more than 48 hours" in solo.refusal(*raising, late)
    assert "is dead" in solo.refusal("check", "climb", "--hero", dead)
    solo(*raising, dead)
    assert (numbers(solo, dead)["Rage"], numbers(solo, dead)["Precognition"]) == (0, 0)
    assert solo.one("rest", "--hero", dead, "--at", "inn")["changes"] == []
    assert changes(solo.one("rest", "--hero", dead, "--at", "inn", "--nights", 2))["Rage"] == 1


def test_a_spell_cast_beforehand_helps_one_check_or_lasts_through_one_fight(solo, sheet):
    path = sheet(**WIZARD, spells=["stone skin", "magic lantern"])
    for spell in ("stone skin", "magic lantern"):
        solo("cast", spell, "--hero", path, "--dice", "6,5", "--save")
    looked = solo.one("check", "eagle eye", "--hero", path, "--dice", "1,2", "--save")
    assert (looked["total"], solo.one("hero", "show", path)["active"]) == (6, ["Stone Skin"])
    assert changes(solo.one("contest", "--hero", path, "--foe", "rat", "--auto", "--seed", "s"))["Toughness"] == 0


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("dual", "does not hold two weapons"),
        ("cast flare", "does not know Flare"),
        ("attack Ada", "not a foe"),
        ("attack then back", "does not name one"),
        ("wield mace then attack", "has no Mace in the pack"),
        ("use climb", "cannot win this contest"),
        ("atack", "Did you mean 'attack'?"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused(solo, sheet, move, why):
    assert why in solo.refusal("contest", "--hero", sheet(), "--foe", "rat", "--move", move)


def test_a_pack_changes_a_house_rule_and_a_misspelt_one_is_a_fault(solo, write):
    def pack(key):
        return write(f"{NAME}.toml", f'[house]\nextend = true\nrows = [{{ key = "{key}", value = 5, text = "x" }}]')

    easy = ("check", *RULES, "--rating", 0, "--difficulty", "easy", "--dice", "1,2")
    assert solo.one(*easy, "--tables", pack("easy"))["total"] == 8
    assert "Did you mean 'easy'?" in solo.run("tables", "check", *RULES, pack("eazy")).output
