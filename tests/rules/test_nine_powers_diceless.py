"""Diceless Nine Powers: the rulebook's worked examples, and each rule through its command."""

import json
import shlex
from fractions import Fraction

import icepool
import pytest

NAME = "nine-powers-diceless"
RULES = ("--rules", NAME)


@pytest.fixture
def ask(solo):
    return lambda line, *more: solo.one(*shlex.split(line), *more, *RULES)


@pytest.fixture
def hero(write):
    """`--hero` and a sheet. Keywords are skills; `advances` leaves room for any of them."""

    def hero(keys="", talents="", name="Ada", advances=60, **skills):
        rated = "".join(f"{skill} = {rating}\n" for skill, rating in skills.items())
        top = f'rules = "{NAME}"\nname = "{name}"\nadvances = {advances}\n{keys}\n'
        return "--hero", write(f"{name}.toml", f"{top}[skills]\n{rated}[talents]\n{talents}\n")

    return hero


@pytest.fixture
def fight(solo):
    def fight(sheet, foes, *moves, more=()):
        sides = [word for foe in foes.split(";") for word in ("--foe", foe)]
        declared = [word for move in moves for word in ("--move", move)]
        return solo.one("contest", *sheet, *sides, *declared, *more, "--seed", "s")

    return fight


def told(result, number=-1):
    return "\n".join(result["rounds"][number]["lines"])


def changed(result):
    return {change["what"]: change["after"] for change in result["changes"]}


def test_a_door_too_stout_for_wrestle_3_gives_way_to_a_lever(ask):
    shut = ask("check wrestle --rating 3 --difficulty 4")
    assert (shut["success"], shut["outcome"], shut["dice"]) == (False, "failure", [])
    assert ask("check wrestle --rating 3 --difficulty 4 --equipment 1")["success"]


def test_lore_5_meets_every_target_up_to_5(ask):
    assert [ask(f"check lore --rating 5 --difficulty {n}")["success"] for n in (1, 3, 5, 7)] == [True] * 3 + [False]


def test_lore_5_rolled_as_ten_dice_has_four_successes(ask):
    rolled = ask("check lore --rating 5 --difficulty 5 --dice 2,3,5,3,4,9,4,2,6,11")
    assert (rolled["score"], rolled["success"]) == (4, False)


@pytest.mark.parametrize(("rating", "target"), [(1, 1), (3, 4), (8, 12), (2, 5)])
def test_the_odds_with_dice_are_those_of_icepool(ask, rating, target):
    hits = rating @ (icepool.d6 >= 5) + rating @ (icepool.d12 >= 5)
    odds = ask(f"check --rating {rating} --difficulty {target} --roll --odds")["odds"]
    assert Fraction(odds["success"]) == hits.probability(">=", target)


@pytest.mark.parametrize(
    ("options", "effective"),
    [
        pytest.param("--rating 2 --equipment 1 --bonus 1", 4, id="a deckhand in fine armor on high ground"),
        pytest.param("--rating 3 --equipment 2", 5, id="an enchanted sword"),
        pytest.param("--rating 3 --equipment 1 --equipment -2", 2, id="fine armor and a cursed weapon"),
        pytest.param("--rating 3 --equipment 2 --bonus 1", 6, id="an enchanted rapier on the stairs"),
        pytest.param("--rating 8 --equipment 2 --equipment 1", 10, id="only the best gear counts, even past 8"),
        pytest.param("--rating 1 --bonus -2", 0, id="never below 0"),
        pytest.param("throw --rating 2 --distance 9", 1, id="a throw beyond four metres a point"),
    ],
)
def test_bonuses_and_penalties_make_the_effective_rating(ask, options, effective):
    assert ask(f"check {options}")["effective"] == effective


def test_preparation_and_advantage_together_give_only_2_and_a_wide_margin_earns_a_clue(ask, hero):
    done = ask("check lore --bonus 1 --difficulty 3", *hero("prepared = true", lore=3))
    assert (done["effective"], changed(done)) == (5, {"prepared": "no", "clues": 1})


def test_a_point_blank_shot_has_no_disadvantage(ask, hero):
    archer = hero(talents="shoot = 1", shoot=3)
    assert [ask(f"check shoot --bonus -2 --distance {m}", *archer)["effective"] for m in (6, 7)] == [3, 1]


