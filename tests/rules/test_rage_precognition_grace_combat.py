"""Rage, Precognition, Grace: its fights and spells, with every die given."""

from dataclasses import replace

import pytest

from solo.dice.roller import Roller, ScriptedRoller
from solo.errors import SoloError
from solo.rules.game import Ability, Moment, Opponent
from solo.rules.rage_precognition_grace.combat import figures, magic, turns
from solo.rules.rage_precognition_grace.combat.moves import parsed
from solo.rules.rage_precognition_grace.combat.ring import Ring
from solo.rules.rage_precognition_grace.game import RageGame
from solo.rules.rage_precognition_grace.sheet import Sheet
from solo.rules.vocabulary import Build, Contest, Effect, Skill
from solo.tables.library import Library

GAME = RageGame(Library())
BOOK, COMBAT = GAME.book, GAME.fighting
SPELLS = tuple(spell.key for spell in BOOK.spells)
# She casts at +4, and fights at CV 7 with Strength 1.
ADA = Sheet(
    name="Ada", race="Human", type="Ranger", rage=11, precognition=21, grace=11, weapon="Short Sword", spells=SPELLS,
    skills={"Wizard": 0, "Rogue": 0, "Archer": 0, "Dragoon": 0},
)  # fmt: skip
PLAIN = ("rage 11", "cv 7", "strength 0", "toughness 2", "dodge 0", "resist magic 0", "lion heart 0")
CAST, FAIL, PASS = (2, 2), (1, 2), (6, 5)


def foe(name="rat", *details, **more):
    return Opponent(name=name, kind=name, details=(*PLAIN, *details), **more)


def ring_of(*foes, hero=ADA, gap=1, kind=Contest.PHYSICAL, edge=0):
    fight = COMBAT.begin(kind, [hero], [], foes or [foe()], (), edge, Roller("s"))
    ring = Ring(BOOK, fight, Roller("s"), Roller("s"))
    for each in ring.foes(ring["Ada"]):
        ring.update(each.name, at=gap)
    return ring


def play(ring, move, *faces, who="Ada"):
    """One turn, which must use just these dice."""
    ring.roller = ScriptedRoller(faces)
    turns.take_turn(ring, who, parsed(ring, move))
    ring.roller.finish()
    return ring


def wounds(ring):
    return [each.sheet.wounds for each in ring.figures.values()]


def test_the_combat_table_gives_the_printed_cells():
    cells = [(1, 1), (1, 3), (1, 6), (1, 10), (1, 15), (2, 1), (3, 1), (5, 1), (8, 1), (12, 1), (20, 20)]
    assert [BOOK.needed(*cell) for cell in cells] == [8, 9, 10, 11, 12, 7, 6, 5, 4, 3, 8]
    assert [BOOK.needed(7, cv) for cv in range(1, 21)] == [5, 5, 5, 6, 6, 7, 8, 8, 9, 9, 9, *[10] * 4, *[11] * 5]


@pytest.mark.parametrize(("die", "damage"), [(1, 0), (2, 0), (3, 1), (6, 4)])
def test_magic_dart_does_nothing_on_1_or_2_ignores_armor_and_never_explodes(die, damage):
    assert wounds(play(ring_of(), "cast magic dart", *CAST, die)) == [0, damage]


def test_standing_firm_helps_both_ways_but_moving_in_does_not():
    stood, moved = play(ring_of(), "attack", 3, 3, 5), play(ring_of(gap=7), "attack", 3, 4)
    assert (wounds(stood), figures.defense(BOOK, stood["Ada"])) == ([0, 4], 9)
    assert (wounds(moved), figures.defense(BOOK, moved["Ada"]), moved["Ada"].at) == ([0, 0], 7, 6)


def test_a_second_maneuver_moves_again_but_standing_never_stacks():
    assert play(ring_of(gap=15), "attack")["Ada"].at == 12
    assert figures.defense(BOOK, play(ring_of(), "stand then stand")["Ada"]) == 9


def test_a_faerie_flies_twice_as_far_and_is_harder_to_hit():
    faerie = play(ring_of(hero=replace(ADA, race="Faerie"), gap=13), "attack", *FAIL)["Ada"]
    assert (faerie.at, figures.defense(BOOK, faerie)) == (12, 11)


def test_two_weapons_attack_twice_at_the_penalty():
    hero = replace(ADA, off_hand="Dagger", skills=ADA.skills | {"Dual Wield": 1})
    assert wounds(play(ring_of(hero=hero), "dual", 4, 4, 5, 4, 4, 5)) == [0, 4 + 2]


def test_a_shield_stops_no_bolt_and_a_crossbow_must_be_reloaded():
    ring = ring_of(foe("rat", "crossbow"), hero=replace(ADA, shield="Buckler"), gap=9)
    assert wounds(play(ring, "attack", *PASS, 1, who="rat")) == [4, 0]
    play(ring, "attack", who="rat")
    assert ring.beats[-1].text == "rat reloads."


