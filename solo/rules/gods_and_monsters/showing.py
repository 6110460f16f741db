"""A sheet as it is printed, saved and compared."""

from solo.rules.common import adventurer
from solo.rules.game import Data, Line, Section
from solo.rules.gods_and_monsters.book import Book
from solo.rules.gods_and_monsters.legality import SKILLS
from solo.rules.gods_and_monsters.rolls import target_for
from solo.rules.gods_and_monsters.scores import Ability, Reaction, ReactionRule
from solo.rules.gods_and_monsters.sheet import (
    Sheet,
    attack_bonus,
    damage_bonus,
    defense,
    most_survival,
    most_verve,
    movement,
    score,
)
from solo.tables.records import encode

NOTES = {
    "archetype": "warrior, thief, sorceror, prophet or monk",
    "survival": "What is left of survival and verve. Leave them out for a hero who is fresh.",
    "gained_survival": "What was rolled on reaching levels: survival at odd ones, verve at even ones.",
    "old_injuries": "From age. These never heal.",
    "state": "awake, semi-conscious, unconscious, shock or dying",
    "armor": "none, light, medium or heavy",
    "ailments": 'Chronic ones, like { name = "common cold", doses = 2, faded = 1 }',
    "abilities": "From 3 to 18.",
    "skills": "Bonuses to a story's skills: 8 points at first level, and at most 2 in one.",
    "weapon": "`die` is the sides of its damage die.",
    "phantasmal": "The part of what is lost that an illusion took.",
}


def sheet_data(sheet: Sheet) -> Data:
    """Tables come last, as TOML has them."""
    data = adventurer.to_file(sheet)
    for key in ("weapon", "phantasmal"):
        data[key] = encode(vars(getattr(sheet, key)))
    return dict(sorted(data.items(), key=lambda pair: isinstance(pair[1], dict)))


def damage(sides: int, bonus: int) -> str:
    return f"d{sides}" + f"{bonus:+}" * bool(bonus)


def troubles(sheet: Sheet) -> list[str]:
    counts = {"injuries": sheet.injuries, "old injuries": sheet.old_injuries, "phantasmal": sheet.phantasmal.total}
    return [
        *(f"{name} {count}" for name, count in counts.items() if count),
        *(f"{each.name} ×{each.doses}" for each in sheet.ailments),
        *[sheet.state.value] * (not sheet.is_awake),
        *["concentrating"] * sheet.concentrating,
    ]


def status(book: Book, sheet: Sheet) -> str:
    meters = f"survival {sheet.survival}/{most_survival(book, sheet)}", f"verve {sheet.verve}/{most_verve(book, sheet)}"
    return " · ".join([*meters, *troubles(sheet), f"{sheet.coins:,} silver", *adventurer.status(sheet)])


def sections(book: Book, sheet: Sheet) -> tuple[Section, ...]:
    weapon, worn = sheet.weapon, [f"{sheet.armor} armor"] * (sheet.armor != "none") + ["shield"] * sheet.shield
    blow = damage(weapon.die, damage_bonus(book, sheet, weapon.skill))
    body = (
        Line("Age", str(sheet.age)),
        Line("Survival", f"{sheet.survival} of {most_survival(book, sheet)}"),
        Line("Verve", f"{sheet.verve} of {most_verve(book, sheet)}"),
        Line("Movement", str(movement(book, sheet))),
        Line("Attack", f"{attack_bonus(book, sheet, weapon.skill):+}", f"{weapon.name}, {blow}"),
        Line("Defense", f"{defense(book, sheet):+}", ", ".join(worn)),
        *[Line("Suffers", ", ".join(troubles(sheet)))] * bool(troubles(sheet)),
    )
    abilities = (
        Line(each.capitalize(), f"{value:2}", f"major {book.major(value):+}, minor {book.minor(value):+}")
        for each in Ability
        for value in [sheet.abilities[each]]
    )
    reactions = (
        Line(each.capitalize(), f"{score(book, sheet, each):2}", book.rule(ReactionRule, ".reactions", each).text)
        for each in Reaction
    )
    skills = (
        Line(name.capitalize(), f"{points:+}", f"{target.number} or less, on {target.what}")
        for name, points in sheet.skills.items()
        for target in [target_for(book, sheet, SKILLS[name])]
    )
    parts = {
        f"Level {sheet.level} {sheet.archetype}": body,
        "Abilities": tuple(abilities),
        "Reactions": tuple(reactions),
        "Skills": tuple(skills),
        "Belongings": adventurer.lines(sheet, "silver"),
    }
    return tuple(Section(title, lines) for title, lines in parts.items() if lines)


def numbers(book: Book, sheet: Sheet) -> dict[str, int | str]:
    return {
        "archetype": str(sheet.archetype),
        "level": sheet.level,
        "age": sheet.age,
        **sheet.abilities,
        **{each.value: score(book, sheet, each) for each in Reaction},
        **{f"{name} skill": sheet.skills.get(name, 0) for name in SKILLS},
        "verve": sheet.verve,
        "survival": sheet.survival,
        "most verve": most_verve(book, sheet),
        "most survival": most_survival(book, sheet),
        "injuries": sheet.injuries,
        "old injuries": sheet.old_injuries,
        "phantasmal": sheet.phantasmal.total,
        "state": sheet.state.value,
        "concentrating": "yes" if sheet.concentrating else "no",
        "movement": movement(book, sheet),
        "attack": attack_bonus(book, sheet, sheet.weapon.skill),
        "defense": defense(book, sheet),
        "armor": sheet.armor,
        "weapon": f"{sheet.weapon.name}, d{sheet.weapon.die}, {sheet.weapon.skill}, {sheet.weapon.cost} silver",
        **{each.name: each.doses for each in sheet.ailments},
        **adventurer.numbers(sheet),
    }
