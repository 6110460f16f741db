import pytest

from solo.rules.nine_powers.contest.model import HEROES
from solo.rules.vocabulary import SKILLS


def test_every_talent_is_described_with_its_rating(solo, hero):
    path = hero(talents=dict.fromkeys(SKILLS, 2)).removeprefix("--hero=")
    lines = [line for line in solo("hero", "show", path, "--format", "markdown").splitlines() if "Talent 2" in line]
    assert len(lines) == 15 and not any(" N " in line for line in lines)


def test_a_talent_that_the_hero_lacks_is_refused(solo, hero):
    assert "has no Stealth talent" in solo.refusal("talent", "stealth", hero())


@pytest.mark.parametrize(("metres", "dice"), [(2, 2), (3, 1)])
def test_shoot_takes_no_penalty_at_point_blank(run, hero, metres, dice):
    assert len(run(f"check shoot --bonus -1 --distance {metres}", hero(talents={"Shoot": 2}))["pool"]) == dice


def test_shoot_takes_no_penalty_in_a_contest(bout):
    assert bout("thug", talents={"Shoot": 1}, armor=["brigandine"]).round("shoot", dice="4 4").pools["Ada"] == (4, 6)


@pytest.mark.parametrize(("armor", "dice", "left"), [([], "4,3", 3), ([], "4,4", 2), (["gambeson"], "3", 3)])
def test_gamble_cuts_drain_to_1_with_a_die_less_in_armor(run, hero, armor, dice, left):
    ada = hero(talents={"Gamble": 2}, runeblocks=["silence"], armor=armor)
    assert run(f"cast cone/silence --dice {dice}", ada)["after"] == {"resilience": left}


def test_acrobatics_turns_so_many_1s_each_round(bout):
    fight = bout("2 thugs", talents={"Acrobatics": 1}, armor=["gambeson"])
    for _ in range(2):
        fight.round(thug_1="melee", thug_2="melee", dice="1 | 1 | 2 | 2")
        assert [note.amount for note in fight.noted("armor")] == [0, 1]


def test_acrobatics_does_not_turn_the_2s_of_a_student(bout):
    fight = bout("thug", talents={"Acrobatics": 2}, armor=["gambeson"]).round(thug="study", dice="2")
    assert fight.round(thug="melee", dice="2 | 1").left("Ada") == 6


@pytest.mark.parametrize(("blow", "left", "out"), [("3", 6, None), ("4", 7, "escaped")])
def test_melee_strikes_at_whoever_flees_and_damage_stops_them(bout, blow, left, out):
    fight = bout("thug", talents={"Melee": 1}).round(thug="escape", dice=f"2 | {blow}")
    assert (fight.left("thug"), fight["thug"].out) == (left, out)


@pytest.mark.parametrize("hold", ["tire", "shield"])
def test_wrestle_ignores_fortitude_only_while_a_hold_lasts(bout, hold):
    fight = (
        bout("thug", talents={"Wrestle": 2}).round(f"wrestle {hold} easy", dice="3 5").round("melee tough", dice="1 5")
    )
    assert (fight["thug"].meters["fortitude"], fight["thug"].meters["stamina"]) == (2, 2)
    assert fight.round("melee", dice="2 5")["thug"].meters["stamina"] == 2


def test_wrestle_is_no_help_to_someone_who_is_used_as_a_shield(bout):
    fight = bout("thug, Wrestle talent 4").round("wrestle shield", dice="2 5").round(thug="melee", dice="2")
    assert fight["Ada"].meters["stamina"] == 3


@pytest.mark.parametrize(("difficulty", "rounds"), [("easy", 1), ("medium", 2), ("tough", 3)])
def test_perception_takes_two_dice_from_all_foes_but_one(bout, difficulty, rounds):
    fight = bout("2 thugs, Melee 3", talents={"Perception": 1}).round(f"position {difficulty} at thug 2", dice="1")
    fight.round(thug_1="melee", thug_2="melee", dice="4 | 4 4 4")
    assert (fight.pools, 1 + fight.rounds_under("Ada", "positioned")) == ({"thug 1": (4,), "thug 2": (4, 6, 8)}, rounds)


