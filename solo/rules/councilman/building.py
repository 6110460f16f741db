"""Changing a build: for XP, or as a free correction."""

import re
from dataclasses import replace

from solo.errors import SoloError, suggest
from solo.rules.common import adventurer
from solo.rules.common.adventurer import changed_number
from solo.rules.councilman.book import Book
from solo.rules.councilman.legality import A_SPECIALIZATION, TALLIES, check_limits, completed, legal, trimmed
from solo.rules.councilman.prices import build_price, left_over, to_spend
from solo.rules.councilman.sheet import Item, Sheet, hurt
from solo.rules.councilman.terms import (
    ABILITIES,
    ATTRIBUTES,
    SPECIALIZATIONS,
    TAGS,
    Movement,
    Speed,
    Tag,
    Use,
    keyed,
    titled,
)
from solo.rules.game import Data
from solo.tables.records import decode

# The table of a sheet that each name belongs in.
HOMES = {
    **dict.fromkeys(ATTRIBUTES, "attributes"),
    **dict.fromkeys(SPECIALIZATIONS, "specializations"),
    **dict.fromkeys(ABILITIES, "abilities"),
}
HEALTH = ("max_life", "recovery", "block")
MARKS = ("veteran", "dead", "healed", "pressed")
PARTS = tuple(key.replace("_", " ") for key in (*HOMES, *HEALTH, "life", "speed", *Movement, "experience"))
ITEM_MARKS = ("innate", "reach", "far", "ranged_d8")
ITEM_NUMBERS = ("attack", "defend", "block", "melee_dice", "ranged_dice", "life", "recovery")
TO_RAISE = "Name an attribute, a specialization, life, recovery, block, speed, an ability or 'experience NAME'."


def _experience(text: str, known: dict[str, int]) -> str | None:
    """The name in `experience NAME`, spelled as it is already if it is known."""
    word, _, name = text.partition(" ")
    if word.casefold() != "experience" or not name:
        return None
    return next((each for each in known if each.casefold() == name.casefold()), name)


def _renumbered(sheet: Sheet, what: str, value: str) -> Sheet | None:
    """None if no number of the build has that name."""
    key = keyed(what)
    home, key = ("experiences", name) if (name := _experience(what, sheet.experiences)) else (HOMES.get(key), key)
    if home:
        table = getattr(sheet, home)
        changes: Data = {home: table | {key: changed_number(value, table.get(key, 0))}}
    elif key in HEALTH:
        changes = {key: changed_number(value, getattr(sheet, key))}
    else:
        return None
    return replace(sheet, **changes)


def _tagging(text: str) -> tuple[str, Tag] | None:
    """From words like `control fire superhuman`."""
    words = keyed(text).split("_")
    specialization, tag = "_".join(words[:2]), TAGS.get("_".join(words[2:]))
    return (specialization, tag) if tag and specialization in SPECIALIZATIONS else None


def _moving(sheet: Sheet, movement: Movement, *, can: bool) -> Sheet:
    others = tuple(each for each in sheet.movement if each is not movement)
    return replace(sheet, movement=(*others, *[movement] * can))


def raised(sheet: Sheet, what: str, by: int = 1) -> Sheet:
    """Not yet paid for, nor held to the limits."""
    key = keyed(what)
    if tagging := _tagging(what):
        specialization, tag = tagging
        if sheet.veteran and (specialization in sheet.tags or specialization in sheet.specializations):
            raise SoloError(
                "After creation, a tag goes only on a specialization that is still Human and +0.",
                f"If the story calls for it, use `solo hero set tag {what}`.",
            )
        return replace(sheet, tags=sheet.tags | {specialization: tag})
    if key == "speed":
        if not 0 <= (rung := sheet.speed.rung + by) < len(Speed):
            raise SoloError(f"Speed runs from Slow to Fast, and is {titled(sheet.speed)}.", "Choose something else.")
        return replace(sheet, speed=list(Speed)[rung])
    if key in list(Movement):
        return _moving(sheet, Movement(key), can=by > 0)
    if new := _renumbered(sheet, "max_life" if key == "life" else what, f"{by:+d}"):
        return new
    raise SoloError(f"XP cannot raise '{what}'.", suggest(what, [p for p in PARTS if p != "experience"], TO_RAISE))


