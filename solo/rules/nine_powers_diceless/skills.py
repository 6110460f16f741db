"""This edition's fifteen skills, from quickest to slowest."""

from enum import StrEnum

from solo.errors import SoloError, suggest
from solo.rules.vocabulary import Skill

GROUPS = {
    "Muscle": ("Perception/Escape", "Acrobatics/Climb", "Shoot/Throw", "Melee/Protect", "Wrestle/Disarm"),
    "Marvel": (
        "Stealth/Track", "Identify/Lore", "Bargain/Wonder", "Disguise/Etiquette", "Animals/Wilderness",
        "Intuition/Hearthwork",
    ),
    "Crafting": ("Alchemy", "Machinery", "Musing", "Transmutery"),
}  # fmt: skip
SKILLS = tuple(name for names in GROUPS.values() for name in names)
WHOLE = {half: name for name in SKILLS for half in name.split("/")}
HIGHEST_RATING = 8
# Stories also call for Gamble and Provoke, which this edition has within other skills.
WITHIN = {"Gamble": "Etiquette", "Provoke": "Wonder"}


class Use(StrEnum):
    """Half of a skill's name. The two halves share a rating, but bravado and the flow of combat tell them apart."""

    PERCEPTION, ESCAPE = "Perception", "Escape"
    ACROBATICS, CLIMB = "Acrobatics", "Climb"
    SHOOT, THROW = "Shoot", "Throw"
    MELEE, PROTECT = "Melee", "Protect"
    WRESTLE, DISARM = "Wrestle", "Disarm"
    STEALTH, TRACK = "Stealth", "Track"
    IDENTIFY, LORE = "Identify", "Lore"
    BARGAIN, WONDER = "Bargain", "Wonder"
    DISGUISE, ETIQUETTE = "Disguise", "Etiquette"
    ANIMALS, WILDERNESS = "Animals", "Wilderness"
    INTUITION, HEARTHWORK = "Intuition", "Hearthwork"
    ALCHEMY, MACHINERY, MUSING, TRANSMUTERY = GROUPS["Crafting"]

    @property
    def skill(self) -> str:
        return WHOLE[self]


def use_of(skill: Skill) -> Use:
    return Use(WITHIN.get(skill, skill))


def find_use(word: str) -> Use | None:
    """Either half of a name, in any case. A whole name stands for its first half."""
    halves = [half.strip().capitalize() for half in word.split("/")]
    return Use(halves[0]) if halves[0] in WHOLE and len({WHOLE.get(half) for half in halves}) == 1 else None


def use_named(word: str, also: tuple[str, ...] = ()) -> Use:
    """`also` are other words that would have been understood."""
    if use := find_use(word):
        return use
    within = WITHIN.get(word.partition("/")[0].strip().capitalize())
    mend = f"In these rules it is part of {within}." if within else suggest(word, [*Use, *also])
    raise SoloError(f"There is no skill '{word}'.", mend)
