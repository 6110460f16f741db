"""Rounds of combat under Aaron Councilman's rules, with every die given."""

from dataclasses import replace

import pytest

from solo.dice.roller import Roller, ScriptedRoller
from solo.errors import SoloError
from solo.rules.common.forecast import Outcome
from solo.rules.councilman.combat.model import State
from solo.rules.game import Ability, Opponent
from solo.rules.ruleset import ruleset
from solo.rules.vocabulary import Contest, Cost, Effect, Skill
from solo.tables.library import Library

GAME = ruleset("councilman", Library()).game()
COMBAT = GAME.fighting
# An attack and its defence, between sides that each have +1 to attack and nothing to defend.
VERY_BAD, BAD, MIXED, GOOD, VERY_GOOD = [1, 1, 8, 8], [2, 2, 4, 4], [4, 4, 4, 4], [5, 5, 4, 4], [8, 8, 1, 1]


def hero(name="Ada", weapon=(), **more):
    return GAME.read_hero({"name": name, "items": [{"name": "axe", "uses": ["melee"], **dict(weapon)}], **more})


def foe(name="thug", *details, **more):
    return Opponent(name=name, kind=name, details=("novice", "strength 0", "life 20", *details), **more)


class Bout:
    def __init__(self, *heroes, foes=None, kind=Contest.PHYSICAL, edge=0):
        self.state = COMBAT.begin(kind, heroes, (), foes or [foe()], (), edge, Roller(""))

    def play(self, faces, **moves):
        """The faces must be exactly those that the round rolls."""
        dice = ScriptedRoller(faces, "s")
        for name, move in moves.items():
            COMBAT.check_move(self.state, name, move)
        self.state, beats = COMBAT.play_round(self.state, moves, dice, dice)
        dice.finish()
        self.text = "\n".join(beat.text for beat in beats)
        return self

    def __getitem__(self, name):
        return next(sheet for sheet in self.state.sheets if sheet.name == name)

    @property
    def states(self):
        return [fighter.state for fighter in self.state.fighters]


def fallen(*friends, **more):
    """Ada is at 0 Life, and has yet to choose."""
    bout = Bout(hero(**more), *friends)
    bout.state = COMBAT.with_heroes(bout.state, [replace(bout["Ada"], damage=20)])
    return bout


def test_on_mixed_both_deal_damage_and_a_second_blow_loses_a_die():
    bout = Bout(hero(), foes=[foe("thug", "strength 2", "attack 0", "block 1")])
    bout.play([*MIXED, 5, 3, *GOOD], Ada="attack")
    assert (bout["thug"].damage, bout["Ada"].damage) == (5 - 1, (3 + 2) + 2)


def test_a_miss_counts_as_an_attack_so_the_defender_takes_advantage_instead():
    bout = Bout(hero()).play([*BAD, 4, *VERY_BAD], Ada="attack")
    assert (bout["Ada"].damage, bout["Ada"].advantage, bout["thug"].damage) == (4, 2, 0)


@pytest.mark.parametrize(("clause", "faces", "damage", "advantage"), [("", [5], 7, 0), (", hold back", [], 2, 1)])
def test_a_strike_back_is_instead_of_advantage(clause, faces, damage, advantage):
    bout = Bout(hero(weapon={"melee_dice": 2})).play([*GOOD, 1, 1, *BAD, *faces], Ada=f"attack{clause}")
    assert (bout["thug"].damage, bout["Ada"].advantage) == (damage, advantage)


def test_very_good_gives_an_advantage_that_can_be_a_damage_die():
    bout = Bout(hero()).play([*VERY_GOOD, 3, 4, *GOOD, 1], Ada="attack, damage")
    assert (bout["thug"].damage, bout["Ada"].advantage) == (7, 0)
    assert "Ada gains 1 Advantage." in bout.text


