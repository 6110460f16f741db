"""A sheet as it is printed, saved and compared."""

from dataclasses import replace

from solo.rules.common import adventurer
from solo.rules.game import Data, Line, Section
from solo.rules.rage_precognition_grace import sheet as sheets
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.checks import hero_parts
from solo.rules.rage_precognition_grace.records import Armor, Group, Named, Race, Spell, Trait, Weapon
from solo.rules.rage_precognition_grace.rolls import modifier
from solo.rules.rage_precognition_grace.sheet import SLOTS, Sheet

NOTES = {
    "rage": "The three traits are base values, before wounds, burn and armor.",
    "spent_xp": "It must cover whatever the sheet has beyond a new hero's.",
    "weapon": "`solo catalog` lists the weapons, armor, shields, spells and skills.",
    "knacks": "A house rule: skills from the hero's old life, which have a bonus outside fights.",
    "active": "Spells that the hero is under.",
    "skills": "Ranks. A skill that has just been learned is 0.",
}


def sheet_data(sheet: Sheet) -> Data:
    skills = {name.casefold().replace(" ", "_").replace("-", "_"): rank for name, rank in sheet.skills.items()}
    return adventurer.to_file(sheet) | {"skills": skills}


def summary(record: Named) -> str:
    """Its numbers and what it is, in a line."""
    match record:
        case Weapon():
            figures = f"Strength {record.strength}, Rage {record.rage}, hands: {record.hands}, {record.skill}"
            return f"{figures}, {record.price} gold. {record.text}"
        case Armor():
            figures = f"Toughness {record.toughness}, Encumbrance {record.encumbrance}"
            return ", ".join(filter(None, (figures, record.skill, f"{record.price} gold. {record.text}")))
        case Spell():
            return f"P{record.precognition}, burn {'X' if record.burn is None else record.burn}. {record.text}"
        case Race():
            return f"{record.rage}/{record.precognition}/{record.grace} and {record.points} points. {record.text}"
    return record.text


def state(sheet: Sheet) -> str:
    return "dead" if sheet.is_dead else "unconscious" if sheet.is_down else ""


def sections(book: Book, sheet: Sheet) -> tuple[Section, ...]:
    gear = [
        Line("Carries", each.name, f"helps with {book.ratings.check(each.skill)}" if each.skill else "")
        for each in sheet.inventory
    ]
    parts = {
        "Traits": _traits(book, sheet),
        "Combat": _combat(book, sheet),
        "Skills": [_skill(book, sheet, name) for name in dict.fromkeys((*sheet.skills, *sheet.knacks))],
        "Spells": [Line(name, "", summary(book.spells[name])) for name in sheet.spells],
        "Possessions": [*adventurer.lines(replace(sheet, inventory=()), "gold"), *gear],
    }
    return tuple(Section(title, tuple(lines)) for title, lines in parts.items() if lines)


def _traits(book: Book, sheet: Sheet) -> list[Line]:
    lines = [Line("Race", sheet.race, book.races[sheet.race].text), Line("Type", sheet.type)]
    for trait in Trait:
        now, base = sheets.current(book, sheet, trait), sheet.base(trait)
        value = f"{now}{f' of {base}' * (now != base)} ({modifier(now):+})"
        lines.append(Line(trait.capitalize(), value, state(sheet) if trait is Trait.RAGE else ""))
    return lines + [Line("Under", name) for name in sheet.active]


def _combat(book: Book, sheet: Sheet) -> list[Line]:
    lines, weapons = [], sheets.in_hand(book, sheet)
    for weapon in weapons:
        bonus = sheets.strength(book, sheet, weapon) + modifier(sheet.rage_left)
        value = f"CV {sheets.combat_value(book, sheet, weapon)}, damage d6^{f'{bonus:+}' if bonus else ''}"
        lines.append(Line(weapon.key, value, "" if weapon.skill in sheet.skills else "unskilled"))
    if len(weapons) > 1:
        lines.append(Line("Both at once", f"CV {sheets.dual_penalty(book, sheet):+}"))
    for piece in sheets.worn(book, sheet):
        lines.append(Line(piece.key, f"Toughness {piece.toughness}, Encumbrance {sheets.burden(book, sheet, piece)}"))
    return lines


def _skill(book: Book, sheet: Sheet, name: str) -> Line:
    rule = book.skills[name]
    held = [f"rank {sheet.skills[name]}"] if name in sheet.skills else []
    held += ["knack"] * (name in sheet.knacks)
    if rule.group in (Group.WEAPON, Group.STYLE, Group.ARMOR):
        return Line(name, ", ".join(held), rule.text)
    return Line(name, f"{', '.join(held)}: rolls {sum(hero_parts(book, sheet, name).values()):+}", rule.text)


def numbers(book: Book, sheet: Sheet) -> dict[str, int | str]:
    return {
        "race": sheet.race,
        "type": sheet.type,
        **{trait.capitalize(): sheets.current(book, sheet, trait) for trait in Trait},
        "state": state(sheet) or "conscious",
        "CV": sheets.combat_value(book, sheet, sheets.in_hand(book, sheet)[0]),
        "Toughness": sheets.toughness(book, sheet),
        **{slot.replace("_", " "): getattr(sheet, slot) or "none" for slot in SLOTS},
        **dict.fromkeys((*sheet.skills, *sheet.spells), 1),
        **{f"{name} rank": rank for name, rank in sheet.skills.items()},
        **{f"knack for {name}": 1 for name in sheet.knacks},
        **{f"under {name}": 1 for name in sheet.active},
        **adventurer.numbers(sheet),
    }


def status(book: Book, sheet: Sheet) -> str:
    meters = [f"Rage {sheet.rage_left}/{sheet.rage}", f"Precognition {sheet.precognition_left}/{sheet.precognition}"]
    cv = f"CV {sheets.combat_value(book, sheet, sheets.in_hand(book, sheet)[0])}"
    return " · ".join(filter(None, (*meters, cv, state(sheet), *sheet.active, *adventurer.status(sheet))))
