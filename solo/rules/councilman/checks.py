"""What a character brings to a roll, and what its outcome does to both sides' Advantage."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from solo.dice.roller import Roller
from solo.errors import SoloError, suggest
from solo.rules.councilman.advantage import Party
from solo.rules.councilman.book import Book
from solo.rules.councilman.rolls import Chances, Outcome, Throw, throw, totals
from solo.rules.councilman.sheet import Sheet, awake, hurt
from solo.rules.councilman.terms import ATTRIBUTES, SPECIALIZATIONS, Difficulty, Tag, keyed, titled
from solo.rules.vocabulary import Skill, find_skill


class Feat(StrEnum):
    """How far beyond the ordinary an attempt goes. The last three are magic."""

    ORDINARY = "ordinary"
    SUPERHUMAN = "superhuman"
    TRIVIAL = "trivial"
    SIMPLE = "simple"
    COMPLEX = "complex"

    @property
    def is_magic(self) -> bool:
        return self not in (Feat.ORDINARY, Feat.SUPERHUMAN)


# What each tag allows, and how many steps harder it makes that. None needs no roll.
STEPS: dict[Tag, dict[Feat, int | None]] = {
    Tag.HUMAN: {Feat.ORDINARY: 0},
    Tag.SUPERHUMAN: {Feat.ORDINARY: -1, Feat.SUPERHUMAN: 0},
    Tag.SIMPLE: {Feat.ORDINARY: 0, Feat.TRIVIAL: None, Feat.SIMPLE: -1},
    Tag.COMPLEX: {Feat.ORDINARY: 0, Feat.TRIVIAL: 1, Feat.SIMPLE: 1, Feat.COMPLEX: 1},
}


@dataclass(frozen=True)
class Task:
    attribute: str
    specialization: str = ""
    skill: Skill | None = None

    def rating(self, sheet: Sheet) -> int:
        return sheet.bonus(self.attribute) + sheet.bonus(self.specialization)

    def __str__(self) -> str:
        return str(self.skill or " + ".join(map(titled, filter(None, (self.attribute, self.specialization)))))


HEALING = Task("wisdom", "transform_body")


def task_for(book: Book, skill: Skill) -> Task:
    pairing = book.pairing(skill)
    return Task(pairing.attribute, pairing.specialization, skill)


def task_named(book: Book, text: str) -> Task:
    """A story's skill, an attribute, or an attribute and a specialization in either order."""
    if skill := find_skill(text):
        return task_for(book, skill)
    words = keyed(text).split("_")
    attributes, rest = [w for w in words if w in ATTRIBUTES], "_".join(w for w in words if w not in ATTRIBUTES)
    if len(attributes) == 1 and rest in ("", *SPECIALIZATIONS):
        return Task(attributes[0], rest)
    example = f"Write it like 'wisdom {rest.replace('_', ' ') if rest in SPECIALIZATIONS else 'know plants'}'."
    if rest in ("", *SPECIALIZATIONS):
        raise SoloError("A roll takes one attribute.", example)
    known = [*ATTRIBUTES, *Skill, *(each.replace("_", " ") for each in SPECIALIZATIONS)]
    raise SoloError(
        f"'{text}' is no attribute, specialization or skill.", suggest(rest.replace("_", " "), known, example)
    )


@dataclass(frozen=True)
class Effort:
    """A roll before the dice fall. `bonuses` and `increases` are by their reasons. A tag makes it `steps` harder."""

    who: str = ""
    what: str = ""
    bonuses: dict[str, int] = field(default_factory=dict)
    increases: dict[str, int] = field(default_factory=dict)
    steps: int = 0
    is_sure: bool = False

    @property
    def rating(self) -> int:
        return sum(self.bonuses.values())

    @property
    def net(self) -> int:
        return sum(self.increases.values())

    @property
    def totals(self) -> Chances:
        return totals(self.rating, self.net)

    def increased(self, reason: str, times: int) -> "Effort":
        times += self.increases.get(reason, 0)
        return replace(self, increases=self.increases | {reason: times}) if times else self

    def without_a_table(self) -> "Effort":
        """Where the roll has no difficulty of its own to shift, a tag's step is an Increase or a Decrease."""
        return replace(self.increased("tag", -self.steps), steps=0)

    def throw(self, roller: Roller) -> Throw:
        return throw(roller, self.rating, self.net)


