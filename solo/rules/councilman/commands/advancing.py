"""`advance`, `forge`, `sell` and `equip`: spending XP on a hero and their items."""

from dataclasses import replace
from typing import TYPE_CHECKING

from solo.errors import SoloError
from solo.rules.commands import Actors, command, flag, number, text, words
from solo.rules.councilman import building
from solo.rules.councilman.legality import check_item, legal, trimmed
from solo.rules.councilman.prices import build_price, item_price
from solo.rules.councilman.sheet import Item, as_sheet, item_named
from solo.rules.councilman.showing import item_text
from solo.rules.game import Moment, Report

if TYPE_CHECKING:
    from solo.rules.councilman.game import CouncilmanGame


@command(
    words("what", building.PARTS),
    number("by", -99, 99, "How many points (1). A new hero can go down, to gain XP.", 1),
    keeps_books=True,
)
def advance(game: "CouncilmanGame", moment: Moment, what: str, by: int) -> Report:
    """Spend XP on a part of the sheet.

    WHAT is an attribute, life, recovery, block, speed, climb, swim, burrow, fly, a specialization, a specialization
    and its new tag, an ability, or `experience NAME`.

    Examples, with XP to spend:
      advance life --by 3
      advance create fire simple
      advance experience River pilot
    """
    book, old = game.book, as_sheet(moment.heroes[0])
    if by < 0 and old.veteran:
        raise SoloError("Only a new hero lowers a number to gain XP.", "`solo hero set` changes one for nothing.")
    if (wanted := trimmed(building.raised(old, what, by))) == old:
        raise SoloError(f"That would leave {old.name} as before.", "Choose something else.")
    new = building.paid_for(book, old, wanted)
    return Report("did", {"did": "advance", "xp": build_price(book, new) - build_price(book, old)}, (new,))


@command(
    words("name"),
    text("with", "Its features, with commas between. Repeatable.", repeats=True),
    flag("stow", "Put it away, so that it ties up no XP."),
    actors=Actors.MAYBE_ONE,
    keeps_books=True,
)
def forge(game: "CouncilmanGame", moment: Moment, name: str, with_: tuple[str, ...], stow: bool) -> Report:
    """Build a weapon or a relic with XP. Without a hero, only price it.

    A weapon is melee, ranged or defensive, or several of those; anything else is a relic, and needs `experience NAME`.
    Further features are innate, reach, far, ranged d8 and `using ATTRIBUTE`; and, each with its total, attack, defend,
    block, melee dice, ranged dice, life, recovery, an attribute, a specialization or an ability. An innate weapon can
    be forged again, to add to it.

    Examples:
      solo forge boar spear --with "melee, reach, attack 2"
      solo forge old compass --with "experience Lost at sea, wisdom 1"
    """
    book, old = game.book, as_sheet(moment.heroes[0]) if moment.heroes else None
    features = [feature for each in with_ for part in each.split(",") if (feature := part.strip())]
    had = next((item for item in old.items if item.name.casefold() == name.casefold()), None) if old else None
    if had and not had.innate:
        raise SoloError(
            f"Only an innate weapon can be changed, and '{had.name}' is not.", "Sell it, and forge another."
        )
    item = building.featured(had or Item(name, stowed=stow), features)
    check_item(book, item, is_veteran=True)
    if not old:
        return Report("forge", {"name": name, "item": item_text(item), "xp": item_price(book, item)})
    if had:
        if item_price(book, item) <= item_price(book, had):
            raise SoloError(f"That adds nothing to '{had.name}'.", "Give a new feature, or a higher total.")
        is_later = building.paid_for(book, old, old.with_item(had, item)).veteran
        item = replace(item, upgrades=item.upgrades + is_later)
    new = building.paid_for(book, old, old.with_item(had, item) if had else replace(old, items=(*old.items, item)))
    result = {"name": item.name, "item": item_text(item), "xp": build_price(book, new) - build_price(book, old)}
    return Report("forge", result, (new,))


@command(words("item"), keeps_books=True)
def sell(game: "CouncilmanGame", moment: Moment, item: str) -> Report:
    """Part with a weapon or a relic, for all the XP that went into it.

    Example, with such an item:
      sell boar spear
    """
    book, old = game.book, as_sheet(moment.heroes[0])
    if (sold := item_named(old, item)).innate:
        raise SoloError(f"'{sold.name}' is innate, and cannot be sold.", "Forge it again to add to it.")
    new = trimmed(old.with_item(sold))
    refund = build_price(book, old) - build_price(book, new)
    # A new hero's XP go back to the budget, so that spending them again makes no veteran.
    new = replace(new, xp=new.xp + refund, budget=new.budget - refund) if old.veteran else new
    return Report("did", {"did": "sell", "what": sold.name, "xp": refund}, (new,))


@command(words("item"), flag("stow", "Put it away instead, which takes no time."))
def equip(game: "CouncilmanGame", moment: Moment, item: str, stow: bool) -> Report:
    """Bring a stowed item into use. It takes hours, and moves the countdown.

    Each item in use beyond two ties up 1 unspent XP.

    Example, with such an item:
      equip boar spear --stow
    """
    old = as_sheet(moment.heroes[0])
    if (found := item_named(old, item)).stowed == stow:
        raise SoloError(f"'{found.name}' is {'stowed' if stow else 'in use'} already.", "Name another item.")
    new = legal(game.book, trimmed(old.with_item(found, replace(found, stowed=stow))))
    return Report("did", {"did": "stow" if stow else "equip", "what": found.name}, (new,), takes_time=not stow)
