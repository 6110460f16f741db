"""A character, their items, and the numbers that follow from both."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from solo.errors import SoloError, suggest
from solo.rules.common.adventurer import Adventurer
from solo.rules.councilman.terms import ATTRIBUTES, TAKE_THE_ADVANTAGE, Movement, Speed, Tag, Use, Wealth
from solo.rules.game import Hero

STARTING_LIFE, STARTING_RECOVERY = 20, 10
# Each further item in use ties up 1 XP.
ITEMS_IN_HAND = 2


@dataclass(frozen=True)
class Item:
    """A weapon, whose first use is the basic one, or with no `uses` a relic. Numbers include the built-in ones.

    `bonuses` are to attributes and specializations. A `spent` relic has used its own Advantage.
    """

    name: str
    uses: tuple[Use, ...] = ()
    attribute: str = ""
    attack: int = 0
    defend: int = 0
    block: int = 0
    melee_dice: int = 1
    ranged_dice: int = 1
    ranged_d8: bool = False
    reach: bool = False
    far: bool = False
    innate: bool = False
    upgrades: int = 0
    life: int = 0
    recovery: int = 0
    bonuses: dict[str, int] = field(default_factory=dict)
    experiences: dict[str, int] = field(default_factory=dict)
    abilities: dict[str, int] = field(default_factory=dict)
    stowed: bool = False
    spent: bool = False

    @property
    def attacks(self) -> list[Use]:
        return [use for use in self.uses if use is not Use.DEFENSIVE]

    @property
    def total_bonus(self) -> int:
        return self.attack + self.defend + self.block + sum(self.bonuses.values()) + sum(self.experiences.values())

    def damage(self, use: Use) -> tuple[int, int]:
        """How many dice, of how many sides."""
        return (self.melee_dice, 8) if use is Use.MELEE else (self.ranged_dice, 8 if self.ranged_d8 else 6)


def built_in(uses: tuple[Use, ...]) -> dict[str, int]:
    """The bonuses that come with these options. Only the first brings its bonus to rolls."""
    first = {"defend" if uses[0] is Use.DEFENSIVE else "attack": 1} if uses else {}
    return first | ({"block": 1} if Use.DEFENSIVE in uses else {})


@dataclass(frozen=True, kw_only=True)
class Sheet(Adventurer):
    """`budget` is the XP that the build may cost, and `xp` what has been earned and not yet spent.

    The GM's Advantage is the sum of `gm_advantage` over the party. `increases` and the experience `recalled` have been
    paid for, and wait for the next roll. `healed` lasts for a day, and `pressed` for a session.
    """

    budget: int = 0
    veteran: bool = False
    max_life: int = STARTING_LIFE
    recovery: int = STARTING_RECOVERY
    block: int = 0
    speed: Speed = Speed.NORMAL
    movement: tuple[Movement, ...] = ()
    wealth: Wealth = Wealth.SQUALID
    damage: int = 0
    dead: bool = False
    advantage: int = 0
    gm_advantage: int = 0
    increases: int = 0
    recalled: str = ""
    healed: bool = False
    pressed: bool = False
    items: tuple[Item, ...] = ()
    attributes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 0))
    specializations: dict[str, int] = field(default_factory=dict)
    tags: dict[str, Tag] = field(default_factory=dict)
    experiences: dict[str, int] = field(default_factory=dict)
    abilities: dict[str, int] = field(default_factory=dict)

    @property
    def in_use(self) -> list[Item]:
        return [item for item in self.items if not item.stowed]

    @property
    def held_xp(self) -> int:
        return max(0, len(self.in_use) - ITEMS_IN_HAND)

    @property
    def full_life(self) -> int:
        return self.max_life + _highest(item.life for item in self.in_use)

    @property
    def life(self) -> int:
        return max(0, self.full_life - self.damage)

    @property
    def full_recovery(self) -> int:
        return self.recovery + _highest(item.recovery for item in self.in_use)

    @property
    def full_block(self) -> int:
        return self.block + _highest(item.block for item in self.in_use)

    @property
    def defend(self) -> int:
        return _highest(item.defend for item in self.in_use)

    @property
    def all_experiences(self) -> dict[str, int]:
        sources = [self.experiences, *(item.experiences for item in self.in_use)]
        return {name: _highest(each.get(name, 0) for each in sources) for source in sources for name in source}

    def bonus(self, key: str) -> int:
        """Of an attribute or a specialization."""
        own = self.attributes.get(key, 0) + self.specializations.get(key, 0)
        return own + _highest(item.bonuses.get(key, 0) for item in self.in_use)

    def tag(self, specialization: str) -> Tag:
        return self.tags.get(specialization, Tag.HUMAN)

    def ability(self, key: str) -> int:
        return self.abilities.get(key, 0) + _highest(item.abilities.get(key, 0) for item in self.in_use)

    def relic_for(self, experience: str) -> Item | None:
        """One that still has its own Advantage to spend on this."""
        return next((i for i in self.in_use if not i.uses and not i.spent and experience in i.experiences), None)

    def with_item(self, old: Item, *new: Item) -> "Sheet":
        return replace(self, items=tuple(each for item in self.items for each in (new if item is old else [item])))


def _highest(bonuses: Iterable[int]) -> int:
    """Items' bonuses to the same thing do not stack."""
    return max(bonuses, default=0)


def as_sheet(hero: Hero) -> Sheet:
    assert isinstance(hero, Sheet)
    return hero


def one_of(word: str, names: Iterable[str], lacking: str) -> str:
    """The name that was meant, given in full or by any part that fits no other."""
    known, wanted = list(names), word.casefold()
    fitting = [name for name in known if name.casefold() == wanted] or [n for n in known if wanted in n.casefold()]
    if len(fitting) > 1:
        raise SoloError(f"'{word}' could mean more than one.", f"Use one of: {', '.join(fitting)}.")
    if not fitting:
        raise SoloError(f"{lacking} '{word}'.", suggest(word, known) if known else "There are none to choose from.")
    return fitting[0]


def item_named(sheet: Sheet, word: str) -> Item:
    items = {item.name: item for item in sheet.items}
    return items[one_of(word, items, f"{sheet.name} has no item")]


def experience_named(sheet: Sheet, word: str) -> str:
    return one_of(word, sheet.all_experiences, f"{sheet.name} has no experience")


def hurt(sheet: Sheet, points: int) -> Sheet:
    """Negative points are regained."""
    return replace(sheet, damage=sheet.full_life - max(0, min(sheet.life - points, sheet.full_life)))


def alive(sheet: Sheet) -> Sheet:
    if sheet.dead:
        raise SoloError(f"{sheet.name} is dead.", "Play on with another hero, or say `solo hero set dead no`.")
    return sheet


def awake(sheet: Sheet) -> Sheet:
    """Someone who was knocked out has come round, hours later, with 1 Life."""
    return sheet if alive(sheet).life else hurt(sheet, -1)


def _renewed(sheet: Sheet, advantage: int) -> Sheet:
    items = tuple(replace(item, spent=False) for item in sheet.items)
    return replace(sheet, advantage=advantage, pressed=False, items=items)


def in_a_new_session(sheet: Sheet) -> Sheet:
    return _renewed(sheet, sheet.advantage + sheet.ability(TAKE_THE_ADVANTAGE))


def rested(sheet: Sheet) -> Sheet:
    """A night's sleep. By a house rule it stands in for a new session, but only tops Advantage up."""
    if sheet.dead:
        return sheet
    slept = replace(hurt(sheet, -sheet.full_recovery), healed=False)
    return _renewed(slept, max(sheet.advantage, sheet.ability(TAKE_THE_ADVANTAGE)))
