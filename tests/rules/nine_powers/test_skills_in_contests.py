"""Each skill's special use. The hero's skills are 2, and everyone else's 1."""

import pytest

from solo.errors import SoloError
from solo.rules.nine_powers.contest.model import HEROES

LENGTHS = [("easy", 1), ("medium", 2), ("tough", 3)]
USES = [
    ("acrobatics", "Ada", "guarded"),
    ("protect", "pal", "guarded"),
    ("wrestle grab", "thug", "disarmed"),
    ("disarm", "thug", "disarmed"),
    ("wrestle slow", "thug", "slowed"),
    ("wrestle pin", "thug", "pinned"),
    ("wrestle tire", "thug", "tired"),
    ("wrestle shield", "Ada", "shielding"),
    ("perception", "thug", "studied"),
    ("wonder", "thug", "awed"),
]


@pytest.mark.parametrize(("difficulty", "rounds"), LENGTHS)
@pytest.mark.parametrize(("move", "who", "state"), USES)
def test_it_does_no_damage_and_lasts_a_further_round_for_each_step_of_difficulty(
    bout, move, who, state, difficulty, rounds
):
    fight = bout("thug", allies=["pal"]).round(f"{move} {difficulty}", dice="1 5")
    assert (fight.rounds_under(who, state), fight.left("thug")) == (rounds, 7)


@pytest.mark.parametrize("move", [*(use[0] for use in USES), "provoke", "stealth", "lore", "intuition", "escape"])
def test_it_does_nothing_if_the_roll_fails(bout, move):
    assert bout("thug", allies=["pal"]).round(f"{move} medium", dice="3 5").notes == []


def test_dodging_adds_two_armor_dice_from_the_same_round(bout):
    fight = bout("thug", armor=["gambeson"]).round("dodge", thug="melee", dice="2 5 | 2 | 4 4 2")
    assert fight.left("Ada") == 7


def test_dodging_gives_no_armor_check_to_the_unarmored(bout):
    assert bout("thug").round("dodge", thug="melee", dice="2 5 | 2").left("Ada") == 5


def test_protection_meets_a_blow_of_the_same_instant_on_either_side(bout):
    fight = bout("thug, armor 1", "minder").round("melee at thug", minder="protect", dice="2 5 | 2 | 4 4 2")
    assert fight.left("thug") == 7


@pytest.mark.parametrize(("composure", "struck"), [("3 4 5", "Ada"), ("2 4 5", "pal")])
def test_provoking_draws_one_turn_unless_composure_resists(bout, composure, struck):
    fight = bout("thug", allies=["pal"]).round("provoke medium", thug="melee at pal", dice=f"2 5 | {composure} | 2")
    assert [note.who for note in fight.noted("damage")] == [struck]
    assert [note.who for note in fight.round(thug="melee at pal", dice="2").noted("damage")] == ["pal"]


def test_a_grab_takes_a_die_and_the_use_of_a_shield(bout):
    fight = bout("thug, Melee 3, armor 1, shield").round("wrestle grab", dice="2 5")
    fight.round("melee", thug="melee", dice="2 5 | 4 4 | 3")
    assert (fight.pools["thug"], fight.left("thug")) == ((4, 6), 5)


@pytest.mark.parametrize("move", ["escape", "dodge"])
def test_whoever_is_slowed_can_neither_escape_nor_dodge(bout, move):
    with pytest.raises(SoloError, match="slowed"):
        bout("thug").round(thug="wrestle slow", dice="2").round(move)


def test_a_pin_gives_every_attacker_a_die(bout):
    fight = (
        bout("thug", allies=["pal"]).round("wrestle pin", dice="2 5").round("melee", pal="melee", dice="4 4 4 | 4 4")
    )
    assert fight.pools == {"Ada": (4, 6, 8), "pal": (4, 6)}


def test_tiring_takes_a_die(bout):
    fight = bout("thug, Shoot 3").round("wrestle tire", dice="2 5").round(thug="shoot", dice="4 4")
    assert fight.pools["thug"] == (4, 6)


