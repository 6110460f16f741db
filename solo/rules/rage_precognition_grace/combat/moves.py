"""A turn as it is typed: a maneuver and an action, either of which may be left out."""

import re
from enum import StrEnum

from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.rules.rage_precognition_grace.checks import skills_meant
from solo.rules.rage_precognition_grace.combat import figures, magic
from solo.rules.rage_precognition_grace.combat.figures import Figure
from solo.rules.rage_precognition_grace.combat.ring import Field
from solo.rules.rage_precognition_grace.legality import check_hands
from solo.rules.rage_precognition_grace.records import Aim, Condition
from solo.rules.rage_precognition_grace.sheet import Sheet, equipped
from solo.rules.vocabulary import Contest


class Verb(StrEnum):
    STAND = "stand"
    CLOSE = "close"
    BACK = "back"
    WIELD = "wield"
    ATTACK = "attack"
    DUAL = "dual"
    THROW = "throw"
    CAST = "cast"
    RELOAD = "reload"
    USE = "use"
    ENRAGE = "enrage"
    SWAT = "swat"
    FLEE = "flee"
    YIELD = "yield"


MANEUVERS = (Verb.STAND, Verb.CLOSE, Verb.BACK, Verb.WIELD)
AT_A_FOE = (Verb.CLOSE, Verb.ATTACK, Verb.DUAL, Verb.THROW, Verb.ENRAGE, Verb.USE)
BLOODLESS = (Verb.USE, Verb.YIELD)
TWO_PHASES = re.compile(rf"(?i)((?:{'|'.join(MANEUVERS)})\b.*?),? then ((?:{'|'.join(Verb)})\b.*)")


@frozen
class Step:
    """One phase. `what` is a spell, skill or weapon, and `whom` is someone's whole name."""

    verb: Verb
    what: str = ""
    whom: str = ""
    burn: int | None = None

    def __str__(self) -> str:
        whom = f"at {self.whom}" if self.what and self.whom else self.whom
        return " ".join(filter(None, (self.verb, self.what.lower(), whom, f"for {self.burn}" if self.burn else "")))


def parsed(field: Field, text: str) -> list[Step]:
    """One step, or a maneuver and then another."""
    text = " ".join(text.split())
    phases = TWO_PHASES.fullmatch(text)
    return [_step(field, part) for part in (phases.groups() if phases else [text])]


def _step(field: Field, text: str) -> Step:
    word, _, rest = text.partition(" ")
    allowed = list(Verb if field.fight.kind is Contest.PHYSICAL else BLOODLESS)
    if word.casefold() not in allowed:
        raise SoloError(f"'{word}' is not a move in this contest.", suggest(word, allowed))
    verb, book = Verb(word.casefold()), field.book
    if verb in (Verb.CAST, Verb.USE):
        if not (found := re.fullmatch(r"(?i)(.+?)(?: (?:at|on) (.+?))?(?: for ([0-9]{1,4}))?", rest)):
            example = "cast magic dart at bandit" if verb is Verb.CAST else "use diplomacy"
            raise SoloError(f"'{verb}' needs more words.", f"Write it like: {example}")
        meant = [book.spells[found[1]].key] if verb is Verb.CAST else skills_meant(book, found[1])
        what = next((each for each in meant if each in field.fight.skills), meant[0])
        return Step(verb, what, field.named(found[2]).name if found[2] else "", int(found[3]) if found[3] else None)
    if verb is Verb.WIELD:
        return Step(verb, book.weapons[rest].key if rest else "")
    if rest and verb not in AT_A_FOE:
        raise SoloError(f"'{verb}' takes no more words.", "For two phases, write it like: back then attack")
    return Step(verb, whom=field.named(rest.removeprefix("at ")).name if rest else "")


def rearmed(field: Field, figure: Figure, weapon: str) -> Sheet:
    """The sheet with this weapon in hand. With none named, it is the one that was dropped."""
    if weapon in ("", figure.sheet.weapon):
        if not figure.is_disarmed:
            raise SoloError(f"{figure.name} has dropped nothing.", "Name another weapon from the pack.")
        return figure.sheet
    check_hands(field.book, sheet := equipped(field.book, figure.sheet, weapon))
    return sheet


def target_of(field: Field, figure: Figure, step: Step) -> Figure:
    if step.whom:
        return field[step.whom]
    if step.verb is Verb.CAST:
        return magic.usual_target(field, figure, field.book.spells[step.what])
    return field.foes(figure)[0]


def reach_of(field: Field, figure: Figure, step: Step) -> int | None:
    """How near its target must be, if that matters."""
    if step.verb is Verb.CAST:
        spell = field.book.spells[step.what]
        return spell.reach if spell.aim is not Aim.SELF else None
    if step.verb is Verb.THROW:
        return field.book.house("throw")
    return 1 if step.verb in (Verb.ATTACK, Verb.DUAL) and not figures.weapons(field.book, figure)[0].missile else None


def check_step(field: Field, figure: Figure, step: Step) -> None:
    """Refuse what the figure cannot do as things stand."""
    book, name, held = field.book, figure.name, figures.weapons(field.book, figure)
    target, is_unloaded = target_of(field, figure, step), Condition.UNLOADED in figure.conditions
    if step.verb in AT_A_FOE and (not target.stands or target.is_ours == figure.is_ours):
        raise SoloError(f"{target.name} is not a foe who is still in it.", "Choose another.")
    is_shot = step.verb is Verb.THROW or (step.verb is Verb.ATTACK and held[0].missile)
    if is_shot and figures.is_unseen(book, target):
        raise SoloError(f"{target.name} cannot be seen, so no missile can be aimed there.", "Choose another move.")
    match step.verb:
        case Verb.WIELD:
            rearmed(field, figure, step.what)
        case Verb.CAST:
            spell = book.spells[step.what]
            magic.check_caster(book, figure, spell, step.burn)
            magic.check_target(book, spell, figure, target)
        case Verb.ATTACK if is_unloaded and held[0].reloads:
            raise SoloError(f"The {held[0].key} is not loaded.", "Use: reload")
        case Verb.RELOAD if not is_unloaded:
            raise SoloError(f"{name} has nothing to reload.", "Choose another move.")
        case Verb.DUAL if len(held) < 2:
            raise SoloError(f"{name} does not hold two weapons.", "Use: attack")
        case Verb.THROW if not held[0].thrown:
            raise SoloError(f"{name} holds nothing that can be thrown.", "Wield a hand axe, a spear or a dagger.")
        case Verb.SWAT if Condition.PESTERED not in figure.conditions:
            raise SoloError(f"No firefly is pestering {name}.", "Choose another move.")
        case Verb.USE if step.what not in field.fight.skills:
            mend = f"Use one of: {', '.join(field.fight.skills)}." if field.fight.skills else "Attack, or cast a spell."
            raise SoloError(f"{step.what} cannot win this contest.", mend)
