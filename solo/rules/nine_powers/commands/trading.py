"""`price`, `buy`, `sell`, `treasure` and `replenish`."""

from dataclasses import replace

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, instead_of_hero, number, text, words
from solo.rules.game import Moment, Report
from solo.rules.nine_powers import money
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.checks import talent_attempt
from solo.rules.nine_powers.commands.checking import maybe_hero, the_hero, wealth_check
from solo.rules.nine_powers.commands.keeping import IMPACT
from solo.rules.nine_powers.crafting import SHORT_DOSE
from solo.rules.nine_powers.money import QUALITY_STEP, Quality
from solo.rules.nine_powers.sheet import HIGHEST_RATING, Sheet, Thing, carrying, current, paying, with_meters
from solo.rules.vocabulary import HIGHEST_IMPACT, Difficulty, Skill, skill_named

HAGGLE = number("haggle", 1, HIGHEST_RATING, "Haggle with someone of this Bargain rating.")
QUALITY = choice("quality", Quality, "A fine one costs an impact more, and a poor one an impact less.")
HEIRLOOM = "heirloom, which someone will pay to have back"


def _edge(sheet: Sheet | None, haggle: int | None, rating: int | None = None) -> int:
    if not haggle:
        return 0
    if not (rating or sheet):
        raise SoloError("Haggling takes two Bargain ratings.", "Add --rating N or a --hero.")
    return (rating or (sheet.rating(Skill.BARGAIN) if sheet else 0)) - haggle


def _impact(word: str) -> int | None:
    if not (word.isascii() and word.isdigit()):
        return None
    if len(word) > 1 or int(word) > HIGHEST_IMPACT:
        raise SoloError(f"There is no impact {word}.", f"Give one from 0 to {HIGHEST_IMPACT}.")
    return int(word)


@command(
    words("thing"),
    QUALITY,
    HAGGLE,
    instead_of_hero(number("rating", 1, HIGHEST_RATING, "With --haggle and no hero: your own Bargain.")),
    actors=Actors.MAYBE_ONE,
    looks=True,
)
def price(
    book: Book, moment: Moment, thing: str, quality: Quality | None, haggle: int | None, rating: int | None
) -> Report:
    """What a thing, or an impact, costs and sells for.

    Examples:
      solo price longbow --quality fine
      solo price 5 --haggle 2 --rating 4
    """
    sheet, given = maybe_hero(moment), _impact(thing)
    impact, edge = money.impact_of(book, thing, quality, given), _edge(sheet, haggle, rating)
    silver, wealth = book.price(impact), current(book, sheet)["wealth"] if sheet else None
    means = None
    if wealth is not None:
        means = money.wealth_difficulty(book, wealth, impact) or (
            "free" if money.wealth_steps(book, wealth, impact) < 1 else "coins"
        )
    prices = {
        "silver": silver,
        "gold": silver / money.SILVER_IN_GOLD,
        "buy": money.buying_price(silver, edge),
        "sell": money.selling_price(silver, edge),
    }
    return Report(
        "price", {"thing": thing if given is None else None, "impact": impact, **prices, "wealth_check": means}
    )


@command(
    words("thing"),
    IMPACT,
    QUALITY,
    text("skill", "The skill that a fine or poor one helps or hinders."),
    HAGGLE,
    choice("pay", ("coins", "wealth"), "By default: wealth if it needs no check, else coins if there are enough."),
    rolls=True,
)
def buy(
    book: Book,
    moment: Moment,
    thing: str,
    impact: int | None,
    quality: Quality | None,
    skill: str | None,
    haggle: int | None,
    pay: str | None,
) -> Report:
    """Buy something, with coins or with a wealth check.

    Example:
      solo buy crowbar --haggle 2 --pay coins --hero ada.toml
    """
    if skill and not quality:
        raise SoloError("Only a fine or a poor thing changes a skill's dice.", "Add --quality, or leave out --skill.")
    sheet, impact = the_hero(moment), money.impact_of(book, thing, quality, impact)
    silver, wealth = money.buying_price(book.price(impact), _edge(sheet, haggle)), current(book, sheet)["wealth"]
    is_free, difficulty = money.wealth_steps(book, wealth, impact) < 1, money.wealth_difficulty(book, wealth, impact)
    pay = pay or ("wealth" if is_free or (difficulty and silver > sheet.coins) else "coins")
    rolled = None
    if pay == "coins":
        sheet = paying(sheet, silver)
    elif difficulty:
        sheet, rolled = wealth_check(book, moment, sheet, difficulty)
    elif not is_free:
        raise SoloError(
            f"An impact of {impact} is beyond a wealth of {wealth}.", f"It takes {silver:,} silver in coins."
        )
    bought = rolled is None or rolled.success
    got = Thing(
        f"{quality or ''} {thing}".strip(),
        impact,
        1,
        skill_named(skill) if skill else None,
        QUALITY_STEP[quality] * bool(skill),
    )
    result = {
        "thing": got.name,
        "impact": impact,
        "bought": bought,
        "silver": silver * (pay == "coins"),
        "check": rolled,
    }
    return Report("buy", result, (money.acquiring(book, sheet, got) if bought else sheet,))


@command(words("thing"), IMPACT, HAGGLE)
def sell(book: Book, moment: Moment, thing: str, impact: int | None, haggle: int | None) -> Report:
    """Sell something, for about half its price.

    Example, with a lantern to sell:
      sell lantern --haggle 3
    """
    sheet, sold = money.parting_with(the_hero(moment), thing)
    if sold.name.endswith(SHORT_DOSE):
        raise SoloError("Only their maker can use the doses of a batch, so nobody buys them.", "Keep it.")
    impact = money.impact_of(book, sold.name, given=sold.impact if impact is None else impact)
    # An heirloom's owner pays all of its worth.
    silver = (
        book.price(impact) if sold.name == HEIRLOOM else money.selling_price(book.price(impact), _edge(sheet, haggle))
    )
    sheet = with_meters(book, replace(sheet, coins=sheet.coins + silver), {})
    return Report("sell", {"thing": sold.name, "impact": impact, "silver": silver}, (sheet,))


@command(words("impact"), rolls=True)
def treasure(book: Book, moment: Moment, impact: str) -> Report:
    """Take treasure or pay of this impact, as coins.

    A patron pays the hero's best rating as an impact, and a foe owns theirs. The Identify talent may find an heirloom.

    Example:
      solo treasure 3 --hero ada.toml
    """
    if (level := _impact(impact)) is None:
        raise SoloError(f"'{impact}' is not an impact.", "Give one from 0 to 8. For a sum of coins, use `solo gain`.")
    sheet, silver = the_hero(moment), book.price(level)
    rolled = (
        talent_attempt(sheet, Skill.IDENTIFY, Difficulty.EASY).roll(moment.dice)
        if sheet.talent(Skill.IDENTIFY)
        else None
    )
    heirloom = money.HEIRLOOMS[rolled.degree] if rolled and rolled.degree else None
    sheet = replace(carrying(sheet, Thing(HEIRLOOM, heirloom)) if heirloom else sheet, coins=sheet.coins + silver)
    return Report("treasure", {"impact": level, "silver": silver, "check": rolled, "heirloom": heirloom}, (sheet,))


@command()
def replenish(book: Book, moment: Moment) -> Report:
    """Spend coins to regain a point of wealth.

    It costs the price of an impact equal to the new wealth.

    Example, after a wealth check:
      replenish
    """
    before = the_hero(moment)
    sheet = money.replenished(book, before)
    return Report("replenish", {"silver": before.coins - sheet.coins}, (sheet,))
