"""This game's numbers for the people of a story, and its words for checks and costs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from solo.errors import SoloError
from solo.frozen import frozen_by_keyword
from solo.rules import vocabulary
from solo.rules.councilman.terms import ATTRIBUTES, SPECIALIZATIONS, Difficulty, Wealth, keyed, titled
from solo.rules.ruleset import Stats, Worth
from solo.rules.vocabulary import Competence, Cost, Skill
from solo.tables.keyed import entry, worded
from solo.tables.library import Library
from solo.tables.records import Worded, from_row

if TYPE_CHECKING:
    from solo.rules.game import Game

R = TypeVar("R", bound=Worded)


@frozen_by_keyword
class Figure(Worded):
    key: str
    value: int

    def __post_init__(self) -> None:
        if not 0 <= self.value <= 999:
            raise ValueError("the value must be from 0 to 999")


@frozen_by_keyword
class Pairing(Worded):
    """What is rolled for a story's skill. The text is the specialization."""

    key: Skill
    attribute: str
    past: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.attribute not in ATTRIBUTES or self.specialization not in SPECIALIZATIONS:
            raise ValueError("it takes an attribute like 'wisdom' and, as its text, a specialization like 'Know Fire'")

    @property
    def specialization(self) -> str:
        return keyed(self.text)


@frozen_by_keyword
class Grade(Worded):
    key: Difficulty
    mixed: int
    minutes: int
    story: vocabulary.Difficulty | None = None


@frozen_by_keyword
class Level(Worded):
    key: Competence
    best: tuple[int, ...]
    rest: int
    trained: tuple[int, ...]
    life: int
    block: int
    treasure: int


@frozen_by_keyword
class Price(Worded):
    key: int
    coins: int
    wealth: Wealth


class Councilman:
    name = "councilman"

    def __init__(self, library: Library) -> None:
        self.library = library
        self._rows: dict[tuple[str, str | int], Any] = {}

    def row(self, kind: type[R], table: str, key: str | int) -> R:
        if (table, key) not in self._rows:
            self._rows[table, key] = from_row(kind, entry(self.library.table(table), key))
        found: R = self._rows[table, key]
        return found

    def house(self, key: str) -> int:
        return self.row(Figure, "councilman.house", key).value

    def pairing(self, skill: Skill) -> Pairing:
        return self.row(Pairing, "councilman.skills", skill)

    def grade(self, difficulty: Difficulty) -> Grade:
        return self.row(Grade, "councilman.difficulties", difficulty)

    def level(self, competence: Competence) -> Level:
        return self.row(Level, "councilman.competence", competence)

    def priced(self, impact: int) -> Price:
        return self.row(Price, "councilman.impact", impact)

    def difficulty(self, of_a_story: vocabulary.Difficulty) -> Difficulty:
        if found := next((each for each in Difficulty if self.grade(each).story is of_a_story), None):
            return found
        where = self.library.table("councilman.difficulties").origin.where()
        raise SoloError(f"No row stands for a story's '{of_a_story}'.", f'Give one story = "{of_a_story}".', where)

    def stats(self, competence: Competence, skills: Sequence[Skill]) -> Stats:
        level, pairings = self.level(competence), [self.pairing(skill) for skill in skills]
        best = zip(dict.fromkeys(each.attribute for each in pairings), level.best, strict=False)
        trained = zip(dict.fromkeys(each.specialization for each in pairings), level.trained, strict=False)
        ratings = dict.fromkeys(ATTRIBUTES, level.rest) | dict(best) | dict(trained)
        health = {"life": level.life, "recovery": level.life // 2, "block": level.block}
        return Stats({titled(key): rating for key, rating in ratings.items()}, {}, health)

    def worth(self, impact: int) -> Worth:
        return Worth(impact, self.priced(impact).coins, "coins")

    def treasure(self, stats: Stats) -> Worth:
        reached = [level for level in map(self.level, Competence) if level.life <= stats.meters.get("life", 0)]
        return self.worth((reached or [self.level(Competence.NOVICE)])[-1].treasure)

    def cost(self, cost: Cost) -> str:
        words = {} if cost is Cost.TIME else {"number": self.house(f"{cost}-cost")}
        return worded(self.library.table("councilman.costs"), cost, words)

    def check(self, skill: Skill, difficulty: vocabulary.Difficulty | None = None) -> str:
        pairing = self.pairing(skill)
        rolled = f"{skill}: {titled(pairing.attribute)} + {titled(pairing.specialization)}"
        return f"{rolled}, {self.grade(self.difficulty(difficulty)).text}" if difficulty else rolled

    def benefit(self, key: str, text: str) -> str:
        rows = self.library.table("councilman.benefits").rows
        return next((row.text for row in reversed(rows) if row.fields.get("key") == key), text)

    def game(self) -> "Game":
        from solo.rules.councilman.game import CouncilmanGame

        return CouncilmanGame(self.library)
