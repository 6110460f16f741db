"""Ratings for the people of a story, its target numbers, and its prices."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from solo.errors import SoloError
from solo.frozen import frozen_by_keyword
from solo.rules.nine_powers_diceless.skills import HIGHEST_RATING, SKILLS, Use, use_of
from solo.rules.ruleset import Stats, Worth
from solo.rules.vocabulary import Competence, Cost, Difficulty, Skill
from solo.tables.keyed import entry, worded
from solo.tables.library import Library
from solo.tables.records import Worded, from_row

if TYPE_CHECKING:
    from solo.rules.game import Game

NAME = "nine-powers-diceless"
CURRENCY = "silver"
MINOR_LOSSES = MAJOR_LOSSES = 2


@frozen_by_keyword
class Figure(Worded):
    key: int | str
    value: int

    def __post_init__(self) -> None:
        if not 0 <= self.value <= 10**6:
            raise ValueError("the value must be from 0 to 1,000,000")


@frozen_by_keyword
class Standing(Worded):
    """The ratings of someone's `best` skills in order, of the `rest`, and of the best skill's `talent`."""

    key: Competence
    best: tuple[int, ...]
    rest: int
    talent: int

    def __post_init__(self) -> None:
        if not all(0 <= each <= HIGHEST_RATING for each in (*self.best, self.rest, self.talent)):
            raise ValueError(f"every rating must be from 0 to {HIGHEST_RATING}")


class Diceless:
    name = NAME

    def __init__(self, library: Library) -> None:
        self.library = library

    @cached_property
    def _house(self) -> dict[int | str, int]:
        figures = (from_row(Figure, row) for row in self.library.table(f"{NAME}.house").rows)
        return {each.key: each.value for each in figures}

    def house(self, key: str) -> int:
        if key not in self._house:
            where = self.library.table(f"{NAME}.house").origin.where()
            raise SoloError(f"The house rule '{key}' is missing.", "Give the table `extend = true`.", where)
        return self._house[key]

    def target(self, difficulty: Difficulty) -> int:
        return self.house(f"target-{difficulty}")

    def stats(self, competence: Competence, skills: Sequence[Skill]) -> Stats:
        standing = from_row(Standing, entry(self.library.table(f"{NAME}.competence"), competence))
        best = dict(zip(dict.fromkeys(use_of(each).skill for each in skills), standing.best, strict=False))
        talents = {name: min(standing.talent, best[name]) for name in list(best)[:1] if standing.talent}
        meters = {"minor losses": MINOR_LOSSES, "major losses": MAJOR_LOSSES + talents.get(Use.WRESTLE.skill, 0)}
        return Stats(dict.fromkeys(SKILLS, standing.rest) | best, talents, meters)

    def retail(self, impact: int) -> int:
        """Of one use of a magic item."""
        return from_row(Figure, entry(self.library.table(f"{NAME}.prices"), max(0, impact))).value

    def worth(self, impact: int) -> Worth:
        # The price list stops at the cheapest magic, and a story's loaves and candles are cheaper.
        return Worth(impact, self.retail(impact) if impact else self.house("trifle"), CURRENCY)

    def treasure(self, stats: Stats) -> Worth:
        return self.worth(max(0, max(stats.skills.values()) - self.house("treasure-below")))

    def cost(self, cost: Cost) -> str:
        return worded(self.library.table(f"{NAME}.costs"), cost, {"coins": self.house("purse")})

    def check(self, skill: Skill, difficulty: Difficulty | None = None) -> str:
        return f"{use_of(skill)}, target {self.target(difficulty)}" if difficulty else use_of(skill).value

    def benefit(self, key: str, text: str) -> str:
        own = {row.fields.get("key"): row.text for row in self.library.table(f"{NAME}.benefits").rows}
        return own.get(key, text)

    def game(self) -> "Game":
        from solo.rules.nine_powers_diceless.game import DicelessGame

        return DicelessGame(self)
