"""The rulebook's tables, read as records."""

from collections.abc import Iterator
from dataclasses import field
from typing import Any, TypeVar

from solo.errors import SoloError, suggest
from solo.frozen import frozen_by_keyword
from solo.rules.nine_powers.pools import difficulty_of
from solo.rules.nine_powers.ratings import NinePowers
from solo.rules.nine_powers.states import Color, State
from solo.rules.vocabulary import Build, Contest, Difficulty, Effect, Skill
from solo.tables.keyed import worded
from solo.tables.library import Library
from solo.tables.records import Worded, from_row


@frozen_by_keyword
class Keyed(Worded):
    key: str


@frozen_by_keyword
class HouseRule(Keyed):
    value: int

    def __post_init__(self) -> None:
        if not 0 <= self.value <= 10_000:
            raise ValueError("the value must be from 0 to 10,000")


@frozen_by_keyword
class Ancestry(Keyed):
    talent: Skill


@frozen_by_keyword
class Feat(Keyed):
    effect: Effect


@frozen_by_keyword
class Talent(Keyed):
    """A capital N in the text stands for the rating."""

    name: str


@frozen_by_keyword
class Armor(Keyed):
    armor: int
    impact: int
    adds: bool = False
    guard: str = ""
    penalties: dict[str, int] = field(default_factory=dict)


@frozen_by_keyword
class Body(Keyed):
    key: Build
    armor: int
    fortitude: int
    two_handed: bool = False
    extra_damage: int = 0


@frozen_by_keyword
class Arena(Keyed):
    key: Contest
    meter: str
    attacks: tuple[Skill, ...]

    def __post_init__(self) -> None:
        if self.meter not in ("stamina", "composure", "wealth") or not self.attacks:
            raise ValueError("a contest needs attacks, and stamina, composure or wealth as its meter")


@frozen_by_keyword
class Craft(Keyed):
    key: Skill
    minutes: int
    radius: int
    areas: tuple[int, ...]
    conveniences: tuple[int, ...]
    decisive: bool = True


@frozen_by_keyword
class Factor(Keyed):
    impact: int
    bonus: int = 0
    special_dice: int = 0
    speed: bool = False


@frozen_by_keyword
class Rune(Keyed):
    """An effect block. The fields after `resist` are what it does in a contest; docs/nine-powers.md lists them."""

    color: Color
    resist: tuple[str, ...] = ()
    leaves: State | None = None
    second: Skill | None = None
    lasting: bool = False
    holds: bool = False
    mutates: bool = False
    extra: int = 0
    halved: bool = False
    bypasses: bool = False
    touch: bool = False


@frozen_by_keyword
class Good(Worded):
    impact: int


@frozen_by_keyword
class Sample:
    text: str
    skill: Skill


@frozen_by_keyword
class Query(Worded):
    """A question of the interview. One is asked for each `key`."""

    key: int
    answers: tuple[Sample, ...]

    def __post_init__(self) -> None:
        if not self.answers:
            raise ValueError("a question needs a sample answer")


FACTORS = ("possibility", "area", "convenience", "victory")
TABLES: dict[str, tuple[str, type[Worded]]] = {
    "house rule": ("nine-powers.house", HouseRule),
    "ancestry": ("nine-powers-heroes.ancestries", Ancestry),
    "feat": ("nine-powers-heroes.feats", Feat),
    "question": ("nine-powers-heroes.questions", Query),
    "talent": ("nine-powers-goods.talents", Talent),
    "good": ("nine-powers-goods.goods", Good),
    "armor": ("nine-powers-gear.armor", Armor),
    "build": ("nine-powers-gear.builds", Body),
    "contest": ("nine-powers-gear.contests", Arena),
    "craft": ("nine-powers-gear.crafts", Craft),
    "effect": ("nine-powers-runes.effects", Rune),
    **{factor: (f"nine-powers-gear.{factor}", Factor) for factor in FACTORS},
}
W = TypeVar("W", bound=Worded)


def plain_key(word: str) -> str:
    """Without the differences of case, spaces and hyphens that nobody means."""
    return " ".join(word.casefold().replace("-", " ").replace("_", " ").split())


class Book:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.ratings = NinePowers(library)
        self._keyed: dict[str, dict[str, Any]] = {}
        self._house: dict[str, int] = {}

    def rows(self, kind: type[W], noun: str) -> list[W]:
        return [from_row(kind, row) for row in self.library.table(TABLES[noun][0]).rows]

    def all(self, kind: type[W], noun: str) -> dict[str, W]:
        """By plain key. A later row overrides an earlier one."""
        if noun not in self._keyed:
            self._keyed[noun] = {plain_key(getattr(each, "key", each.text)): each for each in self.rows(kind, noun)}
        return self._keyed[noun]

    def one(self, kind: type[W], noun: str, key: str) -> W:
        known = self.all(kind, noun)
        if plain_key(key) not in known:
            keys = [getattr(each, "key", each.text) for each in known.values()]
            raise SoloError(f"There is no {noun} '{key}'.", suggest(key, keys))
        return known[plain_key(key)]

    def house(self, key: str) -> int:
        if key not in self._house:
            self._house[key] = self.one(HouseRule, "house rule", key).value
        return self._house[key]

    def house_difficulty(self, key: str) -> Difficulty:
        return difficulty_of(self.house(key))

    def price(self, impact: int) -> int:
        """In silver."""
        return self.ratings.worth(impact).coins

    def say(self, key: str, /, **words: object) -> str:
        """The wording of an offer."""
        return worded(self.library.table("nine-powers-words.offers"), key, words)

    def faults(self) -> Iterator[SoloError]:
        for id, kind in TABLES.values():
            for row in self.library.table(id).rows:
                try:
                    from_row(kind, row)
                except SoloError as error:
                    yield error
        # A misspelt override would otherwise do nothing, and say nothing.
        built_in = [rule.key for rule in Book(Library()).rows(HouseRule, "house rule")]
        for row in self.library.table(TABLES["house rule"][0]).rows:
            if plain_key(key := str(row.fields.get("key"))) not in map(plain_key, built_in):
                yield SoloError(f"There is no house rule '{key}'.", suggest(key, built_in), row.where())
