"""The talents that are used outside a contest."""

import re

from solo.dice.roller import Roller
from solo.rules.nine_powers import pools
from solo.rules.nine_powers.book import Book, Talent
from solo.rules.nine_powers.checks import Attempt, Check, judged
from solo.rules.nine_powers.pools import Throw
from solo.rules.vocabulary import Difficulty

IDEAL_CONDITIONS = 6


def describe(book: Book, skill: str, rating: int) -> str:
    return re.sub(r"\bN\b", str(rating), book.one(Talent, "talent", skill).text)


def talent_to_command(steps: int, animals: int, missing: int) -> int:
    """The Animals talent that a request takes, when so many of the six ideal conditions are missing."""
    return max(steps, animals, 1 + missing)


def difficulty_to_identify(impact: int) -> Difficulty:
    """For the Alchemy talent: easy up to impact 2, medium up to 4, and then tough."""
    return pools.difficulty_of((impact + 1) // 2)


def notice_trap(attempt: Attempt, talent: int, dice: Roller) -> tuple[Check, Check | None]:
    """A Perception check and, if it fails, the same with its smallest dice rolled again for the Machinery talent."""
    first = attempt.roll(dice)
    if first.success:
        return first, None
    again = pools.throw(first.pool[:talent], dice)
    return first, judged(attempt, Throw(first.pool, again.faces + first.dice[talent:]))
