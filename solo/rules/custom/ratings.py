"""A player's own game, as stories see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from solo.files import bundled
from solo.rules.custom.book import Book
from solo.rules.custom.house import House
from solo.rules.custom.reading import read_book
from solo.rules.ruleset import Stats, Worth
from solo.rules.vocabulary import Competence, Cost, Difficulty, Skill
from solo.tables.library import Library

if TYPE_CHECKING:
    from solo.rules.game import Game

REWORDED = ("perception", "heroism")


class Custom:
    name = "custom"

    def __init__(self, library: Library) -> None:
        self.library, self.house = library, House(library)

    @cached_property
    def book(self) -> Book:
        """Read only when it is needed, so that a broken file stops nothing else."""
        # The starter game is plain TOML, and a template only so that it can be printed.
        return read_book(self.library.rulebook or bundled("templates") / "custom" / "starter.txt.j2", self.house)

    def stats(self, competence: Competence, skills: Sequence[Skill]) -> Stats:
        return self.book.stats(competence, skills)

    def worth(self, impact: int) -> Worth:
        return Worth(impact, self.book.money.prices[impact], self.book.money.name)

    def treasure(self, stats: Stats) -> Worth:
        """An impact of 1, and 1 more for each level of competence that their numbers reach."""

        def weight(numbers: Stats) -> int:
            return sum(numbers.skills.values())

        return self.worth(max(1, sum(weight(self.stats(level, ())) <= weight(stats) for level in Competence)))

    def cost(self, cost: Cost) -> str:
        return self.book.cost(cost)

    def check(self, skill: Skill, difficulty: Difficulty | None = None) -> str:
        return self.book.skills[skill] + (f", {difficulty}" if difficulty else "")

    def benefit(self, key: str, text: str) -> str:
        return self.house.say(f"benefit-{key}", stat=self.check(Skill.PERCEPTION)) if key in REWORDED else text

    def game(self) -> "Game":
        from solo.rules.custom.game import CustomGame

        return CustomGame(self)
