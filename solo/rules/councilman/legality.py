"""Reading a sheet that a player wrote, and holding any sheet to the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from solo.errors import SoloError, suggest
from solo.rules.common import adventurer
from solo.rules.councilman.book import Book
from solo.rules.councilman.prices import build_price, to_spend
from solo.rules.councilman.rolls import MOST_INCREASES
from solo.rules.councilman.sheet import ITEMS_IN_HAND, Item, Sheet, built_in
from solo.rules.councilman.terms import ABILITIES, ATTRIBUTES, SPECIALIZATIONS, TAGS, Tag, Use, keyed, titled
from solo.rules.game import Data
from solo.tables.records import decode

TALLIES = ("damage", "advantage", "gm_advantage", "increases")
A_SPECIALIZATION = "A specialization is a verb and a noun, like 'control fire'."
# What only a weapon with this option can have, and what it is on any other item.
NEEDS = {"melee_dice": Use.MELEE, "reach": Use.MELEE} | dict.fromkeys(("ranged_dice", "ranged_d8", "far"), Use.RANGED)


def read_sheet(book: Book, data: Data) -> Sheet:
    tidy: Data = {"budget": book.house("starting-xp")} | _tidied(adventurer.from_file(data))
    if isinstance(tags := tidy.get("tags"), dict):
        tidy["tags"] = {key: TAGS.get(keyed(str(tag)), tag) for key, tag in tags.items()}
    if isinstance(items := tidy.get("items"), list):
        tidy["items"] = [_tidied(_rekeyed(item)) if isinstance(item, dict) else item for item in items]
    sheet = decode(Sheet, tidy)
    made = tuple(completed(item, written) for item, written in zip(sheet.items, tidy.get("items", ()), strict=True))
    sheet = replace(sheet, attributes=dict.fromkeys(ATTRIBUTES, 0) | sheet.attributes, items=made)
    return legal(book, trimmed(sheet))


def _rekeyed(table: Data) -> Data:
    if len(rekeyed := {keyed(key): value for key, value in table.items()}) < len(table):
        raise SoloError(f"One of these is given twice, in two spellings: {', '.join(table)}.", "Keep one.")
    return rekeyed


def _tidied(data: Data) -> Data:
    """The game's own names may be typed in any case, and one word may stand for a list of one."""

    def tidy(key: str, value: Any) -> Any:
        if key in ("attributes", "specializations", "tags", "abilities", "bonuses") and isinstance(value, dict):
            return _rekeyed(value)
        if key in ("movement", "uses") and isinstance(value, str | list):
            return [keyed(str(each)) for each in ([value] if isinstance(value, str) else value)]
        return keyed(value) if key in ("speed", "wealth", "attribute") and isinstance(value, str) else value

    return {key: tidy(key, value) for key, value in data.items()}


def completed(item: Item, written: Iterable[str]) -> Item:
    """With the built-in bonuses and the usual attribute, where those were not written."""
    missing: Data = {key: max(value, getattr(item, key)) for key, value in built_in(item.uses).items()}
    usual = "" if not item.attacks else "strength" if item.attacks[0] is Use.MELEE else "dexterity"
    return replace(item, attribute=item.attribute or usual, **{k: v for k, v in missing.items() if k not in written})


def trimmed(sheet: Sheet) -> Sheet:
    """Without the entries that say nothing, and with no more damage than there is Life."""
    recalled = sheet.recalled if sheet.all_experiences.get(sheet.recalled) else ""
    return replace(
        sheet,
        specializations={key: value for key, value in sheet.specializations.items() if value},
        experiences={key: value for key, value in sheet.experiences.items() if value},
        abilities={key: value for key, value in sheet.abilities.items() if value},
        tags={key: tag for key, tag in sheet.tags.items() if tag is not Tag.HUMAN},
        movement=tuple(dict.fromkeys(sheet.movement)),
        damage=min(sheet.damage, max(0, sheet.full_life)),
        recalled=recalled,
    )


def legal(book: Book, sheet: Sheet) -> Sheet:
    check_limits(book, sheet)
    if (price := build_price(book, sheet)) > sheet.budget:
        raise SoloError(
            f"This build costs {price} XP, and its budget is {sheet.budget}.", "Lower something, or raise 'budget'."
        )
    if to_spend(book, sheet) < 0:
        raise SoloError(
            f"Each item in use beyond {ITEMS_IN_HAND} ties up 1 unspent XP, and {sheet.name} needs {sheet.held_xp}.",
            "Stow an item, or keep more XP.",
        )
    return sheet


