"""Magic items: their impact and price, and what using one does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.rules.nine_powers_diceless.book import FACTORS, Book, Craft, Factor
from solo.rules.nine_powers_diceless.checks import read_elusion
from solo.rules.nine_powers_diceless.sheet import Item, Severity, Sheet, recovered
from solo.rules.nine_powers_diceless.skills import Use
from solo.rules.vocabulary import HIGHEST_IMPACT

MINOR = {Severity.NONE: 0, Severity.ONE: 1, Severity.TWO: 2}


@frozen
class Design:
    """`also` are the impacts of further effects, each of which counts as an item of its own."""

    craft: Craft | None
    factors: dict[str, Factor]
    also: tuple[int, ...]
    uses: int

    @property
    def impact(self) -> int:
        return sum(factor.impact for factor in self.factors.values())

    @property
    def impacts(self) -> tuple[int, ...]:
        return (self.impact, *self.also)

    @property
    def skill_needed(self) -> int:
        return max(1, *self.impacts)

    @property
    def minutes(self) -> int | None:
        return self.craft.minutes * sum(max(1, each) for each in self.impacts) if self.craft else None

    def price(self, book: Book) -> int | None:
        """The price list ends at the highest rating that a crafter can have."""
        return None if self.impact > HIGHEST_IMPACT else sum(map(book.rules.retail, self.impacts)) * self.uses


def designed(book: Book, by: str | None, chosen: Mapping[str, str | None], also: Sequence[int], uses: int) -> Design:
    """A factor that is not chosen is the craft's usual one, or else the one that adds nothing."""
    craft = book.one(Craft, by) if by else None
    allowed = {"area": craft.areas, "convenience": craft.conveniences} if craft else {}
    usual = dict(zip(FACTORS, ("expensive", "none", "lab", "none"), strict=True))
    usual |= {name: keys[0] for name, keys in allowed.items()}
    factors = {name: book.factor(name, chosen.get(name) or usual[name]) for name in FACTORS}
    for name, keys in allowed.items():
        if factors[name].key not in keys:
            raise SoloError(f"{by} cannot have the {name} '{factors[name].key}'.", f"Use {' or '.join(keys)}.")
    return Design(craft, factors, tuple(also), uses)


def elusion_of(item: Item) -> dict[Use, int]:
    return read_elusion(item.elusion) if item.elusion else {Use.ACROBATICS: max(1, item.impact)}


def item_named(sheet: Sheet, word: str) -> Item:
    fitting = [item for item in sheet.inventory if word.casefold() in item.name.casefold()]
    if not fitting:
        names = [item.name for item in sheet.inventory]
        raise SoloError(f"{sheet.name} has no '{word}'.", suggest(word, names) if names else "The pack is empty.")
    return min(fitting, key=lambda item: len(item.name))


def used_once(sheet: Sheet, item: Item) -> Sheet:
    index, left = sheet.inventory.index(item), [replace(item, uses=item.uses - 1)] if item.uses > 1 else []
    return replace(sheet, inventory=(*sheet.inventory[:index], *left, *sheet.inventory[index + 1 :]))


def cured(sheet: Sheet, severity: Severity) -> Sheet:
    if severity in MINOR:
        return recovered(sheet, min(sheet.minor, MINOR[severity]))
    return replace(sheet, minor=0, major=sheet.major[: int(severity is Severity.MOST)])


def harm_done(item: Item, suffered: int, bearable: int) -> int:
    """To someone who has `suffered` so many losses, and whom `bearable` more would defeat."""
    harm = MINOR.get(item.losses, bearable - (item.losses is Severity.MOST))
    return min(harm, suffered + 1) if item.machine else harm
