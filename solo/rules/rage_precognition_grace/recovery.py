"""Harm that a story does, and healing by rest."""

from collections.abc import Sequence
from dataclasses import replace

from solo.dice.roller import Roller
from solo.rules.rage_precognition_grace import rolls
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.checks import hero_parts
from solo.rules.rage_precognition_grace.ratings import Toll
from solo.rules.rage_precognition_grace.sheet import Sheet, healed
from solo.rules.vocabulary import Cost

CAMP_NIGHTS = 3
HERBALIST = "Herbalist"


def harmed(book: Book, sheet: Sheet, cost: Cost, points: int) -> Sheet:
    """A story's costs stop at Rage 0, so they never kill."""
    amount = points * book.ratings.record(Toll, "costs", cost).amount
    if cost is Cost.PURSE:
        return replace(sheet, coins=max(0, sheet.coins - amount))
    if cost is Cost.BODY:
        wounded = replace(sheet, wounds=sheet.wounds + min(amount, max(0, sheet.rage_left)))
        return wounded if amount > 0 else healed(sheet, -amount)
    if cost is Cost.MIND:
        burned = replace(sheet, burn=min(sheet.burn + amount, sheet.precognition))
        return burned if amount > 0 else healed(sheet, 0, -amount)
    return sheet


def rested(book: Book, sheet: Sheet) -> Sheet:
    """A story's rest, which brings round anyone who is alive."""
    if sheet.is_dead:
        return sheet
    woken = replace(sheet, wounds=min(sheet.wounds, sheet.rage), active=(), revived=False)
    return healed(woken, max(1, book.house("rest")), sheet.burn)


def night(
    book: Book, resting: Sequence[Sheet], roller: Roller, *, at_an_inn: bool, is_fed: bool
) -> tuple[list[Sheet], list[str]]:
    """One night by the rulebook, and what the best herbalist among them did in it."""
    nurses = [each for each in resting if HERBALIST in (*each.skills, *each.knacks) and not each.is_down]
    skill = {each.name: sum(hero_parts(book, each, HERBALIST).values()) for each in nurses}
    nurse, woken, lines = max(skill, key=skill.__getitem__, default=None), [], []
    for sheet in resting:
        if sheet.is_dead or sheet.revived:
            woken.append(replace(sheet, nights_dead=sheet.nights_dead + sheet.is_dead, revived=False, active=()))
            continue
        nights = sheet.camp_nights + (not at_an_inn)
        sheet = healed(sheet, at_an_inn or nights >= CAMP_NIGHTS, sheet.burn * is_fed)
        if nurse and sheet.wounds:
            roll = rolls.roll(roller, skill[nurse])
            points = min(sheet.wounds, sum(rolls.exploding(roller))) if roll.passes else 0
            key = "nursed" if points else "not-nursed"
            lines.append(book.say("lines", key, person=nurse, foe=sheet.name, roll=roll, number=points))
            sheet = healed(sheet, points)
        woken.append(replace(sheet, camp_nights=nights % CAMP_NIGHTS if sheet.wounds else 0, active=()))
    return woken, lines
