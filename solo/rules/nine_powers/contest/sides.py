"""Bringing heroes and opponents into a contest, and heroes out of it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo.dice.roller import Roller
from solo.errors import SoloError, suggest
from solo.rules.common.fights import named_apart
from solo.rules.game import Opponent
from solo.rules.nine_powers.book import Arena, Body, Book, Feat, plain_key
from solo.rules.nine_powers.contest.model import FOES, HEROES, Condition, Contender, Out, Struggle
from solo.rules.nine_powers.ratings import BUFFERS, LARGEST_POOL
from solo.rules.nine_powers.sheet import (
    BUFFER_POINTS,
    HIGHEST_RATING,
    Sheet,
    armor_rating,
    as_sheet,
    current,
    modifiers,
    with_meters,
)
from solo.rules.nine_powers.states import State
from solo.rules.nine_powers.upkeep import Blow, roll_wound
from solo.rules.vocabulary import SKILLS, Competence, Contest, Skill, find_skill

MARKS = ("shield", "two handed", "fearless", "speed")
LIMITS = {"armor": (0, LARGEST_POOL), "social armor": (0, LARGEST_POOL), "extra damage": (0, 9)}
LIMITS |= dict.fromkeys(BUFFERS, (1, 99)) | dict.fromkeys(BUFFERS.values(), (0, 99))
BLOWS = {Contest.PHYSICAL: Blow.MELEE, Contest.SOCIAL: Blow.SOCIAL, Contest.CRAFTING: Blow.CRAFTING}


def begin(
    book: Book,
    kind: Contest,
    heroes: Sequence[Sheet],
    others: tuple[Sequence[Opponent], Sequence[Opponent]],
    skills: Sequence[Skill] = (),
    first: int | None = None,
    *,
    ambush: bool = False,
) -> Struggle:
    """`others` are the allies and the foes. `skills` can win it for the heroes' side, besides the usual ones."""
    arena = book.one(Arena, "contest", kind)
    attacks = tuple(dict.fromkeys((*skills, *arena.attacks)))
    everyone = [from_sheet(book, sheet, HEROES, attacks) for sheet in heroes]
    for index, other in enumerate(named_apart([*others[HEROES], *others[FOES]], heroes)):
        side = HEROES if index < len(others[HEROES]) else FOES
        everyone.append(_from_opponent(book, other, side, arena, attacks if side == HEROES else arena.attacks))
    for each in everyone:
        if not each.meters[arena.meter]:
            mend = "Use `solo replenish` first." if arena.meter == "wealth" else "Rest first."
            raise SoloError(f"{each.name} has no {arena.meter} left for a {kind} contest.", mend)
        if ambush and each.side != first:
            each.conditions = tuple(Condition(State.UNAWARE, foe.name, 1) for foe in everyone if foe.side == first)
    return Struggle(kind=kind, meter=arena.meter, contenders=tuple(everyone), first=first)


def from_sheet(book: Book, sheet: Sheet, side: int, attacks: tuple[Skill, ...]) -> Contender:
    meters = current(book, sheet)
    return Contender(
        name=sheet.name,
        kind=sheet.name,
        side=side,
        is_hero=True,
        skills=sheet.skills,
        talents=sheet.talents,
        meters=meters,
        refill={buffer: meters[buffer] for buffer in BUFFERS.values()},
        attacks=attacks,
        armor=armor_rating(book, sheet),
        social_armor=sheet.social_armor,
        shield=sheet.shield,
        two_handed=sheet.two_handed,
        speed=any(thing.speed for thing in sheet.inventory),
        dice_for={skill: dice for skill in Skill if (dice := tuple(modifiers(book, sheet, skill).values()))},
        special_dice={
            t.skill.full_name: t.special_dice for t in sorted(sheet.inventory, key=lambda t: t.special_dice) if t.skill
        },
        feat=book.one(Feat, "feat", sheet.feat).effect if sheet.feat else None,
        runeblocks=sheet.runeblocks,
    )


