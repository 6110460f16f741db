"""Who is in a contest, how they stand, and what they can do in a turn."""

from dataclasses import dataclass, field
from enum import StrEnum

from solo.rules.common.forecast import Outcome
from solo.rules.game import Ability
from solo.rules.nine_powers_diceless.ratings import MINOR_LOSSES
from solo.rules.nine_powers_diceless.sheet import Sheet
from solo.rules.nine_powers_diceless.skills import Use
from solo.rules.vocabulary import Contest

CLOSE = (Use.MELEE, Use.PROTECT, Use.WRESTLE, Use.DISARM)
RANGED = (Use.SHOOT, Use.THROW)
NOTICING = (Use.PERCEPTION, Use.IDENTIFY, Use.LORE)
OBSERVING = (*NOTICING, Use.WONDER, Use.INTUITION)
# After a success with one of these, the next turn's use of the others gains a point.
FLOW = {
    Use.MELEE: (Use.WRESTLE, Use.DISARM),
    Use.WRESTLE: (Use.ACROBATICS,),
    Use.ACROBATICS: (Use.MELEE, Use.PROTECT),
}


class Stance(StrEnum):
    EVEN = "even"
    AGGRESSIVE = "aggressive"
    CAUTIOUS = "cautious"
    SAVING = "saving"


class Action(StrEnum):
    SKILL = "skill"
    HELP = "help"
    USE = "use"
    POSE = "pose"
    FLEE = "flee"
    YIELD = "yield"


@dataclass(frozen=True)
class Split:
    offence: int = 0
    defence: int = 0
    saved: int = 0

    @property
    def total(self) -> int:
        return self.offence + self.defence + self.saved


@dataclass(frozen=True)
class Move:
    """One turn's intention. Bravado stakes a bonus on a `guess`, and a major loss falls on the skill to `hinder`."""

    action: Action = Action.SKILL
    use: Use | None = None
    target: str = ""
    share: Stance | Split = Stance.EVEN
    reserve: int = 0
    guess: Use | None = None
    stake: int = 0
    half_sword: bool = False
    hold: int = 0
    hinder: Use | None = None
    item: str = ""


@dataclass(frozen=True)
class Carried:
    """What one turn leaves for the next, and no longer. `success` is the skill that succeeded."""

    saved: int = 0
    guard: int = 0
    awe: int = 0
    advantage: int = 0
    disadvantage: int = 0
    success: Use | None = None
    is_engaged: bool = False
    was_read: bool = False


@dataclass(frozen=True)
class Hold:
    whom: str
    points: int


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """`attacks` are the skills that they think of using. Armor gives `padding`, extra minor losses that take `dents`.

    `awe` is what Wonder has earned against each opponent, and `habit` the skills of the last two turns.
    """

    sheet: Sheet
    is_ours: bool
    is_hero: bool = False
    is_wily: bool = False
    attacks: tuple[Use, ...]
    temper: Stance | None = None
    abilities: tuple[Ability, ...] = ()
    padding: int = 0
    dents: int = 0
    carried: Carried = Carried()
    awe: dict[str, int] = field(default_factory=dict)
    habit: tuple[Use, ...] = ()
    hold: Hold | None = None
    weapons_lost: int = 0
    is_posing: bool = False
    left: Outcome | None = None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def endurance(self) -> int:
        return self.sheet.endurance + self.is_posing * self.sheet.talent(Use.WRESTLE)

    @property
    def bearable(self) -> int:
        """The further losses that would bring defeat."""
        return self.padding - self.dents + MINOR_LOSSES + self.endurance - self.sheet.losses

    @property
    def is_standing(self) -> bool:
        return not self.left and len(self.sheet.major) < self.endurance


@dataclass(frozen=True)
class Fray:
    """`decisive` are the story's skills, which cause losses whatever they are. `turn` counts those played."""

    kind: Contest
    fighters: tuple[Fighter, ...]
    decisive: tuple[Use, ...] = ()
    edge: int = 0
    our_reserve: int = 0
    their_reserve: int = 0
    turn: int = 0

    @property
    def is_combat(self) -> bool:
        return self.kind is Contest.PHYSICAL

    def named(self, name: str) -> Fighter:
        return next(each for each in self.fighters if each.name == name)

    def side(self, *, ours: bool) -> list[Fighter]:
        return [each for each in self.fighters if each.is_ours == ours and each.is_standing]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return self.side(ours=not fighter.is_ours)

    def friends(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in self.side(ours=fighter.is_ours) if each.name != fighter.name]

    def reserve(self, fighter: Fighter) -> int:
        return self.our_reserve if fighter.is_ours else self.their_reserve

    def observes(self, use: Use | None) -> bool:
        return use in OBSERVING and use not in self.decisive

    def holder(self, fighter: Fighter) -> Fighter | None:
        return next((f for f in self.fighters if f.hold and f.hold.whom == fighter.name and f.is_standing), None)
