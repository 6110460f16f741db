"""Words that both the tables and the rules use."""

from enum import StrEnum


class Color(StrEnum):
    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    YELLOW = "yellow"


class State(StrEnum):
    """What someone in a contest can be, for a while."""

    # From skills and talents.
    PROVOKED = "provoked"
    GUARDED = "guarded"
    STUDIED = "studied"
    POSITIONED = "positioned"
    UNAWARE = "unaware"
    KNOWN = "known"
    AWED = "awed"
    EXPOSED = "exposed"
    # From wrestling.
    DISARMED = "disarmed"
    SLOWED = "slowed"
    PINNED = "pinned"
    TIRED = "tired"
    HUMAN_SHIELD = "shielding"
    # From spells.
    BLINKING = "blinking"
    MENDING = "mending"
    COPIED = "copied"
    QUICKENED = "quickened"
    IMMUNE = "immune"
    CLAWED = "clawed"
    FLYING = "flying"
    INVISIBLE = "invisible"
    DETECTING = "detecting"
    REPEATING = "repeating"
    RESCUING = "rescuing"
    STUNNED = "stunned"
    CHARMED = "charmed"
    TETHERED = "tethered"
    ASLEEP = "asleep"


HOLDS = {
    "grab": State.DISARMED,
    "slow": State.SLOWED,
    "pin": State.PINNED,
    "tire": State.TIRED,
    "shield": State.HUMAN_SHIELD,
}
