"""A hero's sheet, and the numbers that follow from it."""

from dataclasses import dataclass, field, replace

from solo.errors import SoloError
from solo.rules.common.adventurer import Adventurer, Gear
from solo.rules.game import Hero
from solo.rules.rage_precognition_grace.book import Book, plain
from solo.rules.rage_precognition_grace.records import Armor, Hands, Spell, Trait, Weapon, Work
from solo.rules.rage_precognition_grace.rolls import modifier

BASE_CV = 7
FLYING_DEFENSE = 4
UNSKILLED_ENCUMBRANCE = 3
DUAL_PENALTY, DUAL_RANK, FLORENTINE_RANK = -6, 2, 3
UNARMED, WIZARD, DUAL_WIELD, DAGGER = "Unarmed", "Wizard", "Dual Wield", "Dagger"
SLOTS = ("weapon", "off_hand", "armor", "shield")


@dataclass(frozen=True, kw_only=True)
class Sheet(Adventurer):
    """The traits are base values. `active` are the spells that the hero is under. One who is `revived` cannot heal."""

    race: str
    type: str
    rage: int
    precognition: int
    grace: int
    wounds: int = 0
    burn: int = 0
    spent_xp: int = 0
    weapon: str = ""
    off_hand: str = ""
    armor: str = ""
    shield: str = ""
    spells: tuple[str, ...] = ()
    knacks: tuple[str, ...] = ()
    active: tuple[str, ...] = ()
    camp_nights: int = 0
    nights_dead: int = 0
    revived: bool = False
    skills: dict[str, int] = field(default_factory=dict)

    def base(self, trait: Trait) -> int:
        return {Trait.RAGE: self.rage, Trait.PRECOGNITION: self.precognition, Trait.GRACE: self.grace}[trait]

    @property
    def rage_left(self) -> int:
        return self.rage - self.wounds

    @property
    def precognition_left(self) -> int:
        return self.precognition - self.burn

    @property
    def is_down(self) -> bool:
        return self.rage_left <= 0

    @property
    def is_dead(self) -> bool:
        return self.rage_left <= -self.grace


def as_sheet(hero: Hero) -> Sheet:
    assert isinstance(hero, Sheet)
    return hero


def living(hero: Hero) -> Sheet:
    if (sheet := as_sheet(hero)).is_dead:
        mend = "Have a friend cast Holy Resurrection, play another hero, or overrule it with `solo hero set wounds 0`."
        raise SoloError(f"{sheet.name} is dead.", mend)
    return sheet


def changed(sheet: Sheet, key: str, value: object) -> Sheet:
    """For a part that is known only by its name."""
    return replace(sheet, **{key: value})  # type: ignore[arg-type]


def trained(sheet: Sheet, skill: str) -> Sheet:
    """A new skill has rank 0."""
    return replace(sheet, skills=sheet.skills | {skill: sheet.skills.get(skill, -1) + 1})


def healed(sheet: Sheet, wounds: int, burn: int = 0) -> Sheet:
    if sheet.is_dead or sheet.revived:
        return sheet
    return replace(sheet, wounds=max(0, sheet.wounds - wounds), burn=max(0, sheet.burn - burn))


def worn(book: Book, sheet: Sheet) -> list[Armor]:
    return [shelf[name] for shelf, name in ((book.armor, sheet.armor), (book.shields, sheet.shield)) if name]


def burden(book: Book, sheet: Sheet, piece: Armor) -> int:
    if not piece.skill:
        return piece.encumbrance
    rank = sheet.skills.get(book.skills[piece.skill].key)
    return piece.encumbrance + UNSKILLED_ENCUMBRANCE if rank is None else max(0, piece.encumbrance - rank)


def encumbrance(book: Book, sheet: Sheet) -> int:
    return sum(burden(book, sheet, piece) for piece in worn(book, sheet))


def current(book: Book, sheet: Sheet, trait: Trait) -> int:
    """After wounds, burn or encumbrance."""
    if trait is Trait.GRACE:
        return sheet.grace - encumbrance(book, sheet)
    return sheet.rage_left if trait is Trait.RAGE else sheet.precognition_left


def under(book: Book, sheet: Sheet, work: Work) -> list[Spell]:
    return [spell for name in sheet.active if (spell := book.spells[name]).work is work]


def flies(book: Book, sheet: Sheet) -> bool:
    return bool(under(book, sheet, Work.FLY) or (sheet.race and book.races[sheet.race].flies))


