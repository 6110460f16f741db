"""How likely each end of a contest is, from many trials."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from math import sqrt

from solo.rules.game import Report

# Standard deviations that hold 95% of a normal distribution.
Z = 1.96


class Outcome(StrEnum):
    """For the heroes' side."""

    WON = "won"
    LOST = "lost"
    DRAW = "draw"
    ESCAPED = "escaped"
    YIELDED = "yielded"


def forecast(trials: Iterable[tuple[Outcome, int]]) -> Report:
    """From each trial's outcome and rounds. The chance of winning is within `margin` of the truth, 19 times in 20."""
    outcomes, rounds = Counter[Outcome](), 0
    for outcome, length in trials:
        outcomes[outcome] += 1
        rounds += length
    count = outcomes.total()
    # Agresti and Coull's interval, which does not shrink to nothing when every trial ends alike.
    share = (outcomes[Outcome.WON] + Z**2 / 2) / (count + Z**2)
    result = {
        "odds": {each.value: f"{outcomes[each]}/{count}" for each in Outcome},
        "chances": {each.value: outcomes[each] / count for each in Outcome},
        "margin": Z * sqrt(share * (1 - share) / (count + Z**2)),
        "trials": count,
        "rounds": rounds / count,
    }
    return Report("common/forecast", result)