@pytest.mark.parametrize(
    ("requirement", "skill", "needed"),
    [
        pytest.param("[Acrobatics 4 or Escape 5]", "acrobatics", 4, id="leaping from a landslide"),
        pytest.param("Acrobatics 4 or Escape 5", "escape", 5, id="slipping out of a landslide"),
        pytest.param("Wrestle 6", "wrestle", 6, id="poison"),
        pytest.param("Etiquette 5", "etiquette", 5, id="a rumour"),
        pytest.param("Wonder 4", "wonder", 4, id="a charm"),
        pytest.param("Acrobatics 5 or Perception 3", "perception", 3, id="a floor trap"),
    ],
)
def test_a_danger_is_eluded_by_meeting_any_one_rating(ask, hero, requirement, skill, needed):
    tries = [ask("elude", requirement, *hero(**{skill: rating}))["success"] for rating in (needed - 1, needed)]
    assert tries == [False, True]


def test_a_trap_hurts_the_healthy_little_and_a_machinist_notices_it(ask, hero):
    assert ask("elude perception 3 --trap --losses 3", *hero(perception=2))["losses"] == 1
    assert ask("elude perception 3 --trap", *hero(talents="machinery = 1", perception=2))["success"]


@pytest.mark.parametrize(("before", "more"), [(0, 3), (1, 2)])
def test_a_third_loss_is_major_and_hinders_a_skill(ask, hero, before, more):
    hurt = changed(ask(f"elude climb 4 --losses {more}", *hero(f"minor = {before}")))
    assert hurt == {"minor losses": 2, "major losses": 1, "penalty to Acrobatics/Climb": 1}


def test_an_even_guard_of_2_against_a_lizard_of_3_trades_one_loss_for_two(fight, hero):
    result = fight(hero(melee=2), "lizard, melee 3, aggressive", "melee")
    assert result["standing"] == ["Ada: minor losses 2/2, major 0/2", "lizard: minor losses 1/2, major 0/2"]


def test_bravado_that_is_right_and_a_foes_that_is_wrong_give_4(solo, hero, write):
    house = '[house]\nextend = true\nrows = [{ key = "bravado-percent", value = 100, text = "Always." }]'
    moves = ("climb cautious", "climb cautious", "melee bravado wrestle")
    declared = [word for move in moves for word in ("--move", move)]
    foe = ("--foe", "bully, expert, wrestle 2", "--tables", write(f"{NAME}.toml", house), "--seed", "s")
    assert "Melee 7 (3, bravado +4)" in told(solo.one("contest", *hero(climb=6, melee=3), *foe, *declared))


def test_bravado_that_names_the_other_half_of_a_skill_feeds_the_foe(fight, hero):
    result = fight(hero(melee=3), "bully, wrestle 1, aggressive", "melee bravado disarm 1")
    assert "bully uses Wrestle 2 (1, bravado +1)" in told(result)


def test_a_crowded_round_is_told_from_the_quickest_skill_to_items(fight, hero):
    party = [
        *hero('inventory = [{ name = "tonic", losses = "one", heals = true }]', name="Flo"),
        *(word for name in ("Eve", "Dot", "Cy", "Bo", "Al") for word in hero(name=name)),
    ]
    result = fight(party, "post, melee 0", "use tonic", "identify", "disarm", "shoot", "acrobatics", "escape")
    actors = [line.split()[0] for line in result["rounds"][0]["lines"] if " uses " in line]
    assert actors == ["Al", "Bo", "Cy", "post", "Dot", "Eve", "Flo"]


def test_a_merchant_needs_only_the_ratings_that_matter(solo, hero):
    ratings = "perception 3, melee 2, wrestle 3, identify 4, bargain 4, disguise 4, alchemy 3, alchemy talent 2"
    result = solo.one("contest", "social", *hero(), "--foe", f"merchant, {ratings}", "--move", "bargain")
    assert any(f"merchant uses {skill} 4" in told(result) for skill in ("Bargain", "Disguise"))


def test_four_helpers_against_a_perception_talent_of_3_give_1(fight, hero):
    party = [word for name in ("Al", "Bo", "Cy", "Dot", "Eve") for word in hero(name=name, melee=2)]
    result = fight(party, "duellist, melee 1, perception talent 3", "melee", *["help Al"] * 4)
    assert "Al uses Melee 3 (2, ganging up +1)" in told(result)