def test_the_gm_buys_no_more_damage_dice_than_the_rounds_number():
    bout = Bout(hero(gm_advantage=2, max_life=40))
    assert bout.play([*GOOD, 1, *GOOD, 1, 1], Ada="attack")["Ada"].gm_advantage == 1
    bout.state = COMBAT.with_heroes(bout.state, [replace(bout["Ada"], gm_advantage=2)])
    assert bout.play([*GOOD, 1, *GOOD, 1, 1, 1], Ada="attack")["Ada"].gm_advantage == 0


def test_advantage_increases_decreases_and_softens():
    bout = Bout(hero(advantage=3)).play([1, 5, 5, 4, 4, 8, 6, *GOOD], Ada="attack, increase, decrease, soften")
    assert (bout["thug"].damage, bout["Ada"].damage, bout["Ada"].advantage) == (6, 0, 0)


def test_block_never_heals():
    assert Bout(hero(), foes=[foe("thug", "block 5")]).play([*GOOD, 1, *GOOD, 1], Ada="attack")["thug"].damage == 0


@pytest.mark.parametrize("weapon", [{"uses": ["ranged"]}, {"reach": True}])
def test_range_and_reach_keep_a_foe_from_striking_back(weapon):
    bout = Bout(hero(weapon=weapon)).play([*MIXED, 2, *GOOD, 1, 1], Ada="attack")
    assert "strikes back" not in bout.text and "The GM gains 1" in bout.text


@pytest.mark.parametrize(
    ("clause", "order"), [("", "Ada thug Bo"), (", together", "Ada Bo thug"), (", last", "Bo thug Ada")]
)
def test_sides_alternate_unless_one_pays_or_passes(clause, order):
    bout = Bout(hero(advantage=1), hero("Bo")).play([*GOOD, 1] * 3, Ada=f"attack{clause}", Bo="attack")
    assert [line.split()[0] for line in bout.text.splitlines() if " against " in line] == order.split()


def test_a_hero_at_no_life_is_offered_the_three_defeats():
    bout = Bout(hero(damage=19)).play([*GOOD, 1, *GOOD, 1], Ada="attack")
    assert [each.command for each in COMBAT.moves(bout.state, "Ada")] == ["unconscious", "unstable", "blaze"]
    assert COMBAT.outcome(bout.play([], Ada="unconscious").state) is Outcome.LOST
    assert not bout["Ada"].dead


def test_a_blaze_of_glory_is_very_good_and_fatal_and_cannot_heal_oneself():
    with pytest.raises(SoloError, match="nobody"):
        fallen().play([], Ada="blaze heal")
    bout = fallen(advantage=1).play([8, 8, 8], Ada="blaze")
    assert bout["Ada"].dead and COMBAT.outcome(bout.state) is Outcome.WON


def test_an_adventure_spares_a_hero_at_a_price():
    bout = fallen()
    bout.state = replace(bout.state, spares=True)
    ada = bout.play([1, 1], Ada="blaze")["Ada"]
    assert (ada.dead, ada.gm_advantage, GAME.is_beaten(ada)) == (False, 3, True)


def test_the_unstable_roll_decreased_and_harder_for_each_round_and_each_hurt():
    bout = fallen().play([8, *GOOD, 1, 8, 2, 3, 8, *GOOD, 1], Ada="unstable")
    assert "Very Easy: [8 2 3] = 5, Mixed" in bout.text
    bout.play([8, *GOOD, 1, 5, 5, 8], Ada="attack")
    assert "Medium: [5 5 8] = 10, Bad" in bout.text and bout["Ada"].dead


def test_a_friend_stabilizes_the_unstable_and_heals_the_unconscious():
    bout = fallen(hero("Bo", attributes={"wisdom": 2}))
    bout.state = replace(
        bout.state, fighters=(replace(bout.state.fighters[0], state=State.UNSTABLE), *bout.state.fighters[1:])
    )
    bout.play([6, 6, *GOOD, 1], Ada="attack, last", Bo="stabilize")
    assert bout.states[0] is State.UNCONSCIOUS
    bout.play([8, 8, 8, *GOOD, 1, 1, *GOOD, 1], Bo="heal Ada")
    assert (bout.states[0], bout["Ada"].healed) == (State.STANDING, True)