def bare(rating: int, what: str = "") -> Effort:
    return Effort(what=what, bonuses={"rating": rating})


def plain_effort(book: Book, sheet: Sheet, task: Task, feat: Feat | None = None) -> Effort:
    """Nothing is used up. For a story's skill, simple magic is used by whoever has it."""
    tag = sheet.tag(task.specialization)
    feat = feat or (Feat.SIMPLE if task.skill and tag is Tag.SIMPLE else Feat.ORDINARY)
    if feat not in STEPS[tag]:
        needed = " or ".join(each.full_name for each in Tag if feat in STEPS[each])
        raise SoloError(
            f"A {feat} feat takes a specialization that is tagged {needed}.",
            f"Name one that {sheet.name} has, or leave out --feat.",
        )
    bonuses = {titled(key): sheet.bonus(key) for key in (task.attribute, task.specialization) if key}
    steps = STEPS[tag][feat]
    effort = Effort(sheet.name, str(task.skill or ""), bonuses, {}, steps or 0, is_sure=steps is None)
    return effort.increased("tool", book.house("tool") if task.skill and sheet.has_tool_for(task.skill) else 0)


def boosted(party: Party, effort: Effort) -> Effort:
    """With all that was waiting for this character's next roll, which is used up."""
    sheet = party[effort.who]
    if not (sheet.prepared or sheet.increases or sheet.recalled):
        return effort
    party.put(replace(sheet, prepared=False, increases=0, recalled=""))
    recalled = {f"“{sheet.recalled}”": sheet.all_experiences.get(sheet.recalled, 0)} if sheet.recalled else {}
    effort = replace(effort, bonuses=effort.bonuses | recalled).increased("Advantage", sheet.increases)
    return effort.increased("prepared", party.book.house("prepared") * sheet.prepared)


def effort_by(party: Party, name: str, task: Task, feat: Feat | None = None, *, can_be_sure: bool = True) -> Effort:
    """A hero's roll outside a contest. The GM Decreases it, if there is Advantage to spare."""
    party.put(sheet := awake(party[name]))
    effort = plain_effort(party.book, sheet, task, feat)
    if effort.is_sure:
        return effort
    if can_be_sure and task.skill and sheet.sure is task.skill:
        party.put(replace(sheet, sure=None))
        return replace(effort, is_sure=True)
    if party.gm_can_spare:
        party.gm_spends(1)
        effort = effort.increased("the GM's Advantage", -1)
    return boosted(party, effort)


def healing_difficulty(book: Book, minutes: int) -> Difficulty:
    """Between two listed times, the harder."""
    return next((each for each in Difficulty if minutes >= book.grade(each).minutes), Difficulty.VERY_HARD)


def check_healable(sheet: Sheet) -> None:
    if not sheet.damage:
        raise SoloError(f"{sheet.name} is not hurt.", "There is nothing to heal.")
    if sheet.healed:
        raise SoloError(
            f"{sheet.name} has been healed once today.", "A night's `solo rest` heals, and begins a new day."
        )


def healed(sheet: Sheet, outcome: Outcome) -> Sheet:
    if not outcome.succeeds:
        return sheet
    return replace(hurt(sheet, -(sheet.full_recovery // (2 if outcome is Outcome.MIXED else 1))), healed=True)


def healing_gives_away(outcome: Outcome) -> int:
    """A merely Bad attempt at healing costs nothing."""
    return 0 if outcome is Outcome.BAD else outcome.gives_away
