"""What a sheet may hold: reading one, correcting it, and advancing it."""

import re
from dataclasses import replace

from solo.errors import SoloError
from solo.rules.common import adventurer
from solo.rules.game import Data
from solo.rules.nine_powers_diceless.book import Ancestry, Armor, Book
from solo.rules.nine_powers_diceless.checks import read_elusion
from solo.rules.nine_powers_diceless.ratings import MINOR_LOSSES
from solo.rules.nine_powers_diceless.sheet import Sheet, recovered, suffered
from solo.rules.nine_powers_diceless.skills import HIGHEST_RATING, SKILLS, Use, find_use, use_named
from solo.tables.records import decode, encode

HIGHEST_AT_FIRST = 4
MOST_IN_RESERVE = 99
WORDS = ("weapon", "grip", "weapon size", "armor")
COUNTS = ("minor", "reserve", "advances")


def read_sheet(book: Book, data: Data) -> Sheet:
    """A skill that is left out is 1, and the ancestry's talent need not be written."""
    things = data.get("inventory")
    if isinstance(things, list):
        data = data | {"inventory": [_with_plain_skill(thing) for thing in things]}
    sheet = decode(Sheet, adventurer.from_file(data))
    ancestry = book.one(Ancestry, sheet.ancestry) if sheet.ancestry else None
    talents = {name: rating for name, rating in _by_skill(sheet.talents).items() if rating}
    sheet = replace(
        sheet,
        ancestry=ancestry.key if ancestry else "",
        armor=book.one(Armor, sheet.armor or "none").key,
        skills=dict.fromkeys(SKILLS, 1) | _by_skill(sheet.skills),
        talents=({ancestry.skill: 1} if ancestry else {}) | talents,
        major=tuple(use_named(name).skill for name in sheet.major),
    )
    _check_ratings(sheet)
    if (needed := advances_needed(book, sheet)) > sheet.advances:
        raise SoloError(_excess(book, sheet), f"Lower a rating or, if they were earned, set advances = {needed}.")
    for item in sheet.inventory:
        if item.elusion:
            read_elusion(item.elusion)
    return sheet


def _with_plain_skill(thing: object) -> object:
    if isinstance(thing, dict) and isinstance(thing.get("skill"), str):
        return thing | {"skill": thing["skill"].partition("/")[0].strip().capitalize()}
    return thing


def _by_skill(ratings: dict[str, int]) -> dict[str, int]:
    whole: dict[str, int] = {}
    for word, rating in ratings.items():
        if (name := use_named(word).skill) in whole:
            raise SoloError(f"{name} is given twice, and its halves share one rating.", "Keep one.")
        whole[name] = rating
    return whole


def _check_ratings(sheet: Sheet) -> None:
    for name, rating in sheet.skills.items():
        if not 1 <= rating <= HIGHEST_RATING:
            raise SoloError(f"A hero's skills run from 1 to {HIGHEST_RATING}, and {name} is {rating}.", "Change it.")
        if not 0 <= (talent := sheet.talents.get(name, 0)) <= rating:
            raise SoloError(
                f"A talent runs from 0 to its skill's rating: {name} is {rating}, and its talent {talent}.",
                "Change one of them.",
            )
    for key in COUNTS:
        if getattr(sheet, key) < 0:
            raise SoloError(f"'{key}' cannot be below 0.", "Change it.")
    if sheet.reserve > MOST_IN_RESERVE:
        raise SoloError(f"A reserve holds at most {MOST_IN_RESERVE} points.", "Lower it.")
    if sheet.minor > MINOR_LOSSES:
        raise SoloError(f"Only {MINOR_LOSSES} losses can be minor.", "The rest are major.")


def _bought_talents(book: Book, sheet: Sheet) -> int:
    is_free = bool(sheet.ancestry and sheet.talents.get(book.one(Ancestry, sheet.ancestry).skill))
    return sum(sheet.talents.values()) - is_free


def _above_the_start(sheet: Sheet) -> int:
    return sum(max(0, rating - HIGHEST_AT_FIRST) for rating in sheet.skills.values())


def advances_needed(book: Book, sheet: Sheet) -> int:
    """The fewest raises that lead from a new hero to this one."""
    over = sum(sheet.skills.values()) - book.house("starting-points")
    return max(over, _above_the_start(sheet)) + _bought_talents(book, sheet)


def unspent(book: Book, sheet: Sheet) -> int:
    """Starting points may be left until the story calls for them."""
    raises = sheet.advances - _bought_talents(book, sheet)
    return max(0, book.house("starting-points") + raises - sum(sheet.skills.values()))