def check_limits(book: Book, sheet: Sheet) -> None:
    """All the rules but those of paying."""
    _known(sheet.attributes, ATTRIBUTES, "attribute")
    _known([*sheet.specializations, *sheet.tags], SPECIALIZATIONS, "specialization", A_SPECIALIZATION)
    for rule, values in (
        ("attribute", sheet.attributes),
        ("specialization", sheet.specializations),
        *((key, {key: getattr(sheet, key)}) for key in ("max_life", "recovery", "block")),
    ):
        _within(book, rule, values, sheet.veteran)
    _check_learning(book, sheet, sheet.veteran)
    for key in TALLIES:
        if getattr(sheet, key) < 0:
            raise SoloError(f"'{key}' cannot be below 0.", "Change it.")
    if sheet.increases > MOST_INCREASES:
        raise SoloError(f"A roll takes at most {MOST_INCREASES} Increases.", "Keep the rest for another.")
    if len({item.name.casefold() for item in sheet.items}) < len(sheet.items):
        raise SoloError("Two items have the same name.", "Give each its own.")
    if sum(item.innate for item in sheet.items) > 1:
        raise SoloError("Nobody has more than one innate weapon.", "Add the features to the first.")
    for item in sheet.items:
        check_item(book, item, is_veteran=sheet.veteran)


def check_item(book: Book, item: Item, *, is_veteran: bool) -> None:
    try:
        _check_kind(item)
        _known(item.bonuses, (*ATTRIBUTES, *SPECIALIZATIONS), "attribute or specialization", A_SPECIALIZATION)
        _check_learning(book, item, is_veteran)
        for rule, values in (
            ("attribute", {key: value for key, value in item.bonuses.items() if key in ATTRIBUTES}),
            ("specialization", {key: value for key, value in item.bonuses.items() if key not in ATTRIBUTES}),
            ("attack", {"attack": item.attack, "defend": item.defend}),
            ("block", {"block": item.block}),
            ("item life", {"life": item.life}),
            ("item recovery", {"recovery": item.recovery}),
            ("die", {"melee_dice": item.melee_dice, "ranged_dice": item.ranged_dice}),
        ):
            _within(book, rule, values, is_veteran)
    except SoloError as error:
        raise SoloError(f"In the item '{item.name}': {error.what}", error.mend) from None


def _check_kind(item: Item) -> None:
    if not item.name.strip():
        raise SoloError("Its name is empty.", "Give one.")
    if len(set(item.uses)) < len(item.uses):
        raise SoloError("An option is given twice.", "Keep one.")
    if not item.uses and not item.experiences:
        raise SoloError("A relic grants an experience.", "Give it one, or make it melee, ranged or defensive.")
    if (item.innate and not item.uses) or (item.upgrades and not item.innate):
        raise SoloError("Only a weapon is innate, and only an innate one has upgrades.", "Take that away.")
    if min((item.upgrades, *(value - 1 for value in (*item.bonuses.values(), *item.experiences.values())))) < 0:
        raise SoloError("A bonus is at least 1, and upgrades at least 0.", "Raise it, or leave it out.")
    if item.attack and not item.attacks:
        raise SoloError("Only a melee or ranged weapon has a bonus to attack.", "Add one of those options.")
    for key, use in NEEDS.items():
        if use not in item.uses and getattr(item, key) != getattr(Item, key):
            raise SoloError(f"Only a {use} weapon has '{key}'.", f"Make it {use} too, or take that away.")
    for key, least in built_in(item.uses).items():
        if getattr(item, key) < least:
            raise SoloError(f"Such a weapon has '{key}' {least} built in.", "Raise it, or leave it out.")
    _known(filter(None, [item.attribute]), ATTRIBUTES, "attribute")


def _check_learning(book: Book, owner: Sheet | Item, is_veteran: bool) -> None:
    _known(owner.abilities, ABILITIES, "ability")
    if not all(map(str.strip, owner.experiences)):
        raise SoloError("An experience has no name.", "Give it a few words.")
    _within(book, "experience", owner.experiences, is_veteran)
    _within(book, "ability", owner.abilities, is_veteran)


def _known(keys: Iterable[str], known: Iterable[str], kind: str, otherwise: str = "") -> None:
    if unknown := [key for key in keys if key not in known]:
        raise SoloError(f"There is no {kind} '{unknown[0]}'.", suggest(unknown[0], known, otherwise))


def _within(book: Book, rule: str, values: Mapping[str, int], is_veteran: bool) -> None:
    limit = book.limit(rule)
    most = limit.veteran if is_veteran else limit.new
    for key, value in values.items():
        if not limit.least <= value <= most:
            is_later = limit.least <= value <= limit.veteran
            raise SoloError(
                f"{limit.text} runs from {limit.least} to {most}{' for a new hero' * is_later}, "
                f"so {titled(key)} cannot be {value}.",
                "Only a 'veteran', who has spent earned XP, goes higher." if is_later else "Keep it within those.",
            )
