"""`prepare`, `spend`, `rest`, `gain` and `lose`, for any game whose heroes are `Adventurer`s."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from solo.errors import SoloError, suggest
from solo.rules.commands import Actors, Command, command, words
from solo.rules.common.adventurer import Adventurer, Gear, corrected
from solo.rules.game import Game, Moment, Option, Report
from solo.tables.keyed import worded
from solo.tables.library import Library

COUNTED = {"coin": "coins", "xp": "xp", "clue": "clues"}


def the_hero(moment: Moment) -> Adventurer:
    assert isinstance(moment.heroes[0], Adventurer)
    return moment.heroes[0]


@command()
def prepare(game: Game, moment: Moment) -> Report:
    """Take time to get set up well. It moves the countdown.

    Example:
      solo prepare --hero ada.toml
    """
    if (hero := the_hero(moment)).set_up:
        raise SoloError(f"{hero.name} is set up well already.", "Use it first, with `solo spend set-up`.")
    return Report("common/upkeep", {"did": "prepare"}, (replace(hero, set_up=True),), takes_time=True)


@command(words("what", ("set-up", "leverage")))
def spend(game: Game, moment: Moment, what: str) -> Report:
    """Give up being set up well, or leverage, for a big bonus on the next roll.

    Example, once set up well:
      spend set-up
    """
    hero, key = the_hero(moment), "_".join(re.split(r"[\s-]+", what.casefold()))
    if key not in ("set_up", "leverage") or not getattr(hero, key):
        raise SoloError(f"{hero.name} has no '{what}' to spend.", "Give set-up or leverage, once it has been earned.")
    if hero.prepared:
        raise SoloError("The next roll has its big bonus already.", "Keep this for another.")
    spent = replace(hero, set_up=False) if key == "set_up" else replace(hero, leverage=False)
    return Report("common/upkeep", {"did": "spend"}, (replace(spent, prepared=True),))


@command(actors=Actors.PARTY)
def rest(game: Game, moment: Moment) -> Report:
    """Rest in safety. It moves the countdown.

    Example:
      solo rest --hero ada.toml
    """
    return Report("common/upkeep", {"did": "rest"}, tuple(map(game.rested, moment.heroes)), takes_time=True)


@command(words("what"), keeps_books=True)
def gain(game: Game, moment: Moment, what: str) -> Report:
    """Add coins, XP, clues or a thing.

    Example:
      solo gain 20 coins --hero ada.toml
    """
    hero = the_hero(moment)
    new = _counted(hero, what, "+") or replace(hero, inventory=(*hero.inventory, Gear(what)))
    return Report("common/upkeep", {"did": "gain", "what": what}, (new,))


@command(words("what"), keeps_books=True)
def lose(game: Game, moment: Moment, what: str) -> Report:
    """Give up or use up coins, XP, clues or a thing.

    Example, with a rope:
      lose rope
    """
    hero = the_hero(moment)
    if not (new := _counted(hero, what, "-")):
        names = [gear.name for gear in hero.inventory]
        fitting = [index for index, name in enumerate(names) if what.casefold() in name.casefold()]
        if not fitting:
            raise SoloError(f"{hero.name} has no '{what}'.", suggest(what, names) if names else "The pack is empty.")
        index = min(fitting, key=lambda each: len(names[each]))
        new = replace(hero, inventory=hero.inventory[:index] + hero.inventory[index + 1 :])
    return Report("common/upkeep", {"did": "lose", "what": what}, (new,))


def _counted(hero: Adventurer, what: str, sign: str) -> Adventurer | None:
    count, _, noun = what.casefold().rpartition(" ")
    key = COUNTED.get(noun.removesuffix("s"))
    return corrected(hero, key, sign + (count or "1"), ()) if key and (not count or count.isdecimal()) else None


UPKEEP = (prepare, spend, rest, gain, lose)


def bound(game: Game, commands: Iterable[Command]) -> dict[str, Command]:
    """By name, each with the game as its first argument. A later one replaces an earlier."""
    return {each.name: replace(each, run=partial(each.run, game)) for each in commands}


def offers(game: Game, library: Library, hero: Adventurer, *, at_leisure: bool, at_a_check: bool) -> Iterator[Option]:
    held = "set-up" if hero.set_up else "leverage" if hero.leverage else None
    commands = {
        f"spend {held}": held and at_a_check and not hero.prepared,
        "prepare": at_leisure and not hero.set_up,
        "rest": at_leisure and game.rested(hero) != hero,
    }
    yield from (
        Option(worded(library.table("rules.offers"), each, {}), each) for each, is_so in commands.items() if is_so
    )
