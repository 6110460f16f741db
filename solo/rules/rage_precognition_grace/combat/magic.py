"""Casting a spell: whom it falls on, its burn, resisting it, and what it does."""

from dataclasses import replace

from solo.errors import SoloError
from solo.rules.game import Deed
from solo.rules.rage_precognition_grace import rolls
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.combat import figures
from solo.rules.rage_precognition_grace.combat.figures import Exit, Figure
from solo.rules.rage_precognition_grace.combat.mustering import monster
from solo.rules.rage_precognition_grace.combat.ring import UNENDING, Field, Ring
from solo.rules.rage_precognition_grace.records import LASTING, Aim, Amount, Condition, Spell, Wielding, Work
from solo.rules.rage_precognition_grace.rolls import Roll
from solo.rules.rage_precognition_grace.sheet import is_two_handed

AREA_DEPTH = 3
MOST_NIGHTS_DEAD = 2
TIMED = (Condition.FROZEN, Condition.TERRIFIED, Condition.MIRRORED)
HOSTILE = (Aim.FOE, Aim.AREA, Aim.LINE)


def check_caster(book: Book, caster: Figure, spell: Spell, burn: int | None) -> None:
    """Refuse a casting that is beyond the caster, whoever it is at."""
    sheet, weapon = caster.sheet, figures.weapons(book, caster)[0]
    if spell.key not in sheet.spells:
        known = f"Use one of: {', '.join(sheet.spells)}." if sheet.spells else "Learn it with `solo advance`."
        raise SoloError(f"{sheet.name} does not know {spell.key}.", known)
    if burn is not None and spell.burn is not None:
        raise SoloError(f"The burn of {spell.key} is always {spell.burn}.", "Leave the number out.")
    if burn is not None and not 1 <= burn <= (most := sheet.precognition_left + sheet.rage_left):
        raise SoloError(f"{sheet.name} can take from 1 to {most} burn.", "Choose within that.")
    held = {
        Wielding.BLADED: weapon.bladed,
        Wielding.BOW: weapon.bow and Condition.UNLOADED not in caster.conditions,
        Wielding.TWO_HANDED: is_two_handed(caster.holding, weapon) and not weapon.missile,
    }
    if spell.wielding and not held[spell.wielding]:
        needs = "a loaded bow" if spell.wielding is Wielding.BOW else f"a {spell.wielding} weapon"
        raise SoloError(f"{spell.key} needs {needs} in hand.", "Take one up first.")


def check_target(book: Book, spell: Spell, caster: Figure, target: Figure) -> None:
    if spell.aim is Aim.SELF and target.name != caster.name:
        raise SoloError(f"{spell.key} is only for the caster.", "Leave the target out.")
    if spell.work is Work.SEND and target.is_ours != caster.is_ours:
        raise SoloError(f"{spell.key} moves only the willing.", "Cast it at a friend.")
    if target.exit:
        raise SoloError(f"{target.name} is no longer in it.", "Choose someone else.")
    if spell.aim is Aim.FOE and figures.is_unseen(book, target):
        raise SoloError(f"{target.name} cannot be seen, so no spell can be aimed there.", "Choose another move.")
    if spell.aim is Aim.FRIEND and target.sheet.is_dead != (spell.work is Work.RAISE):
        state = "dead" if target.sheet.is_dead else "not dead"
        raise SoloError(f"{target.name} is {state}, so {spell.key} would do nothing.", "Cast it at someone else.")
    if spell.work is Work.RAISE and target.sheet.nights_dead > MOST_NIGHTS_DEAD:
        raise SoloError(f"{target.name} has been dead for more than 48 hours.", "No spell reaches so far back.")


def usual_target(field: Field, caster: Figure, spell: Spell) -> Figure:
    """For a casting that names none."""
    friends = [each for each in field.present() if each.is_ours == caster.is_ours]
    if spell.aim in HOSTILE:
        foes = field.foes(caster)
        return next((each for each in foes if not figures.is_unseen(field.book, each)), foes[0] if foes else caster)
    if spell.work is Work.RAISE:
        return next((each for each in friends if each.sheet.is_dead), caster)
    if spell.work is Work.HEAL:
        hurt = (each for each in friends if each.sheet.wounds and not each.sheet.is_dead)
        return min(hurt, key=lambda each: each.sheet.rage_left, default=caster)
    return caster


def usual_burn(caster: Figure, spell: Spell, target: Figure) -> int:
    """Where the caster chooses: enough to finish the work, if Precognition will bear it."""
    wanted = target.sheet.wounds if spell.work is Work.HEAL else target.sheet.rage_left
    return max(1, min(wanted, caster.sheet.precognition_left)) if spell.burn is None else spell.burn


def caught(field: Field, caster: Figure, spell: Spell, target: Figure) -> list[Figure]:
    """An area begins at the target and lies away from the caster. A charge passes only foes."""
    others = [each for each in field.present() if each.name != caster.name and not each.sheet.is_dead]
    way = 1 if target.at >= caster.at else -1
    match spell.aim:
        case Aim.AREA:
            start = min(caster.gap(target), 1) if spell.reach == AREA_DEPTH else caster.gap(target)
            inside = [each for each in others if 0 <= (each.at - caster.at) * way - start < AREA_DEPTH]
            return sorted(inside, key=lambda each: each.name != target.name)[: spell.most]
        case Aim.LINE:
            return [each for each in field.foes(caster) if 0 <= (each.at - caster.at) * way <= (spell.reach or 0)]
        case Aim.ADJACENT:
            return [each for each in others if caster.gap(each) <= 1]
        case Aim.EVERYONE:
            return others
    return [caster if spell.aim is Aim.SELF else target]