def test_a_thrown_spear_has_no_second_hand_and_takes_a_maneuver_to_recover():
    ring = play(ring_of(hero=replace(ADA, weapon="Spear"), gap=5), "throw", *PASS, 4)
    assert (wounds(ring), figures.weapons(BOOK, ring["Ada"])[0].key) == ([0, 3], "Unarmed")
    assert figures.weapons(BOOK, play(ring, "wield")["Ada"])[0].key == "Spear"


def test_turn_order_breaks_ties_by_precognition_then_grace_then_a_die():
    ring = ring_of(
        foe("a", "tactics 0"), foe("b", "tactics 0"), foe("c", "tactics 0", "grace 11"), foe("d", "tactics 0")
    )
    ring.amend("Ada", skills={"Tactics": 0})
    ring.roller = ScriptedRoller([1, 1, 3, 3, 3, 3, 3, 3, 4, 3, 2, 2, 1, 5])
    turns.roll_initiative(ring)
    ring.roller.finish()
    assert ring.order == ["d", "Ada", "c", "b", "a"]


@pytest.mark.parametrize(("faces", "expected"), [((6, 6, 1, 2, *PASS, 4), [0, 3]), ((1, 2, 1, 2), [0, 0])])
def test_stalking_earns_a_free_attack_if_it_beats_sense_danger(faces, expected):
    ring = ring_of(gap=7, edge=1)
    ring.order, ring.roller = ["rat", "Ada"], ScriptedRoller(faces)
    turns.spring_ambush(ring)
    assert wounds(ring) == expected


@pytest.mark.parametrize(("resisting", "damage"), [((4, 4, 2, 5), 5), ((4, 5), 0), ((1, 2, 6, 1, 3), 9)])
def test_a_resister_must_roll_higher_and_burn_is_paid_either_way(resisting, damage):
    ring = play(ring_of(), "cast lightning bolt", *CAST, *resisting)
    assert (ring["rat"].sheet.wounds, ring["Ada"].sheet.burn) == (damage, 3)


@pytest.mark.parametrize(
    ("move", "weapon", "faces", "expected"),
    [
        ("fireball", "", (4, 4, *FAIL, 5), [0, 0, 5]),
        ("meteor shower", "", (1, 5, 4, 2), [0, 3, 2]),
        ("death at imp for 7", "", FAIL, [0, 0, 7]),
        ("unholy aura", "", (2, 2), [0, 5, 0]),
        ("holy aura", "", (2, 2), [0, 0, 5]),
        ("devastating charge", "Short Sword", (*FAIL, 4, *PASS), [0, 3, 0]),
        ("whirling death", "Spear", (*FAIL, 4, *FAIL, 1), [0, 4, 1]),
        ("rain of death", "Longbow", (*PASS, *FAIL, 3), [0, 0, 3]),
    ],
)
def test_a_harmful_spell_falls_on_whom_it_should(move, weapon, faces, expected):
    ring = ring_of(foe(), foe("imp", "unholy"), hero=replace(ADA, weapon=weapon))
    assert wounds(play(ring, f"cast {move}", *CAST, *faces)) == expected


@pytest.mark.parametrize("spell", ["Whirling Death", "Rain of Death"])
def test_a_weapon_spell_needs_its_weapon(spell):
    with pytest.raises(SoloError, match="in hand"):
        COMBAT.check_move(ring_of().after(), "Ada", f"cast {spell}")


@pytest.mark.parametrize(
    ("spell", "faces", "turns_lost", "struggle"),
    [
        ("ice comet", (*FAIL, 2), 2, ()),
        ("holy tremor", FAIL, 1, ()),
        ("icy stare", (*FAIL, 3), 3, ()),
        ("control plants", (), 2, FAIL),
    ],
)
def test_a_hindering_spell_costs_its_victim_turns(spell, faces, turns_lost, struggle):
    ring = play(ring_of(), f"cast {spell}", *CAST, *faces)
    for _ in range(turns_lost):
        assert not play(ring, "yield", *struggle, who="rat")["rat"].exit
    assert play(ring, "yield", *(PASS if struggle else ()), who="rat")["rat"].exit


