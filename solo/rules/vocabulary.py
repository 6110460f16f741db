"""The one vocabulary that stories speak. A ruleset turns it into that game's numbers."""

from enum import StrEnum

from solo.errors import SoloError, suggest

SKILLS = (
    "Shoot/Throw", "Gamble/Provoke", "Acrobatics/Climb", "Melee/Protect", "Wrestle/Disarm",
    "Perception/Escape", "Stealth/Track", "Identify/Lore", "Bargain/Wonder", "Disguise/Etiquette",
    "Animals/Wilderness", "Intuition/Hearthwork", "Alchemy", "Machinery", "Musing",
)  # fmt: skip
FULL_NAMES = {half: name for name in SKILLS for half in name.split("/")}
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
        return FULL_NAMES[self]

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
    CRAFTING = "crafting"


class Build(StrEnum):
    """What a creature's body is like to fight."""

    SLIGHT = "slight"
    PLAIN = "plain"
    ARMORED = "armored"
    HUGE = "huge"


class Effect(StrEnum):
    """What a creature's ability, or a hero's feat, does in a contest."""

    HARM = "harm"
    SWEEP = "sweep"
    FRIGHTEN = "frighten"
    HOLD = "hold"
    DAZE = "daze"
    DISARM = "disarm"
    EXPOSE = "expose"
    STEAL = "steal"
    RECOVER = "recover"
    GUARD = "guard"


def find_skill(word: str) -> Skill | None:
    """Either half of a skill's name, in any case. A whole name stands for its first half."""
    halves = [half.strip().capitalize() for half in word.split("/")]
    return (
        Skill(halves[0])
        if halves[0] in FULL_NAMES and {FULL_NAMES.get(h) for h in halves[1:]} <= {FULL_NAMES[halves[0]]}
        else None
    )


def skill_named(word: str, also: tuple[str, ...] = ()) -> Skill:
    """`also` are other words that would have been understood."""
    if skill := find_skill(word):
        return skill
    raise SoloError(f"There is no skill '{word}'.", suggest(word, [*Skill, *also]))
