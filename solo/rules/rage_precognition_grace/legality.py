"""Reading a sheet that a player wrote, and holding it to the rules."""

from collections import Counter
from dataclasses import replace

from solo.errors import SoloError
from solo.rules.common.adventurer import from_file
from solo.rules.game import Data
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.records import Group, Hands, Trait
from solo.rules.rage_precognition_grace.sheet import UNARMED, Sheet
from solo.tables.records import decode

TRAIT_XP = 25
COUNTS = ("wounds", "burn", "spent_xp", "camp_nights", "nights_dead")
NOTHING = ("", "none")


def read_sheet(book: Book, data: Data) -> Sheet:
    sheet = respelled(book, decode(Sheet, from_file(data)))
    check_sheet(book, sheet)
    return sheet


def respelled(book: Book, sheet: Sheet) -> Sheet:
    """With every name as the tables spell it."""
    skills = {book.skills[name].key: rank for name, rank in sheet.skills.items()}
    if len(skills) < len(sheet.skills):
        raise SoloError("A skill is given twice, in two spellings.", "Keep one.")
    weapon, off_hand = (
        "" if name.casefold() in NOTHING else book.weapons[name].key for name in (sheet.weapon, sheet.off_hand)
    )
    return replace(
        sheet,
        race=book.races[sheet.race].key,
        type=book.types[sheet.type].key,
        skills=skills,
        weapon="" if weapon == UNARMED else weapon,
        off_hand="" if off_hand == UNARMED else off_hand,
        armor="" if sheet.armor.casefold() in NOTHING else book.armor[sheet.armor].key,
        shield="" if sheet.shield.casefold() in NOTHING else book.shields[sheet.shield].key,
        spells=tuple(dict.fromkeys(book.spells[name].key for name in sheet.spells)),
        active=tuple(dict.fromkeys(book.spells[name].key for name in sheet.active)),
        knacks=tuple(dict.fromkeys(book.skills[name].key for name in sheet.knacks)),
    )


def given_skills(book: Book, race: str, type_: str) -> dict[str, int]:
    """Those that come with a race and a type. One that comes with both has rank 1."""
    names = Counter(book.skills[name].key for name in (book.races[race].skill, book.types[type_].skill) if name)
    return {name: count - 1 for name, count in names.items()}


def extras(book: Book, sheet: Sheet) -> tuple[int, int, int]:
    """The trait points, skill steps and spells beyond a new hero's. Below 0, some are still to be chosen."""
    race, kind, given = book.races[sheet.race], book.types[sheet.type], given_skills(book, sheet.race, sheet.type)
    points = sum(sheet.base(trait) - getattr(race, trait) for trait in Trait)
    steps = {name: rank - given.get(name, -1) for name, rank in sheet.skills.items()}
    at_arms = sum(count for name, count in steps.items() if book.skills[name].group is Group.WEAPON)
    free = min(at_arms, kind.weapon_skills) + kind.skills
    return points - race.points, sum(steps.values()) - free, len(sheet.spells) - kind.spells


def xp_cost(book: Book, sheet: Sheet) -> int:
    """Of all that the sheet has beyond a new hero's."""
    kind, (points, steps, spells) = book.types[sheet.type], (max(0, each) for each in extras(book, sheet))
    learning = (steps * kind.skill_xp, spells * kind.spell_xp)
    return points * TRAIT_XP + (max(learning) if kind.paired else sum(learning))


def check_sheet(book: Book, sheet: Sheet) -> None:
    for key in COUNTS:
        if getattr(sheet, key) < 0:
            raise SoloError(f"'{key}' cannot be below 0.", "Change it.")
    _check_traits(book, sheet)
    _check_learning(book, sheet)
    check_hands(book, sheet)
    if (cost := xp_cost(book, sheet)) > sheet.spent_xp:
        names = ("trait points", "skills or ranks", "spells")
        over = ", ".join(f"{name}: {n}" for name, n in zip(names, extras(book, sheet), strict=True) if n > 0)
        raise SoloError(
            f"This is more than a new {sheet.race} {sheet.type} has ({over}), which costs {cost} XP.",
            f"Take some away, or write spent_xp = {cost} if it was earned.",
        )


def _check_traits(book: Book, sheet: Sheet) -> None:
    race = book.races[sheet.race]
    for trait in Trait:
        if sheet.base(trait) < (least := getattr(race, trait)):
            raise SoloError(f"A {race.key} has at least {least} {trait.capitalize()}.", "Raise it.")
    if race.most_rage is not None and sheet.rage > race.most_rage:
        raise SoloError(f"A {race.key} never has more than {race.most_rage} Rage.", "Improve another trait.")
    if sheet.burn > sheet.precognition:
        raise SoloError(f"Burn stops at Precognition, which is {sheet.precognition}.", "Count the rest as wounds.")


def _check_learning(book: Book, sheet: Sheet) -> None:
    for name, rank in given_skills(book, sheet.race, sheet.type).items():
        if sheet.skills.get(name, -1) < rank:
            raise SoloError(f"A {sheet.race} {sheet.type} has {name} at rank {rank} or more.", "Put it in the skills.")
    for name, rank in sheet.skills.items():
        if rank < 0:
            raise SoloError(f"{name} cannot be below rank 0.", "Leave out a skill that has not been learned.")
        if (needs := book.skills[name].needs) and sheet.skills.get(book.skills[needs].key, -1) < rank:
            raise SoloError(f"{name} at rank {rank} needs {needs} at that rank too.", f"Learn {needs} first.")
    for spell in (book.spells[name] for name in sheet.spells):
        if sheet.precognition < spell.precognition:
            what = f"{spell.key} needs Precognition {spell.precognition}, and {sheet.name} has {sheet.precognition}."
            raise SoloError(what, "Raise Precognition, or choose another spell.")
    if len(sheet.knacks) > book.house("knacks"):
        raise SoloError(f"A hero has at most {book.house('knacks')} knacks.", "Take some away.")
    for name in (name for name in sheet.knacks if not book.skills[name].is_general):
        raise SoloError(f"{name} cannot be a knack.", "Choose a skill of Rage, Precognition or Grace.")


def check_hands(book: Book, sheet: Sheet) -> None:
    for weapon in (book.weapons[name] for name in (sheet.weapon, sheet.off_hand) if name):
        if sheet.rage < weapon.rage:
            what = f"The {weapon.key} needs Rage {weapon.rage}, and {sheet.name} has {sheet.rage}."
            raise SoloError(what, "Raise Rage, or choose a lighter weapon.")
        if weapon.hands is Hands.TWO and (sheet.off_hand or sheet.shield):
            raise SoloError(f"The {weapon.key} takes both hands.", "Hold nothing else with it.")
        if weapon.missile and sheet.off_hand:
            raise SoloError(f"The {weapon.key} cannot be one of two weapons.", "Pair two that are for close combat.")
    if sheet.off_hand and sheet.shield:
        raise SoloError("One hand cannot hold both a second weapon and a shield.", "Keep one.")
