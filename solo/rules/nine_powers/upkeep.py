"""Rest, wounds, advancement and corrections."""

from dataclasses import replace
from enum import StrEnum

from solo.dice.roller import Roller
from solo.errors import SoloError, suggest
from solo.rules.common.adventurer import changed_number
from solo.rules.nine_powers.book import Ancestry, Armor, Book, Feat, plain_key
from solo.rules.nine_powers.legality import check_sheet
from solo.rules.nine_powers.ratings import Group
from solo.rules.nine_powers.sheet import HIGHEST_RATING, METERS, Advances, Sheet, Wound, current, highest, with_meters
from solo.rules.vocabulary import Skill, find_skill
from solo.tables.drawing import Drawer

COUNTS = ("coins", "tokens", "clues", "social armor")
MARKS = ("set up", "leverage", "prepared", "shield", "two handed")
WORDS = ("armor", "weapon", "feat", "ancestry")
YES, NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")


class Blow(StrEnum):
    """What dealt a wound."""

    MELEE = "melee"
    RANGED = "ranged"
    MAGIC = "magic"
    SOCIAL = "social"
    CRAFTING = "crafting"


HURTS = {Blow.SOCIAL: ("mind", Group.BRAINS), Blow.CRAFTING: ("purse", Group.BUILD)}


def rested(book: Book, sheet: Sheet) -> Sheet:
    """Everything comes back but wealth."""
    return with_meters(book, sheet, highest(book, sheet) | {"wealth": current(book, sheet)["wealth"]})


def roll_wound(book: Book, blow: Blow, group: Group | None, dice: Roller, roller: Roller) -> Wound:
    kind, usual = HURTS.get(blow, ("body", Group.BRAWN))
    drawer = Drawer(book.library, roller)
    where = drawer.throw(book.library.table(f"nine-powers-heroes.wounds-{blow}"), dice)[0]
    return Wound(
        f"{drawer.any(book.library.table(f'nine-powers-heroes.hurts-{kind}')).text} {where.text}", group or usual
    )


def healed(sheet: Sheet, words: str) -> Sheet:
    """The oldest wound that has these words in it."""
    wound = next((each for each in sheet.wounds if words.casefold() in each.text.casefold()), None)
    if wound is None:
        mend = suggest(words, [each.text for each in sheet.wounds]) if sheet.wounds else "There is nothing to heal."
        raise SoloError(f"{sheet.name} has no such wound.", mend)
    return replace(sheet, wounds=tuple(each for each in sheet.wounds if each is not wound))


def advanced(book: Book, sheet: Sheet, skill: Skill, *, talent: bool) -> Sheet:
    """A raise costs as many tokens as the new rating."""
    new = 1 + (sheet.talent(skill) if talent else sheet.rating(skill))
    if new > HIGHEST_RATING:
        raise SoloError(f"Nothing is rated above {HIGHEST_RATING}.", "Raise something else.")
    if talent and new > sheet.rating(skill):
        raise SoloError(f"A talent cannot pass its skill, and {skill} is {new - 1}.", "Raise the skill first.")
    if new > sheet.tokens:
        mend = "Earn more: `solo gain token` marks one."
        raise SoloError(
            f"A rating of {new} costs {new} {'token' if new == 1 else 'tokens'}, and {sheet.name} has {sheet.tokens}.",
            mend,
        )
    return replace(_rated(book, sheet, skill, new, talent=talent), tokens=sheet.tokens - new)


def corrected(book: Book, sheet: Sheet, what: str, value: str) -> Sheet:
    """Any part of the sheet, at no cost. A number with a sign is added to what is there."""
    key = plain_key(what)
    name = key.replace(" ", "_")
    skill, talent = find_skill(key.removesuffix(" talent")), key.endswith(" talent")
    if skill:
        rating = changed_number(value, sheet.talent(skill) if talent else sheet.rating(skill))
        changed = _rated(book, sheet, skill, rating, talent=talent)
    elif key in METERS:
        changed = replace(sheet, now=sheet.now | {key: changed_number(value, current(book, sheet)[key])})
    elif key in COUNTS:
        changed = replace(sheet, **{name: changed_number(value, getattr(sheet, name))})  # type: ignore[arg-type]
    elif key in MARKS:
        if value.casefold() not in (*YES, *NO):
            raise SoloError(f"'{what}' is yes or no, not '{value}'.", "Give one of those.")
        changed = replace(sheet, **{name: value.casefold() in YES})  # type: ignore[arg-type]
    elif key in WORDS:
        changed = _reworded(book, sheet, key, "" if value.casefold() == "none" else value)
    else:
        known = [*METERS, *COUNTS, *MARKS, *WORDS]
        otherwise = f"Name a skill, a talent like 'Melee talent', or one of: {', '.join(known)}."
        raise SoloError(f"A sheet has no '{what}'.", suggest(what, [*known, *Skill], otherwise))
    check_sheet(book, changed)
    return with_meters(book, changed, {})


def _rated(book: Book, sheet: Sheet, skill: Skill, rating: int, *, talent: bool) -> Sheet:
    skills, talents = sheet.advances.skills, sheet.advances.talents
    if talent:
        new = {name: value for name, value in (sheet.talents | {skill.full_name: rating}).items() if value}
        return replace(sheet, talents=new, advances=Advances(skills, talents + rating - sheet.talent(skill)))
    advances = Advances(skills + rating - sheet.rating(skill), talents)
    return with_meters(book, replace(sheet, skills=sheet.skills | {skill.full_name: rating}, advances=advances), {})


def _reworded(book: Book, sheet: Sheet, key: str, value: str) -> Sheet:
    if key == "armor":
        pieces = tuple(book.one(Armor, "armor", piece).key for piece in value.split(",") if piece.strip())
        return with_meters(book, replace(sheet, armor=pieces), {})
    if key == "feat":
        return replace(sheet, feat=value and book.one(Feat, "feat", value).key)
    if key == "weapon":
        return replace(sheet, weapon=value)
    talents = dict(sheet.talents)
    for word, change in ((sheet.ancestry, -1), (value, 1)):
        if word:
            name = book.one(Ancestry, "ancestry", word).talent.full_name
            talents[name] = talents.get(name, 0) + change
    ancestry = value and book.one(Ancestry, "ancestry", value).key
    return replace(sheet, ancestry=ancestry, talents={name: rating for name, rating in talents.items() if rating})
