"""Effective ratings, target numbers, elusion, and the option of dice."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb

from solo.dice.roller import Roller, WrongFaces
from solo.errors import SoloError
from solo.rules.nine_powers_diceless.book import Armor, Book
from solo.rules.nine_powers_diceless.sheet import MOST_MODIFIER, Sheet
from solo.rules.nine_powers_diceless.skills import Use, use_named, use_of

SIDES = (6, 12)
LOWEST_SUCCESS = 5
HIGHEST_TARGET = 12


@dataclass(frozen=True)
class Rating:
    base: int
    modifiers: dict[str, int] = field(default_factory=dict)

    @property
    def effective(self) -> int:
        return max(0, self.base + sum(self.modifiers.values()))

    def plus(self, modifiers: dict[str, int]) -> "Rating":
        return Rating(self.base, self.modifiers | {name: points for name, points in modifiers.items() if points})


def modified(base: int, equipment: Sequence[int], situation: Sequence[int]) -> Rating:
    """The best equipment counts with the worst. Advantages add up to a limit, and so do disadvantages."""
    return Rating(base).plus(
        {
            "equipment": max([0, *equipment]),
            "poor equipment": min([0, *equipment]),
            "advantage": min(MOST_MODIFIER, sum(each for each in situation if each > 0)),
            "disadvantage": max(-MOST_MODIFIER, sum(each for each in situation if each < 0)),
        }
    )


def rating_of(
    book: Book, sheet: Sheet, use: Use, situation: Sequence[int] = (), equipment: Sequence[int] = ()
) -> Rating:
    carried = [item.bonus for item in sheet.inventory if item.skill and use_of(item.skill).skill == use.skill]
    bulk = book.one(Armor, sheet.armor).bulk if use.skill == Use.ACROBATICS.skill else 0
    rating = modified(sheet.skills[use.skill], [*carried, *equipment], situation)
    return rating.plus({"armor": -bulk, "major losses": -sheet.major.count(use.skill)})


def is_rolling(sheet: Sheet | None, dice: Roller) -> bool:
    """Dice are for a hero who has chosen them, and for a player who has given faces. Ask before anything is rolled."""
    try:
        dice.finish()
    except WrongFaces:
        return True
    return bool(sheet and sheet.dice)


def thrown(points: int, dice: Roller) -> tuple[int, ...]:
    """A d6 and a d12 for each point, the d6s first."""
    return tuple(dice.roll(range(1, sides + 1), f"d{sides}") for sides in SIDES for _ in range(points))


def successes(faces: Iterable[int]) -> int:
    return sum(face >= LOWEST_SUCCESS for face in faces)


def chance_of(points: int, target: int, *, with_dice: bool) -> Fraction:
    if not with_dice:
        return Fraction(points >= target)

    def exactly(sides: int) -> list[Fraction]:
        hit = Fraction(sides - LOWEST_SUCCESS + 1, sides)
        return [comb(points, count) * hit**count * (1 - hit) ** (points - count) for count in range(points + 1)]

    small, large = map(exactly, SIDES)
    return sum((p * q for i, p in enumerate(small) for j, q in enumerate(large) if i + j >= target), Fraction())


def read_elusion(text: str) -> dict[Use, int]:
    """From the rulebook's own way of writing one, with or without its brackets."""
    ways = {}
    for part in re.split(r"(?i)\s*,\s*(?:or\s+)?|\s+or\s+", text.strip("[] ")):
        found = re.fullmatch(r"(\S+)\s+([0-9]{1,2})", part)
        if not found or not 1 <= int(found[2]) <= HIGHEST_TARGET:
            mend = f"Write it like 'Acrobatics 4 or Escape 5', with numbers from 1 to {HIGHEST_TARGET}."
            raise SoloError(f"'{text}' is not an elusion requirement.", mend)
        ways[use_named(found[1])] = int(found[2])
    return ways


def written(elusion: dict[Use, int]) -> str:
    return " or ".join(f"{use} {target}" for use, target in elusion.items())


def eludes(book: Book, sheet: Sheet, elusion: dict[Use, int]) -> bool:
    return any(rating_of(book, sheet, use).effective >= target for use, target in elusion.items())
