from fractions import Fraction
from itertools import product

import pytest

from solo.rules.nine_powers import pools
from solo.rules.vocabulary import Difficulty

ODDS = {
    1: "3/4 1/2 1/4",
    2: "7/8 2/3 3/8",
    3: "59/64 3/4 29/64",
    4: "121/128 4/5 65/128",
    5: "491/512 5/6 281/512",
    6: "9883/10240 17/20 5851/10240",
}


@pytest.mark.parametrize("rating", ODDS)
def test_the_odds_of_a_pool_are_exact(run, rating):
    odds = [run(f"check --rating {rating} --difficulty {each} --odds")["odds"] for each in Difficulty]
    assert [each["success"] for each in odds] == ODDS[rating].split()
    assert {Fraction(each["success"]) + Fraction(each["failure"]) for each in odds} == {1}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_the_odds_agree_with_judging_every_possible_throw(difficulty):
    sides = pools.pool(4)
    met = [pools.Throw(sides, faces).meets(difficulty) for faces in product(*(range(1, n + 1) for n in sides))]
    assert Fraction(sum(met), len(met)) == pools.chance(sides, difficulty)


def test_appraising_a_sword_is_easy_and_a_3_will_do(run):
    result = run("check identify --rating 2 --difficulty easy --dice 3,5")
    assert (result["pool"], result["success"], result["outcome"]) == ([4, 6], True, "success")


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_1_eludes_a_dart_trap_at_any_difficulty(run, difficulty):
    result = run(f"check acrobatics --rating 3 --difficulty {difficulty} --avoid 2 --dice 4,6,1")
    assert (result["pool"], result["success"], result["harm"]) == ([4, 6, 8], True, 0)


def test_recalling_lore_with_a_lowest_2_is_a_medium_degree(run):
    assert run("check lore --rating 3 --difficulty easy --dice 4,2,7")["degree"] == "medium"
    assert run("check lore --rating 3 --difficulty easy --dice 4,5,7")["degree"] is None


@pytest.mark.parametrize(
    ("rating", "bonus", "pool"),
    [(4, 1, [4, 6, 8, 10, 12]), (4, 2, [4, 6, 8, 10, 12, 20]), (6, 2, [4, 6, 8, 10, 12, 20]), (2, -2, [4])],
)
def test_bonuses_add_the_next_dice_within_a_pool_of_one_to_six(run, rating, bonus, pool):
    assert run(f"check --rating {rating} --bonus {bonus}")["pool"] == pool


def test_benefits_make_at_most_a_big_bonus_before_penalties_come_off(run, hero):
    ada = hero(armor=["haubergeon"], set_up=True, inventory=[{"name": "pitons", "skill": "Climb", "bonus": 1}])
    assert len(run("check climb --bonus 2 --spend set-up", ada)["pool"]) == 2 + 2 - 1


def test_armor_hinders_only_the_half_of_a_skill_that_it_names(run, hero):
    ada = hero(skills={"Climb": 4}, armor=["hauberk"])
    assert [len(run(f"check {skill}", ada)["pool"]) for skill in ("CLIMB", "acrobatics")] == [2, 4]


def test_each_wound_takes_a_die_from_its_group(run, hero):
    ada = hero(skills={"Melee": 4}, wounds=[{"text": "sore ribs", "group": "brawn"}] * 2)
    assert [len(run(f"check {skill}", ada)["pool"]) for skill in ("melee", "lore")] == [2, 2]


@pytest.mark.parametrize(
    ("line", "dice"),
    [("shoot --distance 20", 2), ("shoot --distance 21", 1), ("throw --distance 8", 2), ("throw --distance 9", 1)],
)
def test_a_long_shot_loses_a_die(run, line, dice):
    assert len(run(f"check {line} --rating 2")["pool"]) == dice


def test_faces_that_do_not_fit_are_refused_with_the_dice_needed(solo):
    assert "A d4 has no face 5" in solo.refusal("check", "--rating", 2, "--dice", "5,1")
    assert "d4, d6, d8" in solo.refusal("check", "--rating", 3, "--dice", "1")


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("escape --avoid 5 --dice 4,4", {"fortitude": 0, "stamina": 2}),
        ("escape --avoid 5 --partly --dice 2,4", {"fortitude": 2}),
        ("etiquette --avoid 1 --dice 4,4", {"resilience": 3}),
        ("composure --avoid 1 --dice 4,4,4", {"resilience": 3}),
        ("wealth --avoid 1 --dice 4,4,4", {"craftiness": 3}),
        ("wealth --avoid 1 --dice 2,4,4", {}),
    ],
)
def test_harm_that_is_not_avoided_comes_off_the_fitting_buffer_first(run, hero, line, after):
    assert run(f"check {line}", hero())["after"] == after


def test_a_meter_is_rolled_as_it_stands_now(run, solo, hero):
    assert run("check stamina", hero(now={"stamina": 2}))["pool"] == [4, 6]
    assert "no wealth left" in solo.refusal("check", "wealth", hero(now={"wealth": 0}))


def test_only_a_wealth_check_that_succeeds_takes_a_point(run, hero):
    assert run("check wealth --dice 2,5,5", hero())["after"] == {"wealth": 2}
    assert run("check wealth --dice 3,5,5", hero())["after"] == {}


