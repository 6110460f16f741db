"""Who is in a contest, and how it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from solo.errors import SoloError, suggest
from solo.rules.common.forecast import Outcome
from solo.rules.custom.book import Book
from solo.rules.custom.house import Arena, Number
from solo.rules.custom.sheet import Sheet, as_sheet
from solo.rules.custom.source import find
from solo.rules.game import Ability, Opponent
from solo.rules.vocabulary import Build, Competence, Contest, Skill


@dataclass(frozen=True, kw_only=True)
class Contender:
    """`points` are what is left of the meter at stake. `tool`, `armor` and `next_roll` are in steps."""

    name: str
    is_ours: bool
    is_hero: bool = False
    stat: str
    stats: dict[str, int] = field(default_factory=dict)
    deed: str
    points: int
    most: int
    tool: int = 0
    armor: int = 0
    next_roll: int = 0
    prepared: bool = False
    guarding: bool = False
    abilities: tuple[Ability, ...] = ()
    out: Outcome | None = None


@dataclass(frozen=True)
class Clash:
    """The side that has the `edge` goes first, and has a bonus for that many rounds."""

    kind: Contest
    contenders: tuple[Contender, ...]
    edge: int = 0
    round: int = 0

    def standing(self, *, ours: bool) -> list[Contender]:
        return [each for each in self.contenders if each.is_ours == ours and not each.out]

    def called(self, name: str) -> Contender:
        return next(each for each in self.contenders if each.name == name)


def of_hero(book: Book, arena: Arena, sheet: Sheet, skills: Sequence[Skill]) -> Contender:
    """They attack with the best stat that the contest allows."""
    skill = max((*skills, *arena.skills), key=lambda each: (sheet.stats[book.skills[each]], sheet.has_tool_for(each)))
    meter = book.costs[arena.cost].meter
    return Contender(
        name=sheet.name,
        is_ours=True,
        is_hero=True,
        stat=book.skills[skill],
        stats=sheet.stats,
        deed=arena.deed if skill in arena.skills else "outdo",
        points=sheet.meters[meter],
        most=book.scale.full(sheet.stats)[meter],
        tool=sheet.has_tool_for(skill) * book.house[Number.TOOL],
        prepared=sheet.prepared,
    )


def of_opponent(book: Book, arena: Arena, opponent: Opponent, *, is_ours: bool) -> Contender:
    """Their details may give a competence, and the score of any stat or meter."""
    scale, toll = book.scale, book.costs[arena.cost]
    competence, given = None, {}
    for detail in opponent.details:
        found = re.fullmatch(r"(.+) ([+-]?[0-9]{1,6})", detail)
        if found and (name := find(found[1], (*scale.stats, *scale.meters))):
            given[name] = int(found[2])
        elif level := find(detail, Competence):
            competence = Competence(level)
        else:
            known = [*Competence, *(f"{name} {scale.middle}" for name in scale.stats), f"{toll.meter} 3"]
            raise SoloError(f"'{detail}' says nothing known of {opponent.name}.", suggest(detail, known))
    usual = book.stats(competence or opponent.competence, opponent.skills or arena.skills)
    stats, points = usual.skills, usual.meters[toll.meter]
    if opponent.sheet:
        stats, points = as_sheet(opponent.sheet).stats, as_sheet(opponent.sheet).meters[toll.meter]
    elif opponent.stats and not competence:
        # The adventure may have been written before the rules file was last changed.
        stats, points = stats | opponent.stats.skills, opponent.stats.meters.get(toll.meter, points)
    stats = {name: given.get(name, stats[name]) for name in scale.stats}
    is_fight = arena.key is Contest.PHYSICAL
    body = book.house.body((is_fight and opponent.build) or Build.PLAIN)
    points = max(1, given.get(toll.meter, points + body.hits * toll.points))
    return Contender(
        name=opponent.name,
        is_ours=is_ours,
        stat=max((book.skills[skill] for skill in arena.skills), key=stats.__getitem__),
        stats=stats,
        deed=arena.deed,
        points=points,
        most=points,
        armor=body.armor,
        abilities=opponent.abilities if is_fight else (),
    )
