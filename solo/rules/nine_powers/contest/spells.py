"""Runeblock spells in a contest."""

from dataclasses import replace

from solo.dice.roller import Roller
from solo.rules.nine_powers import pools
from solo.rules.nine_powers.book import Book, Rune
from solo.rules.nine_powers.casting import best_defence, roll_drain, spell_damage
from solo.rules.nine_powers.contest.attacks import armor_check, through_armor
from solo.rules.nine_powers.contest.model import Condition, Contender, Move, Note, Struggle
from solo.rules.nine_powers.contest.ring import FOR_GOOD, Ring
from solo.rules.nine_powers.contest.specials import held
from solo.rules.nine_powers.runes import SHAPES, Stack, read_stack
from solo.rules.nine_powers.states import Color, State
from solo.rules.vocabulary import Contest, Difficulty, Skill

COPIES = 2


def most_targets(book: Book, stack: Stack) -> int:
    """There is no map, so a house rule says how many a shape can catch. A trap catches only the first."""
    if stack.count("wrestling-trap"):
        return 1
    caught = {SHAPES[shape]: book.house(f"{shape}-targets") for shape in ("path", "cone", "circle")}
    return sum(
        caught.get(block, 1) * (1 if block is Color.GREEN else 1 + stack.count("large")) for block in stack.layers[0]
    )


def targets_of(book: Book, struggle: Struggle, who: Contender, move: Move) -> list[Contender]:
    """Those named, or else foes for a harmful spell and friends for a helpful one."""
    stack = read_stack(book, move.spell)
    usual = struggle.foes_of(who) if stack.is_harmful else [who, *struggle.friends_of(who)]
    named = [each for each in map(struggle.named, move.targets) if not each.out]
    return (named or usual)[: most_targets(book, stack)]


def cast(ring: Ring, who: Contender, move: Move, dice: Roller) -> None:
    """The spell always happens, even if its drain then fells the caster."""
    stack, targets = read_stack(ring.book, move.spell), targets_of(ring.book, ring.struggle, who, move)
    ring.note("spell", who, text=", ".join(rune.key for rune in stack.effects))
    if stack.count("ongoing"):
        ring.end_spell(who)
    caught = [target for target in targets if _affect(ring, who, stack, move.hold, target)]
    if stack.count("ongoing") and caught:
        who.sustaining = replace(move, targets=tuple(each.name for each in caught))
    _pay(ring, who, stack, dice)


def sustain(ring: Ring, who: Contender, move: Move) -> None:
    """Each round the drain is paid again, and the unwilling may break free. Nobody holds on until they faint."""
    stack = read_stack(ring.book, move.spell)
    is_let_go = (who.declared and who.declared.release) or stack.drain >= who.defence("composure")
    targets = [] if is_let_go else [each for each in map(ring.struggle.named, move.targets) if not each.out]
    caught = [target for target in targets if _affect(ring, who, stack, move.hold, target)]
    for free in [target for target in targets if target not in caught]:
        ring.free(free, who)
    if caught and who.sustaining:
        who.sustaining = replace(move, targets=tuple(each.name for each in caught))
        _pay(ring, who, stack, ring.roller)
    else:
        ring.end_spell(who)


def _pay(ring: Ring, who: Contender, stack: Stack, dice: Roller) -> None:
    drain = roll_drain(stack, who.talent(Skill.GAMBLE), dice, armored=who.armor > 0)
    if check := drain.check:
        ring.notes.append(Note("drain-check", who.name, 0, check.difficulty, check.dice, check.success))
    ring.drain(who, drain.points)


def _affect(ring: Ring, who: Contender, stack: Stack, hold: str, target: Contender) -> bool:
    """Whether any of the spell's effects took."""
    if target.under(State.IMMUNE) and not stack.count("block-immunity"):
        ring.note("immune", target)
        return False
    took = False
    for rune in stack.effects:
        is_unwilling = rune.color is not Color.BLUE or target.side != who.side
        defence = best_defence(rune, target.skills, target.meters) if is_unwilling else None
        if not (defence and ring.avoids(target, defence[0], stack.difficulty)):
            points = _hurt(ring, who, stack, rune, target) if is_unwilling else 0
            # Whoever is hauled through the air gains nothing by it.
            is_hauled = is_unwilling and rune.leaves is State.FLYING
            if (points or rune.color is not Color.YELLOW) and not (target.out or is_hauled):
                _leave(ring, who, stack, (rune, hold, points), target)
            took = True
    return took


def _hurt(ring: Ring, who: Contender, stack: Stack, rune: Rune, target: Contender) -> int:
    points, bypasses = spell_damage(stack, rune), rune.bypasses
    if points and rune.key == "fly" and ring.avoids(target, Skill.ESCAPE, stack.difficulty):
        return 0
    if rune.touch:
        thrown = pools.throw(pools.pool(who.skills[Skill.WRESTLE.full_name]), ring.roller)
        bypasses = thrown.meets(Difficulty.EASY)
        ring.notes.append(Note("touch", who.name, 0, "", thrown.faces, bypasses))
    check = armor_check(ring.book, Contest.PHYSICAL, target, heavy=False)
    points = through_armor(ring, target, points, points * bypasses, check)
    if stack.damage:
        ring.lift(target, State.CHARMED, who.name)
    ring.damage(target, "stamina", points)
    return points


def _leave(ring: Ring, who: Contender, stack: Stack, effect: tuple[Rune, str, int], target: Contender) -> None:
    """What lingers does so through the next round, or for as many as the damage."""
    rune, hold, points = effect
    until = ring.struggle.round + (points if rune.lasting else 1)
    if rune.second and ring.avoids(target, rune.second, stack.difficulty):
        return
    if rune.mutates:
        rows = ring.book.library.table("nine-powers-heroes.mutations").rows
        ring.note("mutation", target, text=ring.roller.pick(rows).text)
    if rune.holds:
        whom, condition = held(who, target, hold, until)
        ring.give(whom, replace(condition, held=False, sustained=bool(stack.count("ongoing"))))
    if rune.leaves:
        copies = target.under(State.COPIED)
        uses = (copies.amount if copies else COPIES) if rune.leaves is State.COPIED else points * rune.lasting
        until = FOR_GOOD if rune.leaves is State.ASLEEP else until
        ring.give(target, Condition(rune.leaves, who.name, until, uses, sustained=bool(stack.count("ongoing"))))
