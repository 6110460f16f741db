"""Abilities, and the numbers that follow from them. Every generator imports this, so it stays small."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from solo.errors import SoloError, suggest
from solo.frozen import frozen_by_keyword
from solo.rules.vocabulary import Competence, Difficulty, Skill
from solo.tables.keyed import entry
from solo.tables.library import Library
from solo.tables.records import Worded, from_row

NAME = "gods-and-monsters"
W = TypeVar("W", bound=Worded)
Abilities = Mapping[str, int]


class Ability(StrEnum):
    CHARISMA = "charisma"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    ENDURANCE = "endurance"
    AGILITY = "agility"
    STRENGTH = "strength"


class Reaction(StrEnum):
    HEALTH = "health"
    FORTITUDE = "fortitude"
    WILLPOWER = "willpower"
    EVASION = "evasion"
    REASON = "reason"
    PERCEPTION = "perception"


ROLLED_ON: dict[str, Ability | Reaction] = {each.value: each for kind in (Ability, Reaction) for each in kind}


@frozen_by_keyword
class Number(Worded):
    key: str | int
    value: int
    given: tuple[str, ...] = ()


@frozen_by_keyword
class Contribution(Worded):
    key: int
    major: int
    minor: int
    special: int


@frozen_by_keyword
class ReactionRule(Worded):
    key: Reaction
    major: Ability
    minor: Ability


@frozen_by_keyword
class StoryDifficulty(Worded):
    key: Difficulty
    ability: str
    reaction: str


@frozen_by_keyword
class Rank(Worded):
    key: Competence
    level: int
    best: tuple[int, ...]
    rest: int
    survival: int
    die: int
    treasure: int


class Scores:
    """Reads each rule from the tables once."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._read: dict[tuple[str, str | int], Any] = {}

    def rule(self, kind: type[W], table: str, key: str | int) -> W:
        """`table` is what follows the rulebook's name in the table's id."""
        if (table, key) not in self._read:
            self._read[table, key] = from_row(kind, entry(self.library.table(NAME + table), key))
        found: W = self._read[table, key]
        return found

    def rules(self, kind: type[W], table: str) -> dict[Any, W]:
        """By key, where a pack's row replaces an earlier one."""
        records = [from_row(kind, row) for row in self.library.table(NAME + table).rows]
        return {each.row.fields["key"]: each for each in records}

    def figure(self, key: str) -> int:
        return self.rule(Number, ".figures", key).value

    def house(self, key: str) -> int:
        return self.rule(Number, ".house", key).value

    @cached_property
    def _contributions(self) -> list[Contribution]:
        return sorted(self.rules(Contribution, ".contributors").values(), key=lambda each: -each.key)

    def _contribution(self, score: int) -> Contribution:
        return next((each for each in self._contributions if each.key <= score), self._contributions[-1])

    def major(self, score: int) -> int:
        return self._contribution(score).major + max(0, score - self._contributions[0].key)

    def minor(self, score: int) -> int:
        # The table ends on the last of three like scores, so the next step comes at once.
        return self._contribution(score).minor + (max(0, score - self._contributions[0].key) + 2) // 3

    def special(self, score: int) -> int:
        return self._contribution(score).special if score <= self._contributions[0].key else score * 2 // 7

    def reaction(self, abilities: Abilities, level: int, reaction: Reaction, *, is_own: bool = False) -> int:
        rule = self.rule(ReactionRule, ".reactions", reaction)
        contributed = self.major(abilities[rule.major]) + self.minor(abilities[rule.minor])
        return self.figure("reaction") + contributed + (level if is_own else level // 2)

    def movement(self, abilities: Abilities) -> int:
        contributed = self.major(abilities[Ability.AGILITY]) + self.minor(abilities[Ability.STRENGTH])
        return self.figure("movement") + contributed

    def attack(self, score: int, level: int, *, is_warrior: bool = False) -> int:
        """The attack bonus from a level and the ability that is used."""
        return self.major(score) + (level if is_warrior else level // 2)

    def rolled_on(self, skill: Skill) -> Ability | Reaction:
        return self._rolled_on[skill]

    @cached_property
    def _rolled_on(self) -> dict[Skill, Ability | Reaction]:
        rows = {skill: entry(self.library.table(f"{NAME}.skills"), skill) for skill in Skill}
        for row in rows.values():
            if row.text not in ROLLED_ON:
                raise SoloError(f"'{row.text}' is no ability or reaction.", suggest(row.text, ROLLED_ON), row.where())
        return {skill: ROLLED_ON[row.text] for skill, row in rows.items()}

    def ability_behind(self, skill: Skill) -> Ability:
        on = self.rolled_on(skill)
        return on if isinstance(on, Ability) else self.rule(ReactionRule, ".reactions", on).major

    def difficulty(self, key: str) -> Number:
        return self.rule(Number, ".difficulties", key)

    def story_difficulty(self, skill: Skill, difficulty: Difficulty) -> Number:
        rule = self.rule(StoryDifficulty, ".story", difficulty)
        return self.difficulty(rule.ability if isinstance(self.rolled_on(skill), Ability) else rule.reaction)

    def rank(self, competence: Competence) -> Rank:
        return self.rule(Rank, ".competence", competence)

    def abilities_of(self, competence: Competence, skills: Iterable[Skill]) -> dict[str, int]:
        """For someone who is no hero. Their best skills show as the abilities behind them."""
        rank, best = self.rank(competence), dict.fromkeys(self.ability_behind(skill).value for skill in skills)
        return {each.value: rank.rest for each in Ability} | dict(zip(best, rank.best, strict=False))
