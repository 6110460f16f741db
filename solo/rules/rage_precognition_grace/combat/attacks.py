"""Attacks, by the combat table, and what a creature's abilities add to them."""

from dataclasses import replace

from solo.frozen import frozen
from solo.rules.game import Deed
from solo.rules.rage_precognition_grace import rolls
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.combat import figures
from solo.rules.rage_precognition_grace.combat.figures import Figure
from solo.rules.rage_precognition_grace.combat.ring import Ring
from solo.rules.rage_precognition_grace.records import Condition, Weapon
from solo.rules.rage_precognition_grace.sheet import BASE_CV, UNARMED, dual_penalty
from solo.rules.vocabulary import Effect

FIREFLY_CV = 16
DODGE = "Dodge"


@frozen
class Blow:
    """`cv` is the attacker's, and `bonus` is added to the damage die. A blow by a `skill` gets past armor."""

    cv: int
    bonus: int
    weapon: Weapon | None = None
    skill: str = ""
    is_ranged: bool = False

    def needed(self, book: Book, attacker: Figure, target: Figure) -> int:
        return book.needed(self.cv + figures.readiness(book, attacker), figures.defense(book, target))

    def stopped(self, book: Book, target: Figure) -> int:
        return 0 if self.skill else figures.toughness(book, target, is_ranged=self.is_ranged)


def blow_with(book: Book, figure: Figure, weapon: Weapon, *, is_thrown: bool = False) -> Blow:
    bonus = figures.damage_bonus(book, figure, weapon, is_thrown=is_thrown)
    return Blow(figures.combat_value(book, figure, weapon), bonus, weapon, is_ranged=weapon.missile or is_thrown)


def both_hands(book: Book, figure: Figure) -> list[Blow]:
    blows = [blow_with(book, figure, weapon) for weapon in figures.weapons(book, figure)]
    return [replace(blow, cv=blow.cv + dual_penalty(book, figure.sheet)) for blow in blows]


def blow_by(book: Book, figure: Figure, skill: str) -> Blow:
    """House rule: the skill that a story's fight was begun with serves as a weapon."""
    total = figures.bonus(book, figure, skill, with_knack=True) - figure.edge
    return Blow(BASE_CV + total + figures.shift(book, figure), 0, skill=skill)


def attack(ring: Ring, name: str, target: str, blow: Blow) -> None:
    book = ring.book
    if blow.is_ranged and Condition.MIRRORED in ring[target].conditions:
        ring.say("reversed")
        target = name
    needed = blow.needed(book, ring[name], ring[target])
    roll = ring.own_roll(name)
    hits = roll.total >= needed
    means = book.say("lines", "by", what=blow.skill) if blow.skill else ""
    if blow.weapon and blow.weapon.key != UNARMED:
        means = book.say("lines", "with", what=blow.weapon.key)
    deed = Deed("outdo" if blow.skill else "shoot" if blow.is_ranged else "strike", hits, name, target, True)
    told = len(ring.beats)
    ring.say("hit" if hits else "miss", deed, person=name, foe=target, what=means, roll=roll, number=needed)
    if hits and _dodges(ring, target, roll.total):
        ring.beats[told] = replace(ring.beats[told], deed=replace(deed, success=False))
    elif hits and not ring.strike(
        target, rolls.weapon_dice(ring.roller, needed), blow.bonus, blow.stopped(book, ring[target])
    ):
        ring.beats[told] = replace(ring.beats[told], deed=replace(deed, key="glance"))
    if roll.is_double and ring[target].stands:
        _use_ability(ring, name, target, (roll.dice[0] + 1) // 2)


def _dodges(ring: Ring, name: str, total: int) -> bool:
    body = ring[name].body
    is_trained = DODGE in (body.skills if body else ring[name].sheet.skills)
    if not (is_trained and ring.book.house("dodge-weapons")):
        return False
    # Ties go to the player.
    return ring.withstands(name, (DODGE,), total - ring[name].is_hero)


def swat_needs(book: Book, figure: Figure) -> int:
    blow = blow_with(book, figure, figures.weapons(book, figure)[0])
    return book.needed(blow.cv + figures.readiness(book, figure), FIREFLY_CV)


def swat(ring: Ring, name: str) -> None:
    needed = swat_needs(ring.book, ring[name])
    roll = ring.own_roll(name)
    ring.say("swatted" if roll.total >= needed else "not-swatted", person=name, roll=roll, number=needed)
    if roll.total >= needed:
        ring.relieve(name, Condition.PESTERED)


def _use_ability(ring: Ring, name: str, target: str, power: int) -> None:
    """House rule: a creature that rolls a double uses an ability, whose `power` is from 1 to 3."""
    body = ring[name].body
    if not (body and body.abilities):
        return
    ability, why = body.abilities[:power][-1], ring.book.say("lines", "ability-harm")
    ring.say("ability", person=name, what=ability.text)
    match ability.effect:
        case Effect.HARM:
            ring.wound(target, power, why)
        case Effect.SWEEP:
            for foe in ring.foes(ring[name]):
                if ring[name].gap(foe) <= 1 and not ring.withstands(foe.name, (DODGE,)):
                    ring.wound(foe.name, power, why)
        case Effect.FRIGHTEN if not ring.withstands(target, ("Lion Heart",)):
            ring.impose(target, Condition.TERRIFIED, 1)
        case Effect.DAZE if not ring.withstands(target, ("Dexterous", "Acrobat")):
            ring.impose(target, Condition.PRONE, 1)
        case Effect.HOLD:
            ring.impose(target, Condition.HELD, power)
        case Effect.DISARM:
            ring.impose(target, Condition.DISARMED)
        case Effect.EXPOSE:
            ring.impose(target, Condition.EXPOSED, power + 1)
        case Effect.GUARD:
            ring.impose(name, Condition.GUARDED, power + 1)
        case Effect.RECOVER:
            ring.heal(name, power)
        case Effect.STEAL if taken := min(power, ring[target].sheet.coins):
            ring.amend(target, coins=ring[target].sheet.coins - taken)
            ring.say("stolen", person=target, number=taken)
