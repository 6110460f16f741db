"""What the tables say of all that a rules file leaves out."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property

from solo.errors import SoloError, suggest
from solo.frozen import frozen_by_keyword
from solo.rules.custom.source import find, folded
from solo.rules.vocabulary import Build, Competence, Contest, Cost, Skill
from solo.tables.keyed import entry, worded
from solo.tables.library import Library
from solo.tables.records import Worded, from_row


class Number(StrEnum):
    STEP = "step"
    TOOL = "tool"
    HELP = "help"
    BIG_BONUS = "big-bonus"
    HITS = "hits"
    MOST_CLUES = "most-clues"
    COINS = "coins"
    ADVANCE = "advance"
    ROOM = "room"
    ROUND_LIMIT = "round-limit"


@frozen_by_keyword
class Figure(Worded):
    key: Number
    value: int

    def __post_init__(self) -> None:
        if self.value < (least := int(self.key in (Number.HITS, Number.ADVANCE))):
            raise ValueError(f"the value must be at least {least}")


@frozen_by_keyword
class Price(Worded):
    key: int
    coins: int


@frozen_by_keyword
class Knack(Worded):
    """Story skills that go together, and the `names` of stats that suit them. Failing those, they go `like` another."""

    key: str
    skills: tuple[Skill, ...]
    names: tuple[str, ...]
    like: str


@frozen_by_keyword
class MeterNames(Worded):
    key: Cost
    names: tuple[str, ...]


@frozen_by_keyword
class Level(Worded):
    """Steps above a new hero, in the `best` stat and in the `rest`, and the percentage of full `meters`."""

    key: Competence
    best: int
    rest: int
    meters: int


@frozen_by_keyword
class Body(Worded):
    """Further `hits` that it can take, and steps of `armor` against every attack."""

    key: Build
    hits: int
    armor: int


@frozen_by_keyword
class Arena(Worded):
    """The skills that attack in a kind of contest, the cost that a hit has, and the deed that tells of one."""

    key: Contest
    skills: tuple[Skill, ...]
    cost: Cost
    deed: str

    def __post_init__(self) -> None:
        if not self.skills or self.cost not in (Cost.BODY, Cost.MIND):
            raise ValueError("there must be a skill, and the cost must be body or mind")


RECORDS: dict[str, type[Worded]] = {
    "house": Figure,
    "prices": Price,
    "knacks": Knack,
    "meters": MeterNames,
    "competence": Level,
    "builds": Body,
    "contests": Arena,
}


class House:
    def __init__(self, library: Library) -> None:
        self.library = library

    @cached_property
    def _figures(self) -> dict[Number, int]:
        return {key: from_row(Figure, entry(self.library.table("custom.house"), key)).value for key in Number}

    def __getitem__(self, key: Number) -> int:
        return self._figures[key]

    def say(self, key: str, **words: object) -> str:
        return worded(self.library.table("custom.words"), key, words)

    def price(self, impact: int) -> int:
        return from_row(Price, entry(self.library.table("custom.prices"), impact)).coins

    def level(self, competence: Competence) -> Level:
        return from_row(Level, entry(self.library.table("custom.competence"), competence))

    def body(self, build: Build) -> Body:
        return from_row(Body, entry(self.library.table("custom.builds"), build))

    def arena(self, kind: Contest) -> Arena:
        return from_row(Arena, entry(self.library.table("custom.contests"), kind))

    def meter_for(self, cost: Cost, meters: Sequence[str]) -> str | None:
        """One whose name suits the cost."""
        return _suited(from_row(MeterNames, entry(self.library.table("custom.meters"), cost)).names, meters)

    def stats_for_skills(self, stats: Sequence[str], given: Mapping[Skill, str]) -> dict[Skill, str]:
        """By the stats' names, as far as they say anything. Stats that nothing is known of share what is left."""
        knacks = {each.key: each for each in (from_row(Knack, row) for row in self.library.table("custom.knacks").rows)}
        for knack in knacks.values():
            if knack.like not in knacks:
                raise SoloError(f"No row has the key '{knack.like}'.", suggest(knack.like, knacks), knack.row.where())
        own = {skill: stat for skill in Skill if (stat := find(skill, stats))}
        suited = {key: _suited(knack.names, stats) for key, knack in knacks.items()}
        known = {folded(name) for knack in knacks.values() for name in (*knack.names, *own, *given.values())}
        spare = (stat for stat in stats if folded(stat) not in known)
        chosen: dict[str, str] = {}
        for key, knack in knacks.items():
            # The main knacks come first, and are like each other. A lesser one leans on a stat that suits its main one.
            leaning = suited[knack.like] if knacks[knack.like].like != key else None
            fallback = chosen.get(knack.like) or suited[knack.like] or stats[0]
            chosen[key] = suited[key] or leaning or next(spare, fallback)
        guessed = {skill: chosen[key] for key, knack in knacks.items() for skill in knack.skills}
        return {skill: given.get(skill) or own.get(skill) or guessed.get(skill, stats[0]) for skill in Skill}

    def faults(self) -> Iterator[SoloError]:
        for key, kind in RECORDS.items():
            for row in self.library.table(f"custom.{key}").rows:
                try:
                    from_row(kind, row)
                except SoloError as error:
                    yield error


def _suited(names: Sequence[str], among: Sequence[str]) -> str | None:
    return next(filter(None, (find(name, among) for name in names)), None)
