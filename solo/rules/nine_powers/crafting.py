"""Designing magic items, and making them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from solo.errors import SoloError
from solo.rules.nine_powers.book import FACTORS, Book, Craft, Factor
from solo.rules.nine_powers.checks import Attempt
from solo.rules.nine_powers.pools import BIG, SMALL, difficulty_of
from solo.rules.nine_powers.sheet import Thing
from solo.rules.vocabulary import HIGHEST_IMPACT, Difficulty, Skill

DECISIVE = 5
BATCH = 6
# Ends the name of each dose of a batch.
SHORT_DOSE = " (5 minutes)"


@dataclass(frozen=True)
class Bill:
    """In silver: what an item sells for, and what its materials cost. `minutes` is the time to make it."""

    price: int
    materials: int
    minutes: int | None


def factors_named(book: Book, chosen: Mapping[str, str | None]) -> dict[str, Factor]:
    """Each by its key or by its impact. One that is not given adds nothing."""
    return {name: _factor(book, name, chosen.get(name) or "0") for name in FACTORS}


def _factor(book: Book, name: str, word: str) -> Factor:
    rows = book.all(Factor, name).values()
    return next((row for row in rows if str(row.impact) == word), None) or book.one(Factor, name, word)


def total_impact(factors: Mapping[str, Factor]) -> int:
    impact = sum(factor.impact for factor in factors.values())
    if impact > HIGHEST_IMPACT:
        raise SoloError(f"That comes to an impact of {impact}, and prices end at {HIGHEST_IMPACT}.", "Lower a factor.")
    return impact


def check_craft(craft: Craft, factors: Mapping[str, Factor]) -> None:
    for name, allowed in (("area", craft.areas), ("convenience", craft.conveniences)):
        if factors[name].impact not in allowed:
            mend = f"Give --{name} {' or '.join(map(str, allowed))}, or use another craft."
            raise SoloError(f"{craft.key} cannot make something that {factors[name].text}.", mend)
    if factors["victory"].impact >= DECISIVE and not craft.decisive:
        raise SoloError(f"{craft.key} cannot make something that {factors['victory'].text}.", "Use another craft.")


def designed_thing(name: str, factors: Mapping[str, Factor], skill: Skill | None) -> Thing:
    bonus, victory = factors["possibility"].bonus, factors["victory"]
    if (bonus or victory.special_dice) and skill is None:
        raise SoloError("An item that adds dice adds them to one skill.", "Name it, like --skill stealth.")
    if skill and not (bonus or victory.special_dice):
        raise SoloError("None of those factors adds dice to a skill.", "Leave out --skill, or change a factor.")
    return Thing(name, total_impact(factors), 1, skill, bonus, victory.special_dice, victory.speed)


def bill(book: Book, effects: Sequence[int], craft: Craft | None, uses: int = 1, *, repair: bool = False) -> Bill:
    """Each effect and each use is paid for as an item of its own. Making costs half, and repairing half of that.

    Musing enchants all of a work's charges in one trance.
    """
    price = sum(map(book.price, effects)) * uses
    sittings = 1 if craft is None or craft.key is Skill.MUSING else uses
    minutes = craft.minutes * sum(max(1, impact) for impact in effects) * sittings if craft else None
    return Bill(price, -(-price // (4 if repair else 2)), minutes)


def check_recipe(craft: Skill, rating: int, impact: int) -> None:
    if max(1, impact) > rating:
        what = f"A recipe of impact {impact} takes {craft} {impact}, and the crafter has {rating}."
        raise SoloError(what, "Raise the skill, or buy the item.")


def improvising(attempt: Attempt, impact: int, *, prototype: bool) -> Attempt:
    """Without a recipe there is a big penalty, or a small one with a prototype to take apart."""
    if impact > len(Difficulty):
        raise SoloError(f"Only an impact of up to 3 can be improvised, and this is {impact}.", "Find a recipe.")
    penalty = {"prototype": -SMALL} if prototype else {"no recipe": -BIG}
    return Attempt(attempt.what, attempt.rating, difficulty_of(impact), attempt.modifiers | penalty, attempt.who)
