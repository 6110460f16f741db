"""Losing verve and survival, taking injuries, staying conscious and alive, and getting it all back."""

from dataclasses import replace
from math import ceil

from solo.dice.roller import Roller
from solo.rules.gods_and_monsters.book import Archetype, Book
from solo.rules.gods_and_monsters.rolls import Record, Target
from solo.rules.gods_and_monsters.scores import Ability, Number, Reaction
from solo.rules.gods_and_monsters.sheet import Loss, Sheet, State, most_survival, most_verve, refreshed
from solo.rules.vocabulary import Cost
from solo.tables.english import counted

STILL_UP = (State.AWAKE, State.SEMI_CONSCIOUS)


def split(sheet: Sheet, damage: int, *, archetypal: bool = False) -> Loss:
    """Verve goes first, where it counts, and then survival. What is left over is injuries."""
    verve = min(sheet.verve, damage) if archetypal else 0
    survival = min(sheet.survival, damage - verve)
    return Loss(verve, survival, damage - verve - survival)


def lessened(sheet: Sheet, loss: Loss) -> Sheet:
    return replace(
        sheet,
        verve=sheet.verve - loss.verve,
        survival=sheet.survival - loss.survival,
        injuries=sheet.injuries + loss.injuries,
    )


def hurt(
    record: Record, sheet: Sheet, loss: Loss, dice: Roller | None = None, *, phantasm: bool = False, deadly: bool = True
) -> Sheet:
    """Take the loss, and make the rolls that new injuries call for. They are seeded unless `dice` are given."""
    dice, sheet = dice or record.roller, lessened(sheet, loss)
    if lost := [f"{points} {name}" for name, points in (("verve", loss.verve), ("survival", loss.survival)) if points]:
        record.say("loses", person=sheet.name, what=" and ".join(lost))
    if phantasm:
        sheet = replace(sheet, phantasmal=sheet.phantasmal + loss)
    if not loss.injuries:
        return sheet
    record.say("injured", person=sheet.name, what=counted(loss.injuries, "injury"))
    if sheet.state in STILL_UP and not record.react(sheet, Reaction.FORTITUDE, dice):
        sheet = _laid_low(record, sheet, State.UNCONSCIOUS)
    is_at_risk = deadly and sheet.all_injuries > sheet.survival and sheet.state is not State.DYING
    if is_at_risk and _fails_death_roll(record, sheet, dice):
        sheet = _laid_low(record, sheet, State.SHOCK if phantasm else State.DYING)
    return disillusioned(record, sheet) if sheet.state in (State.UNCONSCIOUS, State.SHOCK) else sheet


def struck(
    record: Record, sheet: Sheet, loss: Loss, dice: Roller | None = None, *, phantasm: bool = False, deadly: bool = True
) -> Sheet:
    """As `hurt`, by an attack, which may also break concentration."""
    sheet = hurt(record, sheet, loss, dice, phantasm=phantasm, deadly=deadly)
    if sheet.concentrating and not record.react(sheet, Reaction.EVASION, dice or record.roller):
        record.say("distracted", person=sheet.name)
        return replace(sheet, concentrating=False)
    return sheet


def _laid_low(record: Record, sheet: Sheet, state: State) -> Sheet:
    record.say(state, person=sheet.name)
    return replace(sheet, state=state, concentrating=False)


def _fails_death_roll(record: Record, sheet: Sheet, dice: Roller) -> bool:
    book = record.book
    if not record.roll(Target(book.say("lines", "guide"), "injuries", sheet.all_injuries, {}), dice).success:
        return False
    resisting = Target(sheet.name, Ability.ENDURANCE.value, sheet.endurance, {}).plus(
        injuries=-sheet.all_injuries,
        warrior=sheet.level * (sheet.archetype is Archetype.WARRIOR),
        unconscious=book.house("unconscious") * (not sheet.is_awake),
    )
    return not record.roll(resisting, dice).success


def disillusioned(record: Record, sheet: Sheet) -> Sheet:
    """Most phantasmal damage comes back, the worst of it first. Nobody wakes because of that."""
    book, taken = record.book, sheet.phantasmal
    if not taken.total:
        return sheet
    lasting = ceil(taken.total / book.figure("phantasm-share"))
    record.say("unreal", points=taken.total, count=lasting)
    injuries = min(taken.injuries, taken.total - lasting)
    survival = min(taken.survival, taken.total - lasting - injuries)
    verve = taken.total - lasting - injuries - survival
    return replace(regained(book, sheet, Loss(verve, survival, injuries)), phantasmal=Loss())


def regained(book: Book, sheet: Sheet, loss: Loss) -> Sheet:
    return replace(
        sheet,
        verve=max(0, min(sheet.verve + loss.verve, most_verve(book, sheet))),
        survival=min(sheet.survival + loss.survival, most_survival(book, sheet)),
        injuries=max(0, sheet.injuries - loss.injuries),
    )


def healed(record: Record, sheet: Sheet, *, whole_day: bool, injury_first: bool) -> Sheet:
    """By one night's rest, or one day's. Survival comes before injuries unless the player says otherwise."""
    book = record.book
    is_worn = sheet.survival < most_survival(book, sheet)
    if not (is_worn or sheet.injuries):
        return sheet
    if not (whole_day or record.react(sheet, Reaction.HEALTH)):
        return regained(book, sheet, Loss(survival=1))
    mends_injury = sheet.injuries and (injury_first or not is_worn)
    return regained(book, sheet, Loss(injuries=1) if mends_injury else Loss(survival=sheet.level))


def paid(book: Book, sheet: Sheet, cost: Cost, steps: int) -> Sheet:
    """A story's cost, which rolls nothing. What survival cannot pay is one injury, and leaves the hero groggy."""
    points = steps * book.rule(Number, ".costs", cost).value
    if cost is Cost.TIME:
        return sheet
    if cost is Cost.PURSE:
        return replace(sheet, coins=max(0, sheet.coins - points))
    if points < 0:
        return regained(book, sheet, Loss(verve=-points) if cost is Cost.MIND else Loss(survival=-points))
    loss = split(sheet, points, archetypal=cost is Cost.MIND)
    sheet = lessened(sheet, replace(loss, injuries=min(loss.injuries, 1)))
    return replace(sheet, state=State.SEMI_CONSCIOUS) if loss.injuries and sheet.is_awake else sheet


def convalesced(book: Book, sheet: Sheet) -> Sheet:
    """A story's recovery, which mends all but old age."""
    return replace(refreshed(book, sheet), injuries=0, state=State.AWAKE, ailments=(), phantasmal=Loss())
