"""The one roll of the game: a d20, at or under a target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import median

from solo.dice.roller import Roller
from solo.rules.gods_and_monsters.book import ROUND_SECONDS, Book
from solo.rules.gods_and_monsters.scores import Ability, Reaction
from solo.rules.gods_and_monsters.sheet import Sheet, hindrance, score
from solo.rules.vocabulary import Skill
from solo.tables.english import capitalize, counted

D20 = 20
UNITS = {"day": 86400, "hour": 3600, "minute": 60, "round": ROUND_SECONDS, "second": 1}
Subject = Ability | Reaction | Skill


def die(roller: Roller, sides: int) -> int:
    return roller.roll(range(1, sides + 1), f"d{sides}")


def doublings(size: int | Fraction, base: int | Fraction = 1) -> int:
    """How often `base` can be doubled within `size`: an obstacle's penalty, or a group's bonus."""
    return max(0, (size // base).bit_length() - 1)


def duration(seconds: int) -> str:
    """In the largest unit that fits exactly."""
    unit = next(unit for unit, length in UNITS.items() if seconds % length == 0) if seconds else "round"
    return counted(seconds // UNITS[unit], unit)


@dataclass(frozen=True)
class Target:
    """A score, and all that raises or lowers it, by name."""

    who: str
    what: str
    score: int
    modifiers: dict[str, int]

    @property
    def number(self) -> int:
        return self.score + sum(self.modifiers.values())

    @property
    def chance(self) -> Fraction:
        return Fraction(max(0, min(self.number, D20)), D20)

    @property
    def working(self) -> str:
        parts = [f"{self.what or 'score'} {self.score}", *(f"{key} {value:+}" for key, value in self.modifiers.items())]
        return f" ({', '.join(parts)})" if self.what or self.modifiers else ""

    def plus(self, **modifiers: int) -> "Target":
        summed = self.modifiers | {key: self.modifiers.get(key, 0) + value for key, value in modifiers.items()}
        return replace(self, modifiers={key: value for key, value in summed.items() if value})


@dataclass(frozen=True)
class Roll:
    """The `margin` is negative for a failure."""

    who: str
    what: str
    score: int
    modifiers: Mapping[str, int]
    target: int
    die: int
    margin: int
    success: bool


def rolled(target: Target, dice: Roller) -> Roll:
    face, number = die(dice, D20), target.number
    return Roll(target.who, target.what, target.score, target.modifiers, number, face, number - face, face <= number)


def target_for(book: Book, sheet: Sheet, subject: Subject) -> Target:
    """With injuries and ailments, and for a skill its bonus and any tool."""
    if subject is Reaction.PERCEPTION:
        subject = Skill.PERCEPTION
    on = book.rolled_on(subject) if isinstance(subject, Skill) else subject
    target = Target(sheet.name, on.value, score(book, sheet, on), {})
    if isinstance(subject, Skill):
        target = target.plus(skill=sheet.skill(subject), tool=book.house("tool") * sheet.has_tool_for(subject))
    return target.plus(injuries=-sheet.all_injuries, ailments=-hindrance(book, sheet, on))


def together(book: Book, targets: Sequence[Target], size: int = 0) -> Target:
    """A group effort. `size` is for a group of which these are only the typical members."""
    if (size := max(size, len(targets))) == 1:
        return targets[0]
    middle = Target("", targets[0].what, int(median(each.number for each in targets) // 1), {})
    typical = middle if len(targets) > 1 else targets[0]
    return replace(typical, who=book.say("lines", "group", count=size)).plus(group=doublings(size))


def lone_successes(ours: Target, theirs: Target) -> tuple[Fraction, Fraction]:
    """The chance of each side's winning a contest on one roll."""
    return ours.chance * (1 - theirs.chance), theirs.chance * (1 - ours.chance)


def chasing(book: Book, ours: Target, our_movement: int, theirs: Target, their_movement: int) -> tuple[Target, Target]:
    """Only the faster side has a bonus."""
    lead, step = our_movement - their_movement, book.figure("chase-step")
    return ours.plus(faster=max(0, lead) // step), theirs.plus(faster=max(0, -lead) // step)


class Record:
    """The rolls of one command or one round, and what is said of them."""

    def __init__(self, book: Book, dice: Roller, roller: Roller) -> None:
        self.book, self.dice, self.roller = book, dice, roller
        self.lines: list[str] = []
        self.rolls: list[Roll] = []

    def say(self, key: str, /, **words: object) -> None:
        self.lines.append(capitalize(self.book.say("lines", key, **words)))

    def roll(self, target: Target, dice: Roller | None = None) -> Roll:
        """With the player's own dice, unless others are given."""
        self.rolls.append(roll := rolled(target, dice or self.dice))
        key = "failure" if not roll.success else "success" if roll.margin else "exactly"
        verdict = self.book.say("lines", key, points=abs(roll.margin))
        self.say("roll", person=roll.who, die=roll.die, target=roll.target, working=target.working, verdict=verdict)
        return roll

    def react(self, sheet: Sheet, reaction: Reaction, dice: Roller | None = None, /, **modifiers: int) -> bool:
        return self.roll(target_for(self.book, sheet, reaction).plus(**modifiers), dice).success
