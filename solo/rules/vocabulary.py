"""The one vocabulary that stories speak. A ruleset turns it into that game's numbers."""

from enum import StrEnum

SKILLS = (
    "Shoot/Throw", "Gamble/Provoke", "Acrobatics/Climb", "Melee/Protect", "Wrestle/Disarm",
    "Perception/Escape", "Stealth/Track", "Identify/Lore", "Bargain/Wonder", "Disguise/Etiquette",
    "Animals/Wilderness", "Intuition/Hearthwork", "Alchemy", "Machinery", "Musing",
)  # fmt: skip
HIGHEST_IMPACT = 8


class Skill(StrEnum):
    """One use of a skill. The two halves of a name such as Shoot/Throw share one rating."""

    SHOOT = "Shoot"
    THROW = "Throw"
    GAMBLE = "Gamble"
    PROVOKE = "Provoke"
    ACROBATICS = "Acrobatics"
    CLIMB = "Climb"
    MELEE = "Melee"
    PROTECT = "Protect"
    WRESTLE = "Wrestle"
    DISARM = "Disarm"
    PERCEPTION = "Perception"
    ESCAPE = "Escape"
    STEALTH = "Stealth"
    TRACK = "Track"
    IDENTIFY = "Identify"
    LORE = "Lore"
    BARGAIN = "Bargain"
    WONDER = "Wonder"
    DISGUISE = "Disguise"
    ETIQUETTE = "Etiquette"
    ANIMALS = "Animals"
    WILDERNESS = "Wilderness"
    INTUITION = "Intuition"
    HEARTHWORK = "Hearthwork"
    ALCHEMY = "Alchemy"
    MACHINERY = "Machinery"
    MUSING = "Musing"

    @property
    def full_name(self) -> str:
        return next(name for name in SKILLS if self in name.split("/"))

    @property
    def is_social(self) -> bool:
        return self in ("Gamble", "Provoke", "Bargain", "Wonder", "Disguise", "Etiquette", "Intuition", "Hearthwork")


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    TOUGH = "tough"


class Competence(StrEnum):
    NOVICE = "novice"
    CAPABLE = "capable"
    EXPERT = "expert"
    MASTER = "master"


class Cost(StrEnum):
    """What a failure takes from the hero."""

    BODY = "body"
    MIND = "mind"
    PURSE = "purse"
    TIME = "time"


class Contest(StrEnum):
    PHYSICAL = "physical"
    SOCIAL = "social"