def toughness(book: Book, sheet: Sheet, *, is_ranged: bool = False) -> int:
    pieces = worn(book, replace(sheet, shield="") if is_ranged else sheet)
    return sum(piece.toughness for piece in pieces) + sum(spell.toughness for spell in under(book, sheet, Work.LAST))


def training(book: Book, sheet: Sheet, skill: str) -> dict[str, int]:
    """The skill's ranks, or the penalty for lacking it, under the name that a roll shows."""
    rule = book.skills[skill]
    if rule.key in sheet.skills or rule.open:
        return {"rank": sheet.skills.get(rule.key, 0)}
    return {"unskilled": book.races[sheet.race].unskilled}


def skill_parts(book: Book, sheet: Sheet, skill: str) -> dict[str, int]:
    """What the rulebook adds to a check of this skill."""
    trait = book.skills[skill].trait
    return {trait.capitalize(): modifier(current(book, sheet, trait))} | training(book, sheet, skill)


def in_hand(book: Book, sheet: Sheet) -> list[Weapon]:
    """The main weapon, and the second if there is one. Fists of Fury take the place of both."""
    for spell in under(book, sheet, Work.FISTS):
        fist = replace(book.weapons[UNARMED], key=spell.key, strength=spell.strength, skill=WIZARD, florentine=True)
        return [fist] if sheet.shield else [fist, fist]
    return [book.weapons[name] for name in (sheet.weapon or UNARMED, sheet.off_hand) if name]


def is_two_handed(sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.hands is Hands.TWO or (weapon.hands is Hands.EITHER and not (sheet.shield or sheet.off_hand))


def combat_value(book: Book, sheet: Sheet, weapon: Weapon) -> int:
    return BASE_CV + modifier(current(book, sheet, Trait.GRACE)) + sum(training(book, sheet, weapon.skill).values())


def enchantment(book: Book, sheet: Sheet) -> int:
    return sum(spell.strength for spell in under(book, sheet, Work.LAST))


def strength(book: Book, sheet: Sheet, weapon: Weapon, *, is_thrown: bool = False) -> int:
    grip = weapon.hands is Hands.EITHER and is_two_handed(sheet, weapon) and not is_thrown
    return weapon.strength + grip + enchantment(book, sheet)


def dual_penalty(book: Book, sheet: Sheet) -> int:
    """To the Combat Value of both attacks."""
    first, second = in_hand(book, sheet)
    if DUAL_WIELD not in sheet.skills:
        return DUAL_PENALTY + book.races[sheet.race].unskilled
    is_florentine = under(book, sheet, Work.FISTS) or any(
        blade.florentine and other.key == DAGGER for blade, other in ((first, second), (second, first))
    )
    return min(0, DUAL_PENALTY + sheet.skills[DUAL_WIELD] * (FLORENTINE_RANK if is_florentine else DUAL_RANK))


def stowed(sheet: Sheet, *slots: str) -> Sheet:
    """With whatever is in these slots put into the pack."""
    for slot in slots:
        if name := getattr(sheet, slot):
            sheet = changed(replace(sheet, inventory=(*sheet.inventory, Gear(name))), slot, "")
    return sheet


def equipped(book: Book, sheet: Sheet, name: str, *, off_hand: bool = False) -> Sheet:
    """With this taken out of the pack and put to use, and what was in its way stowed."""
    item = book.goods(name)
    if item.key == UNARMED:
        return stowed(sheet, "weapon", "off_hand")
    index = next((n for n, gear in enumerate(sheet.inventory) if plain(gear.name) == plain(item.key)), None)
    if index is None and item.price:
        raise SoloError(f"{sheet.name} has no {item.key} in the pack.", "Get one with `solo buy` or `solo gain`.")
    sheet = replace(sheet, inventory=tuple(gear for n, gear in enumerate(sheet.inventory) if n != index))
    if isinstance(item, Weapon):
        slot, others = ("off_hand", ["shield"]) if off_hand else ("weapon", [])
        others += ["off_hand", "shield"] * (item.hands is Hands.TWO)
    elif off_hand:
        raise SoloError(f"{item.key} is not a second weapon.", "Leave out --off-hand.")
    else:
        slot, others = ("shield", ["off_hand"]) if book.shields.get(name) else ("armor", [])
    return changed(stowed(sheet, slot, *others), slot, item.key)
