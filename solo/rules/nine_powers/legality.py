"""Reading a sheet that a player wrote, and holding it to the rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from solo.errors import SoloError, suggest
from solo.rules.game import Data
from solo.rules.nine_powers.book import Ancestry, Armor, Book, Craft, Feat, Rune, plain_key
from solo.rules.nine_powers.pools import BIG
from solo.rules.nine_powers.sheet import (
    ARMOR_AND_HEROISM,
    HIGHEST_RATING,
    METERS,
    STARTING_POINTS,
    Sheet,
    highest,
    with_meters,
    worn,
)
from solo.rules.vocabulary import HIGHEST_IMPACT, SKILLS, skill_named
from solo.tables.records import decode

LISTS = ("armor", "runeblocks", "inventory", "background", "threads")


def read_sheet(book: Book, data: Data) -> Sheet:
    """A skill that is left out is 1, and the ancestry's talent need not be written."""
    tidy = {key: [value] if key in LISTS and isinstance(value, str) else value for key, value in data.items()}
    for key in ("inventory", "recipes", "wounds"):
        if isinstance(tidy.get(key), list):
            tidy[key] = [
                _entry({"name": each} if key == "inventory" and isinstance(each, str) else each) for each in tidy[key]
            ]
    sheet = decode(Sheet, tidy)
    ancestry = book.one(Ancestry, "ancestry", sheet.ancestry) if sheet.ancestry else None
    talents = {name: rating for name, rating in _by_full_name(sheet.talents).items() if rating}
    sheet = replace(
        sheet,
        ancestry=ancestry.key if ancestry else "",
        feat=book.one(Feat, "feat", sheet.feat).key if sheet.feat else "",
        armor=tuple(book.one(Armor, "armor", piece).key for piece in sheet.armor if plain_key(piece) != "none"),
        runeblocks=tuple(book.one(Rune, "effect", block).key for block in sheet.runeblocks),
        skills=dict.fromkeys(SKILLS, 1) | _by_full_name(sheet.skills),
        talents=({ancestry.talent.full_name: 1} if ancestry else {}) | talents,
    )
    check_sheet(book, sheet)
    return with_meters(book, sheet, {})


def check_sheet(book: Book, sheet: Sheet) -> None:
    for faults in (_rating_faults, _gear_faults, _meter_faults):
        if fault := next(faults(book, sheet), None):
            raise SoloError(*fault)


def _entry(entry: Any) -> Any:
    """An item, recipe or wound, whose skill or group may be spelt in any case."""
    if not isinstance(entry, dict):
        return entry
    spelt = {key: skill_named(entry[key]).value for key in ("skill", "craft") if isinstance(entry.get(key), str)}
    return entry | spelt | ({"group": entry["group"].lower()} if isinstance(entry.get("group"), str) else {})


def _by_full_name(ratings: dict[str, int]) -> dict[str, int]:
    named: dict[str, int] = {}
    for word, rating in ratings.items():
        if (name := skill_named(word).full_name) in named:
            raise SoloError(f"{name} is given twice. Its two halves share one rating.", "Keep one of them.")
        named[name] = rating
    return named


def _rating_faults(book: Book, sheet: Sheet) -> Iterator[tuple[str, str]]:
    for name, rating in sheet.skills.items():
        if not 1 <= rating <= HIGHEST_RATING:
            yield f"{name} is {rating}, but skills are rated from 1 to {HIGHEST_RATING}.", "Change it."
    for name, rating in sheet.talents.items():
        if not 0 <= rating <= sheet.skills[name]:
            what = (
                f"The {name} talent is {rating}, but a talent lies between 0 and its skill, here {sheet.skills[name]}."
            )
            yield what, "Change the talent, or raise the skill."
    if sheet.ancestry and not sheet.talent(gift := book.one(Ancestry, "ancestry", sheet.ancestry).talent):
        yield f"The ancestry {sheet.ancestry} gives a point of the {gift} talent.", "Keep it, or change the ancestry."
    total, allowed = sum(sheet.skills.values()), STARTING_POINTS + sheet.advances.skills
    if total != allowed:
        rule = f"a new hero has {STARTING_POINTS} points"
        rule += f", which these advances make {allowed}" * (allowed != STARTING_POINTS)
        mend = f"Take {total - allowed} off, or count the raises as `skills` under [advances]."
        yield f"The skills total {total}, but {rule}.", mend if total > allowed else f"Add {allowed - total} more."
    total, allowed = sum(sheet.talents.values()), bool(sheet.ancestry) + sheet.advances.talents
    if total != allowed:
        what = (
            f"The talents total {total}, not {allowed}: a hero has only the one point of an ancestry, and any advances."
        )
        yield what, "Change the talents, or count the raises as `talents` under [advances]."


def _gear_faults(book: Book, sheet: Sheet) -> Iterator[tuple[str, str]]:
    suits = [piece.key for piece in worn(book, sheet) if not piece.adds]
    if len(suits) > 1 or len(set(sheet.armor)) < len(sheet.armor):
        yield (
            "A hero wears one suit of armor, and each added piece once.",
            "Keep one. Every suit includes its gambeson.",
        )
    if sheet.shield and sheet.two_handed:
        yield "A shield leaves no hand for a two-handed weapon.", "Set `shield` or `two_handed` to false."
    if not 0 <= sheet.social_armor <= ARMOR_AND_HEROISM:
        yield f"Social armor is rated from 0 to {ARMOR_AND_HEROISM}.", "Change it."
    for name in ("coins", "tokens", "clues"):
        if getattr(sheet, name) < 0:
            yield f"A hero cannot have fewer than no {name}.", "Make it 0 or more."
    for thing in sheet.inventory:
        if not 0 <= (thing.impact or 0) <= HIGHEST_IMPACT or thing.count < 1 or not thing.name.strip():
            yield (
                f"'{thing.name}' needs a name, a count above 0 and an impact from 0 to {HIGHEST_IMPACT}.",
                "Change it.",
            )
        if abs(thing.bonus) > BIG or not 0 <= thing.special_dice <= BIG:
            yield f"'{thing.name}' gives too much: a bonus is from -2 to 2, and special dice from 0 to 2.", "Change it."
        if (thing.bonus or thing.special_dice) and not thing.skill:
            yield f"'{thing.name}' gives dice, but names no skill.", 'Add one, like skill = "Stealth".'
    for recipe in sheet.recipes:
        book.one(Craft, "craft", recipe.craft)
        if not 0 <= recipe.impact <= HIGHEST_IMPACT:
            yield f"The recipe '{recipe.name}' needs an impact from 0 to {HIGHEST_IMPACT}.", "Change it."


def _meter_faults(book: Book, sheet: Sheet) -> Iterator[tuple[str, str]]:
    most = highest(book, sheet)
    for name, value in sheet.now.items():
        if name not in METERS:
            yield f"There is no meter '{name}'.", suggest(name, METERS)
        elif not 0 <= value <= most[name]:
            yield f"{name.capitalize()} is {value}, but for this hero it runs from 0 to {most[name]}.", "Change it."
