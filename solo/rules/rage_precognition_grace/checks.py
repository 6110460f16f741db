"""Performing an action: what a hero adds to the dice, and what the roll earns."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from solo.dice.roller import Roller
from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.rules.game import Deed, Report
from solo.rules.rage_precognition_grace import rolls
from solo.rules.rage_precognition_grace.book import Book, plain
from solo.rules.rage_precognition_grace.records import Group, Trait
from solo.rules.rage_precognition_grace.rolls import Result
from solo.rules.rage_precognition_grace.sheet import Sheet, skill_parts
from solo.rules.vocabulary import Difficulty, Skill, find_skill

# A check of a bare trait is one of the skill that covers all its uses.
GENERAL = {Trait.RAGE: "Strong", Trait.PRECOGNITION: "Cognitive", Trait.GRACE: "Dexterous"}


@frozen
class Check:
    """`parts` are what is added to the dice, by name. `against` is the modifier of whoever opposes it."""

    skill: str
    parts: Mapping[str, int]
    sheet: Sheet | None = None
    is_sure: bool = False
    against: int | None = None

    @property
    def bonus(self) -> int:
        return sum(self.parts.values())

    @property
    def odds(self) -> dict[str, Fraction]:
        if self.against is not None and not self.is_sure:
            return {result.value: odds for result, odds in rolls.opposed_odds(self.bonus, self.against).items()}
        success = Fraction(1) if self.is_sure else rolls.chance(self.bonus)
        return {Result.SUCCESS.value: success, Result.FAILURE.value: 1 - success}


def skills_meant(book: Book, word: str) -> list[str]:
    """One of the game's skills, a trait, or the skills that meet a story's."""
    if skill := book.skills.get(word):
        if skill.group in (Group.ARMOR, Group.STYLE):
            raise SoloError(f"{skill.key} is never rolled.", "It counts by itself in a fight. Name another skill.")
        return [skill.key]
    if plain(word) in list(Trait):
        return [GENERAL[Trait(plain(word))]]
    if story_skill := find_skill(word):
        return book.skills_for(story_skill)
    known = [*(each.key for each in book.skills), *Trait, *Skill]
    raise SoloError(f"There is no skill '{word}'.", suggest(word, known, "`solo catalog skills` lists them."))


def hero_parts(book: Book, sheet: Sheet, skill: str) -> dict[str, int]:
    """The rulebook's modifiers, with a knack and a tool."""
    parts = skill_parts(book, sheet, skill)
    if skill in sheet.knacks:
        parts.pop("unskilled", None)
        parts["knack"] = book.house("knack")
    if any(gear.skill and skill in book.skills_for(gear.skill) for gear in sheet.inventory):
        parts["tool"] = book.house("tool")
    return parts


def circumstances(book: Book, difficulty: Difficulty | None, bonus: int) -> dict[str, int]:
    return ({str(difficulty): book.house(difficulty)} if difficulty else {}) | {"bonus": bonus}


def hero_check(book: Book, sheet: Sheet, skills: list[str], given: Mapping[str, int]) -> Check:
    """By the best of these skills. Its sheet is as it will be once what helps has been used up."""
    checks = [_check_of(book, sheet, skill, given) for skill in skills]
    return max(checks, key=lambda check: (check.is_sure, check.bonus))


def _check_of(book: Book, sheet: Sheet, skill: str, given: Mapping[str, int]) -> Check:
    if sheet.sure and skill in book.skills_for(sheet.sure):
        return Check(skill, {}, replace(sheet, sure=None), is_sure=True)
    parts = hero_parts(book, sheet, skill) | dict(given)
    spell = next((name for name in sheet.active if plain(skill) in map(plain, book.spells[name].helps)), None)
    parts |= {spell: book.house("helping-spell")} if spell else {}
    parts |= {"prepared": book.house("prepared")} if sheet.prepared else {}
    return Check(skill, parts, replace(sheet, prepared=False, active=tuple(s for s in sheet.active if s != spell)))


def performed(book: Book, check: Check, dice: Roller, roller: Roller, told_as: Skill | None = None) -> Report:
    """A double earns a hero a clue, and a high total leaves them set up well."""
    mine = None if check.is_sure else rolls.roll(dice, check.bonus)
    theirs = rolls.roll(roller, check.against) if mine and check.against is not None else None
    outcome = Result.SUCCESS if mine is None or mine.passes else Result.FAILURE
    if mine and theirs:
        outcome = rolls.opposed(mine.total, theirs.total)
    sheet, success = check.sheet, outcome is Result.SUCCESS
    if sheet and mine:
        is_set_up = sheet.set_up or (success and mine.total >= book.house("set-up-total"))
        sheet = replace(sheet, clues=sheet.clues + mine.is_double, set_up=is_set_up)
    result = {
        "success": success,
        "outcome": outcome,
        "dice": mine.dice if mine else (),
        "total": mine.total if mine else None,
        "skill": check.skill,
        "modifiers": {name: value for name, value in check.parts.items() if value},
        "against": {"dice": theirs.dice, "total": theirs.total} if theirs else None,
    }
    told = told_as or next((each.key for each in book.approaches if check.skill == each.skills[0]), "any")
    deeds = (Deed(told, success, sheet.name),) if sheet else ()
    return Report("check", result, (sheet,) if sheet else (), deeds, success=success)
