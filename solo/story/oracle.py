"""Answers to what nobody has decided: yes or no, how many, how far, which."""

import re
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from math import prod

from solo.frozen import frozen, frozen_by_keyword
from solo.story.storyteller import Setting, Storyteller
from solo.tables.keyed import entry
from solo.tables.prose import Prose, tell
from solo.tables.records import Worded, as_member, from_row
from solo.tables.table import Row


class Likelihood(StrEnum):
    LIKELY = "likely"
    BALANCED = "balanced"
    UNLIKELY = "unlikely"


class Degree(StrEnum):
    BUT = "but"
    PLAIN = "plain"
    AND = "and"


@frozen_by_keyword
class Threshold(Worded):
    key: Likelihood
    most: int


@frozen_by_keyword
class Pool(Worded):
    key: int
    sides: tuple[int, ...]

    def __post_init__(self) -> None:
        if not self.sides or min(self.sides) < 1:
            raise ValueError("a pool needs at least one die with at least one side")


@frozen_by_keyword
class Amount(Worded):
    percent: int


@frozen
class Answer:
    """`check` is how it was rolled for, and `degree` belongs to a yes or a no."""

    text: Prose
    answer: str | int
    dice: tuple[int, ...]
    check: str
    degree: Degree | None = None


@frozen
class Fate:
    """The answer is yes if the lowest of these dice shows `most` or less."""

    sides: tuple[int, ...]
    most: int
    twist: bool

    def odds(self, teller: Storyteller) -> dict[str, Fraction]:
        no = prod((Fraction(min(sides, max(sides - self.most, 0)), sides) for sides in self.sides), start=Fraction(1))
        return {"yes": 1 - no, "no": no}

    def ask(self, teller: Storyteller) -> Answer:
        """Asking for a twist rules out a plain answer, and says concretely what the but or the and is."""
        faces = tuple(teller.dice.roll(range(1, sides + 1), f"d{sides}") for sides in self.sides)
        answer = "yes" if min(faces) <= self.most else "no"
        degrees = teller.library.table("oracle.degrees")
        rows, weights = teller.drawer.fitting(degrees, (), lambda row: not self.twist or row.text != Degree.PLAIN)
        degree = as_member(Degree, teller.roller.pick(rows, weights))
        if self.twist:
            text = teller.line(f"{answer}-{degree}-how", how=teller.fill(teller.draw(f"twists.{answer}-{degree}")))
        else:
            text = teller.line(f"{answer}-{degree}")
        return Answer(text, answer, faces, f"{' '.join(f'd{sides}' for sides in self.sides)} <= {self.most}", degree)


def fate_check(teller: Storyteller, likelihood: Likelihood, *, set_up: bool, leverage: bool, twist: bool) -> Fate:
    """One die, another for being set up well, and another for leverage. Neither is spent."""
    pool = from_row(Pool, entry(teller.library.table("oracle.pools"), set_up + leverage))
    return Fate(
        pool.sides, from_row(Threshold, entry(teller.library.table("oracle.likelihoods"), likelihood)).most, twist
    )


def percent_check(chance: int, *, twist: bool) -> Fate:
    return Fate((100,), chance, twist)


@frozen
class HowMany:
    expected: int

    def number(self, row: Row) -> int:
        """Rounded up, so that only none is none."""
        return -(-self.expected * from_row(Amount, row).percent // 100)

    def odds(self, teller: Storyteller) -> dict[str, Fraction]:
        return teller.library.table("oracle.how-many").chances(lambda row: str(self.number(row)))

    def ask(self, teller: Storyteller) -> Answer:
        row, faces, check = _throw(teller, "oracle.how-many")
        number = self.number(row)
        return Answer(teller.line("how-many", how=teller.fill(row), number=(str(number),)), number, faces, check)


@frozen
class HowFar:
    setting: Setting

    def odds(self, teller: Storyteller) -> dict[str, Fraction]:
        return teller.library.table(f"oracle.how-far-{self.setting}").chances(lambda row: re.sub("[{}]", "", row.text))

    def ask(self, teller: Storyteller) -> Answer:
        row, faces, check = _throw(teller, f"oracle.how-far-{self.setting}")
        text = teller.fill(row)
        return Answer(text, tell(text, teller.referents), faces, check)


@frozen
class Which:
    """An alternative that is given twice is twice as likely."""

    alternatives: Sequence[str]

    def odds(self, teller: Storyteller) -> dict[str, Fraction]:
        return {each: Fraction(self.alternatives.count(each), len(self.alternatives)) for each in self.alternatives}

    def ask(self, teller: Storyteller) -> Answer:
        die = f"d{len(self.alternatives)}"
        face = teller.dice.roll(range(1, len(self.alternatives) + 1), die)
        return Answer((self.alternatives[face - 1],), self.alternatives[face - 1], (face,), die)


Question = Fate | HowMany | HowFar | Which


def _throw(teller: Storyteller, id: str) -> tuple[Row, tuple[int, ...], str]:
    table = teller.library.table(id)
    row, roll = teller.drawer.throw(table, teller.dice)
    return row, roll.faces if roll else (), table.dice or ""
