"""Bringing heroes, people and creatures into a contest."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo.errors import SoloError, suggest
from solo.rules.game import Hero, Opponent
from solo.rules.nine_powers_diceless.book import Arena, Armor, Body, Book
from solo.rules.nine_powers_diceless.contest.model import CLOSE, OBSERVING, RANGED, Fighter, Fray, Stance
from solo.rules.nine_powers_diceless.sheet import MOST_MODIFIER, Grip, Sheet, Size, as_sheet
from solo.rules.nine_powers_diceless.skills import HIGHEST_RATING, Use, find_use, use_of
from solo.rules.vocabulary import Competence, Contest, Skill, find_skill

SIZES = {f"{size} weapon": size for size in (Size.SMALL, Size.LONG)}
WILY = (Competence.EXPERT, Competence.MASTER)


def begun(
    book: Book,
    kind: Contest,
    heroes: Sequence[Hero],
    allies: Sequence[Opponent],
    foes: Sequence[Opponent],
    skills: Sequence[Skill],
    edge: int,
) -> Fray:
    decisive = tuple(map(use_of, skills))
    attacks = tuple(dict.fromkeys((*decisive, *book.one(Arena, kind).attacks)))
    fighters = [Fighter(sheet=as_sheet(hero), is_ours=True, is_hero=True, attacks=attacks) for hero in heroes]
    fighters += [_fighter(book, each, kind, attacks, ours=True) for each in allies]
    fighters += [_fighter(book, each, kind, attacks, ours=False) for each in foes]
    if fallen := next((each for each in fighters if not each.is_standing), None):
        raise SoloError(f"{fallen.name} is defeated already.", "Rest first, with `solo rest`.")
    builds = [None] * len(heroes) + [each.build for each in (*allies, *foes)]
    grades = [
        max(book.one(Armor, each.sheet.armor).grade, book.one(Body, build).grade if build else 0)
        for each, build in zip(fighters, builds, strict=True)
    ]
    ours = len(heroes) + len(allies)
    heaviest_foe = {True: max(grades[ours:]), False: max(grades[:ours])}
    padded = (
        replace(each, padding=max(0, grade - heaviest_foe[each.is_ours]) if kind is Contest.PHYSICAL else 0)
        for each, grade in zip(fighters, grades, strict=True)
    )
    return with_sheets(Fray(kind, tuple(padded), decisive, edge), heroes)


def with_sheets(fray: Fray, party: Sequence[Hero]) -> Fray:
    """A hero's preparation and reserve pass from the sheet into the contest, and their life story stays behind."""
    sheets, fighters, reserve = {hero.name: as_sheet(hero) for hero in party}, [], fray.our_reserve
    for fighter in fray.fighters:
        if fighter.is_hero and (sheet := sheets.get(fighter.name)):
            reserve += sheet.reserve
            carried = replace(fighter.carried, advantage=MOST_MODIFIER) if sheet.prepared else fighter.carried
            bare = replace(sheet, description="", background=(), ties=(), threads=(), prepared=False, reserve=0)
            fighter = replace(fighter, sheet=bare, carried=carried)
        fighters.append(fighter)
    return replace(fray, fighters=tuple(fighters), our_reserve=reserve)


def _fighter(book: Book, who: Opponent, kind: Contest, attacks: tuple[Use, ...], *, ours: bool) -> Fighter:
    details = [detail.casefold() for detail in who.details]
    levels = [Competence(detail) for detail in details if detail in list(Competence)]
    competence = levels[-1] if levels else who.competence
    if who.sheet and levels:
        raise SoloError(f"{who.name} has a sheet, which says how able they are.", f"Leave out '{competence}'.")
    # Whatever their trade, a person who is set against the heroes is second best at the matter in hand.
    suited = tuple(filter(None, map(find_skill, attacks)))
    strengths = who.skills if who.build else (*who.skills[:1], *suited[:1], *who.skills[1:], *suited)
    stats = who.stats if who.stats and not levels else book.rules.stats(competence, strengths)
    sheet = Sheet(name=who.name, weapon="weapon", skills=stats.skills, talents=stats.talents)
    if who.build and (toughness := book.one(Body, who.build).toughness):
        sheet = replace(sheet, talents=sheet.talents | {Use.WRESTLE.skill: sheet.talent(Use.WRESTLE) + toughness})
    natural = [use for use in map(use_of, who.skills) if use not in OBSERVING]
    is_beast = bool(who.build) and kind is Contest.PHYSICAL
    fighter = Fighter(
        sheet=replace(as_sheet(who.sheet), name=who.name) if who.sheet else sheet,
        is_ours=ours,
        is_wily=competence in WILY and not who.build,
        attacks=tuple(dict.fromkeys((*attacks, *natural[:is_beast]))),
        abilities=who.abilities if is_beast else (),
    )
    rated: list[Use] = []
    for detail in (each for each in details if each not in list(Competence)):
        fighter = _detailed(book, fighter, detail, rated)
    # Whoever is given ratings contends with those: the ones that suit the contest, if any do.
    barred = (*OBSERVING, *(CLOSE + RANGED) * (kind is not Contest.PHYSICAL))
    chosen = [use for use in rated if use not in barred]
    usual = [use for use in chosen if use.skill in (each.skill for each in attacks)]
    return replace(fighter, attacks=tuple(usual or chosen) or fighter.attacks)


def _detailed(book: Book, fighter: Fighter, detail: str, rated: list[Use]) -> Fighter:
    """`rated` gains each skill that is given a rating."""
    sheet, suits = fighter.sheet, [each.key for each in book.every(Armor)]
    found = re.fullmatch(r"(\S+)( talent)? ([0-9]{1,9})", detail)
    if found and (use := find_use(found[1])):
        if (rating := int(found[3])) > HIGHEST_RATING:
            raise SoloError(f"Ratings run from 0 to {HIGHEST_RATING}, and '{detail}' is beyond that.", "Lower it.")
        if found[2]:
            skills = sheet.skills | {use.skill: max(rating, sheet.skills[use.skill])}
            sheet = replace(sheet, skills=skills, talents=sheet.talents | {use.skill: rating})
        else:
            rated.append(use)
            talents = {name: min(each, rating) if name == use.skill else each for name, each in sheet.talents.items()}
            sheet = replace(sheet, skills=sheet.skills | {use.skill: rating}, talents=talents)
    elif detail in (Stance.EVEN, Stance.AGGRESSIVE, Stance.CAUTIOUS):
        return replace(fighter, temper=Stance(detail))
    elif detail in suits:
        sheet = replace(sheet, armor=detail)
    elif detail in list(Grip):
        sheet = replace(sheet, grip=Grip(detail))
    elif detail in SIZES:
        sheet = replace(sheet, weapon_size=SIZES[detail])
    elif detail in ("dice", "unarmed"):
        sheet = replace(sheet, dice=True) if detail == "dice" else replace(sheet, weapon="")
    else:
        known = [*Competence, "melee 3", "melee talent 1", "even", "aggressive", "cautious", *suits, *Grip, *SIZES]
        raise SoloError(f"'{detail}' says nothing of {fighter.name}.", suggest(detail, [*known, "unarmed", "dice"]))
    return replace(fighter, sheet=sheet)
