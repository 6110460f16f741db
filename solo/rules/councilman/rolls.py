"""2d8, Increased or Decreased, and the five outcomes: alone, opposed and in groups."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from solo.dice.notation import Dice, Die
from solo.dice.odds import odds
from solo.dice.roller import Roller
from solo.rules.councilman.terms import Ladder

D8 = Die("d8", range(1, 9))
KEPT = 2
# Outcomes other than the two extremes are this many totals wide.
BAND = 3
# By now a further Increase changes almost nothing.
MOST_INCREASES = 10
Chances = Mapping[int, Fraction]


class Outcome(Ladder):
    VERY_BAD = "very-bad"
    BAD = "bad"
    MIXED = "mixed"
    GOOD = "good"
    VERY_GOOD = "very-good"

    @property
    def score(self) -> int:
        """From -2 to 2, as a cooperative roll counts it."""
        return self.rung - 2

    @property
    def succeeds(self) -> bool:
        return self.score >= 0

    @property
    def earns(self) -> int:
        """The Advantage that it brings to whoever rolled it."""
        return int(self is Outcome.VERY_GOOD)

    @property
    def gives_away(self) -> int:
        """The Advantage that the other side may take for it."""
        return {Outcome.VERY_BAD: 2, Outcome.BAD: 1, Outcome.MIXED: 1}.get(self, 0)

    def in_danger(self, is_dangerous: bool) -> "Outcome":
        return Outcome.VERY_BAD if is_dangerous and self is Outcome.BAD else self


def scored(score: int) -> Outcome:
    return list(Outcome)[max(-2, min(score, 2)) + 2]


def unopposed(total: int, mixed: int) -> Outcome:
    """`mixed` is the lowest total that succeeds at this difficulty."""
    return scored((total - mixed) // BAND)


def opposed(difference: int) -> Outcome:
    return scored(toward_zero(difference, BAND))


def toward_zero(total: int, divisor: int) -> int:
    return abs(total) // divisor * (1 if total > 0 else -1)


@dataclass(frozen=True)
class Throw:
    dice: tuple[int, ...]
    kept: tuple[int, ...]
    rating: int
    total: int

    def __str__(self) -> str:
        return f"[{' '.join(map(str, self.dice))}]{f' {self.rating:+d}' if self.rating else ''} = {self.total}"


def _pool(increases: int) -> Dice:
    return Dice(KEPT + min(abs(increases), MOST_INCREASES), D8, KEPT, lowest=increases < 0)


def throw(roller: Roller, rating: int, increases: int) -> Throw:
    """Negative `increases` are Decreases."""
    pool = _pool(increases)
    dice = tuple(roller.roll(D8.faces, D8.name) for _ in range(pool.count))
    kept = tuple(sorted(dice, reverse=not pool.lowest)[:KEPT])
    return Throw(dice, kept, rating, sum(kept) + rating)


@cache
def totals(rating: int, increases: int) -> Chances:
    return {total + rating: chance for total, chance in odds(_pool(increases)).chances().items()}


def added(parts: Iterable[Chances]) -> Chances:
    whole: Chances = {0: Fraction(1)}
    for part in parts:
        sums = defaultdict[int, Fraction](Fraction)
        for first, chance in whole.items():
            for second, other in part.items():
                sums[first + second] += chance * other
        whole = sums
    return whole


def differences(own: Chances, theirs: Chances) -> Chances:
    return added([own, {-total: chance for total, chance in theirs.items()}])


def judged(chances: Chances, judge: Callable[[int], Outcome]) -> dict[Outcome, Fraction]:
    outcomes = dict.fromkeys(Outcome, Fraction(0))
    for total, chance in chances.items():
        outcomes[judge(total)] += chance
    return outcomes


def chance_of_success(outcomes: Mapping[Outcome, Fraction]) -> Fraction:
    return sum((chance for outcome, chance in outcomes.items() if outcome.succeeds), Fraction(0))
