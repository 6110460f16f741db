"""The tables that play reads, besides those that a story does."""

from collections.abc import Iterator

from solo.errors import SoloError, suggest
from solo.frozen import frozen_by_keyword
from solo.rules.councilman.ratings import Councilman, Figure, Grade, Level, Pairing, Price
from solo.rules.councilman.terms import Speed
from solo.rules.vocabulary import Build, Contest, Skill
from solo.tables.keyed import worded
from solo.tables.library import Library
from solo.tables.records import Worded, from_row


@frozen_by_keyword
class Limit(Worded):
    key: str
    least: int
    new: int
    veteran: int


@frozen_by_keyword
class Arena(Worded):
    """A kind of contest. The text names what is worn down in it."""

    key: Contest
    attacks: tuple[Skill, ...]
    guards: tuple[Skill, ...]

    def __post_init__(self) -> None:
        if not self.guards or not (self.attacks or self.key is Contest.PHYSICAL):
            raise ValueError("a contest needs a skill to attack with and one to defend with")


@frozen_by_keyword
class Body(Worded):
    key: Build
    life: int
    block: int
    damage: int
    speed: Speed


TABLES: dict[str, type[Worded]] = {
    "councilman.house": Figure,
    "councilman.skills": Pairing,
    "councilman.difficulties": Grade,
    "councilman.competence": Level,
    "councilman.impact": Price,
    "councilman-play.prices": Figure,
    "councilman-play.limits": Limit,
    "councilman-play.contests": Arena,
    "councilman-play.builds": Body,
}


class Book(Councilman):
    def xp(self, key: str) -> int:
        return self.row(Figure, "councilman-play.prices", key).value

    def limit(self, key: str) -> Limit:
        return self.row(Limit, "councilman-play.limits", key)

    def arena(self, kind: Contest) -> Arena:
        return self.row(Arena, "councilman-play.contests", kind)

    def body(self, build: Build) -> Body:
        return self.row(Body, "councilman-play.builds", build)

    def say(self, key: str, /, **words: object) -> str:
        return worded(self.library.table("councilman-words.said"), key, words)

    def faults(self) -> Iterator[SoloError]:
        """A misspelt key is one, since that override would do nothing and say nothing."""
        built_in = Library()
        for id, kind in TABLES.items():
            known = [str(row.fields["key"]) for row in built_in.table(id).rows]
            for row in self.library.table(id).rows:
                try:
                    from_row(kind, row)
                except SoloError as error:
                    yield error
                    continue
                if (key := str(row.fields["key"])) not in known:
                    yield SoloError(f"No rule has the key '{key}'.", suggest(key, known), row.where())
