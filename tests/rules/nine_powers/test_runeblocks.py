import pytest

from solo.errors import SoloError
from solo.rules.nine_powers.book import Rune
from solo.rules.nine_powers.contest.moves import offered

# The situation: blocks, then targets, difficulty, damage, drain and the drain check.
STACKS = {
    "help for two": ("GG / B", {"touch": 2}, None, 0, 1, None),
    "ongoing help for six": ("6G / BG", {"touch": 6}, None, 0, 1, None),
    "two ongoing helps for six": ("6G / BBG", {"touch": 6}, None, 0, 1, None),
    "ongoing help in a cone": ("R / BG", {"cone": 1}, None, 0, 2, "easy"),
    "two ongoing helps in a large circle": ("Y / BBGG", {"circle": 1}, None, 0, 3, "easy"),
    "hindrance on a path and a creature": ("BG / R / G", {"path": 1, "touch": 1}, "easy", 0, 2, "easy"),
    "hindrance in a cone": ("R / R / G", {"cone": 1}, "easy", 0, 3, "medium"),
    "two hindrances on three paths": ("BBB / RR / Y", {"path": 3}, "tough", 0, 5, "tough"),
    "ongoing hindrance in a circle": ("Y / RG / R", {"circle": 1}, "medium", 0, 5, "tough"),
    "trap round a large circle": ("Y / RGGG / Y", {"circle": 1}, "tough", 0, 6, "tough"),
    "damage on three paths": ("BBB / Y / B / B", {"path": 3}, "easy", 2, 3, "easy"),
    "damage in a circle": ("Y / Y / Y / B", {"circle": 1}, "tough", 2, 7, "tough"),
    "the most damage to six": ("6G / Y / Y / Y", {"touch": 6}, "tough", 4, 7, "tough"),
}


@pytest.mark.parametrize("situation", STACKS)
def test_a_stack_has_its_meaning_and_its_drain(run, situation):
    blocks, *expected = STACKS[situation]
    result = run("spell", blocks)
    assert [result[key] for key in ("targets", "difficulty", "damage", "drain", "drain_check")] == expected


def test_blocks_can_be_given_by_meaning(run):
    result = run("spell", "Circle / misfortune, ongoing + Outline large / tough")
    assert (result["blocks"], result["metres"], result["ongoing"]) == ("Y / RGGG / Y", 10, True)
    assert run("spell", "2 touches / Air Bubble")["blocks"] == "GG / B"


def test_all_the_effects_are_listed(run):
    colors = [effect["color"] for effect in run("spell")["effects"]]
    assert [colors.count(color) for color in ("green", "blue", "red", "yellow")] == [4, 15, 10, 11]


@pytest.mark.parametrize(
    ("stack", "rule"),
    [
        ("Y", "two to four layers"),
        ("YG / B", "none may pass 6"),
        ("G / B", "would topple"),
        ("Y / Y / G / B", "would topple"),
        ("Y / RR / BB", "takes one block"),
        ("Y / ongoing", "only change another effect"),
        ("Y / firebolts", "needs a difficulty and a damage"),
        ("Y / charm / medium / 2", "Only a damaging effect"),
        ("3 paths / charm, outline", "cone or a circle"),
        ("circle / wrestling trap, ongoing", "Ongoing and Outline"),
        ("path / spy eyeball", "its own target"),
        ("circle / chram", "Did you mean 'charm'"),
    ],
)
def test_an_illegal_stack_is_refused_with_its_rule(solo, stack, rule):
    assert rule in solo.refusal("spell", stack)


def test_a_caster_needs_the_block_and_both_hands(solo, hero):
    assert "has no charm block" in solo.refusal("cast", "cone / charm", hero())
    assert "both hands" in solo.refusal("cast", "cone / charm", hero(runeblocks=["charm"], shield=True))
    assert "by name" in solo.refusal("cast", "R / R", hero())


def test_a_drain_of_7_fells_an_ordinary_caster(run, hero):
    result = run("cast circle/firebolts/tough/2", hero(runeblocks=["firebolts"]))
    assert (result["fainted"], result["after"]) == (True, {"composure": 0, "resilience": 0})


