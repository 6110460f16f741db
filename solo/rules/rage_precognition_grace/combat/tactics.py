"""Weighing the moves that someone could make, for the menu and for those whom the program plays."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from solo.errors import SoloError
from solo.frozen import frozen
from solo.rules.rage_precognition_grace import rolls
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.combat import attacks, figures, magic
from solo.rules.rage_precognition_grace.combat.attacks import Blow
from solo.rules.rage_precognition_grace.combat.figures import Figure
from solo.rules.rage_precognition_grace.combat.moves import Step, Verb, check_step, reach_of, target_of
from solo.rules.rage_precognition_grace.combat.ring import Field
from solo.rules.rage_precognition_grace.records import LASTING, Amount, Condition, Spell, Work
from solo.rules.rage_precognition_grace.rolls import Result
from solo.rules.vocabulary import Contest

MOST_TARGETS = 3
RUN = "Run"
# Rough worths, in wounds dealt.
BURN_WORTH, RELOAD_WORTH, CLOSING_WORTH = 0.1, 1.5, 0.01
CONDITION_WORTHS = {Condition.FROZEN: 8, Condition.TERRIFIED: 3, Condition.PESTERED: 3, Condition.DAZZLED: 3}
WORK_WORTHS = {Work.SUMMON: 12, Work.HIDE: 5, Work.FLY: 4, Work.FISTS: 5}


@frozen
class Choice:
    step: Step
    worth: float
    odds: Fraction = Fraction(1)


def choices(field: Field, figure: Figure) -> list[Choice]:
    """All that can be done now, the best first."""
    if field.fight.kind is Contest.PHYSICAL:
        found = [*_with_arms(field, figure), *_with_spells(field, figure)]
        found.append(Choice(Step(Verb.FLEE), -1, flight_odds(field, figure)))
    else:
        found = list(_in_debate(field, figure))
    allowed = [each for each in found if is_allowed(field, figure, each.step)]
    return [*sorted(allowed, key=lambda each: -each.worth), Choice(Step(Verb.YIELD), -2)]


def is_allowed(field: Field, figure: Figure, step: Step) -> bool:
    try:
        check_step(field, figure, step)
    except SoloError:
        return False
    return True


def best_in_debate(field: Field, figure: Figure) -> int:
    return max(figures.bonus(field.book, figure, skill, with_knack=True) for skill in field.fight.skills)


def _in_debate(field: Field, figure: Figure) -> Iterator[Choice]:
    totals = {skill: figures.bonus(field.book, figure, skill, with_knack=True) for skill in field.fight.skills}
    for number, foe in enumerate(field.foes(figure)[:MOST_TARGETS]):
        for skill in sorted(totals, key=lambda each: -totals[each])[: 1 if number else 2]:
            mine = totals[skill] + figures.readiness(field.book, figure)
            odds = rolls.opposed_odds(mine, best_in_debate(field, foe))[Result.SUCCESS]
            yield Choice(Step(Verb.USE, skill, foe.name), float(odds), odds)


def pursuer(field: Field, figure: Figure) -> Figure:
    return max(field.foes(figure), key=lambda each: figures.bonus(field.book, each, RUN))


def flight_bonus(book: Book, figure: Figure) -> int:
    return figures.bonus(book, figure, RUN) + figures.readiness(book, figure)


def flight_odds(field: Field, figure: Figure) -> Fraction:
    theirs = figures.bonus(field.book, pursuer(field, figure), RUN)
    return rolls.opposed_odds(flight_bonus(field.book, figure), theirs)[Result.SUCCESS]


def _mean(bonus: int) -> float:
    """Of a d6 with this added, and never below 0. Explosions count only as a hope."""
    return sum(max(0, face + bonus) for face in rolls.FACES) / len(rolls.FACES) + 0.1


def _placed(field: Field, figure: Figure, step: Step) -> Figure | None:
    """As they will be after the usual maneuver, or None if that cannot bring the target within reach."""
    reach, gap = reach_of(field, figure, step), figure.gap(target_of(field, figure, step))
    is_near = reach is None or gap <= reach
    if not is_near and gap - figures.pace(field.book, figure) > (reach or 0):
        return None
    steady = replace(figure, conditions=figure.conditions | {Condition.STEADY.value: 1})
    return steady if is_near else figure.without(Condition.STEADY)


def blows_of(book: Book, figure: Figure, step: Step) -> list[Blow]:
    if step.verb is Verb.USE:
        return [attacks.blow_by(book, figure, step.what)]
    if step.verb is Verb.DUAL:
        return attacks.both_hands(book, figure)
    return [attacks.blow_with(book, figure, figures.weapons(book, figure)[0], is_thrown=step.verb is Verb.THROW)]


def _with_arms(field: Field, figure: Figure) -> Iterator[Choice]:
    book, foes = field.book, field.foes(figure)
    is_enraged = foes[0].name == figure.grudge
    steps = [Step(Verb.ATTACK, whom=foe.name) for foe in foes[: 1 if is_enraged else MOST_TARGETS]]
    steps += [Step(verb, whom=foes[0].name) for verb in (Verb.DUAL, Verb.THROW)]
    if figure.is_hero:
        best = sorted(field.fight.skills, key=lambda each: -figures.bonus(book, figure, each, with_knack=True))[:1]
        steps += [Step(Verb.USE, skill, foes[0].name) for skill in best]
    for step in (step for step in steps if is_allowed(field, figure, step)):
        if placed := _placed(field, figure, step):
            foe, blows = field[step.whom], blows_of(book, placed, step)
            odds = [rolls.at_least(blow.needed(book, placed, foe)) for blow in blows]
            worth = sum(p * _mean(blow.bonus - blow.stopped(book, foe)) for p, blow in zip(odds, blows, strict=True))
            # A weapon that is thrown is gone, so that is seldom the best use of it.
            yield Choice(step, worth / (4 if step.verb is Verb.THROW else 1), odds[0])
    if figure.gap(foes[0]) > 1 or not is_allowed(field, figure, steps[0]):
        yield Choice(Step(Verb.CLOSE, whom=foes[0].name), CLOSING_WORTH)
    yield Choice(Step(Verb.RELOAD), RELOAD_WORTH)
    yield Choice(Step(Verb.SWAT), 0, rolls.at_least(attacks.swat_needs(book, figure)))


def _with_spells(field: Field, figure: Figure) -> Iterator[Choice]:
    book = field.book
    for spell in (book.spells[name] for name in figure.sheet.spells):
        odds = rolls.chance(figures.casting_bonus(book, figure) + figures.readiness(book, figure))
        target = magic.usual_target(field, figure, spell)
        burn = magic.usual_burn(figure, spell, target)
        step = Step(Verb.CAST, spell.key, target.name * (target is not figure), burn if spell.burn is None else None)
        if burn <= figure.sheet.precognition_left and _placed(field, figure, step):
            good = sum(_good(field, figure, spell, each, burn) for each in magic.caught(field, figure, spell, target))
            if good > 0:
                yield Choice(step, odds * (good - BURN_WORTH * burn), odds)


def _good(field: Field, caster: Figure, spell: Spell, target: Figure, burn: int) -> float:
    """What the spell is worth to the caster for falling on this target."""
    book, sheet = field.book, target.sheet
    side = 1 if target.is_ours == caster.is_ours else -1
    saves = [figures.bonus(book, target, skill) for skill in (spell.resist, *spell.test) if skill]
    lands = float(1 - rolls.chance(max(saves))) if saves else 1
    dice = magic.damage_bonus(book, caster, spell) + (spell.amount is Amount.BEST_OF_TWO)
    amount = burn if spell.amount is Amount.BURN else _mean(dice - magic.stopped(book, spell, target))
    if magic.harms(spell, target):
        return -side * lands * amount * (target.stands or side > 0)
    if spell.work in (Work.HEAL, Work.HOLY, Work.UNHOLY):
        is_urgent = sheet.rage_left * 2 <= sheet.rage and not sheet.revived
        return side * min(amount, sheet.wounds) * (1 if is_urgent or side < 0 else 0.1)
    if spell.condition is Condition.MIRRORED:
        is_shot_at = any(figures.weapons(book, foe)[0].missile for foe in field.foes(caster))
        return 4 * (is_shot_at and spell.condition not in target.conditions)
    if spell.condition:
        is_new = target.stands and spell.condition not in target.conditions
        return -side * lands * CONDITION_WORTHS.get(spell.condition, 1.5) * is_new
    if spell.work in LASTING and spell.key not in sheet.active:
        if spell.work is Work.FISTS and figures.weapons(book, caster)[0].skill in sheet.skills:
            return 0.5
        return WORK_WORTHS.get(spell.work, 1.5 * (spell.toughness + spell.strength))
    return {Work.CONTROL: lands * sheet.rage_left * 2, Work.RAISE: 1, Work.SEND: 0.01}.get(spell.work, 0)
