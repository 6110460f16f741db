"""Checks outside a contest: alone, as a group, and trading a 1."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.nine_powers import pools
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.pools import BIG, Throw
from solo.rules.nine_powers.ratings import BUFFERS, Group
from solo.rules.nine_powers.sheet import Sheet, current, group_of, modifiers, spending_heroism, with_meters
from solo.rules.vocabulary import Difficulty, Skill, skill_named

# The metres that each point of skill reaches with no penalty.
REACH = {Skill.SHOOT: 10, Skill.THROW: 4}
STRAINED = {Group.BRAWN: "stamina", Group.BRAINS: "composure", Group.BUILD: "wealth"}


class Spend(StrEnum):
    """What can be given up for a big bonus."""

    SET_UP = "set-up"
    LEVERAGE = "leverage"
    FLASHBACK = "flashback"


class Trade(StrEnum):
    SET_UP = "set-up"
    LEVERAGE = "leverage"
    CLUE = "clue"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Attempt:
    """`what` is a skill, a meter or nothing. `modifiers` are dice gained or lost, by the reason."""

    what: str
    rating: int
    difficulty: Difficulty
    modifiers: dict[str, int] = field(default_factory=dict)
    who: str = ""

    @property
    def sides(self) -> tuple[int, ...]:
        return pools.pool(self.rating, pools.net(self.modifiers.values()))

    @property
    def chance(self) -> Fraction:
        return pools.chance(self.sides, self.difficulty)

    def roll(self, dice: Roller) -> "Check":
        return judged(self, pools.throw(self.sides, dice))


@dataclass(frozen=True, kw_only=True)
class Check(Attempt):
    """`degree` is the hardest difficulty that the dice would have met."""

    pool: tuple[int, ...]
    dice: tuple[int, ...]
    success: bool
    outcome: str
    degree: Difficulty | None

    @property
    def can_trade(self) -> bool:
        """Only a skill's 1s can be traded."""
        return 1 in self.dice and self.what not in BUFFERS

    def traded(self) -> "Check":
        return judged(self, Throw(self.pool, self.dice).without_a_one())


def judged(attempt: Attempt, thrown: Throw) -> Check:
    success = thrown.meets(attempt.difficulty)
    return Check(
        *(attempt.what, attempt.rating, attempt.difficulty, attempt.modifiers, attempt.who),
        pool=thrown.sides,
        dice=thrown.faces,
        success=success,
        outcome="success" if success else "failure",
        degree=thrown.degree,
    )


def subject(word: str) -> str:
    """A skill or one of the three meters that can be rolled."""
    return word.casefold() if word.casefold() in BUFFERS else skill_named(word, tuple(BUFFERS))


def attempt_by(book: Book, sheet: Sheet, what: str, difficulty: Difficulty, bonus: int = 0) -> Attempt:
    given = {"bonus" if bonus > 0 else "penalty": bonus} if bonus else {}
    if what not in BUFFERS:
        skill = Skill(what)
        return Attempt(what, sheet.rating(skill), difficulty, modifiers(book, sheet, skill) | given, sheet.name)
    if not (rating := current(book, sheet)[what]):
        mend = "Spend treasure with `solo replenish`." if what == "wealth" else "Rest first."
        raise SoloError(f"{sheet.name} has no {what} left to roll.", mend)
    return Attempt(what, rating, difficulty, given, sheet.name)


def talent_attempt(sheet: Sheet, skill: Skill, difficulty: Difficulty) -> Attempt:
    if not sheet.talent(skill):
        raise SoloError(
            f"{sheet.name} has no {skill} talent.", f"Learn it with `solo advance {skill.lower()} --talent`."
        )
    return Attempt(f"{skill} talent", sheet.talent(skill), difficulty, who=sheet.name)


def at_distance(attempt: Attempt, metres: int, talent: int) -> Attempt:
    """A long shot takes a penalty. One within the talent's range takes none of any kind."""
    if attempt.what not in REACH:
        raise SoloError("Only Shoot and Throw have a distance.", "Name one of those, or leave out --distance.")
    if metres <= talent:
        return replace(attempt, modifiers={reason: dice for reason, dice in attempt.modifiers.items() if dice > 0})
    is_far = metres > REACH[Skill(attempt.what)] * attempt.rating
    return replace(attempt, modifiers=attempt.modifiers | {"distance": -1}) if is_far else attempt


def spent(book: Book, sheet: Sheet, spend: Spend) -> Sheet:
    if spend is Spend.FLASHBACK:
        return spending_heroism(book, sheet)
    if not (sheet.set_up if spend is Spend.SET_UP else sheet.leverage):
        lack = "is not set up well" if spend is Spend.SET_UP else "has no leverage"
        raise SoloError(f"{sheet.name} {lack}.", "Use `solo prepare`, or trade a 1 for it.")
    return replace(sheet, set_up=False) if spend is Spend.SET_UP else replace(sheet, leverage=False)


def with_bonus(attempt: Attempt, reason: str | None) -> Attempt:
    """A big one, if there is a reason for it."""
    return replace(attempt, modifiers=attempt.modifiers | {str(reason): BIG}) if reason else attempt


def boosted(book: Book, sheet: Sheet, attempt: Attempt, spend: Spend | None) -> tuple[Sheet, Attempt]:
    """A bonus that is waiting is used, unless something else is spent."""
    if spend:
        return spent(book, sheet, spend), with_bonus(attempt, spend)
    if sheet.prepared:
        return replace(sheet, prepared=False), with_bonus(attempt, "prepared")
    return sheet, attempt


def trades(sheet: Sheet | None) -> list[Trade]:
    """Leverage is for a hero who is set up well already."""
    if sheet is None:
        return [Trade.SET_UP, Trade.LEVERAGE, Trade.CLUE]
    return [*([Trade.SET_UP] if not sheet.set_up else [] if sheet.leverage else [Trade.LEVERAGE]), Trade.CLUE]


def after_trade(sheet: Sheet, trade: Trade) -> Sheet:
    if trade not in trades(sheet):
        rule = "A 1 makes a hero set up well, and only then gives leverage."
        raise SoloError(f"{sheet.name} cannot trade for {trade}. {rule}", f"Trade for {' or '.join(trades(sheet))}.")
    if trade is Trade.CLUE:
        return replace(sheet, clues=sheet.clues + 1)
    return replace(sheet, set_up=True, leverage=sheet.leverage or trade is Trade.LEVERAGE)


def drawn_on(book: Book, sheet: Sheet) -> Sheet:
    """After a wealth check that succeeded."""
    return with_meters(book, sheet, {"wealth": current(book, sheet)["wealth"] - 1})


def at_risk(what: str) -> str:
    """The meter that is harmed when an avoidance check of this skill or meter fails."""
    return what if what in BUFFERS else "composure" if Skill(what).is_social else "stamina"


def leader(attempts: Sequence[Attempt]) -> Attempt:
    """In a group, the one with the best chance, whose roll alone decides."""
    return max(attempts, key=lambda attempt: attempt.chance)


def strain(book: Book, what: str, allies: Sequence[Check]) -> tuple[str, int]:
    """The meter whose buffer a group's leader loses from, and how much, for the allies who failed."""
    meter = what if what in BUFFERS else STRAINED[group_of(Skill(what))] if what else "stamina"
    return meter, book.house("group-loss") * sum(not ally.success for ally in allies)