def paid_for(book: Book, old: Sheet, new: Sheet) -> Sheet:
    """The budget's left-over XP go first. Whoever spends earned XP is a veteran, with higher limits."""
    new = trimmed(new)
    check_limits(book, replace(new, veteran=True))
    price, earned = build_price(book, new) - build_price(book, old), max(0, -left_over(book, new))
    new = replace(new, veteran=old.veteran or earned > 0, xp=old.xp - earned, budget=old.budget + earned)
    check_limits(book, new)
    if price > 0 and to_spend(book, new) < 0:
        held = f", besides the {new.held_xp} that items in use tie up" * bool(new.held_xp)
        raise SoloError(
            f"That costs {price} XP, and {old.name} has {max(0, to_spend(book, new) + price)} to spend{held}.",
            "Adventures earn XP, and `solo gain 3 xp` awards some.",
        )
    return legal(book, new)


def corrected(book: Book, sheet: Sheet, what: str, value: str) -> Sheet:
    """The budget moves with the build's price, so that the change is free."""
    new = trimmed(_changed(sheet, what, value))
    check_limits(book, new)
    return legal(book, replace(new, budget=new.budget + build_price(book, new) - build_price(book, sheet)))


def _changed(sheet: Sheet, what: str, value: str) -> Sheet:
    key = keyed(what)
    changes: Data
    if new := _renumbered(sheet, what, value):
        return new
    if key == "life":
        life = changed_number(value, sheet.life)
        if value[0] not in "+-" and life > sheet.full_life:
            raise SoloError(f"{sheet.name} has at most {sheet.full_life} Life.", "To raise that, set 'max life'.")
        return hurt(sheet, sheet.life - life)
    if key == "tag":
        if not (tagging := _tagging(value)):
            raise SoloError(f"'{value}' is not a specialization and one of: {', '.join(Tag)}.", A_SPECIALIZATION)
        return replace(sheet, tags=sheet.tags | dict([tagging]))
    if key in list(Movement):
        return _moving(sheet, Movement(key), can=_is_yes(what, value))
    if key in (*TALLIES, "budget"):
        changes = {key: changed_number(value, getattr(sheet, key))}
    elif key in MARKS:
        changes = {key: _is_yes(what, value)}
    elif key in ("speed", "wealth"):
        changes = {key: getattr(decode(Sheet, {"name": sheet.name, key: keyed(value)}), key)}
    else:
        plain = [each.replace("_", " ") for each in (*TALLIES, *MARKS)]
        near = suggest(what, PARTS, "-") != "-"
        others = [*ATTRIBUTES, "life", "max life", "recovery", "block", "speed", "wealth", "tag", "budget", *plain]
        return adventurer.corrected(sheet, what, value, [*others, *PARTS * near])
    return replace(sheet, **changes)


def _is_yes(what: str, value: str) -> bool:
    if value.casefold() not in ("yes", "no"):
        raise SoloError(f"'{what}' takes yes or no.", f"Give one of those instead of '{value}'.")
    return value.casefold() == "yes"


def featured(item: Item, features: list[str]) -> Item:
    """With features like `melee`, `using dexterity` or `attack 2`. A number is the total, and 1 if none is given."""
    written = []
    for feature in features:
        what, digits = re.fullmatch(r"(.*?)(?: \+?([0-9]{1,3}))?", feature).groups()  # type: ignore[union-attr]
        key, number = keyed(what), int(digits or 1)
        changes: Data
        if name := _experience(what, item.experiences):
            changes = {"experiences": item.experiences | {name: number}}
        elif key in ITEM_NUMBERS:
            changes = {key: number}
        elif key in HOMES:
            home = "abilities" if key in ABILITIES else "bonuses"
            changes = {home: getattr(item, home) | {key: number}}
        elif key in list(Use) and not digits:
            changes = {"uses": tuple(dict.fromkeys((*item.uses, Use(key))))}
        elif key in ITEM_MARKS and not digits:
            changes = {key: True}
        elif key.startswith("using_") and not digits:
            changes = {"attribute": key.removeprefix("using_")}
        else:
            known = [each.replace("_", " ") for each in (*Use, *ITEM_MARKS, *ITEM_NUMBERS, *HOMES)]
            raise SoloError(
                f"An item has no feature '{feature}'.", suggest(what, known, "`solo forge --help` lists them.")
            )
        item = replace(item, **changes)
        written.append(key)
    return completed(item, written)