def test_the_best_of_a_group_decides_and_pays_for_each_who_fails(run, hero):
    party = hero("Bo"), hero("Ada", skills={"Climb": 3}), hero("Cy")
    result = run("check climb --dice 4,2,8,3,3,4,6", *party)
    assert (result["who"], result["success"], result["after"]) == ("Ada", True, {"fortitude": 2})
    assert run("check climb --dice 4,5,8,1,1,1,1", *party)["success"] is False


def test_a_hero_cannot_boost_a_roll_that_an_ally_leads(solo, hero):
    assert "ally's roll" in solo.refusal("check", "climb", hero(), "--ally", 4, "--spend", "set-up")
    assert "not a group action" in solo.refusal("check", "climb", hero(), "--ally", 1, "--avoid", 2)


@pytest.mark.parametrize(
    ("spend", "after"),
    [("set-up", {"set up well": "no"}), ("leverage", {"leverage": "no"}), ("flashback", {"heroism": 5})],
)
def test_momentum_or_heroism_is_spent_for_two_dice(run, solo, hero, spend, after):
    result = run(f"check lore --spend {spend}", hero(set_up=True, leverage=True))
    assert (len(result["pool"]), result["after"]) == (4, after)
    assert "Ada" in solo.refusal("check", "lore", "--spend", spend, hero(now={"heroism": 0}))


@pytest.mark.parametrize("line", ["spend leverage", "flashback I read about this"])
def test_a_bonus_bought_beforehand_goes_to_the_next_check_only(run, solo, hero, line):
    ada = hero(leverage=True)
    run(line, ada, "--save")
    assert "already" in solo.refusal(*line.split(), ada)
    assert [len(run("check lore --save", ada)["pool"]) for _ in range(2)] == [4, 2]


def test_a_flashback_can_bring_an_item_alone(run, hero):
    assert run("flashback --item key --no-bonus", hero())["after"] == {"heroism": 5, "“key”": 1}


def test_a_sure_check_needs_no_roll_and_keeps_a_waiting_bonus(run, hero):
    ada = hero(sure="Perception", prepared=True)
    assert run("check perception --odds", ada)["odds"]["success"] == "1/1"
    result = run("check perception --difficulty tough --save", ada)
    assert (result["success"], result["dice"]) == (True, [])
    assert len(run("check perception", ada)["dice"]) == 4


def test_getting_set_up_is_free_and_leverage_takes_a_wealth_check(run, hero):
    assert run("prepare", hero())["after"] == {"set up well": "yes"}
    assert run("prepare --leverage --dice 2,6,8", hero())["after"] == {"wealth": 2, "leverage": "yes"}
    assert run("prepare --leverage --dice 3,6,8", hero())["after"] == {}


@pytest.mark.parametrize(("dice", "still"), [("1,2", True), ("1,1", True), ("1,3", False)])
def test_a_traded_1_leaves_the_other_dice_to_decide(run, hero, dice, still):
    result = run(f"check lore --dice {dice} --trade clue", hero())
    assert (result["success"], result["success_if_traded"], result["after"]) == (True, still, {"clues": 1})


def test_trading_the_only_die_is_a_failure_and_its_harm_is_taken(run, hero):
    result = run("check climb --avoid 2 --dice 1 --trade set-up", hero(skills={"Climb": 1}))
    assert result["after"] == {"fortitude": 2, "set up well": "yes"}


def test_a_1_gives_leverage_only_to_a_hero_who_is_set_up(run, solo, hero):
    assert "only then gives leverage" in solo.refusal("check", "lore", "--trade", "leverage", hero())
    assert run("check lore --dice 1,5 --trade leverage", hero(set_up=True))["after"] == {"leverage": "yes"}


def test_nothing_is_traded_without_a_1_on_a_skill(run, hero):
    assert run("check lore --dice 2,5 --trade clue", hero())["traded"] is None
    assert run("check stamina --dice 1,5,5 --trade clue", hero())["traded"] is None


def test_in_a_campaign_a_1_waits_to_be_traded(solo, hero, tmp_path):
    solo("new", tmp_path / "c", "--freeform", hero())
    _, rolled, refused, traded = solo.play(tmp_path / "c", "check lore --dice 1,4", "rest", "trade clue")
    assert [option["command"] for option in rolled["options"]] == ["trade nothing", "trade set-up", "trade clue"]
    assert "error" in refused
    assert (traded["result"]["traded"], traded["result"]["success_if_traded"]) == ("clue", False)


def test_a_pack_overrides_a_house_rule_and_a_misspelt_one_is_a_fault(run, solo, hero, write):
    rows = '[house]\nextend = true\nrows = [{{ key = "{}", value = 3, text = "Ours." }}]\n'
    pack = write("house/nine-powers.toml", rows.format("heroism-cost"))
    assert run("flashback", hero(), "--tables", pack)["after"]["heroism"] == 3
    checked = solo.run("tables", "check", write("bad/nine-powers.toml", rows.format("heroism-costs")))
    assert checked.exit_code == 1 and "Did you mean 'heroism-cost'" in checked.output