def test_stealth_adds_to_a_sneak_attack_only(bout):
    fight = bout("thug", talents={"Stealth": 2}, first=HEROES, ambush=True)
    assert [fight.round("melee easy", dice=dice).left("thug") for dice in ("3 5 5", "3 5")] == [4, 3]


@pytest.mark.parametrize("skill", ["Stealth", "Musing"])
def test_stealth_and_musing_reach_a_metre_for_each_point(run, hero, skill):
    ada = hero(talents={skill: 2})
    assert [run(f"talent {skill} --distance {metres}", ada)["success"] for metres in (2, 3)] == [True, False]


@pytest.mark.parametrize(("face", "impact", "reward"), [(3, 3, 80), (2, 4, 160), (1, 5, 400)])
def test_identify_finds_an_heirloom_whose_owner_pays_in_full(run, hero, face, impact, reward):
    ada = hero(talents={"Identify": 1})
    assert run("treasure 0 --dice 4", ada)["heirloom"] is None
    assert run(f"treasure 0 --dice {face} --save", ada)["heirloom"] == impact
    assert run("sell heirloom", ada)["silver"] == reward


def test_wonder_performs_a_feat_for_a_point_of_resilience(run, hero):
    result = run("talent wonder --dice 2", hero(talents={"Wonder": 1}, feat="anvilhand"))
    assert (result["success"], result["after"]) == (True, {"resilience": 3})


def test_wonder_in_a_contest_is_as_strong_as_its_difficulty_and_ignores_armor(bout):
    fight = bout("2 thugs, armor 3", talents={"Wonder": 1}, feat="thunderclap").round("feat tough", dice="1")
    assert (fight.left("thug 1"), fight.left("thug 2"), fight.left("Ada", "composure")) == (4, 4, 6)


@pytest.mark.parametrize(("feat", "who", "state"), [("taproot", "thug", "slowed"), ("cobblehide", "Ada", "guarded")])
def test_wonder_leaves_a_condition_for_as_many_rounds(bout, feat, who, state):
    assert bout("thug", talents={"Wonder": 1}, feat=feat).round("feat medium", dice="2").rounds_under(who, state) == 2


@pytest.mark.parametrize(("kind", "skill", "meter"), [("social", "bargain", 2), ("physical", "melee", 3)])
def test_etiquette_ignores_resilience_and_nothing_else(bout, kind, skill, meter):
    contest = bout("rival", kind=kind, talents={"Etiquette": 2}).round(f"{skill} tough", dice="1 5")
    assert contest["rival"].meters[contest.struggle.meter] == meter


def test_animals_sends_one_pet_to_eat_some_cheese(run, hero):
    result = run("talent animals", hero(talents={"Animals": 1}))
    assert (result["needed"], result["success"]) == (1, True)


@pytest.mark.parametrize("task", ["--steps 4 --animals 4 --missing 3", "--steps 4", "--animals 4", "--missing 3"])
def test_animals_takes_a_talent_of_4_to_have_four_mice_fetch_it(run, hero, task):
    results = [run(f"talent animals {task}", hero(skills={"Animals": 4}, talents={"Animals": n})) for n in (3, 4)]
    assert [(each["needed"], each["success"]) for each in results] == [(4, False), (4, True)]


def test_intuition_rolls_the_skill_and_fools_for_hours(run, hero):
    result = run("talent intuition --dice 4,2,8", hero(skills={"Intuition": 3}, talents={"Intuition": 2}))
    assert result["success"] and "2 h" in result["about"]


@pytest.mark.parametrize(("impact", "face"), [(1, 3), (2, 3), (3, 2), (4, 2), (5, 1), (8, 1)])
def test_alchemy_learns_a_recipe_by_a_check_that_rises_with_impact(run, hero, impact, face):
    ada, line = hero(talents={"Alchemy": 1}), f"talent alchemy --item tonic --impact {impact} --dice"
    assert [run(line, each, ada)["after"] for each in (face, face + 1)] == [{"recipe for tonic": 1}, {}]


def test_machinery_rerolls_the_smallest_dice_of_a_failure_to_notice_a_trap(run, hero):
    ada = hero(talents={"Machinery": 1})
    assert [check["dice"] for check in run("talent machinery --dice 4,5,2", ada)["checks"]] == [[4, 5], [2, 5]]
    assert len(run("talent machinery --dice 2,5", ada)["checks"]) == 1
