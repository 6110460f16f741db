"""A sheet as it is printed, summed up and written to a file."""

from solo.rules.common import adventurer
from solo.rules.councilman.book import Book
from solo.rules.councilman.prices import build_price, item_price, left_over
from solo.rules.councilman.sheet import Item, Sheet
from solo.rules.councilman.terms import ABILITIES, ATTRIBUTES, SPECIALIZATIONS, Tag, Use, titled
from solo.rules.game import Data, Line, Section
from solo.tables.records import encode

NOTES = {
    "xp": "Earned, and not yet spent.",
    "budget": "The XP that the build may cost. A veteran has spent earned XP, and has higher limits.",
    "speed": "slow, normal or fast. Movement is any of climb, swim, burrow and fly.",
    "wealth": "none, wretched, squalid, modest, comfortable or luxurious.",
    "damage": "Life lost.",
    "gm_advantage": "The GM's Advantage is the sum of this over the party.",
    "increases": "These, and the experience recalled, wait for the next roll.",
    "healed": "Healed by a roll today; and whether Good Under Pressure has been used this session.",
    "items": 'A weapon has uses, like ["melee", "defensive"]. A relic has none, and has experiences.',
    "attributes": "From -1 to 2, and to 3 for a veteran.",
    "specializations": "A verb and a noun, like control_fire = 1. Up to 2, and to 4 for a veteran.",
    "tags": 'Like control_fire = "simple", or "superhuman" or "complex".',
    "experiences": 'Like "Night watch" = 1. Up to 2, and to 3 for a veteran.',
    "abilities": "The levels of take_the_advantage and good_under_pressure.",
}


def sheet_data(sheet: Sheet) -> Data:
    data = adventurer.to_file(sheet)
    return data | {
        "items": [{key: value for key, value in encode(item).items() if value != {}} for item in sheet.items]
    }


def item_text(item: Item) -> str:
    attacks = [f"{use} {'{}d{}'.format(*item.damage(use))}" for use in item.attacks]
    kind = [" or ".join(attacks) + f" by {titled(item.attribute)}"] if attacks else []
    kind += ["defensive"] * (Use.DEFENSIVE in item.uses) + ["relic"] * (not item.uses)
    bonuses = {"attack": item.attack, "defend": item.defend, "Block": item.block, "Life": item.life}
    bonuses |= {"Recovery": item.recovery, **{titled(key): value for key, value in item.bonuses.items()}}
    bonuses |= {f"“{name}”": value for name, value in item.experiences.items()}
    return ", ".join(
        [
            *kind,
            *(f"{name} {value:+d}" for name, value in bonuses.items() if value),
            *(f"{titled(key)} {level}" for key, level in item.abilities.items() if level),
            *(mark for mark in ("reach", "far", "innate", "stowed", "spent") if getattr(item, mark)),
        ]
    )


def _specializations(sheet: Sheet) -> list[str]:
    """Those worth listing, best first."""
    listed = {*sheet.specializations, *sheet.tags, *(key for item in sheet.in_use for key in item.bonuses)}
    return sorted((key for key in SPECIALIZATIONS if key in listed), key=lambda key: -sheet.bonus(key))


def _condition(sheet: Sheet) -> str:
    return "dead" if sheet.dead else "" if sheet.life else "unconscious"


def _waiting(sheet: Sheet) -> list[str]:
    increased = [f"next roll Increased ×{sheet.increases}"] * bool(sheet.increases)
    return increased + [f"drawing on “{sheet.recalled}”"] * bool(sheet.recalled)


def sections(book: Book, sheet: Sheet) -> tuple[Section, ...]:
    def tagged(key: str) -> str:
        return "" if (tag := sheet.tag(key)) is Tag.HUMAN else f"{tag.full_name}: {book.say(tag)}"

    parts = {
        "Attributes": [Line(titled(key), f"{sheet.bonus(key):+d}") for key in ATTRIBUTES],
        "Condition": [
            Line("Life", f"{sheet.life} of {sheet.full_life}", _condition(sheet)),
            Line("Recovery", str(sheet.full_recovery), "healed once today" * sheet.healed),
            Line("Block", str(sheet.full_block)),
            Line("Speed", titled(sheet.speed), ", ".join(sheet.movement)),
            Line("Advantage", str(sheet.advantage), ", ".join(_waiting(sheet))),
            Line("GM's Advantage", str(sheet.gm_advantage)),
        ],
        "Specializations": [Line(titled(k), f"{sheet.bonus(k):+d}", tagged(k)) for k in _specializations(sheet)],
        "Experiences": [Line(name, f"{value:+d}") for name, value in sheet.all_experiences.items()],
        "Abilities": [Line(titled(k), str(sheet.ability(k)), book.say(k)) for k in ABILITIES if sheet.ability(k)],
        "Items": [Line(item.name, item_text(item), f"{item_price(book, item)} XP") for item in sheet.items],
        "Means": [
            Line("Wealth", titled(sheet.wealth)),
            Line("Build", f"{build_price(book, sheet)} of {sheet.budget} XP", "veteran" * sheet.veteran),
            *[Line("XP tied up", str(sheet.held_xp), "by items in use")] * bool(sheet.held_xp),
            *adventurer.lines(sheet, "in hand"),
        ],
    }
    return tuple(Section(title, tuple(lines)) for title, lines in parts.items() if lines)


def numbers(book: Book, sheet: Sheet) -> dict[str, int | str]:
    marks = {"dead": sheet.dead, "veteran": sheet.veteran, "healed today": sheet.healed}
    return {
        "Life": sheet.life,
        "max Life": sheet.full_life,
        "Recovery": sheet.full_recovery,
        "Block": sheet.full_block,
        "Advantage": sheet.advantage,
        "GM's Advantage": sheet.gm_advantage,
        "Increases waiting": sheet.increases,
        "Speed": titled(sheet.speed),
        "Wealth": titled(sheet.wealth),
        "budget left": left_over(book, sheet),
        **{titled(key): sheet.bonus(key) for key in (*ATTRIBUTES, *_specializations(sheet))},
        **{f"{tag.full_name} {titled(key)}": 1 for key, tag in sheet.tags.items()},
        **{f"experience “{name}”": value for name, value in sheet.all_experiences.items()},
        **{titled(key): sheet.ability(key) for key in ABILITIES if sheet.ability(key)},
        **dict.fromkeys(map(titled, sheet.movement), 1),
        **{f"{'stowed ' * item.stowed}item “{item.name}”": 1 for item in sheet.items},
        **{f"Advantage of “{item.name}”": int(not item.spent) for item in sheet.items if not item.uses},
        **{name: "yes" if is_so else "no" for name, is_so in marks.items()},
        **adventurer.numbers(sheet),
    }


def status(sheet: Sheet) -> str:
    pools = [f"Life {sheet.life}/{sheet.full_life}", f"Advantage {sheet.advantage}", f"GM's {sheet.gm_advantage}"]
    return ", ".join(filter(None, (*pools, _condition(sheet), *_waiting(sheet), *adventurer.status(sheet))))
