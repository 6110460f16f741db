"""Pools of different dice, of which the lowest counts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod

from solo.dice.roller import Roller
from solo.rules.vocabulary import Difficulty

DICE = (4, 6, 8, 10, 12, 20)
SMALL, BIG = 1, 2
# The face that a die must show or go under, and the damage or rounds that a success gives in a contest.
TARGET = {Difficulty.EASY: 3, Difficulty.MEDIUM: 2, Difficulty.TOUGH: 1}
WEIGHT = {Difficulty.EASY: 1, Difficulty.MEDIUM: 2, Difficulty.TOUGH: 3}


@dataclass(frozen=True)
class Throw:
    sides: tuple[int, ...]
    faces: tuple[int, ...]

    def meets(self, difficulty: Difficulty) -> bool:
        return any(face <= TARGET[difficulty] for face in self.faces)

    @property
    def degree(self) -> Difficulty | None:
        """The hardest difficulty that it meets."""
        return next((difficulty for difficulty in reversed(Difficulty) if self.meets(difficulty)), None)

    def without_a_one(self) -> "Throw":
        index = self.faces.index(1)
        return Throw(self.sides[:index] + self.sides[index + 1 :], self.faces[:index] + self.faces[index + 1 :])


def difficulty_of(weight: int) -> Difficulty:
    """1 or less is easy, and 3 or more is tough."""
    return list(Difficulty)[max(1, min(weight, len(Difficulty))) - 1]


def net(modifiers: Iterable[int]) -> int:
    """Any number of benefits make at most a big bonus, and of hindrances a big penalty."""
    each = list(modifiers)
    return min(BIG, sum(m for m in each if m > 0)) + max(-BIG, sum(m for m in each if m < 0))


def pool(rating: int, modifier: int = 0, *, no_d4: bool = False, adding: Iterable[int] = ()) -> tuple[int, ...]:
    """From one to six dice, smallest first and never two of a size."""
    available = DICE[1:] if no_d4 else DICE
    return tuple(sorted({*available[: max(1, rating + modifier)], *adding}))


def throw(sides: Sequence[int], roller: Roller) -> Throw:
    return Throw(tuple(sides), tuple(roller.roll(range(1, each + 1), f"d{each}") for each in sides))


@cache
def chance(sides: tuple[int, ...], difficulty: Difficulty) -> Fraction:
    return 1 - prod((Fraction(each - TARGET[difficulty], each) for each in sides), start=Fraction(1))
