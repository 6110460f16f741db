"""How likely each end of a contest is, by playing it many times."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import sqrt

from solo.dice.roller import Roller
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.contest.model import Outcome, Struggle
from solo.rules.nine_powers.contest.ring import Ring
from solo.rules.nine_powers.contest.rounds import play_round
from solo.rules.nine_powers.contest.tactics import Tactician

# Standard deviations that hold 95% of a normal distribution.
Z = 1.96


@dataclass(frozen=True)
class Forecast:
    """`chances` are by outcome. The chance of winning is within `margin` of the truth, 19 times in 20."""

    trials: int
    chances: dict[str, float]
    margin: float
    rounds: float


def forecast(book: Book, struggle: Struggle, roller: Roller, trials: Iterable[int]) -> Forecast:
    """Everyone chooses for themselves, and the heroes never give up."""
    tactician, outcomes, rounds = Tactician(book), Counter[Outcome](), 0
    for _ in trials:
        fresh = tuple(replace(each, meters=dict(each.meters), refill=dict(each.refill)) for each in struggle.contenders)
        ring = Ring(book, replace(struggle, contenders=fresh), roller, roller)
        while not ring.struggle.outcome:
            play_round(ring, tactician)
        outcomes[ring.struggle.outcome] += 1
        rounds += ring.struggle.round - struggle.round
    count = outcomes.total()
    # Agresti and Coull's interval, which does not shrink to nothing when every trial ends alike.
    share = (outcomes[Outcome.WON] + Z**2 / 2) / (count + Z**2)
    margin = Z * sqrt(share * (1 - share) / (count + Z**2))
    return Forecast(count, {each.value: outcomes[each] / count for each in Outcome}, margin, rounds / count)