@pytest.mark.parametrize(
    ("spell", "faces", "expected"),
    [
        ("stone skin", (), (9, 1, 2, 7)),
        ("enchant armor", (), (9, 1, 1, 7)),
        ("enchant weapon", (), (9, 2, 0, 7)),
        ("fists of fury", (), (9, 2, 0, 7)),
        ("flight", (), (13, 1, 0, 7)),
        ("invisibility", (), (14, 1, 0, 7)),
        ("flash", (), (9, 1, 0, 5)),
        ("firefly", (), (9, 1, 0, 5)),
        ("butter fingers", FAIL, (9, 1, 0, 4)),
    ],
)
def test_a_lasting_spell_changes_its_numbers_once_however_often_it_is_cast(spell, faces, expected):
    ring = play(play(ring_of(), f"cast {spell}", *PASS, *faces), f"cast {spell}", *PASS, *faces)
    ada = ring["Ada"]
    strength = figures.damage_bonus(BOOK, ada, figures.weapons(BOOK, ada)[0])
    found = figures.defense(BOOK, ada), strength, figures.toughness(BOOK, ada), figures.defense(BOOK, ring["rat"])
    assert found == expected


def test_a_caster_has_one_firefly_and_a_hit_on_cv_16_destroys_it():
    ring = play(play(ring_of(foe(), foe("imp")), "cast firefly at rat", *PASS), "cast firefly at imp", *PASS)
    assert not ring["rat"].conditions
    assert "pestered" in play(ring, "swat", 5, 5, who="imp")["imp"].conditions
    assert "pestered" not in play(ring, "swat", 6, 5, who="imp")["imp"].conditions


def test_reversed_missiles_hit_the_shooter_and_the_unseen_cannot_be_shot_at():
    ring = play(ring_of(foe("rat", "longbow"), gap=9), "cast reverse missiles", *CAST, 2)
    assert wounds(play(ring, "attack", *PASS, 4, who="rat")) == [0, 4]
    with pytest.raises(SoloError, match="cannot be seen"):
        COMBAT.check_move(play(ring, "cast invisibility", *PASS).after(), "rat", "attack")


def test_one_monster_serves_with_its_own_numbers_from_the_next_turn():
    ring = play(play(ring_of(), "cast create monster", *PASS), "cast create monster", *PASS)
    assert (list(ring.figures), "Ada's monster" in ring.idle) == (["Ada", "rat", "Ada's monster"], True)
    assert wounds(play(ring, "attack", 2, 2, 5, who="Ada's monster")) == [0, 5, 0]


def test_mind_control_wins_a_fight_and_teleport_leaves_one():
    assert COMBAT.outcome(play(ring_of(), "cast mind control", *CAST, *FAIL).after()) == "won"
    assert COMBAT.outcome(play(ring_of(), "cast teleport", *CAST).after()) == "escaped"


def test_holy_touch_heals_a_wound_for_each_point_of_burn():
    sheet = play(ring_of(hero=replace(ADA, wounds=6)), "cast holy touch for 4", *CAST)["Ada"].sheet
    assert (sheet.wounds, sheet.burn) == (2, 4)


def test_all_42_spells_take_their_burn():
    assert len(SPELLS) == 42
    for spell in BOOK.spells:
        ring = ring_of()
        ring.dice, ring.declared = ScriptedRoller(PASS), ("Ada",)
        magic.cast(ring, "Ada", spell, "rat", None if spell.burn is not None else 2)
        assert ring["Ada"].sheet.burn == (2 if spell.burn is None else spell.burn), spell.key


def test_a_creature_uses_the_ability_that_fits_its_double():
    abilities = tuple(Ability(effect, "It does.") for effect in (Effect.STEAL, Effect.DISARM, Effect.HARM))
    ring = ring_of(foe("rat", build=Build.PLAIN, abilities=abilities), hero=replace(ADA, coins=5))
    assert play(ring, "attack", 1, 1, who="rat")["Ada"].sheet.coins == 4
    assert play(ring, "attack", 3, 3, 1, who="rat")["Ada"].is_disarmed
    assert wounds(play(ring, "attack", 5, 5, 1, who="rat")) == [1 + 1 + 3, 0]


def test_an_argument_is_lost_at_the_third_setback_and_two_failures_change_nothing():
    ring = ring_of(kind=Contest.SOCIAL)
    assert play(ring, "use charisma", *FAIL, *FAIL)["Ada"].setbacks == 0
    for _ in range(3):
        play(ring, "use charisma", *FAIL, *PASS)
    assert (COMBAT.outcome(ring.after()), ring["Ada"].sheet.burn) == ("lost", 1)


def test_a_hero_dies_in_a_fight_of_their_own_making_but_never_in_a_storys():
    hero, ogre = replace(ADA, spells=()), foe("ogre", "strength 90", "cv 30", "rage 99")
    moment = Moment(dice=Roller("s"), roller=Roller("s"), heroes=(hero,), party=(hero,))
    waiting = replace(moment, pending=GAME.contest(moment, Contest.PHYSICAL, [ogre], [Skill.CLIMB]).pending)
    [spared] = GAME.commands["act"].run(waiting, "auto").heroes
    assert (spared.is_down, spared.is_dead) == (True, False)
    assert play(ring_of(ogre), "attack", *PASS, 1, who="ogre")["Ada"].sheet.is_dead
