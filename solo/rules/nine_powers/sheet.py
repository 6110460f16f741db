"""A character sheet, and the numbers that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from solo.errors import SoloError
from solo.rules.game import Hero
from solo.rules.nine_powers.book import Armor, Book
from solo.rules.nine_powers.ratings import BUFFERS, GROUPS, Group
from solo.rules.vocabulary import Skill

HIGHEST_RATING = 4
STARTING_POINTS = 30
BUFFER_POINTS = 4
ARMOR_AND_HEROISM = 6
METERS = (*(name for pair in BUFFERS.items() for name in pair), "heroism")


@dataclass(frozen=True)
class Thing:
    """With a `skill`, it gives that skill a `bonus` or penalty, and in a contest one or two `special_dice`."""

    name: str
    impact: int | None = None
    count: int = 1
    skill: Skill | None = None
    bonus: int = 0
    special_dice: int = 0
    speed: bool = False


@dataclass(frozen=True)
class Recipe:
    name: str
    craft: Skill
    impact: int


@dataclass(frozen=True)
class Wound:
    text: str
    group: Group


@dataclass(frozen=True)
class Advances:
    """Ratings raised since the hero was made."""

    skills: int = 0
    talents: int = 0


@dataclass(frozen=True, kw_only=True)
class Sheet(Hero):
    """Skills and talents go by their full names. `now` holds the meters that are below their highest.

    `prepared` is a big bonus that waits for the next roll. The next check of the skill `sure` needs no roll.
    """

    ancestry: str = ""
    feat: str = ""
    weapon: str = ""
    two_handed: bool = False
    shield: bool = False
    armor: tuple[str, ...] = ()
    social_armor: int = 0
    coins: int = 0
    tokens: int = 0
    clues: int = 0
    set_up: bool = False
    leverage: bool = False
    prepared: bool = False
    sure: Skill | None = None
    inventory: tuple[Thing, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    runeblocks: tuple[str, ...] = ()
    wounds: tuple[Wound, ...] = ()
    skills: dict[str, int]
    talents: dict[str, int] = field(default_factory=dict)
    advances: Advances = Advances()
    now: dict[str, int] = field(default_factory=dict)

    def rating(self, skill: Skill) -> int:
        return self.skills[skill.full_name]

    def talent(self, skill: Skill) -> int:
        return self.talents.get(skill.full_name, 0)

    def tools(self, skill: Skill) -> list[Thing]:
        return [thing for thing in self.inventory if thing.skill and thing.skill.full_name == skill.full_name]


def as_sheet(hero: Hero) -> Sheet:
    assert isinstance(hero, Sheet)
    return hero


def group_of(skill: Skill) -> Group:
    return next(group for group, names in GROUPS.items() if skill.full_name in names)


def worn(book: Book, sheet: Sheet) -> list[Armor]:
    return [book.one(Armor, "armor", piece) for piece in sheet.armor]


def armor_rating(book: Book, sheet: Sheet) -> int:
    return min(ARMOR_AND_HEROISM, sum(piece.armor for piece in worn(book, sheet)))


def highest(book: Book, sheet: Sheet) -> dict[str, int]:
    meters = book.ratings.meters(sheet.skills) | {"heroism": ARMOR_AND_HEROISM - armor_rating(book, sheet)}
    return {name: meters.get(name, BUFFER_POINTS) for name in METERS}


def current(book: Book, sheet: Sheet) -> dict[str, int]:
    return {name: min(most, sheet.now.get(name, most)) for name, most in highest(book, sheet).items()}


def with_meters(book: Book, sheet: Sheet, values: Mapping[str, int]) -> Sheet:
    """Each is kept between nothing and its highest."""
    most, meters = highest(book, sheet), {**current(book, sheet), **values}
    return replace(sheet, now={name: max(0, meters[name]) for name in METERS if meters[name] < most[name]})


def after_damage(meters: Mapping[str, int], meter: str, points: int, ignoring: int = 0) -> dict[str, int]:
    """Damage comes off the buffer, less any of it that is ignored, and the rest off the meter."""
    buffer = BUFFERS[meter]
    absorbed = min(points, max(0, meters[buffer] - ignoring))
    return {buffer: meters[buffer] - absorbed, meter: max(0, meters[meter] - (points - absorbed))}


def harmed(book: Book, sheet: Sheet, meter: str, points: int) -> Sheet:
    """Negative points are regained, by the buffer first. Wealth itself comes back only through treasure."""
    meters, buffer = current(book, sheet), BUFFERS[meter]
    if points >= 0:
        return with_meters(book, sheet, after_damage(meters, meter, points))
    to_buffer = min(-points, BUFFER_POINTS - meters[buffer])
    rest = 0 if meter == "wealth" else -points - to_buffer
    return with_meters(book, sheet, {buffer: meters[buffer] + to_buffer, meter: meters[meter] + rest})


def modifiers(book: Book, sheet: Sheet, skill: Skill) -> dict[str, int]:
    """Dice that this use of a skill gains or loses, by the reason. Only the best tool is used."""
    reasons = {piece.key: -piece.penalties[skill] for piece in worn(book, sheet) if skill in piece.penalties}
    for wound in sheet.wounds:
        if wound.group is group_of(skill):
            reasons[wound.text] = reasons.get(wound.text, 0) - book.house("wound-penalty")
    if tool := max(sheet.tools(skill), key=lambda thing: thing.bonus, default=None):
        reasons[tool.name] = tool.bonus
    return {reason: dice for reason, dice in reasons.items() if dice}


def spending_heroism(book: Book, sheet: Sheet) -> Sheet:
    left, cost = current(book, sheet)["heroism"], book.house("heroism-cost")
    if left < cost:
        raise SoloError(f"A flashback takes {cost} heroism, and {sheet.name} has {left}.", "Rest to regain it.")
    return with_meters(book, sheet, {"heroism": left - cost})


def paying(sheet: Sheet, silver: int) -> Sheet:
    if silver > sheet.coins:
        mend = "Find or sell something first, or correct the coins with `solo hero set`."
        raise SoloError(f"That takes {silver:,} silver, and {sheet.name} has {sheet.coins:,}.", mend)
    return replace(sheet, coins=sheet.coins - silver)


def carrying(sheet: Sheet, thing: Thing) -> Sheet:
    """Things that are alike are counted together."""
    same = next((each for each in sheet.inventory if replace(each, count=1) == replace(thing, count=1)), None)
    if same is None:
        return replace(sheet, inventory=(*sheet.inventory, thing))
    more = replace(same, count=same.count + thing.count)
    return replace(sheet, inventory=tuple(more if each is same else each for each in sheet.inventory))
