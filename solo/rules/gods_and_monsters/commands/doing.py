"""What this rulebook's commands share: who acts, their usual options, and the shape of a result."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any, Protocol

from solo.errors import SoloError
from solo.rules.commands import choice, flag, instead_of_hero, number
from solo.rules.game import Deed, Moment, Report
from solo.rules.gods_and_monsters.book import Book
from solo.rules.gods_and_monsters.rolls import Record, Roll, Subject, Target, target_for
from solo.rules.gods_and_monsters.sheet import Sheet, as_sheet, ordinary

DIFFICULTIES = (
    "incredibly-easy", "a-snap", "very-easy", "easy", "difficult",
    "very-difficult", "extremely-difficult", "nearly-impossible", "practically-impossible",
)  # fmt: skip
SPEEDS = ("combat", "dash", "explore", "walk", "jog", "run", "sprint")
HIGHEST_SCORE = 99

RATING = instead_of_hero(number("rating", 0, HIGHEST_SCORE, "The score to roll against, in place of a hero's."))
BONUS = number("bonus", -HIGHEST_SCORE, HIGHEST_SCORE, "Raises the target or, if negative, lowers it.", 0)
DIFFICULTY = choice("difficulty", DIFFICULTIES, "How hard it is; difficult (+0) by default.", "difficult")
SPEED = choice("speed", SPEEDS, "How fast they are moving, which hinders reactions.", "combat")
OUTDOORS = flag("outdoors", "In the open and out of danger, where speed hinders less.")


class HasBook(Protocol):
    @property
    def book(self) -> Book: ...


class Doing(Record):
    """One command at work. With no hero, or with a `rating`, an ordinary person acts and no sheet changes."""

    def __init__(self, game: HasBook, moment: Moment, rating: int | None = None) -> None:
        super().__init__(game.book, moment.dice, moment.roller)
        self.rating, self.has_heroes = rating, bool(moment.heroes) and rating is None
        self.sheets = list(map(as_sheet, moment.heroes)) if self.has_heroes else [ordinary(game.book)]

    @property
    def sheet(self) -> Sheet:
        return self.sheets[0]

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        self.sheets[0] = sheet

    def check_able(self) -> None:
        """Refuse an action, as against a reaction, to those who cannot begin one."""
        for sheet in self.sheets:
            if not sheet.is_awake:
                mend = "Use `solo rest`, or `solo hero set state awake` if they have been roused."
                raise SoloError(f"{sheet.name} is not awake ({sheet.state}), and cannot do that.", mend)
            if sheet.concentrating:
                raise SoloError(f"{sheet.name} is concentrating on something else.", "Use `solo concentrate --stop`.")

    def targets(self, subject: Subject) -> list[Target]:
        """For a roll that the heroes choose to make, which uses up any big bonus."""
        if self.rating is not None:
            return [Target(self.sheet.name, "", self.rating, {})]
        big = self.book.house("prepared")
        found = [target_for(self.book, each, subject).plus(prepared=big * each.prepared) for each in self.sheets]
        self.sheets = [replace(each, prepared=False) for each in self.sheets]
        return found

    def report(self, **facts: Any) -> Report:
        result = {**facts, "rolls": tuple(self.rolls), "lines": tuple(self.lines)}
        return Report("lines", result, tuple(self.sheets) if self.has_heroes else ())

    def verdict(self, roll: Roll, deed: str = "", **facts: Any) -> Report:
        """The report of a command that comes down to this roll."""
        usual = {"success": roll.success, "outcome": "success" if roll.success else "failure", "dice": (roll.die,)}
        report = self.report(**usual | {"target": roll.target, "margin": roll.margin} | facts)
        success = report.result["success"]
        deeds = (Deed(deed, success, self.sheet.name),) if deed and self.has_heroes else ()
        return replace(report, deeds=deeds, success=success)


def odds_of(target: Target) -> Report:
    return Report("", odds={"success": target.chance, "failure": 1 - target.chance})


def whole(word: str, unit: str, highest: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word) or not 1 <= int(word) <= highest:
        raise SoloError(f"'{word}' is not a number of {unit}.", f"Give a whole number from 1 to {highest:,}.")
    return int(word)


def decimal(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else round(float(value), 2)