def test_an_ongoing_spell_drains_each_round_and_a_short_rest_restores_resilience(run, hero):
    ada = hero(runeblocks=["fly"])
    assert run("cast cone/fly,ongoing --rounds 3 --save", ada)["after"] == {"composure": 1, "resilience": 0}
    assert run("rest --short", ada)["after"] == {"resilience": 4}


def test_outside_a_contest_each_target_rolls_to_avoid_the_damage(run):
    resisting = run("cast circle/firebolts/medium/2 --seed s" + " --against 1" * 8)["resisting"]
    assert {(min(each["check"]["dice"]) <= 2, each["damage"]) for each in resisting} == {(True, 0), (False, 3)}


@pytest.fixture
def caster(bout, book):
    """The hero owns every block. A foe resists with one die."""
    blocks = [rune.key for rune in book.all(Rune, "effect").values()]
    return lambda foe="thug", **hero: bout(f"{foe}, composure 1", runeblocks=blocks, **hero)


def test_every_effect_with_a_use_in_a_contest_is_offered_unless_it_could_fell_the_caster(caster, book):
    def spells(fight):
        return [each.label for each in offered(book, fight.struggle, fight["Ada"]) if each.label.startswith("Cast")]

    assert len(spells(caster())) == 29
    assert {label[-9:] for label in spells(caster(now={"resilience": 0}))} == {"(drain 1)"}


def test_drain_outlasts_the_contest(caster):
    fight = caster().round("cast 3 touch / misfortune").round(thug="yield")
    assert fight.sheet_after().now == {"resilience": 2}


def test_the_drain_check_is_rolled_in_a_contest(caster):
    assert caster(talents={"Gamble": 1}).round("cast cone / misfortune", dice="2").left("Ada", "composure") == 6


def test_a_spell_works_even_if_it_fells_its_caster(caster):
    fight = caster("thug, stamina 1").round("cast 6 touch / firebolts / tough / 4", dice="2")
    assert fight.struggle.outcome == "draw"


@pytest.mark.parametrize(("base", "caught"), [("3 touch", 3), ("2 paths", 2), ("cone", 3), ("circle", 6)])
def test_a_shape_catches_as_many_as_the_house_rule_says(caster, base, caught):
    assert len(caster("7 thugs").round(f"cast {base} / misfortune").noted("state")) == caught


def test_large_doubles_a_shape_and_nobody_is_caught_twice(caster):
    assert len(caster("7 thugs").round("cast 2 paths / misfortune large").noted("state")) == 4
    assert len(caster("7 thugs").round("cast cone / misfortune at thug 2, thug 2").noted("state")) == 1


def test_ongoing_drains_each_round_until_it_is_released(caster):
    fight = caster().round("cast 3 touch / quick-reflexes ongoing").round().round()
    assert (fight.states("Ada"), fight.left("Ada", "composure")) == (["quickened"], 4)
    assert (fight.round("wait release").states("Ada"), fight.left("Ada", "composure")) == ([], 4)


def test_ongoing_ends_with_damage_or_before_it_would_fell_the_caster(caster):
    assert caster().round("cast 3 touch / quick-reflexes ongoing", thug="melee", dice="2").states("Ada") == []
    fight = caster().round("cast 3 touch / quick-reflexes ongoing")
    assert (fight.rounds_under("Ada", "quickened"), fight.left("Ada", "composure")) == (6, 1)


def test_ongoing_lets_each_target_break_free_each_round(caster):
    fight = caster("2 thugs").round("cast 4 touch / charm ongoing", dice="4 | 4")
    fight.round(thug_1="melee", thug_2="melee", dice="3 | 4 | 4")
    assert (list(fight.pools), fight.states("thug 2")) == (["thug 1"], ["charmed"])


def test_blink_step_escapes_with_no_roll_and_no_parting_blow(caster):
    fight = caster("thug, Melee talent 2").round("cast 2 touch / blink-step", thug="melee", dice="2")
    assert fight.round("escape").struggle.outcome == "escaped"


def test_mystic_armor_gives_back_1_fortitude(caster):
    fight = caster().round("cast 2 touch / mystic-armor", thug="melee", dice="2")
    assert [fight.round().left("Ada") for _ in range(2)] == [6, 6]


