"""`design` and `craft`."""

from dataclasses import replace

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, instead_of_hero, number, text, words
from solo.rules.game import Deed, Moment, Report
from solo.rules.nine_powers import checks, crafting, money
from solo.rules.nine_powers.book import Book, Craft, plain_key
from solo.rules.nine_powers.checks import Attempt, Spend
from solo.rules.nine_powers.commands.checking import SPEND, maybe_hero
from solo.rules.nine_powers.commands.keeping import IMPACT
from solo.rules.nine_powers.sheet import HIGHEST_RATING, Recipe, Thing, carrying, paying
from solo.rules.vocabulary import HIGHEST_IMPACT, Difficulty, Skill, skill_named
from solo.tables.keyed import variants

DESIGN = (
    choice("by", (Skill.ALCHEMY, Skill.MACHINERY, Skill.MUSING), "The craft."),
    text("possibility", "cheap, costly, labor, impossible, small-bonus or big-bonus."),
    text("area", "none, prepared or instant."),
    text("convenience", "fixed, portable or instant."),
    text("victory", "none, d20, d20-d12, speed, acts-1 to acts-4, or decisive."),
    number("also", 0, HIGHEST_IMPACT, "The impact of a further effect. Repeatable.", repeats=True),
    number("uses", 1, 100, "How many uses or charges.", 1),
)


@command(words("name", required=False), *DESIGN, actors=Actors.NONE, looks=True)
def design(
    book: Book,
    moment: Moment,
    name: str | None,
    by: Skill | None,
    also: tuple[int, ...],
    uses: int,
    **chosen: str | None,
) -> Report:
    """Work out a magic item's impact, price and making.

    Give each factor by its name or by what it adds to the impact.

    Example:
      solo design fog flask --possibility costly --area prepared --convenience portable --by alchemy
    """
    factors, craft = crafting.factors_named(book, chosen), book.one(Craft, "craft", by) if by else None
    if craft:
        crafting.check_craft(craft, factors)
    impact = crafting.total_impact(factors)
    result = {
        "name": name,
        "impact": impact,
        "factors": {key: {"impact": factor.impact, "text": factor.text} for key, factor in factors.items()},
        "also": also,
        "uses": uses,
        "craft": by,
        "about": craft and craft.text,
        "radius": craft.radius if craft and factors["area"].impact else 0,
    }
    return Report("design", result | vars(crafting.bill(book, [impact, *also], craft, uses)))


@command(
    words("name"),
    IMPACT,
    *DESIGN,
    text("skill", "The skill that the item gives its dice to."),
    instead_of_hero(number("rating", 1, HIGHEST_RATING, "The crafter's skill, with no hero.")),
    flag("recipe", "There is a recipe, though not on the sheet."),
    flag("prototype", "There is no recipe, but one to take apart."),
    flag("batch", "Alchemy: six doses of 5 minutes, in place of one of 30."),
    flag("repair", "Machinery: mend one that has run down."),
    SPEND,
    actors=Actors.MAYBE_ONE,
    rolls=True,
)
def craft(
    book: Book,
    moment: Moment,
    name: str,
    impact: int | None,
    by: Skill | None,
    also: tuple[int, ...],
    uses: int,
    skill: str | None,
    rating: int | None,
    recipe: bool,
    prototype: bool,
    batch: bool,
    repair: bool,
    spend: Spend | None,
    **chosen: str | None,
) -> Report:
    """Make a magic item, from a recipe or by improvising.

    Give its --impact, or its factors as for `solo design`. A recipe on the hero's sheet needs neither.

    Examples:
      solo craft fog flask --by alchemy --impact 3 --rating 3 --recipe
      solo craft cat scarer --by machinery --impact 2 --rating 4 --prototype
    """
    sheet = None if rating else maybe_hero(moment)
    recipes = [each for each in (sheet.recipes if sheet else ()) if by in (None, each.craft)]
    known = next((each for each in recipes if plain_key(each.name) == plain_key(name)), None)
    by = by or (known and known.craft) or (Skill.MACHINERY if repair else None)
    if by is None or not (sheet or rating):
        raise SoloError(
            "Crafting takes a craft and a crafter.", "Give --by alchemy, machinery or musing, and a --hero or --rating."
        )
    if (batch and by is not Skill.ALCHEMY) or (repair and by is not Skill.MACHINERY):
        raise SoloError("Only Alchemy makes a batch, and only Machinery repairs.", "Leave that option out.")
    way = book.one(Craft, "craft", by)
    thing = _thing(book, name, way, known.impact if known and impact is None else impact, skill, chosen)
    effects = [thing.impact or 0, *also]
    attempt = (
        checks.attempt_by(book, sheet, by, Difficulty.EASY) if sheet else Attempt(by, rating or 1, Difficulty.EASY)
    )
    bill, rolled = crafting.bill(book, effects, way, uses, repair=repair), None
    sheet = sheet and paying(sheet, bill.materials)
    if known or recipe or repair:
        crafting.check_recipe(by, attempt.rating, max(effects))
    else:
        attempt = crafting.improvising(attempt, max(effects), prototype=prototype)
        sheet, attempt = (
            checks.boosted(book, sheet, attempt, spend) if sheet else (None, checks.with_bonus(attempt, spend))
        )
        rolled = attempt.roll(moment.dice)
    made, count = rolled is None or rolled.success, uses * (crafting.BATCH if batch else 1)
    mishap = None if made else moment.roller.pick(variants(book.library.table("nine-powers-goods.mishaps"), by)).text
    result = {
        "name": name,
        "craft": by,
        "impact": thing.impact,
        "made": made,
        "count": count,
        "repair": repair,
        "check": rolled,
        "mishap": mishap,
    }
    if sheet is None:
        return Report("craft", result | vars(bill))
    if made and not repair:
        sheet = carrying(sheet, replace(thing, count=count, name=name + crafting.SHORT_DOSE * batch))
    if made and rolled:
        sheet = replace(sheet, recipes=(*sheet.recipes, Recipe(name, by, max(effects))))
    return Report("craft", result | vars(bill), (sheet,), (Deed(by, made, sheet.name),))


def _thing(
    book: Book, name: str, way: Craft, impact: int | None, skill: str | None, chosen: dict[str, str | None]
) -> Thing:
    if not (skill or any(chosen.values())):
        return Thing(name, money.impact_of(book, name, given=impact))
    factors = crafting.factors_named(book, chosen)
    crafting.check_craft(way, factors)
    thing = crafting.designed_thing(name, factors, skill_named(skill) if skill else None)
    if impact not in (None, thing.impact):
        raise SoloError(
            f"Those factors make an impact of {thing.impact}, not {impact}.", "Change a factor, or leave out --impact."
        )
    return thing
