"""The rulebook's tables as records, with those that it shares with the dice edition."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, TypeVar

from solo.errors import SoloError, suggest
from solo.frozen import frozen, frozen_by_keyword
from solo.rules.nine_powers_diceless.ratings import NAME, Diceless, Figure
from solo.rules.nine_powers_diceless.skills import Use, use_of
from solo.rules.vocabulary import Build, Contest, Effect, Skill
from solo.tables.keyed import worded
from solo.tables.library import Library
from solo.tables.records import Worded, from_row


@frozen_by_keyword
class Entry(Worded):
    """A row that is looked up by its key."""

    key: str


@frozen_by_keyword
class Ancestry(Entry):
    talent: Skill

    @property
    def skill(self) -> str:
        """The dice edition's spellcasters have this edition's."""
        return (Use.TRANSMUTERY if self.talent is Skill.GAMBLE else use_of(self.talent)).skill


@frozen_by_keyword
class Armor(Entry):
    """`grade` is 0 for clothes, 1 for light armor and 2 for heavy. `bulk` is its penalty to Acrobatics."""

    grade: int
    bulk: int = 0
    guard: str = ""


@frozen_by_keyword
class Talent(Entry):
    times: int = 1
    plus: int = 0


@frozen_by_keyword
class Measure(Entry):
    """A rule of thumb: so many `times` the rating, `per` so many points."""

    key: Use
    times: int
    per: int = 1

    def __post_init__(self) -> None:
        if self.per < 1:
            raise ValueError("'per' must be at least 1")


@frozen_by_keyword
class Body(Entry):
    key: Build
    grade: int = 0
    toughness: int = 0


@frozen_by_keyword
class Arena(Entry):
    key: Contest
    attacks: tuple[Use, ...]

    def __post_init__(self) -> None:
        if not self.attacks:
            raise ValueError("a contest needs a skill to attack with")


class Upshot(StrEnum):
    LOSS = "loss"
    SWEEP = "sweep"
    HINDER = "hinder"
    DISARM = "disarm"
    RECOVER = "recover"
    GUARD = "guard"


@frozen_by_keyword
class Power(Entry):
    key: Effect
    does: Upshot
    elusion: tuple[Use, ...] = ()


@frozen_by_keyword
class Craft(Entry):
    """`radius` is in metres for each point of skill. The first area and convenience are the usual ones."""

    minutes: int
    radius: int
    areas: tuple[str, ...]
    conveniences: tuple[str, ...]

    def __post_init__(self) -> None:
        if not (self.areas and self.conveniences):
            raise ValueError("a craft needs an area and a convenience")


@frozen_by_keyword
class Factor(Entry):
    impact: int


@frozen
class Answer:
    text: str
    skill: Skill


@frozen_by_keyword
class Prompt(Worded):
    key: int
    answers: tuple[Answer, ...]


FACTORS = ("possibility", "area", "convenience", "losses")
QUESTIONS = "nine-powers-heroes.questions"
# Each kind of record's table, and what one is called.
TABLES: dict[type[Entry], tuple[str, str]] = {
    Ancestry: ("nine-powers-heroes.ancestries", "ancestry"),
    Armor: (f"{NAME}-gear.armor", "armor"),
    Craft: (f"{NAME}-gear.crafts", "craft"),
    Talent: (f"{NAME}.talents", "talent"),
    Measure: (f"{NAME}.measures", "rule of thumb"),
    Body: (f"{NAME}.builds", "build"),
    Arena: (f"{NAME}.contests", "contest"),
    Power: (f"{NAME}.abilities", "ability"),
}
E = TypeVar("E", bound=Entry)


class Book:
    def __init__(self, rules: Diceless) -> None:
        self.rules, self.library, self.house = rules, rules.library, rules.house
        self._read: dict[str, dict[str, Any]] = {}

    def _keyed(self, kind: type[E], table: str) -> dict[str, E]:
        if table not in self._read:
            records = (from_row(kind, row) for row in self.library.table(table).rows)
            self._read[table] = {each.key.casefold(): each for each in records}
        return self._read[table]

    def _found(self, kind: type[E], table: str, noun: str, key: str) -> E:
        known = self._keyed(kind, table)
        if found := known.get(key.casefold()):
            return found
        raise SoloError(f"There is no {noun} '{key}'.", suggest(key, [each.key for each in known.values()]))

    def every(self, kind: type[E]) -> list[E]:
        """A later row overrides an earlier one of the same key."""
        return list(self._keyed(kind, TABLES[kind][0]).values())

    def one(self, kind: type[E], key: str) -> E:
        return self._found(kind, *TABLES[kind], key)

    def factor(self, name: str, key: str) -> Factor:
        return self._found(Factor, f"{NAME}-gear.{name}", f"{name} called", key)

    def prompts(self) -> list[Prompt]:
        return [from_row(Prompt, row) for row in self.library.table(QUESTIONS).rows]

    def say(self, key: str, /, **words: object) -> str:
        return worded(self.library.table(f"{NAME}-words.lines"), key, words)

    def faults(self) -> Iterator[SoloError]:
        kinds: dict[str, type[Worded]] = {table: kind for kind, (table, _) in TABLES.items()}
        kinds |= {f"{NAME}-gear.{name}": Factor for name in FACTORS} | {QUESTIONS: Prompt, f"{NAME}.house": Figure}
        for table, kind in kinds.items():
            for row in self.library.table(table).rows:
                try:
                    from_row(kind, row)
                except SoloError as error:
                    yield error
        built_in = [str(row.fields["key"]) for row in Library().table(f"{NAME}.house").rows]
        for row in self.library.table(f"{NAME}.house").rows:
            if (key := str(row.fields.get("key"))) not in built_in:
                yield SoloError(f"There is no house rule '{key}'.", suggest(key, built_in), row.where())
