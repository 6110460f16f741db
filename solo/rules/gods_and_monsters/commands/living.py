"""`rest`, `concentrate`, `age`, `upkeep` and `advance`."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from math import ceil

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, number, text, words
from solo.rules.game import Moment, Report
from solo.rules.gods_and_monsters.ailments import Course
from solo.rules.gods_and_monsters.book import Book, named
from solo.rules.gods_and_monsters.commands.doing import Doing, HasBook, decimal, whole
from solo.rules.gods_and_monsters.harm import disillusioned, healed
from solo.rules.gods_and_monsters.legality import (
    ABILITIES,
    HIGHEST_LEVEL,
    LOWEST_IN_OLD_AGE,
    OLDEST,
    SKILLS,
    skill_limit,
)
from solo.rules.gods_and_monsters.rolls import UNITS, die
from solo.rules.gods_and_monsters.sheet import Sheet, State, most_verve, refitted
from solo.tables.english import counted

MONTH, YEAR = 30, 365


@command(
    number("days", 1, YEAR, "Rest for whole days, which needs no roll."),
    flag("injuries", "Mend injuries before survival."),
    actors=Actors.PARTY,
    rolls=True,
)
def rest(game: HasBook, moment: Moment, days: int | None, injuries: bool) -> Report:
    """Rest for a night, or for days. It moves the countdown.

    Verve comes back, ailments run their course, and a health roll decides how much heals.

    Examples:
      solo rest --hero ada.toml
      solo rest --hero ada.toml --days 3 --injuries
    """
    if not moment.heroes:
        raise SoloError("This takes a hero.", "Give --hero FILE, or play in a campaign.")
    doing = Doing(game, moment)
    doing.sheets = [_rested(doing, sheet, days, injury_first=injuries) for sheet in doing.sheets]
    return replace(doing.report(), takes_time=True)


def _rested(doing: Doing, sheet: Sheet, days: int | None, *, injury_first: bool) -> Sheet:
    book = doing.book
    if sheet.state is State.DYING:
        doing.say("past-rest", person=sheet.name)
        return sheet
    doing.say("days" if days else "night", person=sheet.name, time=counted(days or 0, "day"))
    sheet = disillusioned(doing, replace(sheet, concentrating=False))
    seconds = UNITS["day"] if days else book.house("night-hours") * UNITS["hour"]
    for _ in range(days or 1):
        for rule in filter(None, [book.ailments.get(each.name) for each in sheet.ailments]):
            course = Course(doing, sheet, rule, doing.roller)
            course.fight_off(max(1, seconds // rule.seconds))
            sheet = course.sheet
        if sheet.state is State.DYING:
            return sheet
        sheet = healed(doing, sheet, whole_day=bool(days), injury_first=injury_first)
    return replace(sheet, verve=most_verve(book, sheet), state=State.AWAKE)


@command(flag("stop", "Let it go."))
def concentrate(game: HasBook, moment: Moment, stop: bool) -> Report:
    """Keep your mind on a spell, a spirit or a power, until harm breaks it.

    Example:
      solo concentrate --hero ada.toml
    """
    doing = Doing(game, moment)
    if not stop:
        doing.check_able()
    elif not doing.sheet.concentrating:
        raise SoloError(f"{doing.sheet.name} is not concentrating.", "Leave out --stop to begin.")
    doing.sheet = replace(doing.sheet, concentrating=not stop)
    doing.say("distracted" if stop else "concentrating", person=doing.sheet.name)
    return doing.report()


def _takes_a_toll(book: Book, sheet: Sheet, year: int) -> bool:
    since = year - book.figure("old-age") - sheet.endurance
    return since >= 0 and since % max(1, 1 + book.special(sheet.endurance)) == 0


@command(
    words("years", required=False),
    text("trade", "An ability that loses 2 points, in place of one injury of old age. Repeatable.", repeats=True),
    keeps_books=True,
)
def age(game: HasBook, moment: Moment, years: str | None, trade: Sequence[str]) -> Report:
    """Grow older, and take the injuries that never heal.

    Examples:
      solo age 5 --hero ada.toml
      solo age 45 --hero ada.toml --trade strength
    """
    book, doing = game.book, Doing(game, moment)
    old = doing.sheet
    if not years and not trade:
        raise SoloError("Nothing is given.", "Give the years that pass, or an ability to --trade.")
    now = min(OLDEST, old.age + (whole(years, "years", OLDEST) if years else 0))
    gained = sum(_takes_a_toll(book, old, year) for year in range(old.age + 1, now + 1))
    new = replace(old, age=now, old_injuries=old.old_injuries + gained)
    for ability in (named(word, ABILITIES, "ability").value for word in trade):
        if not new.old_injuries or now <= book.figure("old-age"):
            raise SoloError(f"{old.name} has no injury of old age left to trade.", "Trade fewer.")
        if (lowered := new.abilities[ability] - book.figure("age-trade")) < LOWEST_IN_OLD_AGE:
            raise SoloError(f"That would take {ability} below {LOWEST_IN_OLD_AGE}.", "Trade another ability.")
        new = replace(new, old_injuries=new.old_injuries - 1, abilities=new.abilities | {ability: lowered})
    doing.sheet, following = refitted(book, old, new), next(y for y in count(now + 1) if _takes_a_toll(book, new, y))
    doing.say("aged", person=old.name, count=now, points=following)
    return doing.report(age=now, injuries=gained, next=following)


@command(
    words("days"),
    choice("living", ("poor", "basic", "fine", "lavish"), "How well; basic by default.", "basic"),
    number("mounts", 0, 10**6, "What riding animals cost to buy, in silver.", 0),
    number("animals", 0, 10**6, "The same, for other animals.", 0),
    actors=Actors.MAYBE_ONE,
    keeps_books=True,
)
def upkeep(game: HasBook, moment: Moment, days: str, living: str, mounts: int, animals: int) -> Report:
    """Pay for some days of living, and for the care of gear and animals.

    Examples:
      solo upkeep 7 --hero ada.toml
      solo upkeep 30 --living fine --mounts 200
    """
    book, doing, length = game.book, Doing(game, moment), whole(days, "days", 100 * YEAR)
    sheet = doing.sheet
    worn = book.armor(sheet.armor).cost + sheet.shield * book.house("shield-cost")
    daily = {
        "living": book.factor("living", living),
        "weapon": Fraction(sheet.weapon.cost * book.figure("weapon-upkeep"), 100 * YEAR),
        "armor": Fraction(worn * book.figure("armor-upkeep"), 100 * MONTH),
        "mounts": Fraction(mounts * book.figure("mount-upkeep"), 100 * MONTH),
        "animals": Fraction(animals * book.figure("animal-upkeep"), 100 * MONTH),
    }
    bill, total = {what: decimal(rate * length) for what, rate in daily.items()}, ceil(sum(daily.values()) * length)
    if doing.has_heroes and total > sheet.coins:
        raise SoloError(f"That costs {total:,} silver, and {sheet.name} has {sheet.coins:,}.", "Live more cheaply.")
    for what in filter(bill.get, bill):
        doing.say("bill", what=what, count=f"{bill[what]:,}")
    doing.say("total", count=f"{total:,}", time=counted(length, "day"))
    doing.sheet = replace(sheet, coins=sheet.coins - total)
    return doing.report(bill=bill, total=total)


def level_price(book: Book, sheet: Sheet) -> int:
    return book.house("level-xp") * sheet.level


@command(words("skill", SKILLS, required=False), rolls=True)
def advance(game: HasBook, moment: Moment, skill: str | None) -> Report:
    """Spend XP on the next level, and a point of skill.

    The point goes to the best skill that has room, unless another is named.

    Example, with 1,000 XP:
      advance stealth
    """
    book, doing = game.book, Doing(game, moment)
    old, level, price = doing.sheet, doing.sheet.level + 1, level_price(book, doing.sheet)
    with_room = [name for name in (*old.skills, *SKILLS) if old.skills.get(name, 0) < skill_limit(book, level)]
    name = (
        named(skill, SKILLS, "skill").lower()
        if skill
        else max(with_room, key=lambda n: old.skills.get(n, 0), default="")
    )
    if level > HIGHEST_LEVEL:
        raise SoloError(f"Level {HIGHEST_LEVEL} is the highest.", "Try a new hero.")
    if old.xp < price:
        raise SoloError(f"Level {level} costs {price:,} XP, and {old.name} has {old.xp:,}.", "Earn more first.")
    if name not in with_room:
        raise SoloError(f"No skill can pass {skill_limit(book, level)} at level {level}.", "Name another.")
    points, is_even = die(doing.dice, book.house("level-die")), level % 2 == 0
    new = replace(
        old,
        level=level,
        xp=old.xp - price,
        skills=old.skills | {name: old.skills.get(name, 0) + 1},
        gained_verve=old.gained_verve + points * is_even,
        gained_survival=old.gained_survival + points * (not is_even),
    )
    doing.sheet = refitted(book, old, new)
    doing.say("level", person=old.name, count=level, points=points, what="verve" if is_even else "survival")
    return doing.report(level=level, dice=(points,))
