"""Reading a sheet that a player wrote, correcting one, and holding both to the rules."""

from dataclasses import replace
from typing import Any

from solo.errors import SoloError
from solo.rules.common import adventurer
from solo.rules.game import Data
from solo.rules.gods_and_monsters.book import Archetype, Armor, Book, named, plain_key
from solo.rules.gods_and_monsters.scores import Ability, Reaction
from solo.rules.gods_and_monsters.sheet import Sheet, State, most_survival, most_verve, refitted
from solo.rules.vocabulary import Skill
from solo.tables.records import decode

LOWEST_ABILITY, LOWEST_IN_OLD_AGE, HIGHEST_ABILITY = 3, 2, 18
HIGHEST_LEVEL, OLDEST, LARGEST_DIE = 20, 1000, 20
ABILITIES = {each.value: each for each in Ability}
SKILLS = {each.lower(): each for each in Skill}
# Many will write the dictionary's spelling.
ARCHETYPES = {each.value: each for each in Archetype} | {"sorcerer": Archetype.SORCEROR}
STATES = {each.value: each for each in State}
NUMBERS = ("level", "age", "survival", "verve", "gained survival", "gained verve", "injuries", "old injuries")
SWITCHES = ("shield", "concentrating")
OTHERS = ("archetype", "state", "armor", "weapon", "weapon die", "weapon cost", "weapon-skill", "ailments")


def skill_limit(book: Book, level: int) -> int:
    return book.house("skill-limit") + level // 2


