"""What the rows of this game's tables hold."""

from enum import StrEnum

from solo.frozen import frozen_by_keyword
from solo.rules.vocabulary import Build
from solo.tables.records import Worded


class Trait(StrEnum):
    RAGE = "rage"
    PRECOGNITION = "precognition"
    GRACE = "grace"


class Group(StrEnum):
    WEAPON = "weapon"
    STYLE = "style"
    ARMOR = "armor"
    RAGE = "rage"
    PRECOGNITION = "precognition"
    GRACE = "grace"


class Hands(StrEnum):
    NONE = "none"
    ONE = "one"
    EITHER = "either"
    TWO = "two"


class Aim(StrEnum):
    """Whom a spell falls on."""

    SELF = "self"
    FRIEND = "friend"
    FOE = "foe"
    AREA = "area"
    LINE = "line"
    ADJACENT = "adjacent"
    EVERYONE = "everyone"


class Work(StrEnum):
    """What a spell does to them. One that is only told changes no number."""

    TELL = "tell"
    LAST = "last"
    FLY = "fly"
    HIDE = "hide"
    FISTS = "fists"
    SUMMON = "summon"
    HARM = "harm"
    HEAL = "heal"
    HOLY = "holy"
    UNHOLY = "unholy"
    AFFLICT = "afflict"
    CONTROL = "control"
    RAISE = "raise"
    SEND = "send"


LASTING = (Work.LAST, Work.FLY, Work.HIDE, Work.FISTS, Work.SUMMON)


class Amount(StrEnum):
    """How a spell's harm or healing is found."""

    EXPLODING = "exploding"
    BEST_OF_TWO = "best-of-two"
    PLAIN = "plain"
    BURN = "burn"
    WEAPON = "weapon"


class Wielding(StrEnum):
    BLADED = "bladed"
    TWO_HANDED = "two-handed"
    BOW = "bow"


class Condition(StrEnum):
    """What can be so of someone for part of a fight."""

    STEADY = "standing firm"
    UNLOADED = "unloaded"
    DISARMED = "disarmed"
    WEAPONLESS = "weaponless"
    HELD = "held"
    PRONE = "prone"
    FROZEN = "frozen"
    TERRIFIED = "terrified"
    PESTERED = "pestered"
    DAZZLED = "dazzled"
    MIRRORED = "mirrored"
    EXPOSED = "exposed"
    GUARDED = "guarded"


@frozen_by_keyword
class Named(Worded):
    key: str


@frozen_by_keyword
class HouseRule(Named):
    value: int


@frozen_by_keyword
class Column(Worded):
    """Of the combat table: the roll that is needed, from this `lead` upward."""

    key: int
    lead: int


@frozen_by_keyword
class Frame(Worded):
    key: Build
    rage: int = 0
    cv: int = 0
    strength: int = 0
    toughness: int = 0


@frozen_by_keyword
class Race(Named):
    rage: int
    precognition: int
    grace: int
    points: int
    unskilled: int = -3
    skill: str = ""
    most_rage: int | None = None
    flies: bool = False


@frozen_by_keyword
class HeroType(Named):
    """One that is `paired` gets a skill and a spell for one payment."""

    skill: str = ""
    weapon_skills: int = 0
    skills: int = 0
    spells: int = 0
    skill_xp: int
    spell_xp: int
    paired: bool = False


@frozen_by_keyword
class SkillRule(Named):
    group: Group
    open: bool = False
    needs: str = ""

    @property
    def is_general(self) -> bool:
        """Neither for weapons nor for armor."""
        return self.group.value in list(Trait)

    @property
    def trait(self) -> Trait:
        return Trait(self.group.value) if self.is_general else Trait.GRACE


@frozen_by_keyword
class Weapon(Named):
    strength: int
    rage: int = 0
    hands: Hands
    skill: str
    price: int = 0
    bladed: bool = False
    thrown: bool = False
    florentine: bool = False
    missile: bool = False
    bow: bool = False
    reloads: bool = False
    like: tuple[str, ...] = ()


@frozen_by_keyword
class Armor(Named):
    toughness: int
    encumbrance: int
    skill: str = ""
    price: int = 0


@frozen_by_keyword
class Spell(Named):
    """`cv`, `strength`, `toughness` and `wounds` are what it adds, or those of what it summons."""

    precognition: int
    burn: int | None = None
    aim: Aim = Aim.SELF
    work: Work = Work.TELL
    reach: int | None = None
    most: int | None = None
    amount: Amount = Amount.EXPLODING
    armor: bool = False
    resist: str = ""
    test: tuple[str, ...] = ()
    wielding: Wielding | None = None
    condition: Condition | None = None
    helps: tuple[str, ...] = ()
    cv: int = 0
    strength: int = 0
    toughness: int = 0
    wounds: int = 0

    def __post_init__(self) -> None:
        if (self.work is Work.AFFLICT) != (self.condition is not None):
            raise ValueError('a condition must go with work = "afflict"')
        if (self.burn or 0) < 0:
            raise ValueError("the burn cannot be below 0")
