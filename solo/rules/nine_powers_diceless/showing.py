"""A sheet as it is printed, filed and compared."""

from solo.rules.common import adventurer
from solo.rules.game import Data, Line, Section
from solo.rules.nine_powers_diceless.book import Ancestry, Armor, Book, Measure, Talent
from solo.rules.nine_powers_diceless.checks import rating_of, written
from solo.rules.nine_powers_diceless.items import elusion_of
from solo.rules.nine_powers_diceless.legality import unspent
from solo.rules.nine_powers_diceless.ratings import CURRENCY, MINOR_LOSSES, NAME
from solo.rules.nine_powers_diceless.sheet import Grip, Item, Severity, Sheet, Size
from solo.rules.nine_powers_diceless.skills import GROUPS, use_named, use_of
from solo.tables.keyed import worded
from solo.tables.records import encode

NOTES = {
    "xp": "Advancement tokens. A raise costs as many as the new rating.",
    "inventory": 'Names, or entries like { name = "soft boots", skill = "Stealth", bonus = 1 }.',
    "ancestry": "Gives one talent point. `solo tables show nine-powers-heroes.ancestries` lists them.",
    "dice": "If true, each point of rating is a d6 and a d12, and every 5 or more counts.",
    "grip": "One of one-handed, two-handed, shield and paired.",
    "weapon_size": "One of small, usual and long.",
    "armor": "One of none, soft leather, chain shirt, boiled leather, ringmail, scale and plate.",
    "recipes": "The names of the magic items that the hero knows how to make.",
    "minor": "Minor losses suffered, up to 2.",
    "major": "For each major loss suffered, the skill that it hinders.",
    "reserve": "Maneuver points that are set aside for the next contest.",
    "advances": "How many raises the hero has had since being made.",
    "skills": "A new hero's are from 1 to 4, and 35 in all. Either half of a name will do.",
    "talents": "None above its skill.",
}


def sheet_data(sheet: Sheet) -> Data:
    things = [item.name if item == Item(item.name) else encode(item) for item in sheet.inventory]
    return adventurer.to_file(sheet) | {"inventory": things}


def numbers(sheet: Sheet) -> dict[str, int | str]:
    uses = {f"“{item.name}”": sum(i.uses for i in sheet.inventory if i.name == item.name) for item in sheet.inventory}
    return {
        **sheet.skills,
        **{f"{name} talent": sheet.talents.get(name, 0) for name in sheet.skills},
        "minor losses": sheet.minor,
        "major losses": len(sheet.major),
        **{f"penalty to {name}": sheet.major.count(name) for name in sheet.major},
        "reserve": sheet.reserve,
        "advances": sheet.advances,
        "dice": "yes" if sheet.dice else "no",
        "sure of": sheet.sure or "nothing",
        "ancestry": sheet.ancestry or "none",
        "armor": sheet.armor,
        "weapon": sheet.weapon or "none",
        "weapon size": sheet.weapon_size.value,
        "grip": sheet.grip.value,
        **{f"recipe for {name}": 1 for name in sheet.recipes},
        **adventurer.numbers(sheet),
        **uses,
    }


def status(book: Book, sheet: Sheet) -> str:
    losses = book.say("track", minor=sheet.minor, most=MINOR_LOSSES, major=len(sheet.major), count=sheet.endurance)
    return " · ".join([losses, *[f"reserve {sheet.reserve}"] * bool(sheet.reserve), *adventurer.status(sheet)])


def sections(book: Book, sheet: Sheet) -> tuple[Section, ...]:
    armor, spare = book.one(Armor, sheet.armor), unspent(book, sheet)
    held = [each for each in (sheet.weapon_size, sheet.grip) if each not in (Size.USUAL, Grip.ONE_HANDED)]
    hindered = book.say("hindered", skill=", ".join(sheet.major)) if sheet.major else ""
    shared = [line for line in adventurer.lines(sheet, CURRENCY) if line.label != "Carries"]
    parts = {
        **{group: [_skill(book, sheet, name) for name in names] for group, names in GROUPS.items()},
        "Talents": [Line(name, str(rating), _talent(book, name, rating)) for name, rating in sheet.talents.items()],
        "Condition": [
            Line("Minor losses", f"{sheet.minor} of {MINOR_LOSSES}"),
            Line("Major losses", f"{len(sheet.major)} of {sheet.endurance}", hindered),
            *[Line("Reserve", str(sheet.reserve))] * bool(sheet.reserve),
            *[Line("Unspent points", str(spare))] * bool(spare),
            *[Line("Sure of", str(sheet.sure))] * bool(sheet.sure),
            *[Line("Dice", "yes")] * sheet.dice,
            *shared[:-1],
        ],
        "Gear": [
            Line("Armor", armor.key, armor.text),
            Line("Weapon", sheet.weapon or "none", " ".join(map(book.say, held))),
            shared[-1],
            *(_item(book, item) for item in sheet.inventory),
            *(Line("Recipe", name) for name in sheet.recipes),
        ],
        "Ancestry": [
            Line(each.key.capitalize(), "", each.text) for each in book.every(Ancestry) if each.key == sheet.ancestry
        ],
    }
    return tuple(Section(title, tuple(lines)) for title, lines in parts.items() if lines)


def _skill(book: Book, sheet: Sheet, name: str) -> Line:
    base, effective = sheet.skills[name], rating_of(book, sheet, use_named(name)).effective
    measures = book.library.table(f"{NAME}.measures")
    notes = [book.say("effective", number=effective)] * (effective != base) + [
        worded(measures, each.key, {"figure": f"{base * each.times / each.per:g}"})
        for each in book.every(Measure)
        if each.key.skill == name
    ]
    return Line(name, str(base), " ".join(notes))


def _talent(book: Book, name: str, rating: int) -> str:
    talent = book.one(Talent, name)
    words = {"rating": rating, "figure": rating * talent.times + talent.plus}
    return worded(book.library.table(f"{NAME}.talents"), talent.key, words)


def _item(book: Book, item: Item) -> Line:
    notes = [f"{use_of(item.skill)} {item.bonus:+}"] if item.skill else []
    if item.losses is not Severity.NONE:
        losses = book.factor("losses", item.losses).text
        notes.append(book.say("cures" if item.heals else "causes", text=losses, elusion=written(elusion_of(item))))
    notes += [f"impact {item.impact}"] * bool(item.impact)
    return Line("Carries", item.name + f" × {item.uses}" * (item.uses > 1), ", ".join(notes))
