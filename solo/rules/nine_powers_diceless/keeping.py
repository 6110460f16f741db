"""`advance`, `design`, `craft`, `buy` and `use`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, instead_of_hero, number, text, words
from solo.rules.game import Data, Moment, Report
from solo.rules.nine_powers_diceless import items, legality
from solo.rules.nine_powers_diceless.book import FACTORS, Book
from solo.rules.nine_powers_diceless.checks import HIGHEST_TARGET, Rating, rating_of, read_elusion, written
from solo.rules.nine_powers_diceless.items import Design
from solo.rules.nine_powers_diceless.sheet import MOST_MODIFIER, Item, Severity, Sheet, as_sheet
from solo.rules.nine_powers_diceless.skills import GROUPS, HIGHEST_RATING, Use, use_named
from solo.rules.vocabulary import HIGHEST_IMPACT, skill_named

if TYPE_CHECKING:
    from solo.rules.nine_powers_diceless.game import DicelessGame

PERCENT_PER_POINT = 5
DESIGN = (
    choice("by", GROUPS["Crafting"], "The craft."),
    text("possibility", "What could do the same: inexpensive or expensive (the default) gear, or impossible."),
    text("area", "none, set-up or immediate."),
    text("convenience", "lab, delayed or immediate."),
    choice("losses", Severity, "The losses that it causes or cures."),
    number("also", 0, HIGHEST_IMPACT, "The impact of a further effect. Repeatable.", repeats=True),
    number("uses", 1, 100, "How many uses or charges.", 1),
)
EFFECT = (
    flag("heals", "It cures its --losses."),
    text("elusion", "What avoids its --losses, like 'Wrestle 5'. By default, Acrobatics equal to its impact."),
    text("skill", "The skill that it gives an equipment bonus to."),
)


@command(words("skill", Use), flag("talent", "Raise its talent instead."), keeps_books=True)
def advance(game: "DicelessGame", moment: Moment, skill: str, talent: bool) -> Report:
    """Spend XP (advancement tokens) on a skill or a talent.

    A raise costs as much as the new rating.

    Example, with XP to spend:
      advance stealth --talent
    """
    use = use_named(skill)
    sheet = legality.advanced(as_sheet(moment.heroes[0]), use, talent=talent)
    return Report("advance", {"skill": use.skill, "talent": talent}, (sheet,))


def _design(book: Book, given: Data) -> Design:
    return items.designed(book, given["by"], given, given["also"], given["uses"])


def _price(book: Book, plan: Design) -> int:
    if (price := plan.price(book)) is None:
        mend = f"Bring its factors down to {HIGHEST_IMPACT} in all."
        raise SoloError(f"An impact of {plan.impact} has no price, and is beyond any crafter.", mend)
    return price


def _item(name: str, plan: Design, given: Data) -> Item:
    losses = Severity(given["losses"] or Severity.NONE)
    if losses is Severity.NONE and (given["heals"] or given["elusion"]):
        raise SoloError("--heals and --elusion are about an item's losses.", "Add --losses.")
    return Item(
        name,
        skill_named(given["skill"]) if given["skill"] else None,
        bonus=MOST_MODIFIER if given["skill"] else 1,
        impact=max(0, plan.impact),
        uses=plan.uses,
        losses=losses,
        heals=given["heals"],
        area=plan.factors["area"].impact > 0,
        machine=given["by"] == Use.MACHINERY,
        elusion=written(read_elusion(given["elusion"])) if given["elusion"] else "",
    )


def _paid_for(sheet: Sheet, item: Item, coins: int) -> Sheet:
    if coins > sheet.coins:
        raise SoloError(f"That takes {coins:,} silver, and {sheet.name} has {sheet.coins:,}.", "Choose a cheaper one.")
    return replace(sheet, coins=sheet.coins - coins, inventory=(*sheet.inventory, item))


@command(words("name", required=False), *DESIGN, actors=Actors.NONE, looks=True)
def design(game: "DicelessGame", moment: Moment, name: str | None, **given: Any) -> Report:
    """Work out a magic item's impact, price and making.

    Example:
      solo design fog flask --by alchemy --possibility inexpensive --area immediate
    """
    plan = _design(game.book, given)
    price, craft = plan.price(game.book), plan.craft
    result = {
        "name": name or "",
        "impact": plan.impact,
        "factors": {key: {"impact": each.impact, "text": each.text} for key, each in plan.factors.items()},
        "also": plan.also,
        "uses": plan.uses,
        "price": price,
        "materials": price and price // 2,
        "needs": plan.skill_needed,
        "craft": craft and craft.key,
        "minutes": plan.minutes,
        "radius": craft.radius if craft and plan.factors["area"].impact else None,
        "about": craft and craft.text,
    }
    return Report("design", result)


@command(
    words("name"),
    *DESIGN,
    *EFFECT,
    flag("recipe", "There is a recipe, though not on the sheet."),
    flag("prototype", "There is no recipe, but one to take apart."),
    number("bonus", 0, MOST_MODIFIER, "An advantage that the GM allows, from a past trade or a special place.", 0),
    instead_of_hero(number("rating", 1, HIGHEST_RATING, "The crafter's skill, with no hero.")),
    actors=Actors.MAYBE_ONE,
)
def craft(
    game: "DicelessGame",
    moment: Moment,
    name: str,
    recipe: bool,
    prototype: bool,
    bonus: int,
    rating: int | None,
    **given: Any,
) -> Report:
    """Make a magic item, for half its price.

    It takes a skill equal to the impact: 2 more with no recipe, or 1 more with a prototype.

    Example:
      solo craft tonic --by alchemy --losses one --heals --recipe --hero ada.toml
    """
    plan, sheet = _design(game.book, given), as_sheet(moment.heroes[0]) if moment.heroes and not rating else None
    if not plan.craft:
        raise SoloError("No craft is named.", f"Give --by and one of: {', '.join(GROUPS['Crafting'])}.")
    use, item, materials = use_named(plan.craft.key), _item(name, plan, given), _price(game.book, plan) // 2
    if not (base := sheet.skills[use.skill] if sheet else rating):
        raise SoloError("There is nobody to make it.", "Give a --hero, or --rating N.")
    is_known = use is Use.TRANSMUTERY or bool(sheet and name.casefold() in map(str.casefold, sheet.recipes))
    rated = Rating(base).plus(
        {
            "advantage": bonus,
            "improvising": 0 if recipe or is_known else prototype - MOST_MODIFIER,
            "major losses": -sheet.major.count(use.skill) if sheet else 0,
        }
    )
    if rated.effective < plan.skill_needed:
        sums = "".join(f", {why} {points:+}" for why, points in rated.modifiers.items())
        mend = "Find a --recipe or a --prototype, or" if "improvising" in rated.modifiers else "Raise the skill, or"
        raise SoloError(
            f"It takes {use} {plan.skill_needed}, and this is {rated.effective} ({use} {base}{sums}).",
            f"{mend} lower the impact.",
        )
    result = {"name": name, "impact": plan.impact, "uses": plan.uses, "materials": materials, "minutes": plan.minutes}
    if not sheet:
        return Report("craft", result)
    after = replace(_paid_for(sheet, item, materials), recipes=(*sheet.recipes, *[name] * (not is_known)))
    return Report("craft", result, (after,), takes_time=bool(plan.minutes))


@command(
    words("name"),
    number("impact", 0, HIGHEST_IMPACT, "Of an ordinary thing. A magic item has its factors instead."),
    *DESIGN,
    *EFFECT,
    number("haggle", 1, HIGHEST_TARGET, "The seller's Bargain. Each point above it takes 5% off."),
    keeps_books=True,
)
def buy(
    game: "DicelessGame", moment: Moment, name: str, impact: int | None, haggle: int | None, **given: Any
) -> Report:
    """Buy an ordinary thing, or a magic item.

    With --skill, an ordinary thing is excellent (+1), and a magic one enchanted (+2).

    Examples:
      solo buy rope --impact 1 --haggle 2 --hero ada.toml
      solo buy tonic --losses one --heals --hero ada.toml
    """
    book, sheet, plan = game.book, as_sheet(moment.heroes[0]), _design(game.book, given)
    if any(given[key] for key in ("by", "also", *FACTORS)) == (impact is not None):
        raise SoloError("It has no one price.", "Give either --impact N, or a magic item's factors.")
    item = _item(name, plan, given)
    if impact is not None:
        item = replace(item, impact=impact, bonus=1)
    if item.skill and item.impact < (least := book.house("bonus-impact")):
        raise SoloError(f"Gear for sale that gives a bonus has an impact of {least} or more.", "Raise its impact.")
    price = _price(book, plan) if impact is None else book.rules.worth(impact).coins * plan.uses
    discount = PERCENT_PER_POINT * max(0, rating_of(book, sheet, Use.BARGAIN).effective - haggle) if haggle else 0
    paid = price - price * discount // 100
    result = {"name": name, "impact": item.impact, "uses": item.uses, "price": paid, "discount": discount}
    return Report("buy", result, (_paid_for(sheet, item, paid),))


@command(words("item"), keeps_books=True)
def use(game: "DicelessGame", moment: Moment, item: str) -> Report:
    """Use up one charge of an item. One that heals, heals the hero.

    Example, with a tonic:
      use tonic
    """
    if moment.pending and moment.pending.command == "act":
        raise SoloError("In a contest, using an item takes a turn.", f"Say `act use {item}`.")
    sheet = as_sheet(moment.heroes[0])
    found = items.item_named(sheet, item)
    after = items.cured(sheet, found.losses) if found.heals else sheet
    if found.heals and after == sheet:
        raise SoloError(f"{sheet.name} has no loss that the {found.name} could cure.", "Keep it for later.")
    return Report("use", {"name": found.name, "cured": sheet.losses - after.losses}, (items.used_once(after, found),))
