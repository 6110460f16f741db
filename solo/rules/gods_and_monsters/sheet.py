"""A character, and what can be read off one. People and creatures in a contest have the same sheet as heroes."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from solo.rules.common.adventurer import Adventurer
from solo.rules.game import Hero
from solo.rules.gods_and_monsters.book import CONCENTRATION, Archetype, Book
from solo.rules.gods_and_monsters.scores import Ability, Reaction
from solo.rules.vocabulary import Skill

MENTAL = (Ability.CHARISMA, Ability.INTELLIGENCE, Ability.WISDOM)
ORDINARY = 10


class State(StrEnum):
    """From best to worst."""

    AWAKE = "awake"
    SEMI_CONSCIOUS = "semi-conscious"
    UNCONSCIOUS = "unconscious"
    SHOCK = "shock"
    DYING = "dying"


@dataclass(frozen=True)
class Weapon:
    name: str = "fists"
    die: int = 3
    skill: Skill = Skill.MELEE
    cost: int = 0


@dataclass(frozen=True)
class Loss:
    verve: int = 0
    survival: int = 0
    injuries: int = 0

    @property
    def total(self) -> int:
        return self.verve + self.survival + self.injuries

    def __add__(self, other: "Loss") -> "Loss":
        return Loss(self.verve + other.verve, self.survival + other.survival, self.injuries + other.injuries)


@dataclass(frozen=True)
class Affliction:
    """A chronic ailment: how often it has taken effect, and how many rolls to throw it off have failed."""

    name: str
    doses: int = 1
    faded: int = 0


@dataclass(frozen=True, kw_only=True)
class Sheet(Adventurer):
    """`survival` and `verve` are what is left. The `gained_` ones were rolled on reaching levels.

    `phantasmal` is the part of what has been lost that an illusion took. Skills are keyed in lower case.
    """

    abilities: dict[str, int]
    archetype: Archetype | None = None
    level: int = 1
    age: int = 20
    survival: int = 0
    verve: int = 0
    gained_survival: int = 0
    gained_verve: int = 0
    injuries: int = 0
    old_injuries: int = 0
    state: State = State.AWAKE
    concentrating: bool = False
    armor: str = "none"
    shield: bool = False
    ailments: tuple[Affliction, ...] = ()
    skills: dict[str, int] = field(default_factory=dict)
    weapon: Weapon = Weapon()
    phantasmal: Loss = Loss()

    @property
    def is_awake(self) -> bool:
        return self.state is State.AWAKE

    @property
    def all_injuries(self) -> int:
        return self.injuries + self.old_injuries

    @property
    def endurance(self) -> int:
        return self.abilities[Ability.ENDURANCE]

    def skill(self, skill: Skill) -> int:
        return self.skills.get(skill.lower(), 0)


def as_sheet(hero: Hero) -> Sheet:
    assert isinstance(hero, Sheet)
    return hero


def ordinary(book: Book) -> Sheet:
    """Who acts when no hero is given."""
    abilities = {each.value: ORDINARY for each in Ability}
    return refreshed(book, Sheet(name=book.say("lines", "someone"), abilities=abilities))


def most_survival(book: Book, sheet: Sheet) -> int:
    return max(1, book.figure("survival") + book.major(sheet.endurance)) + sheet.gained_survival


def most_verve(book: Book, sheet: Sheet) -> int:
    if sheet.archetype is None:
        return 0
    rule = book.archetype(sheet.archetype)
    contributed = book.minor(sheet.abilities[rule.ability]) + book.minor(sheet.abilities[rule.verve])
    return max(0, book.figure("verve") + contributed) + sheet.gained_verve


def refreshed(book: Book, sheet: Sheet) -> Sheet:
    return replace(sheet, survival=most_survival(book, sheet), verve=most_verve(book, sheet))


def refitted(book: Book, old: Sheet, new: Sheet) -> Sheet:
    """After a change to what survival and verve rest on, as much of each is missing as before."""
    survival = old.survival + most_survival(book, new) - most_survival(book, old)
    verve = old.verve + most_verve(book, new) - most_verve(book, old)
    return replace(new, survival=max(0, survival), verve=max(0, verve))


def score(book: Book, sheet: Sheet, on: Ability | Reaction) -> int:
    if isinstance(on, Ability):
        return sheet.abilities[on]
    is_own = sheet.archetype is not None and book.archetype(sheet.archetype).reaction is on
    return book.reaction(sheet.abilities, sheet.level, on, is_own=is_own)


def hindrance(book: Book, sheet: Sheet, on: Ability | Reaction) -> int:
    """The penalty that ailments put on this roll."""
    names = (on, CONCENTRATION) if on in MENTAL else (on,)
    known = [each for each in sheet.ailments if each.name in book.ailments]
    return sum(each.doses for each in known for name in names if name in book.ailments[each.name].hinders)


def movement(book: Book, sheet: Sheet) -> int:
    return book.movement(sheet.abilities) // (2 if sheet.concentrating else 1)


def attack_bonus(book: Book, sheet: Sheet, skill: Skill) -> int:
    ability = sheet.abilities[book.ability_behind(skill)]
    return book.attack(ability, sheet.level, is_warrior=sheet.archetype is Archetype.WARRIOR) + sheet.skill(skill)


def damage_bonus(book: Book, sheet: Sheet, skill: Skill) -> int:
    return book.minor(sheet.abilities[book.ability_behind(skill)])


def defense(book: Book, sheet: Sheet) -> int:
    agility = book.major(sheet.abilities[Ability.AGILITY])
    worn = book.armor(sheet.armor).defense + sheet.shield * book.house("shield")
    return worn + (agility if sheet.is_awake else min(agility, 0)) - sheet.concentrating * book.figure("concentrating")
