"""Who is in a contest, and how it stands."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

from solo.errors import SoloError, suggest
from solo.rules.game import Ability as Power
from solo.rules.game import Opponent
from solo.rules.gods_and_monsters.book import Book, BuildRule, plain_key
from solo.rules.gods_and_monsters.rolls import doublings
from solo.rules.gods_and_monsters.scores import Ability
from solo.rules.gods_and_monsters.sheet import Sheet, Weapon, as_sheet, movement
from solo.rules.vocabulary import Build, Competence, Contest, Effect, Skill

# The numbers that can follow an opponent's name, and the range of each.
DETAILS = {"armor": (0, 20), "survival": (1, 999), "damage": (2, 20), "movement": (1, 99), "group": (1, 9999)}
SMALLEST_DIE = 2


class Exit(StrEnum):
    FLED = "fled"
    YIELDED = "yielded"


@dataclass(frozen=True, kw_only=True)
class Contender:
    """`hide` and `swiftness` add to the sheet's defense and Movement. `marks` are effects, with the rounds left.

    `stance` is the move that shapes their defense until they next act.
    """

    sheet: Sheet
    is_hero: bool = False
    is_foe: bool = False
    most_survival: int = 0
    resolve: int = 0
    hide: int = 0
    swiftness: int = 0
    group: int = 1
    venom: str = ""
    powers: tuple[Power, ...] = ()
    marks: dict[str, int] = field(default_factory=dict)
    stance: str = ""
    exit: Exit | None = None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_in(self) -> bool:
        return self.sheet.is_awake and self.resolve > 0 and not self.exit

    def has(self, effect: Effect) -> bool:
        return effect in self.marks


@dataclass(frozen=True, kw_only=True)
class Bout:
    """`skills` can win it besides the usual ones. Only a `deadly` one has death rolls."""

    kind: Contest
    contenders: tuple[Contender, ...]
    skills: tuple[Skill, ...]
    edge: int
    deadly: bool
    rounds: int

    def called(self, name: str) -> Contender:
        return next(each for each in self.contenders if each.name == name)

    def facing(self, who: Contender) -> list[Contender]:
        return [each for each in self.contenders if each.is_in and each.is_foe != who.is_foe]


def bare(sheet: Sheet) -> Sheet:
    """Without its story, which the journal need not store again each round."""
    return replace(sheet, description="", background=(), ties=(), threads=())


def contender(book: Book, opponent: Opponent) -> Contender:
    competence, venom, given = _read_details(book, opponent)
    build = book.rule(BuildRule, "-world.builds", opponent.build or Build.PLAIN)
    if opponent.sheet:
        sheet = replace(bare(as_sheet(opponent.sheet)), name=opponent.name)
    else:
        rank, abilities = book.rank(competence), book.abilities_of(competence, opponent.skills)
        skill = Skill.MELEE if abilities[Ability.STRENGTH] >= abilities[Ability.AGILITY] else Skill.THROW
        sheet = Sheet(
            name=opponent.name,
            abilities=abilities,
            level=rank.level,
            survival=max(1, rank.survival * build.survival // 100),
            weapon=Weapon(die=max(SMALLEST_DIE, rank.die + build.die), skill=skill),
        )
    group = given.get("group", 1)
    survival = given.get("survival", sheet.survival) * (1 + doublings(group))
    return Contender(
        sheet=replace(
            sheet, survival=survival, weapon=replace(sheet.weapon, die=given.get("damage", sheet.weapon.die))
        ),
        most_survival=survival,
        resolve=book.house("resolve"),
        hide=given.get("armor", build.defense),
        swiftness=given["movement"] - movement(book, sheet) if "movement" in given else build.movement,
        group=group,
        venom=venom,
        powers=opponent.abilities,
    )


def _read_details(book: Book, opponent: Opponent) -> tuple[Competence, str, dict[str, int]]:
    """Someone who is named for an ailment, as a huge spider is, brings it."""
    ailments = {plain_key(key): key for key in book.ailments}
    competence, venom, given = opponent.competence, ailments.get(plain_key(opponent.kind), ""), {}
    for detail in opponent.details:
        word = plain_key(detail)
        found = re.fullmatch(r"([a-z]+) d?([0-9]{1,9})", detail.casefold())
        if word in list(Competence):
            competence = Competence(word)
        elif word in ailments:
            venom = ailments[word]
        elif found and found[1] in DETAILS:
            low, high = DETAILS[found[1]]
            if not low <= int(found[2]) <= high:
                raise SoloError(f"An opponent's {found[1]} is from {low} to {high}, not {found[2]}.", "Change it.")
            given[found[1]] = int(found[2])
        else:
            known = [*Competence, *(f"{key} N" for key in DETAILS), *book.ailments]
            raise SoloError(f"'{detail}' is not something that an opponent can be or have.", suggest(detail, known))
    return competence, venom, given
