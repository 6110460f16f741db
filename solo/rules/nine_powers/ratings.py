"""Nine Powers ratings for the people of a story, and its prices."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from solo.frozen import frozen_by_keyword
from solo.rules.ruleset import Stats, Worth
from solo.rules.vocabulary import SKILLS, Competence, Cost, Difficulty, Skill
from solo.tables.keyed import entry
from solo.tables.library import Library
from solo.tables.records import Worded, from_row

if TYPE_CHECKING:
    from solo.rules.game import Game


class Group(StrEnum):
    BRAWN = "brawn"
    BRAINS = "brains"
    BUILD = "build"


GROUPS = {Group.BRAWN: SKILLS[:5], Group.BRAINS: SKILLS[5:10], Group.BUILD: SKILLS[10:]}
BUFFERS = {"stamina": "fortitude", "composure": "resilience", "wealth": "craftiness"}
LARGEST_POOL = 6


@frozen_by_keyword
class MeterRule(Worded):
    key: str
    group: Group
    divisor: int

    def __post_init__(self) -> None:
        if self.divisor < 1:
            raise ValueError("the divisor must be at least 1")


@frozen_by_keyword
class Level(Worded):
    """`best` are the ratings of the best skills in order, and `rest` of all others. The best skill has the `talent`."""

    key: Competence
    best: tuple[int, ...]
    rest: int
    talent: int


@frozen_by_keyword
class Price(Worded):
    key: int
    silver: int


class NinePowers:
    name = "nine-powers"

    def __init__(self, library: Library) -> None:
        self.library = library

    def stats(self, competence: Competence, skills: Sequence[Skill]) -> Stats:
        level = from_row(Level, entry(self.library.table("nine-powers.competence"), competence))
        best_first = list(dict.fromkeys(skill.full_name for skill in skills))
        ratings = dict.fromkeys(SKILLS, level.rest) | dict(zip(best_first, level.best, strict=False))
        talents = {name: min(level.talent, ratings[name]) for name in best_first[:1] if level.talent}
        return Stats(ratings, talents, self.meters(ratings))

    def meters(self, skills: Mapping[str, int]) -> dict[str, int]:
        """Stamina, composure and wealth at their highest, each from one group of skills."""
        rules = [from_row(MeterRule, entry(self.library.table("nine-powers.meters"), meter)) for meter in BUFFERS]
        shares = {rule.key: sum(skills[name] for name in GROUPS[rule.group]) // rule.divisor for rule in rules}
        return {meter: max(1, min(share, LARGEST_POOL)) for meter, share in shares.items()}

    def worth(self, impact: int) -> Worth:
        return Worth(impact, from_row(Price, entry(self.library.table("nine-powers.impact"), impact)).silver, "silver")

    def treasure(self, stats: Stats) -> Worth:
        return self.worth(max(stats.skills.values()))

    def cost(self, cost: Cost) -> str:
        return entry(self.library.table("nine-powers.costs"), cost).text

    def check(self, skill: Skill, difficulty: Difficulty | None = None) -> str:
        return f"{skill}, {difficulty}" if difficulty else skill.value

    def benefit(self, key: str, text: str) -> str:
        return text

    def game(self) -> "Game":
        from solo.rules.nine_powers.game import NinePowersGame

        return NinePowersGame(self.library)
