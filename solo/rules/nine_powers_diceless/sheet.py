"""A character's sheet, and the losses that it records."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from solo.rules.common.adventurer import Adventurer, Gear
from solo.rules.game import Hero
from solo.rules.nine_powers_diceless.ratings import MAJOR_LOSSES, MINOR_LOSSES
from solo.rules.nine_powers_diceless.skills import Use

MOST_MODIFIER = 2


class Grip(StrEnum):
    ONE_HANDED = "one-handed"
    TWO_HANDED = "two-handed"
    SHIELD = "shield"
    PAIRED = "paired"


class Size(StrEnum):
    SMALL = "small"
    USUAL = "usual"
    LONG = "long"


class Severity(StrEnum):
    """The losses that a magic item causes or cures: one minor, both, all but the last major, or all."""

    NONE = "none"
    ONE = "one"
    TWO = "two"
    MOST = "most"
    ALL = "all"


@dataclass(frozen=True)
class Item(Gear):
    """`bonus` is to its `skill`, if it has one. With no `elusion`, Acrobatics equal to its impact eludes it."""

    bonus: int = 1
    impact: int = 0
    uses: int = 1
    losses: Severity = Severity.NONE
    heals: bool = False
    area: bool = False
    machine: bool = False
    elusion: str = ""

    def __post_init__(self) -> None:
        if abs(self.bonus) > MOST_MODIFIER:
            raise ValueError(f"an equipment bonus or penalty is at most {MOST_MODIFIER}")
        if self.uses < 1 or self.impact < 0:
            raise ValueError("an item needs at least 1 use, and an impact of at least 0")


@dataclass(frozen=True, kw_only=True)
class Sheet(Adventurer):
    """`major` names the skill that each major loss hinders. `reserve` is maneuver points for the next contest."""

    ancestry: str = ""
    dice: bool = False
    weapon: str = ""
    grip: Grip = Grip.ONE_HANDED
    weapon_size: Size = Size.USUAL
    armor: str = "none"
    inventory: tuple[Item, ...] = ()
    recipes: tuple[str, ...] = ()
    minor: int = 0
    major: tuple[str, ...] = ()
    reserve: int = 0
    advances: int = 0
    skills: dict[str, int] = field(default_factory=dict)
    talents: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # The commands that all rulebooks share add plain gear.
        if not all(isinstance(each, Item) for each in self.inventory):
            object.__setattr__(self, "inventory", tuple(Item(**vars(each)) for each in self.inventory))

    def talent(self, use: Use) -> int:
        return self.talents.get(use.skill, 0)

    @property
    def endurance(self) -> int:
        """The major losses that bring defeat."""
        return MAJOR_LOSSES + self.talent(Use.WRESTLE)

    @property
    def losses(self) -> int:
        return self.minor + len(self.major)

    @property
    def is_defeated(self) -> bool:
        return len(self.major) >= self.endurance


def as_sheet(hero: Hero) -> Sheet:
    assert isinstance(hero, Sheet)
    return hero


def suffered(sheet: Sheet, count: int, hindered: Use, endurance: int | None = None) -> Sheet:
    """Minor losses come first. Each major one is a penalty to the `hindered` skill, up to the one that defeats."""
    minor = min(count, MINOR_LOSSES - sheet.minor)
    major = min(count - minor, (endurance or sheet.endurance) - len(sheet.major))
    return replace(sheet, minor=sheet.minor + minor, major=(*sheet.major, *[hindered.skill] * major))


def recovered(sheet: Sheet, count: int) -> Sheet:
    """Minor losses go first, and then the latest major ones."""
    minor = min(count, sheet.minor)
    return replace(sheet, minor=sheet.minor - minor, major=sheet.major[: max(0, len(sheet.major) - count + minor)])
