"""Making a hero: at random, or by an interview."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.common.adventurer import Gear
from solo.rules.councilman.book import Book
from solo.rules.councilman.building import corrected, featured, paid_for, raised
from solo.rules.councilman.prices import left_over
from solo.rules.councilman.ratings import Pairing
from solo.rules.councilman.sheet import Item, Sheet, in_a_new_session
from solo.rules.councilman.terms import ABILITIES, ATTRIBUTES, NOUNS, VERBS, Tag, Use, Wealth, titled
from solo.rules.game import Calling, Hero, Question
from solo.rules.vocabulary import Skill
from solo.tables.keyed import entry

NONE = "none"
# Enough to bring Life from its start to a new hero's limit.
MOST_LIFE_BOUGHT = 20


def _blank(book: Book, hero: Hero) -> Sheet:
    return Sheet(**vars(hero), budget=book.house("starting-xp"), coins=book.house("starting-coins"))


def _buying(book: Book, sheet: Sheet, wishes: Iterable[str | Item], by: int = 1) -> Sheet:
    """Each in turn, passing over what is beyond the budget or a new hero's limits."""
    for wish in wishes:
        with suppress(SoloError):
            wanted = raised(sheet, wish, by) if isinstance(wish, str) else replace(sheet, items=(*sheet.items, wish))
            sheet = paid_for(book, sheet, wanted)
    return sheet


def _pairings(book: Book, calling: Calling) -> list[Pairing]:
    return [book.pairing(skill) for skill in (*calling.skills, Skill.MELEE, Skill.PERCEPTION, Skill.BARGAIN)]


def _ranked(pairings: Sequence[Pairing]) -> list[str]:
    """The attributes, those that the calling leans on most first."""
    return sorted(ATTRIBUTES, key=lambda key: -sum(1 / n for n, p in enumerate(pairings, 1) if p.attribute == key))


def _use_of(book: Book, weapon: str) -> Use:
    missiles = book.library.table("councilman-play.missiles").rows
    return Use.RANGED if any(row.text in weapon.casefold() for row in missiles) else Use.MELEE


def _weapon(sheet: Sheet, name: str, use: Use) -> Item:
    attribute = max(("strength", "dexterity") if use is Use.MELEE else ("dexterity", "wisdom"), key=sheet.bonus)
    return featured(Item(name), [use, f"using {attribute}"])


def _armor_name(book: Book, calling: Calling) -> str:
    key = "shield" if calling.guard == NONE and calling.grip == "shield" else calling.guard
    return NONE if key == NONE else entry(book.library.table("councilman-play.armor"), key).text


def _past(pairing: Pairing, roller: Roller) -> str:
    return roller.pick(pairing.past or (pairing.key.value,))


def _rounded_out(book: Book, sheet: Sheet, pairings: Sequence[Pairing]) -> Sheet:
    """Whatever is left goes on breadth, then on depth, and the last of it on Life."""
    trained, ranked = list(dict.fromkeys(each.specialization for each in pairings)), _ranked(pairings)
    untrained = [key for key in trained[:5] if not sheet.bonus(key)]
    wishes = [*untrained, *(key for key in ranked[:3] if not sheet.bonus(key)), "life", "life", *trained[:3]]
    wishes += [*ranked[1:4], "block", *trained[3:], "speed", *["life"] * MOST_LIFE_BOUGHT, *["recovery"] * 10]
    return _buying(book, sheet, wishes)