def _excess(book: Book, sheet: Sheet) -> str:
    total, points = sum(sheet.skills.values()), book.house("starting-points")
    if _above_the_start(sheet) > sheet.advances:
        best = max(sheet.skills, key=sheet.skills.__getitem__)
        return f"A new hero has no skill above {HIGHEST_AT_FIRST}, and {best} is {sheet.skills[best]}."
    if total > points + sheet.advances:
        return f"A new hero's skills add up to {points}, and these to {total}."
    return "A new hero has no talent but the one point that an ancestry gives."


def _rated(sheet: Sheet, use: Use, rating: int, *, talent: bool) -> Sheet:
    if talent:
        talents = {name: each for name, each in (sheet.talents | {use.skill: rating}).items() if each}
        return replace(sheet, talents=talents)
    return replace(sheet, skills=sheet.skills | {use.skill: rating})


def advanced(sheet: Sheet, use: Use, *, talent: bool) -> Sheet:
    """A raise costs as many advancement tokens as the new rating."""
    rating = 1 + (sheet.talent(use) if talent else sheet.skills[use.skill])
    if talent and rating > sheet.skills[use.skill]:
        raise SoloError(f"A talent cannot pass its skill, and {use.skill} is {rating - 1}.", "Raise the skill first.")
    if rating > HIGHEST_RATING:
        raise SoloError(f"{use.skill} is {HIGHEST_RATING}, and no rating is higher.", "Raise another.")
    if rating > sheet.xp:
        raise SoloError(
            f"A raise to {rating} takes {rating} XP, and {sheet.name} has {sheet.xp}.",
            "Secrets, victories and endings earn more.",
        )
    return replace(_rated(sheet, use, rating, talent=talent), xp=sheet.xp - rating, advances=sheet.advances + 1)


def corrected(book: Book, sheet: Sheet, what: str, value: str) -> Sheet:
    """A rating that no new hero could have is counted among the advances, so that the sheet stays legal."""
    new = _changed(book, sheet, " ".join(re.split(r"[\s_-]+", what.casefold())), value)
    _check_ratings(new)
    return read_sheet(book, encode(replace(new, advances=max(new.advances, advances_needed(book, new)))))


def _changed(book: Book, sheet: Sheet, key: str, value: str) -> Sheet:
    if use := find_use(key.removesuffix(" talent")):
        talent = key.endswith(" talent")
        old = sheet.talent(use) if talent else sheet.skills[use.skill]
        return _rated(sheet, use, adventurer.changed_number(value, old), talent=talent)
    if key == "weapon" and value.casefold().startswith("size "):
        key, value = "weapon size", value.partition(" ")[2]
    if key == "losses":
        more = adventurer.changed_number(value, sheet.losses) - sheet.losses
        return suffered(sheet, more, Use.WRESTLE) if more > 0 else recovered(sheet, -more)
    if key == "major":
        names = [] if value.casefold() in ("none", "0") else re.split(r"[\s,]+", value.strip(", "))
        if any(name.lstrip("+-").isdecimal() for name in names):
            raise SoloError("'major' lists the skills that are hindered.", "Write 'major melee', or 'losses +1'.")
        return replace(sheet, major=tuple(use_named(name, ("none",)).skill for name in names))
    if key == "ancestry":
        return _born(book, sheet, book.one(Ancestry, value))
    if key == "recipe":
        return replace(sheet, recipes=tuple(dict.fromkeys((*sheet.recipes, value))))
    if key == "dice":
        if value.casefold() not in ("yes", "no"):
            raise SoloError(f"'dice' is yes or no, not '{value}'.", "Give one of those.")
        return replace(sheet, dice=value.casefold() == "yes")
    if key in COUNTS:
        return decode(Sheet, encode(sheet) | {key: adventurer.changed_number(value, getattr(sheet, key))})
    if key in WORDS:
        word = value.casefold() if key != "weapon" else "" if value.casefold() == "none" else value
        return decode(Sheet, encode(sheet) | {key.replace(" ", "_"): word})
    others = (*Use, *WORDS, *COUNTS, "losses", "major", "ancestry", "recipe", "dice")
    return adventurer.corrected(sheet, key, value, others)


def _born(book: Book, sheet: Sheet, ancestry: Ancestry) -> Sheet:
    """The free talent point moves with the ancestry."""
    talents = dict(sheet.talents)
    if sheet.ancestry:
        talents[book.one(Ancestry, sheet.ancestry).skill] -= 1
    talents[ancestry.skill] = min(talents.get(ancestry.skill, 0) + 1, sheet.skills[ancestry.skill])
    return replace(sheet, ancestry=ancestry.key, talents={name: each for name, each in talents.items() if each})
