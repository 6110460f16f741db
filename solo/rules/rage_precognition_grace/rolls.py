"""The dice: 2d6 against 8, opposed rolls, and the exploding d6."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from fractions import Fraction
from functools import cache

from solo.dice.roller import Roller
from solo.frozen import frozen

TARGET = 8
FACES = range(1, 7)
WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}


class Result(StrEnum):
    """Only an opposed action can end in a stalemate, when both sides fail."""

    SUCCESS = "success"
    FAILURE = "failure"
    STALEMATE = "stalemate"


def modifier(trait: int) -> int:
    return max(trait, 0) // 3 - 3


@frozen
class Roll:
    dice: tuple[int, int]
    bonus: int = 0

    @property
    def total(self) -> int:
        return sum(self.dice) + self.bonus

    @property
    def passes(self) -> bool:
        return self.total >= TARGET

    @property
    def is_double(self) -> bool:
        return self.dice[0] == self.dice[1]

    def __str__(self) -> str:
        return f"{self.dice[0]}+{self.dice[1]}{f'{self.bonus:+}' if self.bonus else ''} = {self.total}"


def d6(roller: Roller) -> int:
    return roller.roll(FACES, "d6")


def roll(roller: Roller, bonus: int = 0) -> Roll:
    return Roll((d6(roller), d6(roller)), bonus)


@cache
def at_least(needed: int) -> Fraction:
    return Fraction(sum(ways for total, ways in WAYS.items() if total >= needed), 36)


def chance(bonus: int) -> Fraction:
    return at_least(TARGET - bonus)


def opposed(mine: int, theirs: int, *, wins_ties: bool = True) -> Result:
    """From the two totals, for the side that rolled `mine`."""
    if max(mine, theirs) < TARGET:
        return Result.STALEMATE
    return Result.SUCCESS if mine > theirs or (mine == theirs and wins_ties) else Result.FAILURE


@cache
def opposed_odds(mine: int, theirs: int) -> Mapping[Result, Fraction]:
    """From the two modifiers, with ties to `mine`."""
    counts = dict.fromkeys(Result, 0)
    for first, ways in WAYS.items():
        for second, more in WAYS.items():
            counts[opposed(first + mine, second + theirs)] += ways * more
    return {result: Fraction(count, 36**2) for result, count in counts.items()}


def exploding(roller: Roller, first: int | None = None, confirm: Callable[[], bool] = lambda: True) -> list[int]:
    """The faces of a d6^, whose `first` may be known. A first 6 goes on if `confirm` says so, and later ones always."""
    faces = [first or d6(roller)]
    if faces[0] == FACES[-1] and confirm():
        while faces[-1] == FACES[-1]:
            faces.append(d6(roller))
    return faces


def weapon_dice(roller: Roller, needed: int) -> list[int]:
    """A weapon's damage die explodes only if a second attack roll would hit."""
    return exploding(roller, confirm=lambda: roll(roller).total >= needed)
