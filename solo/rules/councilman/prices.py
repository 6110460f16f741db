"""What a build costs in XP. Everything is priced from its final numbers, so the order of buying never matters."""

from solo.rules.councilman.book import Book
from solo.rules.councilman.sheet import STARTING_LIFE, STARTING_RECOVERY, Item, Sheet, built_in
from solo.rules.councilman.terms import Movement, Speed


def _levels(reached: int, free: int = 0) -> int:
    """The sum of the levels above those that are `free`."""
    return sum(range(free + 1, reached + 1))


def _banded(value: int, start: int) -> int:
    """Life and Recovery go in bands half as wide as their start. Those on either side of it are the cheapest."""

    def rate(point: int) -> int:
        band = (point - 1) // (start // 2)
        return max(1, band - 1) if band else 2

    return sum(map(rate, range(start + 1, value + 1))) - sum(map(rate, range(value + 1, start + 1)))


def _abilities(levels: dict[str, int]) -> int:
    """Level n costs n + 1."""
    return sum(_levels(level) + level for level in levels.values())


def item_price(book: Book, item: Item) -> int:
    return (
        book.xp("item")
        + _levels(item.total_bonus, sum(built_in(item.uses).values()) or 1)
        + book.xp("innate") * (item.innate + item.upgrades)
        + book.xp("item life") * item.life
        + book.xp("item recovery") * item.recovery
        + _abilities(item.abilities)
        + book.xp("option") * len(item.uses[1:])
        + book.xp("far") * item.far
        + book.xp("reach") * item.reach
        + book.xp("die") * (_levels(item.melee_dice, 1) + _levels(item.ranged_dice, 1))
        + book.xp("d8") * item.ranged_d8 * item.ranged_dice
    )


def build_price(book: Book, sheet: Sheet) -> int:
    """The basic price of one item is waived."""
    return (
        book.xp("attribute") * sum(_levels(value) if value > 0 else value for value in sheet.attributes.values())
        + book.xp("max_life") * _banded(sheet.max_life, STARTING_LIFE)
        + book.xp("recovery") * _banded(sheet.recovery, STARTING_RECOVERY)
        + book.xp("block") * _levels(sheet.block)
        + book.xp("speed") * (sheet.speed.rung - Speed.NORMAL.rung)
        + sum(book.house("flight-xp" if each is Movement.FLY else "movement-xp") for each in sheet.movement)
        + book.xp("specialization") * sum(map(_levels, sheet.specializations.values()))
        + sum(map(book.xp, sheet.tags.values()))
        + book.xp("experience") * sum(map(_levels, sheet.experiences.values()))
        + _abilities(sheet.abilities)
        + sum(item_price(book, item) for item in sheet.items)
        - book.xp("item") * bool(sheet.items)
    )


def left_over(book: Book, sheet: Sheet) -> int:
    """What the build has not used of its budget."""
    return sheet.budget - build_price(book, sheet)


def to_spend(book: Book, sheet: Sheet) -> int:
    return left_over(book, sheet) + sheet.xp - sheet.held_xp