def test_saved_points_are_spent_next_round_and_cannot_be_saved_again(solo, fight, hero):
    ada, foe = hero(melee=2), "post, melee 0"
    assert "Melee 4 (2, saved +2)" in told(fight(ada, foe, "melee 0/0/2", "melee"))
    assert "saved again" in solo.refusal(
        "contest", *ada, "--foe", foe, "--move", "melee 0/0/2", "--move", "melee 0/1/3"
    )


def test_the_flow_of_combat_runs_from_melee_to_wrestle_to_acrobatics_and_back(fight, hero):
    ada, foe = hero(melee=2, wrestle=2, acrobatics=2), "post, melee 0, wrestle talent 4"
    result = fight(ada, foe, "melee", "wrestle", "acrobatics", "melee", "disarm", "acrobatics")
    assert ["flow +1" in told(result, number) for number in range(6)] == [False, True, True, True, True, False]


@pytest.mark.parametrize(
    ("armor", "foes", "minor"),
    [("chain shirt", "a", 3), ("plate", "a", 4), ("plate", "a;b, soft leather", 3), ("soft leather", "a, scale", 2)],
)
def test_the_better_armored_side_has_extra_minor_losses(fight, hero, armor, foes, minor):
    assert f"minor losses 0/{minor}," in fight(hero(f'armor = "{armor}"'), foes)["standing"][0]


def test_a_half_sword_passes_armor_but_strikes_second(fight, hero):
    ada, move = hero('weapon = "sword"', melee=4), "melee aggressive half-sword"
    assert fight(ada, "knight, plate, melee 1, aggressive", move)["outcome"] == "won"
    assert fight(ada, "knight, plate, melee 4, aggressive", move)["outcome"] == "lost"


def test_two_who_fell_each_other_draw_and_keep_only_their_major_losses(fight, hero):
    result = fight(hero(melee=4), "rival, melee 4, aggressive", "melee aggressive")
    assert (result["outcome"], changed(result)) == ("draw", {"major losses": 2, "penalty to Melee/Protect": 2})


@pytest.mark.parametrize(
    ("keys", "talents", "foes", "moves", "line"),
    [
        ('grip = "shield"', "", "a, melee 2, aggressive", ["melee 2/1"], "Ada holds off a."),
        ('weapon = "knife"\nweapon_size = "small"', "", "a", ["wrestle"], "small weapon +1"),
        ("", "", "a, long weapon", ["melee"], "Melee 1 (3, reach -2)"),
        ("", "", "a", ["protect"], "no weapon -2"),
        ("", "", "a", ["shoot aggressive"], "Shoot 4 (3, all in +1)"),
        ("", "", "a", ["acrobatics cautious"], "Acrobatics 4 (3, all in +1)"),
        ("", "", "a, acrobatics talent 2", ["shoot"], "dodged -2"),
        ("", "shoot = 1", "a, acrobatics talent 2", ["shoot"], "uses Shoot 3 on"),
        ("", "melee = 1", "a, melee 0;b, melee 0", ["melee a 3/0"], "b takes losses from Ada: 2 minor."),
        ("", "", "a, melee 0;b, melee 0", ["shoot a aggressive"], "b is defeated"),
        ("", "", "a, melee 0, paired", ["disarm 2/1"], "a takes losses from Ada: 1 minor."),
        ("", "", "a, melee 0", ["disarm 3/0 hinder climb"], "(Climb -1).\na is disarmed."),
        ("", "", "a, melee 2, aggressive", ["wrestle 1/2 hold 2", "wrestle"], "a uses Melee 2: 2 defence."),
        ("minor = 1", "", "a, melee 0", ["melee"], "Ada recovers from a minor loss."),
        ("", "", "a, melee 0", ["lore aggressive", "melee reserve 2"], "Melee 5 (3, reserve +2)"),
        ("", "", "a, melee 0", ["wonder 2/1", "melee", "melee"], "Melee 5 (3, awe +2)"),
        ("", "", "a, melee 0", ["intuition 2/1", "melee"], "hunch +4"),
        ("", "", "2 rats, melee 2, aggressive", ["melee cautious"], "Ada takes losses from rat 2: 1 minor."),
        ("", "perception = 1", "2 rats, melee 2, aggressive", ["melee cautious"], "Ada holds off rat 2."),
        ("", "acrobatics = 1", "a, melee 2, aggressive", ["flee"], "Ada gets away."),
        ("", "", "a, melee 2, aggressive", ["flee"], "Ada does not get away."),
        ("reserve = 1\nprepared = true", "", "a", ["melee reserve"], "Melee 6 (3, advantage +2, reserve +1)"),
    ],
)
def test_weapons_talents_and_skills_have_their_effects_in_combat(fight, hero, keys, talents, foes, moves, line):
    skills = dict.fromkeys(("melee", "wrestle", "shoot", "acrobatics", "lore", "wonder", "intuition"), 3)
    assert line in told(fight(hero(keys, talents, **skills), foes, *moves))


