"""Prices, buying, selling and treasure."""

from dataclasses import replace
from enum import StrEnum

from solo.errors import SoloError, suggest
from solo.rules.nine_powers.book import FACTORS, Armor, Book, Good, plain_key
from solo.rules.nine_powers.pools import difficulty_of
from solo.rules.nine_powers.sheet import Sheet, Thing, carrying, current, highest, paying, with_meters, worn
from solo.rules.vocabulary import HIGHEST_IMPACT, Difficulty

SILVER_IN_GOLD = 40
HAGGLED_PERCENT = 5
# What the Identify talent finds in a treasure, by the degree of its success.
HEIRLOOMS = {Difficulty.EASY: 3, Difficulty.MEDIUM: 4, Difficulty.TOUGH: 5}


class Quality(StrEnum):
    POOR = "poor"
    FINE = "fine"


QUALITY_STEP = {None: 0, Quality.POOR: -1, Quality.FINE: 1}


def impacts(book: Book) -> dict[str, int]:
    """Everything that has a known price, by its plain name."""
    known = {}
    for id in ("things.mundane", "things.magic"):
        for row in book.library.table(id).rows:
            parts = [row.fields.get(key) for key in ("impact", *FACTORS)]
            known[plain_key(str(row.fields.get("name")))] = sum(part for part in parts if isinstance(part, int))
    known |= {name: good.impact for name, good in book.all(Good, "good").items()}
    return known | {name: piece.impact for name, piece in book.all(Armor, "armor").items()}


def impact_of(book: Book, name: str, quality: Quality | None = None, given: int | None = None) -> int:
    """A fine thing is priced an impact higher, and a poor one an impact lower."""
    known = impacts(book) if given is None else {}
    base = known.get(plain_key(name), given)
    if base is None:
        mend = f"{suggest(name, known, 'Choose its impact.')} Any thing can be priced with --impact 0 to 8."
        raise SoloError(f"The price of '{name}' is not known.", mend)
    return max(0, min(base + QUALITY_STEP[quality], HIGHEST_IMPACT))


def buying_price(silver: int, edge: int) -> int:
    """`edge` is how far the hero's Bargain is above the other party's. Prices round in the merchant's favour."""
    return -(-silver * (100 - HAGGLED_PERCENT * edge) // 100)


def selling_price(silver: int, edge: int) -> int:
    return silver * (100 + HAGGLED_PERCENT * edge) // 200


def wealth_steps(book: Book, wealth: int, impact: int) -> int:
    """Below 1 a thing needs no check, from 1 to 3 an easy to a tough one, and above that only coins will do."""
    return impact - wealth - book.house("wealth-reach") + 1 if wealth else len(Difficulty) + 1


def wealth_difficulty(book: Book, wealth: int, impact: int) -> Difficulty | None:
    steps = wealth_steps(book, wealth, impact)
    return difficulty_of(steps) if 1 <= steps <= len(Difficulty) else None


def acquiring(book: Book, sheet: Sheet, thing: Thing) -> Sheet:
    """Armor is put on, and the suit that it replaces is packed. A shield is taken up if a hand is free."""
    piece = book.all(Armor, "armor").get(plain_key(thing.name))
    if plain_key(thing.name) == "shield" and thing.count == 1 and not (sheet.shield or sheet.two_handed):
        return replace(sheet, shield=True)
    if piece is None or piece.key in sheet.armor or thing.count > 1:
        return carrying(sheet, thing)
    for old in [each for each in worn(book, sheet) if not (each.adds or piece.adds)]:
        sheet = carrying(
            replace(sheet, armor=tuple(key for key in sheet.armor if key != old.key)), Thing(old.key, old.impact)
        )
    return with_meters(book, replace(sheet, armor=(*sheet.armor, piece.key)), {})


def parting_with(sheet: Sheet, name: str, count: int = 1) -> tuple[Sheet, Thing]:
    """Something in the pack, or else worn or wielded, by its name or by a part of it that fits nothing else."""
    gear = [*sheet.armor, *filter(None, [sheet.weapon]), *["shield"] * sheet.shield]
    owned, key = [*sheet.inventory, *map(Thing, gear)], plain_key(name)
    fitting = [each for each in owned if plain_key(each.name) == key]
    fitting = fitting or [each for each in owned if key in plain_key(each.name)]
    if len({plain_key(each.name) for each in fitting}) != 1:
        names = [each.name for each in fitting or owned]
        what = f"'{name}' could be several things." if fitting else f"{sheet.name} has no '{name}'."
        raise SoloError(what, suggest("" if fitting else name, names) if names else "The pack is empty.")
    thing = fitting[0]
    if count > thing.count:
        raise SoloError(f"{sheet.name} has only {thing.count} of '{thing.name}'.", "Give a smaller number.")
    if any(each is thing for each in sheet.inventory):
        left = (replace(each, count=each.count - count) if each is thing else each for each in sheet.inventory)
        return replace(sheet, inventory=tuple(each for each in left if each.count)), thing
    if thing.name in sheet.armor:
        return replace(sheet, armor=tuple(key for key in sheet.armor if key != thing.name)), thing
    if thing.name == sheet.weapon:
        return replace(sheet, weapon="", two_handed=False), thing
    return replace(sheet, shield=False), thing


def replenished(book: Book, sheet: Sheet) -> Sheet:
    """A point of wealth comes back for treasure whose impact is the new rating."""
    wealth = current(book, sheet)["wealth"] + 1
    if wealth > highest(book, sheet)["wealth"]:
        raise SoloError(f"The wealth of {sheet.name} is at its highest.", "Keep the coins.")
    return with_meters(book, paying(sheet, book.price(wealth)), {"wealth": wealth})
