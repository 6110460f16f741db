"""The rulebook's tables, as records."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from solo.dice.notation import parse
from solo.errors import SoloError, suggest
from solo.frozen import frozen_by_keyword
from solo.rules.gods_and_monsters.scores import (
    NAME,
    ROLLED_ON,
    Ability,
    Contribution,
    Number,
    Rank,
    Reaction,
    ReactionRule,
    Scores,
    StoryDifficulty,
)
from solo.rules.vocabulary import Build, Difficulty, Effect, Skill
from solo.tables.keyed import worded
from solo.tables.records import Worded, as_member, from_row

T = TypeVar("T")
CONCENTRATION = "concentration"
ROUND_SECONDS = 10
# Figures that are divided by, or are the sides of a die.
AT_LEAST_ONE = (
    "obstacle-feet", "chase-step", "fall-speed", "phantasm-share", "search-area", "trail-wild", "trail-urban",
    "breath-die", "reply-die", "level-die", "stunt-die", "unarmed-die", "power-faces", "resolve", "round-limit",
)  # fmt: skip


class Archetype(StrEnum):
    WARRIOR = "warrior"
    THIEF = "thief"
    SORCEROR = "sorceror"
    PROPHET = "prophet"
    MONK = "monk"


def amount(text: str) -> Fraction | None:
    """Above zero, and written like 2, 0.5 or 1/4."""
    is_number = re.fullmatch(r"[0-9]{1,6}(/[1-9][0-9]{0,5})?|[0-9]{0,6}\.[0-9]{1,6}", text)
    return Fraction(text) or None if is_number else None


def _check_amount(key: str, text: str) -> None:
    if not amount(text):
        raise ValueError(f'\'{key}\' must be a number above 0, like "2" or "1/4"')


@frozen_by_keyword
class ArchetypeRule(Worded):
    key: Archetype
    ability: Ability
    reaction: Reaction
    verve: Ability


@frozen_by_keyword
class Ailment(Worded):
    key: str
    strength: int
    seconds: int
    chronic: bool = False
    injuries: str = "0"
    minutes: str = "0"
    hinders: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        parse(self.injuries), parse(self.minutes)
        if self.seconds < 1:
            raise ValueError("an action time must be at least 1 second")
        if any(each not in (*ROLLED_ON, CONCENTRATION) for each in self.hinders):
            raise ValueError("an ailment can hinder only abilities, reactions and concentration")


@frozen_by_keyword
class Fall(Worded):
    key: int
    d6: int
    evaded: int | None


@frozen_by_keyword
class Material(Worded):
    key: str
    fire: int
    bludgeon: int
    acid: int
    inches: str

    def __post_init__(self) -> None:
        _check_amount("inches", self.inches)


@frozen_by_keyword
class Speed(Worded):
    key: str
    feet: str
    seconds: int
    reactions: int = 0
    attack: int = 0
    outdoors: str = ""

    def __post_init__(self) -> None:
        _check_amount("feet", self.feet)


@frozen_by_keyword
class Factor(Worded):
    key: str
    times: str

    def __post_init__(self) -> None:
        _check_amount("times", self.times)


@frozen_by_keyword
class Armor(Worded):
    key: str
    defense: int
    cost: int


@frozen_by_keyword
class Grip(Worded):
    key: str
    die: int
    cost: int


@frozen_by_keyword
class BuildRule(Worded):
    key: Build
    survival: int
    defense: int
    die: int
    movement: int


@frozen_by_keyword
class PowerRule(Worded):
    key: Effect
    reaction: Reaction | None


RECORDS: dict[str, type[Worded]] = {
    **dict.fromkeys((".figures", ".house", ".difficulties", ".prices", ".costs"), Number),
    **dict.fromkeys(("-world.light", "-world.terrain", "-world.sizes", "-world.living"), Factor),
    ".contributors": Contribution,
    ".reactions": ReactionRule,
    ".archetypes": ArchetypeRule,
    ".story": StoryDifficulty,
    ".competence": Rank,
    "-world.ailments": Ailment,
    "-world.falls": Fall,
    "-world.materials": Material,
    "-world.speeds": Speed,
    "-world.armor": Armor,
    "-world.grips": Grip,
    "-world.builds": BuildRule,
    "-world.powers": PowerRule,
}


def named(word: str, known: Mapping[str, T], sort: str) -> T:
    """In any case, and with spaces or hyphens."""
    spelled = {plain_key(key): value for key, value in known.items()}
    if plain_key(word) not in spelled:
        raise SoloError(f"There is no {sort} '{word}'.", suggest(word, known))
    return spelled[plain_key(word)]


def plain_key(word: str) -> str:
    return " ".join(re.split(r"[\s_-]+", word.strip().casefold()))


class Book(Scores):
    def say(self, table: str, key: str, /, **words: object) -> str:
        return worded(self.library.table(f"{NAME}-words.{table}"), key, words)

    def _number(self, table: str, key: str) -> Number:
        rule = self.rule(Number, table, key)
        if rule.value < (least := int(key in AT_LEAST_ONE)):
            raise SoloError(f"'{key}' cannot be below {least}.", "Raise it.", rule.row.where())
        return rule

    def figure(self, key: str) -> int:
        return self._number(".figures", key).value

    def house(self, key: str) -> int:
        return self._number(".house", key).value

    def archetype(self, key: Archetype) -> ArchetypeRule:
        return self.rule(ArchetypeRule, ".archetypes", key)

    @cached_property
    def ailments(self) -> dict[str, Ailment]:
        return self.rules(Ailment, "-world.ailments")

    def armor(self, key: str) -> Armor:
        return self.rule(Armor, "-world.armor", key)

    def power(self, effect: Effect) -> PowerRule:
        return self.rule(PowerRule, "-world.powers", effect)

    def factor(self, table: str, key: str) -> Fraction:
        return Fraction(self.rule(Factor, f"-world.{table}", key).times)

    def penalties(self, speed: str, *, outdoors: bool = False) -> Speed:
        """The row whose penalties hold at this speed."""
        rule = self.rule(Speed, "-world.speeds", speed)
        return self.rule(Speed, "-world.speeds", rule.outdoors) if outdoors and rule.outdoors else rule

    def weapon_skill(self, name: str) -> Skill:
        rows = self.library.table(f"{NAME}-world.missiles").rows
        fitting = [row for row in rows if row.fields.get("key") in name.casefold().split()]
        return as_member(Skill, fitting[-1]) if fitting else Skill.MELEE

    def faults(self) -> Iterator[SoloError]:
        for table, kind in RECORDS.items():
            for row in self.library.table(NAME + table).rows:
                try:
                    record = from_row(kind, row)
                    if isinstance(record, Number) and table in (".figures", ".house"):
                        self._number(table, str(record.key))
                    if isinstance(record, Speed):
                        self.penalties(record.key, outdoors=True)
                except SoloError as error:
                    yield error
        try:
            for skill in Skill:
                for difficulty in Difficulty:
                    self.story_difficulty(skill, difficulty)
        except SoloError as error:
            yield error