def test_the_sanctuary_pose_doubles_the_wrestle_talent(fight, hero):
    ada, foe = hero(talents="wrestle = 1"), "ogre, melee 5, aggressive"
    assert fight(ada, foe, "pose")["standing"][0] == "Ada: minor losses 2/2, major 3/4"
    assert fight(ada, foe, "melee aggressive")["outcome"] == "lost"


def test_protecting_a_friend_lends_them_the_defence(fight, hero):
    party = (*hero('weapon = "sword"', melee=3), *hero(name="Bo"))
    assert "Ada uses Protect 3 to cover Bo" in told(
        result := fight(party, "a, melee 3, aggressive", "protect bo", "lore")
    )
    assert result["standing"][1] == "Bo: minor losses 0/2, major 0/2"


def test_points_in_a_contest_are_allotted_and_then_rolled(fight, hero):
    result = fight(hero("dice = true", melee=2), "a, melee 1, aggressive", "melee", more=("--dice", "5,12,1,4"))
    assert result["standing"] == ["Ada: minor losses 1/2, major 0/2", "a: minor losses 2/2, major 0/2"]


def test_a_gas_flask_fells_everyone_who_cannot_elude_it(fight, hero):
    flask = 'inventory = [{ name = "gas", losses = "all", area = true, elusion = "Wrestle 7" }]'
    result = fight(hero(flask), "a, melee 0;b, wrestle 7, cautious", "use gas")
    assert "a is defeated" in told(result) and "b eludes it" in told(result) and changed(result) == {"“gas”": 0}


def test_a_creature_that_causes_losses_uses_an_ability(fight, hero):
    assert "[Perception 2]\nAda has a disadvantage" in told(fight(hero(), "button snipe, melee 3, aggressive", "melee"))


def test_winning_an_argument_gives_leverage(solo, hero):
    result = solo.one("contest", "social", *hero(bargain=6), "--foe", "clerk, novice", "--auto", "--seed", "s")
    assert (result["outcome"], changed(result)) == ("won", {"leverage": "yes"})


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("melee 3/3", "has 1 maneuver points"),
        ("mele", "Did you mean 'Melee'"),
        ("gamble", "part of Etiquette"),
        ("melee bnadit", "Did you mean 'bandit'"),
        ("melee bravado", "needs a skill"),
        ("melee bravado melee 3", "1 or 2"),
        ("melee reserve", "holds 0"),
        ("wrestle hold 2", "at most 1"),
        ("help", "an ally"),
        ("pose", "Wrestle talent"),
        ("use", "No item"),
    ],
)
def test_a_move_that_breaks_a_rule_is_refused(solo, hero, move, message):
    assert message in solo.refusal("contest", *hero(), "--foe", "bandit", "--move", move)


def test_every_move_on_the_menu_of_a_party_can_be_made(solo, hero, tmp_path):
    folder, tonic = (
        tmp_path / "tale",
        'minor = 1\nreserve = 1\ninventory = [{ name = "tonic", losses = "one", heals = true }]',
    )
    solo("new", folder, "--freeform", *RULES, "--seed", "s")
    solo("hero", "add", hero(tonic, melee=3)[1], "--campaign", folder)
    opening = ("contest --foe '2 bandits, novice, cautious'", "act melee cautious")
    options = solo.play(folder, *opening)[-1]["options"]
    answers = solo.play(folder, *(line for option in options for line in (option["command"], "undo")))
    assert len(options) > 8 and [each["error"] for each in answers if "error" in each] == []


