"""The exact chance of every total."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, log10

from solo.dice.notation import Dice, Expression
from solo.dice.rolling import ARITHMETIC
from solo.errors import SoloError
from solo.frozen import frozen

MOST_STEPS = 3_000_000
MOST_TOTALS = 20_000
MOST_DIGITS = 1_000
# One in this many.
RARE = 200

Ways = dict[int, int]


@frozen
class Odds:
    """How many ways each total can fall, lowest first. If `endless`, the last total means 'this or more'."""

    ways: Ways
    endless: bool

    def chances(self) -> dict[int, Fraction]:
        whole = sum(self.ways.values())
        return {total: Fraction(ways, whole) for total, ways in self.ways.items()}


@lru_cache(maxsize=128)
def odds(expression: Expression, exact_below: int = 0) -> Odds:
    """An endless list is exact at least below `exact_below`, and runs on until all the rest is rare."""
    reach = exact_below
    while True:
        ways, tail = _Counting(reach).count(expression)
        if tail is None:
            return Odds(dict(sorted(ways.items())), endless=False)
        whole = rest = sum(ways.values())
        listed: Ways = {}
        for total in sorted(total for total in ways if total < tail):
            if total >= exact_below and rest * RARE <= whole:
                return Odds({**listed, total: rest}, endless=True)
            listed[total] = ways[total]
            rest -= ways[total]
        if tail >= exact_below and rest * RARE <= whole:
            return Odds({**listed, tail: rest}, endless=True)
        reach += reach // 2 + 8


class _Counting:
    """Counts ways within a budget. Each exploding die is followed up to `exact_below`, and cut off there.

    A `tail` is the lowest total that a cut-off explosion could have touched.
    """

    def __init__(self, exact_below: int) -> None:
        self.exact_below = exact_below
        self.steps = 0
        self.digits = 0.0

    def spend(self, steps: int, totals: int = 0) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS or totals > MOST_TOTALS or self.digits > MOST_DIGITS:
            raise SoloError("That roll has too many outcomes to count exactly.", "Use fewer or smaller dice.")

    def count(self, expression: Expression) -> tuple[Ways, int | None]:
        if isinstance(expression, int):
            return {expression: 1}, None
        if isinstance(expression, Dice):
            die = self.one_die(expression)
            self.digits += expression.count * log10(sum(die.values()))
            ways = (
                self.all_of(die, expression.count)
                if expression.keep == expression.count
                else self.best(die, expression)
            )
            return ways, max(die) + expression.keep - 1 if expression.explodes else None
        (left, left_tail), (right, right_tail) = self.count(expression.left), self.count(expression.right)
        sign, tails = expression.sign, []
        if (sign == "-" and right_tail is not None) or (
            sign == "*" and (left_tail, right_tail) != (None, None) and min(*left, *right) < 1
        ):
            raise SoloError(
                "Exploding dice that are subtracted, or multiplied with less than 1, have no finite list of odds.",
                "Drop the !, or ask for each part's odds alone.",
            )
        if left_tail is not None:
            tails.append(ARITHMETIC[sign](left_tail, max(right) if sign == "-" else min(right)))
        if right_tail is not None:
            tails.append(ARITHMETIC[sign](min(left), right_tail))
        return self.combine(sign, left, right), min(tails, default=None)

    def one_die(self, dice: Dice) -> Ways:
        faces = dice.die.faces
        sides = len(faces)
        self.spend(sides, sides)
        if dice.die.digits > 1:
            return {int("".join(map(str, digits))): 1 for digits in product(faces, repeat=dice.die.digits)}
        if not dice.explodes:
            return dict.fromkeys(faces, 1)
        self.spend(0, self.exact_below)
        throws = 2
        while sides * throws < self.exact_below:
            throws += 1
        ways = {run * sides + face: sides ** (throws - 1 - run) for run in range(throws) for face in faces[:-1]}
        return ways | {throws * sides + 1: 1}

    def combine(self, sign: str, left: Ways, right: Ways) -> Ways:
        self.spend(len(left) * len(right))
        apply = ARITHMETIC[sign]
        ways: Counter[int] = Counter()
        for a, a_ways in left.items():
            for b, b_ways in right.items():
                ways[apply(a, b)] += a_ways * b_ways
        self.spend(0, len(ways))
        return ways

    def all_of(self, die: Ways, count: int) -> Ways:
        # The cost is known beforehand, so a hopeless roll is refused without first trying.
        if count * (count - 1) * len(die) * (len(die) - 1) // 2 > MOST_STEPS:
            self.spend(MOST_STEPS + 1)
        ways = die
        for _ in range(count - 1):
            ways = self.combine("+", ways, die)
        return ways

    def best(self, die: Ways, dice: Dice) -> Ways:
        """Deal the faces out from best to worst: once enough dice are kept, the rest may show anything worse."""
        ways: Counter[int] = Counter()
        partial = {(0, 0): 1}
        worse = sum(die.values())
        for face in sorted(die, reverse=not dice.lowest):
            worse -= die[face]
            self.spend(len(partial) * dice.keep * 4)
            following: Counter[tuple[int, int]] = Counter()
            for (dealt, total), so_far in partial.items():
                free, wanted = dice.count - dealt, dice.keep - dealt
                enough = (die[face] + worse) ** free
                for showing in range(wanted):
                    chosen = comb(free, showing) * die[face] ** showing
                    following[dealt + showing, total + showing * face] += so_far * chosen
                    enough -= chosen * worse ** (free - showing)
                ways[total + wanted * face] += so_far * enough
            partial = following
        self.spend(0, len(ways))
        return ways
