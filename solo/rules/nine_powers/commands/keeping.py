"""`harm`, `wound`, `rest`, `advance`, `gain` and `lose`."""

import re
from dataclasses import replace

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, number, text, words
from solo.rules.game import Moment, Report
from solo.rules.nine_powers import money, upkeep
from solo.rules.nine_powers.book import Book, Craft, Rune
from solo.rules.nine_powers.commands.checking import maybe_hero, the_hero
from solo.rules.nine_powers.ratings import BUFFERS, Group
from solo.rules.nine_powers.sheet import BUFFER_POINTS, Recipe, Thing, as_sheet, current, harmed, with_meters
from solo.rules.nine_powers.upkeep import Blow
from solo.rules.vocabulary import HIGHEST_IMPACT, Skill, skill_named

IMPACT = number("impact", 0, HIGHEST_IMPACT, "What it is worth, from 0 to 8.")
# The counts on a sheet, by the words for them, and how many one of each is.
COUNTED = {"silver": ("coins", 1), "coin": ("coins", 1), "gold": ("coins", money.SILVER_IN_GOLD)}
COUNTED |= {"token": ("tokens", 1), "advancement token": ("tokens", 1), "clue": ("clues", 1)}
COUNTED |= {f"{metal} coin": COUNTED[metal] for metal in ("silver", "gold")}


@command(words("points"), choice("to", BUFFERS, "What it wears down; stamina by default.", "stamina"))
def harm(book: Book, moment: Moment, points: str, to: str) -> Report:
    """Take damage outside a contest, on the buffer first.

    Example:
      solo harm 2 --to composure --hero ada.toml
    """
    if not re.fullmatch("[0-9]{1,4}", points):
        raise SoloError(f"'{points}' is not a number of points.", "Write it like `solo harm 2 --to composure`.")
    sheet = harmed(book, the_hero(moment), to, int(points))
    return Report("harm", {"points": int(points), "to": to, "defeated": not current(book, sheet)[to]}, (sheet,))


@command(
    choice("by", Blow, "What dealt it; melee by default.", Blow.MELEE),
    choice("group", Group, "The five skills that lose a die."),
    actors=Actors.MAYBE_ONE,
    rolls=True,
)
def wound(book: Book, moment: Moment, by: Blow, group: Group | None) -> Report:
    """Roll a lasting wound, as a defeat leaves.

    Example:
      solo wound --by melee --dice 5
    """
    rolled, sheet = upkeep.roll_wound(book, by, group, moment.dice, moment.roller), maybe_hero(moment)
    heroes = (replace(sheet, wounds=(*sheet.wounds, rolled)),) if sheet else ()
    return Report("wound", {"wound": rolled.text, "group": rolled.group}, heroes)


@command(
    flag("short", "Only an hour, or a snack: it makes good a spell's drain on resilience."),
    text("heal", "Also heal the wound that has these words in it."),
    actors=Actors.PARTY,
)
def rest(book: Book, moment: Moment, short: bool = False, heal: str | None = None) -> Report:
    """Rest in safety, and regain all but wealth.

    Example:
      solo rest --hero ada.toml
    """
    sheets = [as_sheet(hero) for hero in moment.heroes]
    if heal:
        wounded = [s for s in sheets if any(heal.casefold() in each.text.casefold() for each in s.wounds)] or sheets
        sheets = [upkeep.healed(sheet, heal) if sheet is wounded[0] else sheet for sheet in sheets]
    rested = [with_meters(book, s, {"resilience": BUFFER_POINTS}) if short else upkeep.rested(book, s) for s in sheets]
    return Report("rest", {"short": short}, tuple(rested), takes_time=not short)


@command(words("skill", Skill), flag("talent", "Raise its talent instead."), keeps_books=True)
def advance(book: Book, moment: Moment, skill: str, talent: bool = False) -> Report:
    """Spend advancement tokens on a skill or a talent.

    A raise costs as many tokens as the new rating.

    Example, with a token to spend:
      advance stealth --talent
    """
    named = skill_named(skill)
    sheet = upkeep.advanced(book, the_hero(moment), named, talent=talent)
    return Report("advance", {"skill": named.full_name, "talent": talent}, (sheet,))


def _counted(what: str) -> tuple[int, str, tuple[str, int] | None]:
    found = re.fullmatch(r"(?:([0-9][0-9,]{0,9}) +)?(?:an? )?(.+)", what, re.DOTALL | re.IGNORECASE)
    count, name = (int((found[1] or "1").replace(",", "")), found[2]) if found else (1, what)
    if not count or name.isdecimal():
        raise SoloError(
            f"'{what}' does not say how many of what.", "Write it like '40 silver', 'token' or '3 torches'."
        )
    return count, name, COUNTED.get(name.casefold().removesuffix("s"))


@command(
    words("what"),
    IMPACT,
    flag("runeblock", "It is an effect block."),
    choice("recipe", (Skill.ALCHEMY, Skill.MACHINERY, Skill.MUSING), "It is a recipe for this craft."),
    keeps_books=True,
)
def gain(book: Book, moment: Moment, what: str, impact: int | None, runeblock: bool, recipe: Skill | None) -> Report:
    """Add coins, tokens, clues, a thing, a recipe or a runeblock.

    Examples:
      solo gain 2 gold --hero ada.toml
      solo gain token --hero ada.toml
      solo gain fog flask --recipe alchemy --impact 2 --hero ada.toml
    """
    sheet = the_hero(moment)
    count, name, counted = _counted(what)
    if runeblock:
        blocks = dict.fromkeys((*sheet.runeblocks, book.one(Rune, "effect", name).key))
        sheet = replace(sheet, runeblocks=tuple(blocks))
    elif recipe:
        learnt = Recipe(name, book.one(Craft, "craft", recipe).key, money.impact_of(book, name, given=impact))
        sheet = replace(sheet, recipes=(*(each for each in sheet.recipes if each.name != name), learnt))
    elif counted:
        sheet = upkeep.corrected(book, sheet, counted[0], f"+{count * counted[1]}")
    else:
        sheet = money.acquiring(book, sheet, Thing(name, impact, count))
    return Report("gain", {"what": what, "gained": True}, (sheet,))


@command(words("what"), keeps_books=True)
def lose(book: Book, moment: Moment, what: str) -> Report:
    """Give up or use up coins, tokens, clues or a thing.

    Example:
      solo lose 5 silver --hero ada.toml
    """
    sheet = the_hero(moment)
    count, name, counted = _counted(what)
    if counted:
        if (owned := getattr(sheet, counted[0])) < count * counted[1]:
            raise SoloError(
                f"That is more than the {counted[0]} of {sheet.name}, which stand at {owned}.", "Give a smaller number."
            )
        sheet = upkeep.corrected(book, sheet, counted[0], f"-{count * counted[1]}")
    elif name.casefold() in (*sheet.runeblocks, *(each.name.casefold() for each in sheet.recipes)) and not any(
        name.casefold() == thing.name.casefold() for thing in sheet.inventory
    ):
        blocks = tuple(key for key in sheet.runeblocks if key != name.casefold())
        sheet = replace(
            sheet, runeblocks=blocks, recipes=tuple(r for r in sheet.recipes if r.name.casefold() != name.casefold())
        )
    else:
        sheet = money.parting_with(sheet, name, count)[0]
    return Report("gain", {"what": what, "gained": False}, (sheet,))
