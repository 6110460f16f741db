"""`check`, `trade`, `prepare`, `spend` and `flashback`."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, instead_of_hero, number, text, words
from solo.rules.game import Deed, Moment, Option, Pending, Report
from solo.rules.nine_powers import checks
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.checks import Attempt, Check, Spend, Trade
from solo.rules.nine_powers.pools import BIG, Throw
from solo.rules.nine_powers.ratings import BUFFERS, LARGEST_POOL
from solo.rules.nine_powers.sheet import (
    Sheet,
    Thing,
    as_sheet,
    carrying,
    harmed,
    spending_heroism,
)
from solo.rules.vocabulary import Difficulty, Skill
from solo.tables.records import decode, encode

DIFFICULTY = choice("difficulty", Difficulty, "How hard it is; medium by default.", Difficulty.MEDIUM)
BONUS = number("bonus", -BIG, BIG, "Dice gained or, if negative, lost.", 0)
SPEND = choice("spend", Spend, "Give this up for two more dice.")


@dataclass(frozen=True)
class Rolled:
    """A check, until it is known whether a 1 is traded. `avoid` is the harm that a failure brings."""

    check: Check
    avoid: int = 0
    partly: bool = False


def the_hero(moment: Moment) -> Sheet:
    return as_sheet(moment.heroes[0])


def maybe_hero(moment: Moment) -> Sheet | None:
    return the_hero(moment) if moment.heroes else None


@command(
    words("skill", (*Skill, *BUFFERS), required=False),
    instead_of_hero(number("rating", 1, LARGEST_POOL, "The rating to roll, with no hero.")),
    DIFFICULTY,
    BONUS,
    SPEND,
    choice("trade", Trade, "If a 1 comes, trade it for this."),
    number("ally", 1, LARGEST_POOL, "The rating of one who joins in a group action. Repeatable.", repeats=True),
    number("avoid", 1, 99, "An avoidance check: failure does this much harm."),
    flag("partly", "With --avoid: success only halves the harm."),
    number("distance", 1, 10_000, "For Shoot or Throw: the metres to the target."),
    actors=Actors.ANY,
    rolls=True,
    odds=True,
    repeats=True,
)
def check(
    book: Book,
    moment: Moment,
    skill: str | None = None,
    rating: int | None = None,
    difficulty: Difficulty = Difficulty.MEDIUM,
    bonus: int = 0,
    spend: Spend | None = None,
    trade: Trade | None = None,
    ally: tuple[int, ...] = (),
    avoid: int | None = None,
    partly: bool = False,
    distance: int | None = None,
    show_odds: bool = False,
) -> Report:
    """Roll a skill, or stamina, composure or wealth.

    Name a hero, or give a rating. Several heroes, or an --ally, make it a group action. A wealth check that succeeds
    takes a point of wealth.

    Examples:
      solo check stealth --rating 3 --difficulty tough
      solo check --rating 2 --bonus 1 --odds
      solo check climb --rating 2 --dice 1,3 --trade clue
    """
    what = checks.subject(skill) if skill else ""
    sheets = {} if rating else {hero.name: as_sheet(hero) for hero in moment.heroes}
    if not rating and not (what and sheets):
        raise SoloError("There is no rating to roll.", "Give --rating N, or a skill and a --hero.")
    if partly and not avoid:
        raise SoloError("--partly says what becomes of the harm to avoid.", "Add --avoid N.")
    given = {"bonus" if bonus > 0 else "penalty": bonus} if bonus else {}
    attempts = [checks.attempt_by(book, sheet, what, difficulty, bonus) for sheet in sheets.values()]
    attempts += [Attempt(what, each, difficulty, given) for each in (*filter(None, [rating]), *ally)]
    if distance:
        attempts = [
            checks.at_distance(each, distance, sheets[each.who].talent(Skill.SHOOT) if each.who else 0)
            for each in attempts
        ]
    if avoid and attempts[1:]:
        raise SoloError("An avoidance check is not a group action.", "Roll one for each who is in danger.")
    best = checks.leader(attempts)
    others, sheet = [each for each in attempts if each is not best], sheets.get(best.who)
    if sheets and not sheet and (spend or trade):
        raise SoloError("The ally has the best chance, so it is the ally's roll.", "Leave out --spend and --trade.")
    is_sure = bool(sheet and sheet.sure == what)
    if not is_sure:
        sheet, best = checks.boosted(book, sheet, best, spend) if sheet else (None, checks.with_bonus(best, spend))
    if show_odds:
        chance = Fraction(1) if is_sure else best.chance
        return Report("check", odds={"success": chance, "failure": 1 - chance})
    if sheet and trade not in (None, Trade.NOTHING):
        # A trade that could not be made is refused whatever the dice would show.
        checks.after_trade(sheet, trade)
    if sheet and is_sure:
        sheet, outcome = (
            replace(sheet, sure=None),
            replace(checks.judged(best, Throw((), ())), success=True, outcome="success"),
        )
    else:
        outcome = best.roll(moment.dice)
    rolled = Rolled(outcome, avoid or 0, partly)
    allies = [each.roll(moment.dice if each.who else moment.roller) for each in others]
    meter, strain = checks.strain(book, what, allies)
    sheet = sheet and harmed(book, sheet, meter, strain)
    group = {"allies": tuple(allies), "strain": {BUFFERS[meter]: strain} if strain else {}}
    if sheet and rolled.check.can_trade and moment.can_wait and not trade:
        result = _view(rolled.check) | group | {"waits": True}
        return Report("check", result, (sheet,), pending=_offer_trade(book, sheet, rolled))
    return _settled("check", book, sheet, rolled, trade, group)


def _view(rolled: Check) -> dict[str, Any]:
    without = rolled.traded().success if rolled.can_trade else None
    return vars(rolled) | {
        "success_if_traded": without,
        "traded": None,
        "harm": 0,
        "waits": False,
        "allies": (),
        "strain": {},
    }


def _offer_trade(book: Book, sheet: Sheet, rolled: Rolled) -> Pending:
    options = [Option(book.say(f"trade-{each}"), f"trade {each}") for each in (Trade.NOTHING, *checks.trades(sheet))]
    return Pending("trade", book.say("trade", outcome=rolled.check.traded().outcome), tuple(options), encode(rolled))


def _settled(
    template: str, book: Book, sheet: Sheet | None, rolled: Rolled, trade: Trade | None, more: dict[str, Any]
) -> Report:
    first = rolled.check
    traded = trade if first.can_trade and trade is not Trade.NOTHING else None
    success = (first.traded() if traded else first).success
    harm = rolled.avoid if not success else rolled.avoid // 2 * rolled.partly
    result = _view(first) | more | {"traded": traded, "harm": harm}
    if sheet is None:
        return Report(template, result, success=success)
    sheet = harmed(book, checks.after_trade(sheet, traded) if traded else sheet, checks.at_risk(first.what), harm)
    if first.what == "wealth" and success and not rolled.avoid:
        sheet = checks.drawn_on(book, sheet)
    return Report(template, result, (sheet,), (Deed(first.what, success, sheet.name),), success=success)


@command(words("for", Trade), actors=Actors.NONE)
def trade(book: Book, moment: Moment, for_: str) -> Report:
    """Trade the 1 that was just rolled, or keep it.

    FOR is set-up, leverage, clue or nothing. Outside a campaign, use `solo check --trade`.

    Example, in a campaign:
      trade clue
    """
    if not moment.pending or moment.pending.command != "trade":
        raise SoloError(
            "No 1 is waiting to be traded.", "Outside a campaign, say so beforehand with `solo check --trade`."
        )
    wanted = "-".join(for_.casefold().split())
    if wanted not in list(Trade):
        raise SoloError(f"A 1 cannot be traded for '{for_}'.", f"Use one of: {', '.join(Trade)}.")
    rolled = decode(Rolled, moment.pending.state)
    sheet = as_sheet(next(hero for hero in moment.party if hero.name == rolled.check.who))
    return _settled("trade", book, sheet, rolled, Trade(wanted), {})


def wealth_check(book: Book, moment: Moment, sheet: Sheet, difficulty: Difficulty) -> tuple[Sheet, Check]:
    """Success takes a point of wealth."""
    rolled = checks.attempt_by(book, sheet, "wealth", difficulty).roll(moment.dice)
    return checks.drawn_on(book, sheet) if rolled.success else sheet, rolled


@command(flag("leverage", "Pay for leverage instead, with a wealth check in a safe place."), rolls=True)
def prepare(book: Book, moment: Moment, leverage: bool = False) -> Report:
    """Take time to get set up well, or pay for leverage.

    Either can later be spent for two more dice. Getting set up moves the countdown.

    Example:
      solo prepare --hero ada.toml
    """
    sheet = the_hero(moment)
    if sheet.leverage if leverage else sheet.set_up:
        raise SoloError(f"{sheet.name} has that already.", "Spend it first, with --spend on a check.")
    if not leverage:
        return Report("prepare", {"check": None}, (replace(sheet, set_up=True),), takes_time=True)
    sheet, rolled = wealth_check(book, moment, sheet, book.house_difficulty("leverage-difficulty"))
    deeds = (Deed("wealth", rolled.success, sheet.name),)
    return Report("prepare", {"check": rolled}, (replace(sheet, leverage=rolled.success),), deeds)


@command(words("what", (Spend.SET_UP, Spend.LEVERAGE)))
def spend(book: Book, moment: Moment, what: str) -> Report:
    """Give up being set up well, or leverage, for two more dice on the next roll.

    WHAT is set-up or leverage.

    Example, once set up well:
      spend set-up
    """
    sheet, wanted = the_hero(moment), "-".join(what.casefold().split())
    if wanted not in (Spend.SET_UP, Spend.LEVERAGE):
        raise SoloError(
            f"'{what}' cannot be spent in this way.", "Use set-up or leverage. For heroism, `solo flashback`."
        )
    if sheet.prepared:
        raise SoloError("The next roll has its big bonus already.", "Keep this for another.")
    return Report("spend", {"what": wanted}, (replace(checks.spent(book, sheet, Spend(wanted)), prepared=True),))


@command(
    words("memory", required=False),
    text("item", "Something that the hero turns out to have brought."),
    flag("no-bonus", "With --item: only the item."),
)
def flashback(book: Book, moment: Moment, memory: str | None, item: str | None, no_bonus: bool) -> Report:
    """Spend heroism on having prepared for this.

    It gives two more dice on the next roll, an item, or both.

    Example:
      solo flashback I copied the key --item "wax key" --hero ada.toml
    """
    if no_bonus and not item:
        raise SoloError("That flashback would give nothing.", "Add --item, or leave out --no-bonus.")
    if the_hero(moment).prepared and not item:
        raise SoloError("The next roll has its big bonus already.", "Keep the heroism for another.")
    sheet = spending_heroism(book, the_hero(moment))
    sheet = replace(carrying(sheet, Thing(item)) if item else sheet, prepared=sheet.prepared or not no_bonus)
    return Report("flashback", {"memory": memory, "item": item, "bonus": not no_bonus}, (sheet,))
