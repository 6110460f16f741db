"""`check`, `advance` and `rulebook`. They are declared with no file at hand, so they name nothing in it."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Protocol

from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.rules.commands import Actors, command, flag, instead_of_hero, number, text, words
from solo.rules.custom.book import Book
from solo.rules.custom.house import Number
from solo.rules.custom.rolls import DIFFICULTY, STAT, Placed, Roll, Throw
from solo.rules.custom.sheet import Sheet, as_sheet, uses, with_stat
from solo.rules.custom.source import LARGEST, find, named
from solo.rules.game import Deed, Moment, Report
from solo.rules.vocabulary import Cost, Difficulty, Skill, find_skill


class Playing(Protocol):
    @property
    def book(self) -> Book: ...


@frozen
class Attempt:
    """A roll about to be made. `stat` may be a meter, and `steps` come from circumstances."""

    roll: Roll
    hero: Sheet | None
    stat: str | None
    rating: int | None
    skill: Skill | None = None
    difficulty: str = Difficulty.MEDIUM.value
    bonus: int = 0
    steps: int = 0

    @property
    def is_sure(self) -> bool:
        sure = self.hero and self.hero.sure
        return bool(sure and self.skill and self.roll.can_fail and sure.full_name == self.skill.full_name)

    def helps(self, book: Book) -> dict[str, int]:
        """In steps, by where they come from."""
        hero = self.hero if self.roll.can_fail else None
        found = {
            "circumstances": self.steps,
            "tool": bool(hero and self.skill and hero.has_tool_for(self.skill)) * book.house[Number.TOOL],
            "prepared": bool(hero and hero.prepared) * book.house[Number.BIG_BONUS],
        }
        return {why: steps for why, steps in found.items() if steps}

    def placed(self, book: Book) -> Placed:
        """With no hero, every stat is the rating."""
        rating, scale = book.scale.middle if self.rating is None else self.rating, book.scale
        values = scale.values(self.hero.stats, self.hero.meters) if self.hero else scale.values(scale.even(rating), {})
        steps = sum(self.helps(book).values())
        return book.odds.placed(self.roll, values, rating, self.difficulty, self.bonus, steps)


def of_skill(book: Book, hero: Sheet, skill: Skill, difficulty: Difficulty, steps: int = 0) -> Attempt:
    stat = book.skills[skill]
    return Attempt(book.odds.main, hero, stat, hero.stats[stat], skill, difficulty.value, steps=steps)


def told(book: Book, placed: Placed, throw: Throw) -> str:
    """The dice, the total, and any target that it is held against."""
    say, target = book.house.say, placed.target
    line = say("counted" if placed.hits else "summed", working=throw.working, total=throw.total)
    if target and math.isfinite(target.low) != math.isfinite(target.high):
        key, bound = ("at-least", target.low) if math.isfinite(target.low) else ("at-most", target.high)
        return say(key, text=line, total=int(bound))
    return line


def made(book: Book, moment: Moment, attempt: Attempt) -> Report:
    hero, placed = attempt.hero, attempt.placed(book)
    throw = None if attempt.is_sure else placed.throw(moment.dice)
    band, success = throw.band if throw else None, throw.success if throw else True
    if hero and throw:
        earns_clue = bool(band and band.clue and hero.clues < book.house[Number.MOST_CLUES])
        hero = replace(
            hero,
            prepared=hero.prepared and success is None,
            clues=hero.clues + earns_clue,
            set_up=hero.set_up or bool(band and band.set_up),
        )
    elif hero:
        hero = replace(hero, sure=None)
    step = book.odds.step(attempt.roll)
    bonuses = {why: steps * step for why, steps in attempt.helps(book).items()} | {"bonus": attempt.bonus}
    result = {
        "hero": hero.name if hero else None,
        "roll": attempt.roll.name,
        "stat": attempt.stat,
        "rating": attempt.rating,
        "difficulty": attempt.difficulty,
        "bonuses": {why: bonus for why, bonus in bonuses.items() if bonus and throw},
        "dice": throw.faces if throw else (),
        "working": told(book, placed, throw) if throw else "",
        "total": throw.total if throw else None,
        "outcome": band.name if band else str(throw.total) if throw else book.house.say("success"),
        "success": success,
    }
    deeds = (Deed(attempt.skill or "any", success, hero.name),) if hero and success is not None else ()
    return Report("check", result, (hero,) if hero else (), deeds, success=success)


@command(
    words("stat", required=False),
    text("roll", "Which of your named rolls to make. The first, if none is given."),
    instead_of_hero(number("rating", -LARGEST, LARGEST, "The stat's score, in place of a hero's.")),
    text("difficulty", "easy, medium (the default), tough, one of your own, or a target number.", "medium"),
    number("bonus", -LARGEST, LARGEST, "Goes where the roll says `bonus`, or else on the stat.", 0),
    actors=Actors.MAYBE_ONE,
    rolls=True,
    odds=True,
    repeats=True,
)
def check(
    game: Playing,
    moment: Moment,
    stat: str | None,
    roll: str | None,
    rating: int | None,
    difficulty: str,
    bonus: int,
    show_odds: bool,
) -> Report:
    """Make one of your game's rolls.

    STAT is a stat, a meter, or a story skill such as climb. `solo rulebook` lists them, and the rolls.

    Examples:
      solo check --rating 2 --difficulty tough --odds
      solo check might --hero ada.toml --bonus 1
      solo check --roll reaction
    """
    book, hero = game.book, as_sheet(moment.heroes[0]) if moment.heroes else None
    rolls, scale = book.odds.rolls, book.scale
    rule = rolls[named(roll, rolls, "roll")] if roll else book.odds.main
    name = find(stat, (*scale.stats, *scale.meters)) if stat else None
    skill = find_skill(stat) if stat else None
    if stat and not (name or skill):
        mend = suggest(stat, (*scale.stats, *scale.meters, *Skill), f"Use one of: {', '.join(scale.stats)}.")
        raise SoloError(f"There is no stat '{stat}'.", f"Give --roll '{stat}'." if find(stat, rolls) else mend)
    name = name or (book.skills[skill] if skill else None)
    if rating is None and hero and name:
        rating = scale.values(hero.stats, hero.meters)[name.casefold()]
    needs_hero = any(rule.uses(each.casefold()) for each in (*scale.stats, *scale.meters))
    if rating is None and (rule.uses(STAT) or (needs_hero and not hero)):
        mend = f"Name one of: {', '.join(scale.stats)}." if hero else "Give --rating N, or a stat and a --hero."
        raise SoloError(f"The roll '{rule.name}' needs a stat.", mend)
    attempt = Attempt(rule, hero, name, rating, skill, find(difficulty, book.odds.levels(rule)) or difficulty, bonus)
    if show_odds:
        sure = {book.house.say("success"): Fraction(1)}
        return Report("", odds=sure if attempt.is_sure else attempt.placed(book).odds())
    return made(book, moment, attempt)


@command(words("stat"))
def advance(game: Playing, moment: Moment, stat: str) -> Report:
    """Spend XP to raise a stat.

    Example, with the XP for it:
      advance might
    """
    book, hero = game.book, as_sheet(moment.heroes[0])
    name, rule = named(stat, book.scale.stats, "stat"), book.advancement
    if hero.stats[name] >= rule.highest:
        raise SoloError(f"{name} can go no higher than {rule.highest}.", "Raise another stat.")
    if hero.xp < rule.cost:
        raise SoloError(
            f"Raising a stat takes {rule.cost} XP, and {hero.name} has {hero.xp}.",
            "Secrets, contests and endings earn it, and `solo gain` adds it.",
        )
    raised = with_stat(
        book, replace(hero, xp=hero.xp - rule.cost), name, min(rule.highest, hero.stats[name] + rule.gain)
    )
    return Report("advance", {"stat": name}, (raised,))


@command(flag("starter", "Print the starter game's file, to copy and change."), actors=Actors.NONE, looks=True)
def rulebook(game: Playing, moment: Moment, starter: bool) -> Report:
    """Check your own game's file, and show it with every default filled in.

    Examples:
      solo rulebook --rules custom
      solo rulebook --rules custom --starter
    """
    if starter:
        return Report("starter", {})
    book = game.book
    scale, odds, rule = book.scale, book.odds, book.advancement

    def described(roll: Roll) -> dict[str, object]:
        return {"dice": roll.dice, "count": roll.count, "outcomes": roll.bands}

    result = {
        "name": book.name,
        "stats": {name: tuple(filter(None, uses(book, name).split(", "))) for name in scale.stats},
        "scores": scale.rolled or scale.scores,
        "meters": scale.meters,
        "rolls": {name: described(roll) for name, roll in odds.rolls.items()},
        "step": odds.step(odds.main),
        "difficulties": odds.levels(odds.main),
        "targets": odds.has_targets and odds.main.uses(DIFFICULTY),
        "costs": {cost.value: book.cost(cost) for cost in Cost if cost in book.costs},
        "money": book.money,
        "contests": {"roll": book.attack.name, "damage": book.damage},
        "advancement": {"cost": rule.cost, "gain": rule.gain, "highest": rule.highest},
    }
    return Report("rulebook", result)