def _from_opponent(book: Book, opponent: Opponent, side: int, arena: Arena, attacks: tuple[Skill, ...]) -> Contender:
    """Anyone but a creature whose numbers are not known is best at this kind of contest."""
    details = [plain_key(detail) for detail in opponent.details]
    if opponent.sheet:
        made = replace(from_sheet(book, as_sheet(opponent.sheet), side, attacks), is_hero=False, name=opponent.name)
    else:
        level = next((Competence(word) for word in details if word in list(Competence)), None)
        best = opponent.skills if opponent.build else (arena.attacks[0], *opponent.skills, *arena.attacks)
        stats = book.ratings.stats(level or opponent.competence, best)
        stats = opponent.stats if opponent.stats and not level else stats
        made = Contender(
            name=opponent.name,
            kind=opponent.kind,
            side=side,
            skills=dict.fromkeys(SKILLS, 1) | stats.skills,
            talents=dict(stats.talents),
            meters=dict.fromkeys(BUFFERS, 1) | stats.meters | dict.fromkeys(BUFFERS.values(), BUFFER_POINTS),
            refill={},
            attacks=attacks,
        )
    if opponent.build:
        body = book.one(Body, "build", opponent.build)
        made.is_monster, made.abilities, made.attacks = True, opponent.abilities, opponent.skills[:1] or attacks
        made.armor, made.two_handed, made.extra_damage = body.armor, body.two_handed, body.extra_damage
        made.meters["fortitude"] = body.fortitude
    for detail in details:
        if detail not in list(Competence):
            _apply(made, detail)
    made.refill = {buffer: made.meters[buffer] for buffer in BUFFERS.values()}
    return made


def _apply(made: Contender, detail: str) -> None:
    """A mark such as `shield`, or a number such as `armor 2`, `Melee 3` or `Melee talent 1`."""
    if detail in MARKS:
        setattr(made, detail.replace(" ", "_"), True)
        return
    found = re.fullmatch(r"(.*?)[ =:]*([0-9]{1,4})", detail)
    what, value = (found[1], int(found[2])) if found else (detail, -1)
    skill = find_skill(what.removesuffix(" talent"))
    if not skill and what not in LIMITS:
        otherwise = f"Give {', '.join((*Competence, *MARKS))}, or a number like 'armor 2' or 'Melee 3'."
        raise SoloError(
            f"'{detail}' says nothing known about {made.name}.",
            suggest(what, [*Competence, *MARKS, *LIMITS, *Skill], otherwise),
        )
    low, high = LIMITS.get(what, (1, HIGHEST_RATING))
    if not low <= value <= high:
        raise SoloError(
            f"The {what} of {made.name} must be from {low} to {high}.", f"Write it like '{what} {max(low, 2)}'."
        )
    if skill and what.endswith(" talent"):
        made.talents = made.talents | {skill.full_name: value}
    elif skill:
        made.skills = made.skills | {skill.full_name: value}
    elif what in made.meters:
        made.meters[what] = value
    else:
        setattr(made, what.replace(" ", "_"), value)


def refreshed(book: Book, struggle: Struggle, party: Sequence[Sheet]) -> Struggle:
    """With the heroes as their sheets now stand, since those can be corrected between rounds."""
    sheets = {sheet.name: sheet for sheet in party}

    def fresh(old: Contender) -> Contender:
        if not old.is_hero or old.name not in sheets:
            return old
        new = from_sheet(book, sheets[old.name], old.side, old.attacks)
        new.refill = {buffer: max(points, new.meters[buffer]) for buffer, points in old.refill.items()}
        kept = ("conditions", "declared", "last", "sustaining", "hurt_in", "out")
        return replace(new, **{key: getattr(old, key) for key in kept})

    return replace(struggle, contenders=tuple(map(fresh, struggle.contenders)))


def sheet_after(book: Book, struggle: Struggle, sheet: Sheet, roller: Roller) -> Sheet:
    """When it is over the buffers come back, and a hero who was beaten has a wound."""
    hero = struggle.named(sheet.name)
    if not struggle.outcome:
        return with_meters(book, sheet, hero.meters)
    if hero.out is Out.BEATEN:
        blow = Blow.SOCIAL if hero.meters[struggle.meter] and not hero.meters["composure"] else BLOWS[struggle.kind]
        sheet = replace(sheet, wounds=(*sheet.wounds, roll_wound(book, blow, None, roller, roller)))
    return with_meters(book, sheet, hero.meters | hero.refill)
