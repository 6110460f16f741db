"""The rule data, found by name however it is typed."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from solo.errors import SoloError, suggest
from solo.rules.rage_precognition_grace.ratings import NAME, Approach, RagePrecognitionGrace
from solo.rules.rage_precognition_grace.records import (
    Armor,
    Column,
    Frame,
    HeroType,
    HouseRule,
    Race,
    SkillRule,
    Spell,
    Weapon,
)
from solo.rules.vocabulary import Build
from solo.tables.keyed import worded
from solo.tables.library import Library
from solo.tables.records import from_row

HARDEST_ROLL = 12
R = TypeVar("R", Approach, Armor, HeroType, HouseRule, Race, SkillRule, Spell, Weapon)


@lru_cache(maxsize=1000)
def plain(name: str) -> str:
    """`War Hammer`, `warhammer` and `war_hammer` are one name."""
    return "".join(filter(str.isalnum, name.casefold()))


class Shelf(Generic[R]):
    """One table's records, read when first wanted. A later row overrides an earlier one of the same name."""

    def __init__(self, library: Library, table: str, kind: type[R], noun: str) -> None:
        self.library, self.table, self.noun = library, NAME + table, noun
        self.kind: type[R] = kind

    @cached_property
    def _records(self) -> dict[str, R]:
        records = (from_row(self.kind, row) for row in self.library.table(self.table).rows)
        return {plain(record.key): record for record in records}

    def __iter__(self) -> Iterator[R]:
        return iter(self._records.values())

    def get(self, name: str) -> R | None:
        return self._records.get(plain(name))

    def __getitem__(self, name: str) -> R:
        if record := self.get(name):
            return record
        raise SoloError(f"There is no {self.noun} '{name}'.", suggest(name, (each.key for each in self)))


class Book:
    def __init__(self, library: Library) -> None:
        self.library, self.ratings = library, RagePrecognitionGrace(library)
        self.races = Shelf(library, "-heroes.races", Race, "race")
        self.types = Shelf(library, "-heroes.types", HeroType, "type")
        self.skills = Shelf(library, "-heroes.skills", SkillRule, "skill")
        self.weapons = Shelf(library, "-gear.weapons", Weapon, "weapon")
        self.armor = Shelf(library, "-gear.armor", Armor, "armor")
        self.shields = Shelf(library, "-gear.shields", Armor, "shield")
        self.spells = Shelf(library, "-spells.spells", Spell, "spell")
        self.approaches = Shelf(library, ".approaches", Approach, "approach")
        self.contests = Shelf(library, ".contests", Approach, "contest")
        self.house_rules = Shelf(library, ".house", HouseRule, "house rule")

    def house(self, key: str) -> int:
        return self.house_rules[key].value

    @cached_property
    def _columns(self) -> list[Column]:
        return [from_row(Column, row) for row in self.library.table(f"{NAME}.combat").rows]

    def needed(self, attacker: int, defender: int) -> int:
        """The combat table: the least roll of 2d6 that hits, given the two Combat Values."""
        return min((each.key for each in self._columns if attacker - defender >= each.lead), default=HARDEST_ROLL)

    def skills_for(self, story_skill: str) -> list[str]:
        return [self.skills[name].key for name in self.approaches[story_skill].skills]

    def goods(self, name: str) -> Weapon | Armor:
        """A weapon, a suit of armor or a shield."""
        if found := self.weapons.get(name) or self.armor.get(name) or self.shields.get(name):
            return found
        known = [each.key for each in (*self.weapons, *self.armor, *self.shields)]
        raise SoloError(f"'{name}' is no weapon, armor or shield.", suggest(name, known, "`solo catalog` lists them."))

    def say(self, table: str, key: str, /, **words: object) -> str:
        return worded(self.library.table(f"{NAME}-words.{table}"), key, words)

    def faults(self) -> Iterator[SoloError]:
        shelves: list[Shelf[Any]] = [each for each in vars(self).values() if isinstance(each, Shelf)]
        try:
            records = [record for shelf in shelves for record in shelf]
            self.needed(0, 0)
            for build in Build:
                self.ratings.record(Frame, "builds", build)
        except SoloError as error:
            yield error
            return
        for record in records:
            for name in (name for name in _skills_named(record) if name and not self.skills.get(name)):
                mend = suggest(name, (each.key for each in self.skills))
                yield SoloError(f"There is no skill '{name}'.", mend, record.row.where())
        # A misspelt override would otherwise do nothing, and say nothing.
        built_in = Book(Library()).house_rules
        for rule in self.house_rules:
            try:
                built_in[rule.key]
            except SoloError as error:
                yield error.at(rule.row.where())


def _skills_named(record: object) -> tuple[str, ...]:
    match record:
        case Race() | HeroType() | Weapon() | Armor():
            return (record.skill,)
        case Spell():
            return (record.resist, *record.test, *record.helps)
        case SkillRule():
            return (record.needs,)
    return record.skills if isinstance(record, Approach) else ()