def random_sheet(book: Book, hero: Hero, calling: Calling, roller: Roller, wishes: Mapping[str, str]) -> Sheet:
    """A wished-for budget is spent. Any other wish is a free correction."""
    sheet, pairings = _blank(book, hero), _pairings(book, calling)
    if "budget" in wishes:
        sheet = corrected(book, sheet, "budget", wishes["budget"])
    ranked, knack = _ranked(pairings), pairings[0].specialization
    sheet = _buying(book, sheet, ranked[-1:] * roller.chance(0.5), by=-1)
    sheet = _buying(book, sheet, [ranked[0], ranked[0], ranked[1], knack, knack])
    items, kit = [_weapon(sheet, calling.weapon, _use_of(book, calling.weapon))] * bool(calling.weapon), calling.kit
    if (armor := _armor_name(book, calling)) != NONE:
        items.append(featured(Item(armor), [Use.DEFENSIVE]))
    elif kit:
        items.append(Item(kit[0], experiences={_past(pairings[1], roller): 1}))
    magic = Tag.SIMPLE if pairings[0].attribute in ("intelligence", "willpower") else Tag.SUPERHUMAN
    past = f"experience {_past(pairings[0], roller)}"
    flourish = roller.pick([[f"{knack} {magic}"], [past], [f"{pairings[1].specialization} {Tag.SIMPLE}"]])
    sheet = _buying(book, sheet, [*items, past, roller.pick(ABILITIES, [3, 1]), *flourish])
    sheet = replace(
        _rounded_out(book, sheet, pairings),
        wealth=roller.pick([Wealth.WRETCHED, Wealth.SQUALID, Wealth.MODEST], [1, 3, 1]),
        inventory=tuple(Gear(name) for name in kit if all(item.name != name for item in sheet.items)),
    )
    for what, value in wishes.items():
        sheet = sheet if what == "budget" else corrected(book, sheet, what, value)
    return in_a_new_session(sheet)


def interviewed_sheet(
    book: Book, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str]
) -> Sheet:
    def asked(key: str, suggestion: str, choices: Iterable[str] = (), /, **words: object) -> str:
        notes = choices if isinstance(choices, dict) else dict.fromkeys(map(str, choices), "")
        return ask(Question(book.say(f"ask {key}", **words), str(suggestion), notes))

    sheet, pairings = _blank(book, hero), _pairings(book, calling)
    left = _ranked(pairings)
    for key, points in (("best", 2), ("good", 1)):
        left.remove(chosen := asked(key, left[0], left))
        sheet = _buying(book, sheet, [chosen] * points)
    if (weak := asked("weak", NONE, [NONE, *left])) != NONE:
        sheet = _buying(book, sheet, [weak], by=-1)
    for number, usual in enumerate(list(dict.fromkeys(each.specialization for each in pairings))[:2], 1):
        verb = asked("verb", usual.partition("_")[0], VERBS, number=number)
        key = f"{verb}_{asked('noun', usual.partition('_')[2], NOUNS, what=titled(verb))}"
        tag = asked("tag", sheet.tag(key), {tag.value: book.say(tag) for tag in Tag}, what=titled(key))
        sheet = _buying(book, sheet, [*[key] * (3 - number), f"{key} {tag}"])
    sheet = _buying(book, sheet, [f"experience {asked('experience', _past(pairings[0], roller))}"])
    abilities = {titled(key): book.say(key) for key in ABILITIES}
    if (ability := asked("ability", titled(ABILITIES[0]), abilities | {NONE: ""})) != NONE:
        sheet = _buying(book, sheet, [ability])
    if (weapon := asked("weapon", calling.weapon or NONE)).casefold() != NONE:
        use = Use(asked("use", _use_of(book, weapon), (Use.MELEE, Use.RANGED)))
        sheet = _buying(book, sheet, [_weapon(sheet, weapon, use)])
    if (armor := asked("armor", _armor_name(book, calling))).casefold() != NONE:
        sheet = _buying(book, sheet, [featured(Item(armor), [Use.DEFENSIVE])])
    wealth = Wealth(asked("wealth", Wealth.SQUALID, Wealth))
    kit = filter(None, map(str.strip, asked("kit", ", ".join(calling.kit)).split(",")))
    sheet = replace(sheet, wealth=wealth, inventory=tuple(map(Gear, kit)))
    if (spare := left_over(book, sheet)) and asked("rest", "yes", ("yes", "no"), number=spare) == "yes":
        sheet = _rounded_out(book, sheet, pairings)
    return in_a_new_session(sheet)