def test_copies_take_two_blows_from_those_who_are_fooled(caster):
    fight = caster("4 thugs").round("cast 2 touch / copies")
    fight.round(**{f"thug_{n}": "melee easy" for n in range(1, 5)}, dice="3 3 3 3 | 2 | 4 | 4")
    assert [note.kind for note in fight.notes if note.kind != "avoid"] == ["damage", "copy", "copy", "damage"]


def test_quick_reflexes_add_a_die_to_avoidance(caster):
    fight = caster().round("cast 2 touch / quick-reflexes").round(thug="provoke", dice="2 | 4 4 4 2")
    assert [(len(note.dice), note.success) for note in fight.noted("avoid")] == [(4, True)]


def test_block_immunity_turns_other_spells(caster):
    fight = caster().round("cast 2 touch / block-immunity at thug", dice="4")
    assert fight.round("cast 6 touch / firebolts / easy / 2").left("thug") == 7


def test_feral_fighting_makes_up_for_a_lost_weapon(caster):
    fight = caster().round("cast 2 touch / feral-fighting", thug="disarm", dice="2")
    assert [fight.round("melee", dice=dice).pools["Ada"] for dice in ("4 4", "4")] == [(4, 6), (4,)]
    with pytest.raises(SoloError, match="no hands free"):
        caster().round(thug="disarm", dice="2").round("cast 2 touch / fly")


@pytest.mark.parametrize(("skill", "dice"), [("melee", "4"), ("shoot", "4 4 4")])
def test_fly_takes_two_dice_from_all_but_shots(caster, skill, dice):
    fight = caster("thug, Melee 3, Shoot 3").round("cast 2 touch / fly").round(thug=skill, dice=dice)
    assert len(fight.pools["thug"]) == len(dice.split())


@pytest.mark.parametrize(("dice", "left"), [("3", 7), ("4 | 3", 7), ("4 | 4", 5)])
def test_fly_bumps_the_unwilling_who_fail_twice_and_does_them_no_good(caster, dice, left):
    fight = caster().round("cast 2 touch / fly / easy / 2", dice=dice)
    assert (fight.left("thug"), fight.states("thug")) == (left, [])


def test_invisibility_helps_the_hero_and_hinders_the_foe(caster):
    fight = caster("thug, Melee 3").round("cast 2 touch / invisibility")
    assert fight.round("melee", thug="melee", dice="4 4 4 | 4").pools == {"Ada": (4, 6, 8), "thug": (4,)}


def test_detection_keeps_a_foe_from_hiding(caster):
    assert caster().round("cast 2 touch / detection", thug="hide", dice="2").states("Ada") == ["detecting"]


def test_a_spy_tether_makes_hiding_useless(caster):
    fight = caster().round("cast 3 touch / spy-tether", thug="hide", dice="4 | 2 | 4 4")
    assert fight.round("melee", thug="melee", dice="4 4 | 4").pools == {"Ada": (4, 6), "thug": (4,)}


@pytest.mark.parametrize(
    ("effect", "dice", "state"),
    [
        ("butterfingers", "4", "disarmed"),
        ("slipperiness", "4", "slowed"),
        ("charm", "4", "charmed"),
        ("misfortune", "", "tired"),
        ("aura-of-doom", "", "pinned"),
    ],
)
def test_a_hindrance_lasts_through_the_next_round(caster, effect, dice, state):
    assert caster().round(f"cast 3 touch / {effect} / medium", dice=dice).rounds_under("thug", state) == 1


def test_a_target_resists_with_the_best_of_the_effects_defences(caster):
    fight = caster("thug, Etiquette 3").round("cast 3 touch / command / medium", dice="4 4 2")
    assert ([note.text for note in fight.noted("avoid")], fight.noted("state")) == (["Etiquette, medium"], [])


def test_repeat_makes_a_foe_do_the_same_again_once(caster):
    fight = caster().round(thug="study", dice="4").round("cast 3 touch / repeat", thug="melee", dice="4 | 2")
    assert (fight.left("Ada"), fight.states("Ada")) == (7, ["studied"])
    assert fight.round(thug="melee", dice="2").left("Ada") == 5