@pytest.mark.parametrize(
    ("skill", "rating", "talent", "figures"),
    [
        pytest.param("stealth", 3, 3, f"as if {20 - 8} cm thinner", id="20 cm hide in a shadow of 8"),
        pytest.param("animals", 1, 1, "1 at once, through steps up to 1, with drawbacks up to 0", id="a pet eats"),
        pytest.param("animals", 4, 4, "4 at once, through steps up to 4, with drawbacks up to 3", id="four pets fetch"),
        pytest.param("acrobatics", 2, 0, "Jumps 2 m at a run", id="a running jump of one square"),
        pytest.param("acrobatics", 4, 0, "Jumps 4 m at a run, 2 m from standing", id="two squares, or one standing"),
        pytest.param("acrobatics", 8, 0, "4 m from standing", id="a standing jump of two squares"),
        pytest.param("shoot", 2, 2, "out to 12 m", id="point blank"),
    ],
)
def test_a_sheet_works_out_talents_and_rules_of_thumb(solo, hero, skill, rating, talent, figures):
    assert figures in " ".join(solo("hero", "show", hero(talents=f"{skill} = {talent}", **{skill: rating})[1]).split())


NINE_AT_FOUR = dict.fromkeys("perception climb shoot melee wrestle stealth lore bargain animals".split(), 4)


@pytest.mark.parametrize(
    ("parts", "rule"),
    [
        ({"melee": 5}, "no skill above 4"),
        ({"melee": 0}, "from 1 to 8"),
        (NINE_AT_FOUR, "add up to 35, and these to 42"),
        ({"talents": "melee = 1"}, "no talent but"),
        ({"talents": "melee = 2", "advances": 5}, "to its skill's rating"),
        ({"melee": 2, "protect": 3}, "given twice"),
        ({"keys": 'armor = "plaet"'}, "Did you mean 'plate'"),
        ({"keys": "minor = 3"}, "Only 2 losses"),
        ({"keys": 'inventory = [{ name = "axe", skill = "Melee", bonus = 3 }]'}, "at most 2"),
    ],
)
def test_an_illegal_sheet_is_refused_with_its_rule(solo, hero, parts, rule):
    assert rule in solo.refusal("hero", "show", hero(**{"advances": 0, **parts})[1])


@pytest.mark.parametrize("way", [(), ("--interview",)])
def test_a_new_hero_has_35_points_or_as_many_as_a_pack_says(ask, write, way):
    pack = write(f"{NAME}.toml", '[house]\nextend = true\nrows = [{ key = "starting-points", value = 40, text = "x" }]')
    heroes = [ask("hero new --seed s", *way, *more) for more in ((), ("--tables", pack))]
    assert [(sum(each["skills"].values()), sum(each["talents"].values())) for each in heroes] == [(35, 1), (40, 1)]


def test_a_raise_costs_the_new_rating_and_the_sheet_stays_legal(solo, hero):
    ada = hero("xp = 6", advances=0, melee=4)
    solo("advance", "melee", *ada, "--save")
    solo("advance", "melee", "--talent", *ada, "--save")
    sheet = solo.one("hero", "show", ada[1])
    assert (sheet["skills"]["Melee/Protect"], sheet["talents"], sheet["xp"]) == (5, {"Melee/Protect": 1}, 0)
    assert "takes 2 XP" in solo.refusal("advance", "lore", *ada)


def test_corrections_are_saved(solo, hero):
    ada = hero(advances=0)
    for words in ("melee 6", "ancestry tallowin", "weapon size long", "armor chain shirt", "losses +3", "dice yes"):
        solo("hero", "set", *words.split(), *ada)
    sheet = solo.one("hero", "show", ada[1])
    wanted = {"advances": 2, "talents": {"Transmutery": 1}, "weapon_size": "long", "armor": "chain shirt", "dice": True}
    assert {key: sheet[key] for key in wanted} == wanted and (sheet["minor"], len(sheet["major"])) == (2, 1)


def test_a_storys_gamble_and_provoke_become_this_editions_skills(solo):
    checks = json.dumps(solo.json("scene", "-n", 40, "--seed", "s", *RULES))
    assert "Etiquette, target " in checks and "Wonder, target " in checks
    assert "Gamble, target" not in checks and "Provoke, target" not in checks


