"""Gods & Monsters numbers for the people of a story, and its prices."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from solo.rules.gods_and_monsters.scores import NAME, Ability, Number, Reaction, Scores
from solo.rules.ruleset import Stats, Worth
from solo.rules.vocabulary import Competence, Cost, Difficulty, Skill
from solo.tables.keyed import worded
from solo.tables.library import Library

if TYPE_CHECKING:
    from solo.rules.game import Game


class GodsAndMonsters:
    name = NAME

    def __init__(self, library: Library) -> None:
        self.library, self.scores = library, Scores(library)

    def stats(self, competence: Competence, skills: Sequence[Skill]) -> Stats:
        scores, rank = self.scores, self.scores.rank(competence)
        abilities = scores.abilities_of(competence, skills)
        fights_with = max(abilities[Ability.STRENGTH], abilities[Ability.AGILITY])
        meters = {
            "level": rank.level,
            "survival": rank.survival,
            "attack": scores.attack(fights_with, rank.level),
            "damage die": rank.die,
            "defense": scores.major(abilities[Ability.AGILITY]),
            "movement": scores.movement(abilities),
        }
        reactions = {each.value: scores.reaction(abilities, rank.level, each) for each in Reaction}
        return Stats(abilities, {}, meters | reactions)

    def worth(self, impact: int) -> Worth:
        return Worth(impact, self.scores.rule(Number, ".prices", impact).value, "silver")

    def treasure(self, stats: Stats) -> Worth:
        ranks = map(self.scores.rank, Competence)
        return self.worth(min(ranks, key=lambda rank: abs(rank.level - stats.meters["level"])).treasure)

    def cost(self, cost: Cost) -> str:
        rule = self.scores.rule(Number, ".costs", cost)
        return rule.text if cost is Cost.TIME else f"{rule.value} {rule.text}"

    def check(self, skill: Skill, difficulty: Difficulty | None = None) -> str:
        on = self.scores.rolled_on(skill)
        rolled = skill.value if on == skill.lower() else f"{skill} on {on}"
        if difficulty is None:
            return rolled
        rule = self.scores.story_difficulty(skill, difficulty)
        return f"{rolled}, {rule.text}" + f" {rule.value:+}" * bool(rule.value)

    def benefit(self, key: str, text: str) -> str:
        table = self.library.table(f"{NAME}.benefits")
        is_reworded = any(row.fields.get("key") == key for row in table.rows)
        return worded(table, key, {"points": self.scores.house("luck")}) if is_reworded else text

    def game(self) -> "Game":
        from solo.rules.gods_and_monsters.game import GodsAndMonstersGame

        return GodsAndMonstersGame(self.library)