def test_to_the_rescue_turns_a_foe_to_protecting_a_hurt_friend(caster):
    fight = caster("2 thugs").round("melee at thug 2", dice="2 5")
    fight.round("cast 3 touch / to-the-rescue at thug 1", thug_1="melee", dice="4 | 2")
    assert (fight.left("Ada"), fight.states("thug 2")) == (7, ["guarded"])


def test_a_command_takes_one_turn(caster):
    fight = caster().round("cast 3 touch / command", thug="melee", dice="4")
    assert (fight.left("Ada"), fight.round(thug="melee", dice="2").left("Ada")) == (7, 5)


@pytest.mark.parametrize(("move", "dice"), [("shoot", "4 4"), ("cast 6 touch / firebolts / easy / 1", "4")])
def test_a_charm_protects_the_caster_until_the_caster_attacks(caster, move, dice):
    fight = caster().round("cast 3 touch / charm", thug="melee", dice="4")
    assert fight.left("Ada") == 7
    assert fight.round(move, thug="melee", dice=f"{dice} | 2").left("Ada") == 5


def test_a_wrestling_trap_holds_the_first_foe_only(caster):
    fight = caster("2 thugs").round("cast circle / wrestling-trap ongoing outline tire")
    assert (fight.states("thug 1"), fight.states("thug 2")) == (["tired"], [])


@pytest.mark.parametrize(
    ("effect", "dice", "damage", "states"),
    [
        ("rushing-wind", "4 | 4", 2, ["disarmed"]),
        ("rushing-wind", "4 | 3", 2, []),
        ("eldritch-lurching", "4", 2, ["slowed"]),
        ("entanglement slow", "4 4 4", 2, ["slowed"]),
        ("nausea tire", "4 4 4", 2, ["tired"]),
        ("hypnosis", "4", 2, ["pinned"]),
        ("corrupt-flesh", "4", 2, []),
        ("firebolts", "4", 3, []),
        ("firebolts", "3", 0, []),
        ("lightning-touches", "4 | 4 4", 3, []),
        ("frost-chill", "4 4 4", 1, []),
    ],
)
def test_a_damaging_effect_has_its_own_twist(caster, effect, dice, damage, states):
    fight = caster().round(f"cast 6 touch / {effect} / easy / 2", dice=dice)
    assert (7 - fight.left("thug"), fight.states("thug")) == (damage, states)
    assert bool(fight.noted("mutation")) == (effect == "corrupt-flesh")


@pytest.mark.parametrize(
    ("effect", "dice", "damage"),
    [
        ("sleep", "4 | 2", 0),
        ("lightning-touches", "4 | 4 4 | 2", 0),
        ("lightning-touches", "4 | 3 4", 3),
        ("frost-chill", "4 4 4", 1),
    ],
)
def test_armor_stops_a_spell_but_not_frost_or_a_touch(caster, effect, dice, damage):
    fight = caster("thug, armor 1").round(f"cast 6 touch / {effect} / easy / 2", dice=dice)
    assert (7 - fight.left("thug"), fight.states("thug")) == (damage, [])


def test_lurching_lasts_a_round_for_each_point_of_damage(caster):
    fight = caster().round("cast 6 touch / eldritch-lurching / medium / 3", dice="4")
    assert fight.rounds_under("thug", "slowed") == 3


def test_fear_takes_a_turn_for_each_point_of_damage(caster):
    fight = caster().round("cast 6 touch / fear / easy / 2", thug="melee", dice="4").round(thug="melee")
    assert (fight.left("Ada"), fight.round(thug="melee", dice="2").left("Ada")) == (7, 5)


def test_sleep_lasts_until_damage_wakes_the_sleeper(caster):
    fight = caster().round("cast 6 touch / sleep / easy / 1", dice="4")
    for _ in range(4):
        fight.round(thug="melee")
    assert fight.round("shoot easy", thug="melee", dice="3 5 5 | 2").left("Ada") == 5


def test_a_sleeper_strikes_at_no_one_who_flees(caster):
    fight = caster("thug, Melee talent 2").round("cast 6 touch / sleep / easy / 1", dice="4")
    assert fight.round("escape", dice="2 5").struggle.outcome == "escaped"
