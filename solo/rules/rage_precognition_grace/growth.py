"""Changing a sheet: by spending XP, or by correction."""

from dataclasses import replace

from solo.errors import SoloError, nearest, suggest
from solo.rules.common import adventurer
from solo.rules.common.adventurer import changed_number
from solo.rules.rage_precognition_grace.book import Book, plain
from solo.rules.rage_precognition_grace.legality import COUNTS, NOTHING, check_sheet, given_skills, respelled, xp_cost
from solo.rules.rage_precognition_grace.records import Trait
from solo.rules.rage_precognition_grace.sheet import SLOTS, WIZARD, Sheet, changed, in_hand, trained

LISTS = ("spells", "knacks", "active")
PARTS = (*Trait, *COUNTS, *SLOTS, *LISTS, "race", "type", "revived")
SWITCH = {"yes": True, "no": False}


def learnable(book: Book) -> list[str]:
    return [*(each.key for each in book.skills), *(each.key for each in book.spells)]


def improved(book: Book, sheet: Sheet, what: str) -> tuple[Sheet, str, int]:
    """The sheet with one step more, that step's name, and its price. What was paid for and never chosen is free."""
    if plain(what) in list(Trait):
        trait = Trait(plain(what))
        new, name = changed(sheet, trait, sheet.base(trait) + 1), f"{trait.capitalize()} {sheet.base(trait) + 1}"
    elif skill := book.skills.get(what):
        new = trained(sheet, skill.key)
        name = f"{skill.key} {new.skills[skill.key]}"
    elif spell := book.spells.get(what):
        if spell.key in sheet.spells:
            raise SoloError(f"{sheet.name} knows {spell.key} already.", "`solo catalog spells` lists the others.")
        new, name = replace(sheet, spells=(*sheet.spells, spell.key)), spell.key
    else:
        mend = suggest(what, [*Trait, *learnable(book)], "`solo catalog` lists them.")
        raise SoloError(f"'{what}' is no trait, skill or spell.", mend)
    price = max(0, xp_cost(book, new) - sheet.spent_xp)
    new = replace(new, xp=sheet.xp - price, spent_xp=sheet.spent_xp + price)
    check_sheet(book, new)
    return new, name, price


def mainstay(book: Book, sheet: Sheet) -> str:
    """The skill that the hero fights by."""
    skill = book.skills[in_hand(book, sheet)[0].skill].key
    return WIZARD if sheet.spells and skill not in sheet.skills else skill


def corrected(book: Book, sheet: Sheet, what: str, value: str) -> Sheet:
    """It costs nothing, so `spent_xp` moves to cover it."""
    key = next((part for part in PARTS if plain(part) == plain(what)), what)
    new = respelled(book, _with_part(book, sheet, key, value))
    if key in ("race", "type"):
        new = _refitted(book, sheet, new)
    if key == "wounds" and not new.is_dead:
        new = replace(new, nights_dead=0)
    if key != "spent_xp":
        new = replace(new, spent_xp=sheet.spent_xp + xp_cost(book, new) - xp_cost(book, sheet))
    check_sheet(book, new)
    return new


def _with_part(book: Book, sheet: Sheet, key: str, value: str) -> Sheet:
    if key in (*Trait, *COUNTS):
        return changed(sheet, key, changed_number(value, getattr(sheet, key)))
    if key in (*SLOTS, "race", "type"):
        return changed(sheet, key, value)
    if key in LISTS:
        names = (name.strip() for name in value.split(","))
        return changed(sheet, key, tuple(name for name in names if name.casefold() not in NOTHING))
    if key == "revived":
        return replace(sheet, revived=_yes(key, value))
    if skill := book.skills.get(key):
        if value.casefold() == "no":
            return replace(sheet, skills={name: rank for name, rank in sheet.skills.items() if name != skill.key})
        rank = changed_number(value, sheet.skills.get(skill.key, -1))
        return replace(sheet, skills=sheet.skills | {skill.key: rank})
    if spell := book.spells.get(key):
        others = tuple(name for name in sheet.spells if name != spell.key)
        return replace(sheet, spells=(*others, spell.key) if _yes(key, value) else others)
    # A hundred skills and spells are too many to list, so one is offered only when it is close.
    near = filter(None, [nearest(key, learnable(book))])
    return adventurer.corrected(sheet, "coins" if plain(key) == "gold" else key, value, [*PARTS, *near])


def _yes(key: str, value: str) -> bool:
    if value.casefold() not in SWITCH:
        raise SoloError(f"'{key}' takes yes or no.", f"Give one of those in place of '{value}'.")
    return SWITCH[value.casefold()]


def _refitted(book: Book, old: Sheet, sheet: Sheet) -> Sheet:
    """With the traits and skills that a new race or type demands, in place of those that the old one gave."""
    race, before = book.races[sheet.race], given_skills(book, old.race, old.type)
    for trait in Trait:
        sheet = changed(sheet, trait, max(sheet.base(trait), getattr(race, trait)))
    skills = {name: rank for name, rank in sheet.skills.items() if rank > before.get(name, -1)}
    given = {name: max(rank, skills.get(name, 0)) for name, rank in given_skills(book, race.key, sheet.type).items()}
    return replace(sheet, rage=min(sheet.rage, race.most_rage or sheet.rage), skills=skills | given)