def test_a_human_shield_adds_two_armor_dice(bout):
    fight = bout("2 thugs", armor=["gambeson"]).round("wrestle shield at thug 1", dice="2 5")
    assert fight.round(thug_2="melee", dice="2 | 4 4 2").left("Ada") == 7


def test_a_hold_ends_when_the_wrestler_is_beaten(bout):
    fight = bout("2 thugs, fortitude 0, stamina 1").round(thug_1="wrestle pin tough", dice="1")
    assert fight.round("melee at thug 1", dice="2 5").states("Ada") == []


def test_studying_lets_only_the_students_2s_bypass(bout):
    fight = bout("thug, armor 1", allies=["pal"]).round("study", dice="2 5")
    fight.round("melee", pal="melee", dice="2 5 | 2 | 1 | 1")
    assert [note.amount for note in fight.noted("armor")] == [1, 0]


def test_awe_turns_a_pool_of_three_into_d6_d8_and_d10(bout):
    fight = bout("thug, Melee 3").round("awe", dice="2 5").round(thug="melee", dice="6 8 10")
    assert fight.pools["thug"] == (6, 8, 10)


@pytest.mark.parametrize(("kind", "skill"), [("physical", "melee"), ("social", "bargain")])
def test_awe_takes_the_d4_from_armor_too(bout, kind, skill):
    contest = bout("thug, armor 1, social armor 1", kind=kind).round("awe", dice="2 5")
    assert contest.round(skill, dice="2 5 | 6").left("thug") == 5


@pytest.mark.parametrize(("difficulty", "added"), [("easy", (20,)), ("medium", (12,)), ("tough", (12, 20))])
def test_lore_adds_dice_against_all_of_a_kind_for_the_whole_contest(bout, difficulty, added):
    fight = bout("2 thugs", "dog").round(f"lore {difficulty} at thug 1", dice="1 5")
    for _ in range(5):
        fight.round()
    assert fight.round("melee at thug 2", dice="4 4" + " 9" * len(added)).pools["Ada"] == (4, 6, *added)
    assert fight.round("melee at dog", dice="4 4").pools["Ada"] == (4, 6)


def test_lore_never_adds_a_second_die_of_a_size(bout):
    fight = bout("thug", skills={"Melee": 4}, inventory=[{"name": "fine sword", "skill": "Melee", "bonus": 1}])
    fight.round("lore tough", dice="1 5").round("melee", dice="4 4 4 4 4 4")
    assert fight.pools["Ada"] == (4, 6, 8, 10, 12, 20)


@pytest.mark.parametrize(("difficulty", "points"), LENGTHS)
def test_a_hunch_lowers_armor_through_the_next_round_and_does_not_stack(bout, difficulty, points):
    fight = bout("thug, armor 4", allies=["pal"]).round(f"hunch {difficulty}", pal="hunch easy", dice="1 5 | 1")
    for dice in (4 - points, 4):
        [check] = fight.round("melee easy", dice="3 5" + " 4" * dice).noted("armor")
        assert len(check.dice) == dice


def test_hiding_fools_each_foe_who_fails_to_notice_for_one_round(bout):
    fight = bout("2 thugs, Shoot 3").round("hide medium", dice="2 5 | 3 | 2")
    fight.round("melee at thug 1", thug_1="shoot", thug_2="shoot", dice="4 | 4 4 4 | 4 4 4")
    assert ({who: len(pool) for who, pool in fight.pools.items()}, fight.states("thug 1")) == (
        {"thug 1": 1, "thug 2": 3, "Ada": 3},
        [],
    )


def test_an_ambush_is_over_with_its_first_blow(bout):
    fight = bout("thug, Melee 3", first=HEROES, ambush=True).round("melee", thug="melee", dice="4 4 4 | 4 4 4")
    assert fight.pools == {"Ada": (4, 6, 8), "thug": (4, 6, 8)}


def test_escape_takes_this_round_and_the_last_without_damage(bout):
    fight = bout("thug").round("escape", thug="melee easy", dice="3")
    assert [note.text for note in fight.noted("stopped")] == ["hurt"]
    with pytest.raises(SoloError, match="two rounds with no damage"):
        fight.round("escape")
    assert fight.round().round("escape", dice="2 5").struggle.outcome == "escaped"