def cast(ring: Ring, name: str, spell: Spell, target: str, burn: int | None = None) -> Roll:
    """Burn is paid only for a spell that is cast, but then even if it is resisted."""
    book, caster = ring.book, ring[name]
    burn = burn or usual_burn(caster, spell, ring[target])
    roll = ring.own_roll(name, figures.casting_bonus(book, caster) + figures.readiness(book, caster))
    if not roll.passes:
        ring.say("miscast", Deed("feat", False, name, in_contest=True), person=name, what=spell.key, roll=roll)
        return roll
    paid = min(burn, caster.sheet.precognition_left)
    ring.amend(name, burn=caster.sheet.burn + paid)
    left, deed = ring[name].sheet.precognition_left, Deed("feat", True, name, in_contest=True)
    ring.say("cast", deed, person=name, what=spell.key, roll=roll, number=burn, left=left)
    if burn > paid:
        ring.wound(name, burn - paid, book.say("lines", "shortfall"))
    for each in caught(ring, caster, spell, ring[target]):
        is_resisted = spell.resist and ring.withstands(each.name, (spell.resist,), roll.total)
        if not (is_resisted or (spell.test and ring.withstands(each.name, spell.test))):
            _take_effect(ring, caster, spell, each.name, burn)
    if spell.aim is Aim.LINE:
        ring.step(name, max(-(reach := spell.reach or 0), min(ring[target].at - caster.at, reach)))
    if spell.wielding is Wielding.BOW and figures.weapons(book, caster)[0].reloads:
        ring.afflict(name, Condition.UNLOADED)
    return roll


def harms(spell: Spell, figure: Figure) -> bool:
    return spell.work in (Work.HARM, Work.HOLY if figure.is_unholy else Work.UNHOLY)


def damage_bonus(book: Book, caster: Figure, spell: Spell) -> int:
    is_armed = spell.amount is Amount.WEAPON
    return figures.damage_bonus(book, caster, figures.weapons(book, caster)[0]) if is_armed else spell.strength


def stopped(book: Book, spell: Spell, target: Figure) -> int:
    return figures.toughness(book, target, is_ranged=spell.aim not in (Aim.LINE, Aim.ADJACENT)) if spell.armor else 0


def _faces(ring: Ring, spell: Spell, burn: int) -> list[int]:
    if spell.amount is Amount.BURN:
        return [burn]
    first = rolls.d6(ring.roller)
    if spell.amount is Amount.BEST_OF_TWO:
        first = max(first, rolls.d6(ring.roller))
    return [first] if spell.amount is Amount.PLAIN else rolls.exploding(ring.roller, first)


def _take_effect(ring: Ring, caster: Figure, spell: Spell, name: str, burn: int) -> None:
    book, sheet = ring.book, ring[name].sheet
    if harms(spell, ring[name]):
        ring.strike(
            name, _faces(ring, spell, burn), damage_bonus(book, caster, spell), stopped(book, spell, ring[name])
        )
    elif spell.work in (Work.HEAL, Work.HOLY, Work.UNHOLY):
        ring.heal(name, sum(_faces(ring, spell, burn)) + spell.strength)
    elif spell.condition:
        _afflict(ring, caster, spell.condition, name)
    elif spell.work in LASTING:
        ring.amend(name, active=tuple(dict.fromkeys((*sheet.active, spell.key))))
        _summon(ring, caster, spell) if spell.work is Work.SUMMON else ring.say("affected", person=name, what=spell.key)
    elif spell.work is Work.CONTROL:
        ring.update(name, is_ours=caster.is_ours, grudge="")
        ring.idle.append(name)
        ring.say("controlled", person=name, foe=caster.name)
    elif spell.work is Work.RAISE:
        revived = replace(sheet, wounds=sheet.rage, burn=sheet.precognition, revived=True, nights_dead=0, active=())
        ring.update(name, sheet=revived, conditions={})
        ring.say("raised", person=name)
    elif spell.work is Work.SEND:
        ring.update(name, exit=Exit.FLED)
        ring.say("sent", person=name)


def _afflict(ring: Ring, caster: Figure, condition: Condition, name: str) -> None:
    if condition is Condition.PESTERED:
        if caster.firefly:
            ring.relieve(caster.firefly, condition)
        ring.update(caster.name, firefly=name)
    turns = sum(rolls.exploding(ring.roller)) if condition in TIMED else 1 if condition is Condition.PRONE else UNENDING
    ring.impose(name, condition, turns)


def _summon(ring: Ring, caster: Figure, spell: Spell) -> None:
    """It takes the place of any that the caster had, and acts just after them from the next round."""
    made = monster(ring.book, caster, spell)
    ring.figures[made.name] = made
    ring.idle.append(made.name)
    if caster.name in ring.order and made.name not in ring.order:
        ring.order.insert(ring.order.index(caster.name) + 1, made.name)
    ring.say("summoned", person=made.name)
