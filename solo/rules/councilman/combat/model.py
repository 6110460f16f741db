"""Who is in a contest, and the ways in which they can attack and defend."""

from dataclasses import dataclass, replace
from enum import StrEnum

from solo.rules.councilman.book import Book
from solo.rules.councilman.checks import Effort, Feat, Task, plain_effort, task_for
from solo.rules.councilman.sheet import Item, Sheet
from solo.rules.councilman.terms import Use
from solo.rules.game import Ability
from solo.rules.vocabulary import Contest, Skill

SKILL_DIE, FIST_DIE = 8, 4


class State(StrEnum):
    STANDING = "standing"
    # At 0 Life, and yet to choose among the three kinds of defeat.
    DEFEATED = "defeated"
    UNSTABLE = "unstable"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"
    # Beaten in a contest that does not touch Life, or left for dead in an adventure.
    OUT = "out"
    FLED = "fled"
    YIELDED = "yielded"

    @property
    def can_act(self) -> bool:
        return self in (State.STANDING, State.UNSTABLE)

    @property
    def is_in_it(self) -> bool:
        return self.can_act or self is State.DEFEATED


@dataclass(frozen=True)
class Fighter:
    """`resolve` stands in for Life outside a fight. `peril` is how many steps harder it has become to stay alive.

    `hampered` are Decreases on the next roll. A creature has `abilities` left, and is `guarded` until that round ends.
    """

    name: str
    is_foe: bool = False
    is_hero: bool = False
    state: State = State.STANDING
    resolve: int = 0
    peril: int = 0
    hampered: int = 0
    guarded: int = 0
    abilities: tuple[Ability, ...] = ()


@dataclass(frozen=True)
class Fight:
    """Everyone has a sheet, the heroes first. `round` is the last one played. One that `spares` lets no hero die."""

    kind: Contest
    fighters: tuple[Fighter, ...]
    sheets: tuple[Sheet, ...]
    skills: tuple[Skill, ...] = ()
    edge: int = 0
    round: int = 0
    spares: bool = False


@dataclass(frozen=True)
class Means:
    """A weapon in one of its uses, or a skill. `deed` is how a story tells of it."""

    name: str
    task: Task
    deed: str
    dice: int = 1
    sides: int = SKILL_DIE
    attack: int = 0
    reach: bool = False
    # For how many rounds it is used from too far off to be answered by hand.
    range: int = 0
    feat: Feat | None = None

    def effort(self, book: Book, sheet: Sheet) -> Effort:
        effort = plain_effort(book, sheet, self.task, self.feat).without_a_table()
        return replace(effort, bonuses=effort.bonuses | {"weapon": self.attack})

    def promise(self, sheet: Sheet) -> float:
        """A rough worth, for choosing among them."""
        return 1.5 * (self.task.rating(sheet) + self.attack) + self.average(sheet, self.dice)

    def average(self, sheet: Sheet, dice: int) -> float:
        return dice * (self.sides + 1) / 2 + sheet.bonus(self.task.attribute)


def _wielded(book: Book, item: Item, use: Use) -> Means:
    is_melee = use is Use.MELEE
    return Means(
        item.name + f" ({use})" * (use is not item.attacks[0]),
        Task(item.attribute, book.pairing(Skill.MELEE if is_melee else Skill.SHOOT).specialization),
        "strike" if is_melee else "shoot",
        *item.damage(use),
        attack=item.attack,
        reach=item.reach and is_melee,
        range=0 if is_melee else 1 + item.far,
    )


def means_of(book: Book, fight: Fight, sheet: Sheet, *, is_foe: bool) -> list[Means]:
    """The most promising first. The story's own skills serve only the heroes' side."""
    deed = {Contest.PHYSICAL: "outdo", Contest.SOCIAL: "argue", Contest.CRAFTING: "craft"}[fight.kind]
    skills = dict.fromkeys((*(() if is_foe else fight.skills), *book.arena(fight.kind).attacks))
    found = [Means(skill.value, task_for(book, skill), deed) for skill in skills]
    if fight.kind is Contest.PHYSICAL:
        weapons = [_wielded(book, item, use) for item in sheet.in_use for use in item.attacks]
        fists = Means(book.say("fists"), task_for(book, Skill.WRESTLE), "wrestle", sides=FIST_DIE)
        found = [*(weapons or [fists]), *found]
    return sorted(found, key=lambda means: -means.promise(sheet))


def defence_of(book: Book, kind: Contest, sheet: Sheet) -> Effort:
    task = max((task_for(book, skill) for skill in book.arena(kind).guards), key=lambda each: each.rating(sheet))
    effort = plain_effort(book, sheet, task).without_a_table()
    return replace(effort, bonuses=effort.bonuses | {"defend": sheet.defend * (kind is Contest.PHYSICAL)})