def most_gained(book: Book, level: int) -> tuple[int, int]:
    """Of survival, which comes at odd levels, and of verve, which comes at even ones."""
    return book.house("level-die") * ((level - 1) // 2), book.house("level-die") * (level // 2)


def read_sheet(book: Book, data: Data) -> Sheet:
    """Survival and verve are full unless they are given."""
    data = dict(adventurer.from_file(data))
    for key, known, sort in (("abilities", ABILITIES, "ability"), ("skills", SKILLS, "skill")):
        if isinstance(written := data.get(key), dict):
            data[key] = {named(name, known, sort).lower(): value for name, value in written.items()}
            if len(data[key]) < len(written):
                raise SoloError(f"'{key}' has one {sort} twice, in two spellings.", "Keep one.")
    for key in ("archetype", "state", "armor"):
        if isinstance(data.get(key), str):
            data[key] = _chosen(book, key, data[key])
    if isinstance(weapon := data.get("weapon"), dict):
        data["weapon"] = weapon = {plain_key(key): value for key, value in weapon.items()}
        if isinstance(weapon.get("skill"), str):
            weapon["skill"] = named(weapon["skill"], SKILLS, "skill")
    sheet = decode(Sheet, data)
    _check_abilities(book, sheet)
    survival, verve = data.get("survival", most_survival(book, sheet)), data.get("verve", most_verve(book, sheet))
    return legal(book, replace(sheet, survival=survival, verve=verve))


def _chosen(book: Book, key: str, word: str) -> Any:
    if key == "armor":
        return named(word, book.rules(Armor, "-world.armor"), key).key
    return named(word, ARCHETYPES, key) if key == "archetype" else named(word, STATES, key)


def _within(what: str, value: int, low: int, high: int | None = None, why: str = "") -> None:
    if value < low or (high is not None and value > high):
        allowed = f"at least {low}" if high is None else str(low) if low == high else f"from {low} to {high}"
        raise SoloError(f"'{what}' is {value}, but must be {allowed}{why}.", "Change it.")


def _check_abilities(book: Book, sheet: Sheet) -> None:
    if missing := [each for each in Ability if each not in sheet.abilities]:
        raise SoloError(f"A hero has all six abilities, and this one lacks {', '.join(missing)}.", "Add them.")
    lowest = LOWEST_IN_OLD_AGE if sheet.age > book.figure("old-age") else LOWEST_ABILITY
    for name, value in sheet.abilities.items():
        _within(name, value, lowest, HIGHEST_ABILITY)


def legal(book: Book, sheet: Sheet) -> Sheet:
    if sheet.archetype is None:
        raise SoloError("A hero must have an 'archetype'.", f"Give one of: {', '.join(Archetype)}.")
    _check_abilities(book, sheet)
    _within("level", sheet.level, 1, HIGHEST_LEVEL)
    _within("age", sheet.age, 1, OLDEST)
    at_level = f" at level {sheet.level}"
    for name, value in sheet.skills.items():
        _within(name, value, 0, skill_limit(book, sheet.level), at_level)
    if (spent := sum(sheet.skills.values())) > (points := book.house("skill-points") + sheet.level - 1):
        raise SoloError(f"Skills add up to {spent}, but a hero has {points} points for them{at_level}.", "Lower one.")
    survival, verve = most_gained(book, sheet.level)
    _within("gained_survival", sheet.gained_survival, 0, survival, at_level)
    _within("gained_verve", sheet.gained_verve, 0, verve, at_level)
    _within("survival", sheet.survival, 0, most_survival(book, sheet), " with this endurance and level")
    _within("verve", sheet.verve, 0, most_verve(book, sheet), " with these abilities and level")
    _within("weapon.die", sheet.weapon.die, 2, LARGEST_DIE)
    counts = {"injuries": sheet.injuries, "old_injuries": sheet.old_injuries, "weapon.cost": sheet.weapon.cost}
    for name, value in (counts | {f"phantasmal.{k}": v for k, v in vars(sheet.phantasmal).items()}).items():
        _within(name, value, 0)
    for each in sheet.ailments:
        _within("ailments.doses", each.doses, 1)
        _within("ailments.faded", each.faded, 0)
    chronic = {key: key for key, ailment in book.ailments.items() if ailment.chronic}
    ailments = tuple(replace(each, name=named(each.name, chronic, "chronic ailment")) for each in sheet.ailments)
    if len({each.name for each in ailments}) < len(ailments):
        raise SoloError("An ailment is listed twice.", "List it once, with its doses added up.")
    return replace(sheet, ailments=ailments, skills={name: value for name, value in sheet.skills.items() if value})


def corrected(book: Book, sheet: Sheet, what: str, value: str) -> Sheet:
    key = plain_key(what)
    new = _changed(book, sheet, key, value)
    if key == "level" and new.level > 0:
        survival, verve = most_gained(book, new.level)
        new = replace(
            new, gained_survival=min(new.gained_survival, survival), gained_verve=min(new.gained_verve, verve)
        )
    return legal(book, new if key in ("survival", "verve") else refitted(book, sheet, new))


def _changed(book: Book, sheet: Sheet, key: str, value: str) -> Sheet:
    changes: dict[str, Any]
    if key in ABILITIES:
        changes = {"abilities": sheet.abilities | {key: adventurer.changed_number(value, sheet.abilities[key])}}
    elif (name := key.removesuffix(" skill")) in SKILLS:
        changes = {"skills": sheet.skills | {name: adventurer.changed_number(value, sheet.skills.get(name, 0))}}
    elif key in NUMBERS:
        field = key.replace(" ", "_")
        changes = {field: adventurer.changed_number(value, getattr(sheet, field))}
    elif key in SWITCHES:
        changes = {key: named(value, {"yes": True, "no": False}, "answer")}
    elif key in ("archetype", "state", "armor"):
        changes = {key: _chosen(book, key, value)}
    elif key == "weapon":
        changes = {key: replace(sheet.weapon, name=value)}
    elif key == "weapon skill":
        changes = {"weapon": replace(sheet.weapon, skill=named(value, SKILLS, "skill"))}
    elif key == "weapon die":
        changes = {"weapon": replace(sheet.weapon, die=adventurer.changed_number(value, sheet.weapon.die))}
    elif key == "weapon cost":
        changes = {"weapon": replace(sheet.weapon, cost=adventurer.changed_number(value, sheet.weapon.cost))}
    elif key == "ailments":
        changes = {key: named(value, {"none": ()}, "setting for ailments called")}
    elif key in (*Reaction, "movement", "attack", "defense"):
        raise SoloError(f"'{key}' follows from the rest of the sheet.", "Change an ability, the level or the gear.")
    else:
        return adventurer.corrected(sheet, key, value, (*ABILITIES, *SKILLS, *NUMBERS, *SWITCHES, *OTHERS))
    return replace(sheet, **changes)
