"""Throwing an expression, and remembering every die."""

import operator
from collections.abc import Callable, Container
from typing import NamedTuple

from solo.dice.notation import Dice, Expression
from solo.dice.roller import Roller

ARITHMETIC: dict[str, Callable[[int, int], int]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}


# A tuple, since a long run of rolls makes millions.
class Thrown(NamedTuple):
    """One die as it fell. It has several faces if it exploded, or is read as digits."""

    die: str
    faces: tuple[int, ...]
    value: int
    kept: bool
    exploded: bool


Working = tuple[str | tuple[Thrown, ...], ...]


class Roll(NamedTuple):
    """A total and its working: numbers, signs, brackets and groups of dice, in reading order."""

    total: int
    working: Working

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, in the order thrown."""
        return tuple(face for part in self.working if not isinstance(part, str) for die in part for face in die.faces)


def roll(expression: Expression, roller: Roller) -> Roll:
    if isinstance(expression, int):
        return Roll(expression, (str(expression),))
    if isinstance(expression, Dice):
        dice = _throw(expression, roller)
        return Roll(sum(die.value for die in dice if die.kept), (dice,))
    left, right = roll(expression.left, roller), roll(expression.right, roller)
    sign = expression.sign
    working = (
        *_bracketed(expression.left, left, sign == "*"),
        f" {sign} ",
        *_bracketed(expression.right, right, sign != "+"),
    )
    return Roll(ARITHMETIC[sign](left.total, right.total), working)


def _bracketed(expression: Expression, result: Roll, binds_tighter: bool) -> Working:
    is_sum = not isinstance(expression, int | Dice) and expression.sign != "*"
    return ("(", *result.working, ")") if is_sum and binds_tighter else result.working


def _throw(dice: Dice, roller: Roller) -> tuple[Thrown, ...]:
    die = dice.die
    if die.digits == 1 and not dice.explodes:
        plain = [roller.roll(die.faces, die.name) for _ in range(dice.count)]
        best = _kept(dice, plain)
        return tuple([Thrown(die.name, (face,), face, index in best, False) for index, face in enumerate(plain)])
    name = die.name if die.digits == 1 else "d6"
    throws = []
    for _ in range(dice.count):
        faces = [roller.roll(die.faces, name) for _ in range(die.digits)]
        while dice.explodes and faces[-1] == die.faces[-1]:
            faces.append(roller.roll(die.faces, name))
        throws.append(tuple(faces))
    values = [sum(faces) if die.digits == 1 else int("".join(map(str, faces))) for faces in throws]
    kept = _kept(dice, values)
    return tuple(
        Thrown(die.name, faces, values[index], index in kept, exploded=len(faces) > die.digits)
        for index, faces in enumerate(throws)
    )


def _kept(dice: Dice, values: list[int]) -> Container[int]:
    """The indexes of those that count."""
    every = range(dice.count)
    return (
        every
        if dice.keep >= dice.count
        else set(sorted(every, key=values.__getitem__, reverse=not dice.lowest)[: dice.keep])
    )
