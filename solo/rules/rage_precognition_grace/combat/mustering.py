"""Giving numbers to opponents, from what a story knows of them and the words that a user adds."""

import re
from dataclasses import replace

from solo.errors import SoloError, suggest
from solo.rules.game import Opponent
from solo.rules.rage_precognition_grace.book import Book, plain
from solo.rules.rage_precognition_grace.combat.figures import Body, Figure
from solo.rules.rage_precognition_grace.ratings import OTHERS
from solo.rules.rage_precognition_grace.records import Frame, Hands, Spell, Trait
from solo.rules.rage_precognition_grace.rolls import modifier
from solo.rules.rage_precognition_grace.sheet import WIZARD, Sheet, as_sheet, changed
from solo.rules.vocabulary import Build, Competence

FIGURES = ("cv", "strength", "toughness")
UNHOLY, FLYING = "unholy", "flying"


def mustered(book: Book, opponent: Opponent, *, is_ours: bool) -> Figure:
    words = [detail.casefold() for detail in opponent.details]
    details = [word for word in words if word not in (UNHOLY, FLYING)]
    if opponent.sheet:
        if details:
            raise SoloError(f"{opponent.name} has a sheet, so '{details[0]}' cannot be added.", "Change the sheet.")
        sheet, body = replace(as_sheet(opponent.sheet), name=opponent.name), None
    else:
        sheet, body = _of_competence(book, opponent, [Competence(word) for word in details if word in list(Competence)])
        for detail in (word for word in details if word not in list(Competence)):
            sheet, body = _with_detail(book, sheet, body, detail)
    return Figure(sheet=sheet, body=body, is_ours=is_ours, is_unholy=UNHOLY in words, has_wings=FLYING in words)


def _of_competence(book: Book, opponent: Opponent, named: list[Competence]) -> tuple[Sheet, Body]:
    """A story's own numbers for them are kept, since the user may have edited those."""
    stats = book.ratings.stats(named[-1] if named else opponent.competence, opponent.skills)
    if opponent.stats and opponent.stats.meters.keys() >= stats.meters.keys() and OTHERS in opponent.stats.skills:
        stats = opponent.stats
    frame, meters = book.ratings.record(Frame, "builds", opponent.build or Build.PLAIN), stats.meters
    rage, precognition, grace = max(1, meters["Rage"] + frame.rage), meters["Precognition"], meters["Grace"]
    return Sheet(name=opponent.name, race="", type="", rage=rage, precognition=precognition, grace=grace), Body(
        cv=meters["CV"] + frame.cv,
        strength=meters["Strength"] + frame.strength,
        toughness=meters["Toughness"] + frame.toughness,
        skills=stats.skills,
        is_creature=opponent.build is not None,
        abilities=opponent.abilities,
    )


def _with_detail(book: Book, sheet: Sheet, body: Body, detail: str) -> tuple[Sheet, Body]:
    if found := re.fullmatch(r"(.+?) ?([+-]?[0-9]{1,3})", detail):
        name, number = plain(found[1]), int(found[2])
        if name in list(Trait) and number > 0:
            nimbler = modifier(number) - modifier(sheet.grace) if name == Trait.GRACE else 0
            return changed(sheet, name, number), replace(body, cv=body.cv + nimbler)
        if name in FIGURES and (number >= 0 or name == "strength"):
            return sheet, replace(body, **{name: number})  # type: ignore[arg-type]
        if (skill := book.skills.get(name)) and skill.is_general:
            return sheet, replace(body, skills=body.skills | {skill.key: number})
    if weapon := book.weapons.get(detail):
        strength = weapon.strength + (weapon.hands is Hands.EITHER)
        return replace(sheet, weapon=weapon.key), replace(body, strength=strength)
    if armor := book.armor.get(detail):
        slower = modifier(sheet.grace) - modifier(sheet.grace - armor.encumbrance)
        return sheet, replace(body, toughness=armor.toughness, cv=body.cv - slower)
    if spell := book.spells.get(detail):
        skills = {WIZARD: max(0, *body.skills.values())} | body.skills
        return replace(sheet, spells=(*sheet.spells, spell.key)), replace(body, skills=skills)
    known = [*Competence, UNHOLY, FLYING, *(each.key for each in (*book.weapons, *book.armor, *book.spells))]
    usual = "Give a competence, a weapon, armor, a spell, unholy, flying, or a number like 'rage 12' or 'cv 9'."
    raise SoloError(f"'{detail}' says nothing that these rules know of {sheet.name}.", suggest(detail, known, usual))


def monster(book: Book, master: Figure, spell: Spell) -> Figure:
    name = book.say("lines", "monster", person=master.name)
    sheet = Sheet(name=name, race="", type="", rage=spell.wounds, precognition=0, grace=0)
    body = Body(cv=spell.cv, strength=spell.strength, toughness=spell.toughness, skills={OTHERS: 0}, is_creature=True)
    return Figure(sheet=sheet, body=body, is_ours=master.is_ours, at=master.at, master=master.name)