FACTORS = {
    "possibility": {-1: "inexpensive", 0: "expensive", 3: "impossible"},
    "area": {0: "none", 1: "set-up", 2: "immediate"},
    "convenience": {0: "lab", 1: "delayed", 2: "immediate"},
    "losses": {0: "none", 1: "one", 2: "two", 3: "most", 5: "all"},
}
# The rulebook's 24 items: their craft, their four factors, and their impact.
ITEMS = {
    "a potion that befriends a pet": ("Alchemy", 0, 0, 0, 0, 0),
    "false footsteps": ("Alchemy", 3, 0, 0, 0, 3),
    "invisibility": ("Alchemy", 3, 0, 0, 0, 3),
    "seeing through another's eyes": ("Alchemy", 3, 0, 0, 0, 3),
    "quiet soles": ("Alchemy", 3, 0, 0, 0, 3),
    "a drink that makes agreeable": ("Alchemy", 0, 0, 0, 3, 3),
    "a splash of acid": ("Alchemy", 0, 2, 0, 1, 3),
    "thick smoke": ("Alchemy", 3, 2, 0, 0, 5),
    "sleep for one": ("Alchemy", 0, 0, 0, 5, 5),
    "sleep for a room": ("Alchemy", 0, 2, 0, 5, 7),
    "a dart trap": ("Machinery", 0, 1, 0, 1, 2),
    "a clockwork eye": ("Machinery", 3, 0, 0, 5, 8),
    "walking on air": ("Musing", 3, 0, 0, 0, 3),
    "seeing ogres": ("Musing", 3, 0, 0, 0, 3),
    "an unpickable lock": ("Musing", 3, 0, 0, 0, 3),
    "an accurate sword": ("Musing", 3, 0, 0, 0, 3),
    "a sword with a deadly aura": ("Musing", -1, 2, 0, 3, 4),
    "a ward that rings": ("Transmutery", -1, 1, 1, 0, 1),
    "a ward that cooks": ("Transmutery", 0, 1, 1, 0, 2),
    "a ward that trips": ("Machinery", -1, 1, 1, 1, 2),
    "a ward that refreshes": ("Musing", -1, 1, 1, 2, 3),
    "a ward that scalds": ("Transmutery", 0, 1, 1, 5, 7),
    "a ring for searching": ("Musing", 0, 2, 0, 0, 2),
    "a sash for manners": ("Musing", 3, 0, 0, 0, 3),
}
PRICES = (10, 10, 30, 80, 200, 600, 1800, 4800, 13500)


@pytest.mark.parametrize("item", ITEMS)
def test_a_magic_items_factors_give_its_impact_and_price(ask, item):
    craft, *factors, impact = ITEMS[item]
    options = " ".join(
        f"--{name} {keys[points]}" for (name, keys), points in zip(FACTORS.items(), factors, strict=True)
    )
    made = ask(f"design --by {craft} {options}")
    assert (made["impact"], made["price"], made["materials"]) == (impact, PRICES[impact], PRICES[impact] // 2)


def test_the_price_list_starts_at_10_and_ends_at_impact_8(ask):
    designs = (
        "--possibility inexpensive",
        "--area set-up --losses all",
        "--possibility impossible --area set-up --losses all",
    )
    assert [ask(f"design {each}")["price"] for each in designs] == [10, 1800, None]


def test_glasses_that_detect_three_things_cost_as_three_items(ask):
    made = ask("design --by musing --possibility impossible --also 3 --also 3")
    assert (made["price"], made["minutes"]) == (3 * 80, 3 * 30)


@pytest.mark.parametrize(
    ("options", "needed"), [("--recipe", 3), ("--prototype", 4), ("", 5), ("--recipe --bonus 2", 1)]
)
def test_crafting_takes_a_skill_equal_to_the_impact_and_more_without_a_recipe(solo, options, needed):
    line = ("craft", "cloak", "--by", "musing", "--possibility", "impossible", *options.split(), *RULES, "--rating")
    assert solo.one(*line, needed)["materials"] == 40
    assert needed == 1 or "It takes Musing 3" in solo.refusal(*line, needed - 1)


def test_a_tonic_is_brewed_paid_for_remembered_and_drunk(solo, hero):
    ada = hero("coins = 40\nminor = 2", alchemy=4)
    made = solo.one("craft", "tonic", "--by", "alchemy", "--losses", "two", "--heals", "--uses", 2, *ada, "--save")
    assert changed(made) == {"coins": 10, "“tonic”": 2, "recipe for tonic": 1}
    assert changed(solo.one("use", "tonic", *ada)) == {"minor losses": 0, "“tonic”": 1}


def test_haggling_takes_5_percent_a_point_and_excellent_gear_gives_1(solo, ask, hero):
    ada = hero("coins = 80", bargain=4)
    assert ask("buy boots --impact 3 --skill stealth --haggle 2 --save", *ada)["price"] == 72
    assert ask("check stealth", *ada)["modifiers"] == {"equipment": 1}
    assert "Ada has 8." in solo.refusal("buy", "rope", "--impact", 1, *ada)
