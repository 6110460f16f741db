"""Nine Powers ratings for the people of a story, and its prices."""

from collections.abc import Sequence

from solo.frozen import frozen_by_keyword
from solo.rules.ruleset import Stats, Worth
from solo.rules.vocabulary import SKILLS, Competence, Cost, Skill
from solo.tables.keyed import entry
from solo.tables.library import Library
from solo.tables.records import Worded, from_row

SKILL_GROUPS = {"stamina": SKILLS[:5], "composure": SKILLS[5:10], "wealth": SKILLS[10:]}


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
        # House rule: each meter is a third of one group of skills, rounded down.
        meters = {meter: sum(ratings[name] for name in group) // 3 for meter, group in SKILL_GROUPS.items()}
        return Stats(ratings, talents, meters)

    def worth(self, impact: int) -> Worth:
        return Worth(impact, from_row(Price, entry(self.library.table("nine-powers.impact"), impact)).silver, "silver")

    def treasure(self, stats: Stats) -> Worth:
        return self.worth(max(stats.skills.values()))

    def cost(self, cost: Cost) -> str:
        return entry(self.library.table("nine-powers.costs"), cost).text