def test_a_sweep_is_rolled_once_and_makes_the_unconscious_unstable():
    bout = fallen(hero("Bo"), gm_advantage=1)
    sweeper = replace(bout.state.fighters[2], abilities=(Ability(Effect.SWEEP, "Thrashes about."),))
    bout.state = replace(bout.state, fighters=(*bout.state.fighters[:2], sweeper))
    bout.play([*GOOD, 1, *GOOD, 2, 4, 4, 2, 8, *GOOD, 1, 8, 8, 8], Ada="unconscious", Bo="attack")
    assert (bout["Bo"].damage, bout.states[0]) == (2, State.UNSTABLE)


@pytest.mark.parametrize("effect", Effect)
def test_a_creature_pays_advantage_for_each_kind_of_ability(effect):
    state = Bout(hero(gm_advantage=1), foes=[foe(abilities=(Ability(effect, "Does its trick."),))], edge=-1).state
    state, beats = COMBAT.play_round(state, {}, Roller("d"), Roller("r"))
    assert "1 Advantage on an ability" in beats[0].text and "Does its trick." in beats[1].text
    assert not state.fighters[1].abilities


def test_an_argument_wears_down_resolve_and_leaves_life_alone():
    bout = Bout(hero(), foes=[foe("clerk", "charisma 0", "life 5")], kind=Contest.SOCIAL)
    bout.play([6, 6, 4, 4, 8], Ada=f"attack, with {Skill.PROVOKE}")
    assert COMBAT.outcome(bout.state) is Outcome.WON and bout["clerk"].damage == 0


def test_a_hero_can_flee_or_yield():
    assert COMBAT.outcome(Bout(hero()).play(GOOD, Ada="flee").state) is Outcome.ESCAPED
    assert COMBAT.outcome(Bout(hero()).play([], Ada="yield").state) is Outcome.YIELDED


def test_every_offered_move_can_be_made_whatever_the_names():
    heroes = hero(advantage=2, damage=15, weapon={"name": "axe, old", "uses": ["melee", "ranged"]}), hero("Bo, Jr")
    state = Bout(*heroes, foes=[foe("O'Hare, the Elder"), foe()]).state
    commands = [option.command for option in COMBAT.moves(state, "Ada")]
    assert {"help Bo, Jr", "heal Ada", "attack O'Hare, the Elder, with axe, old (ranged)"} <= set(commands)
    for command in commands:
        COMBAT.check_move(state, "Ada", command)


def test_what_a_hero_cannot_pay_a_story_goes_to_the_gm():
    assert GAME.harmed(hero(advantage=1), Cost.MIND, 3).gm_advantage == 2
    assert GAME.harmed(hero(coins=4), Cost.PURSE, 1).gm_advantage == 1
    assert GAME.harmed(hero(damage=4), Cost.BODY, -1).damage == 1


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--foe", "thug, expret"), "Did you mean 'expert'?"),
        (("--foe", "thug, life 0"), "from 1 to 999"),
        (("--foe", "thug", "--move", "atack"), "Did you mean 'attack'?"),
        (("--foe", "thug", "--move", "attack, increase 2"), "takes 2 Advantage"),
        (("--foe", "thug", "--move", "attack, with spoon"), "cannot use 'spoon'"),
        (("--foe", "thug", "--move", "blaze"), "not at the point of defeat"),
    ],
)
def test_a_contest_refuses_what_it_cannot_play(solo, write, words, said):
    assert said in solo.refusal("contest", "--hero", write("a.toml", 'rules = "councilman"\nname = "Ada"'), *words)
