"""A sheet as it is printed, filed and compared."""

from solo.rules.game import Data, Line, Section
from solo.rules.nine_powers.book import Ancestry, Book, Feat, Rune, Talent
from solo.rules.nine_powers.ratings import BUFFERS, GROUPS
from solo.rules.nine_powers.sheet import Sheet, Thing, armor_rating, current, highest, worn
from solo.rules.nine_powers.talents import describe
from solo.tables.records import encode

NOTES = {
    "ancestry": "Gives one free talent point. `solo tables show nine-powers-heroes.ancestries` lists them.",
    "feat": "With the Wonder talent. `solo tables show nine-powers-heroes.feats` lists them.",
    "armor": "One of gambeson, leather, haubergeon, hauberk and brigandine; also arm guards and leg guards.",
    "coins": "In silver.",
    "inventory": 'Names, or entries like { name = "soft boots", impact = 2, skill = "Stealth", bonus = 1 }.',
    "recipes": 'Like { name = "fog flask", craft = "Alchemy", impact = 3 }.',
    "runeblocks": "The effect blocks that the hero owns. `solo spell` lists them.",
    "wounds": 'Like { text = "bruised ribs", group = "brawn" }.',
    "skills": "Each from 1 to 4, and 30 in all. Either half of a name will do.",
    "talents": "None above its skill.",
    "advances": "How many raises the hero has had since being made.",
    "now": "Meters that are below their highest, like stamina = 2.",
}


def sheet_data(sheet: Sheet) -> Data:
    data = {key: encode(value) for key, value in vars(sheet).items() if value is not None}
    things = [thing.name if thing == Thing(thing.name) else encode(thing) for thing in sheet.inventory]
    return data | {"inventory": things, "advances": vars(sheet.advances)}


def numbers(book: Book, sheet: Sheet) -> dict[str, int | str]:
    """A thing that is not there counts as 0."""
    counts = {"coins": sheet.coins, "tokens": sheet.tokens, "clues": sheet.clues, "social armor": sheet.social_armor}
    marks = {
        "set up well": sheet.set_up,
        "leverage": sheet.leverage,
        "bonus ready": sheet.prepared,
        "shield": sheet.shield,
        "two-handed": sheet.two_handed,
    }
    words = {"armor": ", ".join(sheet.armor), "weapon": sheet.weapon, "feat": sheet.feat, "ancestry": sheet.ancestry}
    owned: dict[str, int] = {}
    for name, count in [
        *((f"“{thing.name}”", thing.count) for thing in sheet.inventory),
        *((f"recipe for {recipe.name}", 1) for recipe in sheet.recipes),
        *((f"{key} block", 1) for key in sheet.runeblocks),
        *((f"wound ({wound.text})", 1) for wound in sheet.wounds),
    ]:
        owned[name] = owned.get(name, 0) + count
    return {
        **sheet.skills,
        **{f"{name} talent": sheet.talents.get(name, 0) for name in sheet.skills},
        **current(book, sheet),
        **counts,
        **{name: "yes" if is_so else "no" for name, is_so in marks.items()},
        **{name: word or "none" for name, word in words.items()},
        **owned,
    }


def status(book: Book, sheet: Sheet) -> str:
    now = current(book, sheet)
    meters = [f"{meter} {now[meter]}+{now[buffer]}" for meter, buffer in BUFFERS.items()]
    counts = {"heroism": now["heroism"], "clues": sheet.clues, "tokens": sheet.tokens, "wounds": len(sheet.wounds)}
    return " · ".join([*meters, *(f"{name} {count}" for name, count in counts.items() if count), *_marks(sheet)])


def _marks(sheet: Sheet) -> list[str]:
    return [
        name
        for name, is_so in (
            ("set up", sheet.set_up),
            ("leverage", sheet.leverage),
            ("bonus ready", sheet.prepared),
            (f"sure of {sheet.sure}", sheet.sure),
        )
        if is_so
    ]


def sections(book: Book, sheet: Sheet) -> tuple[Section, ...]:
    now, most = current(book, sheet), highest(book, sheet)
    condition = [
        Line(meter.capitalize(), f"{now[meter]} of {most[meter]}", f"{buffer} {now[buffer]} of {most[buffer]}")
        for meter, buffer in BUFFERS.items()
    ]
    condition.append(Line("Heroism", f"{now['heroism']} of {most['heroism']}"))
    condition += [Line("Tokens", str(sheet.tokens)), Line("Clues", str(sheet.clues))]
    condition += [Line("Has", ", ".join(marks)) for marks in [_marks(sheet)] if marks]
    condition += [Line("Wound", wound.text, f"a penalty to {wound.group} skills") for wound in sheet.wounds]
    skills = [
        Section(group.capitalize(), tuple(_skill(book, sheet, name) for name in names))
        for group, names in GROUPS.items()
    ]
    gifts = (
        [Line(each.key.capitalize(), "", each.text) for each in [book.one(Ancestry, "ancestry", sheet.ancestry)]]
        if sheet.ancestry
        else []
    )
    gifts += [Line(f"Feat: {sheet.feat}", "", book.one(Feat, "feat", sheet.feat).text)] if sheet.feat else []
    gifts += [Line(f"Block: {key}", "", book.one(Rune, "effect", key).text) for key in sheet.runeblocks]
    gifts += [Line(f"Recipe: {each.name}", "", f"{each.craft}, impact {each.impact}") for each in sheet.recipes]
    every = (
        *skills,
        Section("Condition", tuple(condition)),
        Section("Gear", _gear(book, sheet)),
        Section("Gifts", tuple(gifts)),
    )
    return tuple(section for section in every if section.lines)


def _skill(book: Book, sheet: Sheet, name: str) -> Line:
    rating = sheet.talents.get(name)
    note = f"Talent {rating}, {book.one(Talent, 'talent', name).name}. {describe(book, name, rating)}" if rating else ""
    return Line(name, str(sheet.skills[name]), note)


def _gear(book: Book, sheet: Sheet) -> tuple[Line, ...]:
    armor = [
        " ".join(
            [
                f"{piece.key.capitalize()}.",
                *(f"{skill} {-dice:+}." for skill, dice in piece.penalties.items()),
                piece.text,
            ]
        )
        for piece in worn(book, sheet)
    ]
    grip = "two-handed" if sheet.two_handed else "with a shield" if sheet.shield else "one-handed"
    lines = [
        Line("Armor", str(armor_rating(book, sheet)), " ".join(armor)),
        Line("Weapon", sheet.weapon or "none", grip),
    ]
    lines += [Line("Social armor", str(sheet.social_armor))] * bool(sheet.social_armor)
    return (*lines, Line("Coins", f"{sheet.coins:,} silver"), *map(_thing, sheet.inventory))


def _thing(thing: Thing) -> Line:
    notes = {
        f"impact {thing.impact}": thing.impact is not None,
        f"{thing.skill} {thing.bonus:+}": thing.bonus,
        f"{thing.skill}: special d20{' and d12' * (thing.special_dice > 1)}": thing.special_dice,
        "speed": thing.speed,
    }
    return Line(
        "Carries",
        thing.name + f" × {thing.count}" * (thing.count > 1),
        ", ".join(note for note, is_so in notes.items() if is_so),
    )
