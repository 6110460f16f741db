"""Those who are in a contest, and their numbers at this moment of it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from solo.rules.game import Ability
from solo.rules.rage_precognition_grace import sheet as sheets
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.checks import hero_parts
from solo.rules.rage_precognition_grace.ratings import OTHERS
from solo.rules.rage_precognition_grace.records import Condition, Weapon, Work
from solo.rules.rage_precognition_grace.rolls import modifier
from solo.rules.rage_precognition_grace.sheet import Sheet
from solo.rules.vocabulary import Contest

PACE, FLYING_PACE = 6, 12
COMBAT_SHIFTS = {Condition.STEADY: 2, Condition.PESTERED: -2, Condition.DAZZLED: -2}
GROUNDING = (Condition.HELD, Condition.PRONE, Condition.FROZEN)
DROPPED = (Condition.DISARMED, Condition.WEAPONLESS)
# What someone without a sheet loses from their Combat Value, along with their weapon.
EMPTY_HANDED = -3


class Exit(StrEnum):
    FLED = "fled"
    YIELDED = "yielded"
    OUTDONE = "outdone"


@dataclass(frozen=True, kw_only=True)
class Body:
    """The numbers of someone who has no sheet of their own. `skills` are total modifiers."""

    cv: int
    strength: int
    toughness: int
    skills: dict[str, int]
    is_creature: bool = False
    abilities: tuple[Ability, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Figure:
    """`at` is a square on the one line that the field is, and `conditions` have the turns that they have left.

    Others go by name: the `master` who summoned it, the target of its `firefly`, and whoever it bears a `grudge`.
    """

    sheet: Sheet
    is_ours: bool
    is_hero: bool = False
    body: Body | None = None
    at: int = 0
    edge: int = 0
    conditions: dict[str, int] = field(default_factory=dict)
    setbacks: int = 0
    exit: Exit | None = None
    is_unholy: bool = False
    has_wings: bool = False
    master: str = ""
    firefly: str = ""
    grudge: str = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def stands(self) -> bool:
        return not (self.exit or self.sheet.is_down)

    @property
    def is_disarmed(self) -> bool:
        return any(each in self.conditions for each in DROPPED)

    @property
    def holding(self) -> Sheet:
        """The sheet without whatever has been dropped or thrown."""
        if Condition.DISARMED in self.conditions:
            return replace(self.sheet, weapon="", off_hand="", shield="")
        return replace(self.sheet, weapon="") if self.is_disarmed else self.sheet

    def without(self, *conditions: Condition) -> "Figure":
        return replace(self, conditions={key: turns for key, turns in self.conditions.items() if key not in conditions})

    def gap(self, other: "Figure") -> int:
        return abs(self.at - other.at)


@dataclass(frozen=True, kw_only=True)
class Fight:
    """`skills` can win it besides weapons. `ambush` is 1 if the heroes stalk, and -1 if they are stalked."""

    kind: Contest
    figures: tuple[Figure, ...]
    skills: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    round: int = 0
    ambush: int = 0
    spares_heroes: bool = False


def weapons(book: Book, figure: Figure) -> list[Weapon]:
    return sheets.in_hand(book, figure.holding)[: 1 if figure.body else 2]


def is_flying(book: Book, figure: Figure) -> bool:
    can_fly = figure.has_wings or sheets.flies(book, figure.sheet)
    return can_fly and not any(each in figure.conditions for each in GROUNDING)


def is_unseen(book: Book, figure: Figure) -> bool:
    return bool(sheets.under(book, figure.sheet, Work.HIDE))


def pace(book: Book, figure: Figure) -> int:
    return FLYING_PACE if is_flying(book, figure) else PACE


def shift(book: Book, figure: Figure) -> int:
    """What the state of the fight adds to a Combat Value."""
    ability = (Condition.GUARDED in figure.conditions) - (Condition.EXPOSED in figure.conditions)
    shifts = sum(value for condition, value in COMBAT_SHIFTS.items() if condition in figure.conditions)
    return shifts + figure.edge + ability * book.house("ability")


def combat_value(book: Book, figure: Figure, weapon: Weapon) -> int:
    if figure.body:
        return figure.body.cv + EMPTY_HANDED * figure.is_disarmed + shift(book, figure)
    return sheets.combat_value(book, figure.holding, weapon) + shift(book, figure)


def defense(book: Book, figure: Figure) -> int:
    unseen = sum(spell.cv for spell in sheets.under(book, figure.sheet, Work.HIDE))
    flying = sheets.FLYING_DEFENSE * is_flying(book, figure)
    return combat_value(book, figure, weapons(book, figure)[0]) + unseen + flying


def damage_bonus(book: Book, figure: Figure, weapon: Weapon, *, is_thrown: bool = False) -> int:
    """A summoned monster has wounds but no Rage, so it has no modifier for it."""
    rage = 0 if figure.master else modifier(figure.sheet.rage_left)
    if figure.body and not figure.is_disarmed and weapon.skill != sheets.WIZARD:
        return figure.body.strength + sheets.enchantment(book, figure.sheet) + rage
    return sheets.strength(book, figure.holding, weapon, is_thrown=is_thrown) + rage


def toughness(book: Book, figure: Figure, *, is_ranged: bool = False) -> int:
    return sheets.toughness(book, figure.holding, is_ranged=is_ranged) + (figure.body.toughness if figure.body else 0)


def bonus(book: Book, figure: Figure, skill: str, *, with_knack: bool = False) -> int:
    """The total modifier of a skill."""
    if not figure.body:
        return sum((hero_parts if with_knack else sheets.skill_parts)(book, figure.sheet, skill).values()) + figure.edge
    rule, totals = book.skills[skill], figure.body.skills
    base, now = modifier(figure.sheet.base(rule.trait)), modifier(sheets.current(book, figure.sheet, rule.trait))
    return totals.get(rule.key, base if rule.open else totals[OTHERS]) + now - base


def casting_bonus(book: Book, figure: Figure) -> int:
    return bonus(book, figure, sheets.WIZARD) - sheets.encumbrance(book, figure.holding)


def readiness(book: Book, figure: Figure) -> int:
    """What being prepared adds to the next roll."""
    return book.house("prepared") * figure.sheet.prepared
