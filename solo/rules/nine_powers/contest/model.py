"""Who is in a contest, what they mean to do, and what came of it."""

from dataclasses import dataclass, field
from enum import StrEnum

from solo.rules.common.forecast import Outcome
from solo.rules.game import Ability
from solo.rules.nine_powers.checks import Spend
from solo.rules.nine_powers.ratings import BUFFERS
from solo.rules.nine_powers.states import State
from solo.rules.vocabulary import Contest, Difficulty, Effect, Skill

HEROES, FOES = 0, 1


class Action(StrEnum):
    ATTACK = "attack"
    PROVOKE = "provoke"
    DODGE = "dodge"
    PROTECT = "protect"
    WRESTLE = "wrestle"
    STUDY = "study"
    POSITION = "position"
    ESCAPE = "escape"
    HIDE = "hide"
    RECALL = "recall"
    AWE = "awe"
    FEAT = "feat"
    HUNCH = "hunch"
    CAST = "cast"
    WAIT = "wait"
    YIELD = "yield"


# The skill that sets an action's place in the round. All but a cast and the last two also roll it, or its talent.
SKILL_OF = {
    Action.PROVOKE: Skill.PROVOKE, Action.DODGE: Skill.ACROBATICS, Action.PROTECT: Skill.PROTECT,
    Action.WRESTLE: Skill.WRESTLE, Action.STUDY: Skill.PERCEPTION, Action.POSITION: Skill.PERCEPTION,
    Action.ESCAPE: Skill.ESCAPE, Action.HIDE: Skill.STEALTH, Action.RECALL: Skill.LORE, Action.AWE: Skill.WONDER,
    Action.FEAT: Skill.WONDER, Action.HUNCH: Skill.INTUITION, Action.CAST: Skill.GAMBLE,
    Action.WAIT: Skill.MUSING, Action.YIELD: Skill.SHOOT,
}  # fmt: skip
BY_TALENT = (Action.POSITION, Action.FEAT)
UNROLLED = (Action.CAST, Action.WAIT, Action.YIELD)
BODILY = (Action.DODGE, Action.PROTECT, Action.WRESTLE, Action.HIDE)
AIMLESS = (Action.DODGE, Action.ESCAPE, Action.HIDE, Action.WAIT, Action.YIELD)


class Out(StrEnum):
    BEATEN = "beaten"
    ESCAPED = "escaped"
    YIELDED = "yielded"


@dataclass(frozen=True)
class Move:
    """`hold` is the wrestling effect, `spell` the stack, and `release` lets go of an ongoing spell."""

    action: Action
    skill: Skill
    difficulty: Difficulty = Difficulty.MEDIUM
    targets: tuple[str, ...] = ()
    hold: str = "pin"
    spell: str = ""
    spend: Spend | None = None
    release: bool = False


@dataclass(frozen=True)
class Condition:
    """It lasts to the end of the round `until`. `by` names who caused it."""

    state: State
    by: str
    until: int
    amount: int = 0
    held: bool = False
    sustained: bool = False


@dataclass(kw_only=True, slots=True, eq=False)
class Contender:
    """`refill` is what each buffer goes back to afterwards. `dice_for` are a skill's bonuses and penalties."""

    name: str
    kind: str
    side: int
    skills: dict[str, int]
    talents: dict[str, int]
    meters: dict[str, int]
    refill: dict[str, int]
    attacks: tuple[Skill, ...]
    is_hero: bool = False
    is_monster: bool = False
    fearless: bool = False
    armor: int = 0
    social_armor: int = 0
    shield: bool = False
    two_handed: bool = False
    extra_damage: int = 0
    speed: bool = False
    dice_for: dict[str, tuple[int, ...]] = field(default_factory=dict)
    special_dice: dict[str, int] = field(default_factory=dict)
    abilities: tuple[Ability, ...] = ()
    feat: Effect | None = None
    runeblocks: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    declared: Move | None = None
    last: Move | None = None
    sustaining: Move | None = None
    hurt_in: int = -1
    ones_turned: int = 0
    out: Out | None = None

    def talent(self, skill: Skill) -> int:
        return self.talents.get(skill.full_name, 0)

    def defence(self, meter: str) -> int:
        return self.meters[meter] + self.meters[BUFFERS[meter]]

    def under(self, state: State, by: str | None = None) -> Condition | None:
        for condition in self.conditions:
            if condition.state is state and by in (None, condition.by):
                return condition
        return None


@dataclass(kw_only=True)
class Struggle:
    """A contest between rounds. `first` is the side that began it, and `round` the last one played."""

    kind: Contest
    meter: str
    contenders: tuple[Contender, ...]
    first: int | None = None
    round: int = 0
    spends_heroism: bool = True
    outcome: Outcome | None = None

    def named(self, name: str) -> Contender:
        return next(each for each in self.contenders if each.name == name)

    def standing(self, side: int) -> list[Contender]:
        return [each for each in self.contenders if each.side == side and not each.out]

    def foes_of(self, contender: Contender) -> list[Contender]:
        return self.standing(1 - contender.side)

    def friends_of(self, contender: Contender) -> list[Contender]:
        return [each for each in self.standing(contender.side) if each is not contender]

    @property
    def undeclared(self) -> list[Contender]:
        return [each for each in self.standing(HEROES) if each.is_hero and not each.declared]


@dataclass(frozen=True)
class Note:
    """One consequence of a turn. templates/nine-powers/contest.txt.j2 words each `kind`."""

    kind: str
    who: str
    amount: int = 0
    text: str = ""
    dice: tuple[int, ...] = ()
    success: bool = False


@dataclass(frozen=True)
class Turn:
    """An `action` of None is what goes on at the start of a round."""

    who: str
    action: Action | None
    notes: tuple[Note, ...]
    skill: Skill | None = None
    difficulty: Difficulty | None = None
    whom: str = ""
    pool: tuple[int, ...] = ()
    dice: tuple[int, ...] = ()
    success: bool = True


@dataclass(frozen=True)
class Round:
    number: int
    turns: tuple[Turn, ...]
