"""The game's names for things."""

import re
from enum import StrEnum

VERBS = ("control", "create", "destroy", "perceive", "know", "transform")
NOUNS = ("air", "earth", "fire", "water", "animals", "plants", "body", "illusion", "mind", "arcana")
SPECIALIZATIONS = tuple(f"{verb}_{noun}" for verb in VERBS for noun in NOUNS)
ATTRIBUTES = ("strength", "dexterity", "willpower", "intelligence", "wisdom", "charisma")
TAKE_THE_ADVANTAGE, GOOD_UNDER_PRESSURE = ABILITIES = ("take_the_advantage", "good_under_pressure")


def keyed(text: str) -> str:
    """A name as it is stored, however it was typed."""
    return "_".join(re.findall(r"[^\s_+&-]+", text.casefold()))


def titled(key: str) -> str:
    return re.sub("[_-]", " ", key).title().replace(" The ", " the ")


class Ladder(StrEnum):
    """Its members run from least to most."""

    @property
    def rung(self) -> int:
        return list(type(self)).index(self)


class Difficulty(Ladder):
    VERY_EASY = "very-easy"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    VERY_HARD = "very-hard"

    def harder(self, steps: int) -> "Difficulty":
        """It stops at either end of the table."""
        return list(Difficulty)[max(0, min(self.rung + steps, len(Difficulty) - 1))]


class Wealth(Ladder):
    NONE = "none"
    WRETCHED = "wretched"
    SQUALID = "squalid"
    MODEST = "modest"
    COMFORTABLE = "comfortable"
    LUXURIOUS = "luxurious"


class Speed(Ladder):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Movement(StrEnum):
    CLIMB = "climb"
    SWIM = "swim"
    BURROW = "burrow"
    FLY = "fly"


class Tag(StrEnum):
    HUMAN = "human"
    SUPERHUMAN = "superhuman"
    SIMPLE = "simple"
    COMPLEX = "complex"

    @property
    def full_name(self) -> str:
        return {Tag.SIMPLE: "Simple & Weak", Tag.COMPLEX: "Complex & Powerful"}.get(self, titled(self))


TAGS = {keyed(name): tag for tag in Tag for name in (tag, tag.full_name, tag.full_name.replace("&", "and"))}


class Use(StrEnum):
    """A weapon's options."""

    MELEE = "melee"
    RANGED = "ranged"
    DEFENSIVE = "defensive"
