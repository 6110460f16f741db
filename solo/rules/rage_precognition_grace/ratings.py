"""This game's numbers for the people of a story, and its prices."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from solo.frozen import frozen_by_keyword
from solo.rules.ruleset import Stats, Worth
from solo.rules.vocabulary import Competence, Cost, Difficulty, Skill
from solo.tables.keyed import entry
from solo.tables.library import Library
from solo.tables.records import Worded, from_row

if TYPE_CHECKING:
    from solo.rules.game import Game

NAME = "rage-precognition-grace"
# Among someone's skills, the modifier of all that are not named.
OTHERS = "others"
W = TypeVar("W", bound=Worded)


@frozen_by_keyword
class Level(Worded):
    key: Competence
    rage: int
    precognition: int
    grace: int
    cv: int
    strength: int
    toughness: int
    best: tuple[int, ...]
    others: int
    impact: int


@frozen_by_keyword
class Approach(Worded):
    """The `skills` that can meet a story's skill, or win a kind of contest."""

    key: str
    skills: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.skills:
            raise ValueError("there must be at least one skill")


@frozen_by_keyword
class Price(Worded):
    key: int
    gold: int


@frozen_by_keyword
class Toll(Worded):
    key: Cost
    amount: int = 0


class RagePrecognitionGrace:
    name = NAME

    def __init__(self, library: Library) -> None:
        self.library = library

    def record(self, kind: type[W], table: str, key: str | int) -> W:
        return from_row(kind, entry(self.library.table(f"{NAME}.{table}"), key))

    def stats(self, competence: Competence, skills: Sequence[Skill]) -> Stats:
        """Each skill is a total modifier. Weapon skills are left out, since the Combat Value stands for them."""
        level, armed = self.record(Level, "competence", competence), (Skill.MELEE, Skill.SHOOT)
        names = (self.record(Approach, "approaches", skill).skills[0] for skill in skills if skill not in armed)
        totals = dict(zip(dict.fromkeys(names), level.best, strict=False)) | {OTHERS: level.others}
        traits = {"Rage": level.rage, "Precognition": level.precognition, "Grace": level.grace}
        cv = level.cv + any(skill in armed for skill in skills[:1])
        return Stats(totals, {}, traits | {"CV": cv, "Strength": level.strength, "Toughness": level.toughness})

    def worth(self, impact: int) -> Worth:
        return Worth(impact, self.record(Price, "impact", impact).gold, "gold")

    def treasure(self, stats: Stats) -> Worth:
        levels = [self.record(Level, "competence", each) for each in Competence]
        return self.worth(min(levels, key=lambda level: abs(level.rage - stats.meters.get("Rage", 0))).impact)

    def cost(self, cost: Cost) -> str:
        toll = self.record(Toll, "costs", cost)
        return f"{toll.amount} {toll.text}" if toll.amount else toll.text

    def check(self, skill: Skill, difficulty: Difficulty | None = None) -> str:
        name = self.record(Approach, "approaches", skill).text
        return f"{name}, {difficulty}" if difficulty else name

    def benefit(self, key: str, text: str) -> str:
        rows = self.library.table(f"{NAME}.benefits").rows
        return next((row.text for row in reversed(rows) if row.fields.get("key") == key), text)

    def game(self) -> "Game":
        from solo.rules.rage_precognition_grace.game import RageGame

        return RageGame(self.library)
