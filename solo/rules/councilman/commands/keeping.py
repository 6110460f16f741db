"""`spend`, `pressure`, `refresh`, `harm`, `buy` and `lose`: a hero's Advantage, Life and means."""

from dataclasses import replace
from typing import TYPE_CHECKING

from solo.errors import SoloError
from solo.rules.commands import Actors, command, number, words
from solo.rules.common import upkeep
from solo.rules.common.adventurer import Gear
from solo.rules.councilman.advantage import Party
from solo.rules.councilman.legality import check_limits, legal
from solo.rules.councilman.sheet import alive, as_sheet, experience_named, hurt, in_a_new_session
from solo.rules.councilman.terms import keyed
from solo.rules.game import Moment, Report
from solo.rules.vocabulary import HIGHEST_IMPACT

if TYPE_CHECKING:
    from solo.rules.councilman.game import CouncilmanGame


@command(words("what", ("advantage", "experience", "set-up", "leverage")))
def spend(game: "CouncilmanGame", moment: Moment, what: str) -> Report:
    """Give something up, to better the next roll.

    `advantage` buys an Increase, and `experience NAME` adds that experience for 1 Advantage. `set-up` and `leverage`
    each give a big bonus.

    Examples, with something to spend:
      spend advantage
      spend experience night watch
    """
    party, name = Party(game.book, moment.party), alive(as_sheet(moment.heroes[0])).name
    word, _, experience = what.partition(" ")
    if keyed(what) in ("set_up", "leverage"):
        return upkeep.spend.run(game, moment, what)
    if keyed(what) == "advantage":
        party.spends(name, 1)
        party.put(replace(party[name], increases=party[name].increases + 1))
        check_limits(game.book, party[name])
        return Report("did", {"did": "increase"}, party.changed)
    if keyed(word) != "experience" or not experience:
        raise SoloError(f"'{what}' cannot be spent.", "Give advantage, experience NAME, set-up or leverage.")
    party.recalls(name, experience_named(party[name], experience))
    return Report("did", {"did": "recall", "what": party[name].recalled}, party.changed)


@command()
def pressure(game: "CouncilmanGame", moment: Moment) -> Report:
    """Use Good Under Pressure, once a session.

    It gives Advantage only if the GM holds more than the whole party does.

    Example, with that ability:
      pressure
    """
    party = Party(game.book, moment.party)
    gained = party.presses(moment.heroes[0].name, party.sheets)
    return Report("did", {"did": "pressure", "gm_advantage": party.gm, "gained": gained}, party.changed)


@command(actors=Actors.PARTY, keeps_books=True)
def refresh(game: "CouncilmanGame", moment: Moment) -> Report:
    """Give what a new session gives: abilities, and relics' Advantage.

    Example:
      solo refresh --hero ada.toml
    """
    return Report("did", {"did": "refresh"}, tuple(in_a_new_session(as_sheet(hero)) for hero in moment.heroes))


@command(words("damage"))
def harm(game: "CouncilmanGame", moment: Moment, damage: str) -> Report:
    """Take damage outside a contest, less Block.

    Example:
      solo harm 6 --hero ada.toml
    """
    if not (damage.isascii() and damage.isdecimal() and len(damage) < 9):
        raise SoloError(f"'{damage}' is not an amount of damage.", "Give a whole number, like 6.")
    sheet = alive(as_sheet(moment.heroes[0]))
    new = hurt(sheet, taken := max(0, int(damage) - sheet.full_block))
    result = {"did": "harm", "damage": taken, "blocked": int(damage) - taken, "defeated": not new.life}
    return Report("did", result, (new,))


@command(words("what"), number("impact", 0, HIGHEST_IMPACT, "How dear it is, from a meal at 0 to a farm at 8 (1).", 1))
def buy(game: "CouncilmanGame", moment: Moment, what: str, impact: int) -> Report:
    """Buy a thing: freely if Wealth covers it, and otherwise for coins.

    Example:
      solo buy rope --impact 1 --hero ada.toml
    """
    sheet, price = as_sheet(moment.heroes[0]), game.book.priced(impact)
    coins = price.coins * (price.wealth.rung > sheet.wealth.rung)
    if coins > sheet.coins:
        raise SoloError(
            f"That takes {price.wealth} Wealth or {coins:,} coins.",
            f"{sheet.name} has {sheet.wealth} Wealth and {sheet.coins:,} coins, and must earn more.",
        )
    new = replace(sheet, coins=sheet.coins - coins, inventory=(*sheet.inventory, Gear(what)))
    return Report("did", {"did": "buy", "what": what, "coins": coins}, (new,))


def _lose(game: "CouncilmanGame", moment: Moment, what: str) -> Report:
    """The XP that items tie up cannot be given away."""
    report = upkeep.lose.run(game, moment, what)
    legal(game.book, as_sheet(report.heroes[0]))
    return report


lose = replace(upkeep.lose, run=_lose)
